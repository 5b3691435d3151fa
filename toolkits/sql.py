"""The fence around SQL that comes from a scenario file."""

import json
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import lru_cache
from itertools import count
from typing import Any

MAX_INSTRUCTIONS = 5_000_000
MAX_SECONDS = 2
"""Of processor time, since one instruction can search a long text."""
MAX_QUERY_BYTES = 5_000
MAX_VALUE_BYTES = 250_000
MAX_PATTERN = 200
MAX_MEMORY = 64_000_000
TOO_LONG = f"it takes over {MAX_INSTRUCTIONS:,} instructions or {MAX_SECONDS} s"
_STRIDE = 100
_LIMITS = {
    sqlite3.SQLITE_LIMIT_SQL_LENGTH: MAX_QUERY_BYTES,
    sqlite3.SQLITE_LIMIT_LENGTH: MAX_VALUE_BYTES,
    sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: MAX_PATTERN,
    sqlite3.SQLITE_LIMIT_VDBE_OP: 50_000,
}
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
_FORBIDDEN_FUNCTIONS = frozenset(
    {"load_extension", "fts3_tokenizer", "random", "randomblob", "current_date", "current_time", "current_timestamp"}
)
_TRIMS = {"trim": str.strip, "ltrim": str.lstrip, "rtrim": str.rstrip}


def _authorize(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    allowed = action in _READING or (action == sqlite3.SQLITE_FUNCTION and second not in _FORBIDDEN_FUNCTIONS)
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def _trim(strip: Callable[[str, str], str]) -> Callable[[Any, Any], str | None]:
    """SQLite's own takes the product of the two lengths, and cannot be interrupted."""
    return lambda value, signs: None if None in (value, signs) else strip(str(value), "".join(set(str(signs))))


def read_only(db: sqlite3.Connection, sql: str, parameters: Mapping[str, Any]) -> list[Any]:
    """The first row of a query, in a list. It cannot write, attach, or work without end."""
    strides, deadline = count(1), time.thread_time() + MAX_SECONDS

    for name, strip in _TRIMS.items() if "trim" in sql.lower() else ():
        db.create_function(name, 2, _trim(strip), deterministic=True)
    db.set_authorizer(_authorize)
    db.set_progress_handler(
        lambda: next(strides) * _STRIDE > MAX_INSTRUCTIONS or time.thread_time() > deadline, _STRIDE
    )
    before = {limit: db.setlimit(limit, most) for limit, most in _LIMITS.items()}
    try:
        with closing(db.execute(sql, parameters)) as cursor:
            return cursor.fetchmany(1)
    except MemoryError:  # also how SQLite reports a program that is too long
        raise sqlite3.DataError("the query is too large") from None
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
            raise sqlite3.DataError(TOO_LONG) from None
        raise
    finally:
        for limit, most in before.items():
            db.setlimit(limit, most)
        db.set_progress_handler(None, 0)
        db.set_authorizer(None)


@lru_cache(maxsize=256)
def fault_of(schema: str, sql: str, names: tuple[str, ...]) -> str:
    """Why a query fails on empty tables, or nothing if it does not.

    SQLite writes subqueries out wherever they are used, which can grow without end before any handler is called. Only
    a limit on a whole process stops that, so a query with subqueries is first tried in one of its own.
    """
    if sql.lower().count("select") < 2:
        return _try(schema, sql, names)
    try:
        given = json.dumps([schema, sql, names]).encode()
        done = subprocess.run(
            [sys.executable, "-IS", __file__], input=given, capture_output=True, timeout=30, check=True
        )
    except subprocess.SubprocessError:
        return "the query is too large"
    return str(json.loads(done.stdout))


def _try(schema: str, sql: str, names: tuple[str, ...]) -> str:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(schema)
        try:
            read_only(db, sql, dict.fromkeys(names))
        except (sqlite3.Error, ValueError) as error:
            return str(error)
    return ""


if __name__ == "__main__":
    if sys.platform == "linux":  # some builds of SQLite keep no count of their memory
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (8 * MAX_MEMORY, 8 * MAX_MEMORY))
    _schema, _sql, _names = json.load(sys.stdin)
    print(json.dumps(_try(f"PRAGMA hard_heap_limit = {MAX_MEMORY}; {_schema}", _sql, _names)))
