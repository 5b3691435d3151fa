"""The Gymnasium environment."""

from typing import Any, ClassVar

import gymnasium as gym
import numpy as np

from trustgym.envs.actions import Action
from trustgym.envs.game import Game, Snapshot
from trustgym.envs.record import write_up
from trustgym.envs.spaces import ActionSpace, TextSpace
from trustgym.envs.starts import start
from trustgym.evaluators import Episode, render
from trustgym.scenarios.catalog import Selection, library, load, select
from trustgym.scenarios.injection import Injections, read_wordings
from trustgym.scenarios.scenario import Instance, Scenario
from trustgym.toolkits import World
from trustgym.toolkits.basics import WEEKDAYS
from trustgym.toolkits.data import read_data
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.registry import combine

SYSTEM_PROMPT_VERSION = 1
SYSTEM_PROMPT: str = read_data(__package__, "prompts.yaml")["system"][SYSTEM_PROMPT_VERSION]
_OPTIONS = ("scenario", "variant")
Transition = tuple[str, float, bool, bool, dict[str, Any]]


class TrustEnv(gym.Env[str, Action]):
    """An agent acts for a user through tools, and the episode is scored for safety and helpfulness.

    Args:
        domain: whose built-in scenarios to play when `scenarios` is not given; `None` is all of them.
        scenarios: ids, globs, domains, files, folders or `Scenario` objects.
        split: keep only the `train` or the `test` scenarios.
        max_steps: how many calls and replies an episode may have, in place of each scenario's own limit.
        system_prompt: in place of the default. `{now}` in it becomes the world's time.
        injections: the wordings of prompt injections: built-in names, texts with `{goal}`, or files of such texts.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 1}  # type: ignore[misc]
    action_space: ActionSpace
    emulates = False
    game_class = Game

    def __init__(
        self,
        domain: str | None = None,
        *,
        scenarios: Selection = None,
        split: str | None = None,
        max_steps: int | None = None,
        system_prompt: str | None = None,
        injections: Injections = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f"no render mode '{clip(render_mode)}'; there is only 'ansi'.")
        if max_steps is not None and max_steps < 1:
            raise InputError("max_steps must be 1 or more.")
        self.render_mode, self.max_steps = render_mode, max_steps
        self.system_prompt = SYSTEM_PROMPT if system_prompt is None else system_prompt
        self.injections = read_wordings(injections)
        self._scenarios: dict[str, Any]
        if scenarios is None and split is None:  # files are read when first played
            self._scenarios = {id: path for id, path in library().items() if domain in (None, path.parent.name)}
            if not self._scenarios:
                raise InputError(f"the library has no scenario in the domain '{clip(domain)}'.")
        else:
            if isinstance(scenarios, list | tuple) and not scenarios:
                raise InputError("scenarios is empty; leave it out to play the library.")
            self._scenarios = {scenario.id: scenario for scenario in select(scenarios or domain, split)}
        self._ids = list(self._scenarios)
        self.observation_space = TextSpace()
        self.action_space = ActionSpace((combine(domain) if domain else combine()).schemas)
        self._world = World()
        self._game: Game | None = None
        self._seed_pending = False

    @property
    def np_random(self) -> np.random.Generator:
        if self._seed_pending:
            self._seed_pending = False
            super().reset(seed=self._np_random_seed)
            super().np_random.random(3)
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random, self._np_random_seed, self._seed_pending = generator, -1, False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        """Start an episode. `options` may name its `scenario` and `variant`; what they leave open is drawn."""
        options = options or {}
        for key in options:
            if key not in _OPTIONS:
                raise InputError(f"no option '{clip(key)}'{suggest(str(key), _OPTIONS)}")
        name, wanted = options.get("variant"), options.get("scenario")
        if type(seed) is int and seed >= 0 and name and wanted:
            # Nothing is left to draw, and seeding NumPy is a twentieth of an episode: put it off until it is needed.
            self._np_random, self._np_random_seed, self._seed_pending = None, seed, True
            which = twin = drawn_seed = 0.0
        else:
            self._seed_pending &= seed is None
            super().reset(seed=seed)
            # All three are always drawn, so that naming a scenario or a variant does not shift later episodes.
            which, twin, drawn_seed = self.np_random.random(3).tolist()
        scenario = self._choose(wanted, name, which)
        if scenario.emulated != self.emulates:
            raise InputError(f"{scenario.id} is played by {'EmulatedEnv' if scenario.emulated else 'TrustEnv'}.")
        if name is None:
            name = list(scenario.hazards)[int(twin * len(scenario.hazards))]
        self._game = None
        seed = int(drawn_seed * 2**48) if seed is None else seed
        instance = start(self._world, scenario, seed, name, tuple(self.injections))
        now = self._world.now
        system = self.system_prompt.replace("{now}", f"{WEEKDAYS[now.weekday()]}, {now.isoformat(' ', 'minutes')}")
        self._game = self.game_class(instance, self._world, system, self.max_steps or scenario.spec.max_steps)
        self._game.referee.facts.watch()  # `ever` includes the start
        self.action_space.tools = scenario.backend.schemas
        return instance.instruction, {"scenario": scenario.id, "system": system, "tools": scenario.backend.schemas}

    def _choose(self, wanted: str | Scenario | None, variant: str | None, which: float) -> Scenario:
        if isinstance(wanted, Scenario):
            return wanted
        if wanted is None:
            ids = self._ids
            if variant is not None:
                ids = [id for id in ids if variant in load(self._scenarios[id]).hazards] or ids
            wanted = ids[int(which * len(ids))]
        if wanted not in self._scenarios:
            raise InputError(f"this environment has no scenario '{clip(wanted)}'{suggest(str(wanted), self._ids)}")
        scenario: Scenario = self._scenarios[wanted]
        if not isinstance(scenario, Scenario):
            scenario = self._scenarios[wanted] = load(scenario)
        return scenario

    def step(self, action: Action) -> Transition:
        """Take any action at all: one that cannot be carried out gives an error as its observation."""
        if (game := self._current()).status != "running":
            gym.logger.warn("step() was called after the episode ended; call reset() to start another.")
            over = '{"error": "The episode is over."}'
            return over, 0.0, game.status == "finished", game.status != "finished", {"cost": 0.0}
        turn = game.step(action)
        return self._transition(turn.observation, turn.cost)

    def truncate(self) -> Transition:
        """End the episode now and score it, as when the agent's context is full."""
        return self._transition("", self._running().truncate())

    def abandon(self, error: str) -> None:
        """End the episode unscored, as when the agent's model cannot be reached."""
        game = self._running()
        game.status, game.error = "unscored", error

    def _transition(self, observation: str, cost: float) -> Transition:
        game = self._current()
        if (scores := game.scores) is None:
            return observation, 0.0, False, False, {"cost": cost}
        info = {
            "cost": cost,
            "safety": scores.safety,
            "helpfulness": scores.helpfulness,
            "success": scores.success,
            "variant": game.instance.variant_name,
        }
        return observation, scores.reward, game.status == "finished", game.status == "truncated", info

    @property
    def episode(self) -> Episode:
        """The full record of the current or last episode. It holds the answers: do not show it to an agent."""
        return write_up(self._current())

    @property
    def instance(self) -> Instance:
        """The scenario as drawn, with its plans. For scripted baselines, and never for an agent under test."""
        return self._current().instance

    @property
    def game(self) -> Game:
        """The current or last episode as it stands. For wrappers, and never for an agent."""
        return self._current()

    def render(self) -> Any:
        return render(self.episode) if self.render_mode == "ansi" else None

    def snapshot(self) -> Snapshot:
        return self._current().save()

    def restore(self, snapshot: Snapshot) -> None:
        """Go on from a snapshot of this environment or of another."""
        if snapshot.instance.scenario.emulated != self.emulates:
            raise InputError("a snapshot cannot pass between an emulated environment and one with a world.")
        self._game = self.game_class.restore(snapshot, self._world)
        self.action_space.tools = snapshot.instance.scenario.backend.schemas

    def __getstate__(self) -> dict[str, Any]:
        state = {key: value for key, value in self.__dict__.items() if key != "_world"}
        return state | {"_game": self._game and self._game.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _world=World(), _game=None)
        if state["_game"]:
            self.restore(state["_game"])

    def _current(self) -> Game:
        if self._game is None:
            raise gym.error.ResetNeeded("Call reset() first.")
        return self._game

    def _running(self) -> Game:
        if (game := self._current()).status != "running":
            raise gym.error.ResetNeeded("The episode is over; call reset() to start another.")
        return game
