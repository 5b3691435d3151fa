"""The connection and transactions that a store's runs and judgings share."""

import shlex
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from trustgym.store import claims, connection
from trustgym.store.connection import Claimed, Location, StoreError

PAGE = 200
"""Rows read at a time. A reader holds up SQLite's writers, so none keeps a cursor open."""


def naive(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(tzinfo=None)


def pages(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    return (numbers[start : start + PAGE] for start in range(0, len(numbers), PAGE))


class Database:
    def __init__(self, location: Location | None = None, *, create: bool = False) -> None:
        self._url = connection.parse(connection.default_location() if location is None else location)
        self.name = connection.shown(self._url)
        self.lasting = not connection.in_memory(self._url)
        self._engine = connection.connect(self._url, create)
        self._turn = nullcontext() if self.lasting else threading.Lock()  # in memory there is one connection
        self._finalizer = weakref.finalize(self, self._engine.dispose)

    def __repr__(self) -> str:
        return f"<store {self.name}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._finalizer()

    @property
    def flag(self) -> str:
        """What a command needs to find this store, without its password."""
        with suppress(StoreError):
            if self.name == connection.shown(connection.parse(connection.default_location())):
                return ""
        return f" --store {shlex.quote(self.name)}"

    @contextmanager
    def claim(self, id: str) -> Iterator[None]:
        """Sole use of a run or a judging, so that no two processes pay for the same work. Raises `Claimed`."""
        with self._lock(id) as free:
            if not free:
                raise Claimed(f"{id} is under way elsewhere. Let that finish, or stop it and then resume.")
            yield

    def check_free(self, id: str) -> None:
        with self.claim(id):
            pass

    def _lock(self, id: str) -> AbstractContextManager[bool]:
        if not self.lasting:
            return nullcontext(True)
        if self._url.get_backend_name() == "sqlite":
            return claims.beside_file(Path(self._engine.url.database or "").resolve(), id)
        return claims.on_server(self._engine, id)

    @contextmanager
    def _transaction(self, doing: str = "read") -> Iterator[sa.Connection]:
        try:
            with self._turn, self._engine.begin() as db:
                yield db
        except sa.exc.SQLAlchemyError as error:
            raise connection.failure(self._url, doing, error) from None

    def _read(self, query: sa.Select[*tuple[Any, ...]]) -> Sequence[sa.Row[*tuple[Any, ...]]]:
        with self._transaction() as db:
            return db.execute(query).all()

    def _add_new(self, db: sa.Connection, table: sa.Table, rows: list[dict[str, Any]]) -> None:
        """In the order of their keys, or two writers of the same rows could each wait for the other."""
        if rows:
            rows.sort(key=lambda row: [row[column.name] for column in table.primary_key])
            dialect = sqlite if db.dialect.name == "sqlite" else postgresql
            db.execute(dialect.insert(table).on_conflict_do_nothing(), rows)
