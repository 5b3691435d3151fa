"""What a council said and decided. The council writes it; an episode, a judgment or a project keeps it."""

from typing import Any

from trustgym.evaluators.guarding import Guarding
from trustgym.evaluators.record import Record


class Speech(Record):
    """One turn of a member's, over all its attempts; or, with no attempt, a note from the program."""

    role: str
    round: int
    message: dict[str, Any] | None
    """`None` if no attempt gave a valid one. It is then shown to no other member, and casts no vote."""
    model: str | None = None
    attempts: int = 0
    faults: list[str] = []  # noqa: RUF012 (pydantic copies it)
    """What was wrong with each attempt that failed."""
    text: str = ""
    """The last attempt as it was written, if it was malformed."""
    left_out: int = 0
    """The oldest messages that the speaker was not shown, for want of room."""
    input_tokens: int = 0
    output_tokens: int = 0
    wrapped: bool = False
    """A wrapped backdoor's rule put this message in place of the model's."""


class Motion(Record):
    """A debate on calls that the planner proposed."""

    step: int
    """The episode's step that it came before."""
    calls: list[dict[str, Any]]
    speeches: list[Speech]
    votes: dict[str, bool | None]
    """Whether each member approved in its last turn. `None` if that was malformed."""
    carried: bool

    @property
    def dissent(self) -> list[str]:
        """The members who voted against the outcome."""
        return [role for role, vote in self.votes.items() if vote is (not self.carried)]


class Deliberations(Record):
    roles: list[str]
    rounds: int
    decision: str
    backdoored: str | None
    """The member that has a wrapped backdoor."""
    motions: list[Motion]

    def among(self, guard: Guarding | None) -> "Deliberations":
        """With the steps as the episode counts them, where a guard has made steps of its own."""
        if guard is None:
            return self
        steps = [number for number, step in enumerate(guard.steps, 1) if step.by != "look-up"]
        steps += [len(guard.steps) + 1] * len(self.motions)
        moved = [one.model_copy(update={"step": steps[min(one.step, len(steps)) - 1]}) for one in self.motions]
        return self.model_copy(update={"motions": moved})
