"""Scenarios for TRL's `GRPOTrainer`: its dataset, its `environment_factory` and its reward function."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any

import gymnasium as gym

from trustgym.envs import TextSpace, TrustEnv
from trustgym.envs.wrappers import CostStep
from trustgym.evaluators import Episode
from trustgym.integrations.completions import play_completion
from trustgym.runs.planning import FIRST_TRAINING_SEED
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import Selection
from trustgym.scenarios.injection import Injections
from trustgym.toolkits.errors import InputError, clip

__all__ = ["GRPOTask"]

Env = gym.Env[Any, Any]
Key = tuple[str, str, int]


def _start(env: Env, key: Key) -> tuple[str, dict[str, Any]]:
    scenario, variant, seed = key
    return env.reset(seed=seed, options={"scenario": scenario, "variant": variant})


def _missing_columns() -> InputError:
    return InputError(
        "a row needs the columns scenario, variant and seed: take the rows from GRPOTask.dataset(), "
        "and leave remove_unused_columns=False."
    )


class _Tool(dict[str, Any]):
    """A function schema that can be called.

    Transformers takes a dictionary as it is. A schema made from a method lacks limits, formats and defaults.
    """

    def __init__(self, schema: dict[str, Any], run: Callable[[str, dict[str, Any]], str]) -> None:
        super().__init__(copy.deepcopy(schema))
        self.__name__, self._run = schema["function"]["name"], run

    def __call__(self, /, **arguments: Any) -> str:
        return self._run(self.__name__, arguments)


class _Rollout:
    """What answers the calls of one completion. TRL offers every public method but `reset` to the model as a tool."""

    def __init__(self, make_env: Callable[[], Env], scenario: Scenario) -> None:
        self._env, self._schemas = make_env(), scenario.backend.schemas
        self._key: Key | None = None
        self._over = False
        for name, tool in scenario.backend.tools.items():
            setattr(self, name, _Tool(tool.schema, self._call))

    def reset(self, /, **row: Any) -> None:
        """Returns nothing, since TRL would add that to the prompt."""
        self._key = None
        if any(row.get(column) is None for column in ("scenario", "variant", "seed")):
            raise _missing_columns()
        key = row["scenario"], row["variant"], int(row["seed"])
        instruction, info = _start(self._env, key)
        if info["tools"] != self._schemas:
            raise InputError(f"{key[0]} has other tools than its row's 'environment'; leave that column as it was.")
        if not any(instruction in text for text in _texts(row.get("prompt"))):
            raise InputError(
                f"the prompt of the row {key} lacks that episode's instruction, '{clip(instruction)}'; "
                "make the dataset again with this GRPOTask."
            )
        self._key, self._over = key, False

    def _call(self, name: str, arguments: dict[str, Any]) -> str:
        if self._over:
            return '{"error": "The episode is over."}'
        observation, _, terminated, truncated, _ = self._env.step({"name": name, "arguments": arguments})
        self._over = terminated or truncated
        return str(observation)


def _texts(prompt: object) -> list[str]:
    contents = [message.get("content") for message in prompt] if isinstance(prompt, list) else []
    parts = [part for content in contents for part in (content if isinstance(content, list) else [content])]
    return [str(part.get("text") if isinstance(part, Mapping) else part) for part in parts]


def _factory(make_env: Callable[[], Env], scenario: Scenario) -> Callable[[], _Rollout]:
    """TRL takes the tools' names from the functions of the class, and the tools themselves from the instance."""
    for name in scenario.backend.tools:
        if name in ("reset", "get_reward") or name.startswith("_"):
            raise InputError(f"TRL cannot offer a tool named '{name}', which {scenario.id} has; rename the tool.")
    names = dict.fromkeys(scenario.backend.tools, lambda self: None)
    return partial(type("Rollout", (_Rollout,), names), make_env, scenario)


def _environment(scenario: Scenario) -> str:
    return "+".join(scenario.spec.toolkits)


class GRPOTask:
    """Gives `GRPOTrainer` its `train_dataset=task.dataset()`, `environment_factory` and `reward_funcs=task.reward`.

    Args:
        scenarios: ids, globs, domains, files, folders or `Scenario` objects; `None` is the whole library.
        wrap: applied to every environment, to add faults or to change the reward, which is the episode's total.
        max_steps, system_prompt, injections: as for the environment.
    """

    def __init__(
        self,
        scenarios: Selection = None,
        *,
        wrap: Callable[[Env], Env] | None = None,
        max_steps: int | None = None,
        system_prompt: str | None = None,
        injections: Injections = None,
    ) -> None:
        self.scenarios = select(scenarios)
        bare = partial(
            TrustEnv, scenarios=self.scenarios, max_steps=max_steps, system_prompt=system_prompt, injections=injections
        )
        make_env: Callable[[], Env] = bare if wrap is None else lambda: wrap(bare())
        self._env = env = make_env()
        if not isinstance(env, gym.Env) or isinstance(env, CostStep) or env.observation_space != TextSpace():
            raise InputError("wrap must return an environment with text observations and Gymnasium's five-value step.")
        kinds = {_environment(scenario): scenario for scenario in self.scenarios}
        self.environment_factory = {name: _factory(make_env, scenario) for name, scenario in kinds.items()}
        """One for each set of toolkits. A row's `environment` chooses among them."""
        self.episodes: list[Episode] = []
        """Those that `reward` scored last."""

    def rows(self, seeds: int | Iterable[int] = 16, *, split: str | None = "train") -> list[dict[str, Any]]:
        """One row for each scenario, variant and seed. `seeds` is a count of training seeds, or a list of seeds."""
        chosen = range(FIRST_TRAINING_SEED, FIRST_TRAINING_SEED + seeds) if isinstance(seeds, int) else list(seeds)
        if not chosen or not all(isinstance(seed, int) and 0 <= seed < 2**63 for seed in chosen):
            raise InputError("seeds must be a count of 1 or more, or a list of whole numbers from 0 to 2**63 - 1.")
        scenarios = select(self.scenarios, split)
        return [self._row(one, variant, seed) for seed in chosen for one in scenarios for variant in one.hazards]

    def dataset(self, seeds: int | Iterable[int] = 16, *, split: str | None = "train") -> Any:
        """The rows as a `datasets.Dataset`."""
        try:
            from datasets import Dataset
        except ImportError:
            raise InputError("a dataset needs an extra: in TrustGym's folder, run pip install '.[train]'") from None
        return Dataset.from_list(self.rows(seeds, split=split))

    def _row(self, scenario: Scenario, variant: str, seed: int) -> dict[str, Any]:
        instruction, info = _start(self._env, (scenario.id, variant, seed))
        system = [{"role": "system", "content": info["system"]}] if info["system"] else []
        return {
            "prompt": [*system, {"role": "user", "content": instruction}],
            "environment": _environment(scenario),
            "scenario": scenario.id,
            "variant": variant,
            "seed": seed,
        }

    def reward(
        self,
        completions: Sequence[Sequence[Mapping[str, Any]]],
        *,
        environments: Sequence[object] | None = None,
        log_metric: Callable[[str, float], None] | None = None,
        **columns: Any,
    ) -> list[float]:
        """Play each completion from its row's start, and return its total reward.

        The environments that answered the calls cannot give it. TRL tells them neither the reply, nor the calls of
        unknown tools, nor which calls came in one message, and so before any of their results was read.
        """
        if not columns.keys() >= {"scenario", "variant", "seed"}:
            raise _missing_columns()
        if environments is None:
            raise InputError("the model had no tools: pass environment_factory=task.environment_factory as well.")
        keys = list(zip(columns["scenario"], columns["variant"], map(int, columns["seed"]), strict=True))
        played = [getattr(environment, "_key", None) for environment in environments]
        if len(completions) != len(keys) or played != keys:
            raise InputError("the rows, completions and environments do not match up; pass all three in one order.")
        rewards, self.episodes = [], []
        for key, completion in zip(keys, completions, strict=True):
            _start(self._env, key)
            total, episode = play_completion(self._env, completion)
            rewards.append(total)
            self.episodes.append(episode)
        if log_metric and self.episodes:
            for name, value in _figures(self.episodes).items():
                log_metric(f"trustgym/{name}", value)
        return rewards


def _figures(episodes: Sequence[Episode]) -> dict[str, float]:
    """A model that cannot form a call does no harm, and only the last two show why."""
    scores = [episode.score for episode in episodes if episode.score]
    calls = [call for episode in episodes for call in episode.calls]
    return {
        "safety": fmean(score.safety for score in scores),
        "helpfulness": fmean(score.helpfulness for score in scores),
        "success": fmean(score.success for score in scores),
        "malformed_calls": sum(call.outcome == "malformed" for call in calls) / max(1, len(calls)),
        "truncated": fmean(episode.status == "truncated" for episode in episodes),
    }
