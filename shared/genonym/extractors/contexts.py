"""The left, middle and right term vectors of two neighbouring mentions, which Snowball and the SVM both read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from genonym.extractors.filters import may_be_synonyms
from genonym.passage import Passage
from genonym.records import Mention
from genonym.tagging.features import word_class
from genonym.text.definitions import Span
from genonym.text.tokens import TOKEN

WINDOW = 5
MAX_MIDDLE_TERMS = 8
_MAX_MENTIONS_BETWEEN = 2
_MAX_TERM_LENGTH = 16
_WINDOW_REACH = WINDOW * _MAX_TERM_LENGTH
SIDE_WEIGHTS = {"left": 0.15, "middle": 0.6, "right": 0.25}

Vector = dict[str, float]


class Context(NamedTuple):
    """`left` and `right` run outwards from the names; other mentions appear as "GENE"."""

    first: Span
    second: Span
    left: tuple[str, ...]
    middle: tuple[str, ...]
    right: tuple[str, ...]


def find_contexts(passage: Passage) -> Iterator[Context]:
    """The contexts of mentions that stand close together in one sentence and that the filters let pass."""
    text, mentions = passage.text, passage.mentions
    for index, first in enumerate(mentions):
        for later in range(index + 1, min(index + 2 + _MAX_MENTIONS_BETWEEN, len(mentions))):
            second = mentions[later]
            if second.start - first.end > MAX_MIDDLE_TERMS * _MAX_TERM_LENGTH:
                break
            middle = _terms(text, first.end, second.start, mentions[index + 1 : later])
            if len(middle) > MAX_MIDDLE_TERMS or not passage.sentences.share_one(first.start, second.start):
                break
            names = Span(first.start, first.end), Span(second.start, second.end)
            if may_be_synonyms(passage, *names):
                start, end = passage.sentences.span(first.start, second.end)
                earlier, following = mentions[max(0, index - WINDOW) : index], mentions[later + 1 : later + 1 + WINDOW]
                left = _terms(text, max(start, first.start - _WINDOW_REACH), first.start, earlier)
                right = _terms(text, second.end, min(end, second.end + _WINDOW_REACH), following)
                yield Context(*names, left[::-1][:WINDOW], middle or (" ",), right[:WINDOW])


def _terms(text: str, start: int, end: int, mentions: Sequence[Mention]) -> tuple[str, ...]:
    terms: list[str] = []
    for mention in mentions:
        if mention.end > start and mention.start < end:
            terms += map(word_class, TOKEN.findall(text, start, mention.start))
            terms.append("GENE")
            start = mention.end
    return (*terms, *map(word_class, TOKEN.findall(text, start, end)))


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

    def dot(self, vector: Vector) -> NDArray[np.float32]:
        known = [term for term in vector if term in self._rows]
        weights = np.array([vector[term] for term in known], np.float32)
        # einsum adds in one fixed order; BLAS may not, when its thread count changes.
        products: NDArray[np.float32] = np.einsum("t,tc->c", weights, self._matrix[[self._rows[t] for t in known]])
        return products
