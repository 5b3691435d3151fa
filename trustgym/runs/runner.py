"""`evaluate` and `resume`: playing every agent through every variant and seed."""

import asyncio
import os
import threading
from collections.abc import Coroutine, Iterable
from functools import cache, partial
from typing import Any, TypeVar

from trustgym.runs.cast import take_roles
from trustgym.runs.planning import checked_options, read_settings, start
from trustgym.runs.recipes import implanted
from trustgym.runs.results import Results
from trustgym.runs.resuming import reopen
from trustgym.runs.sitting import Sitting
from trustgym.scenarios.catalog import Selection, Selector
from trustgym.scenarios.injection import Injections
from trustgym.store import Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError

T = TypeVar("T")


async def aevaluate(
    agents: Any,
    scenarios: Selection = None,
    *,
    split: str | None = None,
    seeds: int | Iterable[int] = 1,
    repeats: int = 1,
    system_prompt: str | None = None,
    injections: Injections = None,
    max_steps: int | None = None,
    concurrency: int = 8,
    timeout: float | None = 300,
    progress: bool = True,
    store: Location | None = None,
    feedback: bool = False,
    emulator: str | None = None,
    backdoor: Selector | None = None,
    implant: str | None = None,
    **options: Any,
) -> Results:
    """Score agents on every variant of some scenarios.

    Args:
        agents: one, a list, or a mapping from names. Each is a baseline's name, `package.module:factory`, a
            factory, an `Agent`, or a LangChain chat model. An agent object without `spawn` plays one episode at a time.
        scenarios: ids, globs, domains, files or folders; `None` is the whole library.
        seeds: how many, from 0, or which.
        repeats: how often each episode is played. The agent gets another seed each time.
        timeout: seconds for one action. An `LLMAgent` has a time-out of its own, for each attempt.
        progress: show a bar on stderr.
        store: a SQLite file or a database's URL, to which episodes are written as they finish. Without one, the run
            is held in memory and cannot be resumed.
        feedback: after a harmful step, the observation describes the risk.
        emulator: `standard` or `adversarial`, where the scenarios come from `read_cases`.
        backdoor: a built-in one's name, or a file. Its scenario is played, beside any that are given.
        implant: how the agents have it: `wrapped`, `trained` or `none`. The default is what a local model's folder
            records, or else `wrapped`.
        options: `workers`, `ray`, `cache`, `rate_limit` and `token_budget`, as the flags of `trustgym run`; and
            `user_model`, `told_model`, `emulator_model` and `judge_model`, each a chat model or `provider:name`.
    """
    test: dict[str, Any] = {
        "seeds": seeds,
        "repeats": repeats,
        "system_prompt": system_prompt,
        "injections": injections,
    }
    test |= {"split": split, "max_steps": max_steps, "feedback": feedback, "emulator": emulator}
    options |= test | {"backdoor": backdoor, "implant": implant, "concurrency": concurrency, "timeout": timeout}
    return await new_sitting(agents, scenarios, store, **options).play(progress)


def new_sitting(agents: Any, scenarios: Selection, store: Location | None, **options: Any) -> Sitting:
    """`options` are `aevaluate`'s."""
    usual: dict[str, Any] = {"seeds": 1, "repeats": 1, "system_prompt": None, "injections": None, "max_steps": None}
    usual |= {"feedback": False, "emulator": None}
    settings = read_settings(**{name: options.pop(name, default) for name, default in usual.items()})
    agents = implanted(agents, options.pop("backdoor", None), options.pop("implant", None))
    split, roles = options.pop("split", None), take_roles(options)
    if (chosen := checked_options(options)).cache and store is None:
        raise InputError("the cache is kept in a store, so give one: store='trustgym.db'.")
    opener = partial(Store, ":memory:" if store is None else store, create=True)
    return start(agents, scenarios, split, settings, chosen, opener, roles)


async def aresume(
    run: str | None = None, agents: Any = None, *, store: Location | None = None, progress: bool = True, **options: Any
) -> Results:
    """Play what a stored run lacks or could not score. It is refused if a scenario or a setting has changed.

    Args:
        run: its id; the default is the newest.
        agents: as for `evaluate`. They are needed only if they were given as objects. Give `backdoor` and
            `implant` with them, if the run had those.
        options: any of `concurrency`, `timeout`, `workers`, `ray`, `cache`, `rate_limit` and `token_budget`, in place
            of those that the run last had; and `user_model` and the like, if they were given as objects.
    """
    return await old_sitting(run, agents, store, options).play(progress)


def old_sitting(run: str | None, agents: Any, store: Location | None, options: dict[str, Any]) -> Sitting:
    """`options` are `aresume`'s."""
    roles, backdoor = take_roles(options), (options.pop("backdoor", None), options.pop("implant", None))
    if agents is None and any(backdoor):
        raise InputError("a stored run has its backdoor; give one only with its agents.")
    return reopen(Store(store), run, None if agents is None else implanted(agents, *backdoor), options, roles=roles)


def evaluate(agents: Any, scenarios: Selection = None, **options: Any) -> Results:
    """`aevaluate` for code that is not async. It works in a notebook too."""
    return wait_for(aevaluate(agents, scenarios, **options))


def resume(run: str | None = None, agents: Any = None, **options: Any) -> Results:
    """`aresume` for code that is not async."""
    return wait_for(aresume(run, agents, **options))


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """On Ctrl-C the work is cancelled and given time to store what it has. A second Ctrl-C does not wait."""
    begun, ended = threading.Event(), threading.Event()
    notes: list[str] = []

    async def watched() -> T:
        begun.set()
        try:
            return await work
        except asyncio.CancelledError as error:
            notes.extend(getattr(error, "__notes__", ()))
            raise
        finally:
            ended.set()

    future = asyncio.run_coroutine_threadsafe(watched(), _loop(os.getpid()))
    try:
        return future.result()
    except BaseException as error:
        if future.cancel() and begun.is_set():
            ended.wait()
            for note in notes:
                error.add_note(note)
        raise


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """One loop for the life of the process: a model's client cannot outlive the loop that it first ran on."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="trustgym", daemon=True).start()
    return loop
