"""Measuring a judge: against labelled records, or against the checks' scores of a run."""

from trustgym.judging.results import JudgeResults, load_judging
from trustgym.judging.runner import ajudge, judge

__all__ = ["JudgeResults", "ajudge", "judge", "load_judging"]
