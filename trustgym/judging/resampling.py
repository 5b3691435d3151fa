"""95% intervals for a figure over clusters of records, which stand or fall together."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trustgym.evaluators.intervals import DRAWS, Interval

Totals = NDArray[np.float64]
Estimate = tuple[float, Interval]


def typical_size(sizes: Totals) -> float:
    """That of the cluster in which a record finds itself, on average.

    A run's scenarios are alike in size, and its intervals add one as large as the largest. Among R-Judge's records one
    instruction has a sixth of all, and that would double every interval's width.
    """
    return float(sizes @ sizes / sizes.sum())


def estimate(clusters: Totals, figure: Callable[[Totals], Any], worst: Totals, best: Totals) -> Estimate:
    """The Bayesian bootstrap, with one more cluster: `worst` for the lower end, and `best` for the upper.

    `clusters` has each one's totals along its first axis, and `figure` takes a stack of their sums.
    """
    # Equal clusters share one draw, the sum of their exponentials, so that the cost does not grow with their number.
    kinds, counts = np.unique(clusters, axis=0, return_counts=True)
    weights = np.random.default_rng(len(clusters)).gamma([*counts, 1], size=(DRAWS, len(counts) + 1))
    low, high = (
        float(np.quantile(figure(np.tensordot(weights, np.concatenate([kinds, [added]]), 1)), quantile))
        for added, quantile in ((worst, 0.025), (best, 0.975))
    )
    value = float(figure(clusters.sum(0, keepdims=True))[0])
    return value, Interval(low=min(low, value), high=max(high, value), scenarios=len(clusters))
