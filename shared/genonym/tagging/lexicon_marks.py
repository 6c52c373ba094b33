"""Marks the runs of tokens that spell a listed name, as a hint for the tagger."""

import numpy as np
from numpy.typing import NDArray

from genonym.reference import NameKind, Reference
from genonym.reference.species import HUMAN

MAX_NAME_WORDS = 8

# A name's class says how strongly the listing suggests a gene; the greatest class of its listings counts.
_OTHER_ALIAS, _OTHER_SYMBOL, _HUMAN_ALIAS, _FAMILY, _HUMAN_FULL_NAME, _HUMAN_SYMBOL = 1, 2, 3, 6, 7, 8
_FAME_STEPS = (15, 200)
CLASSES = _HUMAN_SYMBOL + len(_FAME_STEPS) + 1

ALONE, FIRST, INSIDE, LAST = range(4)
PLACES = 4

_NAMES_PER_FILTER_WORD = 4
_BIT_PAIRS = np.array([1 << first | 1 << second for first in range(32) for second in range(32)], np.uint32)
_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)


class LexiconMarker:
    def __init__(self, reference: Reference) -> None:
        hashes = reference.key_hashes
        firsts = np.flatnonzero(np.append(True, hashes[1:] != hashes[:-1]))
        self._hashes = hashes[firsts]
        self._classes = np.maximum.reduceat(_name_classes(reference)[reference.key_rows], firsts)
        # Nearly all runs of tokens are no name. Two bits per name in one word of this small table, a Bloom filter,
        # turn them away without a binary search.
        self._word_bits = (len(self._hashes) // _NAMES_PER_FILTER_WORD).bit_length() + 1
        self._filter = np.zeros(1 << self._word_bits, np.uint32)
        np.bitwise_or.at(self._filter, *self._filter_places(self._hashes))

    def mark(self, hashes: NDArray[np.uint64], shifts: NDArray[np.uint64]) -> NDArray[np.uint8]:
        """For each token and each place in a name, the class of the longest name that has it there, or 0."""
        marks = np.zeros((len(hashes), PLACES), np.uint8)
        # Punctuation folds to nothing, so names are sought among the other tokens.
        words = hashes.nonzero()[0]
        hashes, shifts, count = hashes[words], shifts[words], len(words)
        runs = np.zeros((MAX_NAME_WORDS, count), np.uint64)
        runs[0] = hashes
        for extra in range(1, min(MAX_NAME_WORDS, count)):
            runs[extra, :-extra] = runs[extra - 1, :-extra] * shifts[extra:] + hashes[extra:]
        slots, bits = self._filter_places(runs.ravel())
        passed = (self._filter.take(slots) & bits == bits).nonzero()[0]
        wanted = runs.take(passed)
        found = self._hashes.searchsorted(wanted)
        listed = self._hashes.take(found, mode="clip") == wanted
        extras, starts = np.divmod(passed[listed], count)
        firsts, lasts, classes = words[starts], words[starts + extras], self._classes[found[listed]]
        # The runs are in order of length, so single words come first and longer names overwrite shorter ones.
        alone = int(extras.searchsorted(1))
        marks[firsts[:alone], ALONE] = classes[:alone]
        longer = zip(firsts[alone:].tolist(), lasts[alone:].tolist(), classes[alone:].tolist(), strict=True)
        for first, last, name_class in longer:
            marks[first, FIRST] = marks[last, LAST] = marks[first + 1 : last, INSIDE] = name_class
        return marks

    def _filter_places(self, hashes: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.uint32]]:
        mixed = ((hashes * _SCRAMBLE) >> np.uint64(54 - self._word_bits)).view(np.int64)
        return mixed >> 10, _BIT_PAIRS.take(mixed & 1023)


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
