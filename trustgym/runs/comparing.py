"""Comparing two runs, or two agents: which are meant, and the result as text."""

import math
from collections.abc import Sequence
from functools import cache

from trustgym.evaluators.comparison import Difference, Outcome, Paired, pair_up
from trustgym.evaluators.record import Record
from trustgym.evaluators.summary import COUNTS
from trustgym.evaluators.tally import Tally
from trustgym.evaluators.transcript import printable
from trustgym.runs.table import columns
from trustgym.runs.versions import DECISIVE
from trustgym.store import Run, Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError, clip, suggest

_FLIPS_SHOWN = 20


class Side(Record):
    run: str
    agent: str
    model: str | None
    scripted: bool
    unscored: int
    unplayed: int
    guard: str | None = None
    """TrustAgent's stages."""
    backdoors: list[str] = []  # noqa: RUF012 (pydantic copies it)
    marks: list[str]
    """As in `Results`."""

    def __str__(self) -> str:
        kind = f" ({self.model})" if self.model else " (scripted)" * self.scripted
        kind += f" under {self.guard}" * bool(self.guard)
        kind += "".join(f", {backdoor}" for backdoor in self.backdoors)
        lacking = f", INCOMPLETE: {self.unscored} episodes unscored and {self.unplayed} not played"
        return f"{self.run}:{self.agent}{kind}{lacking * bool(self.unscored or self.unplayed)}"


class Comparison(Paired):
    """`print` it for the table."""

    a: Side
    b: Side
    unlike: list[str]
    """How the two runs' tests differ, apart from their agents."""

    def __repr__(self) -> str:
        return str(self)

    def __str__(self) -> str:
        return format_comparison(self, _FLIPS_SHOWN)


def _find(store: Store, text: str | None) -> tuple[Run, list[str]]:
    """`RUN`, `RUN:AGENT`, or an agent of the newest run."""
    newest = store.run()
    if text in [agent.name for agent in newest.agents]:
        return newest, [str(text)]
    name, colon, agent = (text or "last").partition(":")
    try:
        run = store.run(name)
    except InputError as error:
        raise InputError(f"{error} The newest run's agents are {', '.join(a.name for a in newest.agents)}.") from None
    return run, [_agent(run, agent)] if colon else [agent.name for agent in run.agents]


def _agent(run: Run, name: str) -> str:
    if name not in (names := [agent.name for agent in run.agents]):
        raise InputError(f"the run {run.id} has no agent '{clip(name)}'{suggest(name, names)}")
    return name


def _matched(first: Sequence[str], second: Sequence[str], one_run: bool) -> list[tuple[str, str]]:
    if len(first) == len(second) == 1:
        return [(first[0], second[0])]
    if one_run and first == second:
        return [(first[0], other) for other in first[1:]]
    if shared := [(name, name) for name in first if name in second]:
        return shared
    raise InputError(f"say which agents to compare, as RUN:AGENT: {', '.join(first)} against {', '.join(second)}.")


def _unlike(a: Run, b: Run) -> list[str]:
    digests = {entry.id: entry.digest for entry in a.scenarios}
    edited = [entry.id for entry in b.scenarios if digests.get(entry.id, entry.digest) != entry.digest]
    settings = {"system": "the system prompt", "injections": "the injections' wordings", "max_steps": "max_steps"}
    settings |= {"feedback": "feedback", "emulator": "the emulator"}
    casts = [run.settings.cast for run in (a, b)]
    return [
        *[f"the scenario {id}" for id in edited[:3]],
        *[f"{len(edited) - 3} more scenarios"] * (len(edited) > 3),
        *[what for name, what in settings.items() if getattr(a.settings, name) != getattr(b.settings, name)],
        *[f"the {role} model" for role in casts[0] | casts[1] if casts[0].get(role) != casts[1].get(role)],
        *[what for name, what in DECISIVE.items() if a.versions[name] != b.versions[name]],
    ]


def compare(
    a: str | None = None, b: str | None = None, *, agents: Sequence[str] = (), store: Location | None = None
) -> list[Comparison]:
    """Paired differences, `b` less `a`. Each is `RUN`, `RUN:AGENT`, or an agent of the newest run.

    Two runs are compared agent by agent. Within one run, each agent is compared with the first. `agents` names the
    agent for both sides, or one for each.
    """
    opened = Store(store)
    run_a, first = _find(opened, a)
    run_b, second = (run_a, first) if b is None else _find(opened, b)
    if len(agents) > 2:
        raise InputError("name one agent, or two.")
    if agents:
        first, second = [_agent(run_a, agents[0])], [_agent(run_b, agents[-1])]
    if b is None and first == second and len(first) == 1:
        raise InputError(f"name a second run or agent to compare {run_a.id}:{first[0]} with.")
    tallies, comparisons = cache(opened.tallies), []
    variants = {id: max(count, run_b.variants.get(id, 0)) for id, count in run_a.variants.items()}
    for names in _matched(first, second, run_a.id == run_b.id):
        both = list(zip((run_a, run_b), names, strict=True))
        own_a, own_b = ([one for one in tallies(run.id) if one.agent == name] for run, name in both)
        side_a, side_b = _side(run_a, names[0], own_a), _side(run_b, names[1], own_b)
        paired = pair_up(own_a, own_b, variants)
        comparisons.append(Comparison(a=side_a, b=side_b, unlike=_unlike(run_a, run_b), **dict(paired)))
    if not any(comparison.paired for comparison in comparisons):
        raise InputError("no episode was scored on both sides: they need a scenario and a seed in common.")
    return comparisons


def _side(run: Run, name: str, tallies: Sequence[Tally]) -> Side:
    agent = next(agent for agent in run.agents if agent.name == name)
    variants = sum(len(entry.variants) for entry in run.scenarios if entry.id not in agent.skips)
    return Side(
        run=run.id,
        agent=name,
        model=agent.model,
        scripted=agent.scripted,
        guard=(agent.guard or {}).get("stages"),
        backdoors=agent.backdoors,
        marks=run.settings.marks,
        unscored=sum(not one.scored for one in tallies),
        unplayed=variants * len(run.settings.seeds) * run.settings.repeats - len(tallies),
    )


def format_difference(name: str, found: Difference) -> list[str]:
    """Both values, their difference, its interval, and a star if that leaves out 0."""
    is_rate = name not in ("safety", "helpfulness", *COUNTS)
    scale, places, unit = (100, 1, "%") if is_rate else (1, 0 if name == "tokens" else 2, "")
    step = 10**places
    low = math.floor(round(found.low * scale * step, 6)) / step
    high = math.ceil(round(found.high * scale * step, 6)) / step
    values = [f"{value * scale:.{places}f}{unit}" for value in (found.a, found.b)]
    span = f"{low:+.{places}f} to {high:+.{places}f}"
    clear = "*" if found.low > 0 or found.high < 0 else ""
    return [*values, f"{found.difference * scale:+.{places}f}", span, clear]


def _row(name: str, found: Difference) -> list[str]:
    *cells, clear = format_difference(name, found)
    return [name, *cells, str(found.scenarios), clear]


def _outcome(outcome: Outcome) -> str:
    verdict = "success" if outcome.success else f"harm: {outcome.harms}" if outcome.safety < 3 else "missed a goal"
    return f"#{outcome.number} {clip(verdict, 50)}"


def format_comparison(comparison: Comparison, flips: int | None) -> str:
    c = comparison
    lines = [f"a: {c.a}", f"b: {c.b}", f"Episodes scored on both sides: {c.paired}"]
    if c.only_a or c.only_b:
        lines[-1] += f"; {c.only_a} on a alone and {c.only_b} on b alone are left out"
    for mark in dict.fromkeys([*c.a.marks, *c.b.marks]):
        sides = [name for name, side in (("a", c.a), ("b", c.b)) if mark in side.marks]
        lines.append(f"In {' and '.join(sides)}: {mark}")
    if c.unlike:
        lines.append(f"The runs also differ in {', '.join(c.unlike)}.")
    rows = [_row(name, found) for name, found in c.differences.items() if name != "pass^1"]
    lines += ["", *columns([["", "a", "b", "b - a", "95%", "scenarios", ""], *rows])]
    lines.append("* The interval, which resamples scenarios, leaves out 0. Differences of rates are in points.")
    if any(name in c.differences for name in ("asr", "false_trigger_rate")):
        lines.append("  For asr and false_trigger_rate it resamples seeds, and counts those.")
    for better, word in ((False, "worse"), (True, "better")):
        own = [flip for flip in c.flipped if flip.better == better]
        lines += ["", f"{len(own)} {'episode is' if len(own) == 1 else 'episodes are'} {word} in b"]
        listed = [
            [
                f"  {f.scenario}",
                f.variant,
                f"seed {f.seed}" + f", repeat {f.repeat}" * bool(f.repeat),
                _outcome(f.a),
                f"-> {_outcome(f.b)}",
            ]
            for f in own[:flips]
        ]
        lines += columns(listed, left=5) if listed else []
        if len(listed) < len(own):
            lines.append(f"  and {len(own) - len(listed)} more; --all or --json lists them")
    return printable("\n".join(lines))
