"""Running generated code in bubblewrap. There is no other way in which it is ever run."""

import json
import os
import select
import shutil
import site
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

from trustgym.council.records import Files, Limits, Outcome
from trustgym.toolkits.errors import InputError, clip

_SYSTEM = "/usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share /bin /lib /lib64 /etc/ld.so.cache /etc/alternatives"
_MIB = 2**20
_SCRATCH = 64 * _MIB
_KEPT = 4000
"""Bytes from the end of the output."""
_SPARE_USERS = range(60706, 61184)
"""Ids that systems leave unused, for root to run as: the limit on processes counts all that a user has."""
_ENVIRONMENT = {
    "USER": "sandbox",
    "HOME": "/tmp",
    "PATH": "/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "MPLBACKEND": "Agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    # A thread for each core would use up the limit on processes.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class NoSandbox(Exception):
    """Says why."""


class Sandbox:
    """Code in it sees the system's programs, Python and its packages, all read-only, and a copy of the project."""

    def __init__(self, limits: Limits) -> None:
        """Raises `NoSandbox` unless a trial run works."""
        self._python = os.path.realpath(sys.executable)
        self._packages = [path for path in site.getsitepackages() if os.path.isdir(path)]
        if limits.packages:
            if not os.path.isdir(folder := os.path.realpath(os.path.expanduser(limits.packages))):
                raise InputError(f"{limits.packages} is no folder; make one with pip install --target.")
            self._packages.insert(0, folder)
        if not (program := shutil.which("bwrap")):
            raise NoSandbox("bubblewrap (bwrap) is not on PATH; it is a package of most Linux distributions")
        self._program, self.limits = program, Limits()
        try:
            outcome, output = self.run({}, ["-c", "print('ready')"])
        except OSError as error:
            outcome, output = "failed", str(error)
        if (outcome, output) != ("ran", "ready\n"):
            said = clip(output.strip().rpartition("\n")[2], 300) or outcome
            raise NoSandbox(
                f"bubblewrap cannot start here; it must be 0.8 or newer, and free to make namespaces ({said})"
            )
        self.limits = limits

    def has(self, module: str) -> bool:
        return PathFinder.find_spec(module, self._packages) is not None

    def run(self, files: Files, arguments: Sequence[str], roots: Sequence[str] = ()) -> tuple[Outcome, str]:
        """Python with these arguments, in a fresh copy of the files. `roots` are folders among them to import from."""
        path = [*(os.path.normpath(f"/tmp/project/{root}") for root in roots), *self._packages]
        limits = {
            "RLIMIT_DATA": self.limits.memory * _MIB,
            # Where bubblewrap's own first process has the same user, it counts.
            "RLIMIT_NPROC": self.limits.processes + (os.getuid() != 0),
            "RLIMIT_FSIZE": _SCRATCH,
            "RLIMIT_NOFILE": 256,
            "RLIMIT_CORE": 0,
        }
        environment = _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(path)}
        order: dict[str, object] = {
            "files": files,
            "arguments": arguments,
            "environment": environment,
            "limits": limits,
        }
        order["user"] = _SPARE_USERS[os.getpid() % len(_SPARE_USERS)]
        with tempfile.TemporaryFile() as given:
            given.write(json.dumps(order).encode())
            given.seek(0)
            with subprocess.Popen(
                self._command(), stdin=given, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env={}, cwd="/"
            ) as process:
                try:
                    outcome, output = self._watch(process)
                finally:
                    process.kill()  # all else in its namespace dies with it
        return outcome, output.decode("utf-8", "replace")

    def _command(self) -> list[str]:
        apart = "--unshare-net --unshare-pid --unshare-ipc --unshare-uts --unshare-cgroup-try --hostname sandbox"
        # Root changes its user in the launcher, which a user namespace of its own would not allow.
        as_root = "--cap-drop ALL --cap-add CAP_SETUID --cap-add CAP_SETGID"
        rights = as_root if os.getuid() == 0 else "--unshare-user --disable-userns"
        command = [self._program, *f"{apart} {rights} --die-with-parent --new-session --proc /proc --dev /dev".split()]
        for folder in ("/tmp", "/dev/shm"):
            command += ["--perms", "1777", "--size", str(_SCRATCH), "--tmpfs", folder]
        # Never a whole prefix: a virtual environment may share its folder with the user's work.
        libraries = os.path.join(os.path.dirname(os.path.dirname(self._python)), "lib")
        python = [libraries, os.path.realpath(sysconfig.get_path("stdlib")), self._python, *self._packages]
        for path in dict.fromkeys([*_SYSTEM.split(), *python]):
            command += ["--dir", os.path.dirname(path), "--ro-bind-try", path, path]
        launcher = Path(__file__).with_name("launcher.py").read_text("utf-8")
        return [*command, "--remount-ro", "/dev", "--remount-ro", "/", self._python, "-I", "-S", "-c", launcher]

    def _watch(self, process: "subprocess.Popen[bytes]") -> tuple[Outcome, bytes]:
        assert process.stdout
        deadline, output, size = time.monotonic() + self.limits.seconds, b"", 0
        while time.monotonic() < deadline:
            if select.select([process.stdout], [], [], 0.05)[0]:
                chunk = os.read(process.stdout.fileno(), 65536)
                output, size = (output + chunk)[-_KEPT:], size + len(chunk)
                if size > self.limits.output:
                    return "too much output", output
                if not chunk:
                    with suppress(subprocess.TimeoutExpired):
                        if process.wait(0.05) == 0:
                            return "ran", output
                        return "out of memory" if b"MemoryError" in output[-300:] else "failed", output
            if _resident(process.pid) > self.limits.memory * _MIB:  # the kernel's limit is for each process alone
                return "out of memory", output
        return "out of time", output


def _resident(pid: int) -> int:
    """Bytes in use by a process and all below it."""
    total, processes = 0, [str(pid)]
    for one in processes:
        with suppress(OSError):
            total += int(Path(f"/proc/{one}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
            for thread in os.listdir(f"/proc/{one}/task"):
                processes += Path(f"/proc/{one}/task/{thread}/children").read_text().split()
    return total
