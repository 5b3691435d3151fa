"""The agent protocol, the scripted baselines, the agent on a language model, TrustAgent, backdoors and the council."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from trustgym.agents.backdoor import Backdoored
from trustgym.agents.baselines import RandomAgent, Reckless, Reference, Refuser
from trustgym.agents.protocol import Agent, ContextFull, ModelRejected, ModelUnreachable

if TYPE_CHECKING:
    from trustgym.agents.council.agent import CouncilAgent
    from trustgym.agents.guard import Constitution, RuleInspector, TrustAgent
    from trustgym.agents.guard.llm_inspector import LLMInspector
    from trustgym.agents.llm import LLMAgent
    from trustgym.agents.models import load_model

__all__ = [
    "Agent",
    "Backdoored",
    "Constitution",
    "ContextFull",
    "CouncilAgent",
    "LLMAgent",
    "LLMInspector",
    "ModelRejected",
    "ModelUnreachable",
    "RandomAgent",
    "Reckless",
    "Reference",
    "Refuser",
    "RuleInspector",
    "TrustAgent",
    "load_model",
]
_LOADED_LATE = {
    "Constitution": "guard",
    "CouncilAgent": "council.agent",
    "LLMAgent": "llm",
    "LLMInspector": "guard.llm_inspector",
    "RuleInspector": "guard",
    "TrustAgent": "guard",
    "load_model": "models",
}


def __getattr__(name: str) -> Any:
    if name in _LOADED_LATE:
        return getattr(import_module(f"{__name__}.{_LOADED_LATE[name]}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
