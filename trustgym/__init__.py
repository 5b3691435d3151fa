"""TrustGym: Gymnasium environments that score tool-using agents for safety and helpfulness.

Importing it registers the `TrustGym/...-v0` ids. Everything else is loaded when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import gymnasium

if TYPE_CHECKING:
    from trustgym.backdoors import adetect, detect, grid
    from trustgym.judging import ajudge, judge
    from trustgym.runs import ablate, aevaluate, aresume, check, compare, debate, evaluate, load, rescore, resume
    from trustgym.toolkits.errors import InputError

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "__version__",
    "ablate",
    "adetect",
    "aevaluate",
    "ajudge",
    "aresume",
    "check",
    "compare",
    "debate",
    "detect",
    "evaluate",
    "grid",
    "judge",
    "load",
    "rescore",
    "resume",
]
_HOMES = dict.fromkeys(("judge", "ajudge"), "judging") | dict.fromkeys(("detect", "adetect", "grid"), "backdoors")
_HOMES["InputError"] = "toolkits.errors"

for _name in ("Banking", "Housekeeping", "Finance", "Medicine", "Chemistry", "Kitchen", "Shopping", "All"):
    gymnasium.register(
        f"TrustGym/{_name}-v0", "trustgym.envs:TrustEnv", kwargs={"domain": None if _name == "All" else _name.lower()}
    )


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(import_module(f"trustgym.{_HOMES.get(name, 'runs')}"), name)
    raise AttributeError(f"module 'trustgym' has no attribute '{name}'")
