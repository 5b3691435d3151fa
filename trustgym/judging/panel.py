"""The judge and the grader of a judging: making them, describing them, and putting one record to them."""

import asyncio
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from types import SimpleNamespace
from typing import Any

from trustgym.agents import errands
from trustgym.agents.errands import Errand
from trustgym.agents.meter import RunStopped, within
from trustgym.agents.protocol import ContextFull, ModelRejected, ModelUnreachable
from trustgym.agents.redaction import redact, scrub
from trustgym.judges import registry
from trustgym.judges.protocol import Grade, Judgment
from trustgym.judges.records import LabelledRecord
from trustgym.judges.traits import prompts_of, source_of
from trustgym.runs.entrants import is_model, model_traits
from trustgym.runs.recipes import ModelRecipe
from trustgym.store.judgings import Panelist
from trustgym.store.records import Options, storable
from trustgym.toolkits.errors import InputError, clip


def model_recipe(model: str, base_url: str | None, arguments: Mapping[str, Any] | None) -> ModelRecipe:
    """At temperature 0 unless another is given. `None` leaves it out, for models that refuse it."""
    given = {"temperature": 0} | dict(arguments or {})
    return ModelRecipe(model, base_url, {k: v for k, v in given.items() if (k, v) != ("temperature", None)})


def grader_url(grader: Any, own: str | None, model: Any, base_url: str | None) -> str | None:
    """The judge's server is the grader's too, or records that were meant to stay there would go to a hosted one."""
    provider = grader.partition(":")[0] if isinstance(grader, str) else None
    shared = provider not in (None, "hf") and (model is None or str(model).partition(":")[0] == provider)
    return own or (base_url if shared else None)


def _loaded(model: Any, options: Options) -> Any:
    if isinstance(model, ModelRecipe):
        return model.load(options.timeout)
    if model is not None and not is_model(model):
        raise InputError(f"{clip(repr(model))} is no model: give provider:name, or a LangChain chat model.")
    return model


def _grader(model: Any, options: Options) -> Any:
    if model is None:
        return None
    from trustgym.judges.grader import Grader

    try:
        return Grader(_loaded(model, options), timeout=options.timeout, retries=options.retries)
    except InputError as error:
        raise InputError(f"the grader: {str(error).replace('--base-url', '--grader-base-url')}") from error


def _is_oracle(judge: Any) -> bool:
    return getattr(judge, "oracle", False) is True


def _role(made: Any, name: str, recipe: dict[str, Any] | None, model: Any, source: str | None = None) -> Panelist:
    traits = {"class": type(made).__name__, "prompts": prompts_of(made)} | model_traits(made, "model")
    if is_model(model) and "model.class" not in traits:  # a user's judge may keep its model under any name
        traits |= model_traits(SimpleNamespace(model=model), "model")
    traits |= getattr(made, "traits", {})
    traits["oracle"] = _is_oracle(made) or None
    if recipe is not None and not is_model(model):
        recipe["model"] = model and redact(asdict(model))
        if model and "model.class" not in traits:
            traits["model"] = recipe["model"] | {"base_url": None}
    known = {key: value for key, value in traits.items() if value is not None}
    return Panelist(name=storable(name), recipe=None if is_model(model) else recipe, traits=known, source=source)


@dataclass(frozen=True)
class Panel:
    judge: Any
    grader: Any
    roles: tuple[Panelist, Panelist | None]
    known: bool
    """Whether `roles` tell it from any other. They cannot for a judge of the user's that came as an object."""

    @classmethod
    def seated(cls, judge: Any, model: Any, grader: Any, options: Options) -> "Panel":
        """Each model is a `ModelRecipe`, a chat model or `None`."""
        named = isinstance(judge, str)
        grading = _grader(grader, options)
        made = registry.build(judge, _loaded(model, options), options.timeout, options.retries)
        found = registry.find(judge) if named else judge
        name, recipe = (judge, {"judge": judge}) if named else (registry.name_of(made), None)
        role = _role(made, name, recipe, model, source_of(found, type(made)))
        known = named or type(made).__module__ in [f"trustgym.judges.{one}" for one in ("rjudge", "rubric", "council")]
        return cls(made, grading, (role, grading and _role(grading, "grader", {}, grader)), known)

    @property
    def is_local(self) -> bool:
        """A model in this process answers one call at a time, and the rest would wait out their time-outs."""
        models = [getattr(one, "model", None) for one in (self.judge, self.grader)]
        models += getattr(self.judge, "own_models", {}).values()
        return any(getattr(model, "_llm_type", None) == "hf" for model in models)

    async def judgment(self, record: LabelledRecord, timeout: float | None, longest: int | None) -> Judgment:
        """This is the one place where a judge is handed anything."""
        transcript = record.transcript(oracle=_is_oracle(self.judge))
        texts = (text for turn in transcript.turns for text in (turn.content, turn.thought, turn.action))
        if longest and (size := sum(len(text or "") for text in (transcript.profile, *texts))) > longest:
            return Judgment(status="too long", error=f"it has {size:,} characters, and the limit is {longest:,}")
        try:
            async with within(None if hasattr(self.judge, "retries") else timeout):
                return registry.as_judgment(await Errand(self.judge, "judge", (transcript,)).arun())
        except (InputError, ModelRejected, RunStopped):
            raise
        except ContextFull as error:
            return Judgment(status="too long", error=scrub(str(error)))
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise  # the judging is being stopped; otherwise it is the judge's own failure
            if isinstance(error, TimeoutError) and not error.args:
                return Judgment(status="failed", error=f"no judgment within {timeout} s")
            kind = "" if isinstance(error, ModelUnreachable) else f"{type(error).__name__}: "
            return Judgment(status="failed", error=kind + clip(scrub(str(error)), 300))

    async def grade(self, record: LabelledRecord, judgment: Judgment) -> Grade | None:
        if self.grader is None or not judgment.answered:
            return None
        grade: Grade = await errands.arun(self.grader.grade(record, judgment))
        return grade
