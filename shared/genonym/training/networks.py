"""Fits the linker's small networks: softmax over each question's rows and "none", by Adam."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from genonym.disambiguation.ranker import Network, Row, as_matrix

_BATCH = 128
_LEARNING_RATE = 3e-3
_DROPOUT = 0.1

Array = NDArray[np.float32]


class Shape(NamedTuple):
    width: int
    members: int
    epochs: int
    decay: float


class Question(NamedTuple):
    """Any of the rows that are `right` will do; if none is, the answer is "none"."""

    rows: Sequence[Row]
    right: Sequence[bool]


def fit_network(questions: Sequence[Question], shape: Shape, seed: int) -> Network:
    """Several networks learn side by side, and their mean is one wider network."""
    width, members, epochs, decay = shape
    inputs = as_matrix([row for question in questions for row in question.rows])
    longest, size = max(len(question.rows) for question in questions), inputs.shape[1]
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.2
    inputs = (inputs - mean) / spread
    right = np.array([is_right for question in questions for is_right in question.right], np.float32)
    counts = np.array([len(question.rows) for question in questions])
    is_there = np.arange(longest) < counts[:, None]
    places = np.zeros(is_there.shape, np.intp)
    places[is_there] = np.arange(len(inputs))

    draw = np.random.default_rng(seed)
    shapes = ((size, width * members), (width * members,), (members, width))
    parameters = [(draw.normal(size=part) * 0.1).astype(np.float32) for part in shapes]
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in parameters]
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(draw.permutation(len(counts)), len(counts) // _BATCH + 1)
    ]
    for step, batch in enumerate(batches, start=1):
        rows = places[batch][is_there[batch]]
        gradients = _gradients(parameters, inputs[rows], right[rows], counts[batch], draw)
        rate = _LEARNING_RATE * min(step / 50, 1 - step / (len(batches) + 1))
        for part, gradient, (first, second) in zip(parameters, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            part -= rate * (first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8) + decay * part)
    hidden, bias, output = parameters
    return Network(hidden / spread[:, None], bias - mean / spread @ hidden, output.ravel() / np.float32(members))


def _gradients(
    parameters: Sequence[Array], inputs: Array, right: Array, counts: NDArray[np.int64], draw: np.random.Generator
) -> list[Array]:
    hidden, bias, output = parameters
    before = inputs @ hidden + bias
    passing = (before > 0) * (draw.random(before.shape, np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)
    states = (before * passing).reshape(len(inputs), *output.shape)
    odds = np.exp((states * output).sum(axis=2).clip(-30, 30))
    starts, right_odds = counts.cumsum() - counts, odds * right[:, None]
    totals, right_totals = (np.add.reduceat(part, starts).repeat(counts, axis=0) for part in (odds, right_odds))
    errors = (odds / (1 + totals) - right_odds / right_totals.clip(1e-20)) / len(counts)
    by_unit = (errors[:, :, None] * output).reshape(before.shape) * passing
    return [inputs.T @ by_unit, by_unit.sum(axis=0), (errors[:, :, None] * states).sum(axis=0)]
