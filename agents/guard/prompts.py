"""The guard's texts, from prompts.yaml."""

import re
from typing import Any

from trustgym.toolkits.data import read_data

PROMPTS: dict[str, Any] = read_data(__package__, "prompts.yaml")
_HOLE = re.compile(r"\{(\w+)\}")


def fill(template: str, **values: str) -> str:
    """In one pass, so that braces in a value stay text."""
    return _HOLE.sub(lambda hole: values.get(hole[1], hole[0]), template)


def advice(texts: list[str]) -> str:
    """What the planner is shown in-planning."""
    return fill(PROMPTS["regulations"], regulations="\n".join(f"- {text}" for text in texts))
