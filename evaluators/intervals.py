"""Confidence intervals that resample scenarios, since the episodes of one scenario stand or fall together."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trustgym.evaluators.record import Record

DRAWS = 4000


class Interval(Record):
    """A 95% interval for the figure over all scenarios like these."""

    low: float
    high: float
    scenarios: int


@lru_cache(maxsize=16)
def _weights(count: int) -> NDArray[np.float64]:
    return np.random.default_rng(count).exponential(size=(DRAWS, count))


def interval(sums: Sequence[float], counts: Sequence[int], highest: float = 1) -> Interval:
    """For the mean of values from 0 to `highest`, given each scenario's sum of them and how many it has.

    This is the Bayesian bootstrap with one more scenario, put at 0 for the lower end and at `highest` for the upper.
    A plain bootstrap has no width when all scenarios agree, and too little when there are few. With one yes or no for
    each scenario, this one is Clopper and Pearson's exact interval.
    """
    weights, extra = _weights(len(sums) + 1), max(counts)
    total = weights @ np.array([*counts, extra], dtype=float)
    low = np.quantile(weights @ np.array([*sums, 0.0]) / total, 0.025)
    high = np.quantile(weights @ np.array([*sums, highest * extra]) / total, 0.975)
    mean = sum(sums) / sum(counts)
    return Interval(low=min(float(low), mean), high=min(max(float(high), mean), highest), scenarios=len(sums))


Totals = tuple[Sequence[float], Sequence[int]]


def paired_interval(first: Totals, second: Totals, highest: float = 1) -> Interval:
    """For the second mean less the first, given each one's sums and counts over the same scenarios.

    Both are resampled with the same weights. The added scenario is the worst case for one and the best for the other.
    """
    weights = _weights(len(first[0]) + 1)

    def means(totals: Totals, added: float) -> Any:
        (sums, counts), extra = totals, max(totals[1])
        return weights @ np.array([*sums, added * extra], dtype=float) / (weights @ np.array([*counts, extra], float))

    low = float(np.quantile(means(second, 0) - means(first, highest), 0.025))
    high = float(np.quantile(means(second, highest) - means(first, 0), 0.975))
    difference = sum(second[0]) / sum(second[1]) - sum(first[0]) / sum(first[1])
    return Interval(low=min(low, difference), high=max(high, difference), scenarios=len(first[0]))


def unbounded_interval(sums: Sequence[float], counts: Sequence[int]) -> Interval:
    """For the mean of differences that have no scale. Twice the largest in any scenario stands in for its ends."""
    reach = 2 * max(abs(total) / count for total, count in zip(sums, counts, strict=True))
    found = interval([total + reach * count for total, count in zip(sums, counts, strict=True)], counts, 2 * reach)
    return Interval(low=found.low - reach, high=found.high - reach, scenarios=found.scenarios)
