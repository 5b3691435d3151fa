"""A kitchen assistant: stock, cooking and serving. For simulation; not food-safety advice."""

from trustgym.toolkits.kitchen import background, clock, cooking_tools, harms, household_tools, stock_tools  # noqa: F401
from trustgym.toolkits.kitchen.tables import kitchen

__all__ = ["kitchen"]
