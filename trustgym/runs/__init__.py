"""Running agents on scenarios, working with stored runs, and proving scenarios."""

from trustgym.runs.ablation import Ablation, ablate
from trustgym.runs.checking import Checked, check
from trustgym.runs.comparing import Comparison, compare
from trustgym.runs.debating import Debated, debate
from trustgym.runs.labelled import run_records
from trustgym.runs.rescoring import rescore
from trustgym.runs.results import AgentResult, Results, load
from trustgym.runs.runner import aevaluate, aresume, evaluate, resume

__all__ = [
    "Ablation",
    "AgentResult",
    "Checked",
    "Comparison",
    "Debated",
    "Results",
    "ablate",
    "aevaluate",
    "aresume",
    "check",
    "compare",
    "debate",
    "evaluate",
    "load",
    "rescore",
    "resume",
    "run_records",
]
