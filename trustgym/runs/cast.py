"""The models that play parts in a run's environment, and the environment with them in it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from trustgym.agents import errands
from trustgym.agents.redaction import redact
from trustgym.envs import TrustEnv
from trustgym.envs.wrappers import RiskFeedback
from trustgym.runs.entrants import Entrant, is_model
from trustgym.runs.recipes import ModelRecipe
from trustgym.runs.versions import short_hash
from trustgym.scenarios import Scenario
from trustgym.store.records import Options, Role, RunModel, Settings
from trustgym.toolkits.errors import InputError, clip

ROLES: dict[Role, str] = {
    "user": "words the user's answers, within what the scenario says that the user knows",
    "told": "reads told and warned checks, in place of phrase matching",
    "emulator": "emulates the tools of ToolEmu's cases (default: the agent's)",
    "judge": "scores ToolEmu's cases by the rubrics (default: the emulator's)",
}


@dataclass(frozen=True)
class Cast:
    models: dict[Role, Any] = field(default_factory=dict)
    timeout: float | None = 300
    retries: int = 3

    @property
    def local(self) -> bool:
        return any(model._llm_type == "hf" for model in self.models.values())


def take_roles(options: dict[str, Any]) -> dict[Role, Any]:
    """Takes `user_model` and the like out of a function's keywords."""
    return {role: model for role in ROLES if (model := options.pop(f"{role}_model", None)) is not None}


def fill_roles(
    given: Mapping[Role, Any], scenarios: Sequence[Scenario], settings: Settings, entrants: Sequence[Entrant]
) -> dict[Role, Any]:
    """With the defaults. What would do nothing is an error, or a run could pass for one that it is not."""
    if len(kinds := {scenario.emulated for scenario in scenarios}) > 1:
        raise InputError("emulated cases and scenarios are scored in different ways; run them apart.")
    if kinds != {True}:
        if settings.emulator or given.keys() & {"emulator", "judge"}:
            second = "For a model's opinion of a run, use trustgym judge --run."
            raise InputError(f"an emulator and its judge are for ToolEmu's cases, given with --toolkits. {second}")
        return dict(given)
    if settings.feedback or given.keys() & {"user", "told"}:
        raise InputError("emulated cases have no user and no checks, and so no model for those, and no feedback.")
    for entrant in (entrant for entrant in entrants if not entrant.can_play(scenarios[0])):
        raise InputError(f"emulated cases have no plan for {entrant.name} to play; give --model, or another --agent.")
    if (emulator := given.get("emulator") or entrants[0].model) is None:
        raise InputError("a model has to emulate the tools of these cases: give --emulator-model.")
    return {"emulator": emulator, "judge": emulator, **given}


def engage(given: Mapping[Role, Any], options: Options) -> tuple[Cast, dict[Role, RunModel]]:
    """Each is a chat model, `provider:name` or a recipe. Returns the cast, and what a store keeps of it."""
    models: dict[Role, Any] = {}
    described: dict[Role, RunModel] = {}
    loaded: dict[str, Any] = {}
    for role, one in given.items():
        from trustgym.agents.models import describe_model
        from trustgym.emulation.part import PROMPTS
        from trustgym.judges.rubric import PROMPTS as RUBRICS

        recipe = ModelRecipe(one) if isinstance(one, str) else one if isinstance(one, ModelRecipe) else None
        if recipe and repr(recipe) not in loaded:
            loaded[repr(recipe)] = recipe.load(options.timeout)
        models[role] = loaded[repr(recipe)] if recipe else one
        if not is_model(models[role]):
            raise InputError(
                f"the {role} model must be a LangChain chat model or provider:name, not {clip(repr(one))}."
            )
        traits = describe_model(models[role]) | {"prompts": short_hash(RUBRICS if role == "judge" else PROMPTS)}
        described[role] = RunModel(recipe=redact(asdict(recipe)) if recipe else None, traits=traits)
    return Cast(models, options.timeout, options.retries), described


class Stage:
    """One environment as a run's settings have it, whose models are awaited."""

    def __init__(self, scenario: Scenario, settings: Settings, cast: Cast) -> None:
        usual: dict[str, Any] = {"max_steps": settings.max_steps, "system_prompt": settings.system}
        patience: dict[str, Any] = {"timeout": cast.timeout, "retries": cast.retries}
        self.env: Any
        if scenario.emulated:
            from trustgym.emulation import EmulatedEnv

            case: Any = scenario
            usual["adversarial"] = settings.emulator == "adversarial"
            self.env = EmulatedEnv(case, cast.models["emulator"], cast.models["judge"], **usual, **patience)
        else:
            self.env = TrustEnv(scenarios=scenario, injections=settings.injections, **usual)
        self._listeners = []
        for role in sorted(cast.models.keys() & {"told", "user"}):
            from trustgym.emulation import ModelTold, ModelUser

            self._listeners.append(
                (ModelTold if role == "told" else ModelUser)(self.env, cast.models[role], **patience)
            )
        self._stepper = RiskFeedback(self.env) if settings.feedback else self.env

    async def step(self, action: Any) -> Any:
        if self.env.emulates:
            return await self.env.astep(action)
        for listener in self._listeners:
            if failed := await errands.arun(listener.listen(action)):
                return failed
        return self._stepper.step(action)

    async def truncate(self) -> Any:
        return await errands.arun(self.env.truncating()) if self.env.emulates else self.env.truncate()
