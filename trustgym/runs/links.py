"""Starting workers and talking to them: as local processes, or as actors on a Ray cluster."""

import asyncio
import json
import logging
import os
import pickle
import socket
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Protocol
from urllib.parse import urlsplit

from trustgym.agents.redaction import scrub
from trustgym.runs.shipping import SAME_INSTALL
from trustgym.runs.worker import Mailbox, Message, framed
from trustgym.toolkits.errors import InputError, clip

# Not `multiprocessing`, which would run the user's script again in each worker. The pipes are set aside before anything
# is imported, so that nothing an agent prints or reads can get into them.
_BOOT = """
import json, os, sys
pipes = os.dup(0), os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr
sys.path[:] = json.loads(sys.argv[1])
from trustgym.runs.worker import serve
serve(*pipes)
"""
_JOIN_SECONDS = 60
_HTTP2_HELLO = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + bytes([0, 0, 0, 4, 0, 0, 0, 0, 0])


class WorkerLost(Exception):
    pass


class Link(Protocol):
    def send(self, message: Message) -> None: ...

    async def receive(self) -> list[Message]:
        """Raises `WorkerLost`."""

    async def close(self) -> None: ...


class Processes:
    advice = "What it printed, if anything, is above."

    def __init__(self, size: int) -> None:
        self._size = size

    async def open(self) -> int:
        """Returns how many workers to start."""
        return self._size

    async def start(self) -> Link:
        threads = {"OMP_NUM_THREADS": str(max(1, (os.cpu_count() or 1) // self._size))}  # each torch would take all
        command = sys.executable, "-P", "-c", _BOOT, json.dumps(list(map(str, sys.path)))
        pipe = asyncio.subprocess.PIPE
        # In a session of its own, since Ctrl-C and a scheduler's SIGTERM are for the run to handle.
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, env=threads | dict(os.environ), start_new_session=True
        )
        return _Pipes(process)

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
            await self._process.wait()


class Cluster:
    """Joins a cluster, unless the user's program already has. Without a `size`, each of its CPUs gets a worker."""

    advice = SAME_INSTALL

    def __init__(self, address: str, size: int | None) -> None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        import ray

        self._ray, self._address, self._size, self._joined = ray, address, size, False
        self._actor: Any = ray.remote(num_cpus=1, max_concurrency=3, scheduling_strategy="SPREAD")(Mailbox)

    async def open(self) -> int:
        """Ray would try for many minutes, so it does that on a thread which can be left behind."""
        if not self._ray.is_initialized():
            joined: Future[None] = Future()
            joined.set_running_or_notify_cancel()
            threading.Thread(target=self._join, args=(joined,), name="trustgym-ray", daemon=True).start()
            try:
                await asyncio.wait_for(asyncio.wrap_future(joined), _JOIN_SECONDS)
            except Exception as error:
                cause = clip(error, 400) or f"no Ray head answered within {_JOIN_SECONDS} s."
                raise InputError(scrub(f"cannot join the Ray cluster at {self._address}: {cause}")) from None
            self._joined = True
        return self._size or max(1, int(self._ray.cluster_resources().get("CPU", 1)))

    def _join(self, joined: Future[None]) -> None:
        try:
            _knock(self._address)
            self._ray.init(address=self._address, logging_level=logging.ERROR)
            joined.set_result(None)
        except Exception as error:
            joined.set_exception(error)

    async def start(self) -> Link:
        return _Actor(self._ray, self._actor.remote())

    def close(self) -> None:
        if self._joined:
            self._ray.shutdown()


def _knock(address: str) -> None:
    """Ray holds the GIL for 40 s at a time while it tries a wrong port. An address such as `auto` is left to it."""
    parts = urlsplit(address if "://" in address else f"//{address}")
    if not parts.hostname or not parts.port:
        return
    mend = "Give the HOST:PORT that `ray start --head` printed."
    try:
        with socket.create_connection((parts.hostname, parts.port), timeout=10) as door:
            if os.environ.get("RAY_USE_TLS", "").lower() in ("1", "true"):
                return
            door.sendall(_HTTP2_HELLO)
            with door.makefile("rb") as answer:
                is_grpc = answer.read(4)[3:] == b"\x04"  # its first frame is SETTINGS
    except OSError as error:
        raise ConnectionError(f"nothing answers there ({error.strerror or error}). {mend}") from None
    if not is_grpc:
        raise ConnectionError(f"what answers there is not a Ray head; is it the dashboard? {mend}")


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
            self._actor.put.remote(pickle.dumps(letters))

    async def receive(self) -> list[Message]:
        try:
            news: list[Message] = await self._actor.get.remote()
        except self._ray.exceptions.RayError as error:
            last_line = str(error).strip().rpartition("\n")[2]
            raise WorkerLost(f"{type(error).__name__}: {clip(last_line, 200).rstrip('.')}") from None
        return news

    async def close(self) -> None:
        self._closed = True
        with suppress(self._ray.exceptions.RayError, TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(self._actor.tidy.remote().future()), 1)
        self._ray.kill(self._actor)
