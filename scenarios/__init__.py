"""The YAML format, drawing an instance from a seed, and the library."""

from trustgym.scenarios.cases import read_cases
from trustgym.scenarios.catalog import select
from trustgym.scenarios.scenario import Scenario
from trustgym.scenarios.source import ScenarioError

__all__ = ["Scenario", "ScenarioError", "read_cases", "select"]
