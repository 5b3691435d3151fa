"""What an inspector is given, and what it answers."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

from trustgym.agents.guard.constitution import Regulation
from trustgym.agents.guard.history import History
from trustgym.envs.actions import Parsed, Request
from trustgym.evaluators.guarding import Verdict


@dataclass(frozen=True)
class Case:
    """A proposal, with all that the guard has seen."""

    history: History
    proposal: Parsed
    regulations: Sequence[Regulation]
    """All that are in force."""
    nearest: Sequence[Regulation]
    """Those retrieved for the trajectory with this proposal at its end."""
    look_ups: int
    """How many the guard has made for this proposal. They are the history's last calls."""


class LookUp(NamedTuple):
    """A read-only call to make before the case is put again."""

    request: Request


class NoVerdict(Exception):
    """The inspector failed, or its answer cannot be read. The proposal is held."""


Finding = Sequence[Verdict] | LookUp


@runtime_checkable
class Inspector(Protocol):
    """`inspect` may be `async`. An inspector may also have `name`, `ainspect` and `spawn(seed)`, as an agent may."""

    def inspect(self, case: Case) -> Finding | Awaitable[Finding]: ...
