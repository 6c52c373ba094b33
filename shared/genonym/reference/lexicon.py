"""Looks names and genes up in a compiled reference."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genonym.errors import BundleError
from genonym.reference.arrays import Strings, hash_key
from genonym.reference.entries import Family, Gene, Name, NameKind, NameSource
from genonym.reference.phrases import PhraseIndex, stems
from genonym.text.names import loose_key, name_key

FORMAT_VERSION = 2

_KINDS = tuple(NameKind)
_SOURCES = tuple(map(NameSource, range(1 << len(NameSource))))


class Reference:
    """Genes, families and their names. `arrays` is a reference file, read member by member as needed."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        about = json.loads(Strings(arrays["about"])[0])
        if about["format"] != FORMAT_VERSION:
            raise BundleError("another version of Genonym built the reference; run `genonym reference update`")
        self.date: str = about["date"]
        self.gene_counts: dict[int, int] = dict(about["species"])
        self.families = [Family(family, tuple(members)) for family, members in about["families"].items()]
        self.gene_ids: NDArray[np.int64] = arrays["gene_ids"]
        self.tax_ids: NDArray[np.int32] = arrays["tax_ids"]
        self.article_counts: NDArray[np.int32] = arrays["article_counts"]
        self.name_kinds: NDArray[np.uint8] = arrays["name_kinds"]
        self.name_owners: NDArray[np.int32] = arrays["name_owners"]
        self.key_hashes: NDArray[np.uint64] = arrays["key_hashes"]
        self.key_rows: NDArray[np.int32] = arrays["key_rows"]
        self._loose_hashes, self._loose_rows = arrays["loose_hashes"], arrays["loose_rows"]
        self._name_sources, self._homology_groups = arrays["name_sources"], arrays["homology_groups"]
        self._names, self._symbols = Strings(arrays["names"]), Strings(arrays["symbols"])
        self._descriptions = Strings(arrays["descriptions"])
        self._arrays = arrays
        self._owner = lru_cache(maxsize=1 << 13)(self._read_owner)
        self.find = lru_cache(maxsize=1 << 11)(self._find)
        self.find_loosely = lru_cache(maxsize=1 << 11)(self._find_loosely)

    def gene(self, gene_id: int) -> Gene | None:
        row = self._gene_row(gene_id)
        owner = None if row is None else self._owner(row)
        return owner if isinstance(owner, Gene) else None

    def genes(self) -> Iterator[Gene]:
        return map(self._read_gene, range(len(self.gene_ids)))

    def names(self, owner: Gene | Family) -> list[Name]:
        """Every listed name, the most official first."""
        row = self._gene_row(owner.id) if isinstance(owner, Gene) else len(self.gene_ids) + self.families.index(owner)
        return [] if row is None else [self.name_at(index) for index in _equal_range(self.name_owners, row)]

    def homologs(self, gene: Gene) -> list[Gene]:
        """The genes of all species in this gene's HomoloGene group, itself included."""
        if not gene.homology_group:
            return [gene]
        groups, rows = self._homology_index
        owners = (self._owner(int(rows[index])) for index in _equal_range(groups, gene.homology_group))
        return [owner for owner in owners if isinstance(owner, Gene)]

    def summary(self, gene: Gene) -> str:
        """NCBI's."""
        row = self._gene_row(gene.id)
        return "" if row is None else self._summaries[row]

    def function(self, gene: Gene) -> str:
        """UniProt's account of what its proteins do."""
        row = self._gene_row(gene.id)
        return "" if row is None else self._functions[row]

    def find_similar(self, name: str, count: int) -> list[tuple[Name, float, float]]:
        """Long names, each with the share of this name's words that it has, and of its own that this name has."""
        return [
            (self.name_at(row), of_query, of_own)
            for row, of_query, of_own in self._phrases.search(stems(loose_key(name)), count)
        ]

    def word_fit(self, name: str, gene: Gene) -> float:
        """The share of the name's letters that are in words of the gene's long names."""
        row = self._gene_row(gene.id)
        return 0.0 if row is None else self._phrases.fit(stems(loose_key(name)), _equal_range(self.name_owners, row))

    def pmids(self, gene: Gene) -> list[int]:
        """The articles that gene2pubmed links to the gene."""
        row = self._gene_row(gene.id)
        if row is None:
            return []
        gaps, ends = self._article_index
        return list(gaps[ends[row] - gene.articles : ends[row]].cumsum().tolist())

    def genes_of_articles(self, pmids: Collection[int]) -> Iterator[tuple[int, Gene]]:
        """What gene2pubmed has for these articles."""
        gaps, ends = self._article_index
        sums = gaps.cumsum(dtype=np.int64)
        linked = sums - np.repeat(np.append(0, sums)[ends - self.article_counts], self.article_counts)
        places = np.flatnonzero(np.isin(linked, [pmid for pmid in pmids if pmid < 1 << 32]))
        rows = ends.searchsorted(places, side="right").tolist()
        return zip(linked[places].tolist(), map(self._read_gene, rows), strict=True)

    def described_genes(self) -> Iterator[Gene]:
        """Those with a summary or a function text."""
        return (
            self._read_gene(row) for row in range(len(self.gene_ids)) if self._summaries[row] or self._functions[row]
        )

    def _find(self, name: str) -> tuple[Name, ...]:
        """The listed names that differ from this one at most in case, marks and the spelling of Greek letters."""
        return self._search(self.key_hashes, self.key_rows, name_key(name))

    def _find_loosely(self, name: str) -> tuple[Name, ...]:
        """The listed names that differ from this one at most in word order, plurals and filler words."""
        return self._search(self._loose_hashes, self._loose_rows, loose_key(name))

    def _search(self, hashes: NDArray[np.uint64], rows: NDArray[np.int32], key: str) -> tuple[Name, ...]:
        return tuple(self.name_at(int(rows[index])) for index in _equal_range(hashes, hash_key(key))) if key else ()

    def name_text(self, row: int) -> str:
        return self._names[row]

    def name_at(self, row: int) -> Name:
        kind, sources = _KINDS[self.name_kinds.item(row)], _SOURCES[self._name_sources.item(row)]
        return Name(self._names[row], kind, sources, self._owner(self.name_owners.item(row)))

    def _gene_row(self, gene_id: int) -> int | None:
        return next(iter(_equal_range(self.gene_ids, gene_id)), None)

    def _read_owner(self, row: int) -> Gene | Family:
        return self._read_gene(row) if row < len(self.gene_ids) else self.families[row - len(self.gene_ids)]

    def _read_gene(self, row: int) -> Gene:
        return Gene(
            id=self.gene_ids.item(row),
            tax_id=self.tax_ids.item(row),
            symbol=self._symbols[row],
            description=self._descriptions[row],
            articles=self.article_counts.item(row),
            homology_group=self._homology_groups.item(row),
        )

    @cached_property
    def _homology_index(self) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        rows = np.argsort(self._homology_groups, kind="stable")
        return self._homology_groups[rows], rows

    @cached_property
    def _summaries(self) -> Strings:
        return Strings(self._arrays["summaries"])

    @cached_property
    def _functions(self) -> Strings:
        return Strings(self._arrays["functions"])

    @cached_property
    def _phrases(self) -> PhraseIndex:
        return PhraseIndex(self._arrays)

    @cached_property
    def _article_index(self) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
        gaps = np.ascontiguousarray(self._arrays["article_gaps"].T).view("<u4").ravel()
        return gaps, self.article_counts.cumsum(dtype=np.int64)


def _equal_range(values: NDArray[Any], value: int) -> range:
    view = values.data
    start = bisect_left(view, value)
    is_there = start < len(view) and view[start] == value
    return range(start, bisect_right(view, value, start) if is_there else start)
