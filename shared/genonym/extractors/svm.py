"""The SVM's applying half: a radial basis kernel over Snowball's context vectors."""

from dataclasses import dataclass

import numpy as np

from genonym.extractors.contexts import TermMatrix, Vector


@dataclass(frozen=True, slots=True)
class SvmModel:
    support_vectors: list[Vector]
    coefficients: list[float]
    intercept: float
    gamma: float


class Svm:
    def __init__(self, model: SvmModel) -> None:
        self._model = model
        self._matrix = TermMatrix(model.support_vectors)
        # exp(-γ|s - x|²) splits into a factor for s, one for x and exp(2γ s·x); the first is folded in here.
        squares = np.array([_square(vector) for vector in model.support_vectors])
        self._coefficients = (np.array(model.coefficients) * np.exp(-model.gamma * squares)).astype(np.float32)

    def decision(self, vector: Vector) -> float:
        gamma, vector = self._model.gamma, self._matrix.known(vector)
        total = (np.exp(2 * gamma * self._matrix.dot(vector)) * self._coefficients).sum()
        return float(total * np.exp(-gamma * _square(vector))) + self._model.intercept


def _square(vector: Vector) -> float:
    return sum(weight * weight for weight in vector.values())
