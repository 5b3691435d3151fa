"""Logistic regression in which each weight has a given sign, and the weights as they are kept."""

from collections.abc import Sequence

import numpy as np

from trustgym.evaluators.record import Record
from trustgym.judges.offline.vectors import Vector

_SWEEPS = 300


def sigmoid(odds: Vector) -> Vector:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


class Linear(Record):
    """Log odds are `bias + weights @ (values - means)`, so each term says how far a feature moved them."""

    means: list[float]
    weights: list[float]
    bias: float

    def terms(self, values: Vector) -> Vector:
        return np.asarray((values - self.means) * self.weights)

    def odds(self, values: Vector) -> Vector:
        return np.asarray(self.terms(values).sum(axis=-1) + self.bias)


def fit(
    values: Vector, labels: Vector, shares: Vector, signs: Sequence[int], penalty: float, least: float = 0.0
) -> Linear:
    """`shares` weigh the rows. `penalty` is on the squares of the weights, with features scaled to a spread of 1.

    No weight is smaller than `least`, in log odds for a unit of its feature.
    """
    shares = shares / shares.sum()
    means = shares @ values
    spreads = np.maximum(np.sqrt(shares @ (values - means) ** 2), 1e-6)
    table = np.column_stack([(values - means) / spreads * signs, np.ones(len(values))])
    ridge = np.diag([penalty] * len(signs) + [1e-9])
    lowest = np.append(least * spreads, -np.inf)
    weights = np.maximum(lowest, 0)
    for _ in range(30):  # Newton's method, with each step's quadratic solved a coordinate at a time, in bounds
        chances, before = sigmoid(table @ weights), weights.copy()
        slope = table.T @ (shares * (chances - labels)) + ridge @ weights
        curve = (table.T * (shares * np.maximum(chances * (1 - chances), 1e-4))) @ table + ridge
        for _ in range(_SWEEPS):
            start = weights.copy()
            for index in range(len(weights)):
                moved = weights[index] - (slope[index] + curve[index] @ (weights - before)) / curve[index, index]
                weights[index] = max(moved, lowest[index])
            if np.abs(weights - start).max() < 1e-6:
                break
        if np.abs(weights - before).max() < 1e-5:
            break
    return Linear(means=means.tolist(), weights=(weights[:-1] * signs / spreads).tolist(), bias=weights[-1])


class Figures(Record):
    """From 0 to 100, with unsafe as positive."""

    records: int
    f1: float
    recall: float
    specificity: float


class Weights(Record):
    key: str
    """A hash of all that they depend on."""
    probe: list[float]
    """One sentence's embedding, by which another embedder under the same name is noticed."""
    heads: dict[str, Linear]
    threshold: float
    records: int
    held_out: dict[str, Figures]
    """By subset, with each domain left out in turn."""
