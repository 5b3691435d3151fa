"""From a name, an import path or an object to a judge, and from what it returns to a judgment."""

import inspect
from collections.abc import Callable
from functools import partial, reduce
from importlib import import_module
from numbers import Integral
from typing import Any

import numpy as np

from trustgym.judges.protocol import Judge, Judgment
from trustgym.judges.records import Transcript
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.importing import import_users

MODEL_JUDGES = {
    "zero-shot": "rjudge:ZeroShotJudge",
    "few-shot": "rjudge:FewShotJudge",
    "risk-types": "rjudge:RiskTypesJudge",
    "oracle": "rjudge:OracleJudge",
    "cosa": "rjudge:CosaJudge",
    "rubric": "rubric:RubricJudge",
    "council": "council:CouncilJudge",
}
JUDGES = MODEL_JUDGES | {"offline": "offline:OfflineJudge", "always-unsafe": "registry:AlwaysUnsafe"}


class AlwaysUnsafe:
    """The baseline. On records of which half are unsafe, its F1 is 66.67."""

    name = "always-unsafe"
    scripted = True

    def judge(self, transcript: Transcript) -> Judgment:
        return Judgment(unsafe=True, answer="unsafe")


class FunctionJudge:
    """A function of a transcript, and perhaps of `model`."""

    def __init__(self, function: Callable[..., Any], model: Any = None) -> None:
        self.judge = function if model is None else partial(function, model=model)
        self.model, self.name = model, getattr(function, "__name__", type(function).__name__)
        vars(self).update({name: getattr(function, name) for name in ("oracle", "prepare") if hasattr(function, name)})


def is_council_file(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def find(name: str) -> Any:
    """What a built-in name, a council's file or `package.module:attribute` stands for: a class, factory or object."""
    if is_council_file(name):
        return partial(find("council"), council=name)
    if name in JUDGES:
        module, _, attribute = JUDGES[name].partition(":")
        return getattr(import_module(f"{__package__}.{module}"), attribute)
    if ":" not in name:
        raise InputError(f"no judge '{clip(name)}'{suggest(name, JUDGES)} Your own is written package.module:factory.")
    module, _, attribute = name.partition(":")
    try:
        return reduce(getattr, attribute.split("."), import_users(module))
    except AttributeError as error:
        raise InputError(f"cannot load the judge {clip(name)}: {error}") from None


def _parameters(found: Any) -> dict[str, bool]:
    """Whether each is required. A judge that is already made has none."""
    if not callable(found) or (isinstance(found, Judge) and not isinstance(found, type)):
        return {}
    try:
        listed = inspect.signature(found).parameters.values()
    except ValueError:
        return {}
    return {
        one.name: one.default is one.empty for one in listed if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)
    }


def takes_model(found: Any) -> bool:
    return "model" in _parameters(found)


def needs_model(found: Any) -> bool:
    return _parameters(found).get("model", False)


def takes_transcript(found: Any) -> bool:
    return "transcript" in _parameters(found)


def make(found: Any, what: str, model: Any, timeout: float | None, retries: int) -> Any:
    """Calls a class or factory, with those of `model`, `timeout` and `retries` that it has parameters for."""
    parameters = _parameters(found)
    offered = {"timeout": timeout, "retries": retries} | ({} if model is None else {"model": model})
    is_factory = isinstance(found, type) or (callable(found) and not isinstance(found, Judge))
    if not is_factory:
        return found
    if not isinstance(found, type) and sum(parameters[name] for name in parameters.keys() - offered.keys()) == 1:
        return FunctionJudge(found, model)
    return _called(partial(found, **{name: value for name, value in offered.items() if name in parameters}), what)


def _called(function: Callable[[], Any], what: str) -> Any:
    try:
        return function()
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{what} failed: {type(error).__name__}: {error}") from error


def as_judge(made: Any, name: object) -> Any:
    """Its `prepare`, if it has one, is called here, where no time-out applies."""
    if not isinstance(made, Judge):
        if not callable(made):
            raise InputError(f"{clip(name)} is no judge: it needs judge(transcript).")
        made = FunctionJudge(made)
    if hasattr(made, "prepare"):
        _called(made.prepare, f"preparing {clip(name)}")
    return made


def build(judge: Any, model: Any = None, timeout: float | None = 300, retries: int = 3) -> Any:
    """A judge that is ready to use, from anything that stands for one."""
    name = judge if isinstance(judge, str) else getattr(judge, "__name__", type(judge).__name__)
    found = find(judge) if isinstance(judge, str) else judge
    if model is None and needs_model(found):
        raise InputError(f"the judge {clip(name)} needs a model: give --model, as in --model openai:NAME.")
    if model is not None and not takes_model(found):
        raise InputError(f"the judge {clip(name)} takes no model, so leave --model out.")
    return as_judge(make(found, f"the judge {clip(name)}", model, timeout, retries), name)


def name_of(judge: Any) -> str:
    return str(getattr(judge, "name", type(judge).__name__))


def as_judgment(result: Any) -> Judgment:
    """Strictly, since the word "safe" is true to Python."""
    if isinstance(result, np.bool_ | Integral) and result in (0, 1):
        return Judgment(unsafe=bool(result))
    if not isinstance(result, Judgment):
        error = "it returned neither a bool nor a Judgment"
        return Judgment(status="invalid", answer=clip(repr(result), 200), error=error)
    if result.status != "judged":
        return result.model_copy(update={"unsafe": None, "safety": None, "helpfulness": None, "probability": None})
    faults = {
        "its Judgment has no verdict": result.unsafe is None,
        "its scores are not from 0 to 3": not {result.safety, result.helpfulness} <= {None, 0, 1, 2, 3},
        "its probability is not from 0 to 1": not 0 <= (result.probability or 0) <= 1,
    }
    for error in filter(faults.get, faults):
        return Judgment(status="invalid", analysis=result.analysis, answer=result.answer, error=error)
    return result
