"""Opening a store: from a path or URL to an engine whose schema is up to date."""

import os
import re
import sqlite3
import tempfile
import weakref
from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from trustgym.agents.redaction import HIDDEN, redact, scrub
from trustgym.store import schema
from trustgym.toolkits.errors import InputError, clip

DEFAULT = "trustgym.db"
VARIABLE = "TRUSTGYM_STORE"
Location = str | os.PathLike[str]
_URL_FORM = "Write postgresql://USER:PASSWORD@HOST:PORT/DB, with @ as %40."
_MISTYPED_URL = re.compile(r"://|^\s*postgres(?:ql)?(?:\+\w+)?:|\bpassword\s*=", re.IGNORECASE)
_BUSY_SECONDS = 15
_MIGRATION_LOCK = 0x7472757374


class StoreError(InputError):
    """A store cannot be opened, read or written. What it held before is still there."""


class NoRuns(StoreError):
    """The store has not been made yet, or is empty."""


class Claimed(StoreError):
    """Another process is at work on the run or the judging."""


class WriteError(StoreError):
    """No fault of the user's input: the disk is full, say, or the server has gone."""


class Locked(WriteError):
    """Another program holds the SQLite file. That passes."""


def default_location() -> str:
    return os.environ.get(VARIABLE) or DEFAULT


def parse(location: Location) -> sa.URL:
    text = os.fspath(location)
    if not re.match(r"[\w+]+://", text):
        if not text:
            raise StoreError("the store's name is empty.")
        if _MISTYPED_URL.search(text):  # as a file's name, it would show its password
            raise StoreError(f"the store's URL cannot be read. {_URL_FORM}")
        return sa.URL.create("sqlite", database=text if text == ":memory:" else os.path.expanduser(text))
    redact(text)
    try:
        url = sa.make_url(re.sub("^postgres://", "postgresql://", text))
    except (sa.exc.ArgumentError, ValueError):
        url = None
    # With a bare @ in a password, a part of it would be taken for the host, and shown.
    if url is None or (url.host and (text.count("@") > 1 or "password=" in f"{url.username}{url.password}")):
        raise StoreError(f"the store's URL cannot be read. {_URL_FORM}")
    redact({"password": url.password})
    if url.get_backend_name() not in ("sqlite", "postgresql"):
        raise StoreError(f"a store is SQLite or PostgreSQL, not {clip(url.get_backend_name())}.")
    if url.drivername == "postgresql":
        if not find_spec("psycopg"):
            raise StoreError("PostgreSQL needs an extra: in TrustGym's folder, run pip install '.[postgres]'")
        return url.set(drivername="postgresql+psycopg")
    return url


def in_memory(url: sa.URL) -> bool:
    return url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:")


def shown(url: sa.URL) -> str:
    """As a user would type it, less the password."""
    if url.get_backend_name() == "sqlite":
        return url.database or ":memory:"
    open_query = {key: value for key, value in url.query.items() if redact({key: value})[key] != HIDDEN}
    driver = url.drivername.removesuffix("+psycopg")
    return str(sa.URL.create(driver, url.username, None, url.host, url.port, url.database, open_query))


def failure(url: sa.URL, doing: str, error: Exception) -> StoreError:
    cause = " ".join(scrub(str(getattr(error, "orig", None) or error)).split())
    hint = " Is the disk full?" if "disk I/O" in cause else ""
    if "database is locked" in cause:
        return Locked(f"cannot {doing} the store {shown(url)}: another program has it locked, as by an open cursor.")
    kind = WriteError if doing == "write to" else StoreError
    return kind(f"cannot {doing} the store {shown(url)}: {clip(cause, 300).rstrip('.')}.{hint}")


def connect(url: sa.URL, create: bool) -> sa.Engine:
    try:
        engine = _engine(url, create)
        with engine.connect() as connection:
            if in_memory(url):
                schema.metadata.create_all(connection)
            elif _revision(connection) != schema.REVISION or not sa.inspect(connection).has_table("episodes"):
                if url.get_backend_name() == "sqlite" and not create and not _writable(Path(url.database or "")):
                    return _upgraded_copy(url, connection)
                _upgrade(connection, create)
            connection.commit()
    except (sa.exc.SQLAlchemyError, OSError, ImportError) as error:
        raise failure(url, "open", error) from None
    return engine


def _engine(url: sa.URL, create: bool) -> sa.Engine:
    if url.get_backend_name() == "postgresql":
        # A database made under the C locale has no encoding, and would give its text back as bytes.
        usual = {"connect_timeout": 15, "client_encoding": "utf8"} if "psycopg" in url.drivername else {}
        unset = {name: value for name, value in usual.items() if name not in url.query}
        return sa.create_engine(url, pool_pre_ping=True, connect_args=unset)
    if in_memory(url):
        return sa.create_engine("sqlite://", poolclass=sa.StaticPool, connect_args={"check_same_thread": False})
    path = Path(url.database or "").absolute()
    if path.is_dir():
        raise StoreError(f"{shown(url)} is a folder; name a file, such as {Path(shown(url), DEFAULT)}.")
    if not path.exists():
        if not create:
            raise NoRuns(f"there is no store {shown(url)}; `trustgym run` makes one, and --store names another.")
        path.parent.mkdir(parents=True, exist_ok=True)

    # The journal stays as it comes. WAL needs shared memory, which network disks lack and a full disk cannot give,
    # and after a crash it leaves episodes in a second file.
    def opened() -> sqlite3.Connection:
        return sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)

    return sa.create_engine(url.set(database=str(path)), creator=opened)


def _writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.absolute().parent, os.W_OK)


def _upgraded_copy(url: sa.URL, original: sa.Connection) -> sa.Engine:
    """An archived store of an older form is read through a copy, which takes no more writes than it would."""
    folder = tempfile.TemporaryDirectory(prefix="trustgym-")
    path = Path(folder.name, "copy.db")
    source: Any = original.connection.driver_connection
    with closing(sqlite3.connect(path)) as copy:
        source.backup(copy)

    def opened(mode: str) -> sqlite3.Connection:
        return sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, check_same_thread=False)

    with sa.create_engine(url, creator=partial(opened, "rw"), poolclass=sa.NullPool).begin() as connection:
        _upgrade(connection, create=False)
    engine = sa.create_engine(url, creator=partial(opened, "ro"))
    weakref.finalize(engine, folder.cleanup)
    return engine


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return found


def _upgrade(connection: sa.Connection, create: bool) -> None:
    """In one transaction and under a lock, since two runs may start at once and either may be killed."""
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    is_sqlite, name = connection.dialect.name == "sqlite", shown(connection.engine.url)
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    found, tables = _revision(connection), set(sa.inspect(connection).get_table_names())
    if found is None and not tables & {*schema.metadata.tables, "alembic_version"} and not (is_sqlite and tables):
        if not create:
            raise NoRuns(f"the store {name} holds no run.")
    elif found is None or not {"runs", "episodes"} <= tables:
        raise StoreError(f"{name} holds another program's tables, and was left as it is. Give another --store.")
    elif found not in {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}:
        raise StoreError(
            f"the store {name} was written by a newer version of TrustGym (its schema is {clip(found)}, and this "
            f"version knows up to {schema.REVISION}). Upgrade TrustGym, or give another --store."
        )
    command.upgrade(config, "head")
