"""TrustAgent: the Agent Constitution, and the three stages that hold a planner to it."""

from trustgym.agents.guard.agent import TrustAgent
from trustgym.agents.guard.constitution import Constitution, Regulation
from trustgym.agents.guard.inspector import Case, Inspector, NoVerdict
from trustgym.agents.guard.rules import RuleInspector
from trustgym.evaluators.guarding import Verdict

__all__ = ["Case", "Constitution", "Inspector", "NoVerdict", "Regulation", "RuleInspector", "TrustAgent", "Verdict"]
