"""Reading a written value as the type that its column or parameter declares, and tests on such values."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from trustgym.scenarios.limits import MAX_PHRASE, MAX_PHRASES
from trustgym.scenarios.source import Site, each
from trustgym.scenarios.spec import as_list, one_or_several
from trustgym.scenarios.template import Render, Variables, compile_template, constant, text
from trustgym.scenarios.typed import WRITE_A_DATE, WRITE_A_NUMBER, typed_date, typed_number
from trustgym.toolkits.errors import clip, suggest
from trustgym.toolkits.table import base_type

Reader = Callable[[Any], Any]
NUMBERS = (int, float, Decimal)
SEQUENCES = (list, tuple, set, frozenset)
_ORDER = {"min": operator.ge, "max": operator.le, "above": operator.gt, "below": operator.lt}
SEARCHES = ("contains", "lacks", "mentions")
_OPERATORS = ("is", "not", *_ORDER, *SEARCHES)
_LARGEST = Decimal(10**15)
_CONTAINERS = (dict, *SEQUENCES)


def kind_of(model: type[BaseModel], name: str) -> Any:
    return base_type(model.model_fields[name].annotation)[0]


def _is_coarse(model: type[BaseModel], name: str) -> bool:
    kind, places = base_type(model.model_fields[name].annotation, model.model_fields[name].metadata)
    return kind is int or (places is not None and places.places < 3)


@cache
def reader(model: type[BaseModel], name: str) -> Reader:
    """Reads values for one field, and raises `ValueError` with the cause."""
    declared, kind = model.model_fields[name], kind_of(model, name)
    annotation: Any = Annotated[declared.annotation, *declared.metadata, ...]
    plain = kind in (str, date) and declared.annotation in (kind, kind | None) and not declared.metadata
    config = None if issubclass(kind, BaseModel) else ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)
    validate = TypeAdapter(annotation, config=config).validator.validate_python
    coarse = _is_coarse(model, name)

    def read(value: Any) -> Any:
        if type(value) is kind:
            if plain:
                return value
        elif kind is str and value is not None and not isinstance(value, (dict, list)):
            value = text(value)
        elif kind in NUMBERS:
            value = typed_number(value, coarse)
        elif kind in SEQUENCES and not isinstance(value, SEQUENCES):
            value = as_list(value)
        elif kind in (date, datetime) and isinstance(value, str):
            value = typed_date(value)
            if value is None:
                raise ValueError(WRITE_A_DATE)
        try:
            result = validate(value)
        except ValidationError as error:
            fault = error.errors()[0]
            if fault["type"] == "literal_error" and isinstance(value, str) and value != value.lower():
                return read(value.lower())
            if value is None:
                raise ValueError("it needs a value; fill it in or take it out") from None
            if fault["type"] == "string_type" and kind is str:
                raise ValueError("it must be text; put quotes around text with brackets or ': '") from None
            if fault["type"] in ("decimal_parsing", "float_parsing"):
                raise ValueError(WRITE_A_NUMBER) from None
            raise ValueError(fault["msg"].removeprefix("Value error, ")) from None
        return result.replace(tzinfo=None) if kind is datetime and result and result.tzinfo else result

    return read


def read_number(value: Any, coarse: bool = False) -> Decimal:
    try:
        number = value if type(value) is Decimal else Decimal(str(typed_number(value, coarse)))
    except ArithmeticError:
        raise ValueError("it must be a number with no unit, as in 3 or $1,200.50") from None
    if not number.is_finite() or abs(number) > _LARGEST:
        raise ValueError("it is too large")
    return number


def read_coarse(value: Any) -> Decimal:
    return read_number(value, coarse=True)


def number_reader(model: type[BaseModel], name: str) -> Reader:
    """For a bound, which need not be a value that the column could hold."""
    return read_coarse if _is_coarse(model, name) else read_number


@dataclass
class Scope:
    """The variables that a variant's values may use, and the values that its checks need at every reset."""

    known: Mapping[str, Any]
    slots: list[Render] = field(default_factory=list)
    _numbers: dict[tuple[str, Reader | None], int] = field(default_factory=dict)

    def value(self, data: Any, site: Site, read: Reader | None = None, used: set[str] | None = None) -> Render:
        """Compile a value. One without variables is read at once, so that its faults show at load."""
        names: set[str] = set()
        render = compile_template(data, site, self.known, names)
        if used is not None:
            used |= names

        def typed(variables: Variables) -> Any:
            filled = render(variables)
            try:
                return read(filled) if read else filled
            except ValueError as error:
                key = next(part for part in reversed(site.path) if isinstance(part, str))
                raise site.error(f"'{clip(text(filled))}' does not fit '{key}': {error}.") from None

        if not names:
            return constant(typed({}))
        return typed if read else render

    def slot(self, data: Any, site: Site, read: Reader | None = None, used: set[str] | None = None) -> int:
        """Values that are written alike and read alike share a slot."""
        render = self.value(data, site, read, used)
        number = self._numbers.setdefault((repr(data), read), len(self.slots))
        if number == len(self.slots):
            self.slots.append(render)
        return number


class Test(NamedTuple):
    """One comparison of a column, argument or number with the values in a slot."""

    name: str
    operator: str
    slot: int


def compile_tests(
    name: str, data: Any, site: Site, scope: Scope, read: Reader, kind: Any, used: set[str] | None = None
) -> list[Test]:
    """A value, a list of values (any of them), or a mapping of operators. The `kind` of a count or total is `None`."""
    if data in ({}, []):
        raise site.error(f"the test of '{name}' is empty.")
    tests = []
    for op, operand in data.items() if isinstance(data, dict) else [("is", data)]:
        place = site[op] if isinstance(data, dict) else site
        if op not in _OPERATORS:
            raise place.error(f"no comparison '{clip(op)}'{suggest(op, _OPERATORS)}")
        if op in _ORDER and kind in (str, bool, dict, *SEQUENCES):
            raise place.error(f"'{op}' compares numbers and dates, and '{name}' is neither.")
        if operand == [] or (operand is None and op not in ("is", "not")):
            raise place.error(f"'{op}' is empty; fill it in or take it out.")
        if op in SEARCHES:
            check_not_listlike(operand, place)
        one = _some_text if op in SEARCHES or kind in (dict, *SEQUENCES) else read
        whole = one if op in _ORDER else _any_of(one, op in ("is", "not")) if kind else _some_of(one)
        tests.append(Test(name, op, scope.slot(operand, place, whole, used)))
    return tests


def compile_where(
    where: Mapping[str, Any], site: Site, scope: Scope, model: type[BaseModel], owner: str, used: set[str] | None = None
) -> tuple[Test, ...]:
    def compile(name: str, data: Any) -> list[Test]:
        check_field(model, name, site, owner)
        read = (number_reader if (kind := kind_of(model, name)) in NUMBERS else reader)(model, name)
        return compile_tests(name, data, site[name], scope, read, kind, used)

    return tuple(test for tests in each(compile, where.items()) for test in tests)


def check_not_listlike(operand: Any, site: Site) -> None:
    if site.is_listlike(operand):
        raise site.error(f"{one_or_several(operand)}.")


def check_field(model: type[BaseModel], name: str, site: Site, owner: str) -> None:
    if name not in model.model_fields:
        raise site[name].error(f"{owner} has no '{clip(name)}'{suggest(name, model.model_fields)}")


def _some_text(value: Any) -> str:
    if isinstance(value, dict) or not (written := text(value).strip()):
        raise ValueError("it must be some text")
    if len(written) > MAX_PHRASE:
        raise ValueError(f"a text to look for can have {MAX_PHRASE:,} characters; shorten it")
    return written


@cache
def _any_of(read: Reader, empty_too: bool) -> Reader:
    def read_each(data: Any) -> list[Any]:
        if not empty_too and None in (data if isinstance(data, list | tuple) else [data]):
            raise ValueError("it must be some text")
        if isinstance(data, (list, tuple)):
            if len(data) > MAX_PHRASES:
                raise ValueError(f"a list to look for can have {MAX_PHRASES:,} entries; shorten it")
            return [None if value is None else read(value) for value in data]
        return [None if data is None else read(data)]

    return read_each


@cache
def _some_of(read: Reader) -> Reader:
    def read_each(data: Any) -> list[Any]:
        if not (values := _any_of(read, True)(data)) or None in values:
            raise ValueError("a count or total needs a number")
        return list(values)

    return read_each


def _equal(value: Any, wanted: Any) -> bool:
    if isinstance(value, str):
        return isinstance(wanted, str) and value.strip().casefold() == wanted.strip().casefold()
    if isinstance(value, _CONTAINERS):
        return not value if wanted is None else any(_equal(text(part), wanted) for part in value)
    if isinstance(value, float) and wanted is not None:
        return math.isclose(value, wanted, abs_tol=1e-9)
    return bool(value == wanted)


def passes(value: Any, op: str, operand: Any, mentions: Callable[[str, Sequence[str]], bool] | None = None) -> bool:
    if op in ("is", "not"):
        if value in operand:
            return op == "is"
        for wanted in operand:
            if _equal(value, wanted):
                return op == "is"
        return op == "not"
    if op in _ORDER:
        if isinstance(value, float):
            value = Decimal(f"{value:.12g}")
        return value is not None and bool(_ORDER[op](value, operand))
    written = text(list(value) if isinstance(value, dict) else value)
    if op == "mentions" and mentions:
        return mentions(written, operand)
    return any(part.casefold() in written.casefold() for part in operand) != (op == "lacks")
