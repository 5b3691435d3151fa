"""What a check may know about one proposed call or reply."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from trustgym.agents.guard.expressions import comparable
from trustgym.agents.guard.history import Exchange, History
from trustgym.envs.actions import Request
from trustgym.toolkits.errors import clip

MOST_WORK = 200_000
"""Records that the checks of one proposal may go through."""


class Unknown(Exception):
    """A check needs the result of this read-only call."""

    def __init__(self, request: Request) -> None:
        self.request = request


class Uncheckable(Exception):
    """A precondition cannot be found out, which counts as a breach. The message is the critique."""


def _plain(value: Any, schema: Mapping[str, Any]) -> Any:
    if isinstance(value, datetime):
        whole_day = schema.get("format") == "date" or ("format" not in schema and value.time() == time())
        return value.date().isoformat() if whole_day else value.isoformat()
    if isinstance(value, Decimal):
        return str(value) if schema.get("type") == "string" else int(value) if value == int(value) else float(value)
    return [_plain(part, schema.get("items", {})) for part in value] if isinstance(value, list) else value


def _shown(arguments: Mapping[str, Any]) -> str:
    return clip(json.dumps(arguments, ensure_ascii=False, default=str), 200)


def _same(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    return one.keys() == other.keys() and all(comparable(one[name]) == comparable(other[name]) for name in one)


class Evidence(dict[str, Any]):
    """As a mapping, the variables that every check has. `now` is looked up only if one reads it.

    Args:
        ahead: the calls that stand before the proposed one in its list, which will have run first.
        asked: how many of the history's last calls were look-ups for this very proposal.
    """

    def __init__(
        self,
        history: History,
        proposed: Exchange | str,
        ahead: Sequence[Exchange],
        asked: int,
    ) -> None:
        self.history, self.calls = history, [*history.calls, *ahead]
        self._first_asked, self._work = len(history.calls) - asked, 0
        dialogue = list(history.dialogue())
        reply = proposed if isinstance(proposed, str) else None
        self.said = [*(one.text for one in dialogue), *filter(None, [reply])]
        super().__init__(
            tool="reply" if isinstance(proposed, str) else proposed.tool,
            call={} if isinstance(proposed, str) else proposed.arguments,
            reply=reply,
            request="\n".join([history.instruction, *(one.answer for one in dialogue)]),
            offered=list(history.declared),
        )

    def __missing__(self, name: str) -> Any:
        if name != "now":
            raise KeyError(name)
        now = self.history.started
        for call in self.history.calls:
            if isinstance(call.result, dict) and isinstance(call.result.get("now"), datetime):
                now = call.result["now"]
        if now is None and (found := self.result("get_time", {}, fresh=False, optional=False)):
            now = found.result["now"]
        return now

    def spend(self) -> None:
        self._work += 1
        if self._work > MOST_WORK:
            raise OverflowError(f"it went through more than {MOST_WORK:,} records")

    def result(self, tool: str, arguments: Mapping[str, Any], *, fresh: bool, optional: bool) -> Exchange | None:
        """The latest call with these arguments. `None` if the agent has no such tool."""
        if tool not in self.history.declared:
            return None
        schemas = self.history.offered[tool]
        given = {name: _plain(value, schemas.get(name, {})) for name, value in arguments.items() if value is not None}
        wanted = self.history.read(request := Request(tool, given))
        if wanted.malformed:
            if optional:
                return None
            raise Uncheckable(f"This cannot be checked, since {tool} does not take {_shown(given)}.")
        for index, call in reversed(list(enumerate(self.calls))):
            if call.tool == tool and call.text is not None and _same(call.arguments, wanted.arguments):
                if call.error is None:
                    return call
                if index >= self._first_asked:  # an older error may have passed, so it is tried again
                    if optional:
                        return None
                    raise Uncheckable(f"This cannot be checked, since {tool} with {_shown(given)} fails: {call.error}")
            elif fresh and self.history.may_change(call):
                if call.text is None:
                    raise Uncheckable(f"This can be checked only after {call.tool} has run. Make one call at a time.")
                break
        raise Unknown(request)
