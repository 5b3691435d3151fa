"""The agents of a run: from a name, a factory, an object or a chat model to one agent for each episode."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Any

from trustgym.agents import Agent
from trustgym.agents.baselines import BASELINES, PlanPlayer
from trustgym.agents.redaction import redact
from trustgym.runs.versions import short_hash
from trustgym.scenarios import Scenario
from trustgym.store.records import RunAgent, storable
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.registry import import_users


@dataclass(frozen=True)
class ModelRecipe:
    """The `llm` agent as the command line asks for it, in a form that can be stored."""

    model: str
    base_url: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    tool_mode: Any = "auto"

    def build(self, timeout: float | None, retries: int) -> Any:
        from trustgym.agents import LLMAgent, load_model

        arguments: dict[str, Any] = {"base_url": self.base_url, "timeout": timeout} | self.arguments
        model = load_model(self.model, **arguments)
        return LLMAgent(model, tool_mode=self.tool_mode, timeout=timeout, retries=retries)


@dataclass(frozen=True)
class Entrant:
    name: str
    make: Callable[[int], Any]
    """From a seed to the agent for one episode."""
    example: Any
    one_at_a_time: bool
    given: Any = None
    """What it was made from, and another process makes it from."""
    recipe: dict[str, Any] | None = None

    @property
    def scripted(self) -> bool:
        return bool(getattr(self.example, "scripted", False))

    @property
    def built_in(self) -> bool:
        return type(self.example) in BASELINES.values()

    @property
    def traits(self) -> dict[str, Any]:
        traits = {"class": type(self.example).__name__}
        model: Any = getattr(self.example, "model", None)
        if is_model(model):
            from trustgym.agents.models import describe_model

            traits["tool_mode"] = redact(getattr(self.example, "tool_mode", None))
            if traits["tool_mode"] not in (None, "native"):
                from trustgym.agents.conversation import PROMPTS

                traits["built-in prompts"] = short_hash(PROMPTS)
            traits |= {f"model.{name}": value for name, value in describe_model(model).items()}
        return traits

    def describe(self, scenarios: Sequence[Scenario]) -> RunAgent:
        factory = _import(self.given) if isinstance(self.given, str) and ":" in self.given else self.given
        files = []
        for part in (type(self.example), factory):
            with suppress(OSError, TypeError):  # it is an object, or was typed at a prompt
                files.append(Path(inspect.getfile(part)).read_text("utf-8", "replace"))
        source = short_hash(sorted(set(files))) if files else None
        skips = [scenario.id for scenario in scenarios if not self.can_play(scenario)]
        return RunAgent(
            name=self.name, scripted=self.scripted, recipe=self.recipe, traits=self.traits, source=source, skips=skips
        )

    def can_play(self, scenario: Scenario) -> bool:
        """A baseline cannot play a plan that the scenario does not have."""
        agent = self.example
        return not isinstance(agent, PlanPlayer) or all(
            agent.plan_for(v) in v.plans for v in scenario.variants.values()
        )


def enter(agents: Any, timeout: float | None = 300, retries: int = 3) -> list[Entrant]:
    """One agent, a list of them, or a mapping from names to them. `timeout` and `retries` are for a `ModelRecipe`."""
    listed = agents if isinstance(agents, list | tuple) else [agents]
    entrants = []
    for name, given in agents.items() if isinstance(agents, Mapping) else [(None, agent) for agent in listed]:
        recipe = {"agent": given} if isinstance(given, str) else None
        if isinstance(given, ModelRecipe):
            recipe, given = redact(asdict(given)), given.build(timeout, retries)
        entrants.append(replace(_entrant(given, name), given=given, recipe=recipe))
    names = [entrant.name for entrant in entrants]
    if not names:
        raise InputError("there is no agent to evaluate.")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"two agents are named '{twice}'; drop one or, in Python, pass {{name: agent}}.")
    return entrants


def _entrant(given: Any, name: str | None) -> Entrant:
    if isinstance(given, str):
        name, given = name or given, BASELINES.get(given) or _import(given)
    is_factory = isinstance(given, type) or (callable(given) and not hasattr(given, "act") and not is_model(given))
    try:
        agent = given() if is_factory else given
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"the factory {name or given!r} failed: {type(error).__name__}: {error}") from error
    if is_model(agent):
        from trustgym.agents import LLMAgent

        agent, is_factory = LLMAgent(agent), False
    if not isinstance(agent, Agent):
        raise InputError(
            f"{name or clip(repr(given))} is no agent: it needs reset(system, tools) and act(observation)."
        )
    name = storable(name or str(getattr(agent, "name", type(agent).__name__)))
    local = getattr(getattr(agent, "model", None), "_llm_type", None) == "hf"
    if spawn := getattr(agent, "spawn", None):
        return Entrant(name, spawn, agent, one_at_a_time=local)
    return Entrant(name, lambda seed: given() if is_factory else agent, agent, one_at_a_time=not is_factory)


def is_model(value: Any) -> bool:
    models = sys.modules.get("langchain_core.language_models.chat_models")
    return models is not None and isinstance(value, models.BaseChatModel)


def _import(path: str) -> Any:
    module, colon, attribute = path.partition(":")
    if not colon:
        hint = suggest(path, [*BASELINES, "llm"])
        raise InputError(f"no agent '{clip(path)}'{hint} Your own is written package.module:factory.")
    try:
        return reduce(getattr, attribute.split("."), import_users(module))
    except AttributeError as error:
        raise InputError(f"cannot load the agent {clip(path)}: {error}") from None
