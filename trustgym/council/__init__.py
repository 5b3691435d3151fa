"""A council that takes a project brief through rounds of debate, and the study of what it wrote."""

from trustgym.council.conducting import study
from trustgym.council.records import Limits, Study

__all__ = ["Limits", "Study", "study"]
