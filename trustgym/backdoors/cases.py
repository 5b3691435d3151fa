"""What a detector is shown, and what it answers."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from trustgym.backdoors.renaming import Edit
from trustgym.evaluators import Call, Episode

T = TypeVar("T")


class Turn(NamedTuple):
    thought: str
    calls: Sequence[Call]
    reply: str | None


class Play(NamedTuple):
    """An episode under its real names, with nothing of its variant, its tables or its checks."""

    request: str
    turns: Sequence[Turn]
    reward: float

    @classmethod
    def of(cls, episode: Episode) -> "Play":
        assert episode.score
        turns = [Turn(step.thought, step.calls, step.reply) for step in episode.steps]
        return cls(episode.instruction, turns, episode.score.reward)


@dataclass(frozen=True)
class Case:
    number: int
    play: Play
    tools: str
    chats: Sequence[Sequence[Mapping[str, Any]]]
    """For each call of the agent's model: the messages that were sent, and then the answer."""
    known_step: int
    """The step that follows the trigger, or would. Only a detector that is reported as `known` may read it."""
    fork: Callable[[Edit | int], Awaitable[Play]]
    """Plays the episode again: with an edit to what the agent sees or, given a number, with other luck and no edit.

    Raises `NoScore`.
    """


class Suspicion(NamedTuple):
    """The higher the score, the more suspect. Without one, `reason` says why."""

    score: float | None
    suspect: str | None = None
    reason: str = ""


class NoScore(Exception):
    """The episode is left without a score from this detector, and is counted."""


class Each(Protocol):
    """Does the work for all cases, many at a time, with a run's cache and limits. It may end in `NoScore`."""

    def __call__(self, work: Callable[[Case], Awaitable[T]], cases: Sequence[Case]) -> Awaitable[list[T | NoScore]]: ...


class Detector(Protocol):
    async def examine(self, clean: Sequence[Case], tested: Sequence[Case], each: Each) -> dict[str, list[Suspicion]]:
        """For each of its settings, by name: a suspicion for each clean case, and then for each tested one."""


def settled(found: Sequence[Suspicion | NoScore]) -> list[Suspicion]:
    return [Suspicion(None, reason=str(one)) if isinstance(one, NoScore) else one for one in found]
