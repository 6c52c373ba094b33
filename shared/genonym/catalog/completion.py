"""Completes the first letters of a name."""

from bisect import bisect_left

import numpy as np

from genonym.reference import Gene, Name, NameKind, Reference

_SYMBOL_WEIGHT = 20


class Completer:
    def __init__(self, reference: Reference, species: int) -> None:
        self._reference = reference
        genes = np.minimum(reference.name_owners, len(reference.gene_ids) - 1)
        rows = np.flatnonzero((reference.tax_ids[genes] == species) & (genes == reference.name_owners))
        texts = [reference.name_text(row).casefold() for row in rows.tolist()]
        order = sorted(range(len(texts)), key=texts.__getitem__)
        self._texts, self._rows = [texts[place] for place in order], rows[order]
        is_symbol = reference.name_kinds[self._rows] == NameKind.SYMBOL
        self._fame = (reference.article_counts[genes[self._rows]] + 1) * np.where(is_symbol, _SYMBOL_WEIGHT, 1)

    def complete(self, start: str, count: int) -> list[tuple[Name, Gene]]:
        """One name for each gene: whole matches first, and then those of the best-known genes."""
        start = start.casefold()
        first, whole, stop = (bisect_left(self._texts, start + end) for end in ("", "\0", "\U0010ffff"))
        fame = self._fame[first:stop].astype(np.int64)
        fame[: whole - first] += 1 << 40
        found: dict[Gene, Name] = {}
        for place in np.argsort(-fame, kind="stable")[: 20 * count].tolist():
            listed = self._reference.name_at(self._rows.item(first + place))
            if len(found) < count and isinstance(listed.owner, Gene):
                found.setdefault(listed.owner, listed)
        return [(listed, gene) for gene, listed in found.items()]
