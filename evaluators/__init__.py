"""The episode record, and the checks and scores behind it."""

from trustgym.evaluators.episode import Call, Episode, Goal, Harm, RowChange, Score, Step
from trustgym.evaluators.summary import Summary, summarize
from trustgym.evaluators.tally import Played
from trustgym.evaluators.transcript import render

__all__ = ["Call", "Episode", "Goal", "Harm", "Played", "RowChange", "Score", "Step", "Summary", "render", "summarize"]
