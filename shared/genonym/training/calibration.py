"""Fits Snowball's and the SVM's scores together, through the noisy-OR that will combine them."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from genonym.extractors.models import Calibration
from genonym.records import Extractor

LEARNED = (Extractor.SNOWBALL, Extractor.SVM)

_START = (2.0, -2.0, -1.0)
# A higher raw score must count more, and being different genes may never count in a pair's favour.
_BOUNDS = ((1.0, None), (None, None), (None, 0.0))
_PULL_TO_START = 0.02


@dataclass(slots=True)
class JudgedPair:
    """A pair in one labelled document, with each extractor's best score for it."""

    is_right: bool
    different_genes: bool
    scores: dict[Extractor, float] = field(default_factory=dict)


def calibrate(pairs: Sequence[JudgedPair], old: Mapping[str, Calibration] | None = None) -> dict[str, Calibration]:
    """The other extractors' scores are measured precisions and stay; the learned ones get what those leave over."""
    right = np.array([pair.is_right for pair in pairs], bool)
    different = np.array([pair.different_genes for pair in pairs], float)
    doubt = np.array([np.prod([1 - s for name, s in pair.scores.items() if name not in LEARNED]) for pair in pairs])
    raw = np.array([[pair.scores.get(name, np.nan) for pair in pairs] for name in LEARNED])
    start = np.ravel([astuple(old[name]) if old else _START for name in LEARNED])

    def loss(parameters: NDArray[np.float64]) -> float:
        slope, bias, shift = parameters.reshape(len(LEARNED), -1).T[:, :, None]
        wrong = doubt * np.prod(1 - np.nan_to_num(expit(slope * raw + bias + shift * different)), axis=0)
        likelihoods = np.where(right, 1 - wrong, wrong).clip(1e-9)
        return float(-np.log(likelihoods).sum() + _PULL_TO_START * ((parameters - start) ** 2).sum())

    fitted = minimize(loss, start, bounds=_BOUNDS * len(LEARNED)).x.round(3).reshape(len(LEARNED), -1)
    return {name: Calibration(*values) for name, values in zip(LEARNED, fitted.tolist(), strict=True)}
