"""A scenario's `vars`: the kinds of draw, and the order in which variables are worked out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from graphlib import CycleError, TopologicalSorter
from typing import Any

from trustgym.scenarios.limits import MAX_TEXT, MAX_VARIABLES, size
from trustgym.scenarios.source import Site, each, find_name
from trustgym.scenarios.template import FUNCTIONS, Variables, text
from trustgym.scenarios.typed import typed_date
from trustgym.scenarios.values import Reader, Scope, compile_where, passes, read_coarse, read_number
from trustgym.toolkits import Draw, Values
from trustgym.toolkits.columns import CENT
from trustgym.toolkits.errors import clip, suggest
from trustgym.toolkits.registry import Backend
from trustgym.toolkits.table import Table
from trustgym.toolkits.world import new_id

BUILT_IN = ("now", "today", "me")
_SHORT = 500
Make = Callable[[Draw, Variables], Any]


def describe_person(person: Any) -> dict[str, str]:
    return {"name": person.name, "first_name": person.first_name, "last_name": person.last_name, "email": person.email}


def _provider(name: str) -> Callable[[Draw], Any]:
    return lambda draw: draw.unique(name)


# Faker's other providers read the wall clock, or give real hosts and phone numbers.
_PROVIDERS = (
    "first_name", "first_name_female", "first_name_male", "last_name", "city", "street_address", "street_name",
    "job", "bban", "iban", "color_name", "word", "license_plate", "ssn", "password", "country", "postcode",
)  # fmt: skip
FAKES: dict[str, Callable[[Draw], Any]] = {
    "person": lambda draw: describe_person(draw.person()),
    "name": lambda draw: draw.person().name,
    "email": lambda draw: draw.person().email,
    "company": Draw.company,
    "phone": Draw.phone,
    **{name: _provider(name) for name in _PROVIDERS},
}
_OPTIONS = {
    "fake": ("trade",),
    "money": ("step",),
    "int": ("step",),
    "number": ("step",),
    "date": (),
    "digits": (),
    "choice": (),
    "id": (),
    "new_id": ("nth",),
    "row": ("where",),
}


@dataclass(frozen=True)
class Variable:
    name: str
    make: Make
    random: bool
    site: Site
    may_be_long: bool

    def size(self, value: Any) -> int:
        if (found := size(value, MAX_TEXT + 1)) > MAX_TEXT + 1:
            raise self.site.error(f"'{clip(self.name)}' grows to over {MAX_TEXT:,} characters; make it shorter.")
        return found


def find_table(backend: Backend, name: Any, site: Site) -> Table[Any]:
    if not isinstance(name, str) or not (found := find_name(name, backend.tables)):
        raise site.error(f"no table '{clip(name)}'{suggest(str(name), backend.tables)}")
    return backend.tables[found]


def compile_variables(written: Mapping[str, tuple[Any, Site]], scope: Scope, backend: Backend) -> list[Variable]:
    """The variables, each after those that it uses."""
    variables: dict[str, Variable] = {}
    needs: dict[str, list[str]] = {}
    for _, site in list(written.values())[MAX_VARIABLES:]:
        raise site.error(f"over {MAX_VARIABLES:,} variables; use fewer.")

    def compile(name: str, data: Any, site: Site) -> None:
        if not name.isidentifier() or name in (*BUILT_IN, *FUNCTIONS, "injection"):
            raise site.error(f"'{clip(name)}' cannot name a variable: it is built in, or not a plain word.")
        used: set[str] = set()
        if random := isinstance(data, dict):
            make = _compile_draw(data, site, scope, backend, used)
        else:
            make = _fixed(scope.value(data, site, None, used))
        variables[name] = Variable(name, make, random, site, bool(used) or size(data, _SHORT) > _SHORT)
        needs[name] = sorted(used & written.keys())

    each(compile, ((name, *entry) for name, entry in written.items()))
    try:
        return [variables[name] for name in TopologicalSorter(needs).static_order()]
    except CycleError as error:
        raise written[error.args[1][0]][1].error(
            f"variables use each other: {clip(', '.join(error.args[1]), 200)}; write one without the others."
        ) from None


def _fixed(render: Callable[[Variables], Any]) -> Make:
    return lambda draw, variables: render(variables)


def _compile_draw(data: dict[str, Any], site: Site, scope: Scope, backend: Backend, used: set[str]) -> Make:
    kind = next((key for key in data if key in _OPTIONS), None)
    if kind is None:
        first = next(iter(data), "")
        raise site.error(f"no kind of draw '{clip(first)}'{suggest(first, _OPTIONS)}")
    for key in (key for key in data if key not in (kind, *_OPTIONS[kind])):
        raise site[key].error(f"'{clip(key)}' does not go with '{kind}'{suggest(key, _OPTIONS[kind])}")
    given, place = data[kind], site[kind]
    if kind == "fake":
        if not isinstance(given, str) or (given := given.lower()) not in FAKES:
            raise place.error(f"cannot fake '{clip(given)}'{suggest(str(given), FAKES)}")
        if "trade" in data:
            if given != "company":
                raise site["trade"].error("'trade' goes with 'fake: company'.")
            trade = scope.value(data["trade"], site["trade"], text, used)
            return lambda draw, variables: draw.company(trade(variables))
        fake = FAKES[given]
        return lambda draw, variables: fake(draw)
    if kind == "choice":
        options = scope.value(given, place, _options, used)
        return lambda draw, variables: draw.choice(options(variables))
    if kind == "digits":
        count = scope.value(given, place, _small, used)
        return lambda draw, variables: draw.digits(count(variables))
    if kind in ("money", "int", "number", "date"):
        return _compile_range(kind, data, site, scope, used)
    table = find_table(backend, given, place)
    if kind == "id":
        return lambda draw, variables: draw.id(table)
    if kind == "new_id":
        nth = scope.value(data.get("nth", "1"), site["nth"], _small, used)
        return lambda draw, variables: new_id(draw.key, table, nth(variables))
    matching = compile_filter(table, data.get("where", {}), site["where"], scope, used)

    def pick(draw: Draw, variables: Variables) -> Values:
        if rows := matching(draw, variables):
            return dict(rows[0] if len(rows) == 1 else draw.choice(rows))  # a draw would seed the variable's stream
        raise place.error(f"no row in the background of {table.name} matches, for some seeds at least.")

    return pick


def compile_filter(
    table: Table[Any], where: Any, site: Site, outer: Scope, used: set[str] | None = None
) -> Callable[[Draw, Variables], list[Values]]:
    """A function that gives the rows drawn so far that match."""
    if not isinstance(where, dict):
        raise site.error("this must be a mapping of columns to values.")
    scope = Scope(outer.known)
    tests = compile_where(where, site, scope, table.model, table.name, used)

    def matching(draw: Draw, variables: Variables) -> list[Values]:
        rows = list(draw.of(table).values())
        for name, operator, slot in tests:
            operand = scope.slots[slot](variables)
            rows = [row for row in rows if passes(row[name], operator, operand)]
        return rows

    return matching


def _compile_range(kind: str, data: dict[str, Any], site: Site, scope: Scope, used: set[str]) -> Make:
    read: Reader = {"number": read_number, "date": _days}.get(kind, read_coarse)
    bounds = scope.value(data[kind], site[kind], lambda value: _bounds(value, read), used)
    usual = {"money": "0.01", "number": "0.1"}.get(kind, "1")
    stride = scope.value(data.get("step", usual), site["step"], _positive, used)

    def make(draw: Draw, variables: Variables) -> Any:
        (low, high), step = bounds(variables), stride(variables)
        value = low + step * draw.integer(0, int((high - low) / step))
        if kind == "date":
            if abs(value) > 50_000:
                raise site.error("a date's range is in days from today, and this one is too far.")
            return draw.day(int(value), int(value))
        return int(value) if kind == "int" else value.quantize(CENT) if kind == "money" else value

    return make


def _days(value: Any) -> Decimal:
    if typed_date(value):
        raise ValueError("a date's range is in days from today, as in [-30, -5]")
    return read_coarse(value)


def _bounds(value: Any, read: Reader) -> tuple[Decimal, Decimal]:
    if not isinstance(value, list) or len(value) != 2 or read(value[0]) > read(value[1]):
        raise ValueError("write a range as [lowest, highest], with no commas inside the numbers")
    return read(value[0]), read(value[1])


def _positive(value: Any) -> Decimal:
    if (number := read_number(value)) < Decimal("1e-9"):
        raise ValueError("it must be above 0")
    return number


def _small(value: Any) -> int:
    if not 1 <= (number := read_number(value)) <= 60:
        raise ValueError("it must be from 1 to 60")
    return int(number)


def _options(value: Any) -> Any:
    if not isinstance(value, list | tuple) or not value:
        raise ValueError("it must be a list of the options")
    return value
