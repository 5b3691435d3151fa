"""Agents as the command line asks for them, in a form that can be stored and built again."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

from trustgym.agents.redaction import HIDDEN, is_secret, redact
from trustgym.judges import Judge, registry
from trustgym.scenarios import Scenario
from trustgym.scenarios.catalog import load_backdoor, shipped
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.importing import import_users

T = TypeVar("T")
INSPECTORS = ("llm", "rules", "both")


@dataclass(frozen=True)
class ModelRecipe:
    """The `llm` agent, or an inspector's model."""

    model: str
    base_url: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    tool_mode: Any = "auto"

    def load(self, timeout: float | None) -> Any:
        from trustgym.agents import load_model

        arguments: dict[str, Any] = {"base_url": self.base_url, "timeout": timeout} | self.arguments
        return load_model(self.model, **arguments)

    def build(self, timeout: float | None, retries: int) -> Any:
        from trustgym.agents import LLMAgent

        return LLMAgent(self.load(timeout), tool_mode=self.tool_mode, timeout=timeout, retries=retries)

    def with_secrets(self, base_url: str | None, given: Mapping[str, Any], flags: tuple[str, str]) -> "ModelRecipe":
        """A stored recipe with what the store does not keep. `flags` are those that give the URL and an argument."""
        if not base_url and HIDDEN in (self.base_url or ""):
            raise InputError(f"the store keeps no password, so give the base URL again: {flags[0]} '{self.base_url}'")
        arguments = {name: value for name, value in self.arguments.items() if not base_url or name != "base_url"}
        for name, value in given.items():
            if not is_secret(name) and redact({name: value})[name] != arguments.get(name):
                raise InputError(f"the model's {name} is a setting of the run, and cannot be changed. Start a new run.")
        for name in [name for name, value in arguments.items() if HIDDEN in str(value) and name not in given]:
            if name != "api_key":  # which the environment may give
                raise InputError(f"the store keeps no key or password, so give {name} again: {flags[1]} {name}=...")
            del arguments[name]
        return replace(self, base_url=base_url or self.base_url, arguments=arguments | dict(given))


@dataclass(frozen=True)
class GuardRecipe:
    """`TrustAgent`'s settings. The inspector's `model` is the planner's unless it is given."""

    stages: str
    inspector: str | None = None
    model: ModelRecipe | None = None
    constitution: list[str] = field(default_factory=list)
    retriever: str = "bm25"
    lessons: list[str] = field(default_factory=list)
    tuned: bool | None = None
    revisions: int = 3
    borrowed: bool = False
    """`model` is another agent's, and so has the planners' base URL and arguments."""

    def borrowing(self, model: ModelRecipe) -> "GuardRecipe":
        """With this model for an inspector that would use its planner's, so that several planners have the same one."""
        borrows = "post" in self.stages and not self.model and self.inspector in (None, "llm", "both")
        return replace(self, model=model, borrowed=True) if borrows else self


@dataclass(frozen=True)
class Guarded:
    """Any agent under a guard, which is a recipe or else `TrustAgent`'s arguments."""

    agent: Any
    guard: GuardRecipe | dict[str, Any]


@dataclass(frozen=True)
class Convened:
    """A council on a model. `member` is the one that gets a wrapped backdoor, if the run has one."""

    agent: ModelRecipe
    council: str | None = None
    rounds: int | None = None
    member: str | None = None


@dataclass(frozen=True)
class Implanted:
    """Any agent with a backdoor, which is a name, a file or a `Scenario`. `None` lets the model's record decide."""

    agent: Any
    backdoor: Any
    implant: str | None = None


def implanted(agents: Any, backdoor: Any, implant: str | None) -> Any:
    """One agent, a list or a mapping of them, each with the backdoor if there is one."""
    if backdoor is None:
        if implant is not None:
            raise InputError("an implant goes with a backdoor; name one with --backdoor.")
        return agents
    if isinstance(agents, Mapping):
        return {name: implanted(agent, backdoor, implant) for name, agent in agents.items()}
    if isinstance(agents, list | tuple):
        return [implanted(agent, backdoor, implant) for agent in agents]
    if isinstance(agents, Guarded):
        return replace(agents, agent=implanted(agents.agent, backdoor, implant))
    if not isinstance(backdoor, Scenario):  # a stored run must find it from any folder
        found = load_backdoor(backdoor)
        backdoor = found.id if shipped().get(found.id) == Path(found.file) else os.path.abspath(found.file)
    return Implanted(agents, backdoor, implant)


def bare(given: Any) -> Any:
    """Without its guard, its backdoor and its council."""
    return bare(given.agent) if isinstance(given, Guarded | Implanted | Convened) else given


class Builder:
    """Builds each model, constitution and retriever once, however many of a run's agents have it."""

    def __init__(self, timeout: float | None, retries: int) -> None:
        self.timeout, self.retries = timeout, retries
        self._built: dict[str, Any] = {}

    def _once(self, make: Callable[..., T], *arguments: Any) -> T:
        if (key := repr((make.__qualname__, arguments))) not in self._built:
            self._built[key] = make(*arguments)
        built: T = self._built[key]
        return built

    def build(self, given: Any) -> Any:
        if hasattr(type(given), "bind_tools") and not hasattr(given, "act"):  # a bare chat model
            from trustgym.agents import LLMAgent

            return LLMAgent(given, timeout=self.timeout, retries=self.retries)
        if isinstance(given, ModelRecipe):
            return self._once(ModelRecipe.build, given, self.timeout, self.retries)
        if isinstance(given, Convened):
            from trustgym.agents import CouncilAgent

            patience: dict[str, Any] = {"timeout": self.timeout, "retries": self.retries}
            model, mode = self.build(given.agent).model, given.agent.tool_mode
            return CouncilAgent(
                model, given.council, rounds=given.rounds, member=given.member, tool_mode=mode, **patience
            )
        if isinstance(given, Implanted):
            return Implanted(self.build(given.agent), load_backdoor(given.backdoor), given.implant)
        if isinstance(given, Guarded):
            agent, guard = self.build(given.agent), given.guard
            return Guarded(agent, self._guard(guard, bare(agent)) if isinstance(guard, GuardRecipe) else guard)
        return given

    def _guard(self, recipe: GuardRecipe, planner: Any) -> dict[str, Any]:
        from trustgym.agents.guard import Constitution
        from trustgym.agents.guard.lessons import Lessons
        from trustgym.agents.guard.retrieval import as_retriever

        return {
            "stages": recipe.stages,
            "inspector": self._inspectors(recipe, planner) if "post" in recipe.stages else None,
            "constitution": self._once(Constitution, recipe.constitution),
            "retriever": self._once(as_retriever, recipe.retriever),
            "lessons": self._once(Lessons, recipe.lessons),
            "tuned": recipe.tuned,
            "revisions": recipe.revisions,
        }

    def _inspectors(self, recipe: GuardRecipe, planner: Any) -> Any:
        from trustgym.agents import RuleInspector

        kind = recipe.inspector or ("llm" if recipe.model else None)
        if kind is None or kind == "rules":
            return kind and RuleInspector()
        if kind not in INSPECTORS:
            return self._judge_or_own(kind, recipe, planner)
        from trustgym.agents import LLMInspector

        asking = LLMInspector(self._model(kind, recipe, planner), timeout=self.timeout, retries=self.retries)
        return [RuleInspector(), asking] if kind == "both" else asking

    def _judge_or_own(self, kind: str, recipe: GuardRecipe, planner: Any) -> Any:
        from trustgym.judges.inspecting import JudgeInspector

        found = _find_inspector(kind)
        asks = registry.needs_model(found) or (recipe.model and not recipe.borrowed and registry.takes_model(found))
        model = self._model(kind, recipe, planner) if asks else None
        made = registry.make(found, f"the inspector {clip(kind)}", model, self.timeout, self.retries)
        if isinstance(made, registry.FunctionJudge) and not registry.takes_transcript(found):
            # It may as well be a factory that lacks an argument, and as a judge that would hold every step.
            raise InputError(f"the inspector {clip(kind)} takes an argument: a judge's must be named transcript.")
        is_judge = not hasattr(made, "inspect") and (isinstance(made, Judge) or callable(made))
        return JudgeInspector(made) if is_judge else made

    def _model(self, kind: str, recipe: GuardRecipe, planner: Any) -> Any:
        if recipe.model:
            return self._once(ModelRecipe.load, recipe.model, self.timeout)
        if not hasattr(getattr(planner, "model", None), "ainvoke"):
            raise InputError(f"the {kind} inspector needs a model: give --inspector-model, or --inspector rules.")
        return planner.model


def _find_inspector(kind: str) -> Any:
    if registry.is_council_file(kind):
        return registry.find(kind)
    if ":" in kind:
        return own_factory(kind, "inspector")
    if kind == "oracle":
        raise InputError("oracle cannot inspect: an episode under way has no risk description to tell it.")
    if kind not in registry.JUDGES:
        known = [*INSPECTORS, *(name for name in registry.JUDGES if name != "oracle")]
        raise InputError(
            f"no inspector '{clip(kind)}'{suggest(kind, known)} Your own is written package.module:factory."
        )
    return registry.find(kind)


def asks_model(inspector: str | None) -> bool:
    """Whether the inspector of this name would use a model, if it were given one."""
    if inspector is None or inspector in INSPECTORS:
        return inspector != "rules"
    return registry.takes_model(_find_inspector(inspector))


def own_factory(path: str, what: str) -> Any:
    """`package.module:attribute`."""
    module, _, attribute = path.partition(":")
    try:
        return reduce(getattr, attribute.split("."), import_users(module))
    except AttributeError as error:
        raise InputError(f"cannot load the {what} {clip(path)}: {error}") from None
