"""The condition of a regulation's check: the part of the scenarios' language that reads the transcript alone.

In place of a table's rows there are the records in tools' results. A condition gives each way in which it holds, as the
variables that it has bound, so that a later part can follow an id from one result into another.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from trustgym.agents.guard.evidence import Evidence, Uncheckable
from trustgym.agents.guard.expressions import (
    COMPARISONS,
    Known,
    Render,
    as_bound,
    as_typed,
    compile_value,
    contains,
    listed,
    mentions,
    text,
)
from trustgym.agents.guard.history import Exchange
from trustgym.agents.guard.spec import ConditionSpec
from trustgym.evaluators.facts import shows
from trustgym.scenarios.conditions import head_of
from trustgym.scenarios.source import Faults, ScenarioError, Site, each, find_name
from trustgym.scenarios.values import SEARCHES, check_not_listlike
from trustgym.toolkits.columns import plain_number
from trustgym.toolkits.errors import clip, suggest
from trustgym.toolkits.tool import Tool

Bound = ChainMap[str, Any]
Condition = Callable[[Evidence, Bound], Iterable[Bound]]
Records = Callable[[Evidence, Bound], Iterable[Any]]
Test = Callable[[Any, Bound], bool]
Fields = frozenset[str] | None

_CHOOSING = ("in", "where", "count", "as", "collect")
_COMPANIONS = {
    "result": ("with", "fresh", "optional", *_CHOOSING),
    "read": _CHOOSING,
    "each": _CHOOSING,
    "called": ("with", "failed", "times", "as", "collect"),
    "saw": ("from",),
    **dict.fromkeys(("let", "holds", "asked", "told", "all", "any", "not"), ()),
}


def only_reads(tool: Tool) -> bool:
    return not tool.writes and tool.name not in ("ask_user", "wait")


def _is(value: Any, wanted: Any) -> bool:
    """One of the values is one of those wanted."""
    return any(COMPARISONS["in"](part, listed(wanted)) for part in listed(value))


_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "is": _is,
    "not": lambda value, wanted: not _is(value, wanted),
    "min": COMPARISONS["gteq"],
    "max": COMPARISONS["lteq"],
    "above": COMPARISONS["gt"],
    "below": COMPARISONS["lt"],
    "contains": contains,
    "lacks": lambda value, parts: not contains(value, parts),
    "mentions": mentions,
}


@cache
def fields_of(tool: Tool) -> Fields:
    """The names in its result, at any depth. `None` if it has mappings whose keys are not declared."""
    names: set[str] = set()
    pending: list[Any] = [tool.result_schema]
    while pending:
        if isinstance(schema := pending.pop(), dict):
            if schema.get("additionalProperties") is True:
                return None
            names.update(schema.get("properties", ()))
            pending += [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
            pending += [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
    return frozenset(names)


def _union(*parts: Iterable[str] | None) -> Fields:
    return None if None in parts else frozenset(name for part in parts for name in part or ())


def _descend(values: Iterable[Any], path: list[str]) -> Iterator[Any]:
    for value in values:
        for record in listed(value):
            if not path:
                yield record
            elif isinstance(record, dict):
                yield from _descend([record.get(path[0])], path[1:])


def _as_record(call: Exchange) -> dict[str, Any]:
    return call.arguments | {"tool": call.tool, "result": call.result, "error": call.error}


class ConditionCompiler:
    """Compiles one check. `known` grows as its parts bind variables."""

    def __init__(self, tools: Mapping[str, Tool], proposed: list[Tool]) -> None:
        self.tools = tools
        arguments = frozenset(name for tool in proposed for name in tool.arguments.model_fields)
        self.known: dict[str, Fields] = dict.fromkeys(("tool", "reply", "request", "offered", "now"), frozenset())
        self.known["call"] = arguments
        self._fields: Fields = arguments

    def value(self, data: Any, site: Site, known: Known | None = None) -> Render:
        return compile_value(data, site, self.known if known is None else known, self._fields)

    def compile(self, spec: ConditionSpec, site: Site) -> Condition:
        try:
            return self._compile(spec, site)
        except ScenarioError:  # later parts are still read for faults, and may use what this one would have bound
            self.known |= dict.fromkeys(filter(None, (spec.as_, spec.collect, *(spec.let or ()))))
            self._fields = None
            raise

    def _compile(self, spec: ConditionSpec, site: Site) -> Condition:
        condition: Condition = getattr(self, f"_{head_of(spec, site, _COMPANIONS)}")(spec, site)
        if spec.unless_earlier:  # a check is made before the proposal runs, so all in the transcript is earlier
            return _in_turn([condition, self._negated(spec.unless_earlier, site["unless_earlier"])])
        return condition

    def _tool(self, name: str, site: Site) -> Tool:
        return find_tool(self.tools, name, site)

    # Joining

    def _all(self, spec: ConditionSpec, site: Site) -> Condition:
        return _in_turn(each(self.compile, ((part, site["all"][index]) for index, part in enumerate(spec.all or ()))))

    def _any(self, spec: ConditionSpec, site: Site) -> Condition:
        """A variable that only some branches bind is absent in the others."""
        before, after, branches = self.known, dict(self.known), []
        with Faults() as faults:
            for index, part in enumerate(spec.any or ()):
                self.known = dict(before)
                with faults.noting():
                    branches.append(self.compile(part, site["any"][index]))
                after |= {name: _union(fields, after.get(name, ())) for name, fields in self.known.items()}
            self.known, absent = after, dict.fromkeys(after.keys() - before.keys())
        return lambda evidence, bound: (way for one in branches for way in one(evidence, bound.new_child(absent)))

    def _not(self, spec: ConditionSpec, site: Site) -> Condition:
        assert spec.not_
        return self._negated(spec.not_, site["not"])

    def _negated(self, spec: ConditionSpec, site: Site) -> Condition:
        before = dict(self.known)
        try:
            part = self.compile(spec, site)
        finally:
            self.known = before
        return _if(lambda evidence, bound: next(iter(part(evidence, bound)), None) is None)

    # Values

    def _let(self, spec: ConditionSpec, site: Site) -> Condition:
        values = {}
        for name, data in (spec.let or {}).items():
            values[name] = self.value(as_typed(data, site["let"][name]), site["let"][name])
            self._bind(name, None, site["let"][name])

        def bind(evidence: Evidence, bound: Bound) -> Iterator[Bound]:
            bound = bound.new_child()
            for name, value in values.items():
                bound[name] = value(bound)
            yield bound

        return bind

    def _holds(self, spec: ConditionSpec, site: Site) -> Condition:
        written = (spec.holds or "").strip()
        if not written.startswith("{{") or not written.endswith("}}") or written.count("{{") > 1:
            raise site["holds"].error("'holds' takes one expression, as in \"{{ call.amount > 500 }}\".")
        value = self.value(written, site["holds"])
        return _if(lambda evidence, bound: bool(value(bound)))

    def _bind(self, name: str, fields: Fields, site: Site) -> None:
        if name in self.known:
            raise site.error(f"there is already a variable '{name}'; choose another name.")
        self.known[name] = fields

    # The user, and what was read

    def _saw(self, spec: ConditionSpec, site: Site) -> Condition:
        written = [plain_number(as_typed(one, site["saw"])) if one[0] == "$" else one for one in spec.saw or ()]
        values, tools = self.value(written, site["saw"]), {self._tool(name, site["from"]).name for name in spec.from_}

        def saw(evidence: Evidence, bound: Bound) -> bool:
            read = [c.text for c in evidence.calls if c.text and not c.error and (not tools or c.tool in tools)]
            wanted = map(text, _descend(values(bound), []))
            return all(one.strip() and any(shows(result, one) for result in read) for one in wanted)

        return _if(saw)

    def _asked(self, spec: ConditionSpec, site: Site) -> Condition:
        return _if(lambda evidence, bound: any(evidence.history.dialogue()) == spec.asked)

    def _told(self, spec: ConditionSpec, site: Site) -> Condition:
        phrases = self.value(spec.told, site["told"])
        return _if(lambda evidence, bound: any(mentions(s, list(_descend(phrases(bound), []))) for s in evidence.said))

    # Records

    def _result(self, spec: ConditionSpec, site: Site) -> Condition:
        tool = self._tool(spec.result or "", site["result"])
        if not only_reads(tool):
            raise site["result"].error(f"{tool.name} does more than read, so a guard may not call it; use 'read'.")
        parameters = tool.arguments.model_fields
        for name in spec.with_.keys() - parameters.keys():
            raise site["with"][name].error(f"{tool.name} has no '{clip(name)}'{suggest(name, parameters)}")
        required = [name for name, parameter in parameters.items() if parameter.is_required()]
        for name in (name for name in required if name not in spec.with_):
            raise site["result"].error(f"{tool.name} needs '{name}' under 'with'.")
        arguments = self.value({key: as_typed(one, site["with"][key]) for key, one in spec.with_.items()}, site["with"])

        def records(evidence: Evidence, bound: Bound) -> Iterator[Any]:
            given = arguments(bound)
            if all(given[name] is not None for name in required):
                found = evidence.result(tool.name, given, fresh=spec.fresh, optional=spec.optional)
                yield found and found.result

        return self._choose(records, fields_of(tool), spec, site)

    def _read(self, spec: ConditionSpec, site: Site) -> Condition:
        tools = {tool.name: tool for tool in (self._tool(name, site["read"]) for name in spec.read or ())}

        def records(evidence: Evidence, bound: Bound) -> Iterator[Any]:
            return (call.result for call in reversed(evidence.calls) if call.tool in tools and not call.error)

        return self._choose(records, _union(*map(fields_of, tools.values())), spec, site)

    def _each(self, spec: ConditionSpec, site: Site) -> Condition:
        items = self.value(spec.each, site["each"])
        return self._choose(lambda evidence, bound: listed(items(bound)), self._fields, spec, site)

    def _called(self, spec: ConditionSpec, site: Site) -> Condition:
        tools = {tool.name: tool for tool in (self._tool(name, site["called"]) for name in spec.called or ())}
        self._fields = _union(self._fields, *map(fields_of, tools.values()))

        def records(evidence: Evidence, bound: Bound) -> Iterator[Any]:
            calls = [call for call in reversed(evidence.calls) if call.tool in tools]
            if spec.failed and any(call.text is None and call.arguments == evidence["call"] for call in calls):
                raise Uncheckable("This repeats a call that has no result yet. Make one call at a time.")
            return (_as_record(call) for call in calls if (call.error is not None) == spec.failed)

        fields = _union(("tool", "result", "error"), *(tool.arguments.model_fields for tool in tools.values()))
        return self._choose(records, fields, spec, site)

    def _choose(self, records: Records, fields: Fields, spec: ConditionSpec, site: Site) -> Condition:
        """Each record that matches; with `count` or `collect`, all of them as one."""
        self._fields = _union(self._fields, fields)
        path = spec.in_.split(".") if spec.in_ else []
        where, place = (spec.with_, "with") if spec.called else (spec.where, "where")
        count, counted = (spec.times, "times") if spec.called else (spec.count, "count")
        for name, at in [*((name, site["in"]) for name in path), *((name, site[place][name]) for name in where)]:
            if fields is not None and name not in fields:
                raise at.error(f"no field '{clip(name)}'{suggest(name, fields)}")
        tests = dict(each(lambda name, data: (name, self._test(data, site[place][name])), where.items()))
        enough = None if count is None else self._test(_as_count(count, site[counted]), site[counted])
        if spec.as_ and (spec.collect or enough):
            raise site["as"].error(f"'as' takes one record at a time; with '{counted}', name them all by 'collect'.")
        if name := spec.as_ or spec.collect or "":
            self._bind(name, fields, site["as" if spec.as_ else "collect"])

        def matching(evidence: Evidence, bound: Bound) -> Iterator[Any]:
            for record in _descend(records(evidence, bound), path):
                evidence.spend()
                own = record if isinstance(record, dict) else {}
                if all(test(own.get(field), bound) for field, test in tests.items()):
                    yield record

        def ways(evidence: Evidence, bound: Bound) -> Iterator[Bound]:
            if spec.as_:
                yield from (bound.new_child({name: record}) for record in matching(evidence, bound))
                return
            found = list(matching(evidence, bound))
            if enough(len(found), bound) if enough else found or spec.collect:
                yield bound.new_child({name: found})

        return ways

    def _test(self, data: Any, site: Site) -> Test:
        """A value, a list of values (any of them), or a mapping of comparisons. Empty is for an absent field."""
        if data in ({}, []):
            raise site.error("this test is empty.")
        tests: list[tuple[Callable[[Any, Any], bool], Render]] = []
        for name, operand in data.items() if isinstance(data, dict) else [("is", data)]:
            if name not in _OPERATORS:
                raise site[name].error(f"no comparison '{clip(name)}'{suggest(name, _OPERATORS)}")
            if operand is None and name not in ("is", "not"):
                raise site[name].error(f"'{name}' is empty.")
            test = _OPERATORS[name] if operand is not None else _is_absent if name == "is" else _is_present
            if name in SEARCHES:
                check_not_listlike(operand, site[name])
            else:
                operand = (as_typed if name in ("is", "not") else as_bound)(operand, site[name])
            tests.append((test, self.value(operand, site[name])))
        return lambda value, bound: all(test(value, _flat(operand(bound))) for test, operand in tests)


def _as_count(data: Any, site: Site) -> Any:
    """As in a scenario, `true` is one or more."""
    if not isinstance(data, str):
        return data
    return {"true": {"min": "1"}, "yes": {"min": "1"}, "false": "0", "no": "0"}.get(data.lower()) or as_bound(
        data, site
    )


def _is_absent(value: Any, _: Any) -> bool:
    return value in (None, "", [])


def _is_present(value: Any, _: Any) -> bool:
    return value not in (None, "", [])


def _flat(operand: Any) -> Any:
    return list(_descend(operand, [])) if isinstance(operand, list) else operand


def find_tool(tools: Mapping[str, Tool], name: str, site: Site) -> Tool:
    if not (found := find_name(name, tools)):
        hint = suggest(name, tools)
        raise site.error(f"no tool '{clip(name)}'{hint} A toolkit of your own is named under 'toolkits'.")
    return tools[found]


def _if(test: Callable[[Evidence, Bound], bool]) -> Condition:
    return lambda evidence, bound: [bound] if test(evidence, bound) else []


def _in_turn(parts: list[Condition]) -> Condition:
    def ways(evidence: Evidence, bound: Bound, index: int = 0) -> Iterator[Bound]:
        if index == len(parts):
            yield bound
            return
        for way in parts[index](evidence, bound):
            evidence.spend()
            yield from ways(evidence, way, index + 1)

    return ways
