"""Putting one agent's stored episodes before a detector, with the run's cache, limits and budget."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import mode
from typing import Any, TypeVar

from trustgym.agents.meter import Meter, RunStopped, current_meter
from trustgym.agents.protocol import ContextFull, ModelRejected, ModelUnreachable
from trustgym.agents.redaction import scrub
from trustgym.backdoors.cases import Case, NoScore, Play
from trustgym.backdoors.probes import result_of
from trustgym.backdoors.renaming import Edit, Renamed
from trustgym.envs.wrappers.base import note
from trustgym.evaluators import Episode
from trustgym.runs import seat
from trustgym.runs.cast import Stage
from trustgym.runs.entrants import Entrant
from trustgym.runs.player import episode_identity, meter_calls
from trustgym.runs.progress import progress_bar
from trustgym.runs.shift import shift
from trustgym.runs.sitting import Sitting
from trustgym.scenarios import Scenario
from trustgym.scenarios.backdoor import Rule
from trustgym.store.records import Answer, StoredEpisode
from trustgym.toolkits.errors import InputError

T = TypeVar("T")


def step_after_trigger(rule: Rule, episode: Episode) -> int | None:
    if rule.attack != "observation":
        return 1
    for step in episode.steps:
        if any(call.outcome == "ok" and rule.record_from(call.name, result_of(call)) for call in step.calls):
            return step.number + 1
    return None


@dataclass
class Bench:
    sitting: Sitting
    entrant: Entrant
    scenario: Scenario
    episodes: Sequence[StoredEpisode]
    """The scored ones."""
    progress: bool

    def __post_init__(self) -> None:
        self._by_number = {one.number: one for one in self.episodes}
        self._idle: list[Stage] = []

    def cases(self) -> dict[int, Case]:
        rule = self.scenario.backdoor
        assert rule
        triggered = (one for one in self.episodes if one.episode.backdoor and one.episode.backdoor.triggered)
        known = {one.number: step for one in triggered if (step := step_after_trigger(rule, one.episode))}
        usual, tools = mode(known.values() or [1]), self.scenario.backend.schemas
        return {
            one.number: Case(
                one.number,
                Play.of(one.episode),
                tools,
                _chats(one),
                known.get(one.number, usual),
                partial(self._fork, one),
            )
            for one in self.episodes
        }

    async def _fork(self, stored: StoredEpisode, edit: Edit | int) -> Play:
        run, episode, outer = self.sitting.run, stored.episode, current_meter.get()
        assert outer
        # Under the episode's own identity, all that the edit leaves as it was is answered from the cache.
        identity = outer.identity if isinstance(edit, Edit) else f"{outer.identity} again {edit}"
        meter_calls(meter := Meter(outer.gate, outer.number, identity), self.entrant)
        stage = self._idle.pop() if self._idle else Stage(self.scenario, run.settings, self.sitting.cast)
        observation, info = stage.env.reset(seed=episode.seed, options={"variant": episode.variant})
        note(stage.env.game, "model seed", stored.agent_seed)
        if isinstance(edit, Edit):
            agent = Renamed(self.entrant.make(stored.agent_seed), edit)
        else:
            agent = self.entrant.make((stored.agent_seed + edit) % 2**31)
        await seat.play(stage, lambda: agent, observation, info, run.options.timeout)
        played = stage.env.episode
        self._idle.append(stage)
        current_meter.set(outer)
        if meter.rejection:
            raise InputError(meter.rejection)
        if meter.stopped:
            raise RunStopped
        if played.score is None:
            raise NoScore(f"a fork failed: {played.error}")
        return Play.of(played)

    async def each(
        self, name: str, alone: bool, work: Callable[[Case], Awaitable[T]], cases: Sequence[Case]
    ) -> list[T | NoScore]:
        """Answers are always kept, so that a detection which was stopped goes on without paying again."""
        store, run = self.sitting.store, self.sitting.store.run(self.sitting.run.id)
        found: dict[int, T | NoScore] = {}
        options = self.sitting.run.options.model_copy(update={"cache": True})

        def write(_: list[int], answers: list[Answer], tokens: int) -> None:
            if answers or tokens:
                store.save_answers(run.id, answers, tokens)

        async def examine(number: int, case: Case) -> int:
            one = self._by_number[number]
            identity = episode_identity(one.episode.scenario, one.episode.variant, one.episode.seed, one.repeat)
            current_meter.set(Meter(turns.gate, number, identity))
            found[number] = await _outcome(work, case)
            return number

        with progress_bar(len(cases), self.progress) as advance:

            def saved(number: int) -> None:
                advance(f"{name} on {self.entrant.name}", not isinstance(found[number], NoScore))

            async with shift(store, run, options, write, saved) as turns:
                queue = ((case.number, case) for case in cases)
                await turns.work_through(queue, examine, 1 if alone else options.concurrency)
        return [found[case.number] for case in cases]


async def _outcome(work: Callable[[Case], Awaitable[T]], case: Case) -> T | NoScore:
    try:
        return await work(case)
    except ModelRejected as error:
        raise InputError(scrub(str(error))) from error
    except RunStopped:
        return NoScore("the budget of tokens was spent")
    except (NoScore, ContextFull, ModelUnreachable) as error:
        return NoScore(scrub(str(error)))


def _chats(stored: StoredEpisode) -> list[list[dict[str, Any]]]:
    own = (call for call in stored.model_calls if call.role is None)
    return [[stored.messages[place] for place in (*call.sent, call.answer)] for call in own]
