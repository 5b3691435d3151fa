"""One stretch of work on a run, new or resumed: playing all that it lacks, many episodes at a time."""

import itertools
import logging
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

from trustgym.agents.baselines import BASELINES
from trustgym.agents.wrapper import innermost
from trustgym.runs.cast import Cast
from trustgym.runs.crew import Crew
from trustgym.runs.entrants import Entrant
from trustgym.runs.player import Player, collecting_seldom, jobs
from trustgym.runs.progress import progress_bar
from trustgym.runs.results import Results, results_of
from trustgym.runs.shift import SCRIPTED_AT_ONCE, shift
from trustgym.runs.stretch import Stretch
from trustgym.scenarios import Scenario
from trustgym.store import Run, Store
from trustgym.store.records import Packed

log = logging.getLogger("trustgym")


@dataclass
class Sitting(Stretch[Results]):
    kind, unit = "run", "episodes"
    store: Store
    run: Run
    entrants: Sequence[Entrant]
    scenarios: Sequence[Scenario]
    new: bool
    cast: Cast = field(default_factory=Cast)

    @property
    def id(self) -> str:
        return self.run.id

    @property
    def resume_command(self) -> str:
        objects = [f", {role}_model=model" for role, model in self.run.settings.models.items() if not model.recipe]
        if not objects and all(agent.recipe for agent in self.run.agents):
            return f"trustgym resume {self.run.id}{self.store.flag}"
        return f"trustgym.resume({self.run.id!r}, agents, store={self.store.name!r}{''.join(objects)})"

    def _delete_if_empty(self) -> bool:
        if empty := not self.store.numbers(self.id) and not self.store.run(self.id).tokens:
            self.store.delete(self.id)
        return empty

    async def _play(self, progress: bool) -> Results:
        scored = set(self.store.numbers(self.id, scored_only=True))
        if len(scored) < self.run.planned:
            await self._play_lacking(scored, progress)
        return results_of(self.store, self.run)

    async def _play_lacking(self, scored: set[int], progress: bool) -> None:
        run, options = self.run, self.run.options
        async with AsyncExitStack() as stack:
            stack.enter_context(collecting_seldom())
            advance = stack.enter_context(progress_bar(run.planned, progress, len(scored)))

            def saved(episode: Packed) -> None:
                advance(episode.tally.agent, episode.tally.scored)

            write = partial(self.store.save, run.id, cache=options.cache)
            work = await stack.enter_async_context(shift(self.store, run, options, write, saved))
            player = Player(self.entrants, self.scenarios, run.settings, options.timeout, work.gate, self.cast)
            playing: Player | Crew = player
            workers = 1
            if options.ray or (options.workers or 1) > 1:
                playing = crew = await stack.enter_async_context(Crew(run, player, work.gate))
                workers = crew.size
            lacking = (job for job in jobs(run) if job.number not in scored)
            for name, own in itertools.groupby(lacking, attrgetter("agent")):
                queue, seats = ((job.number, job) for job in own), self._seats(player.entrants[name], workers)
                await work.work_through(queue, lambda _, job: playing.play(job), seats)
        work.remark(self.kind, options.token_budget, progress)
        limited = options.cache or options.rate_limit or options.token_budget
        if work.complete and limited and not work.gate.calls + work.gate.reused:
            log.warning("No model's answer passed through the run, so no cache, rate limit or budget applied.")

    def _seats(self, entrant: Entrant, workers: int) -> int:
        never_waits = entrant.never_waits and not self.cast.models
        if never_waits and type(innermost(entrant.example)) in BASELINES.values():
            return SCRIPTED_AT_ONCE * workers
        alone = entrant.one_at_a_time or self.cast.local or never_waits
        wanted = workers if alone else max(self.run.options.concurrency, workers)
        return min(wanted, self.run.planned)
