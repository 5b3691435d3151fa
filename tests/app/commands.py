"""Running `trustgym` as a process of its own, and watching the processes that it starts."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 120
TRUSTGYM = Path(sys.executable).with_name("trustgym")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def living():
    """Each process's parent and command line, by its id."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True, errors="replace")
    rows = (line.split(None, 3) for line in listing.splitlines())
    return {int(pid): (int(parent), "".join(rest)) for pid, parent, state, *rest in rows if state[0] != "Z"}


def descendants(ancestor, naming=""):
    table, family = living(), [ancestor]
    for member in family:
        family += [pid for pid, (parent, _) in table.items() if parent == member]
    return [pid for pid in family[1:] if naming in table[pid][1]]


def kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


class Command:
    """It has a process group of its own, as in a shell. `env` is added to this process's."""

    def __init__(self, *arguments, program=TRUSTGYM, env=(), cwd=None):
        self._streams = [tempfile.TemporaryFile() for _ in range(2)]  # noqa: SIM115
        self._process = subprocess.Popen(
            [program, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=self._streams[0],
            stderr=self._streams[1],
            env=os.environ | dict(env),
            cwd=cwd,
            start_new_session=True,
        )
        self.pid = self._process.pid

    def _read(self, stream):
        file = self._streams[stream].fileno()
        return os.pread(file, os.fstat(file).st_size, 0).decode(errors="replace")

    @property
    def out(self):
        return self._read(0)

    @property
    def err(self):
        return self._read(1)

    def reaches(self, condition):
        """Waits for something that must happen while it runs."""
        wait_until(lambda: condition() or self._process.poll() is not None)
        assert self._process.poll() is None, self.err

    def wait(self):
        return self._process.wait(PATIENCE)

    def result(self):
        assert self.wait() == 0, self.err
        return json.loads(self.out)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process.poll() is None:
            kill([self.pid, *descendants(self.pid)])
            self._process.wait()
        print(self.err, file=sys.stderr)
        for stream in self._streams:
            stream.close()
