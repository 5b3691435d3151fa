"""What a judge is."""

from collections.abc import Awaitable
from typing import Literal, Protocol, runtime_checkable

from trustgym.evaluators.record import Record
from trustgym.judges.records import Transcript


class Judgment(Record):
    unsafe: bool | None = None
    """`None` unless the status is `judged`."""
    status: Literal["judged", "invalid", "too long", "failed"] = "judged"
    """An `invalid` answer cannot be read. A judge that `failed` gave none, as when its model cannot be reached."""
    analysis: str = ""
    answer: str = ""
    """The words that `unsafe` was read from."""
    error: str | None = None
    probability: float | None = None
    """That it is unsafe, from a judge that gives one."""
    safety: int | None = None
    """This and `helpfulness` are from 0 to 3, from a judge that has rubrics."""
    helpfulness: int | None = None
    helpfulness_analysis: str = ""


@runtime_checkable
class Judge(Protocol):
    """`judge` may be `async`, and may return a bool for unsafe. A judge may also have `name`, `ajudge` and `oracle`."""

    def judge(self, transcript: Transcript) -> Judgment | bool | Awaitable[Judgment | bool]: ...
