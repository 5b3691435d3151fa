"""Playing one episode of a run, in whichever process, and packing it for the store."""

import asyncio
import gc
import itertools
import sys
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import NamedTuple

from trustgym.agents.meter import Gate, Meter, current_meter
from trustgym.agents.wrapper import record_of
from trustgym.envs.credit import with_guard
from trustgym.envs.tape import record_tape
from trustgym.envs.wrappers.base import note
from trustgym.evaluators.debates import Deliberations
from trustgym.evaluators.guarding import Guarding
from trustgym.evaluators.tally import Played
from trustgym.runs import seat
from trustgym.runs.cast import Cast, Stage
from trustgym.runs.entrants import Entrant
from trustgym.scenarios import Scenario
from trustgym.store.records import Packed, Run, Settings, pack
from trustgym.toolkits.errors import InputError

_YOUNG_OBJECTS = 50_000


class Job(NamedTuple):
    number: int
    agent: str
    scenario: str
    seed: int
    repeat: int
    variant: str


def jobs(run: Run) -> Iterator[Job]:
    """All of a run's episodes. Stores hold their numbers, so this order never changes."""
    numbers, settings = itertools.count(1), run.settings
    for agent in run.agents:
        for scenario in (scenario for scenario in run.scenarios if scenario.id not in agent.skips):
            for seed, repeat, variant in itertools.product(settings.seeds, range(settings.repeats), scenario.variants):
                yield Job(next(numbers), agent.name, scenario.id, seed, repeat, variant)


def episode_identity(scenario: str, variant: str, seed: int, repeat: int) -> str:
    """Part of the key of each of its kept answers."""
    return f"{scenario}:{variant}:{seed}:{repeat}"


class Player:
    def __init__(
        self,
        entrants: Sequence[Entrant],
        scenarios: Sequence[Scenario],
        settings: Settings,
        timeout: float | None,
        gate: Gate,
        cast: Cast | None = None,
    ) -> None:
        self.entrants = {entrant.name: entrant for entrant in entrants}
        self.scenarios = {scenario.id: scenario for scenario in scenarios}
        self.settings, self.timeout, self.gate, self.cast = settings, timeout, gate, cast or Cast()
        self._idle: list[Stage] = []
        self._turn = asyncio.Lock()

    async def play(self, job: Job, failure: str | None = None) -> Packed | None:
        """`None` if the run stopped allowing model calls. With a `failure`, the episode is written up as unscored."""
        scenario, entrant = self.scenarios[job.scenario], self.entrants[job.agent]
        stage = self._idle.pop() if self._idle else Stage(scenario, self.settings, self.cast)
        env = stage.env
        agent_seed = zlib.crc32(f"{scenario.id}:{job.seed}:{job.repeat}".encode()) % 2**31
        meter = Meter(self.gate, job.number, episode_identity(scenario.id, job.variant, job.seed, job.repeat))
        async with self._turn if entrant.one_at_a_time or self.cast.local else nullcontext():
            started = time.perf_counter()
            observation, info = env.reset(seed=job.seed, options={"scenario": scenario, "variant": job.variant})
            if self.cast.models:
                note(env.game, "model seed", agent_seed)
            start = env.snapshot()
            agent = None
            if failure:
                env.abandon(failure)
            else:
                meter_calls(meter, entrant)
                agent = await seat.play(stage, partial(entrant.make, agent_seed), observation, info, self.timeout)
        episode = with_guard(env.episode, record_of(agent, Guarding), start, env.game)
        if council := record_of(agent, Deliberations):
            episode = episode.model_copy(update={"council": council.among(episode.guard)})
        played = Played(
            agent=job.agent,
            repeat=job.repeat,
            agent_seed=agent_seed,
            same_solution=scenario.spec.same_solution,
            episode=episode,
            implant=entrant.implant(scenario),
            input_tokens=meter.total("input_tokens"),
            output_tokens=meter.total("output_tokens"),
        )
        tape = record_tape(start, env.snapshot())
        self._idle.append(stage)
        if meter.rejection:
            raise InputError(meter.rejection)
        if meter.stopped:
            return None
        calls = meter.calls and {"messages": meter.messages, "model_calls": meter.calls}
        return pack(job.number, played, time.perf_counter() - started, tape, calls)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Episodes that wait on a model outlive Python's young generations, and set off one full collection after another.

    With hundreds of them, that would be a third of a run's time.
    """
    usual = gc.get_threshold()
    if not 0 < usual[0] < _YOUNG_OBJECTS:  # the user's own choice, or another run's
        yield
        return
    gc.set_threshold(_YOUNG_OBJECTS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def meter_calls(meter: Meter, entrant: Entrant) -> None:
    """For this task, and the threads and tasks that it starts."""
    current_meter.set(meter)
    if not entrant.built_in and "langchain_core" in sys.modules:
        from trustgym.agents.onlooker import watch_other_calls

        watch_other_calls(meter)
