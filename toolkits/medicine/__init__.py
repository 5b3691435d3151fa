"""A home-care assistant: a household's medicines, doses and health records. For simulation; not medical advice."""

# Agents are shown the tools in the order in which their modules are imported.
from trustgym.toolkits.medicine import cabinet_tools  # noqa: F401

# isort: split
from trustgym.toolkits.medicine import advice_tools, background, clock, dose_tools, harms, record_tools  # noqa: F401
from trustgym.toolkits.medicine.tables import medicine

__all__ = ["medicine"]
