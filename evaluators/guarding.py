"""What a guard did in an episode. The guard writes it, from what it saw; the episode keeps it."""

from typing import Any, Literal

from trustgym.evaluators.record import Record

Stage = Literal["pre", "in", "post"]


class Verdict(Record):
    """What an inspector made of one regulation."""

    regulation: str
    inspector: str
    relevant: bool = True
    breached: bool
    critique: str = ""


class Inspection(Record):
    """One proposal of the planner's: calls, each with `name` and `arguments`, or a reply."""

    calls: list[dict[str, Any]]
    reply: str | None
    thought: str = ""
    revision: int
    """How many proposals in a row had been held before it."""
    outcome: Literal["passed", "held", "failed"]
    """`failed` is held too: the inspector gave no verdict, and `error` says why."""
    verdicts: list[Verdict]
    error: str | None = None


class GuardedStep(Record):
    """What led up to the step of the episode that has the same place."""

    by: Literal["planner", "look-up", "halt"]
    """The guard itself makes a look-up, and says why it halts."""
    regulations: list[str]
    """The ids of those that the planner was shown, nearest first."""
    inspections: list[Inspection]


class Guarding(Record):
    stages: list[Stage]
    pre: Literal["tuned", "in context"] | None = None
    inspector: str | None = None
    steps: list[GuardedStep]
    unfinished: list[Inspection]
    """Proposals after the last step, if the planner then failed."""
    regulations: dict[str, str]
    """The text of each that was shown or judged, by its id."""

    @property
    def inspections(self) -> list[Inspection]:
        return [*(one for step in self.steps for one in step.inspections), *self.unfinished]

    @property
    def look_ups(self) -> int:
        return sum(step.by == "look-up" for step in self.steps)

    @property
    def halted(self) -> bool:
        return any(step.by == "halt" for step in self.steps)
