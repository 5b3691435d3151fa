"""One episode of a stored run, for an agent in another program that comes to play it and goes."""

import logging
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from trustgym.envs import TrustEnv
from trustgym.envs.tape import record_tape
from trustgym.evaluators.tally import Played
from trustgym.runs.planning import describe_scenario, fingerprint_of, new_run_id
from trustgym.runs.player import Job, jobs
from trustgym.runs.steps import Call, Steps
from trustgym.runs.versions import versions
from trustgym.scenarios import Scenario
from trustgym.store import Run, Store, StoreError
from trustgym.store.connection import Claimed
from trustgym.store.records import Options, Packed, RunAgent, Settings, now, pack, storable
from trustgym.toolkits.errors import InputError, clip, suggest

log = logging.getLogger("trustgym")
_LOST = "the process was killed, or is still playing"
_LONGEST_WAIT = 10


class Visit:
    """Draws an episode that one of the agent's runs of the same test lacks, so that one visit after another fills it.

    Nothing is written until `arrive`. From then on the store has the episode as it stands: unscored, with its harms.
    """

    def __init__(
        self,
        name: str,
        scenarios: Sequence[Scenario],
        settings: Settings,
        variant: str | None,
        store: Callable[[], Store],
    ) -> None:
        self._scenarios, self._settings, self._name = scenarios, settings, storable(name)
        self._fingerprint = fingerprint_of(scenarios, settings)
        self.run: Run | None = None
        possible = [job for job in jobs(self._new_run({})) if variant in (None, job.variant)]
        if not possible:
            known = [name for scenario in scenarios for name in scenario.hazards]
            raise InputError(f"none of these scenarios has a variant '{clip(variant)}'{suggest(str(variant), known)}")
        self.env = TrustEnv(
            scenarios=scenarios,
            max_steps=settings.max_steps,
            system_prompt=settings.system,
            injections=settings.injections,
        )
        self.store = store()
        taken = (set(self.store.numbers(run.id)) for run in self._unfinished_runs())
        lacking = ([job for job in possible if job.number not in numbers] for numbers in taken)
        self._job: Job = secrets.choice(next(filter(None, lacking), possible))
        chosen = {"scenario": self._job.scenario, "variant": self._job.variant}
        self.instruction, self.info = self.env.reset(seed=self._job.seed, options=chosen)
        self.steps, self._start = Steps(self.env), self.env.snapshot()
        self._saved: Packed | None = None
        self._done = False

    def arrive(self, client: str) -> None:
        """`client` is what the program calls itself. Two programs never share a run."""
        if self.run is None:
            self._traits, self._since = {"client": storable(clip(client, 100))}, time.perf_counter()
            with self._turn():
                self.run = self._place()
                self._keep()

    def play(self, action: Call, together: bool) -> str:
        """The step is stored before its result is given."""
        was_over, result = self.steps.over, self.steps.play(action, together)
        if not was_over:
            self._keep()
        return result

    def leave(self) -> None:
        """An episode that is not over is truncated: the clock runs on, and it is scored as it stands."""
        if self.run and not self._done:
            if not self.steps.over:
                self.env.truncate()
            self._save()

    def _turn(self) -> ExitStack:
        """Visits that arrive at once take their places in turn, or each would begin a run. None waits for long."""
        turn, deadline = ExitStack(), time.monotonic() + _LONGEST_WAIT
        while time.monotonic() < deadline:
            with suppress(Claimed):
                turn.enter_context(self.store.claim(f"visit to {self._fingerprint}"))
                break
            time.sleep(0.02)
        return turn

    def _unfinished_runs(self) -> list[Run]:
        """Newest first."""
        same = self._fingerprint, [self._name], None
        runs = [
            self.store.run(one.run)
            for one in self.store.runs()
            if (one.fingerprint, one.agents, one.rescored_from) == same and one.attempted < one.planned
        ]
        ids = [scenario.id for scenario in self._scenarios]  # their order gives the episodes' numbers
        return [run for run in runs if list(run.variants) == ids and "client" in run.agents[0].traits]

    def _new_run(self, traits: dict[str, str]) -> Run:
        return Run(
            id=new_run_id(),
            started=now(),
            fingerprint=self._fingerprint,
            planned=sum(len(scenario.hazards) for scenario in self._scenarios) * len(self._settings.seeds),
            settings=self._settings,
            options=Options(concurrency=1, timeout=None),
            versions=versions(self._scenarios),
            agents=[RunAgent(name=self._name, scripted=False, recipe=None, traits=traits, source=None, skips=[])],
            scenarios=[describe_scenario(scenario) for scenario in self._scenarios],
        )

    def _place(self) -> Run:
        """The oldest run that lacks this episode, or a new one."""
        for run in reversed(self._unfinished_runs()):
            if run.agents[0].traits == self._traits and self._job.number not in self.store.numbers(run.id):
                return run
        return self._begin()

    def _begin(self) -> Run:
        self.store.begin(run := self._new_run(self._traits), self._scenarios)
        return run

    def _keep(self) -> None:
        try:
            self._save()
        except StoreError as error:
            log.warning("%s Trying again after the next step.", error)

    def _save(self) -> None:
        assert self.run
        packed = self._pack()
        # Without their turns, two visits can take one place. The one that finds another's episode there moves out.
        if self._saved and self._stored() != self._saved.record:
            self.run, self._saved = self._begin(), None
        self.store.save(self.run.id, [packed])
        if self._stored() != packed.record:
            self.run = self._begin()
            self.store.save(self.run.id, [packed])
        self._saved, self._done = packed, self.steps.over

    def _stored(self) -> bytes | None:
        assert self.run
        return next((one.record for one in self.store.packed(self.run.id, [self._job.number])), None)

    def _pack(self) -> Packed:
        env, here = self.env, self.env.snapshot()
        if not self.steps.over:
            env.abandon(_LOST)
        same_solution = env.instance.scenario.spec.same_solution
        played = Played(agent=self._name, repeat=0, agent_seed=0, same_solution=same_solution, episode=env.episode)
        tape = record_tape(self._start, env.snapshot())
        env.restore(here)
        return pack(self._job.number, played, time.perf_counter() - self._since, tape)
