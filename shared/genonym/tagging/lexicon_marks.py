"""Marks the runs of tokens that spell a listed name, as a hint for the tagger."""

import numpy as np
from numpy.typing import NDArray

from genonym.reference import NameKind, Reference
from genonym.reference.species import HUMAN

MAX_NAME_TOKENS = 10

# A name's class says how strongly the listing suggests a gene; the greatest class of its listings counts.
_OTHER_ALIAS, _OTHER_SYMBOL, _HUMAN_ALIAS, _FAMILY, _HUMAN_FULL_NAME, _HUMAN_SYMBOL = 1, 2, 3, 6, 7, 8
_FAME_STEPS = (15, 200)
CLASSES = _HUMAN_SYMBOL + len(_FAME_STEPS) + 1

ALONE, FIRST, INSIDE, LAST = range(4)
PLACES = 4

_FILTER_BITS = 24
_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)


class LexiconMarker:
    def __init__(self, reference: Reference) -> None:
        self._hashes, firsts = np.unique(reference.key_hashes, return_index=True)
        self._classes = np.maximum.reduceat(_name_classes(reference)[reference.key_rows], firsts)
        # Nearly all runs of tokens are no name; this table turns them away without a binary search.
        self._may_be_listed = np.zeros(1 << _FILTER_BITS, np.bool_)
        self._may_be_listed[_filter_slots(self._hashes)] = True

    def mark(self, hashes: NDArray[np.uint64], shifts: NDArray[np.uint64]) -> NDArray[np.int64]:
        """For each token and each place in a name, the class of the longest name that has it there, or 0."""
        count = len(hashes)
        runs = np.zeros((MAX_NAME_TOKENS, count), np.uint64)
        runs[0] = hashes
        for extra in range(1, min(MAX_NAME_TOKENS, count)):
            runs[extra, :-extra] = runs[extra - 1, :-extra] * shifts[extra:] + hashes[extra:]
        extras, firsts = np.divmod(np.flatnonzero(self._may_be_listed[_filter_slots(runs.ravel())]), count)
        wanted = runs[extras, firsts]
        found = np.minimum(self._hashes.searchsorted(wanted), len(self._hashes) - 1)
        lasts = np.minimum(firsts + extras, count - 1)
        # Marks fold to nothing, so a run that starts or ends with one repeats a shorter run.
        listed = (self._hashes[found] == wanted) & (hashes[firsts] != 0) & (hashes[lasts] != 0)

        marks = np.zeros((count, PLACES), np.int64)
        names = zip(firsts[listed].tolist(), lasts[listed].tolist(), self._classes[found[listed]].tolist(), strict=True)
        for first, last, name_class in names:
            if first == last:
                marks[first, ALONE] = name_class
            else:
                marks[first, FIRST] = marks[last, LAST] = marks[first + 1 : last, INSIDE] = name_class
        return marks


def _filter_slots(hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
    return ((hashes * _SCRAMBLE) >> np.uint64(64 - _FILTER_BITS)).view(np.int64)


def _name_classes(reference: Reference) -> NDArray[np.uint8]:
    genes = np.minimum(reference.name_owners, len(reference.gene_ids) - 1)
    human = (reference.tax_ids == HUMAN)[genes]
    fame = np.digitize(reference.article_counts, _FAME_STEPS).astype(np.uint8)[genes]
    kinds = reference.name_kinds
    classes = np.full(len(kinds), _OTHER_ALIAS, np.uint8)
    classes[kinds <= NameKind.FULL_NAME] = _OTHER_SYMBOL
    np.copyto(classes, _HUMAN_ALIAS + fame, where=human)
    classes[human & (kinds == NameKind.FULL_NAME)] = _HUMAN_FULL_NAME
    np.copyto(classes, _HUMAN_SYMBOL + fame, where=human & (kinds == NameKind.SYMBOL))
    classes[reference.name_owners >= len(reference.gene_ids)] = _FAMILY
    return classes
