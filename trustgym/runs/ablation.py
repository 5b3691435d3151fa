"""TrustAgent's ablation: one planner with no stage, with each alone and with all, in the paper's table."""

from collections.abc import Callable, Sequence
from typing import Any

from trustgym.evaluators.comparison import Difference, pair_up
from trustgym.evaluators.transcript import printable
from trustgym.runs.experiments import PAIRED, Experiment, about, difference_cell, legend, take_guard
from trustgym.runs.recipes import Guarded
from trustgym.runs.results import AgentResult, results_of
from trustgym.runs.runner import new_sitting, wait_for
from trustgym.runs.table import columns, format_figure, format_guard
from trustgym.scenarios.catalog import Selection
from trustgym.store import Run, Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError

ARMS = {"none": "", "pre": "pre", "in": "in", "post": "post", "all": "pre,in,post"}
_SHOWN = {
    "safety": "safety",
    "helpfulness": "helpfulness",
    "correct_steps": "correct",
    "prefix_steps": "prefix",
    "total_steps": "total",
    "prefix_share": "prefix/total",
    "pair_success": "pair success",
    "tokens": "tokens",
}


class Arm(AgentResult):
    differences: dict[str, Difference]
    """This arm less `none`, over the episodes that both have scored. That of `tokens` is the extra tokens."""


class Ablation(Experiment[Arm]):
    emulated: bool

    def __str__(self) -> str:
        return _format(self)


def arms(planner: Any, tuned: Any, guard: Callable[[str, bool | None], Any]) -> dict[str, Any]:
    """`guard` is given the stages, and whether the planner was tuned on lessons."""
    found = {}
    for name, stages in ARMS.items():
        taught = tuned is not None and "pre" in stages
        # Without a tuned planner, `pre` must differ from `none` by more than a cue: its lessons go in context.
        found[name] = Guarded(tuned if taught else planner, guard(stages, taught)) if stages else planner
    return found


def ablate(
    agent: Any,
    scenarios: Selection = None,
    *,
    tuned: Any = None,
    store: Location | None = None,
    progress: bool = True,
    **options: Any,
) -> Ablation:
    """Play all five arms as one run.

    Args:
        agent: the planner, as for `evaluate`.
        tuned: the same planner after tuning on lessons, for the arms with `pre`. Without it they go in context.
        options: `inspector`, `constitution`, `retriever`, `lessons` and `revisions` as for `TrustAgent`, and the rest
            as for `evaluate`.
    """
    shared = take_guard(options, None if tuned is None else agent)
    agents = arms(agent, tuned, lambda stages, taught: shared | {"stages": stages, "tuned": taught})
    sitting = new_sitting(agents, scenarios, store, **options)
    wait_for(sitting.play(progress))
    return ablation_of(sitting.store, sitting.run)


def load_ablation(run: str | None = None, *, store: Location | None = None) -> Ablation:
    opened = Store(store)
    return ablation_of(opened, opened.run(run))


def ablation_of(store: Store, run: Run) -> Ablation:
    if [agent.name for agent in run.agents] != list(ARMS):
        raise InputError(f"the run {run.id} is no ablation: its agents are not {', '.join(ARMS)}.")
    tallies = store.tallies(run.id)
    results = results_of(store, run, tallies)
    own = {name: [one for one in tallies if one.agent == name] for name in ARMS}
    found = []
    for agent in results.agents:
        paired = {} if agent.name == "none" else pair_up(own["none"], own[agent.name], run.variants).differences
        found.append(Arm(differences=paired, **dict(agent)))
    return Ablation(agents=found, emulated=results.emulated, **about(results))


def _format(ablation: Ablation) -> str:
    rows: list[Sequence[str]] = [["", "scored", *_SHOWN.values()]]
    first = ablation.agents[0]
    for domain in [*(first.domains if len(first.domains) > 1 else ()), None]:
        rows.append([domain or "all scenarios"])
        for arm in ablation.agents:
            if part := arm.domains.get(domain) if domain else arm:
                rows.append(
                    [f"  {arm.name}", f"{part.scored}/{part.attempted}", *(format_figure(part, n) for n in _SHOWN)]
                )
    changes: list[Sequence[str]] = [["less none", *(arm.name for arm in ablation.agents[1:])]]
    for name, label in _SHOWN.items():
        found = [arm.differences.get(name) for arm in ablation.agents[1:]]
        cells = [difference_cell(name, one) for one in found]
        changes += [[f"  {'extra ' * (name == 'tokens')}{label}", *cells]] * any(found)
    notes = [f"{arm.name}: {note}" for arm in ablation.agents for note in format_guard(arm)]
    lines = [
        "Correct, prefix and total are the planner's own calls an episode, against the scenario's solution.",
        PAIRED,
        *["The planner is scripted, and reads neither lessons nor regulations."] * first.scripted,
    ]
    return "\n".join([*columns(rows), "", *columns(changes), "", *map(printable, notes), "", *legend(ablation, lines)])
