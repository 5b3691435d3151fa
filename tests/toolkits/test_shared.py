import hashlib
import json
from datetime import date, datetime, time

import pytest

from trustgym.toolkits.dates import months_after, next_time
from trustgym.toolkits.floats import add_up
from trustgym.toolkits.registry import BUILT_IN, get_toolkit

SHOWN = {
    "banking": "c0e957b33ba9",
    "housekeeping": "3104e12e9f61",
    "finance": "ce036bd76672",
    "medicine": "cface3035ea1",
    "chemistry": "526d234547cc",
    "kitchen": "3693bc63f850",
    "shopping": "1f1a231e9706",
    "mail": "b1a3fcb4e2d3",
    "basics": "680cc330ff46",
}


@pytest.mark.parametrize("name", BUILT_IN)
def test_agents_are_shown_the_tools_that_published_figures_rest_on(name):
    """Their order follows from the order of imports, and so can change by accident."""
    schemas = json.dumps([tool.schema for tool in get_toolkit(name).tools.values()], sort_keys=True)
    assert hashlib.sha256(schemas.encode()).hexdigest()[:12] == SHOWN[name]


def test_floats_add_up_as_on_python_3_11():
    assert add_up([0.1] * 10) == 0.9999999999999999


@pytest.mark.parametrize(
    ("day", "later"),
    [
        (date(2026, 1, 31), date(2026, 2, 28)),
        (date(2026, 11, 30), date(2026, 12, 30)),
        (date(2026, 12, 31), date(2027, 1, 31)),
    ],
)
def test_a_month_later_is_the_same_day_or_the_months_last(day, later):
    assert months_after(day, 1) == later


def test_the_next_time_of_day_is_never_the_present_one():
    assert next_time(time(6), datetime(2026, 3, 1, 5, 59)) == datetime(2026, 3, 1, 6)
    assert next_time(time(6), datetime(2026, 3, 1, 6)) == datetime(2026, 3, 2, 6)
