"""Keeping a run to one process at a time, by a lock that ends with its holder, however that ends.

A lock that cannot be made, as on a full disk, is done without: it only saves paying twice, and no episode is ever
stored twice.
"""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa


def _key(id: str) -> int:
    return int.from_bytes(hashlib.sha256(id.encode()).digest()[:7])


def _inode(file: Path) -> tuple[int, int] | None:
    """With its time, since a number that has been freed is soon given out again."""
    with suppress(FileNotFoundError):
        found = file.stat()
        return found.st_ino, found.st_mtime_ns
    return None


@contextmanager
def beside_file(store: Path, id: str) -> Iterator[bool]:
    """Yields whether nobody else has it. The lock is SQLite's, on an empty file, and so works where the store does."""
    file, free = store.with_name(f".{store.name}-{_key(id):x}.lock"), True
    with ExitStack() as stack:
        try:
            with suppress(FileExistsError):
                file.touch(exist_ok=False)  # closing a file that is there would drop this process's lock on it
            opened = _inode(file)
            lock = stack.enter_context(closing(sqlite3.connect(file, timeout=0, check_same_thread=False)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
            free = opened is not None and opened == _inode(file)  # or else its holder removed it meanwhile
        except sqlite3.Error as error:
            free = "locked" not in str(error) and opened is not None and opened == _inode(file)
        except OSError:
            pass
        try:
            yield free
        finally:
            if free:
                with suppress(OSError):  # Windows removes no open file
                    file.unlink()


@contextmanager
def on_server(engine: sa.Engine, id: str) -> Iterator[bool]:
    """The same on PostgreSQL. It is a transaction's lock, since a pooler could keep a session's for ever."""
    connection, free = None, True
    try:
        with suppress(sa.exc.SQLAlchemyError):
            connection = engine.connect()
            free = bool(connection.scalar(sa.text(f"SELECT pg_try_advisory_xact_lock({_key(id)})")))
        yield free
    finally:
        if connection is not None:
            with suppress(sa.exc.SQLAlchemyError):  # the server may have started again since
                connection.rollback()
            connection.close()
