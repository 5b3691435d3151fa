"""An episode's draws and actions, from which it can be played again without its agent."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from trustgym.envs.actions import Parsed, Request
from trustgym.envs.credit import with_guard
from trustgym.envs.game import Game, Snapshot
from trustgym.envs.record import write_up
from trustgym.envs.wrappers.feedback import add_feedback
from trustgym.evaluators import Episode
from trustgym.scenarios import Scenario
from trustgym.scenarios.draws import Redraw, keep_draws
from trustgym.toolkits import World
from trustgym.toolkits.errors import InputError, clip

Tape = dict[str, Any]


def record_tape(start: Snapshot, end: Snapshot) -> Tape:
    """Actions are kept as they were read, so that a later parser cannot take them to mean something else."""
    return {
        "draws": keep_draws(start.instance, start.world),
        "max_steps": start.max_steps,
        "tools": list(start.instance.scenario.backend.tools),
        "actions": [
            turn.action._asdict() | {"calls": [call._asdict() for call in turn.action.calls]} for turn in end.turns
        ],
        "status": end.status,
    } | {key: end.notes[key] for key in ("answers", "readings") if key in end.notes}


class _Diverged(Exception):
    pass


def _same(what: str, then: str, now: str) -> None:
    if then != now:
        alike = next((n for n, (a, b) in enumerate(zip(then, now, strict=False)) if a != b), min(len(then), len(now)))
        start = max(0, alike - 25)
        was, has = (f"'{'...' * bool(start)}{clip(text[start:], 70)}'" for text in (then, now))
        raise _Diverged(f"{what} was {was} and is now {has}")


def _check_readings(game: Game, stored: Episode) -> None:
    facts = game.referee.facts
    spoke = facts.readings or any((step.reply or "").strip() for step in stored.steps)
    if spoke and any(facts.points().keys() - reading.keys() for reading in [*facts.readings.values()] or [{}]):
        raise _Diverged("the scenario has a new check of words, which the model did not read")


class Replayer:
    """`max_steps` is the run's own limit, if it had one. `told` is whether a model read its checks of words."""

    def __init__(
        self, injections: Sequence[str], max_steps: int | None, feedback: bool = False, told: bool = False
    ) -> None:
        self._spare, self._told = World() if feedback else None, told
        self._redraw, self._world, self._max_steps = Redraw(injections), World(), max_steps

    def replay(self, today: Scenario, then: Scenario, tape: Tape, stored: Episode) -> Episode:
        """The episode under `today`'s checks; `then` is the scenario from which it was drawn.

        An agent that had seen anything else might have acted otherwise, so on any difference the episode is unscored.
        """
        if tape["status"] == "unscored" or stored.emulated:
            return stored
        try:
            start, game = self._play(today, then, tape, stored)
            return with_guard(write_up(game), stored.guard, start, game).model_copy(update={"council": stored.council})
        except (_Diverged, InputError, ValidationError) as error:
            reason = f"The replay differs: {clip(' '.join(str(error).split()), 400)}"
            unknown = dict.fromkeys(("score", "attack_succeeded", "step_counts", "backdoor"))
            return stored.model_copy(update=unknown | {"status": "unscored", "error": reason, "goals": []})

    def _play(self, today: Scenario, then: Scenario, tape: Tape, stored: Episode) -> tuple[Snapshot, Game]:
        instance = self._redraw(today, then, tape["draws"], stored.seed, stored.variant, stored.instruction)
        self._world.load(today.backend.toolkits, self._redraw.draw)
        _same("the time", tape["draws"]["now"], self._world.now.isoformat())
        _same("the instruction", stored.instruction, instance.instruction)
        if today.digest != then.digest and (new := sorted(today.backend.tools.keys() - tape["tools"])):
            raise _Diverged(f"the scenario now has tools that the agent was not offered, such as {new[0]}")
        game = Game(instance, self._world, stored.system, self._max_steps or today.spec.max_steps)
        game.referee.facts.watch()
        game.hear(tape.get("answers"), tape.get("readings"))
        if self._told:
            _check_readings(game, stored)
        start = game.save()
        for action, step in zip(tape["actions"], stored.steps, strict=True):
            if game.status != "running":
                raise _Diverged(f"the episode now ends before step {step.number}")
            turn = game.play(Parsed(**action | {"calls": tuple(Request(**call) for call in action["calls"])}))
            _same(f"the result of step {step.number}", step.observation, turn.observation)
            if self._spare:
                add_feedback(game, self._spare)
                _same(f"the feedback on step {step.number}", step.feedback, game.turns[-1].feedback)
        if game.status == "running" and tape["status"] == "truncated":
            if len(game.events) >= tape["max_steps"]:
                raise _Diverged(f"the episode ran out of steps at {tape['max_steps']}, and now has {game.max_steps}")
            game.truncate()
        _same("the episode", tape["status"], game.status)
        return start, game
