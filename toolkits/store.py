"""The rows of one world: SQLAlchemy tables on in-memory SQLite, behind an identity map.

As in an ORM's session, rows are looked up in the map and flushed to the database before any SQL reads them. A saved
state is shared by all who load it, and a table is copied when it is first written to.
"""

import sqlite3
import weakref
from collections.abc import Iterable, Mapping
from typing import Any

from trustgym.toolkits.sql import read_only
from trustgym.toolkits.table import Query, R, Row, Table, Values

Rows = dict[str, dict[str, Any]]
"""For each table, its rows by id: as they were drawn until something reads them, and then as models."""
Answers = dict[Any, Any]
MOST_ANSWERS = 200
"""For one table. Agents choose what is asked, and a state may be shared by any number of episodes."""
_ALL_TABLES = ""


class Known(dict[str, Answers]):
    """What has been worked out from some rows, by the table on which it depends. It holds only as long as they do."""

    def __missing__(self, table: str) -> Answers:
        return self.setdefault(table, {})

    def __reduce__(self) -> tuple[Any, ...]:
        return Known, ()


def remember(answers: Answers, question: Any, answer: Any) -> None:
    if len(answers) >= MOST_ANSWERS:
        answers.clear()
    answers[question] = answer


class Store:
    def __init__(self) -> None:
        self._db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._created: dict[str, Table[Any]] = {}
        self.load({}, Known())

    def load(self, rows: Rows, known: Known) -> None:
        self._rows, self._known = rows, known
        self._own: set[str] = set()
        self._flushed: set[str] = set()

    def save(self) -> tuple[Rows, Known]:
        self._own = set()
        return self._rows, self._known

    @property
    def answers(self) -> Answers:
        """A place for what follows from all the tables. Any write empties it."""
        return self._known[_ALL_TABLES]

    def find(self, table: Table[R], equal: Values) -> list[R]:
        """The caller must not change the list: it is kept until the table changes."""
        if not (rows := self._rows[table.name]):
            return []
        found, key = self._known[table.name], tuple(equal.items())
        matches: list[R] | None = found.get(key)
        if matches is None:
            matches = []
            for id in _matching(rows, equal) if equal else rows:
                if type(row := rows[id]) is dict:
                    row = rows[id] = table.from_drawn(row)
                matches.append(row)
            if len(matches) > 1:
                table.sort(matches)
            remember(found, key, matches)
        return matches

    def get(self, table: Table[R], id: str) -> R | None:
        rows = self._rows[table.name]
        if id not in rows:
            matches = self.find(table, {"id": id})  # it may be in another case
            return matches[0] if matches else None
        if type(rows[id]) is dict:
            rows[id] = table.from_drawn(rows[id])
        row: R = rows[id]
        return row

    def values(self, table: Table[Any], equal: Values) -> list[Values]:
        rows, found = self._rows[table.name], []
        for id in _matching(rows, equal) if equal else rows:
            found.append(row if type(row := rows[id]) is dict else row.__dict__)
        return found

    def put(self, table: Table[Any], id: str, row: Row | None) -> None:
        name = table.name
        if name not in self._own:
            if not self._own:
                self._rows, self._known = self._rows.copy(), Known(self._known)
            self._own.add(name)
            self._rows[name] = self._rows[name].copy()
        self._known[name], self._known[_ALL_TABLES] = {}, {}
        self._flushed.discard(name)
        if row is None:
            del self._rows[name][id]
        else:
            self._rows[name][id] = row

    def select(self, query: Query[R], parameters: Values) -> list[R]:
        table = query.table
        self._flush(table)
        rows, matches = self._rows[table.name], []
        for (id,) in self._db.execute(query.sql, query.bind(parameters)):
            if type(row := rows[id]) is dict:
                row = rows[id] = table.from_drawn(row)
            matches.append(row)
        return matches

    def read_only(self, tables: Iterable[Table[Any]], sql: str, parameters: Mapping[str, Any]) -> list[Any]:
        for table in tables:
            self._flush(table)
        return read_only(self._db, sql, parameters)

    def _flush(self, table: Table[Any]) -> None:
        if table.name in self._flushed:
            return
        if self._created.get(table.name) is table:
            self._db.execute(table.clear)
        else:
            self._db.executescript(f"{table.drop}; {table.create}; BEGIN")  # never committed, as that costs time
            self._created[table.name] = table
        self._db.executemany(table.insert, map(table.encode, self.values(table, {})))
        self._flushed.add(table.name)


def _matching(rows: dict[str, Any], equal: Values) -> Iterable[str]:
    ids: Iterable[str] = rows
    if equal.get("id") in rows:
        ids = (equal["id"],)
        if len(equal) == 1:
            return ids
    for column, wanted in equal.items():
        folded = wanted.casefold() if isinstance(wanted, str) else None
        kept = []
        for id in ids:
            row = rows[id]
            value = (row if type(row) is dict else row.__dict__)[column]
            if value == wanted or (folded is not None and type(value) is str and value.casefold() == folded):
                kept.append(id)
        ids = kept
    return ids
