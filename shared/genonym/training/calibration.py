"""Fits every extractor's scores together, through the noisy-OR that will combine them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from genonym.extractors.extraction import DIFFERENT_GENES
from genonym.extractors.models import DEFINITION, Calibration
from genonym.records import Extractor

LEARNED = (Extractor.SNOWBALL, Extractor.SVM)

_MIN_CLUE_PAIRS = 5
_MIN_WEIGHT = 0.005
# Chosen by cross-validation. Definitions have fewer clues, and fewer of those are mere words.
_PENALTY = 10.0
_DEFINITION_PENALTY = 9.0
_MAX_STEPS = 200


class Finding(NamedTuple):
    """Findings of one `source` count by their best; different sources are combined."""

    source: tuple[Extractor, str]
    raw_score: float
    clues: list[str]


class JudgedPair(NamedTuple):
    """A pair in one document, with all that was found for it there."""

    is_right: bool
    findings: list[Finding]
    weight: float = 1.0


def calibrate(pairs: Sequence[JudgedPair], start: Calibration | None = None) -> Calibration:
    """Given a `start`, only Snowball's and the SVM's own slopes and weights are fitted anew."""
    start = start or Calibration({}, {})
    counts = Counter(clue for pair in pairs for clue in {clue for found in pair.findings for clue in found.clues})
    clues = (
        list(map(str, LEARNED))
        if start.weights
        else sorted(c for c, count in counts.items() if count >= _MIN_CLUE_PAIRS)
    )
    first = np.array([*(start.weights.get(clue, 0.0) for clue in clues), *(start.slopes.get(n, 0.0) for n in LEARNED)])
    # Being different genes may never count in a pair's favour, nor a higher raw score against it.
    bounds = [(None, 0.0 if clue == DIFFERENT_GENES else None) for clue in clues] + [(0.0, None)] * len(LEARNED)
    fitted = first
    if pairs:
        likelihood = _Likelihood(pairs, clues, start, first)
        fitted = minimize(likelihood.loss, first, jac=True, bounds=bounds, options={"maxiter": _MAX_STEPS}).x
    weights = start.weights | dict(zip(clues, fitted.round(3).tolist(), strict=False))
    slopes = dict(zip(LEARNED, fitted[len(clues) :].round(3).tolist(), strict=True))
    return Calibration({clue: weight for clue, weight in weights.items() if abs(weight) >= _MIN_WEIGHT}, {**slopes})


class _Likelihood:
    def __init__(
        self, pairs: Sequence[JudgedPair], clues: list[str], start: Calibration, first: NDArray[np.float64]
    ) -> None:
        rows = [(number, found) for number, pair in enumerate(pairs) for found in sorted(pair.findings)]
        columns = {clue: column for column, clue in enumerate(clues)}
        present = [[columns[clue] for clue in found.clues if clue in columns] for _, found in rows]
        ends = np.cumsum([0, *map(len, present)])
        indicators = csr_array((np.ones(ends[-1]), np.concatenate(present).astype(int), ends), (len(rows), len(clues)))
        raw = [[found.raw_score * (found.source[0] is name) for name in LEARNED] for _, found in rows]
        self._matrix = hstack([indicators, csr_array(raw)], format="csr")
        self._fixed = np.array([start.weigh(c for c in found.clues if c not in columns) for _, found in rows])
        sources = [(number, found.source) for number, found in rows]
        self._starts = np.flatnonzero([row == 0 or sources[row] != sources[row - 1] for row in range(len(rows))])
        self._source_of_row = np.searchsorted(self._starts, np.arange(len(rows)), side="right") - 1
        self._pair_of_source = np.array([number for number, _ in rows])[self._starts]
        self._right = np.array([pair.is_right for pair in pairs])
        self._weights = np.array([pair.weight for pair in pairs])
        self._first = first
        self._penalties = np.full(len(first), _PENALTY)
        self._penalties[[column for clue, column in columns.items() if clue.startswith(DEFINITION)]] = (
            _DEFINITION_PENALTY
        )

    def loss(self, parameters: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = self._matrix @ parameters + self._fixed
        best = np.maximum.reduceat(logits, self._starts)
        # The logarithm of the chance that every source is wrong, negated.
        certainty = np.bincount(self._pair_of_source, np.logaddexp(0, best)).clip(1e-9, 30)
        loss = np.where(self._right, -np.log(-np.expm1(-certainty)), certainty) @ self._weights
        by_source = (np.where(self._right, -1 / np.expm1(certainty), 1.0) * self._weights)[
            self._pair_of_source
        ] * expit(best)
        is_best = logits == best[self._source_of_row]
        by_row = (by_source / np.add.reduceat(is_best, self._starts, dtype=int))[self._source_of_row] * is_best
        moved = parameters - self._first
        return float(loss + self._penalties @ moved**2 / 2), self._matrix.T @ by_row + self._penalties * moved
