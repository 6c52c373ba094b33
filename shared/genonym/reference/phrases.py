"""Finds the listed long names that share most of their telling words with an unlisted one."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genonym.reference.arrays import Strings, pack_strings

MAX_WORDS = 8

_STEM_LENGTH = 6
_SEARCHED_WORDS = 2
_MAX_POSTINGS = 1500
_UNKNOWN_WORD_WEIGHT = 6.0


def stems(loose_key: str) -> list[str]:
    return list(dict.fromkeys(word[:_STEM_LENGTH] for word in loose_key.split()))


def phrase_arrays(phrases: Mapping[int, Sequence[str]]) -> dict[str, NDArray[Any]]:
    """`phrases` has the stems of each long name, by its row among the names. Word 0 is padding."""
    vocabulary = ["", *sorted({word for words in phrases.values() for word in words})]
    numbers = {word: number for number, word in enumerate(vocabulary)}
    matrix = np.zeros((len(phrases), MAX_WORDS), np.int32)
    for row, words in enumerate(phrases.values()):
        matrix[row, : len(words)] = [numbers[word] for word in words]
    postings = np.argsort(matrix.ravel(), kind="stable")[np.count_nonzero(matrix == 0) :] // MAX_WORDS
    return {
        "phrase_vocabulary": pack_strings(vocabulary),
        "phrase_rows": np.array(list(phrases), np.int32),
        "phrase_words": matrix,
        "phrase_postings": postings.astype(np.int32),
    }


class PhraseIndex:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._numbers = {word: number for number, word in enumerate(Strings(arrays["phrase_vocabulary"]).all())}
        self._rows, self._words, self._postings = (arrays[f"phrase_{name}"] for name in ("rows", "words", "postings"))
        self._counts = np.bincount(self._words.ravel(), minlength=len(self._numbers))
        self._counts[0] = 0
        self._ends = self._counts.cumsum()
        self._weights = np.log(1 + len(self._rows) / self._counts.clip(1)).astype(np.float32)
        self._weights[0] = 0

    def search(self, words: Sequence[str], count: int) -> list[tuple[int, float, float]]:
        """Rows of names, each with the share of the query's weight and of its own that the two have in common."""
        known = sorted(filter(None, map(self._numbers.get, words)), key=lambda number: (self._counts[number], number))
        rare = [number for number in known[:_SEARCHED_WORDS] if self._counts[number] <= _MAX_POSTINGS]
        if not rare:
            return []
        found = np.concatenate([self._postings[self._ends[number - 1] : self._ends[number]] for number in rare])
        query = np.zeros(len(self._weights), np.float32)
        query[known] = self._weights[known]
        total = query[known].sum() + _UNKNOWN_WORD_WEIGHT * (len(words) - len(known))
        shared, own = np.einsum("nw->n", query.take(self._words.take(found, axis=0))), self._totals.take(found)
        # A name that has both rare words is found twice.
        best = np.argsort(-shared / (own + total), kind="stable")[: _SEARCHED_WORDS * count]
        shares = (shared[best] / total).tolist(), (shared[best] / own[best]).tolist()
        return list(dict.fromkeys(zip(self._rows[found[best]].tolist(), *shares, strict=True)))[:count]

    def fit(self, words: Sequence[str], names: range) -> float:
        """The share of the words' letters that are in words of these names, given by their rows."""
        first, stop = (bisect_left(self._rows.data, row) for row in (names.start, names.stop))
        known = set(self._words[first:stop].ravel().tolist())
        return sum(len(word) for word in words if self._numbers.get(word) in known) / max(sum(map(len, words)), 1)

    @cached_property
    def _totals(self) -> NDArray[np.float32]:
        totals: NDArray[np.float32] = self._weights[self._words].sum(axis=1)
        return totals
