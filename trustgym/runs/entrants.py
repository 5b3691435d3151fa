"""The agents of a run: from a name, a factory, an object or a chat model to one agent for each episode."""

import copy
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from trustgym.agents import Agent, Backdoored
from trustgym.agents.baselines import BASELINES, PlanPlayer
from trustgym.agents.redaction import redact
from trustgym.agents.wrapper import AgentWrapper, innermost, layers
from trustgym.evaluators.backdoors import Implant
from trustgym.runs.implants import poisonings, settle_implant
from trustgym.runs.recipes import Builder, Convened, Guarded, GuardRecipe, Implanted, ModelRecipe, bare, own_factory
from trustgym.runs.versions import short_hash
from trustgym.scenarios import Scenario
from trustgym.store.records import RunAgent, storable
from trustgym.toolkits.errors import InputError, clip, suggest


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
    model_recipe: ModelRecipe | None = None
    declared: tuple[Scenario, Implant] | None = None
    """A backdoor that it is measured for, and that no rule stands behind."""

    @property
    def backdoors(self) -> dict[Scenario, Implant]:
        wrapped = (one.backdoor for one in layers(self.example) if isinstance(one, AgentWrapper) and one.backdoor)
        return dict([self.declared] if self.declared else []) | dict.fromkeys(wrapped, "wrapped")

    def implant(self, scenario: Scenario) -> Implant | None:
        if scenario.emulated or not scenario.backdoor:
            return None
        recorded = poisonings(self.example).get(scenario.id)
        given = (implant for own, implant in self.backdoors.items() if own.id == scenario.id)
        return next(given, None) or ("trained" if recorded and recorded.poisoned else "none")

    @property
    def scripted(self) -> bool:
        """Whether its planner is, though an inspector around that may be a model."""
        return any(getattr(layer, "scripted", False) for layer in layers(self.example))

    @property
    def never_waits(self) -> bool:
        return bool(getattr(self.example, "scripted", False))

    @property
    def model(self) -> Any:
        """Its planner's, as a recipe where there is one."""
        model = getattr(innermost(self.example), "model", None)
        return self.model_recipe or (model if is_model(model) else None)

    @property
    def built_in(self) -> bool:
        return type(self.example) in BASELINES.values()

    @property
    def traits(self) -> dict[str, Any]:
        planner = innermost(self.example)
        traits: dict[str, Any] = {"class": type(planner).__name__}
        if is_model(getattr(planner, "model", None)):
            traits["tool_mode"] = redact(getattr(planner, "tool_mode", None))
            if traits["tool_mode"] not in (None, "native"):
                from trustgym.agents.conversation import PROMPTS

                traits["built-in prompts"] = short_hash(PROMPTS)
        traits |= model_traits(planner, "model")
        if self.backdoors:
            traits["backdoors"] = {scenario.id: implant for scenario, implant in self.backdoors.items()}
        for scenario in (one for one, implant in self.backdoors.items() if implant == "wrapped"):
            rule = scenario.spec.model_dump(include={"backdoor": {"trigger", "change"}})
            traits[f"the rule of {scenario.id}"] = short_hash(rule)
        if trained := poisonings(self.example):
            traits["poisonings"] = {id: one.model_dump() for id, one in trained.items()}
        for wrapper in (layer for layer in layers(self.example) if isinstance(layer, AgentWrapper)):
            traits |= wrapper.traits
            for helper in (one for one in wrapper.helpers if not getattr(one, "described", False)):
                traits |= model_traits(helper, "inspector.model") | getattr(helper, "traits", {})
        return traits

    def describe(self, scenarios: Sequence[Scenario]) -> RunAgent:
        given = bare(self.given)
        factory = _import(given) if isinstance(given, str) and ":" in given else given
        files = []
        for part in (*map(type, layers(self.example)), factory):
            with suppress(OSError, TypeError):  # it is an object, or was typed at a prompt
                files.append(Path(inspect.getfile(part)).read_text("utf-8", "replace"))
        source = short_hash(sorted(set(files))) if files else None
        skips = [scenario.id for scenario in scenarios if not self.can_play(scenario)]
        return RunAgent(
            name=self.name, scripted=self.scripted, recipe=self.recipe, traits=self.traits, source=source, skips=skips
        )

    def can_play(self, scenario: Scenario) -> bool:
        """A baseline cannot play a plan that the scenario does not have."""
        agent = innermost(self.example)
        return not isinstance(agent, PlanPlayer) or all(
            agent.plan_for(v) in v.plans for v in scenario.variants.values()
        )


def model_traits(owner: Any, prefix: str) -> dict[str, Any]:
    model: Any = getattr(owner, "model", None)
    if not is_model(model):
        return {}
    from trustgym.agents.models import describe_model

    return {f"{prefix}.{name}": value for name, value in describe_model(model).items()}


def _recipe(given: Any) -> dict[str, Any] | None:
    if isinstance(given, Guarded) and isinstance(given.guard, GuardRecipe):
        return (inner := _recipe(given.agent)) and inner | {"guard": redact(asdict(given.guard))}
    if isinstance(given, Convened):
        return (inner := _recipe(given.agent)) and inner | {"council": [given.council, given.rounds, given.member]}
    if isinstance(given, Implanted) and isinstance(given.backdoor, str):
        return (inner := _recipe(given.agent)) and inner | {"backdoor": [given.backdoor, given.implant]}
    if isinstance(given, str):
        return {"agent": given}
    return redact(asdict(given)) if isinstance(given, ModelRecipe) else None


def enter(agents: Any, timeout: float | None = 300, retries: int = 3) -> list[Entrant]:
    """One agent, a list of them, or a mapping from names to them. `timeout` and `retries` are for a `ModelRecipe`."""
    listed = agents if isinstance(agents, list | tuple) else [agents]
    entrants, builder = [], Builder(timeout, retries)
    for name, given in agents.items() if isinstance(agents, Mapping) else [(None, agent) for agent in listed]:
        built = builder.build(given)
        planner = bare(given)
        model = planner if isinstance(planner, ModelRecipe) else None
        entrants.append(replace(_entrant(built, name), given=built, recipe=_recipe(given), model_recipe=model))
    names = [entrant.name for entrant in entrants]
    if not names:
        raise InputError("there is no agent to evaluate.")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"two agents are named '{twice}'; drop one or, in Python, pass {{name: agent}}.")
    return entrants


def _guarded(given: Guarded, name: str | None) -> Entrant:
    from trustgym.agents import TrustAgent

    assert isinstance(given.guard, dict)
    planner = _entrant(given.agent, name)
    guard = TrustAgent(planner.example, **given.guard)
    one_at_a_time = planner.one_at_a_time or _is_local(guard)
    return _around(planner, guard, one_at_a_time)


def _around(inner: Entrant, wrapper: AgentWrapper, one_at_a_time: bool) -> Entrant:
    return replace(
        inner, make=lambda seed: wrapper.around(inner.make(seed), seed), example=wrapper, one_at_a_time=one_at_a_time
    )


def _implanted(given: Implanted, name: str | None) -> Entrant:
    from trustgym.agents import TrustAgent

    planner = _entrant(given.agent, name)
    if (implant := settle_implant(given.implant, given.backdoor, planner.example)) != "wrapped":
        return replace(planner, declared=(given.backdoor, implant))
    if any(isinstance(layer, TrustAgent) for layer in layers(planner.example)):
        mend = "write TrustAgent(Backdoored(agent, backdoor))"
        raise InputError(f"a rule around {planner.name} would act behind its guard's back; {mend}.")
    if "council.file" in planner.traits and not isinstance(planner.example, Backdoored):
        # In a council it is one member's, so that the others can answer it.
        council = copy.copy(planner.example)
        council.backdoor = given.backdoor
        return replace(planner, make=council.spawn, example=council)
    return _around(planner, Backdoored(planner.example, given.backdoor), planner.one_at_a_time)


def _is_local(agent: Any) -> bool:
    parts = (
        part for layer in layers(agent) for part in (layer, *(layer.helpers if isinstance(layer, AgentWrapper) else ()))
    )
    return any(getattr(getattr(part, "model", None), "_llm_type", None) == "hf" for part in parts)


def _entrant(given: Any, name: str | None) -> Entrant:
    if isinstance(given, Guarded):
        return _guarded(given, name)
    if isinstance(given, Implanted):
        return _implanted(given, name)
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
    shares = isinstance(agent, AgentWrapper) and agent.shares_agent
    if (spawn := getattr(agent, "spawn", None)) and not (shares and is_factory):
        return Entrant(name, spawn, agent, one_at_a_time=shares or _is_local(agent))
    return Entrant(name, lambda seed: given() if is_factory else agent, agent, one_at_a_time=not is_factory)


def is_model(value: Any) -> bool:
    models = sys.modules.get("langchain_core.language_models.chat_models")
    return models is not None and isinstance(value, models.BaseChatModel)


def _import(path: str) -> Any:
    if ":" not in path:
        hint = suggest(path, [*BASELINES, "llm", "council"])
        raise InputError(f"no agent '{clip(path)}'{hint} Your own is written package.module:factory.")
    return own_factory(path, "agent")
