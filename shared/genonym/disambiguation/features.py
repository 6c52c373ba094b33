"""What the ranker is told about each gene that a usage may mean. A change here needs a new linker model."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from math import log1p
from typing import NamedTuple

from genonym.disambiguation.candidates import Candidate, Candidates, Way
from genonym.disambiguation.gene_models import NO_GENE, GeneModels, Sense, Topic
from genonym.disambiguation.ranker import Row
from genonym.disambiguation.species import SpeciesSigns
from genonym.disambiguation.usages import Usage
from genonym.passage import Passage
from genonym.reference import Gene, NameKind
from genonym.reference.phrases import stems
from genonym.reference.species import HUMAN, MOUSE, RAT
from genonym.text.names import is_plural_symbol, loose_key, name_key

# Authors use these species' names for the genes of any other.
_LENDERS = frozenset((HUMAN, MOUSE, RAT))
_KINDS = ((NameKind.SYMBOL,), (NameKind.FULL_NAME, NameKind.ADDED), (NameKind.PREVIOUS,), (NameKind.DESIGNATION,))
_NO_LISTING: Row = (0.0,) * (len(Way) + len(_KINDS) + 10)
_NO_PROFILE: Row = (0.0,) * 12
_MIN_DEFINITIONS = 3
_LONGEST_DOUBTFUL = 6


class Option(NamedTuple):
    """One gene for one usage. `context` is its model's score, where context can matter."""

    candidate: Candidate
    row: Row
    context: float | None
    other_names: int


class _Profile(NamedTuple):
    """What is known of a name in every document."""

    row: Row
    listings: dict[Gene, tuple[Candidate, Row]]
    other_senses: list[Sense]
    is_doubtful: bool
    is_defined_as_gene: bool


class NameProfiles:
    def __init__(self, candidates: Candidates, models: GeneModels, labelled: Mapping[str, Mapping[int, int]]) -> None:
        self.candidates, self.models, self._labelled = candidates, models, labelled
        self.of = lru_cache(maxsize=1 << 14)(self._profile)
        self.model_of = lru_cache(maxsize=1 << 14)(self._model_of)

    def _profile(self, name: str) -> _Profile:
        key, found, senses = name_key(name), self.candidates.widely(name), self.models.senses(name)
        labelled = self._labelled.get(key, {})
        defined: Counter[int] = Counter()
        for sense in senses:
            defined[sense.gene_id] += sense.articles
        for gene_id, articles in self.models.long_forms.get(key, ()):
            defined[gene_id] += articles
        totals = sum(labelled.values()) + 1, defined.total() + 1
        row = (
            *(log1p(len(key)), log1p(name.count(" ")), float(key[-1:].isdigit()), float(name.islower())),
            *(float(is_plural_symbol(name) or name[-4:].islower() * name.endswith("s")), log1p(len(found))),
            float(any(candidate.way <= Way.WORD_ORDER and candidate.species & _LENDERS for candidate in found)),
            float(name.isupper() and name.isalpha()),
            *(log1p(totals[0] - 1), labelled.get(NO_GENE, 0) / totals[0]),
            *(log1p(totals[1] - 1), defined[NO_GENE] / totals[1]),
        )
        listings = {}
        for candidate in found:
            concept, listed = candidate.concept, candidate.listed
            rival = max((other.prior for other in found if other is not candidate), default=candidate.prior - 6)
            listings[concept] = candidate, (
                *(float(candidate.way is way) for way in Way),
                *(float(listed.kind in kinds) for kinds in _KINDS),
                *(1.0, float(listed.text == name), float(HUMAN in candidate.species), *candidate.coverage),
                *(candidate.prior / 4, max(-6, min(candidate.prior - rival, 6)) / 3),
                *(labelled.get(concept.id, 0) / totals[0], defined[concept.id] / totals[1]),
                float(_numbers(name) == _numbers(listed.text)),
            )  # fmt: skip
        is_plain = len(found) == 1 and found[0].way <= Way.WORD_ORDER and not defined[NO_GENE]
        is_sure = (
            is_plain and (len(key) > _LONGEST_DOUBTFUL or found[0].listed.kind is NameKind.SYMBOL) and len(key) > 3
        )
        return _Profile(
            row,
            listings,
            [sense for sense in senses if sense.model >= 0],
            not is_sure,
            defined.total() - defined[NO_GENE] >= _MIN_DEFINITIONS,
        )

    def _model_of(self, concept: Gene) -> tuple[int | None, float, Row]:
        row = self.models.rows.get(concept.id)
        quality = None if row is None else self.models.quality(row)
        known = (
            log1p(concept.articles) / 3,
            log1p(quality.positives if quality else 0) / 2,
            float(concept.tax_id == HUMAN),
        )
        return row, quality.threshold if quality else 0.0, known


class DocumentFeatures:
    def __init__(
        self, passage: Passage, usages: Sequence[Usage], species: SpeciesSigns, profiles: NameProfiles
    ) -> None:
        self._passage, self._profiles = passage, profiles
        self._plausible = _LENDERS.union(species.candidates)
        # Which genes the document's names may mean, and which it is surest of.
        self._named: Counter[Gene] = Counter()
        self._surely_named: Counter[Gene] = Counter()
        for usage in usages:
            for concept, (candidate, _) in profiles.of(usage.name).listings.items():
                self._named[concept] += 1
                self._surely_named[concept] += _is_sure(candidate)
        self._gene_richness = log1p(sum(usage.mentions[0].score > 0 for usage in usages)) / 2

    @cached_property
    def topic(self) -> Topic:
        return self._profiles.models.vocabulary.topic(self._passage.words)

    def options(self, usage: Usage, species: Mapping[int, float]) -> list[Option]:
        """`species` has the highest probability of each at any of the usage's mentions."""
        profiles = self._profiles
        own, short = profiles.of(usage.name), profiles.of(usage.short) if usage.short else None
        # A family's name may also be a symbol that articles define as one gene: ER.
        if usage.family and not own.is_defined_as_gene:
            return []
        listings = {**short.listings, **own.listings} if short else own.listings
        found = [candidate for candidate, _ in listings.values() if not candidate.species.isdisjoint(self._plausible)]
        if not found:
            return []
        contexts = [self._context(candidate.concept) if own.is_doubtful else None for candidate in found]
        other_sense = max(map(self._sense_score, own.other_senses), default=0.0)
        shared = (
            *own.row,
            *(short.row if short else _NO_PROFILE),
            *(float(usage.is_long_form_tagged), float(usage.by_initials), float(usage.is_coordinated)),
            *(max(mention.score for mention in usage.mentions), usage.family_share, log1p(len(usage.mentions))),
            *(self._gene_richness, float(own.is_doubtful), _scaled(other_sense)),
            *(float(bool(usage.family)), float(max(mention.score for mention in usage.mentions) > 0)),
        )
        options, likeliest = [], max(species, key=species.__getitem__)
        for place, (candidate, context) in enumerate(zip(found, contexts, strict=True)):
            concept = candidate.concept
            by_name, by_short = own.listings.get(concept), short.listings.get(concept) if short else None
            other_names = self._named[concept] - bool(by_name)
            _, threshold, known = profiles.model_of(concept)
            score, rival = context or 0.0, max(filter(None, contexts[:place] + contexts[place + 1 :]), default=0.0)
            row = (
                *shared,
                *(by_name[1] if by_name else _NO_LISTING),
                *(by_short[1] if by_short else _NO_LISTING),
                *known,
                *(log1p(other_names), float(self._surely_named[concept] > bool(by_name and _is_sure(by_name[0])))),
                *(_scaled(score), _scaled(score) - _scaled(rival), _scaled(score) - _scaled(other_sense)),
                float(context is not None and score > threshold),
                max(species.get(tax_id, 0.0) for tax_id in candidate.species),
                float(likeliest in candidate.species),
                float(bool(profiles.candidates.concepts.member(concept, candidate.gene, likeliest))),
                self._word_fit(usage.name, concept) if candidate.way > Way.REWRITTEN or not by_name else 1.0,
            )
            options.append(Option(candidate, row, context, other_names))
        return options

    def _sense_score(self, sense: Sense) -> float:
        return self._profiles.models.score(sense.model, self.topic)

    def _context(self, concept: Gene) -> float | None:
        row = self._profiles.model_of(concept)[0]
        return None if row is None else self._profiles.models.score(row, self.topic)

    def _word_fit(self, name: str, concept: Gene) -> float:
        """The share of the name's letters in words that any of the gene's names has."""
        words, known = stems(loose_key(name)), self._profiles.candidates.words(concept)
        return sum(len(word) for word in words if word in known) / max(sum(map(len, words)), 1)


def _is_sure(candidate: Candidate) -> bool:
    return candidate.way <= Way.REWRITTEN and (
        candidate.listed.kind <= NameKind.FULL_NAME or " " in candidate.listed.text
    )


def _scaled(score: float) -> float:
    return log1p(10 * score)


def _numbers(name: str) -> list[str]:
    return sorted(word for word in loose_key(name).split() if word.isdigit() or len(word) == 1)
