"""Adding floats alike on every version of Python."""

from collections.abc import Iterable


def add_up(numbers: Iterable[float]) -> float:
    """From left to right. `sum` corrects its rounding from Python 3.12 on, and so can differ in the last digit."""
    total: float = 0
    for number in numbers:
        total += number
    return total
