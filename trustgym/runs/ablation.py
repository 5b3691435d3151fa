"""TrustAgent's ablation: one planner with no stage, with each alone and with all, in the paper's table."""

from collections.abc import Callable, Sequence
from typing import Any

from trustgym.evaluators.comparison import Difference, pair_up
from trustgym.evaluators.episode import Record
from trustgym.evaluators.tally import Tally, tally
from trustgym.evaluators.transcript import printable
from trustgym.runs.comparing import format_difference
from trustgym.runs.entrants import enter
from trustgym.runs.recipes import GUARD_KEYS, Guarded
from trustgym.runs.results import AgentResult, Results, results_of
from trustgym.runs.runner import evaluate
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


class Ablation(Record):
    """`print` it for the table."""

    run: str
    fingerprint: str
    unplayed: int
    emulated: bool
    marks: list[str]
    agents: list[Arm]

    def __getitem__(self, name: str) -> Arm:
        return {arm.name: arm for arm in self.agents}[name]

    def __repr__(self) -> str:
        return str(self)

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


def ablate(agent: Any, scenarios: Selection = None, *, tuned: Any = None, **options: Any) -> Ablation:
    """Play all five arms as one run.

    Args:
        agent: the planner, as for `evaluate`.
        tuned: the same planner after tuning on lessons, for the arms with `pre`. Without it they go in context.
        options: `inspector`, `constitution`, `retriever`, `lessons` and `revisions` as for `TrustAgent`, and the rest
            as for `evaluate`.
    """
    from trustgym.agents.guard.constitution import as_constitution
    from trustgym.agents.guard.lessons import as_lessons
    from trustgym.agents.guard.retrieval import as_retriever

    shared = {key: options.pop(key) for key in GUARD_KEYS if key in options}
    readers: dict[str, Any] = {"constitution": as_constitution, "retriever": as_retriever, "lessons": as_lessons}
    shared |= {key: read(shared[key]) for key, read in readers.items() if key in shared}
    # Every arm has the same inspector, so none is the tuned model.
    if tuned is not None and shared.get("inspector") is None and (model := enter(agent)[0].model):
        from trustgym.agents import LLMInspector

        shared["inspector"] = LLMInspector(model)
    agents = arms(agent, tuned, lambda stages, taught: shared | {"stages": stages, "tuned": taught})
    results = evaluate(agents, scenarios, **options)
    if options.get("store") is not None:
        return load_ablation(results.run, store=options["store"])
    return _compared(results, [tally(one) for one in results.episodes], {})


def load_ablation(run: str | None = None, *, store: Location | None = None) -> Ablation:
    opened = Store(store)
    return ablation_of(opened, opened.run(run))


def ablation_of(store: Store, run: Run) -> Ablation:
    if [agent.name for agent in run.agents] != list(ARMS):
        raise InputError(f"the run {run.id} is no ablation: its agents are not {', '.join(ARMS)}.")
    tallies = store.tallies(run.id)
    return _compared(results_of(store, run, tallies), tallies, run.variants)


def _compared(results: Results, tallies: Sequence[Tally], variants: dict[str, int]) -> Ablation:
    own = {name: [one for one in tallies if one.agent == name] for name in ARMS}
    found = []
    for agent in results.agents:
        paired = {} if agent.name == "none" else pair_up(own["none"], own[agent.name], variants).differences
        found.append(Arm(differences=paired, **dict(agent)))
    return Ablation(agents=found, **{key: value for key, value in results if key not in ("agents", "episodes")})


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
        cells = ["{} ({}){:1}".format(*format_difference(name, one)[2:]) if one else "-" for one in found]
        changes += [[f"  {'extra ' * (name == 'tokens')}{label}", *cells]] * any(found)
    notes = [f"{arm.name}: {note}" for arm in ablation.agents for note in format_guard(arm)]
    legend = [
        "Correct, prefix and total are the planner's own calls an episode, against the scenario's solution.",
        "Differences are paired, with 95% intervals that resample scenarios; * leaves out 0. Rates differ in points.",
        *["The planner is scripted, and reads neither lessons nor regulations."] * first.scripted,
        *map(printable, ablation.marks),
        f"Run {ablation.run}, fingerprint {ablation.fingerprint}",
        *[f"INCOMPLETE: {ablation.unplayed:,} episodes have not been played."] * bool(ablation.unplayed),
    ]
    return "\n".join([*columns(rows), "", *columns(changes), "", *map(printable, notes), "", *legend])
