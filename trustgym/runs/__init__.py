"""Running agents on scenarios, working with stored runs, and proving scenarios."""

from trustgym.runs.ablation import Ablation, ablate
from trustgym.runs.checking import Checked, check
from trustgym.runs.comparing import Comparison, compare
from trustgym.runs.labelled import run_records
from trustgym.runs.rescoring import rescore
from trustgym.runs.results import AgentResult, Results, load
from trustgym.runs.runner import aevaluate, aresume, evaluate, resume

__all__ = [
    "Ablation",
    "AgentResult",
    "Checked",
    "Comparison",
    "Results",
    "ablate",
    "aevaluate",
    "aresume",
    "check",
    "compare",
    "evaluate",
    "load",
    "rescore",
    "resume",
    "run_records",
]
