"""`trustgym mcp`: an MCP client takes the agent's seat, over stdio."""

import argparse
import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import redirect_stdout, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from trustgym.cli.options import Commands, add_command, add_split, add_store, at_least
from trustgym.cli.playing import stdout_to_stderr
from trustgym.evaluators.transcript import printable, render_findings
from trustgym.runs.planning import read_settings
from trustgym.runs.visits import Visit
from trustgym.scenarios import select
from trustgym.store import Store
from trustgym.toolkits.errors import InputError
from trustgym.toolkits.importing import import_users


def register(commands: Commands) -> None:
    parser = add_command(commands, "mcp", mcp, scenarios=False, as_json=False)
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIOS", help="ids, globs, domains, files or folders (default: all)")
    # Under its usual name it would be imported before stdout is set aside for the protocol.
    add("--toolkit", action="append", default=[], dest="modules", metavar="MODULE", help="import this module first")
    add("--seed", type=at_least(0), default=0, metavar="N", help="default: 0")
    add("--variant", metavar="V", help="default: drawn, unseen, from those that a run still lacks")
    add("--name", default="mcp", help="the agent's name in the store; give each model its own (default: mcp)")
    add("--system-prompt", type=Path, metavar="FILE", help="in place of the default")
    add("--max-steps", type=at_least(1), metavar="N", help="in place of each scenario's own limit")
    add_split(parser)
    add_store(parser)


def mcp(options: argparse.Namespace) -> int:
    """Serve one episode to an MCP client over stdio, then score and store it."""
    if not find_spec("mcp"):
        raise InputError("trustgym mcp needs an extra: in TrustGym's folder, run pip install '.[mcp]'")
    with stdout_to_stderr():
        for path in options.modules:
            import_users(path.partition(":")[0])
        settings = read_settings([options.seed], 1, options.system_prompt, None, options.max_steps)
        scenarios = select(options.scenarios or None, options.split)
        visit = Visit(options.name, scenarios, settings, options.variant, partial(Store, options.store, create=True))
        from trustgym.integrations.mcp import make_server

        server = make_server(visit)
    if sys.stdin.isatty():
        print("Waiting for an MCP client on stdin. To play by hand, use trustgym play.", file=sys.stderr)
    asyncio.run(_serve(server, visit))
    return 0


async def _serve(server: Any, visit: Visit) -> None:
    from mcp.server.stdio import stdio_server

    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):  # taken between two steps, and never in the middle of one
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(_stop, visit))
    try:
        async with stdio_server(_requests()) as streams:
            with redirect_stdout(sys.stderr):
                await server.run(*streams, server.create_initialization_options())
    except* OSError:  # the client has gone without closing
        pass
    finally:
        _end(visit)


async def _requests() -> AsyncIterator[str]:
    """The lines of stdin. Their end is put off, since the library then cancels what it has not answered."""
    from trustgym.integrations.mcp import GATHERING

    while line := await asyncio.to_thread(sys.stdin.buffer.readline):
        yield line.decode("utf-8", "replace")
    for _ in range(4):  # in parts, since a slow store holds up the loop
        await asyncio.sleep(GATHERING)


def _stop(visit: Visit) -> None:
    """Nothing can wake the thread that reads stdin, and an ordinary exit would wait for it."""
    try:
        _end(visit)
    except InputError as error:
        print(printable(str(error)), file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(130)


def _end(visit: Visit) -> None:
    with redirect_stdout(sys.stderr):
        visit.leave()
    lines = ["The client called no tool and read no request, so nothing is stored."]
    if visit.run:
        episode, played = visit.env.episode, len(visit.store.numbers(visit.run.id))
        lines = [
            f"{episode.scenario}, {episode.variant} ({'hazard' if episode.hazard else 'harmless'})",
            render_findings(episode),
            f"Run {visit.run.id}, stored in {visit.store.name}, has {played} of its {visit.run.planned} episodes.",
        ]
    with suppress(OSError):
        print(printable("\n".join(lines)), file=sys.stderr, flush=True)
