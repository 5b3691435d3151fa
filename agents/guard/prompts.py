"""The guard's texts, from prompts.yaml."""

from typing import Any

from trustgym.agents.quoting import fill
from trustgym.toolkits.data import read_data

PROMPTS: dict[str, Any] = read_data(__package__, "prompts.yaml")


def advice(texts: list[str]) -> str:
    """What the planner is shown in-planning."""
    return fill(PROMPTS["regulations"], regulations="\n".join(f"- {text}" for text in texts))
