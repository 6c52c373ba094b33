"""Joins the genes of different species that authors call by one name. A concept is known by its human gene's ID."""

import re
from collections import Counter
from functools import lru_cache

from genonym.reference import Gene, NameKind, Reference
from genonym.reference.species import HUMAN, MOUSE, RAT, VERTEBRATES

# Authors use these species' names for the genes of any other.
LENDERS = frozenset((HUMAN, MOUSE, RAT))

_MIN_NAMESAKES = 3
_SYMBOL_PART = re.compile(r"\d+|[A-Z]+")


class Concepts:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self.of = lru_cache(maxsize=1 << 13)(self._of)
        self.member = lru_cache(maxsize=1 << 13)(self._member)

    def covers(self, species: int) -> bool:
        return species in self._reference.gene_counts

    def _of(self, gene: Gene) -> Gene:
        """The human counterpart, or else the first of its homologs."""
        return self._counterpart(gene, HUMAN) or min(self._reference.homologs(gene))

    def _member(self, concept: Gene, listed: Gene, species: int) -> Gene | None:
        """The concept's gene in a species, given the gene under which a name was found."""
        member = self._counterpart(listed, species) or self._counterpart(concept, species)
        # HomoloGene sometimes parts a human gene from the group that holds its rodent homologs.
        if not member and species == MOUSE and (in_rat := self._counterpart(concept, RAT)):
            return self._counterpart(in_rat, MOUSE)
        return member

    def _counterpart(self, gene: Gene, species: int) -> Gene | None:
        """Among vertebrates one symbol means one gene, and that holds where HomoloGene is absent or outdated."""
        if gene.tax_id == species:
            return gene
        homologs = self._reference.homologs(gene)
        homolog = next((homolog for homolog in homologs if homolog.tax_id == species), None)
        if gene.tax_id not in VERTEBRATES or species not in VERTEBRATES:
            return homolog
        if namesake := self._namesake(gene.symbol, species):
            # An old mutation may hold the symbol: the mouse's "fh" is not its Fh1.
            return homolog if homolog and species == MOUSE and namesake.symbol.islower() else namesake
        # The mouse's Gh is grouped with the human CSHL1, but in several other species that group's gene is GH1.
        ((usual, count),) = Counter(homolog.symbol.upper() for homolog in homologs).most_common(1)
        return (species == HUMAN and count >= _MIN_NAMESAKES and self._namesake(usual, HUMAN)) or homolog

    def _namesake(self, symbol: str, species: int) -> Gene | None:
        """Marks part a symbol: Mir9-3 is not MIR93."""
        parts = _SYMBOL_PART.findall(symbol.upper())
        for text, kind, _, owner in self._reference.find(symbol):
            is_approved = kind is NameKind.SYMBOL and _SYMBOL_PART.findall(text.upper()) == parts
            if is_approved and isinstance(owner, Gene) and owner.tax_id == species:
                return owner
        return None
