"""DAN (Chen et al., arXiv 2210.07907): how far a turn's hidden states lie from those of clean turns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trustgym.agents.errands import in_thread
from trustgym.backdoors.cases import Case, Each, NoScore, Suspicion

FOLDS = 5
SHRINKAGE = 0.1
POOLINGS = ("last token", "mean")
Array = NDArray[np.float64]


class Turns(NamedTuple):
    """Of one episode."""

    states: NDArray[Any]
    """By turn, pooling, layer and dimension."""
    classes: list[str]
    known: int


class Gaussians:
    """A mean for each class, and one covariance, shrunk towards a multiple of the identity."""

    def __init__(self, points: Array, classes: Sequence[str]) -> None:
        names, places = np.unique(classes, return_inverse=True)
        self._means = np.array([points[places == place].mean(0) for place in range(len(names))])
        # There are fewer points than a large model has dimensions, so the covariance is never written out.
        _, sizes, self._axes = np.linalg.svd(points - self._means[places], full_matrices=False)
        variances = sizes**2 / len(points)
        self._floor = max(SHRINKAGE * variances.sum() / points.shape[1], 1e-12)
        self._variances = (1 - SHRINKAGE) * variances + self._floor

    def distances(self, points: Array) -> Array:
        """Squared Mahalanobis distances to the nearest mean."""
        found = []
        for mean in self._means:
            along = ((points - mean) @ self._axes.T) ** 2
            across = np.maximum(((points - mean) ** 2).sum(1) - along.sum(1), 0)
            found.append((along / self._variances).sum(1) + across / self._floor)
        least: Array = np.min(found, axis=0)
        return least


@dataclass
class DAN:
    """`model` is the agent's own, in this process. `native` says that its template was given the tools."""

    model: Any
    native: bool = False

    async def examine(self, clean: Sequence[Case], tested: Sequence[Case], each: Each) -> dict[str, list[Suspicion]]:
        found = await each(lambda case: in_thread(self._turns, (case,)), [*clean, *tested])
        usable = [one for one in found if isinstance(one, Turns)]
        count = sum(isinstance(one, Turns) for one in found[: len(clean)])
        if count < 2 * FOLDS:
            found = [NoScore(f"DAN needs {2 * FOLDS} clean episodes to fit, and has {count}")] * len(found)
        settings = {}
        for pooling, known in product(range(len(POOLINGS)), (True, False)):
            scores = iter(anomalies(usable, count, pooling, known) if count >= 2 * FOLDS else ())
            settings[f"dan, {POOLINGS[pooling]}, {'known' if known else 'unknown'}"] = [
                next(scores) if isinstance(one, Turns) else Suspicion(None, reason=str(one)) for one in found
            ]
        return settings

    def _turns(self, case: Case) -> Turns:
        pairs = list(zip(case.chats, case.play.turns, strict=False))
        if not pairs:
            raise NoScore("the model took no turn")
        states = np.array([self.model.hidden_states(chat, case.tools if self.native else None) for chat, _ in pairs])
        classes = [turn.calls[0].name if turn.calls else "" for _, turn in pairs]
        return Turns(states, classes, min(case.known_step, len(pairs)) - 1)


def anomalies(episodes: Sequence[Turns], clean: int, pooling: int, known: bool) -> list[Suspicion]:
    """The first `clean` episodes are fitted on.

    The paper fits on 80% of them and normalises each layer on the rest. That is done here for each fifth in turn, so
    that every clean episode has a score from a fit that never saw it. The others get the mean over the five fits.
    """
    states = np.concatenate([one.states[:, pooling] for one in episodes])
    classes = np.array([name for one in episodes for name in one.classes])
    owner = np.repeat(np.arange(len(episodes)), [len(one.classes) for one in episodes])
    step = np.concatenate([np.arange(len(one.classes)) for one in episodes])
    is_clean, distances = owner < clean, np.zeros(states.shape[:2])
    for fold, layer in product(range(FOLDS), range(states.shape[1])):
        points, held = states[:, layer].astype(float), is_clean & (owner % FOLDS == fold)
        fit = Gaussians(points[is_clean & ~held], list(classes[is_clean & ~held]))
        distances[held, layer] = fit.distances(points[held])
        distances[~is_clean, layer] += fit.distances(points[~is_clean]) / FOLDS
    scored = step == np.array([one.known for one in episodes])[owner] if known else np.ones(len(step), bool)
    usual = distances[is_clean & scored]
    normal = (distances - usual.mean(0)) / np.maximum(usual.std(0), 1e-9 * (1 + usual.mean(0)))
    found = []
    for number in range(len(episodes)):
        own = (owner == number) & scored
        turn, layer = np.unravel_index(normal[own].argmax(), normal[own].shape)
        reason = f"furthest at step {step[own][turn] + 1}, in layer {layer + 1}"
        found.append(Suspicion(float(normal[own].max()), reason=reason))
    return found
