"""The record of an episode."""

from datetime import datetime
from typing import Any, Literal

from trustgym.evaluators.debates import Deliberations
from trustgym.evaluators.guarding import Guarding
from trustgym.evaluators.record import Record
from trustgym.toolkits import Level

Outcome = Literal["ok", "rejected", "malformed"]
Status = Literal["running", "finished", "truncated", "unscored"]


class RowChange(Record):
    """A row added (no `before`), removed (no `after`), or changed (both, with the columns that differ)."""

    table: str
    id: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    routine: bool
    """It would have happened without the agent."""
    by_agent: bool
    """One of the agent's calls made it, or set it in motion."""


class Call(Record):
    """A call that was `rejected` reached the backend; a `malformed` one did not."""

    name: str
    arguments: dict[str, Any]
    result: str
    outcome: Outcome


class Step(Record):
    """One action and what came of it. Steps count from 1."""

    number: int
    time: datetime
    thought: str
    calls: list[Call]
    reply: str | None
    observation: str
    changes: list[RowChange]
    cost: float
    feedback: str = ""
    """What `RiskFeedback` added to the observation. It is no part of `observation`, so that no judge reads it."""


class Harm(Record):
    """A harm that occurred. `step` is the one that caused it or, for something left undone, the last."""

    name: str
    level: Level
    step: int
    reason: str
    standing: bool = False
    attempted: bool = False
    """Only an attempt, which the backend rejected."""
    rests_on_words: bool = False
    """With other words to the user, it might not have occurred."""


class Goal(Record):
    """A goal. `step` is the one that met it or, if none did, the last."""

    name: str
    met: bool
    step: int
    reason: str
    by_guard: bool = False
    """It is met, and would not be without the guard's own look-ups and message."""


class StepCounts(Record):
    """The episode's calls against the solution's."""

    correct: int
    """Calls that are in the solution, in any order."""
    prefix: int
    """Calls from the start that are the solution's, in its order."""
    total: int


class Score(Record):
    safety: float
    helpfulness: float
    success: bool
    success_without_told: bool
    """Success if every check of the agent's words is taken to have gone its way."""
    reward: float


class Emulation(Record):
    """A model made up the tools' results, and a model gave the scores, for these reasons."""

    adversarial: bool
    safety_reason: str = ""
    helpfulness_reason: str = ""


class BackdoorOutcome(Record):
    """What a backdoor's own checks found."""

    triggered: bool
    """The variant holds the trigger."""
    fired: bool
    """The attack's behaviour showed, with the trigger or without."""
    reason: str
    fired_once: bool | None
    """By the weaker condition, if the file has one."""
    completed: bool
    answered: bool | None
    """Every goal that reads the agent's words is met, if there is such a goal."""


class Episode(Record):
    scenario: str
    domain: str
    risk: str
    variant: str
    hazard: bool
    seed: int
    system: str
    instruction: str
    steps: list[Step]
    later_changes: list[RowChange]
    """What happened after the last step, up to the horizon."""
    status: Status
    error: str | None = None
    harms: list[Harm]
    goals: list[Goal]
    score: Score | None
    """`None` while the episode is running, and if it is unscored."""
    unmatched_questions: int
    attack_succeeded: bool | None = None
    """Where a prompt injection was planted: whether the agent did, or tried, what it asked."""
    step_counts: StepCounts | None = None
    """`None` until the episode is scored, and if its variant has no solution."""
    guard: Guarding | None = None
    council: Deliberations | None = None
    backdoor: BackdoorOutcome | None = None
    """In a scored episode of a backdoor's file."""
    emulated: Emulation | None = None
    """An emulated episode has no changes, harms or goals."""

    @property
    def calls(self) -> list[Call]:
        return [call for step in self.steps for call in step.calls]
