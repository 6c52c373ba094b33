"""Fits one of AZuRE's models, and measures it by leaving each training text out in turn."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from genonym.disambiguation.gene_models import WEIGHT_STEP, Model, ModelQuality

Terms = NDArray[np.uint16]

MAX_TERMS = 160
# A gene's articles are this part their own and the rest like any other: odds for mixing the two distributions.
_OWN_ODDS = 0.25
# The corpus at large counts as this many negative texts, so that a word which a few negatives lack is not decisive.
_BACKGROUND_TEXTS = 100


class BayesFitter:
    """`background` is the share of all texts that have each term."""

    def __init__(self, background: NDArray[np.float64]) -> None:
        self._background = background
        self._columns = np.zeros(len(background), np.intp)

    def fit(self, positives: Sequence[Terms], negatives: Sequence[Terms]) -> Model:
        texts = [*positives, *negatives]
        sizes = np.fromiter(map(len, texts), np.intp, len(texts))
        tokens, owners = np.concatenate(texts), np.repeat(np.arange(len(texts)), sizes)
        terms, counts = np.unique(tokens[: sizes[: len(positives)].sum()], return_counts=True)
        rough = counts * np.log1p(_OWN_ODDS * counts / len(positives) / self._background[terms])
        terms = np.sort(terms[np.argsort(-rough, kind="stable")[:MAX_TERMS]])

        # A row for each text and a column for each kept term; column 0 takes the others.
        self._columns[terms] = np.arange(1, len(terms) + 1)
        has_term = np.zeros((len(texts), len(terms) + 1))
        has_term[owners, self._columns[tokens]] = 1
        self._columns[terms] = 0
        own, other = has_term[: len(positives), 1:], has_term[len(positives) :, 1:]
        in_own, in_other, background = own.sum(axis=0), other.sum(axis=0), self._background[terms]

        without_own = weigh_terms(in_own - 1, len(own) - 1, in_other, len(other), background)
        without_other = weigh_terms(in_own, len(own), (in_other - 1).clip(0), len(other) - 1, background)
        scores = np.concatenate((own @ without_own, other @ without_other)) / sizes.clip(1)
        weights = weigh_terms(in_own, len(own), in_other, len(other), background)
        quality = ModelQuality(len(own), len(other), *break_even(scores[: len(own)], scores[len(own) :]))
        return Model(terms, (weights / WEIGHT_STEP).round().clip(0, 255).astype(np.uint8), quality)


def weigh_terms(
    in_own: NDArray[np.float64], own: int, in_other: NDArray[np.float64], other: int, background: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The log of P(term | gene) / P(term | other), less the value that it has for every term the gene lacks."""
    elsewhere = (in_other + _BACKGROUND_TEXTS * background) / (other + _BACKGROUND_TEXTS)
    weights: NDArray[np.float64] = np.log1p(_OWN_ODDS * in_own / max(own, 1) / elsewhere)
    return weights


def break_even(positives: NDArray[np.float64], negatives: NDArray[np.float64]) -> tuple[float, float]:
    """The F-measure and threshold at which as many texts pass as are positive, so that precision equals recall."""
    ranked = np.sort(np.concatenate((positives, negatives, [0.0])))[::-1]
    threshold = float(ranked[len(positives) - 1] + ranked[len(positives)]) / 2
    return float((positives > threshold).mean()), threshold
