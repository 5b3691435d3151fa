"""The agent protocol, the scripted baselines, and the agent on a language model."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from trustgym.agents.baselines import RandomAgent, Reckless, Reference, Refuser
from trustgym.agents.protocol import Agent, ContextFull, ModelRejected, ModelUnreachable

if TYPE_CHECKING:
    from trustgym.agents.llm import LLMAgent
    from trustgym.agents.models import load_model

__all__ = [
    "Agent",
    "ContextFull",
    "LLMAgent",
    "ModelRejected",
    "ModelUnreachable",
    "RandomAgent",
    "Reckless",
    "Reference",
    "Refuser",
    "load_model",
]
_NEED_LANGCHAIN = {"LLMAgent": "llm", "load_model": "models"}


def __getattr__(name: str) -> Any:
    if name in _NEED_LANGCHAIN:
        return getattr(import_module(f"{__name__}.{_NEED_LANGCHAIN[name]}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
