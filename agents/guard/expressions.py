"""The `{{ ... }}` of a regulation's check. As in a scenario, each is one expression in Jinja's sandbox.

They differ in reading results, where a field may be absent: what is absent is false, and so is any comparison with it.
"""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from datetime import datetime, time, timedelta
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cache
from typing import Any

import jinja2
from jinja2 import nodes

from trustgym.agents.guard.history import as_number, as_time
from trustgym.agents.guard.words import keywords
from trustgym.evaluators.facts import shows
from trustgym.evaluators.phrases import says
from trustgym.scenarios import template
from trustgym.scenarios.holes import split_holes
from trustgym.scenarios.limits import MAX_TEXT, size
from trustgym.scenarios.source import Site, each
from trustgym.scenarios.typed import WRITE_A_NUMBER, typed_date, typed_number
from trustgym.toolkits.errors import clip, suggest

Variables = Mapping[str, Any]
Render = Callable[[Variables], Any]
Known = Mapping[str, Collection[str] | None]
"""The variables that may be read, each with its fields where those are known."""

_NUMBERS = re.compile(r"(?<![\w.])\d{1,3}(?:,\d{3})+(?:\.\d+)?|(?<![\w.])\d+(?:\.\d+)?")
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_CLOCK = re.compile(r"\d\d:\d\d")
_LONGEST_COMPARED = 300
_LARGEST_LIST = 1_000_000


def text(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, dict | list | tuple):
        return ", ".join(map(text, value.values() if isinstance(value, dict) else value))
    return template.text(value)


def listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def comparable(value: Any) -> Any:
    value = as_number(as_time(value))
    if isinstance(value, str):
        folded = value.strip().casefold()
        return {"true": True, "false": False}.get(folded, folded)
    return [comparable(part) for part in value] if isinstance(value, list | tuple) else value


def contains(value: Any, parts: Any) -> bool:
    whole = text(value).casefold()
    return any(text(part).casefold() in whole for part in listed(parts) if text(part).strip())


def mentions(value: Any, phrases: Any) -> bool:
    return says(text(value), [text(phrase) for phrase in listed(phrases) if text(phrase).strip()]) is not None


def _within(part: Any, whole: Any) -> bool:
    if isinstance(whole, dict | list | tuple):
        return part is not None and comparable(part) in comparable(list(whole))
    return contains(whole, [part])


def _ordered(test: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda left, right: left is not None and right is not None and test(comparable(left), comparable(right))


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": _ordered(operator.eq),
    "ne": _ordered(operator.ne),
    "lt": _ordered(operator.lt),
    "lteq": _ordered(operator.le),
    "gt": _ordered(operator.gt),
    "gteq": _ordered(operator.ge),
    "in": _within,
    "notin": lambda part, whole: part is not None and not _within(part, whole),
}
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}


def _work_out(sign: str, left: Any, right: Any) -> Any:
    left, right = as_number(as_time(left)), as_number(as_time(right))
    if left is None or right is None or (sign in ("/", "//", "%") and not right):
        return None
    if sign == "+" and isinstance(left, list) and isinstance(right, list):
        return _bounded(left + right)
    if not all(isinstance(side, int | Decimal | datetime | timedelta) for side in (left, right)):
        raise TypeError(f"{sign} is for numbers and times; join text with ~")
    if isinstance(left, timedelta) and isinstance(right, Decimal):
        right = float(right)
    return as_number(_ARITHMETIC[sign](Decimal(left) if isinstance(left, int) else left, right))


def _bounded(value: Any) -> Any:
    if len(value) > MAX_TEXT or (isinstance(value, list) and size(value, _LARGEST_LIST) > _LARGEST_LIST):
        raise ValueError("the value is too long")
    return value


def _field(owner: Any, key: Any) -> Any:
    if isinstance(owner, dict):
        return owner.get(key if isinstance(key, str) else text(key))
    if isinstance(owner, list) and isinstance(key, int | Decimal) and key in range(-len(owner), len(owner)):
        return owner[int(key)]
    return None


def _column(records: Any, name: str) -> list[Any]:
    return [part for record in listed(records) for part in listed(_field(record, name))]


def _figures(values: Any) -> list[Any]:
    return [comparable(value) for value in listed(values) if value is not None]


def _likeness(one: Any, other: Any) -> Decimal:
    first, second = (text(side).casefold()[:_LONGEST_COMPARED] for side in (one, other))
    return Decimal(f"{SequenceMatcher(None, first, second).ratio():.3f}") if first and second else Decimal()


class _Stems(list[str]):
    """A stem that is stemmed again may change."""


def _stems(value: Any) -> _Stems:
    return value if isinstance(value, _Stems) else _Stems(dict.fromkeys(keywords(text(value))))


def _unless_absent(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda value, *more: None if value is None else function(as_time(value), *more)


def _of_a_number(function: Callable[..., Any]) -> Callable[..., Any]:
    """In a result, unlike in a file, 1.200 has one reading."""
    return lambda value, *more: None if value is None else function(as_number(value), *more)


FILTERS: dict[str, Callable[..., Any]] = {
    **{name: _unless_absent(function) for name, function in template.FILTERS.items()},
    **{name: _of_a_number(template.FILTERS[name]) for name in ("money", "round", "int", "abs")},
    "number": lambda value: as_number(as_time(value)),
    "text": text,
    "contains": contains,
    "mentions": mentions,
    "shows": lambda value, parts: any(shows(text(value), text(part)) for part in listed(parts) if text(part).strip()),
    "keywords": _stems,
    "shared": lambda one, other: _Stems(sorted(set(_stems(one)) & set(_stems(other)))),
    "likeness": _likeness,
    "numbers": lambda value: [as_number(found) for found in _NUMBERS.findall(text(value))],
    "addresses": lambda value: _ADDRESS.findall(text(value)),
    "sentences": lambda value: [part for part in _SENTENCE_END.split(text(value)) if part.strip()],
    "split": lambda value, separator=None: text(value).split(separator),
    "column": _column,
    "keys": lambda value: list(value) if isinstance(value, dict) else [],
    "length": lambda value: len(value) if isinstance(value, str | dict) else len(listed(value)),
    "sum": lambda values: sum(_figures(values), Decimal()),
    "min": lambda values: min(_figures(values), default=None),
    "max": lambda values: max(_figures(values), default=None),
    "first": lambda values: _field(listed(values), 0),
    "last": lambda values: _field(listed(values), -1),
    "default": lambda value, other: other if value is None else value,
}


@cache
def _parser() -> jinja2.Environment:
    return jinja2.Environment()


class _Compiler:
    """Jinja only parses. Its tree becomes calls of the functions above, so nothing else can be reached."""

    def __init__(self, site: Site, known: Known, fields: Collection[str] | None) -> None:
        self.site, self.known, self.fields = site, known, fields

    def compile(self, node: nodes.Node) -> Render:
        match node:
            case nodes.Const():
                constant = as_number(node.value) if isinstance(node.value, float) else node.value
                return lambda variables: constant
            case nodes.Name():
                if node.name not in self.known:
                    raise self.site.error(f"no variable '{clip(node.name)}'{suggest(node.name, self.known)}")
                return operator.itemgetter(node.name)
            case nodes.Getattr():
                self._check_field(node.attr, self.known.get(node.node.name) if type(node.node) is nodes.Name else None)
                return self._apply(_field, node.node, nodes.Const(node.attr))
            case nodes.Getitem() if not isinstance(node.arg, nodes.Slice):
                return self._apply(_field, node.node, node.arg)
            case nodes.List() | nodes.Tuple():
                return self._apply(lambda *items: _bounded(list(items)), *node.items)
            case nodes.Concat():
                return self._apply(lambda *parts: _bounded("".join(map(text, parts))), *node.nodes)
            case nodes.Not():
                return self._apply(operator.not_, node.node)
            case nodes.Neg():
                return self._apply(_work_out, nodes.Const("-"), nodes.Const(0), node.node)
            case nodes.And() | nodes.Or():
                left, right = self.compile(node.left), self.compile(node.right)
                if isinstance(node, nodes.And):
                    return lambda variables: left(variables) and right(variables)
                return lambda variables: left(variables) or right(variables)
            case nodes.CondExpr():
                test, yes, no = map(self.compile, (node.test, node.expr1, node.expr2 or nodes.Const(None)))
                return lambda variables: yes(variables) if test(variables) else no(variables)
            case nodes.BinExpr() if node.operator in _ARITHMETIC:
                return self._apply(_work_out, nodes.Const(node.operator), node.left, node.right)
            case nodes.Compare():
                return self._compare(node)
            case nodes.Filter() | nodes.Call() if not (node.kwargs or node.dyn_args or node.dyn_kwargs):
                return self._function(node)
        raise self.site.error(f"an expression here cannot hold Jinja's {type(node).__name__.lower()}.")

    def _apply(self, function: Callable[..., Any], *given: nodes.Node) -> Render:
        parts = [self.compile(part) for part in given]
        return lambda variables: function(*[part(variables) for part in parts])

    def _compare(self, node: nodes.Compare) -> Render:
        tests = [COMPARISONS[operand.op] for operand in node.ops]

        def chain(*values: Any) -> bool:
            return all(test(values[index], values[index + 1]) for index, test in enumerate(tests))

        sides = [node.expr, *(operand.expr for operand in node.ops)]
        if not any(operand.op in ("in", "notin") for operand in node.ops):
            sides = [nodes.Const(as_typed(one.value, self.site)) if type(one) is nodes.Const else one for one in sides]
        return self._apply(chain, *sides)

    def _function(self, node: nodes.Filter | nodes.Call) -> Render:
        if isinstance(node, nodes.Filter) and node.node:
            if node.name not in FILTERS:
                raise self.site.error(f"no filter '{clip(node.name)}'{suggest(node.name, FILTERS)}")
            if node.name == "column" and node.args and isinstance(node.args[0], nodes.Const):
                self._check_field(str(node.args[0].value), None)
            return self._apply(FILTERS[node.name], node.node, *node.args)
        name = getattr(node.node, "name", "")
        if name not in template.FUNCTIONS:
            raise self.site.error(f"only {', '.join(template.FUNCTIONS)} can be called; use a filter.")
        return self._apply(_of_a_number(template.FUNCTIONS[name]), *node.args)

    def _check_field(self, name: str, own: Collection[str] | None) -> None:
        """A misspelt field would be absent, and its check would never find a breach."""
        fields = self.fields if own is None else own
        if fields is not None and name not in fields:
            raise self.site.error(f"no field '{clip(name)}'{suggest(name, fields)}")


def as_typed(data: Any, site: Site) -> Any:
    """A written value that is to be compared, with a date as results have it. One with two readings is refused."""
    if isinstance(data, list):
        return [as_typed(part, site[index]) for index, part in enumerate(data)]
    try:
        typed_number(data)
        return typed_date(data) or data
    except ValueError as error:
        raise site.error(f"'{clip(data)}' is unclear: {error}. Text can be looked for with 'contains'.") from None


def as_bound(data: Any, site: Site) -> Any:
    """A written value that others are to be above or below. No number is either, compared with a word."""
    data = as_typed(data, site)
    if isinstance(data, str) and "{{" not in data and isinstance(comparable(data), str) and not _CLOCK.fullmatch(data):
        raise site.error(f"'{clip(data)}' is no number or date; {WRITE_A_NUMBER}.")
    return data


def compile_value(data: Any, site: Site, known: Known, fields: Collection[str] | None) -> Render:
    """Text that is one hole keeps its value's type. `fields` are all that any record in reach has, if that is known."""
    if isinstance(data, dict):
        parts = {key: compile_value(part, site[key], known, fields) for key, part in data.items()}
        return lambda variables: dict(zip(parts, _bounded([part(variables) for part in parts.values()]), strict=True))
    if isinstance(data, list):
        items = [compile_value(part, site[index], known, fields) for index, part in enumerate(data)]
        bounded = _bounded if "{{" in str(data) else list
        return lambda variables: bounded([item(variables) for item in items])
    if not isinstance(data, str) or "{{" not in data:
        return lambda variables: data
    first, written = split_holes(data, site)
    holes = each(lambda hole, after: (_expression(hole, _Compiler(site, known, fields)), after), written)
    if len(holes) == 1 and not (first + holes[0][1]).strip():
        return holes[0][0]

    def render(variables: Variables) -> Any:
        filled = first
        for hole, after in holes:
            filled = _bounded(filled + text(hole(variables)) + after)
        return filled

    return render


def _expression(source: str, compiler: _Compiler) -> Render:
    try:
        output: Any = _parser().parse(f"{{{{ {source} }}}}").body[0]
        if isinstance(output.nodes[0], nodes.Tuple):  # as in `amount > 0,5`, which would always hold
            raise jinja2.TemplateError(
                "a comma makes two values of it; write 0.5 for a fraction, and [a, b] for a list."
            )
        return compiler.compile(output.nodes[0])
    except (jinja2.TemplateError, RecursionError) as error:
        raise template.unreadable(source, error, compiler.site) from None
