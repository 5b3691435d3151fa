"""One stretch of work on a run, new or resumed: playing all that it lacks, many episodes at a time."""

import asyncio
import itertools
import logging
import shlex
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

from trustgym.agents.baselines import BASELINES
from trustgym.agents.wrapper import innermost
from trustgym.evaluators.transcript import printable
from trustgym.runs.cast import Cast
from trustgym.runs.crew import Crew
from trustgym.runs.entrants import Entrant
from trustgym.runs.gate import RunGate
from trustgym.runs.player import Job, Player, collecting_seldom, jobs
from trustgym.runs.progress import progress_bar
from trustgym.runs.results import Results, results_of
from trustgym.runs.saver import Saver
from trustgym.scenarios import Scenario
from trustgym.store import Run, Store, StoreError
from trustgym.store.connection import default_location, parse, shown
from trustgym.store.records import Packed
from trustgym.toolkits.errors import InputError

log = logging.getLogger("trustgym")
_BASELINES_AT_ONCE = 128
"""A baseline's episode takes less time than a commit, so this many share one."""
Play = Callable[[Job], Awaitable[Packed | None]]


def store_flag(store: Store) -> str:
    """What a command needs to find this store, without its password."""
    with suppress(StoreError):
        if store.name == shown(parse(default_location())):
            return ""
    return f" --store {shlex.quote(store.name)}"


@dataclass
class Sitting:
    store: Store
    run: Run
    entrants: Sequence[Entrant]
    scenarios: Sequence[Scenario]
    new: bool
    cast: Cast = field(default_factory=Cast)

    @property
    def resume_command(self) -> str:
        objects = [f", {role}_model=model" for role, model in self.run.settings.models.items() if not model.recipe]
        if not objects and all(agent.recipe for agent in self.run.agents):
            return f"trustgym resume {self.run.id}{store_flag(self.store)}"
        return f"trustgym.resume({self.run.id!r}, agents, store={self.store.name!r}{''.join(objects)})"

    @property
    def way_on(self) -> str:
        return f"Finished episodes are kept. To go on: {self.resume_command}"

    async def play(self, progress: bool) -> Results:
        """However this ends, what was finished is stored. An error then carries a note on how to go on."""
        try:
            if progress and self.store.lasting:
                print(printable(f"Run {self.run.id}, stored in {self.store.name}"), file=sys.stderr)
            await self._play(progress)
            return results_of(self.store, self.run)
        except BaseException as error:
            if self.store.lasting and not (isinstance(error, InputError) and self.discard_if_empty()):
                error.add_note(self.way_on)
            raise

    def discard_if_empty(self) -> bool:
        """A run that wrong input stopped at its first call is worth nothing, and would stand as the newest."""
        with suppress(StoreError):
            if self.new and not self.store.numbers(self.run.id) and not self.store.run(self.run.id).tokens:
                self.store.delete(self.run.id)
                return True
        return False

    async def _play(self, progress: bool) -> None:
        run, options = self.run, self.run.options
        scored = set(self.store.numbers(run.id, scored_only=True))
        if len(scored) == run.planned:
            return
        async with AsyncExitStack() as stack:
            self.store.update(run.id, under_way=True)
            stack.callback(self._let_go)
            stack.enter_context(collecting_seldom())
            advance = stack.enter_context(progress_bar(run.planned, progress, len(scored)))
            write = partial(self.store.save, run.id, cache=options.cache)
            saver = Saver[Packed](self.store, write, lambda episode: advance(episode.tally))
            stack.callback(saver.close)
            gate = RunGate(self.store, run, options, saver.paid)
            stack.callback(gate.close)
            player = Player(self.entrants, self.scenarios, run.settings, options.timeout, gate, self.cast)
            play: Play = player.play
            workers = 1
            if options.ray or (options.workers or 1) > 1:
                crew = await stack.enter_async_context(Crew(run, player, gate))
                play, workers = crew.play, crew.size
            complete = True

            async def take_turns(queue: Iterator[Job]) -> None:
                nonlocal complete
                for job in queue:
                    episode = await play(job)
                    gate.forget(job.number)
                    if episode is None:
                        complete = False
                        return
                    await saver.save(episode)

            try:
                async with asyncio.TaskGroup() as group:
                    writing = group.create_task(saver.keep_writing())
                    lacking = (job for job in jobs(run) if job.number not in scored)
                    for name, own in itertools.groupby(lacking, attrgetter("agent")):
                        seats = self._seats(player.entrants[name], workers)
                        await asyncio.wait([group.create_task(take_turns(one)) for one in [own] * seats])
                    writing.cancel()
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
        self._remark(gate, complete, progress)

    def _let_go(self) -> None:
        with suppress(StoreError):
            self.store.update(self.run.id, under_way=False)

    def _seats(self, entrant: Entrant, workers: int) -> int:
        never_waits = entrant.never_waits and not self.cast.models
        if never_waits and type(innermost(entrant.example)) in BASELINES.values():
            return _BASELINES_AT_ONCE * workers
        alone = entrant.one_at_a_time or self.cast.local or never_waits
        wanted = workers if alone else max(self.run.options.concurrency, workers)
        return min(wanted, self.run.planned)

    def _remark(self, gate: RunGate, complete: bool, progress: bool) -> None:
        options = self.run.options
        if progress and gate.reused:
            print(f"{gate.reused:,} answers were reused, and {gate.calls:,} asked for.", file=sys.stderr)
        if not complete:
            log.warning(
                "The budget of %s tokens is spent: the run has used %s.", f"{options.token_budget:,}", f"{gate.spent:,}"
            )
        elif (options.cache or options.rate_limit or options.token_budget) and not gate.calls + gate.reused:
            log.warning("No model's answer passed through the run, so no cache, rate limit or budget applied.")
