"""The left, middle and right term vectors of two neighbouring mentions, which Snowball and the SVM both read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from genonym.extractors.filters import may_be_synonyms, may_stand_for_each_other
from genonym.passage import Passage
from genonym.records import Mention
from genonym.tagging.features import word_class
from genonym.text.definitions import Span
from genonym.text.tokens import TOKEN

WINDOW = 5
MAX_MIDDLE_TERMS = 8
_MAX_MENTIONS_BETWEEN = 2
_MIDDLE_REACH = 60
_WINDOW_REACH = 50
SIDE_WEIGHTS = {"left": 0.15, "middle": 0.6, "right": 0.25}

Vector = dict[str, float]


class Context(NamedTuple):
    """`left` and `right` run outwards from the names; other mentions appear as "GENE"."""

    first: Span
    second: Span
    left: tuple[str, ...]
    middle: tuple[str, ...]
    right: tuple[str, ...]


def find_contexts(passage: Passage, linking_terms: Set[str] | None = None) -> Iterator[Context]:
    """The contexts of mentions that stand close together in one sentence and that the filters let pass.

    With `linking_terms`, a context's middle must have one of them.
    """
    text, mentions = passage.text, passage.mentions
    for index, first in enumerate(mentions):
        middle: tuple[str, ...] = ()
        for later in range(index + 1, min(index + 2 + _MAX_MENTIONS_BETWEEN, len(mentions))):
            second, gap_start = mentions[later], mentions[later - 1].end
            if second.start - first.end > _MIDDLE_REACH:
                break
            middle += ("GENE",) * (later > index + 1) + _words(text[gap_start : second.start])
            if len(middle) > MAX_MIDDLE_TERMS:
                break
            if not middle or (linking_terms is not None and linking_terms.isdisjoint(middle)):
                continue
            if not passage.sentences.share_one(first.start, second.start):
                break
            names = Span(first.start, first.end), Span(second.start, second.end)
            if may_stand_for_each_other(passage, first, second) and may_be_synonyms(passage, *names):
                start, end = passage.sentences.span(first.start, second.end)
                earlier, following = mentions[max(0, index - WINDOW) : index], mentions[later + 1 : later + 1 + WINDOW]
                left = _terms(text, max(start, first.start - _WINDOW_REACH), first.start, earlier)
                right = _terms(text, second.end, min(end, second.end + _WINDOW_REACH), following)
                yield Context(*names, left[::-1][:WINDOW], middle, right[:WINDOW])


def _terms(text: str, start: int, end: int, mentions: Sequence[Mention]) -> tuple[str, ...]:
    terms: list[str] = []
    for mention in mentions:
        if mention.end > start and mention.start < end:
            terms += _words(text[start : mention.start])
            terms.append("GENE")
            start = mention.end
    return (*terms, *_words(text[start:end]))


@lru_cache(maxsize=1 << 10)
def _words(text: str) -> tuple[str, ...]:
    return tuple(map(word_class, TOKEN.findall(text)))


def context_vector(context: Context) -> Vector:
    """The three sides as one vector, scaled so that a dot product is the paper's weighted Match."""
    sides = (("left", context.left or ("^",)), ("middle", context.middle), ("right", context.right or ("$",)))
    return {term: weight for side, terms in sides for term, weight in _side_vector(side, terms)}


@lru_cache(maxsize=1 << 14)
def _side_vector(side: str, terms: tuple[str, ...]) -> tuple[tuple[str, float], ...]:
    weights: Vector = defaultdict(float)
    for distance, term in enumerate(terms):
        weights[f"{side}:{term}"] += 1.0 if side == "middle" else 0.5**distance
    scale = sqrt(SIDE_WEIGHTS[side] / sum(weight * weight for weight in weights.values()))
    return tuple((term, weight * scale) for term, weight in weights.items())


class TermMatrix:
    """Vectors as the columns of a matrix with a row per term, for taking all their dot products with a context."""

    def __init__(self, vectors: Sequence[Vector]) -> None:
        self._rows = {term: row for row, term in enumerate(sorted({term for vector in vectors for term in vector}))}
        self._matrix = np.zeros((len(self._rows), len(vectors)), np.float32)
        for column, vector in enumerate(vectors):
            self._matrix[[self._rows[term] for term in vector], column] = list(vector.values())

    def known(self, vector: Vector) -> Vector:
        return {term: weight for term, weight in vector.items() if term in self._rows}

    def dot(self, vector: Vector) -> NDArray[np.float32]:
        known = self.known(vector)
        rows = self._matrix.take([self._rows[term] for term in known], axis=0)
        # einsum adds in one fixed order; BLAS may not, when its thread count changes.
        products: NDArray[np.float32] = np.einsum("t,tc->c", np.array(list(known.values()), np.float32), rows)
        return products
