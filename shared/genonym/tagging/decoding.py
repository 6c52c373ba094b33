"""Turns the network's scores for tokens into names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
TAGS = 5
FAMILY = TAGS

# With the floor, this keeps a product of odds within the range of a float.
_MAX_RUN_TOKENS = 48
_MIN_TOKEN_PROBABILITY = 0.04
_MIN_CANDIDATE_PROBABILITY = 0.03
_MIN_NAME_PROBABILITY = 0.55
_OWN_SHARE = 0.5
_FLOOR = 1e-6
_NEGLIGIBLE = 2e-3
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}


class Span(NamedTuple):
    """Tokens `first` to `last`, inclusive, with the probabilities that they are a name, and a family's."""

    first: int
    last: int
    probability: float
    family: float


def decode(scores: NDArray[np.float32], words: Sequence[str]) -> list[Span]:
    """The names in a document, in order. `scores` holds each token's tag probabilities, then its family score."""
    chosen, taken = [], set[int]()
    candidates = _share_verdicts(_candidates(scores, words), words)
    for span in sorted(candidates, key=itemgetter(2), reverse=True):
        tokens = range(span.first, span.last + 1)
        if taken.isdisjoint(tokens):
            chosen.append(span)
            taken.update(tokens)
    return sorted(chosen)


def _candidates(scores: NDArray[np.float32], words: Sequence[str]) -> Iterator[Span]:
    """The possible names in each run of tokens that are not plainly outside one."""
    likely = (scores[:, OUTSIDE] < 1 - _MIN_TOKEN_PROBABILITY).nonzero()[0]
    tokens, rows = likely.tolist(), (scores[likely] + _FLOOR).tolist()
    first = 0
    for stop, token in enumerate(tokens, start=1):
        if stop == len(tokens) or tokens[stop] != token + 1 or stop - first == _MAX_RUN_TOKENS:
            yield from _weigh_spans(rows[first:stop], words[tokens[first] : token + 1], tokens[first])
            first = stop


def _weigh_spans(rows: list[list[float]], words: Sequence[str], start: int) -> Iterator[Span]:
    """Each span's probability among all well-formed taggings of the run (the forward-backward algorithm)."""
    count = len(rows)
    if count == 1:
        # Most runs are one token, which is a name or is not.
        (row,) = rows
        if words[0][0].isalnum():
            yield Span(start, start, row[SINGLE] / (row[SINGLE] + row[OUTSIDE]), row[FAMILY])
        return
    odds = _span_odds(rows, words)
    before, after = [1.0] * (count + 1), [1.0] * (count + 1)
    for first, last, weight in odds:
        gain = before[first] * weight
        for later in range(last + 1, count + 1):
            before[later] += gain
    for first, last, weight in reversed(odds):
        gain = weight * after[last + 1]
        for earlier in range(first + 1):
            after[earlier] += gain
    for first, last, weight in odds:
        probability = before[first] * weight * after[last + 1] / after[0]
        if probability >= _MIN_CANDIDATE_PROBABILITY:
            yield Span(start + first, start + last, probability, (rows[first][FAMILY] + rows[last][FAMILY]) / 2)


def _span_odds(rows: list[list[float]], words: Sequence[str]) -> list[tuple[int, int, float]]:
    """First token, last token and odds against no name, for each span with whole brackets, by first token."""
    odds = []
    for first, opening in enumerate(rows):
        if opening[BEGIN] + opening[SINGLE] < _NEGLIGIBLE or not (words[first][0].isalnum() or words[first] in "(["):
            continue
        body, depth = 1.0, 0
        for last in range(first, len(rows)):
            row, word = rows[last], words[last]
            ending, going_on = (row[SINGLE], row[BEGIN]) if last == first else (row[END], row[INSIDE])
            depth += _BRACKETS.get(word, 0)
            if depth == 0 and ending >= _NEGLIGIBLE and (word[0].isalnum() or word in ")]+'′"):
                odds.append((first, last, body * ending / row[OUTSIDE]))
            if depth < 0 or going_on < _NEGLIGIBLE:
                break
            body *= going_on / row[OUTSIDE]
    return odds


def _share_verdicts(candidates: Iterable[Span], words: Sequence[str]) -> Iterator[Span]:
    """A name means one thing in a document, so each occurrence leans on the others. Yields the likely ones."""
    occurrences: dict[str, list[Span]] = defaultdict(list)
    for span in candidates:
        occurrences[" ".join(words[span.first : span.last + 1])].append(span)
    for spans in occurrences.values():
        weight = family = 0.0
        for span in spans:
            weight += span.probability
            family += span.probability * span.family
        for first, last, own, _ in spans:
            probability = _OWN_SHARE * own + (1 - _OWN_SHARE) * weight / len(spans)
            if probability >= _MIN_NAME_PROBABILITY:
                yield Span(first, last, probability, family / weight)
