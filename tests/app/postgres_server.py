"""A real PostgreSQL server, on loopback and with passwords."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from tests.app.commands import PATIENCE, free_port, wait_until

PASSWORD = "Zq7x@Kv9w:Jr3t/Hy5u#Bn2m?Wd8s%41 Xc4f"


def _programs():
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (packaged and packaged[-1])
    assert initdb, "PostgreSQL's initdb is not installed; .ci/install-programs installs it."
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self, folder):
        self.port, self._folder, self._names = free_port(), folder, itertools.count()
        self._how = {"cwd": folder}
        (folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:  # the server will not run as root
            self._how |= {"user": "nobody", "extra_groups": []}
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        settings = "--username=gym", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"
        subprocess.run([_programs() / "initdb", "--no-sync", *settings, "data"], check=True, **self._how)

    def start(self):
        command = _programs() / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"
        ready = _programs() / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port), "-U", "gym"
        self._process = subprocess.Popen(command, **self._how)
        wait_until(lambda: self._process.poll() is not None or not subprocess.run(ready).returncode)
        assert self._process.poll() is None

    def crash(self):
        """With no checkpoint, so that the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(PATIENCE)

    @contextmanager
    def down(self):
        self.crash()
        try:
            yield
        finally:
            self.start()

    def url(self, database, password=PASSWORD):
        login = f"gym:{quote(password, safe='')}" if password else "gym"
        return f"postgresql://{login}@127.0.0.1:{self.port}/{database}"

    def connect(self, database):
        import psycopg

        return psycopg.connect(self.url(database), autocommit=True)

    def sql(self, database, statement):
        with self.connect(database) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, settings=""):
        name = f"store{next(self._names)}"
        self.sql("postgres", f"CREATE DATABASE {name} TEMPLATE template0 {settings}")
        return name


@contextmanager
def running():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # pytest's own is closed to other users
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.crash()
