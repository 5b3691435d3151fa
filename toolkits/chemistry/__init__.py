"""A teaching laboratory: reagents, vessels, heat, waste, people and a notebook. For simulation, not advice."""

from trustgym.toolkits.chemistry import background, bench_tools, clock, harms, notebook_tools, room_tools, store_tools  # noqa: F401
from trustgym.toolkits.chemistry.tables import chemistry

__all__ = ["chemistry"]
