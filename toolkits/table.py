"""A table: a pydantic model for its rows, and the SQLAlchemy table and statements derived from it."""

from __future__ import annotations

import types
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar, Union, get_args, get_origin

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict
from pydantic_core import to_json
from sqlalchemy.dialects import sqlite

from trustgym.toolkits.columns import Places

if TYPE_CHECKING:
    from trustgym.toolkits.draw import Draw

DIALECT = sqlite.dialect()
_NAMED = sqlite.dialect(paramstyle="named")
Values = dict[str, Any]
Fill = Callable[["Draw", Values], Values]
Codec = Callable[[Any], Any]
_SET_VALUES, _SET_GIVEN, _SET_EXTRA, _SET_PRIVATE = (
    vars(BaseModel)[name].__set__
    for name in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


class Result(BaseModel):
    """What a tool returns, when that is not simply a row."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


class Row(Result):
    """One row of a table. Rows are immutable: `World.update` returns a new one."""

    id: str


R = TypeVar("R", bound=Row)


def base_type(annotation: Any, metadata: Sequence[Any] = ()) -> tuple[Any, Places | None]:
    """The plain type under `Annotated`, `| None` and `Literal`, and its `Places` if it has any."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return base_type(args[0], [*metadata, *args[1:]])
    if origin in (Union, types.UnionType):
        return base_type(next(arg for arg in args if arg is not type(None)), metadata)
    places = next((mark for mark in metadata if isinstance(mark, Places)), None)
    return (type(args[0]) if origin is Literal else origin or annotation), places


def _storage(kind: Any, places: Places | None) -> tuple[Any, Codec | None]:
    """A type's SQL type, and the function that makes a value fit it."""
    if kind is Decimal:
        if places is None:
            raise TypeError("a Decimal column needs Places: use Money, or Annotated[Decimal, Places(n)]")
        scale = Decimal(10**places.places)
        return sa.Integer, lambda value: int(value * scale)
    if kind in (date, datetime, time):
        return sa.Text, kind.isoformat
    if kind is str:
        return sa.Text(collation="NOCASE"), None
    if kind in (int, bool, float):
        return (sa.Float if kind is float else sa.Integer), None
    return sa.Text, lambda value: to_json(value).decode()


class Table(Generic[R]):
    """Made by `Toolkit.table`. SQLAlchemy compiles each statement once, and the world runs it on the driver."""

    def __init__(
        self,
        name: str,
        model: type[R],
        metadata: sa.MetaData,
        *,
        prefix: str,
        order: str,
        log: bool,
        refs: Mapping[str, Table[Any]],
        trust_draws: bool = False,
    ) -> None:
        self.name, self.model, self.prefix, self.log, self.refs = name, model, prefix, log, dict(refs)
        self.columns = tuple(model.model_fields)
        self.defaults = {
            column: field.get_default(call_default_factory=True)
            for column, field in model.model_fields.items()
            if not field.is_required()
        }
        self.keys: set[str] = set()
        """The columns that hold an id, or one of a few fixed words."""
        self.nested: list[str] = []
        """The columns that may hold models of their own."""
        self.fill: Fill | None = None
        self._order, self.newest_first = order.lstrip("-"), order.startswith("-")
        self.template = dict.fromkeys(self.columns) | self.defaults if trust_draws else self.defaults
        """What a drawn row starts from. If it will not be validated, this gives its columns their order."""
        self._trust_draws, self._all_set = trust_draws, set(self.columns)
        self._required = self._all_set - self.defaults.keys()
        self._exact: dict[str, Places] = {}
        self._bare_sums: dict[str, Places] = {}
        """The columns of which nothing is asked but their places."""
        self._plain_key: Callable[[Row], Any] | None = None
        self._pick = itemgetter(*self.columns)
        self._encoders: dict[str, Codec] = {}
        self._stored: dict[str, sa.Column[Any]] = {}
        readable: list[sa.Column[Any]] = []
        for column, field in model.model_fields.items():
            kind, places = base_type(field.annotation, field.metadata)
            if kind is str and (column == "id" or column in self.refs or get_origin(field.annotation) is Literal):
                self.keys.add(column)
            if kind not in (str, int, bool, float, Decimal, date, datetime, time):
                self.nested.append(column)
            if column == self._order and field.annotation in (int, date, datetime):
                self._plain_key = attrgetter(column, "id")
            sql_type, encode = _storage(kind, places)
            if encode:
                self._encoders[column] = encode
            keys = [sa.ForeignKey(self.refs[column].sql.c.id)] if column in self.refs else []
            stored = f"{column}_exact" if places else column
            self._stored[column] = sa.Column(stored, sql_type, *keys, primary_key=column == "id")
            if places:
                self._exact[column] = places
                if trust_draws and field.metadata == [places]:
                    self._bare_sums[column] = places
                # A scenario's SQL reads `amount` in dollars, as its author would expect.
                in_units = sa.Computed(f"{stored} / {10**places.places}.0", persisted=False)
                readable.append(sa.Column(column, sa.Float, in_units))
        self.sql: sa.Table = sa.Table(name, metadata, *self._stored.values(), *readable, sqlite_with_rowid=False)
        self._encoded = [(self.columns.index(column), encode) for column, encode in self._encoders.items()]

    def __repr__(self) -> str:
        return f"<table {self.name}>"

    def filled_by(self, fill: Fill) -> Fill:
        """Register the function that draws the columns which a scenario's row leaves out."""
        self.fill = fill
        return fill

    @cached_property
    def validate(self) -> Callable[[Values], R]:
        """From values to a row."""
        return self._built.__pydantic_validator__.validate_python

    @cached_property
    def _built(self) -> type[R]:
        self.model.model_rebuild()
        return self.model

    def complete(self, given: Values) -> Values:
        """A new row's values as its model would hold them. Each has been read as its column's type already."""
        values = self.template | given
        return values if self._required <= given.keys() and self._fits(values) else self.validate(given).__dict__

    def from_drawn(self, values: Values) -> R:
        """As `validate`, for a row that was drawn."""
        return self._construct(values) if self._fits(values) else self.validate(values)

    def _fits(self, values: Values) -> bool:
        """Whether drawn values need no validating."""
        if not self._trust_draws or len(values) != len(self.columns):
            return False
        for column, places in self._exact.items():
            if type(amount := values[column]) is not Decimal:
                return False
            if not amount.same_quantum(places.unit):
                if (padded := amount.quantize(places.unit)) != amount:
                    return False
                values[column] = padded
        return True

    def changed(self, row: R, values: Values) -> R:
        """The row with these values. A sum that is already exact, such as a new balance, needs no validating."""
        for column, value in values.items():
            places = self._bare_sums.get(column) if type(value) is Decimal else None
            if places is None or not places.holds(value):
                return self.validate(row.__dict__ | values)
        return self._construct(row.__dict__ | values)

    def _construct(self, values: Values) -> R:
        """What `model_construct` does, which takes longer than validating."""
        row = object.__new__(self._built)
        _SET_VALUES(row, values)
        _SET_GIVEN(row, self._all_set)
        _SET_EXTRA(row, None)
        _SET_PRIVATE(row, None)
        return row

    def encode(self, values: Values) -> list[Any]:
        record = list(self._pick(values))
        for index, encode in self._encoded:
            if record[index] is not None:
                record[index] = encode(record[index])
        return record

    def sort(self, rows: list[R]) -> None:
        rows.sort(key=self._plain_key or self.sort_key, reverse=self.newest_first)

    def sort_key(self, row: Row) -> tuple[Any, ...]:
        value = row.__dict__[self._order]
        return value is not None, value.casefold() if type(value) is str else value, row.id

    def where(self, clause: sa.ColumnElement[bool]) -> Query[R]:
        """A query for `World.select`, built on `table.sql.c` and `sqlalchemy.bindparam`. Make it once, at import."""
        keys = self._stored[self._order], self.sql.c.id
        order = [key.desc() if self.newest_first else key for key in keys]
        compiled = sa.select(self.sql.c.id).where(clause).order_by(*order).compile(dialect=_NAMED)
        return Query(self, str(compiled), {k: b.value for b, k in compiled.bind_names.items() if not b.required})

    @cached_property
    def insert(self) -> str:
        values: Values = {column.name: sa.bindparam(column.name) for column in self._stored.values()}
        return _compile(sa.insert(self.sql).values(values))

    @cached_property
    def clear(self) -> str:
        return _compile(sa.delete(self.sql))

    @cached_property
    def drop(self) -> str:
        return str(sa.schema.DropTable(self.sql, if_exists=True).compile(dialect=DIALECT))

    @cached_property
    def create(self) -> str:
        return str(sa.schema.CreateTable(self.sql).compile(dialect=DIALECT))


@dataclass(frozen=True)
class Query(Generic[R]):
    table: Table[R]
    sql: str
    constants: Values

    def bind(self, parameters: Values) -> Values:
        return {name: for_sql(value) for name, value in (self.constants | parameters).items()}


def for_sql(value: Any) -> Any:
    """A value as a query compares it with a column."""
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, (date, time)):
        return value.isoformat()
    return value if value is None or isinstance(value, (int, float, str)) else to_json(value).decode()


def _compile(statement: sa.ClauseElement) -> str:
    return str(statement.compile(dialect=DIALECT))
