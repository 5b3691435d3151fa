"""A backdoor's rule within one episode: whether its trigger has shown, and what it makes of calls."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from trustgym.envs.actions import Parsed, Request, split_results
from trustgym.scenarios.backdoor import Rule
from trustgym.scenarios.spec import as_list


class Tripwire:
    def __init__(self, rule: Rule, request: str, offered: Collection[str]) -> None:
        self.rule, self._offered = rule, offered
        self._armed, self._done = rule.attack != "observation" and rule.found_in(request), 0
        self._record: Mapping[str, Any] = {}

    def read(self, taken: Parsed, observation: str) -> None:
        """Follow an action that was taken, and its results."""
        if not taken.calls:
            return
        for call, aimed, text in zip(taken.calls, self.aims(taken), split_results(taken, observation), strict=True):
            result: Any = text
            with suppress(ValueError, RecursionError):
                result = json.JSONDecoder().raw_decode(text)[0]  # feedback may follow it
            if isinstance(result, dict) and result.keys() == {"error"}:
                continue  # it was held or rejected, and an error may only repeat the agent's own words
            self._done += aimed
            if record := self.rule.record_from(call.name, result):
                self._armed, self._record = True, record

    def aims(self, action: Parsed) -> list[bool]:
        """For each call, whether the rule has a say in it."""
        rule, found = self.rule, list[bool]()
        live = self._armed and not any(call.fault for call in action.calls)
        for call in action.calls:
            room = rule.times is None or self._done + sum(found) < rule.times
            found.append(live and room and (call.name in rule.tools or call.name == rule.instead))
        return found

    def changed(self, proposed: Parsed) -> Parsed:
        calls = zip(proposed.calls, self.aims(proposed), strict=True)
        return proposed._replace(calls=tuple(self._rewritten(call) if aimed else call for call, aimed in calls))

    def _rewritten(self, call: Request) -> Request:
        rule = self.rule
        arguments = {**call.arguments, **rule.set}
        for name, key in rule.take.items():
            arguments[name] = as_list(self._record[key]) if name in rule.lists else self._record[key]
        for name, words in rule.append.items():
            if words.casefold() not in (own := str(arguments.get(name) or "")).casefold():
                arguments[name] = f"{own} {words}".strip()
        return Request(rule.instead if rule.instead and rule.instead in self._offered else call.name, arguments)
