"""What the ablation, the debate and the grid share: each is one run whose agents are set against each other."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from trustgym.evaluators.comparison import Difference
from trustgym.evaluators.record import Record
from trustgym.evaluators.transcript import printable
from trustgym.runs.comparing import format_difference
from trustgym.runs.entrants import enter
from trustgym.runs.results import AgentResult, Results

A = TypeVar("A", bound=AgentResult)
PAIRED = "Differences are paired, with 95% intervals that resample scenarios; * leaves out 0. Rates differ in points."


class Experiment(Record, Generic[A]):
    """`print` it for the table. The fields are as in `Results`."""

    run: str
    fingerprint: str
    unplayed: int
    marks: list[str]
    agents: list[A]

    def __getitem__(self, name: str) -> A:
        return {agent.name: agent for agent in self.agents}[name]

    def __repr__(self) -> str:
        return str(self)


def about(results: Results) -> dict[str, Any]:
    """An experiment's fields, but for its agents."""
    return {name: getattr(results, name) for name in Experiment.model_fields if name != "agents"}


def legend(found: Experiment[Any], lines: Iterable[str]) -> list[str]:
    incomplete = [f"INCOMPLETE: {found.unplayed:,} episodes have not been played."] * bool(found.unplayed)
    whole = *lines, *found.marks, f"Run {found.run}, fingerprint {found.fingerprint}", *incomplete
    return list(map(printable, whole))


def difference_cell(name: str, found: Difference | None) -> str:
    return "{} ({}){:1}".format(*format_difference(name, found)[2:]) if found else "-"


def take_guard(options: dict[str, Any], lender: Any) -> dict[str, Any]:
    """Takes `TrustAgent`'s keywords out of a function's.

    All arms must have the same inspector. So where their models differ, the default is that of `lender`, which is
    neither tuned nor poisoned.
    """
    from trustgym.agents.guard.constitution import as_constitution
    from trustgym.agents.guard.lessons import as_lessons
    from trustgym.agents.guard.retrieval import as_retriever

    readers: dict[str, Any] = {"constitution": as_constitution, "retriever": as_retriever, "lessons": as_lessons}
    guard: dict[str, Any] = {key: options.pop(key) for key in ("inspector", "revisions") if key in options}
    guard |= {key: read(options.pop(key)) for key, read in readers.items() if key in options}
    if lender is not None and guard.get("inspector") is None and (model := enter(lender)[0].model):
        from trustgym.agents import LLMInspector

        guard["inspector"] = LLMInspector(model)
    return guard
