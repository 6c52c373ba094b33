"""Joins the genes of different species that authors call by one name. A concept is known by its human gene's ID."""

from functools import lru_cache

from genonym.reference import Gene, NameKind, Reference
from genonym.reference.species import HUMAN, MOUSE, VERTEBRATES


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
        return self._counterpart(listed, species) or self._counterpart(concept, species)

    def _counterpart(self, gene: Gene, species: int) -> Gene | None:
        """Among vertebrates one symbol means one gene, and that holds where HomoloGene is absent or outdated."""
        if gene.tax_id == species:
            return gene
        homolog = next((homolog for homolog in self._reference.homologs(gene) if homolog.tax_id == species), None)
        if gene.tax_id in VERTEBRATES and species in VERTEBRATES:
            for _, kind, _, owner in self._reference.find(gene.symbol):
                if kind is NameKind.SYMBOL and isinstance(owner, Gene) and owner.tax_id == species:
                    # An old mutation may hold the symbol: the mouse's "fh" is not its Fh1.
                    return homolog if homolog and species == MOUSE and owner.symbol.islower() else owner
        return homolog
