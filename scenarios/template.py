"""Filling in `{{ ... }}`. Each is one expression in Jinja's sandbox, and its value is never read again."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache, partial
from itertools import repeat
from operator import itemgetter
from typing import Any, TypeVar

import jinja2
from jinja2 import nodes
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from trustgym.scenarios.holes import refuse_statements, split_holes
from trustgym.scenarios.limits import MAX_TEXT, size
from trustgym.scenarios.source import ScenarioError, Site, each
from trustgym.scenarios.typed import typed_date, typed_number
from trustgym.toolkits import cents, slug
from trustgym.toolkits.errors import clip, suggest

T = TypeVar("T")
_LONG, _RECKONED = (str, list, tuple, dict), (Decimal, int, date, timedelta)
Variables = Mapping[str, Any]
Render = Callable[[Variables], Any]

_MOST_DIGITS = 100
_FALSE = ("", "false", "no", "off", "0")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_MONTHS = "January February March April May June July August September October November December"
MONTHS = _MONTHS.split()


def text(value: Any) -> str:
    """A value as it reads in a sentence."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, (list, tuple)):
        return ", ".join(map(text, value))
    return "" if value is None else str(value)


def _number(value: Any) -> Any:
    """Written numbers arrive as text, and floats would not mix with money."""
    if type(value) is Decimal:
        return value
    if isinstance(value, float):
        return Decimal(repr(value))
    if isinstance(value, str) and _NUMBER.fullmatch(plain := typed_number(value)):
        return Decimal(plain)
    return value


def _date(value: Any) -> Any:
    if (written := typed_date(value)) is None:
        return value
    return datetime.fromisoformat(written).replace(tzinfo=None) if "T" in written else date.fromisoformat(written)


def _typed(value: Any) -> Any:
    return _date(value) if type(value := _number(value)) is str else value


def _span(unit: str) -> Callable[[Any], timedelta]:
    return lambda count: timedelta(**{unit: float(_number(count))})


def _round(value: Any, places: int = 0) -> Decimal:
    return _in_range(Decimal(_number(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP))


def _in_range(value: T) -> T:
    """A number with a vast exponent is small to hold and long to write."""
    if isinstance(value, Decimal) and not -_MOST_DIGITS < value.adjusted() < _MOST_DIGITS:
        raise OverflowError
    return value


def _day(value: date) -> str:
    return f"{MONTHS[value.month - 1]} {value.day}"


FUNCTIONS = {unit: _span(unit) for unit in ("days", "hours", "minutes")}
FILTERS: dict[str, Callable[..., Any]] = {
    "money": lambda value: f"${cents(_number(value)):,}",
    "round": _round,
    "int": lambda value: int(_round(value)),
    "number": _number,
    "truth": lambda value: value.lower() not in _FALSE if isinstance(value, str) else bool(value),
    "abs": lambda value: abs(_number(value)),
    "day": lambda value: _day(_date(value)),
    "weekday": lambda value: _date(value).strftime("%A"),
    "clock": lambda value: _date(value).strftime("%H:%M"),
    "date": lambda value: day.date() if isinstance(day := _date(value), datetime) else day + timedelta(),
    "at": lambda day, clock: datetime.fromisoformat(f"{_date(day):%Y-%m-%d}T{text(clock):0>5}"),
    "slug": lambda value: slug(text(value)),
    "lower": lambda value: text(value).lower(),
    "upper": lambda value: text(value).upper(),
    "title": lambda value: text(value).title(),
}


class _Typed(NodeTransformer):
    """Written values are text, yet `900 < 1000` must hold and `false` must be false."""

    def visit_Compare(self, node: nodes.Compare) -> nodes.Node:
        self.generic_visit(node)
        if all(operand.op not in ("in", "notin") for operand in node.ops):
            node.expr = _through("_typed", node.expr)
            for operand in node.ops:
                operand.expr = _through("_typed", operand.expr)
        return node

    def visit_CondExpr(self, node: nodes.CondExpr) -> nodes.Node:
        self.generic_visit(node)
        node.test, node.expr2 = _through("truth", node.test), node.expr2 or nodes.Const("", lineno=1)
        return node

    def visit_Not(self, node: nodes.Not) -> nodes.Node:
        node.node = _through("truth", self.visit(node.node))
        return node

    def visit_And(self, node: nodes.And | nodes.Or) -> nodes.Node:
        node.left, node.right = (_through("truth", self.visit(side)) for side in (node.left, node.right))
        return node

    visit_Or = visit_And


def _through(name: str, node: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=1)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"+", "-", "*", "/", "//", "%", "**"})

    def call_binop(self, context: Context | None, operator: str, left: Any, right: Any) -> Any:
        left, right = _typed(left), _typed(right)
        for value in (left, right):
            if operator == "**" or not isinstance(value, _RECKONED):
                raise TypeError(f"{operator} is for numbers and dates, and there is no **; join text with ~")
        if isinstance(left, int) and isinstance(right, int):
            left = Decimal(left)  # bounded, unlike an int
        return _in_range(self.binop_table[operator](left, right))

    def is_safe_callable(self, obj: Any) -> bool:
        return obj in FUNCTIONS.values()

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(value := super().getitem(obj, argument), jinja2.Undefined):
            if isinstance(obj, dict):
                raise ValueError(f"no field '{clip(argument)}'{suggest(str(argument), map(str, obj))}")
            str(value)  # raises, with the name
        if callable(value):
            raise TypeError("it is a function, not a value")
        return value

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute)  # a row's column `items` or `values` is not the dict's method


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(undefined=jinja2.StrictUndefined)
    sandbox.globals, sandbox.filters, sandbox.tests = dict(FUNCTIONS), FILTERS | {"_typed": _typed}, {}
    return sandbox


def constant(value: Any) -> Render:
    """`lambda variables: value`, without the cost of a call to Python."""
    return partial(next, repeat(value))


def _direct(node: nodes.Node) -> Render | None:
    """A column, arithmetic or a filter, by the sandbox's own functions and without the cost of its context."""
    if isinstance(node, nodes.Const):
        return constant(node.value)
    if isinstance(node, nodes.Name):
        return itemgetter(node.name)
    if isinstance(node, nodes.Getattr) and (owner := _direct(node.node)):
        return lambda variables: (row if type(row := owner(variables)) is dict else {})[node.attr]
    function: Any
    if isinstance(node, nodes.BinExpr) and node.operator in _Sandbox.intercepted_binops:
        function, given = partial(_sandbox().call_binop, None, node.operator), [node.left, node.right]
    elif not isinstance(node, nodes.Filter | nodes.Call) or node.kwargs or node.dyn_args or node.dyn_kwargs:
        return None
    elif isinstance(node, nodes.Filter) and node.node and node.name in FILTERS:
        function, given = FILTERS[node.name], [node.node, *node.args]
    elif isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.node.name in FUNCTIONS:
        function, given = FUNCTIONS[node.node.name], node.args
    else:
        return None
    parts = [_direct(part) for part in given]
    if all(parts) and len(parts) <= 2 and not _names(node):
        with suppress(Exception):  # if it fails it will again at reset, where the error gets its place
            return constant(function(*[part({}) for part in parts if part]))
    match parts:
        case [only] if only:
            return lambda variables: function(only(variables))
        case [first, second] if first and second:
            return lambda variables: function(first(variables), second(variables))
    return None


def _names(node: nodes.Node) -> set[str]:
    return {name.name for name in node.find_all(nodes.Name)} - set(FUNCTIONS)


@lru_cache(maxsize=1024)
def _compiled(source: str) -> tuple[set[str], Render | None, jinja2.Template]:
    """An expression's variables, its direct form and its general one. Variants share them."""
    sandbox = _sandbox()
    parser = Parser(sandbox, source, state="variable")
    assignment = nodes.Assign(nodes.Name("_value", "store"), _Typed().visit(parser.parse_expression()), lineno=1)
    if not parser.stream.eos:
        raise ValueError("it must be one expression.")
    named = [name for name in assignment.find_all(nodes.Name) if name.name in FUNCTIONS]
    if len(named) > sum(isinstance(call.node, nodes.Name) for call in assignment.find_all(nodes.Call)):
        raise ValueError(f"{named[0].name} is a function; write {named[0].name}(3).")
    for unknown in (one.name for one in assignment.find_all(nodes.Filter) if one.name not in sandbox.filters):
        raise ValueError(f"no filter '{clip(unknown)}'{suggest(unknown, FILTERS)}")
    template = nodes.Template([assignment], lineno=1)
    template.set_environment(sandbox)
    names = _names(nodes.Tuple([assignment.node], "load"))
    return names, _direct(assignment.node), sandbox.from_string(template)


def unreadable(source: str, error: Exception, site: Site) -> ScenarioError:
    is_syntax = isinstance(error, jinja2.TemplateSyntaxError)
    cause = f"{str(error.args[0]).rstrip('.')}; write one expression, with quotes around text." if is_syntax else error
    return site.error(f"cannot read {{{{ {clip(source.strip())} }}}}: {cause}")


def _expression(source: str, site: Site, known: Mapping[str, Any], used: set[str]) -> Render:
    source = source.strip()
    name, _, member = source.partition(".")
    if source in known:
        used.add(source)
        return itemgetter(source)
    sandbox = _sandbox()
    try:
        names, direct, compiled = _compiled(source)
    except (jinja2.TemplateError, RecursionError, SyntaxError, ValueError) as error:
        raise unreadable(source, error, site) from None
    for unknown in sorted(name for name in names if name not in known):
        raise site.error(f"no variable '{clip(unknown)}'{suggest(unknown, known)}")
    used |= names

    def in_sandbox(variables: Variables) -> Any:
        # What `compile_expression` does, less the copying of globals that takes most of its time.
        context = Context(sandbox, FUNCTIONS | {key: variables[key] for key in names}, None, {})
        list(compiled.root_render_func(context))
        return context.vars["_value"]

    def render(variables: Variables) -> Any:
        if member and isinstance(owner := variables.get(name), dict) and member in owner:
            return owner[member]
        try:
            try:
                value = (direct or in_sandbox)(variables)
            except LookupError:  # Jinja has other places to look, and better words if it finds nothing
                value = in_sandbox(variables)
        except Exception as error:
            cause = "not a number, or out of range" if isinstance(error, ArithmeticError) else str(error)
            stop = "" if cause.endswith((".", "?")) else "."
            raise site.error(f"cannot work out {{{{ {clip(source)} }}}}: {cause}{stop}") from None
        if isinstance(value, _LONG) and (len(value) if type(value) is str else size(value, MAX_TEXT)) > MAX_TEXT:
            raise site.error(f"{{{{ {clip(source)} }}}} gives over {MAX_TEXT:,} characters; make it shorter.")
        return value

    return render


def compile_template(data: Any, site: Site, known: Mapping[str, Any], used: set[str]) -> Render:
    """A function from variables to the data with its holes filled. The names that it reads are added to `used`.

    Text that is one hole and nothing else keeps its value's type.
    """
    if isinstance(data, dict):
        for key in data:
            if "{{" in key:
                raise site[key].error("a key cannot hold {{ }}; give the whole mapping as one expression or variable.")
        renders = each(compile_template, ((part, site[key], known, used) for key, part in data.items()))
        fields = dict(zip(data, renders, strict=True))
        return lambda variables: {key: render(variables) for key, render in fields.items()}
    if isinstance(data, list):
        holed = each(
            lambda index, part: (index, compile_template(part, site[index], known, used)),
            ((index, part) for index, part in enumerate(data) if not isinstance(part, str) or "{" in part),
        )

        def fill(variables: Variables) -> list[Any]:
            items = data.copy()
            for index, item in holed:
                items[index] = item(variables)
            return items

        return fill
    if isinstance(data, str):
        refuse_statements(data, site)
    if not isinstance(data, str) or "{{" not in data:
        return constant(data)
    first, holes = split_holes(data, site)
    parts = each(lambda hole, after: (_expression(hole, site, known, used), after), holes)
    if not first and len(parts) == 1 and not parts[0][1]:
        return parts[0][0]

    def render(variables: Variables) -> str:
        filled = first
        for hole, after in parts:
            filled += (value if type(value := hole(variables)) is str else text(value)) + after
            if len(filled) > MAX_TEXT:
                raise site.error(f"this text grows to over {MAX_TEXT:,} characters; make it shorter.")
        return filled

    return render
