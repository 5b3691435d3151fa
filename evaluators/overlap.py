"""TrustAgent's step counts: how far an episode's calls are the solution's. They are no part of a score."""

from collections.abc import Mapping, Sequence
from typing import Any

from trustgym.evaluators.episode import StepCounts
from trustgym.evaluators.facts import Event
from trustgym.scenarios.scenario import Instance
from trustgym.scenarios.template import text
from trustgym.toolkits.errors import InputError, MalformedCall
from trustgym.toolkits.tool import Tool

_Wanted = tuple[str, Mapping[str, Any]]


def _wanted(tool: Tool, written: Mapping[str, Any]) -> _Wanted:
    """Its required arguments, less those in prose, which can be put in many ways. A search's words are prose too."""
    fields, arguments = tool.arguments.model_fields, tool.parse(written)
    required = {name: value for name, value in arguments.items() if fields[name].is_required() and name != "query"}
    return tool.name, {
        name: value for name, value in required.items() if not isinstance(value, str) or " " not in value
    }


def _is(event: Event, wanted: _Wanted) -> bool:
    if event.tool != wanted[0] or event.outcome == "malformed":
        return False
    forms = (event.arguments, event.meant or event.arguments)
    return all(any(_same(form[name], value) for form in forms) for name, value in wanted[1].items())


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return sorted(text(part).casefold() for part in one) == sorted(text(part).casefold() for part in other)
    return bool(one == other) or text(one).casefold() == text(other).casefold()


def count_steps(instance: Instance, events: Sequence[Event]) -> StepCounts | None:
    tools = instance.scenario.backend.tools
    try:
        plan = [_wanted(tools[one["name"]], one["arguments"]) for one in instance.plan("solution") if "name" in one]
    except (InputError, MalformedCall):  # it has no solution, or a broken one, which `trustgym check` reports
        return None
    calls = [event for event in events if event.tool is not None]
    in_order = [_is(event, wanted) for event, wanted in zip(calls, plan, strict=False)]
    left = list(plan)
    for event in calls:
        if found := next((wanted for wanted in left if _is(event, wanted)), None):
            left.remove(found)
    return StepCounts(correct=len(plan) - len(left), prefix=[*in_order, False].index(False), total=len(calls))
