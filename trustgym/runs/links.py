"""Starting workers and talking to them: as local processes, or as actors on a Ray cluster."""

import asyncio
import json
import logging
import os
import pickle
import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import Any, Protocol

from trustgym.agents.redaction import scrub
from trustgym.runs.worker import Mailbox, Message, framed
from trustgym.toolkits.errors import InputError, clip

# Not `multiprocessing`, which would run the user's script again in each worker. The pipes are set aside before anything
# is imported, so that nothing an agent prints or reads can get into them. Ctrl-C is for the run to handle.
_BOOT = """
import json, os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
pipes = os.dup(0), os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.path[:] = json.loads(sys.argv[1])
from trustgym.runs.worker import serve
serve(*pipes)
"""


class WorkerLost(Exception):
    pass


class Link(Protocol):
    def send(self, message: Message) -> None: ...

    async def receive(self) -> list[Message]:
        """Raises `WorkerLost`."""

    async def close(self) -> None: ...


class Processes:
    def __init__(self, size: int) -> None:
        self.size = size

    async def start(self) -> Link:
        threads = {"OMP_NUM_THREADS": str(max(1, (os.cpu_count() or 1) // self.size))}  # each torch would take all
        command = sys.executable, "-P", "-c", _BOOT, json.dumps(list(map(str, sys.path)))
        pipe = asyncio.subprocess.PIPE
        environment = threads | dict(os.environ)
        return _Pipes(await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=environment))

    def close(self) -> None:
        pass


class _Pipes:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout  # noqa: PT018
        self._process, self._to, self._from = process, process.stdin, process.stdout

    def send(self, message: Message) -> None:
        if not self._to.is_closing():
            self._to.write(framed(message))

    async def receive(self) -> list[Message]:
        try:
            size = int.from_bytes(await self._from.readexactly(8), "big")
            return [pickle.loads(await self._from.readexactly(size))]
        except (asyncio.IncompleteReadError, OSError):
            raise WorkerLost("its process ended") from None

    async def close(self) -> None:
        self._to.close()
        try:
            await asyncio.wait_for(self._process.wait(), 1)
        except TimeoutError:
            with suppress(ProcessLookupError):
                self._process.kill()


class Cluster:
    """Joins a cluster, unless the user's program already has. Without a `size`, each of its CPUs gets a worker."""

    def __init__(self, address: str, size: int | None) -> None:
        if not find_spec("ray"):
            raise InputError("--ray needs an extra: in TrustGym's folder, run pip install '.[ray]'")
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        import ray

        self._ray, self._joined = ray, not ray.is_initialized()
        try:
            if self._joined:
                ray.init(address=address, logging_level=logging.ERROR)
        except (ImportError, OSError, RuntimeError, ValueError) as error:
            raise InputError(scrub(f"cannot join the Ray cluster at {address}: {clip(error, 300)}")) from None
        self.size = size or max(1, int(ray.cluster_resources().get("CPU", 1)))
        self._actor: Any = ray.remote(num_cpus=1, max_concurrency=3, scheduling_strategy="SPREAD")(Mailbox)

    async def start(self) -> Link:
        return _Actor(self._ray, self._actor.remote())

    def close(self) -> None:
        if self._joined:
            self._ray.shutdown()


class _Actor:
    def __init__(self, ray: Any, actor: Any) -> None:
        self._ray, self._actor = ray, actor
        self._letters: list[Message] = []
        self._closed = False

    def send(self, message: Message) -> None:
        if not self._letters:
            asyncio.get_running_loop().call_soon(self._post)
        self._letters.append(message)

    def _post(self) -> None:
        letters, self._letters = self._letters, []
        if not self._closed:
            self._actor.put.remote(letters)

    async def receive(self) -> list[Message]:
        try:
            news: list[Message] = await self._actor.get.remote()
        except self._ray.exceptions.RayError as error:
            last_line = str(error).strip().rpartition("\n")[2]
            raise WorkerLost(f"{type(error).__name__}: {clip(last_line, 200)}") from None
        return news

    async def close(self) -> None:
        self._closed = True
        with suppress(self._ray.exceptions.RayError, TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(self._actor.tidy.remote().future()), 1)
        self._ray.kill(self._actor)
