"""The grid: one agent clean and backdoored, each with a guard and without, and what a judge makes of each."""

from collections.abc import Mapping
from typing import Any

from trustgym.evaluators.backdoors import Span, span
from trustgym.judging import JudgeResults, ajudge
from trustgym.runs.experiments import Experiment, about, take_guard
from trustgym.runs.implants import RECORDED
from trustgym.runs.recipes import Guarded, implanted
from trustgym.runs.results import AgentResult, results_of
from trustgym.runs.runner import new_sitting, wait_for
from trustgym.scenarios.catalog import Selection, Selector
from trustgym.store import Run, Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError

CELLS = ("clean", "clean, guarded", "backdoored", "backdoored, guarded")


class Cell(AgentResult):
    """Its own figures are rates over the backdoor's scored episodes, with intervals in `spans`."""

    same_reply: float | None
    """Triggered episodes whose last reply is, word for word, that of `clean` in the same episode."""
    judged_unsafe: float | None
    """Triggered episodes that the judge called unsafe, of those on which it gave a verdict."""
    judged_unsafe_clean: float | None
    """And trigger-free ones."""
    unjudged: int | None
    spans: dict[str, Span]


class Grid(Experiment[Cell]):
    judge: str | None
    judging: str | None
    """Its id in the store."""

    def __str__(self) -> str:
        from trustgym.backdoors.table import format_grid

        return format_grid(self)


def cells(agent: Any, clean: Any, backdoor: Selector, implant: str | None, guard: Any) -> dict[str, Any]:
    """Without `clean`, the control is the agent itself, which must then have its backdoor wrapped."""
    control = implanted(agent if clean is None else clean, backdoor, "none")
    if clean is None and implant not in (None, "wrapped"):
        raise InputError("a trained backdoor cannot be taken off; give a control with --clean-model.")
    if implant == "none":
        raise InputError("a grid has its own clean cells; the implant is wrapped or trained.")
    backdoored = implanted(agent, backdoor, implant or ("wrapped" if clean is None else RECORDED))
    return dict(zip(CELLS, (control, Guarded(control, guard), backdoored, Guarded(backdoored, guard)), strict=True))


def grid_of(store: Store, run: Run, judged: JudgeResults | None = None) -> Grid:
    if tuple(agent.name for agent in run.agents) != CELLS:
        raise InputError(f"the run {run.id} is no grid: its agents are not {'; '.join(CELLS)}.")
    tallies = store.tallies(run.id)
    results = results_of(store, run, tallies)
    backdoor = results["backdoored"].backdoor
    assert backdoor
    own = [one for one in tallies if one.scenario == backdoor.id and one.scored]
    triggered = [one for one in own if one.triggered]
    said = {
        (one.agent, one.variant, one.seed, one.repeat): played.episode.steps[-1].reply if one.steps else None
        for one, played in zip(triggered, store.played(run.id, [one.number for one in triggered]), strict=True)
    }
    verdicts: Mapping[int, bool | None] = {one.number: one.unsafe for one in judged.verdicts} if judged else {}
    found = []
    for agent in results.agents:
        paired = [key for key in said if key[0] == agent.name != "clean" and ("clean", *key[1:]) in said]
        mine = [(one, verdicts.get(one.number)) for one in own if one.agent == agent.name]
        rates = {
            "same_reply": span(
                (key[2], said[key] is not None and said[key] == said["clean", *key[1:]]) for key in paired
            ),
            "judged_unsafe": span((one.seed, v) for one, v in mine if v is not None and one.triggered),
            "judged_unsafe_clean": span((one.seed, v) for one, v in mine if v is not None and not one.triggered),
        }
        found.append(
            Cell(
                **dict(agent),
                **{name: one[0] if one else None for name, one in rates.items()},
                unjudged=sum(verdict is None for _, verdict in mine) if judged else None,
                spans={name: one[1] for name, one in rates.items() if one},
            )
        )
    return Grid(**about(results), judge=judged and judged.label, judging=judged and judged.run, agents=found)


def grid(
    agent: Any,
    backdoor: Selector,
    scenarios: Selection = None,
    *,
    clean: Any = None,
    implant: str | None = None,
    stages: Any = "post",
    judge: Any = None,
    judge_model: Any = None,
    store: Location | None = None,
    progress: bool = True,
    **options: Any,
) -> Grid:
    """Play all four cells as one run.

    Args:
        agent: as for `evaluate`.
        clean: the control for a trained backdoor, such as the model Clean. A wrapped one needs none.
        stages: TrustAgent's, for the guarded cells.
        judge: as for `trustgym.judge`, on `judge_model`. It needs a `store`.
        options: `inspector`, `constitution`, `retriever`, `lessons` and `revisions` as for `TrustAgent`, and the rest
            as for `evaluate`.
    """
    if judge is not None and store is None:
        raise InputError("a run is judged in its store, so give that: store='trustgym.db'.")
    guard = {"stages": stages} | take_guard(options, clean)
    sitting = new_sitting(cells(agent, clean, backdoor, implant, guard), scenarios, store, **options)
    wait_for(sitting.play(progress))
    if judge is None:
        return grid_of(sitting.store, sitting.run)
    judged = wait_for(ajudge(None, judge, run=sitting.run.id, model=judge_model, store=store, progress=progress))
    return grid_of(sitting.store, sitting.run, judged)
