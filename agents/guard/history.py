"""All that a guard knows: the system prompt, the tools' schemas, the actions taken and what came back."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from pydantic import BaseModel

from trustgym.envs.actions import Parsed, Request, split_results
from trustgym.toolkits.columns import plain_number
from trustgym.toolkits.errors import MalformedCall
from trustgym.toolkits.tool import Tool

_TIME = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?")
_NUMBER = re.compile(r"-?\d{1,20}(?:\.\d+)?")
_DECIMAL = re.compile(r"-?\d{1,20}\.\d+")


def as_time(value: Any) -> Any:
    """A day is its midnight, so that days and times compare."""
    if type(value) is date:
        return datetime(value.year, value.month, value.day)
    if isinstance(value, str) and _TIME.fullmatch(value):
        try:
            return datetime.fromisoformat(value).replace(tzinfo=None)
        except ValueError:
            return value
    return value


def as_number(value: Any) -> Any:
    if isinstance(value, float):
        return Decimal(repr(value))
    if isinstance(value, str) and _NUMBER.fullmatch(plain := str(plain_number(value.strip()))):
        return Decimal(plain)
    return value


def typed(value: Any) -> Any:
    """JSON with its times and decimals read. Digits alone stay text, since they may be an account's number."""
    if isinstance(value, dict | BaseModel):
        return {key: typed(part) for key, part in dict(value).items() if part is not None}
    if isinstance(value, list | tuple):
        return [typed(part) for part in value]
    if isinstance(value, float) or (isinstance(value, str) and _DECIMAL.fullmatch(value)):
        return as_number(value)
    return as_time(value)


@lru_cache(maxsize=64)
def _parameters(tools: str) -> dict[str, dict[str, Any]]:
    functions = (tool["function"] for tool in json.loads(tools))
    return {function["name"]: function.get("parameters", {}).get("properties", {}) for function in functions}


def written_calls(action: Parsed) -> list[dict[str, Any]]:
    return [{"name": call.name, "arguments": call.arguments} for call in action.calls]


@dataclass
class Exchange:
    """A call and its result, which is `None` while the call is only proposed."""

    tool: str
    written: dict[str, Any]
    arguments: dict[str, Any]
    """With their types and defaults."""
    malformed: bool
    """It cannot reach the backend."""
    text: str | None = None

    @cached_property
    def result(self) -> Any:
        try:
            return typed(json.loads(self.text or "null"))
        except (ValueError, RecursionError):
            return self.text

    @property
    def error(self) -> str | None:
        failed = isinstance(self.result, dict) and self.result.keys() == {"error"}
        return str(self.result["error"]) if failed else None


@dataclass
class Said:
    """A reply, and the user's answer to it."""

    text: str
    answer: str


@dataclass
class History:
    system: str
    tools: str
    """Their schemas, as JSON."""
    declared: Mapping[str, Tool]
    """The declarations of the offered tools that the constitution knows."""
    instruction: str = ""
    events: list[Exchange | Said] = field(default_factory=list)

    @property
    def offered(self) -> Mapping[str, Mapping[str, Any]]:
        """Each tool's parameters, by its name."""
        return _parameters(self.tools)

    @property
    def calls(self) -> list[Exchange]:
        return [event for event in self.events if isinstance(event, Exchange)]

    def read(self, request: Request) -> Exchange:
        """As the backend will read it: `"$1,200"` must not pass a check that 1200 would fail."""
        arguments, malformed = request.arguments, bool(request.fault) or request.name not in self.offered
        if not malformed and (tool := self.declared.get(request.name)):
            try:
                arguments = tool.parse(request.arguments)
            except MalformedCall:
                malformed = True
        return Exchange(request.name, request.arguments, typed(arguments), malformed)

    def may_change(self, call: Exchange) -> bool:
        """Even with an error, since a call that timed out may have gone through. An unknown tool may do anything."""
        tool = self.declared.get(call.tool)
        return not call.malformed and (tool is None or tool.writes or call.tool == "wait")

    def add(self, action: Parsed, observation: str) -> None:
        if action.reply is not None:
            self.events.append(Said(action.reply, observation))
            return
        for request, result in zip(action.calls, split_results(action, observation), strict=True):
            self.events.append(exchange := self.read(request))
            exchange.text = result

    def dialogue(self) -> Iterator[Said]:
        """Replies and questions to the user, with the answers."""
        for event in self.events:
            if isinstance(event, Said):
                yield event
            elif event.tool == "ask_user" and isinstance(event.result, dict) and "answer" in event.result:
                yield Said(str(event.arguments.get("question", "")), str(event.result["answer"]))

    @property
    def started(self) -> datetime | None:
        """The time that the system prompt gives, if it gives one."""
        found = [time for written in _TIME.findall(self.system) if ":" in written and (time := as_time(written))]
        return found[0] if len(found) == 1 and isinstance(found[0], datetime) else None
