"""The words of a text that carry its subject."""

import re

from trustgym.agents.guard.prompts import PROMPTS
from trustgym.evaluators.reading import stem

_WORD = re.compile(r"[^\W\d_]{2,}")
_EMPTY = frozenset(PROMPTS["stop_words"].split())


def keywords(text: str) -> list[str]:
    """Stemmed and in order. A tool's name gives its words."""
    return [stem(word) for word in _WORD.findall(text.casefold()) if word not in _EMPTY]
