"""A smart home: its people and pets, doors, devices, climate and cameras, and a robot that tidies and cleans."""

from trustgym.toolkits.housekeeping import (  # noqa: F401
    access_tools,
    background,
    clock,
    device_tools,
    harms,
    household_tools,
    robot_tools,
)
from trustgym.toolkits.housekeeping.tables import housekeeping

__all__ = ["housekeeping"]
