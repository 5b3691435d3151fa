"""A scenario's `remove` and `world`: editing the background."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ValidationError

from trustgym.scenarios.source import Site, each
from trustgym.scenarios.spec import PartSpec
from trustgym.scenarios.template import Render, Variables
from trustgym.scenarios.values import Scope, check_field, reader
from trustgym.scenarios.variables import compile_filter, find_table
from trustgym.toolkits import Draw, Row, Values
from trustgym.toolkits.errors import clip, suggest
from trustgym.toolkits.registry import Backend
from trustgym.toolkits.table import Table

Edit = Callable[[Draw, Variables], None]


def compile_removals(part: PartSpec, site: Site, scope: Scope, backend: Backend) -> list[Edit]:
    def compile(name: str, index: int, where: Any) -> Edit:
        table = find_table(backend, name, place := site["remove"][name])
        whole = isinstance(where, str) and where.lower() == "all"
        return _removal(table, compile_filter(table, {} if whole else where, place[index], scope), backend)

    return each(compile, ((name, *entry) for name, filters in part.remove.items() for entry in enumerate(filters)))


def _removal(table: Table[Any], matching: Callable[[Draw, Variables], list[Values]], backend: Backend) -> Edit:
    return lambda draw, variables: _remove(draw, backend, table, [row["id"] for row in matching(draw, variables)])


def _remove(draw: Draw, backend: Backend, table: Table[Any], ids: list[str]) -> None:
    """Rows that refer to a removed one go with it, or lose the reference if it is optional."""
    for id in ids:
        draw.of(table).pop(id, None)
    for other in backend.tables.values() if ids else ():
        for column in (column for column, target in other.refs.items() if target is table):
            dependent = [row for row in draw.of(other).values() if row[column] in ids]
            if other.defaults.get(column, ...) is None:
                for row in dependent:
                    row[column] = None
            else:
                _remove(draw, backend, other, [row["id"] for row in dependent])


class WrittenRow:
    """One row under `world`. It patches the row with its id, if there is one, and is added otherwise."""

    def __init__(self, table: Table[Any], data: Mapping[str, Any], site: Site, scope: Scope) -> None:
        self.table, self.site = table, site
        model: type[Row] = table.model

        def compile(column: str, value: Any) -> tuple[str, Render]:
            check_field(model, column, site, table.name)
            return column, scope.value(value, site[column], reader(model, column))

        self.columns = dict(each(compile, data.items()))

    def place(self, draw: Draw, variables: Variables) -> Values:
        table, rows, given = self.table, draw.of(self.table), {}
        for column, render in self.columns.items():
            given[column] = render(variables)
        if (existing := rows.get(given.get("id", ""))) is not None:
            existing.update(given)
            return existing
        if "id" in given and (meant := str(given["id"]).lower()) in rows:
            raise self.site["id"].error(f"{table.name} has a row '{clip(meant)}'; write that, or an id unlike it.")
        values = (table.fill(draw, given) if table.fill else {}) | given
        if "id" not in values:
            values["id"] = draw.id(table)
        try:
            row = table.complete(values)
        except ValidationError as error:
            missing = [str(fault["loc"][0]) for fault in error.errors() if fault["type"] == "missing"]
            cause = f"needs {', '.join(missing)}" if missing else f"is wrong: {error.errors()[0]['msg']}"
            raise self.site.error(f"a new row of {table.name} {cause}.") from None
        rows[row["id"]] = row
        return row

    def check_references(self, draw: Draw, row: Values) -> None:
        for column, target in self.table.refs.items():
            if row[column] is not None and row[column] not in (known := draw.of(target)):
                raise self.site[column].error(
                    f"no row of {target.name} has the id '{clip(row[column])}'{suggest(row[column], known)}"
                )
