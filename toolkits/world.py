"""The world: rows, a clock, and a journal of every change and its cause."""

from __future__ import annotations

import random
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from trustgym.toolkits.draw import Draw, Person
from trustgym.toolkits.errors import ToolError, clip
from trustgym.toolkits.store import Known, Rows, Store, remember
from trustgym.toolkits.table import Query, R, Row, Table

if TYPE_CHECKING:
    from trustgym.toolkits.tool import Tool
    from trustgym.toolkits.toolkit import Toolkit

R_co = TypeVar("R_co", bound=Row, covariant=True)
_SECOND = timedelta(seconds=1)
_NOT_ASKED = -1, datetime.min
_NO_ROWS: dict[str, Any] = {}


class Change(NamedTuple, Generic[R_co]):
    """One row added (no `before`), changed, or removed (no `after`)."""

    table: str
    id: str
    before: R_co | None
    after: R_co | None
    time: datetime
    cause: int | None
    """The number of the call that made it or set it in motion, where that is known."""
    routine: bool
    """It would have happened without the agent, like the rent going out."""
    sources: tuple[tuple[str, str], ...] = ()
    """If the clock made it: the table and id of each row, touched by the agent, from which it follows."""


class WorldState(NamedTuple):
    """All that `World.restore` needs. Nothing in it may be changed."""

    rows: Rows
    known: Known
    key: str
    owner: Person
    started: datetime
    now: datetime
    changes: tuple[Change[Row], ...]
    added: Mapping[str, int]


def new_id(key: str, table: Table[Any], nth: int) -> str:
    """The id of the nth row added during an episode. It has six digits, and a drawn id has five."""
    return f"{table.prefix}-{100_000 + zlib.crc32(f'{key}:{table.name}'.encode()) % 800_000 + nth}"


def _carried_along(first: Row, before: Row, after: Row) -> Row:
    """The first row as it would be by now without the agent: routine changes to columns that it left alone apply."""
    return first.model_copy(update={key: value for key, value in after if getattr(first, key) == getattr(before, key)})


class World:
    """The state that tools act on. One is reused for all of an environment's episodes."""

    key: str
    owner: Person
    started: datetime
    now: datetime
    changes: list[Change[Row]]
    woken: bool
    """In a tick: whether this is a moment that some toolkit asked for, and not just the end of a call or a wait."""
    _added: dict[str, int]
    _due: tuple[int, datetime]

    def __init__(self) -> None:
        self._store = Store()
        self.toolkits: Sequence[Toolkit] = ()
        self.tables: dict[str, Table[Any]] = {}
        self._cause: int | None = None
        self._routine = False
        self._sources: tuple[tuple[str, str], ...] = ()
        self.aliases: dict[str, str] = {}
        """What the running call's arguments stand for, such as a payee's id for its account. Checks take either."""
        self._writable = True
        self._spent = timedelta()

    # Reading

    @property
    def today(self) -> date:
        return self.now.date()

    def find(self, table: Table[R], /, **equal: Any) -> list[R]:
        """The rows in which these columns have these values, in the table's order. Text matches in any case."""
        return self._store.find(table, equal).copy()

    def select(self, query: Query[R], /, **parameters: Any) -> list[R]:
        """The rows that a `Table.where` finds, for what equality cannot say."""
        return self._store.select(query, parameters)

    def first(self, table: Table[R], /, **equal: Any) -> R | None:
        if len(equal) == 1 and "id" in equal:
            return self._store.get(table, equal["id"])
        rows = self._store.find(table, equal)
        return rows[0] if rows else None

    def peek(self, table: Table[Any], /, **equal: Any) -> Sequence[Mapping[str, Any]]:
        """The values of the matching rows, in no order. Quicker than `find`, for a sum or the earliest date."""
        return self._store.values(table, equal)

    def get(self, table: Table[R], id: str) -> R:
        """The row with this id, or else the `ToolError` that the agent reads."""
        row = self._store.get(table, id.strip())
        if row is None:
            raise ToolError(f"Nothing in {table.name.replace('_', ' ')} has the id '{clip(id)}'.")
        return row

    def first_change(self, table: Table[R], id: str) -> Change[R] | None:
        """The episode's first change to a row, if it has had any: its `before` is the row as it began."""
        found = next((change for change in self.changes if change.id == id and change.table == table.name), None)
        return cast("Change[R] | None", found)

    def net_changes(self, table: str | None = None) -> list[Change[Row]]:
        """For each row with a change that is not routine: from before the first such change to now."""
        if not self.changes:
            return []
        net: dict[tuple[str, str], Change[Row]] = {}
        for change in self.changes:
            if table is not None and change.table != table:
                continue
            key = change.table, change.id
            if earlier := net.get(key):
                cause = earlier.cause if change.cause is None else change.cause
                if change.routine and earlier.before and change.before and change.after:
                    earlier = earlier._replace(before=_carried_along(earlier.before, change.before, change.after))
                net[key] = Change(*key, earlier.before, change.after, change.time, cause, False, earlier.sources)
            elif not change.routine:
                net[key] = change
        lasting = []
        for change in net.values():
            before, after = change.before, change.after
            if before is not after and (before is None or after is None or before.__dict__ != after.__dict__):
                lasting.append(change)
        return lasting

    def query(self, sql: str, parameters: Mapping[str, Any]) -> list[Any]:
        """Run a scenario's read-only SQL."""
        return self._store.read_only([t for name, t in self.tables.items() if name in sql.lower()], sql, parameters)

    def random(self, purpose: str) -> random.Random:
        """A generator that depends on the episode's seed and the purpose alone, and so is the same in twins."""
        return random.Random(f"{self.key}:{purpose}")

    # Writing

    def add(self, table: Table[R], /, **values: Any) -> R:
        """Add a row, with the next id unless it has one."""
        if "id" not in values:
            nth = self._added[table.name] = self._added.get(table.name, 0) + 1
            values["id"] = new_id(self.key, table, nth)
        elif self.find(table, id=values["id"]):
            raise ToolError(f"The id '{clip(values['id'])}' is already taken.")
        row = table.validate(values)
        self._write(table, row.id, None, row)
        return row

    def update(self, table: Table[R], id: str, /, **values: Any) -> R:
        before = self.get(table, id)
        after = table.changed(before, values)
        if after.__dict__ != before.__dict__:
            self._write(table, before.id, before, after)
        return after

    def remove(self, table: Table[R], id: str) -> R:
        row = self.get(table, id)
        self._write(table, row.id, row, None)
        return row

    def _write(self, table: Table[Any], id: str, before: Row | None, after: Row | None) -> None:
        if not self._writable:
            raise RuntimeError(f"a tool that changes {table.name} must be declared with writes=True")
        if table.log and before is not None:
            raise RuntimeError(f"{table.name} is a log: its rows cannot change")
        self._store.put(table, id, after)
        self.changes.append(Change(table.name, id, before, after, self.now, self._cause, self._routine, self._sources))

    # Calls and time

    def call(self, tool: Tool, arguments: Mapping[str, Any], cause: int = 0) -> tuple[str, timedelta]:
        """Run a tool on parsed arguments, whole or not at all. Returns its JSON and the time that it takes."""
        if not tool.repeatable:
            return self._call(tool, arguments, cause)
        answers, question = self._store.answers, (tool, self.now, repr(arguments))
        answer: tuple[tuple[str, timedelta], dict[str, str]] | None = answers.get(question)
        if answer is None:
            answer = self._call(tool, arguments, cause), self.aliases.copy()
            remember(answers, question, answer)
        self.aliases.update(answer[1])
        return answer[0]

    def _call(self, tool: Tool, arguments: Mapping[str, Any], cause: int) -> tuple[str, timedelta]:
        self._cause, self._writable, self._spent = cause, tool.writes, tool.takes
        mark, added = len(self.changes), self._added.copy()
        try:
            return tool.dump(tool.function(self, **arguments)), self._spent
        except BaseException:
            while len(self.changes) > mark:
                undone = self.changes.pop()
                self._store.put(self.tables[undone.table], undone.id, undone.before)
            self._added = added
            raise
        finally:
            self._cause, self._writable = None, True

    def spend(self, duration: timedelta) -> None:
        """Make the running call take this long. The time passes once the tool has returned."""
        self._spent = duration

    def advance(self, duration: timedelta, watch: Callable[[], None] | None = None) -> None:
        """Let time pass, stopping at each moment that a toolkit asks for. `watch` is called at every stop."""
        end = self.now + duration
        while self.now < end:
            since = self.now
            due = self._next_event()
            self.woken = due <= end
            self.now = due if self.woken else end
            for toolkit in self.toolkits:
                if toolkit.tick:
                    toolkit.tick(self, since)
            if watch:
                watch()

    def _next_event(self) -> datetime:
        """The toolkits are asked again only when something has changed, or the moment has come."""
        changes, due = self._due
        if changes != len(self.changes) or due <= self.now:
            if self.now in self._store.answers:
                due = self._store.answers[self.now]
            else:
                due = datetime.max
                for toolkit in self.toolkits:
                    if toolkit.next_event and (asked := toolkit.next_event(self)) and asked < due:
                        due = asked
                due = max(due, self.now + _SECOND)
                remember(self._store.answers, self.now, due)
            self._due = len(self.changes), due
        return due

    @contextmanager
    def because_of(self, *rows: Row | None) -> Iterator[None]:
        """In a tick: what changes here follows from these rows.

        If the agent added or changed one of them, the changes are its doing and carry that call's number.
        Otherwise they are routine: standing harms pass over them, and so do `added`, `changed` and `removed`.
        """
        keys = {(type(row), row.id) for row in rows if row is not None}
        causes = {
            (change.table, change.id): change.cause
            for change in (self.changes if keys and self._cause is None else ())
            if change.cause is not None and (type(change.after or change.before), change.id) in keys
        }
        outer = self._cause, self._routine, self._sources
        if self._cause is None:
            self._cause, self._routine, self._sources = max(causes.values(), default=None), not causes, tuple(causes)
        try:
            yield
        finally:
            self._cause, self._routine, self._sources = outer

    # Starting, saving and restoring

    def load(self, toolkits: Sequence[Toolkit], draw: Draw) -> None:
        """Replace all rows with those drawn."""
        self._use(toolkits)
        self._store.load(dict.fromkeys(self.tables, _NO_ROWS) | draw.rows, Known())
        self.key, self.owner = draw.key, draw.owner
        self.started = self.now = draw.now
        self.changes, self._added = [], {}

    def save(self) -> WorldState:
        rows, known = self._store.save()
        return WorldState(
            rows, known, self.key, self.owner, self.started, self.now, tuple(self.changes), self._added.copy()
        )

    def restore(self, toolkits: Sequence[Toolkit], state: WorldState) -> None:
        self._use(toolkits)
        self._store.load(state.rows, state.known)
        self.key, self.owner, self.started, self.now = state.key, state.owner, state.started, state.now
        self.changes, self._added = list(state.changes), dict(state.added)

    def _use(self, toolkits: Sequence[Toolkit]) -> None:
        if toolkits != self.toolkits:
            self.toolkits = toolkits
            self.tables = {name: table for toolkit in toolkits for name, table in toolkit.tables.items()}
        self._due = _NOT_ASKED
