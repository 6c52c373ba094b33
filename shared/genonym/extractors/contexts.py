"""The left, middle and right term vectors of two neighbouring mentions, which Snowball and the SVM both read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import compress, count, groupby, pairwise, takewhile
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from genonym.extractors.name_lists import symbol_after, symbol_before
from genonym.memo import Memo
from genonym.passage import Passage
from genonym.records import Mention
from genonym.tagging.features import word_class
from genonym.text.definitions import Span
from genonym.text.tokens import TOKEN

WINDOW = 5
MAX_MIDDLE_TERMS = 8
_MAX_NAMES_BETWEEN = 3
_MIDDLE_REACH = 60
_WINDOW_REACH = 50
SIDE_WEIGHTS = {"left": 0.15, "middle": 0.6, "right": 0.25}
_TWO_NAMES = re.compile(r"([A-Za-z][\w-]{2,})(?:\(([A-Za-z]\w{2,})\)|/([A-Za-z][\w-]{2,}))")
_DESCRIBED_SYMBOL = re.compile(
    r".*(?:factor|protein|kinase|antigen|enzyme|ligase|marker|subunit) ([A-Z][A-Za-z]{1,4}-?\d+[A-Za-z]?|[A-Za-z]\d\d+)"
)
_JOINT = re.compile(r"[/(]")
# Within brackets these words often part the names of one gene, and elsewhere hardly ever.
_IN_BRACKETS = {",": "(,)", ";": "(;)", "or": "(or)", "and": "(and)"}
_WORD_CLASSES = Memo(word_class, limit=1 << 14)

Vector = dict[str, float]


class Neighbours(NamedTuple):
    first: Span
    second: Span
    middle: tuple[str, ...]


class Context(NamedTuple):
    """`left` and `right` run outwards from the names; other mentions appear as "GENE"."""

    first: Span
    second: Span
    left: tuple[str, ...]
    middle: tuple[str, ...]
    right: tuple[str, ...]

    def is_linked_by(self, terms: Set[str]) -> bool:
        """Whether `find_neighbours` would give it with these linking terms."""
        return all(not terms.isdisjoint(gap) for is_name, gap in groupby(self.middle, "GENE".__eq__) if not is_name)


def find_neighbours(passage: Passage, linking_terms: Set[str] | None = None) -> Iterator[Neighbours]:
    """The names that stand close together in one sentence.

    With `linking_terms`, one of them must stand in each gap between the names.
    """
    text, names = passage.text, _names(passage)
    gaps = [_gap_terms(text, name.end, following.start) for name, following in pairwise(names)]
    if linking_terms is not None:
        gaps = [() if linking_terms.isdisjoint(gap) else gap for gap in gaps]
    for index in compress(count(), gaps):
        first, middle = names[index], tuple[str, ...]()
        for later, gap in enumerate(takewhile(bool, gaps[index : index + 1 + _MAX_NAMES_BETWEEN]), start=index + 1):
            middle += ("GENE",) * (later > index + 1) + gap
            if len(middle) > MAX_MIDDLE_TERMS or not passage.sentences.share_one(first.start, names[later].start):
                break
            yield Neighbours(first, names[later], middle)


def read_context(passage: Passage, neighbours: Neighbours) -> Context:
    first, second, middle = neighbours
    start, end = passage.sentences.span(first.start, second.end)
    left = _terms(passage, max(start, first.start - _WINDOW_REACH), first.start)
    right = _terms(passage, second.end, min(end, second.end + _WINDOW_REACH))
    return Context(first, second, left[: -WINDOW - 1 : -1], middle, right[:WINDOW])


def is_in_brackets(text: str, offset: int) -> bool:
    reach = max(0, offset - _MIDDLE_REACH)
    return text.rfind("(", reach, offset) > text.rfind(")", reach, offset)


def _names(passage: Passage) -> list[Span]:
    """The mentions, and the symbols that the tagger passed over though a slash or bracket joins them to one."""
    names = [name for mention in passage.mentions for name in _parts(mention)]
    untagged = set()
    for joint in _JOINT.finditer(passage.text) if names else ():
        start, end = joint.span()
        start -= passage.text.startswith(" (", start - 1)
        after_mention, before_mention = start in passage.mention_ending, end in passage.mention_starting
        if after_mention and not before_mention:
            untagged.add(symbol_after(passage.text, end))
        elif before_mention and not after_mention:
            untagged.add(symbol_before(passage.text, start))
    return sorted([*names, *(name for name in untagged if name and not passage.overlaps_mention(name))])


def _parts(mention: Mention) -> tuple[Span, ...]:
    """The tagger may take "p27(Kip1)" or "REST/NRSF" for one name, or "transcription factor Sp1" for a long one."""
    pattern = _DESCRIBED_SYMBOL if " " in mention.text else _TWO_NAMES
    if mention.text.isalnum() or not (parts := pattern.fullmatch(mention.text)):
        return (Span(mention.start, mention.end),)
    places = (parts.span(part) for part in sorted({1, parts.lastindex or 1}))
    return tuple(Span(mention.start + start, mention.start + end) for start, end in places)


def _gap_terms(text: str, start: int, end: int) -> tuple[str, ...]:
    if end - start > _MIDDLE_REACH:
        return ()
    terms = _GAPS[text[start:end]]
    return (
        (_IN_BRACKETS[terms[0]],)
        if len(terms) == 1 and terms[0] in _IN_BRACKETS and is_in_brackets(text, start)
        else terms
    )


def _terms(passage: Passage, start: int, end: int) -> tuple[str, ...]:
    terms: list[str] = []
    for mention in passage.mentions_between(start - _WINDOW_REACH, end):
        if mention.end > start:
            terms += (*terms_of(passage.text[start : mention.start]), "GENE")
            start = mention.end
    return (*terms, *terms_of(passage.text[start:end]))


def terms_of(text: str) -> tuple[str, ...]:
    return tuple(map(_WORD_CLASSES.__getitem__, TOKEN.findall(text)))


_GAPS = Memo(terms_of, limit=1 << 14)


def context_vector(context: Context) -> Vector:
    """The three sides as one vector, scaled so that a dot product is the paper's weighted Match."""
    sides = (("left", context.left or ("^",)), ("middle", context.middle), ("right", context.right or ("$",)))
    return {term: weight for side, terms in sides for term, weight in _side_vector(side, terms)}


@lru_cache(maxsize=1 << 10)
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
