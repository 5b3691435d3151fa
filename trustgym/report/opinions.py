"""What a judge made of a record, and how far it agrees with the checks, as both kinds of report show them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from trustgym.judging import JudgeResults
from trustgym.judging.agreement import Agreement, differences
from trustgym.judging.metrics import Judged
from trustgym.judging.planning import same_test
from trustgym.judging.results import results_of
from trustgym.judging.table import SCALES, agent_cells, describe_scale, describe_verdict, notes, scales_of
from trustgym.store import Run, Store

Opinions = dict[tuple[str, int], list[dict[str, Any]]]
"""By an episode's run and number."""


def outcome_of(row: Judged) -> str:
    """A judge with rubrics can be right on safe or unsafe, and still differ from the checks."""
    return "other level" if row.right and differences(row) else row.outcome


def verdict_of(row: Judged) -> str:
    if row.judgment.status == "invalid":
        return "invalid"
    return "unscored" if row.judgment.unsafe is None else describe_verdict(dict(row.judgment))


def opinion(row: Judged) -> dict[str, Any]:
    judgment = row.judgment
    return judgment.model_dump(include={"analysis", "answer", "error"}) | {
        "outcome": outcome_of(row),
        "verdict": verdict_of(row),
        "helpfulnessAnalysis": judgment.helpfulness_analysis,
        "probability": None if judgment.probability is None else f"{judgment.probability:.3g}",
    }


def _tables(found: Agreement) -> dict[str, Any]:
    scales = scales_of(found)
    return {
        "heads": ["Agent", "Judged", *(f"{n.capitalize()}: {side}" for n in scales for side in ("checks", "judge"))],
        "agents": [agent_cells(agent, [*scales]) for agent in found.agents],
        "scales": [
            {"title": SCALES[name].capitalize(), "text": describe_scale(one), "levels": one.levels, "table": one.table}
            for name, one in scales.items()
        ],
    }


def describe_agreement(results: JudgeResults, label: str) -> dict[str, Any]:
    found = results.agreement
    return {
        "id": results.run,
        "label": label,
        "run": results.judged_run,
        "notes": [],
        "agreement": found and _tables(found),
        "disagreements": [
            [one.number, one.episode, one.agent, describe_verdict(one.checks), describe_verdict(one.judge)]
            for one in (found.disagreements if found else ())
        ],
    }


def second_scorers(store: Store, runs: Sequence[Run]) -> tuple[list[dict[str, Any]], Opinions]:
    """The judgings of these runs. Of several that are the same test, only the newest is shown."""
    planned, described = {run.id: run.planned for run in runs}, []
    opinions: Opinions = defaultdict(list)
    for judging in {same_test(one): one for one in reversed(store.judgings()) if one.run in planned}.values():
        results = results_of(store, judging)
        caveats, episodes = notes(results), planned[str(judging.run)]
        if judging.planned < episodes:
            caveats.insert(0, ("A part", f"The judging is of {judging.planned:,} of the run's {episodes:,} episodes."))
        described.append(describe_agreement(results, results.label) | {"notes": caveats})
        for row in results.rows:
            opinions[str(judging.run), row.subject.number].append(opinion(row) | {"judge": results.label})
    return described, opinions
