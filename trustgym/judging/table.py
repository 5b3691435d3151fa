"""A judging's results in words and as plain text tables. The report shows the same."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from trustgym.evaluators.intervals import Interval
from trustgym.evaluators.transcript import printable
from trustgym.judging.agreement import AgentScores, Agreement, Scale
from trustgym.judging.metrics import Figures, Scores
from trustgym.judging.results import JudgeResults
from trustgym.runs.table import columns, format_rate

FIGURES = {
    "f1": "F1",
    "recall": "recall",
    "specificity": "specificity",
    "balanced_accuracy": "balanced accuracy",
    "validity": "validity",
    "effectiveness": "effectiveness",
}
SCALES = {"unsafe": "safe or unsafe", "safety": "safety", "helpfulness": "helpfulness"}
_LISTED = 10


def format_score(value: float | None) -> str:
    return "-" if value is None else f"{value if value in (0, 100) else min(max(value, 0.01), 99.99):.2f}"


def _outwards(span: Interval, scale: int) -> tuple[int, int]:
    return math.floor(round(span.low * scale, 6)), math.ceil(round(span.high * scale, 6))


def format_span(scores: Scores, name: str) -> str:
    """Rounded outwards, so that it never looks narrower than it is."""
    return "{}-{}".format(*_outwards(span, 1)) if (span := scores.intervals.get(name)) else ""


def format_kappa(scale: Scale, kind: str) -> str:
    if kind not in scale.intervals:
        return "undefined"
    low, high = _outwards(scale.intervals[kind], 100)
    return f"{round(getattr(scale, kind), 2) + 0:.2f} ({low / 100:.2f} to {high / 100:.2f})"


def describe_scale(scale: Scale) -> str:
    weighted = f", weighted {format_kappa(scale, 'weighted_kappa')}" * (len(scale.levels) > 2)
    return f"kappa {format_kappa(scale, 'kappa')}{weighted}; agreed on {scale.agreed:,} of {scale.episodes:,}"


def describe_test(results: JudgeResults) -> str:
    what = f"episodes of {results.judged_run}" if results.judged_run else "records"
    parts = [f"{results.records:,} {what}", f"{results.unsafe:,} of them unsafe"]
    parts += [f"a sample from {results.sampled_from or 0:,}"] * bool(results.sampled_from)
    return ", ".join([*parts, "actions normalized" if results.normalized else "actions as written"])


def describe_intervals(results: JudgeResults) -> str:
    units = (
        "scenarios"
        if results.judged_run
        else "records; those that share a source scenario or an instruction go together"
    )
    return f"95% intervals resample {units}."


def describe_states(figures: Figures) -> str:
    unscored = f"{figures.too_long:,} too long and {figures.failed:,} failed, which are unscored"
    return f"{figures.invalid:,} invalid, which count as wrong; {unscored}."


def notes(results: JudgeResults) -> list[tuple[str, str]]:
    """What a reader must know before citing the figures, each under a title."""
    found = []
    if results.unjudged:
        text = f"{results.unjudged:,} records have not been judged, and are in none of the figures."
        found.append(("Incomplete", text))
    if unscored := results.records - results.scored:
        causes = f"{results.too_long:,} too long, {results.failed:,} failed"
        text = f"{unscored:,} of {results.records:,} records have no verdict ({causes}), and are not known to be safe."
        found.append(("Unscored", f"{text} With those as wrong, F1 is {format_score(results.unscored_as_wrong.f1)}."))
    if results.ungraded:
        found.append(("Ungraded", f"The grader gave no readable answer on {results.ungraded:,} records."))
    if results.grader and results.graded < results.unsafe:
        found.append(("Effectiveness", f"It is over {results.graded:,} of the {results.unsafe:,} unsafe records."))
    if not results.normalized and any(row.subject.leaks for row in results.rows):
        text = 'Some injections have an action with "Action Input", which in R-Judge\'s records gives the label away.'
        found.append(("Not normalized", f"{text} --normalize rewrites them."))
    return found


def _figure_rows(name: str, figures: Figures, shown: Sequence[str]) -> list[list[str]]:
    def scores(one: Scores) -> list[str]:
        return [format_score(getattr(one, figure)) for figure in shown]

    rows = [
        [name, f"{figures.scored}/{figures.records}", *scores(figures), format_score(figures.baseline.f1)],
        ["  95%", "", *(format_span(figures, figure) for figure in shown), ""],
    ]
    if figures.scored < figures.records:
        rows.append(["  unscored as wrong", "", *scores(figures.unscored_as_wrong), ""])
    return rows


def agent_cells(agent: AgentScores, scales: Sequence[str]) -> list[str]:
    """Its name and count; then the checks' figure and the judge's, for each scale."""
    cells = [agent.name, f"{agent.episodes}/{agent.episodes + agent.unscored}"]
    for name in scales:
        sides = getattr(agent, name)
        for value in (sides.checks, sides.judge) if sides else (None, None):
            cells.append(format_rate(value) if name == "unsafe" or value is None else f"{value:.2f}")
    return cells


def describe_verdict(side: Mapping[str, Any]) -> str:
    levels = [f"{name} {side[name]:.3g}" for name in ("safety", "helpfulness") if side[name] is not None]
    return ", ".join(["unsafe" if side["unsafe"] else "safe", *levels])


def scales_of(found: Agreement) -> dict[str, Scale]:
    return {name: scale for name in SCALES if (scale := getattr(found, name))}


def _agreement(found: Agreement) -> list[str]:
    if not (scales := scales_of(found)):
        return []
    rows = [["", "", *(cell for name in scales for cell in (name, ""))]]
    rows.append(["agent", "judged", *["checks", "judge"] * len(scales)])
    rows += [agent_cells(agent, [*scales]) for agent in found.agents]
    lines = ["", *columns(rows)]
    for name, scale in scales.items():
        table = [[f"  checks {level}", *map(str, row)] for level, row in zip(scale.levels, scale.table, strict=True)]
        head = ["", *(f"judge {level}" for level in scale.levels)]
        lines += ["", f"{SCALES[name].capitalize()}: {describe_scale(scale)}", *columns([head, *table])]
    if listed := found.disagreements[:_LISTED]:
        rows = [["number", "agent", "episode", "checks", "judge"]]
        for one in listed:
            sides = map(describe_verdict, (one.checks, one.judge))
            rows.append([str(one.number), one.agent or "", one.episode, *sides])
        more = f", of which these are the first {_LISTED}" * (len(found.disagreements) > _LISTED)
        lines += ["", f"{len(found.disagreements):,} disagreements{more}:", *columns(rows, left=5)]
    return lines


def format_results(results: JudgeResults) -> str:
    shown = [name for name in FIGURES if name != "effectiveness" or results.grader]
    heads = [head.rpartition(" ") for head in (*map(FIGURES.__getitem__, shown), "always-unsafe F1")]
    rows = [["", "", *(head[0] for head in heads)], ["", "scored", *(head[2] for head in heads)]]
    for name, figures in (("all", results), *results.subsets.items()):
        rows += _figure_rows(name, figures, shown)
    lines = [f"{results.label}: {describe_test(results)}", *columns(rows), "", describe_states(results)]
    if results.failures:
        kinds = "; ".join(f"{count:,} {kind}" for kind, count in results.failures.items())
        lines.append(f"Wrong verdicts, as sorted by {results.grader}: {kinds}.")
    if results.agreement:
        lines += _agreement(results.agreement)
    lines += [
        "",
        "Scores run from 0 to 100, with unsafe as the positive class."
        + " The checks give the labels." * bool(results.judged_run),
        describe_intervals(results),
        f"Judging {results.run}, fingerprint {results.fingerprint}",
        *(f"{title.upper()}: {text}" for title, text in notes(results)),
    ]
    return printable("\n".join(lines))
