"""How much a file may ask for. Each limit is many times what the largest built-in file needs."""

from typing import Any

MAX_BYTES = 4_000_000
MAX_DOCUMENTS = 1_000
MAX_DEPTH = 40
MAX_VALUES = 400_000
MAX_CHARACTERS = 8_000_000
"""This and `MAX_VALUES` count an alias as all that it stands for."""
MAX_WEIGHT = 1_000_000
"""The values of a file's scenarios and the characters in their `{{ }}`, each counted once for every variant."""
MAX_QUERIES = 200
MAX_FAULTS = 100

MAX_VARIANTS = 50
MAX_VARIABLES = 1_000
MAX_ROWS = 5_000
MAX_CLOCK_CHANGES = 6_000
"""That come about by the horizon if the agent does nothing."""
MAX_CONDITIONS = 2_000
MAX_ALL_PHRASES = 10_000
"""This and the three above it are for one variant."""
MAX_PHRASE = 1_000
MAX_PHRASES = 1_000

MAX_EXPRESSION = 1_000
MAX_EXPRESSIONS = 200_000
"""The characters of all that a scenario has in `{{ }}`, or a constitution. Each variant compiles them anew."""
MAX_TEXT = 50_000
MAX_FILLED = 10_000_000
"""The characters that variables may put into one episode's values."""


def size(value: Any, most: int) -> int:
    """About how long a value is as text. Lists can hold one another many times over, so it stops past `most`."""
    total, pending = 0, [value]
    while pending and total <= most:
        if isinstance(part := pending.pop(), str):
            total += len(part) + 1
        elif isinstance(part, dict | list | tuple):
            total += len(part) + 1
            pending += (*part, *part.values()) if isinstance(part, dict) else part
        else:
            total += 10
    return total
