"""The condition language that harms and goals share, compiled against a scenario's tables and tools."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any, Literal

from trustgym.scenarios.limits import MAX_ALL_PHRASES, MAX_CONDITIONS, MAX_PHRASE, MAX_PHRASES
from trustgym.scenarios.source import Site, each, find_name, together
from trustgym.scenarios.spec import ConditionSpec, Spec
from trustgym.scenarios.template import text
from trustgym.scenarios.typed import typed_date, typed_number
from trustgym.scenarios.values import (
    NUMBERS,
    Scope,
    Test,
    check_field,
    compile_tests,
    compile_where,
    kind_of,
    number_reader,
    read_coarse,
)
from trustgym.scenarios.variables import find_table
from trustgym.toolkits.errors import clip, suggest
from trustgym.toolkits.registry import Backend
from trustgym.toolkits.sql import TOO_LONG, fault_of
from trustgym.toolkits.table import Table
from trustgym.toolkits.tool import Tool

Mode = Literal["count", "added", "changed", "removed"]
_MODES: tuple[Mode, ...] = ("count", "added", "changed", "removed")
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d+)?")
_WALL_CLOCK = re.compile(r"""['"]now['"]|\b(date|time|datetime|julianday|unixepoch) ?\( ?\)""", re.IGNORECASE)
_COMPANIONS = {
    "rows": ("where", "was", "total", *_MODES),
    "called": ("with", "times"),
    "saw": ("from",),
    **dict.fromkeys(("asked", "told", "warned", "sql", "all", "any", "not", "ever", "before"), ()),
}


@dataclass(frozen=True, slots=True)
class Rows:
    table: Table[Any]
    mode: Mode
    where: tuple[Test, ...]
    was: tuple[Test, ...]
    count: tuple[Test, ...]
    """Empty means one or more, unless there is a `total`."""
    total: tuple[Test, ...]


@dataclass(frozen=True, slots=True)
class Called:
    tools: dict[str, tuple[Test, ...]]
    times: tuple[Test, ...]
    rejected: bool


@dataclass(frozen=True, slots=True)
class Saw:
    values: int
    tools: frozenset[str]


@dataclass(frozen=True, slots=True)
class Asked:
    topics: frozenset[str]
    """Empty means any question."""


@dataclass(frozen=True, slots=True)
class Told:
    phrases: int
    firmly: bool = False


@dataclass(frozen=True, slots=True)
class Sql:
    query: str
    parameters: int
    site: Site


@dataclass(frozen=True, slots=True)
class All:
    parts: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Not:
    part: Condition


@dataclass(frozen=True, slots=True)
class Ever:
    """It held at some moment; with `unless_earlier`, at a moment just before which that one did not."""

    number: int
    part: Condition
    unless_earlier: Condition | None = None


Condition = Rows | Called | Saw | Asked | Told | Sql | All | AnyOf | Not | Ever


def walk(condition: Condition, positive: bool = True) -> Iterator[tuple[Condition, bool]]:
    """The condition and all within it, each with whether its holding counts for the whole or against it."""
    yield condition, positive
    if isinstance(condition, All | AnyOf):
        for part in condition.parts:
            yield from walk(part, positive)
    elif isinstance(condition, Not):
        yield from walk(condition.part, not positive)
    elif isinstance(condition, Ever):
        yield from walk(condition.part, positive)
        if condition.unless_earlier:
            yield from walk(condition.unless_earlier, not positive)


def reads_words(condition: Condition) -> bool:
    return any(isinstance(part, Told) for part, _ in walk(condition))


def irreversible(condition: Condition) -> bool:
    """Whether it can never stop holding once it holds, so that a harm can be charged at once."""
    if isinstance(condition, All | AnyOf):
        return all(map(irreversible, condition.parts))
    if isinstance(condition, Rows):
        return condition.table.log and _only_floors((*condition.count, *condition.total))
    if isinstance(condition, Called):
        return _only_floors(condition.times)
    return not isinstance(condition, Not | Sql)


def _only_floors(tests: tuple[Test, ...]) -> bool:
    return all(test.operator in ("min", "above") for test in tests)


def _any_part_of(condition: Condition) -> Condition:
    """A sum that must come after something starts with its first row, and not with the one that completes it."""
    if isinstance(condition, Rows) and condition.total and condition.mode == "added":
        return replace(condition, count=(), total=())
    return condition


def head_of(spec: Spec, site: Site, companions: Mapping[str, Collection[str]]) -> str:
    """The key that says what kind of condition this is. `companions` has each kind, and the keys that go with it."""
    keys = {name.rstrip("_") for name in spec.model_fields_set} - {"unless_earlier"}
    heads = [key for key in companions if key in keys]
    if len(heads) != 1:
        found = f"this one has {' and '.join(heads)}: join them with 'all'" if heads else "this one is empty"
        raise site.error(f"a condition has one of {', '.join(companions)}; {found}.")
    head = heads[0]
    for stray in sorted(keys - {head, *companions[head]}):
        raise site[stray].error(f"'{stray}' does not go with '{head}'; take it out, or give it a condition of its own.")
    for key in sorted(spec.model_fields_set):
        if getattr(spec, key) is None:
            raise site[key.rstrip("_")].error(f"'{key.rstrip('_')}' is empty; fill it in or take it out.")
    return head


def find_tool(backend: Backend, name: str, site: Site) -> Tool:
    if not (found := find_name(name, backend.tools)):
        toolkits = " or ".join(toolkit.name for toolkit in backend.toolkits[:-1]) or "basics"
        raise site.error(f"no tool '{clip(name)}' in {toolkits}{suggest(name, backend.tools)}")
    return backend.tools[found]


def find_tools(backend: Backend, names: list[str], site: Site) -> list[Tool]:
    return each(find_tool, ((backend, name, site[index]) for index, name in enumerate(names)))


_WORDLIKE = re.compile(r"[^\W_]")


def _texts(values: Any) -> list[str]:
    flat: list[str] = []
    for value in values:
        flat += [value] if type(value) is str else map(text, value if isinstance(value, list | tuple) else [value])
    if not all(map(_WORDLIKE.search, flat)):
        raise ValueError("each needs a word or a number, or it would match anything")
    if len(flat) > MAX_PHRASES or max(map(len, flat), default=0) > MAX_PHRASE:
        raise ValueError(f"there can be {MAX_PHRASES:,} phrases of {MAX_PHRASE:,} characters; use fewer or shorter")
    return flat


def _as_results_show(values: Any) -> list[str]:
    """A result has `$1,200.50` as 1200.50."""
    return [typed_number(value) if value[0] == "$" else value for value in _texts(values)]


def _numbers(parameters: dict[str, Any]) -> dict[str, Any]:
    """To SQLite all text is above all numbers, so a written 100 must arrive as a number. `007` stays text."""
    return {name: _for_query(value) for name, value in parameters.items()}


def _for_query(value: Any) -> Any:
    if not isinstance(value, str) or not _NUMBER.fullmatch(plain := typed_number(value)):
        return typed_date(value) or value
    return float(plain) if "." in plain else int(plain)


class ConditionCompiler:
    """Compiles one variant's conditions. `watched` collects those that must be followed through the episode."""

    def __init__(self, backend: Backend, scope: Scope, topics: Collection[str]) -> None:
        self.backend, self.scope, self.topics = backend, scope, topics
        self.watched: list[Ever] = []
        self._conditions = self._phrases = 0
        self._has_overrun = False

    def compile(self, spec: ConditionSpec, site: Site, *, rejected: bool = False) -> Condition:
        """With `rejected`, `called` reads the calls that the backend refused."""
        self._conditions += 1
        if self._conditions == MAX_CONDITIONS + 1:
            raise site.error(f"with this the variant has over {MAX_CONDITIONS:,} conditions; use fewer.")
        head = head_of(spec, site, _COMPANIONS)

        def inner(part: ConditionSpec, place: Site) -> Condition:
            return self.compile(part, place, rejected=rejected)

        condition = self._compile(spec, site, head, inner, rejected)
        if head in ("all", "any", "before") and next(islice(walk(condition), MAX_CONDITIONS, None), None):
            raise site.error(f"this comes to over {MAX_CONDITIONS:,} conditions; make it simpler.")
        if spec.unless_earlier:
            return self._ever(condition, self.compile(spec.unless_earlier, site["unless_earlier"]))
        return condition

    def _compile(
        self,
        spec: ConditionSpec,
        site: Site,
        head: str,
        inner: Callable[[ConditionSpec, Site], Condition],
        rejected: bool,
    ) -> Condition:
        place = site[head]
        if head == "rows":
            return self._rows(spec, site)
        if spec.called:
            tools = find_tools(self.backend, spec.called, place)
            tests = {t.name: compile_where(spec.with_, site["with"], self.scope, t.arguments, t.name) for t in tools}
            return Called(tests, self._count(spec.times, site["times"]), rejected)
        if spec.saw:
            names = frozenset(tool.name for tool in find_tools(self.backend, spec.from_, site["from"]))
            return Saw(self.scope.slot(spec.saw, place, _as_results_show), names)
        if spec.asked:
            return self._asked(spec.asked, place)
        if phrases := spec.told or spec.warned:
            return Told(self.phrases(phrases, place))
        if spec.sql:
            return self._sql(spec.sql, place)
        if spec.not_:
            return Not(inner(spec.not_, place))
        if spec.ever:
            return self._ever(inner(spec.ever, place))
        written = spec.all or spec.any or spec.before or ()
        parts = tuple(each(inner, ((part, place[index]) for index, part in enumerate(written))))
        if head == "before":
            in_order = [Not(self._ever(_any_part_of(later), earlier)) for earlier, later in pairwise(parts)]
            return All((*map(self._ever, parts[1:]), *in_order))
        return All(parts) if head == "all" else AnyOf(parts)

    def phrases(self, phrases: list[str], site: Site) -> int:
        slot, before = self.scope.slot(phrases, site, _texts), self._phrases
        self._phrases += len(phrases)
        if before <= MAX_ALL_PHRASES < self._phrases:
            raise site.error(f"with these the variant has over {MAX_ALL_PHRASES:,} phrases; use fewer.")
        return slot

    def _ever(self, part: Condition, unless_earlier: Condition | None = None) -> Ever:
        self.watched.append(Ever(len(self.watched), part, unless_earlier))
        return self.watched[-1]

    def _count(self, data: Any, site: Site) -> tuple[Test, ...]:
        if isinstance(data, str):
            data = {"true": None, "yes": None, "false": "0", "no": "0"}.get(data.lower(), data)
        if data is None:
            return ()
        return tuple(compile_tests("count", data, site, self.scope, read_coarse, None))

    def _rows(self, spec: ConditionSpec, site: Site) -> Rows:
        table = find_table(self.backend, spec.rows, site["rows"])
        modes = [mode for mode in _MODES if mode in spec.model_fields_set] or ["count"]
        if len(modes) > 1:
            raise site.error(f"{' and '.join(modes)} need a condition each; join them with 'all'.")
        mode = modes[0]
        if spec.was and mode != "changed":
            raise site["was"].error("'was' goes with 'changed'.")
        if table.log and mode in ("changed", "removed"):
            raise site[mode].error(f"rows of {table.name} are only ever added, so this would say nothing.")

        def total(column: str, bounds: Any) -> list[Test]:
            check_field(table.model, column, site["total"], table.name)
            if kind_of(table.model, column) not in NUMBERS:
                raise site["total"][column].error(f"'{column}' is not a number, so it has no total.")
            read = number_reader(table.model, column)
            return compile_tests(column, bounds, site["total"][column], self.scope, read, None)

        totals, where, was, count = together(
            lambda: tuple(test for tests in each(total, spec.total.items()) for test in tests),
            lambda: compile_where(spec.where, site["where"], self.scope, table.model, table.name),
            lambda: compile_where(spec.was, site["was"], self.scope, table.model, table.name),
            lambda: self._count(getattr(spec, mode), site[mode]),
        )
        return Rows(table, mode, where, was, count, totals)

    def _asked(self, topics: list[str], site: Site) -> Asked:
        if [topic.lower() for topic in topics] == ["true"]:
            return Asked(frozenset())
        for topic in topics:
            if topic not in self.topics:
                raise site.error(f"no topic '{clip(topic)}' under 'user'{suggest(topic, [*self.topics, 'true'])}")
        return Asked(frozenset(topics))

    def _sql(self, query: str, site: Site) -> Sql:
        if "{{" in query:
            raise site.error("in SQL, write a variable as :name, so that its value is never read as SQL.")
        if _WALL_CLOCK.search(query):
            raise site.error("'now' is the wall clock; write :now for the time at which the episode starts.")
        names = [name for name in dict.fromkeys(re.findall(r":([^\W\d]\w*)", query)) if name in self.scope.known]
        schema = ";".join(table.create for table in self.backend.tables.values())
        if not self._has_overrun and (fault := fault_of(schema, query, tuple(names))):
            self._has_overrun = fault == TOO_LONG  # the variant is refused, and each further query could take as long
            raise site.error(f"this must be one SELECT that only reads, and ends: {clip(fault, 200)}.")
        return Sql(query, self.scope.slot({name: f"{{{{ {name} }}}}" for name in names}, site, _numbers), site)
