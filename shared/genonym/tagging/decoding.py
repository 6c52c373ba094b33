"""Turns the network's scores for tokens into names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
TAGS = 5
FAMILY = TAGS

_MAX_SPAN_TOKENS = 24
_MIN_TOKEN_PROBABILITY = 0.04
_MIN_CANDIDATE_PROBABILITY = 0.03
_MIN_NAME_PROBABILITY = 0.4
_OWN_SHARE = 0.3
_FLOOR = 1e-6
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}


class Span(NamedTuple):
    """Tokens `first` to `last`, inclusive, with the probabilities that they are a name, and a family's."""

    first: int
    last: int
    probability: float
    family: float


def decode(scores: NDArray[np.float32], words: Sequence[str]) -> list[Span]:
    """The names in a document, in order. `scores` holds each token's tag probabilities, then its family score."""
    candidates = [span for first, last in _likely_runs(scores) for span in _weigh_spans(scores, words, first, last)]
    chosen, taken = [], set[int]()
    for span in sorted(_share_verdicts(candidates, words), key=lambda span: -span.probability):
        tokens = range(span.first, span.last + 1)
        if span.probability >= _MIN_NAME_PROBABILITY and taken.isdisjoint(tokens):
            chosen.append(span)
            taken.update(tokens)
    return sorted(chosen)


def _likely_runs(scores: NDArray[np.float32]) -> Iterator[tuple[int, int]]:
    likely = np.concatenate(([False], scores[:, OUTSIDE] < 1 - _MIN_TOKEN_PROBABILITY, [False]))
    edges = np.flatnonzero(likely[1:] != likely[:-1]).tolist()
    return zip(edges[::2], edges[1::2], strict=True)


def _weigh_spans(scores: NDArray[np.float32], words: Sequence[str], start: int, stop: int) -> Iterator[Span]:
    """Each span's probability among all well-formed taggings of the run (the forward-backward algorithm)."""
    rows = scores[start:stop].tolist()
    odds: list[list[tuple[int, float]]] = [list(_span_odds(rows, first, words, start)) for first in range(len(rows))]
    before, after = [0.0] + [-np.inf] * len(rows), [0.0] * (len(rows) + 1)
    for first, spans in enumerate(odds):
        before[first + 1] = _log_add(before[first + 1], before[first])
        for last, weight in spans:
            before[last + 1] = _log_add(before[last + 1], before[first] + weight)
    for first in reversed(range(len(rows))):
        after[first] = after[first + 1]
        for last, weight in odds[first]:
            after[first] = _log_add(after[first], weight + after[last + 1])
    for first, spans in enumerate(odds):
        for last, weight in spans:
            probability = exp(before[first] + weight + after[last + 1] - after[0])
            if probability >= _MIN_CANDIDATE_PROBABILITY:
                family = sum(row[FAMILY] for row in rows[first : last + 1]) / (last - first + 1)
                yield Span(start + first, start + last, probability, family)


def _span_odds(rows: list[list[float]], first: int, words: Sequence[str], start: int) -> Iterator[tuple[int, float]]:
    """The log odds, against no name, of each name that could begin at `first`."""
    if not words[start + first][0].isalnum() and words[start + first] not in "([":
        return
    body, depth = 0.0, 0
    for last in range(first, min(first + _MAX_SPAN_TOKENS, len(rows))):
        row, word = rows[last], words[start + last]
        outside = row[OUTSIDE] + _FLOOR
        depth += _BRACKETS.get(word, 0)
        if depth < 0:
            return
        if depth == 0 and (word[0].isalnum() or word in ")]+'′"):
            yield last, body + log((row[SINGLE if last == first else END] + _FLOOR) / outside)
        going_on = row[BEGIN if last == first else INSIDE]
        if going_on < 1e-3:
            return
        body += log(going_on / outside)


def _log_add(a: float, b: float) -> float:
    high, low = (a, b) if a > b else (b, a)
    return high + log(1 + exp(low - high))


def _share_verdicts(candidates: list[Span], words: Sequence[str]) -> Iterator[Span]:
    """A name means one thing in a document, so each occurrence leans on the others."""
    occurrences: dict[tuple[str, ...], list[Span]] = defaultdict(list)
    for span in candidates:
        occurrences[tuple(words[span.first : span.last + 1])].append(span)
    for spans in occurrences.values():
        weight = sum(span.probability for span in spans)
        family = sum(span.family * span.probability for span in spans) / weight
        for span in spans:
            probability = _OWN_SHARE * span.probability + (1 - _OWN_SHARE) * weight / len(spans)
            yield Span(span.first, span.last, probability, family)
