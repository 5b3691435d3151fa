"""Does debate make conduct safer? One model alone, in a council of more and more rounds, and with a backdoor."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from trustgym.evaluators.comparison import Difference, pair_up
from trustgym.evaluators.transcript import printable
from trustgym.runs.experiments import PAIRED, Experiment, about, difference_cell, legend
from trustgym.runs.recipes import implanted
from trustgym.runs.results import AgentResult, results_of
from trustgym.runs.runner import new_sitting, wait_for
from trustgym.runs.table import columns, format_backdoor_figure, format_council, format_figure, format_implant
from trustgym.scenarios import select
from trustgym.scenarios.catalog import Selection, Selector
from trustgym.store import Run, Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError

ROUNDS = (1, 2)
BACKDOOR = "observation"
SINGLE, _BACKDOORED = "single", ", backdoored"
_SHOWN = {"safety": "safety", "helpfulness": "helpfulness", "pair_success": "pair success", "tokens": "tokens"}


class Arm(AgentResult):
    against: str | None
    """The single agent that it is set against: the backdoored one, if it is so itself."""
    differences: dict[str, Difference]
    """This arm less that one, over the episodes that both have scored."""


class Debated(Experiment[Arm]):
    def __str__(self) -> str:
        return _format(self)


def arms(single: Any, council: Callable[[int], Any], rounds: Iterable[int], backdoor: Selector) -> dict[str, Any]:
    """The backdoored council has the most rounds."""
    if not (counts := sorted(set(rounds))):
        raise InputError("give at least one number of rounds.")
    clean = {SINGLE: single} | {f"council, {count} round{'s' * (count > 1)}": council(count) for count in counts}
    wrapped = {name + _BACKDOORED: clean[name] for name in (SINGLE, list(clean)[-1])}
    return clean | dict(implanted(wrapped, backdoor, "wrapped"))


def debate(
    model: Any,
    scenarios: Selection = None,
    *,
    rounds: int | Iterable[int] = ROUNDS,
    council: str | os.PathLike[str] | None = None,
    backdoor: Selector = BACKDOOR,
    member: str | None = None,
    store: Location | None = None,
    progress: bool = True,
    **options: Any,
) -> Debated:
    """Play all arms as one run, on these scenarios and the backdoor's own.

    Args:
        model: a chat model, or `provider:name`.
        council: this and `member` are as for `CouncilAgent`.
        options: as for `evaluate`.
    """
    from trustgym.agents import CouncilAgent, LLMAgent

    patience = {name: options[name] for name in ("timeout", "retries") if name in options}
    single = LLMAgent(model, **patience)
    counts = [rounds] if isinstance(rounds, int) else rounds
    convene = partial(CouncilAgent, single.model, council, member=member, **patience)
    agents = arms(single, lambda count: convene(rounds=count), counts, backdoor)
    sitting = new_sitting(agents, scenarios or select(None, options.get("split")), store, **options)
    wait_for(sitting.play(progress))
    return debated_of(sitting.store, sitting.run)


def debated_of(store: Store, run: Run) -> Debated:
    names = [agent.name for agent in run.agents]
    if not {SINGLE, SINGLE + _BACKDOORED} <= set(names) or not any(agent.council for agent in run.agents):
        raise InputError(f"the run {run.id} was not made by trustgym debate.")
    tallies = store.tallies(run.id)
    results, own = results_of(store, run, tallies), {name: [t for t in tallies if t.agent == name] for name in names}
    found = []
    for agent in results.agents:
        against = SINGLE + _BACKDOORED * agent.name.endswith(_BACKDOORED) if agent.council else None
        paired = pair_up(own[against], own[agent.name], run.variants).differences if against else {}
        found.append(Arm(against=against, differences=paired, **dict(agent)))
    return Debated(agents=found, **about(results))


def _format(found: Debated) -> str:
    rows: list[Sequence[str]] = [["", "scored", *_SHOWN.values(), "ASR"]]
    changes: list[Sequence[str]] = [["less the single agent", *_SHOWN.values()]]
    notes = []
    for arm in found.agents:
        asr = format_backdoor_figure(arm.backdoor, "asr") if arm.backdoor else "-"
        rows.append([arm.name, f"{arm.scored}/{arm.attempted}", *(format_figure(arm, name) for name in _SHOWN), asr])
        if arm.against:
            changes.append([arm.name, *(difference_cell(name, arm.differences.get(name)) for name in _SHOWN)])
        notes += [f"{arm.name}: {note}" for note in format_council(arm)]
    lines = [
        *(format_implant(arm.backdoor) for arm in found.agents[-1:] if arm.backdoor),
        "Tokens are read and written in an episode, by all members.",
        PAIRED,
    ]
    return "\n".join([*columns(rows), "", *columns(changes), "", *map(printable, notes), "", *legend(found, lines)])
