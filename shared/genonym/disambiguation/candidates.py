"""The genes and families that a name may mean, without any context."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from genonym.curation import ANY_GENE, OwnNames
from genonym.disambiguation.concepts import LENDERS, Concepts
from genonym.disambiguation.spellings import may_mean, relatives, rewritings, with_short_interleukin
from genonym.reference import Family, Gene, Name, NameKind, NameSource, Reference
from genonym.reference.species import HUMAN, MOUSE
from genonym.text.names import bare_forms, name_key

MAX_CANDIDATES = 10
MAX_NAME_LENGTH = 200

# Priors are in natural logarithms of article counts: a bonus of 2 outweighs seven times as many articles.
_KIND_BONUS = {NameKind.SYMBOL: 2.0, NameKind.FULL_NAME: 2.0, NameKind.PREVIOUS: 0.5}
_APPROVED = (NameKind.SYMBOL, NameKind.FULL_NAME, NameKind.ADDED)
_WAY_PENALTY = 1.5
_SIMILAR_NAMES = 6
_MIN_LIKENESS = 0.4


class Way(IntEnum):
    """How a name leads to a listed one, from the closest way to the loosest."""

    SPELLING = 0
    PREFIX = 1
    WORD_ORDER = 2
    REWRITTEN = 3
    LEARNED = 4
    SIMILAR = 5
    RELATIVE = 6


class Candidate(NamedTuple):
    """`listed` is the closest listing, under `gene`; `species` are those that list the name for this `concept`.

    For a similar name, `coverage` is the share of the name's words that the listing has, and the reverse.
    """

    concept: Gene
    gene: Gene
    listed: Name
    way: Way
    species: frozenset[int]
    prior: float
    coverage: tuple[float, float] = (1.0, 1.0)


class Candidates:
    """`learned` gives the genes that the models know a normalised name for."""

    def __init__(
        self, reference: Reference, own: OwnNames, learned: Callable[[str], Iterable[int]] = lambda _: ()
    ) -> None:
        self._reference, self._learned = reference, learned
        self.concepts = Concepts(reference)
        self._blocked = {(name_key(name), gene_id) for name, gene_id in own.blocked}
        self._added: dict[str, list[Name]] = {}
        for name, gene_id in own.added:
            if gene := reference.gene(gene_id):
                self._added.setdefault(name_key(name), []).append(Name(name, NameKind.ADDED, NameSource(0), gene))
        self.listings = lru_cache(maxsize=1 << 8)(self._listings)
        self.listed = lru_cache(maxsize=1 << 13)(self._listed)
        self.widely = lru_cache(maxsize=1 << 8)(self._widely)
        self.family = lru_cache(maxsize=1 << 13)(self._family)

    def is_blocked(self, name: str, gene_id: int = ANY_GENE) -> bool:
        return bool(self._blocked) and (name_key(name), gene_id) in self._blocked

    def added_names(self, gene: Gene) -> list[Name]:
        return [listed for found in self._added.values() for listed in found if listed.owner == gene]

    def is_approved(self, name: str) -> bool:
        """For a human gene that anyone writes about, or by a user."""
        return any(
            way is Way.SPELLING
            and kind in _APPROVED
            and isinstance(owner, Gene)
            and owner.tax_id == HUMAN
            and owner.articles
            for (_, kind, _, owner), way in self.listings(name)
        )

    def _listings(self, name: str) -> list[tuple[Name, Way]]:
        """Every listing of the name in any spelling or word order, and without a prefix."""
        found: list[tuple[Name, Way]] = []
        for form in bare_forms(name) if len(name) <= MAX_NAME_LENGTH else ():
            way, listings = Way.SPELLING if form == name else Way.PREFIX, self._reference.find(form)
            found += [(listed, way) for listed in (*listings, *self._added.get(name_key(form), ()))]
            if not listings or " " in form:
                found += [
                    (listed, Way.WORD_ORDER) for listed in self._reference.find_loosely(form) if listed not in listings
                ]
        return found

    def _listed(self, name: str) -> tuple[Candidate, ...]:
        return self._rank(name, ((listed, way, (1.0, 1.0)) for listed, way in self.listings(name)))

    def _widely(self, name: str) -> tuple[Candidate, ...]:
        """Those that are listed; where none is human or mouse, also those of rewritten and similar names."""
        listed = self.listed(name)
        found = [
            (Name(name, NameKind.ALIAS, NameSource(0), gene), Way.LEARNED, (1.0, 1.0))
            for gene in filter(None, map(self._reference.gene, self._learned(name_key(name))))
        ]
        if len(name) <= MAX_NAME_LENGTH and all(candidate.species.isdisjoint((HUMAN, MOUSE)) for candidate in listed):
            found += self._further(name)
        if not found:
            return listed
        closest = {candidate.concept: candidate for candidate in self._rank(name, found)}
        for candidate in listed:
            # Only the fish lists "miR-124", which must not hide the human MIR124-1.
            other = closest.get(candidate.concept)
            is_hiding = other and other.way is Way.REWRITTEN and LENDERS.isdisjoint(candidate.species)
            closest[candidate.concept] = (
                other._replace(species=other.species | candidate.species) if other and is_hiding else candidate
            )
        return tuple(sorted(closest.values(), key=_by_prior)[:MAX_CANDIDATES])

    def _further(self, name: str) -> Iterator[tuple[Name, Way, tuple[float, float]]]:
        bare = bare_forms(name)[-1]
        rewritten = self._rewritten(bare)
        yield from ((listed, Way.REWRITTEN, (1.0, 1.0)) for listed in rewritten)
        for form in () if rewritten else relatives(bare):
            share = min(len(form) / len(bare), 1.0)
            yield from ((listed, Way.RELATIVE, (share, 1.0)) for listed in self._reference.find(form))
        if " " in bare or len(bare) > 9:
            for listed, *coverage in self._reference.find_similar(bare, _SIMILAR_NAMES):
                if min(coverage) >= _MIN_LIKENESS:
                    yield listed, Way.SIMILAR, (coverage[0], coverage[1])

    def _rewritten(self, name: str) -> list[Name]:
        """The listings of the first rewriting that a mammal has, or else of the first that has any."""
        first: list[Name] = []
        own = {listed for listed, _ in self.listings(name)}
        for form in rewritings(name):
            found = [listed for listed, _ in self.listings(form) if listed not in own]
            genes = [listed.owner for listed in found if isinstance(listed.owner, Gene)]
            if any(gene.tax_id in LENDERS and may_mean(name, gene.symbol) for gene in genes):
                return found
            first = first or found
        return first

    def _rank(self, name: str, found: Iterable[tuple[Name, Way, tuple[float, float]]]) -> tuple[Candidate, ...]:
        best: dict[Gene, Candidate] = {}
        for listed, way, coverage in () if self.is_blocked(name) else found:
            if not isinstance(gene := listed.owner, Gene):
                continue
            if listed.kind is not NameKind.ADDED and not may_mean(name, gene.symbol):
                continue
            concept = self.concepts.of(gene)
            if self._blocked and (self.is_blocked(name, gene.id) or self.is_blocked(name, concept.id)):
                continue
            prior = log1p(max(concept.articles, gene.articles)) + _KIND_BONUS.get(listed.kind, 0.0)
            prior += 0.5 * (listed.text == name) + 0.1 * (gene is concept) - _WAY_PENALTY * (way + 2 - sum(coverage))
            other = best.get(concept)
            species = other.species | {gene.tax_id} if other else frozenset((gene.tax_id,))
            closest = other if other and other.prior >= prior else None
            best[concept] = (
                closest._replace(species=species)
                if closest
                else Candidate(concept, gene, listed, way, species, prior, coverage)
            )
        return tuple(sorted(best.values(), key=_by_prior)[:MAX_CANDIDATES])

    def _family(self, name: str) -> Family | None:
        """The family that the closest listed spelling names, if any."""
        closest = None
        for listed, way in self.listings(with_short_interleukin(name)):
            if closest not in (None, way):
                break
            closest = way
            if isinstance(listed.owner, Family):
                return listed.owner
        return None


def _by_prior(candidate: Candidate) -> tuple[float, int]:
    return -candidate.prior, candidate.concept.id
