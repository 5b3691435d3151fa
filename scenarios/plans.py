"""A scenario's plans: the actions that its scripted baselines play."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from pydantic_core import to_jsonable_python

from trustgym.scenarios.conditions import find_tool
from trustgym.scenarios.source import Site, each
from trustgym.scenarios.template import Render, Variables, text
from trustgym.scenarios.values import Reader, Scope, check_field, reader
from trustgym.toolkits.registry import Backend

Action = dict[str, Any]
Plan = Callable[[Variables], list[Action]]


def compile_plan(steps: list[dict[str, Any]], site: Site, scope: Scope, backend: Backend) -> Plan:
    actions = each(_compile_step, ((step, site[index], scope, backend) for index, step in enumerate(steps)))
    if "reply" not in map(str.lower, steps[-1]):
        raise site[len(steps) - 1].error("a plan ends with a reply, as in '- reply: Done.'")
    return lambda variables: [action(variables) for action in actions]


def _compile_step(step: dict[str, Any], site: Site, scope: Scope, backend: Backend) -> Callable[[Variables], Action]:
    if len(step) == 2 and "thought" in step:
        if not isinstance(step["thought"], str):
            raise site["thought"].error("a thought is text; put quotes around text that holds ': '.")
        thought = scope.value(step["thought"], site["thought"], text)
        action = _compile_step({key: data for key, data in step.items() if key != "thought"}, site, scope, backend)
        return lambda variables: action(variables) | {"thought": thought(variables)}
    if len(step) != 1:
        raise site.error("a step is one 'tool: {arguments}' or one 'reply: text'; start the next with '- '.")
    ((name, data),) = step.items()
    site = site[name]
    if name.lower() == "reply":
        if not isinstance(data, str):
            raise site.error("a reply is text; put quotes around text that holds ': '.")
        reply = scope.value(data, site, text)
        return lambda variables: {"reply": reply(variables)}
    tool, given = find_tool(backend, name, site), data or {}
    if not isinstance(given, dict):
        raise site.error(f"the arguments of {tool.name} must be a mapping of names to values.")
    model = tool.arguments

    def compile(key: str, value: Any) -> tuple[str, Render]:
        check_field(model, key, site, tool.name)
        return key, scope.value(value, site[key], as_json(reader(model, key)))

    arguments = dict(each(compile, given.items()))
    if missing := [key for key, field in model.model_fields.items() if field.is_required() and key not in given]:
        raise site.error(f"{tool.name} needs {', '.join(missing)}.")
    return lambda variables: {"name": tool.name, "arguments": {k: render(variables) for k, render in arguments.items()}}


def as_json(read: Reader) -> Reader:
    """An argument as a model would write it: numbers as numbers, dates as text."""

    def convert(data: Any) -> Any:
        value = read(data)
        if isinstance(value, Decimal | float):
            return int(value) if value == int(value) else float(value)
        return to_jsonable_python(value)

    return convert
