"""What the ranker is told about each gene that a usage may mean. A change here needs a new linker model."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import log1p
from typing import NamedTuple

from genonym.disambiguation.candidates import Candidate, Way
from genonym.disambiguation.concepts import LENDERS
from genonym.disambiguation.gene_models import Topic
from genonym.disambiguation.profiles import NO_LISTING, NO_PROFILE, Listing, NameProfiles, Profile
from genonym.disambiguation.ranker import Row, as_row
from genonym.disambiguation.usages import Usage
from genonym.passage import Passage


class Option(NamedTuple):
    """One gene for one usage, and how many other usages in the document may mean it too."""

    candidate: Candidate
    row: Row
    other_names: int


class DocumentFeatures:
    def __init__(self, passage: Passage, usages: Sequence[Usage], profiles: NameProfiles) -> None:
        self._passage, self._profiles = passage, profiles
        self._usages = usages

    @cached_property
    def topic(self) -> Topic:
        return self._profiles.models.vocabulary.topic(self._passage.distinct_words)

    def options(self, usage: Usage, species: Mapping[int, float]) -> list[Option]:
        """`species` has the highest probability of each at any of the usage's mentions."""
        profiles = self._profiles
        own, short = profiles.of(usage.name), profiles.of(usage.short) if usage.short else None
        found = self._listings(usage, own, short, species)
        if not found:
            return []
        contexts = [self._context(listing.model) if own.is_doubtful else 0.0 for listing in found]
        other_sense = _scaled(max(map(self._context, own.other_senses))) if own.other_senses else 0.0
        best, second = sorted((*contexts, 0.0), reverse=True)[:2]
        tagger_score = max(mention.score for mention in usage.mentions)
        shared = own.row + (short.row if short else NO_PROFILE) + as_row(
            usage.is_long_form_tagged, usage.by_initials, usage.is_coordinated,
            tagger_score, usage.family_share, log1p(len(usage.mentions)), self._gene_richness,
            own.is_doubtful, other_sense, usage.family is not None, tagger_score > 0,
        )  # fmt: skip
        named, surely_named = self._named
        options, likeliest = [], max(species, key=species.__getitem__)
        for listing, context in zip(found, contexts, strict=True):
            candidate = listing.candidate
            concept = candidate.concept
            by_name, by_short = own.listings.get(concept.id), short.listings.get(concept.id) if short else None
            other_names = named[concept.id] - (by_name is not None)
            score, is_listed = _scaled(context), by_name is not None and candidate.way <= Way.REWRITTEN
            has_member = concept.tax_id == likeliest or profiles.candidates.concepts.member(
                concept, candidate.gene, likeliest
            )
            row = shared + (by_name.row if by_name else NO_LISTING) + (by_short.row if by_short else NO_LISTING)
            row += listing.gene_row + as_row(
                log1p(other_names), surely_named[concept.id] > bool(by_name and by_name.is_sure),
                score, score - _scaled(second if context == best else best), score - other_sense,
                context > listing.threshold,
                max([species.get(tax_id, 0.0) for tax_id in candidate.species]),
                likeliest in candidate.species, bool(has_member),
                1.0 if is_listed else profiles.word_fit(usage.name, concept),
            )  # fmt: skip
            options.append(Option(candidate, row, other_names))
        return options

    def _listings(
        self, usage: Usage, own: Profile, short: Profile | None, species: Mapping[int, float]
    ) -> list[Listing]:
        by_short = _usable(short, species) if short else {}
        listings = by_short | _usable(own, species)
        # Where a gene has the symbol and all the long form's words, one whose name is merely similar is no rival.
        if any(self._profiles.word_fit(usage.name, found.candidate.concept) == 1 for found in by_short.values()):
            return [found for gene, found in listings.items() if gene in by_short or found.candidate.way < Way.SIMILAR]
        return list(listings.values())

    def _context(self, model: int | None) -> float:
        return 0.0 if model is None else self._profiles.models.score(model, self.topic)

    @cached_property
    def _gene_richness(self) -> float:
        return log1p(sum(usage.mentions[0].score > 0 for usage in self._usages)) / 2

    @cached_property
    def _named(self) -> tuple[Counter[int], Counter[int]]:
        """For each gene, how many usages may mean it, and how many by a telling name."""
        listings = [found for usage in self._usages for found in self._profiles.of(usage.name).listings.items()]
        return Counter([gene for gene, _ in listings]), Counter([gene for gene, found in listings if found.is_sure])


def _usable(profile: Profile, species: Mapping[int, float]) -> dict[int, Listing]:
    """A name that only other organisms list counts where the document names them."""
    return {
        gene_id: listing
        for gene_id, listing in profile.listings.items()
        if not (LENDERS.isdisjoint(listed := listing.candidate.species) and listed.isdisjoint(species))
    }


def _scaled(score: float) -> float:
    return log1p(10 * score)
