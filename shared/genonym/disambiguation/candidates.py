"""The genes and families that a name may mean, ranked without any context."""

from functools import lru_cache
from math import log1p
from typing import NamedTuple

from genonym.reference import Family, Gene, Name, NameKind, Reference
from genonym.reference.species import HUMAN, MOUSE
from genonym.text.names import bare_forms, loose_key

# Scores are in natural logarithms of article counts: a bonus of 2 outweighs seven times as many articles.
_KIND_BONUS = {
    NameKind.SYMBOL: 2.0,
    NameKind.FULL_NAME: 2.0,
    NameKind.PREVIOUS: 0.5,
    NameKind.ALIAS: 0.0,
    NameKind.DESIGNATION: 0.0,
}
_SAME_SPELLING_BONUS = 0.5
_BORROWED_NAME_PENALTY = 1.0


class Candidate(NamedTuple):
    gene: Gene
    kind: NameKind
    score: float


class Candidates:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self.genes = lru_cache(maxsize=1 << 15)(self._genes)
        self.family = lru_cache(maxsize=1 << 15)(self._family)
        self.words = lru_cache(maxsize=1 << 12)(self._words)

    def _genes(self, name: str, species: int) -> tuple[Candidate, ...]:
        """The best first. The closest spelling that is listed for the species decides."""
        for find in (self._reference.find, self._reference.find_loosely):
            for form in bare_forms(name):
                if not (listings := find(form)):
                    continue
                found = (self._candidate(listed, form, species) for listed in listings)
                ranked = sorted(filter(None, found), key=lambda candidate: (-candidate.score, candidate.gene.id))
                best: dict[int, Candidate] = {}
                for candidate in ranked:
                    best.setdefault(candidate.gene.id, candidate)
                if best:
                    return tuple(best.values())
        return ()

    def _family(self, name: str) -> Family | None:
        for form in bare_forms(name):
            listings = self._reference.find(form) or self._reference.find_loosely(form)
            if listings:
                return next((listed.owner for listed in listings if isinstance(listed.owner, Family)), None)
        return None

    def _words(self, gene: Gene) -> frozenset[str]:
        """The words of all names of the gene and of its human homologs."""
        genes = [gene, *(homolog for homolog in self._reference.homologs(gene) if homolog.tax_id == HUMAN)]
        names = (listed.text for owner in genes for listed in self._reference.names(owner))
        return frozenset(word for name in names for word in loose_key(name).split())

    def _candidate(self, listed: Name, spelling: str, species: int) -> Candidate | None:
        """Authors use human and mouse names for other species too, so those names carry over to homologs."""
        owner = listed.owner
        if not isinstance(owner, Gene) or owner.tax_id not in (species, HUMAN, MOUSE):
            return None
        homologs = self._reference.homologs(owner)
        gene = owner if owner.tax_id == species else next((g for g in homologs if g.tax_id == species), None)
        if gene is None:
            return None
        score = log1p(max(homolog.articles for homolog in homologs)) + _KIND_BONUS[listed.kind]
        score += _SAME_SPELLING_BONUS * (listed.text == spelling) - _BORROWED_NAME_PENALTY * (gene is not owner)
        return Candidate(gene, listed.kind, score)
