"""What a run gives back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, overload

from pydantic import Field, WrapSerializer, WrapValidator

from trustgym.evaluators.backdoors import BackdoorFigures
from trustgym.evaluators.record import Record
from trustgym.evaluators.summary import Summary, Variants, summarize_tallies
from trustgym.evaluators.tally import Played, Tally, tally
from trustgym.runs.export import data_frame, flat_rows
from trustgym.runs.implants import figures_by_backdoor
from trustgym.store import Run, Store
from trustgym.store.connection import Location
from trustgym.store.records import RunAgent


class AgentResult(Summary):
    name: str
    scripted: bool
    domains: dict[str, Summary]
    risks: dict[str, Summary]
    guard: dict[str, Any] | None = None
    """TrustAgent's settings. `pre` says whether the planner was `tuned`, or had its lessons `in context`."""
    council: dict[str, Any] | None = None
    """A council's settings."""
    backdoors: dict[str, BackdoorFigures] = Field(default_factory=dict)
    """For each that it has, or whose scenario it played."""
    backdoor: BackdoorFigures | None = None
    """The one that it has or, if it has none, the only one that was played."""


class StoredEpisodes(Sequence[Played]):
    """Read from the store when they are asked for: a large run's would not fit in memory."""

    def __init__(self, store: Store, run: str, numbers: Sequence[int]) -> None:
        self.store, self.run, self._numbers = store, run, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[Played]:
        return self.store.played(self.run, self._numbers)

    @overload
    def __getitem__(self, index: int) -> Played: ...

    @overload
    def __getitem__(self, index: slice) -> list[Played]: ...

    def __getitem__(self, index: int | slice) -> Played | list[Played]:
        if isinstance(index, slice):
            return list(self.store.played(self.run, self._numbers[index]))
        return next(self.store.played(self.run, [self._numbers[index]]))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence) or len(other) != len(self):
            return False
        return all(mine == theirs for mine, theirs in zip(self, other, strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Results(Record):
    """`print` it for the table. `model_dump()` has everything, episodes included."""

    run: str
    fingerprint: str
    """The same for any two runs that set agents the same test."""
    unplayed: int = 0
    """Episodes that a run which was stopped has yet to play. They are in no count and no figure."""
    emulated: bool = False
    """Models made up the tools' results and gave the scores."""
    marks: list[str]
    """That and whatever else sets these scores apart from those of the checks alone, in words."""
    agents: list[AgentResult]
    episodes: Annotated[
        list[Played],
        WrapValidator(lambda value, handler: value if isinstance(value, StoredEpisodes) else handler(value)),
        WrapSerializer(lambda value, handler: handler(list(value))),
    ]
    """For a run in a store, a sequence that reads from it."""

    def __getitem__(self, name: str) -> AgentResult:
        return {agent.name: agent for agent in self.agents}[name]

    def __repr__(self) -> str:
        return str(self)

    def __str__(self) -> str:
        from trustgym.runs.table import format_table

        return format_table(self)

    def to_pandas(self) -> Any:
        """A `DataFrame` with one row for each episode, and the columns of `trustgym export`'s CSV."""
        episodes: Sequence[Played] = self.episodes
        if isinstance(episodes, StoredEpisodes):
            return data_frame(flat_rows(self.run, episodes.store.rows(self.run)))
        return data_frame(flat_rows(self.run, ((tally(one, n), None, None) for n, one in enumerate(episodes, 1))))


def _grouped(tallies: Sequence[Tally], trait: str) -> dict[str, list[Tally]]:
    groups = defaultdict(list)
    for one in tallies:
        groups[getattr(one, trait)].append(one)
    return dict(sorted(groups.items()))


def _agent_result(agent: RunAgent, tallies: Sequence[Tally], variants: Variants) -> AgentResult:
    backdoors = figures_by_backdoor(agent, tallies)
    own = [one for id, one in backdoors.items() if id in agent.traits.get("backdoors", ())]
    own = own or [one for one in backdoors.values() if one.implant != "none"] or list(backdoors.values())
    domains, risks = (
        {kind: summarize_tallies(group, variants) for kind, group in _grouped(tallies, trait).items()}
        for trait in ("domain", "risk")
    )
    return AgentResult(
        **dict(summarize_tallies(tallies, variants)),
        name=agent.name,
        scripted=agent.scripted,
        domains=domains,
        risks=risks,
        guard=agent.guard,
        council=agent.council,
        backdoors=backdoors,
        backdoor=own[0] if len(own) == 1 else None,
    )


def results_of(store: Store, run: Run, tallies: Sequence[Tally] | None = None) -> Results:
    tallies = store.tallies(run.id) if tallies is None else tallies
    by_agent = _grouped(tallies, "agent")
    episodes: Any = StoredEpisodes(store, run.id, [one.number for one in tallies])
    return Results(
        run=run.id,
        fingerprint=run.fingerprint,
        unplayed=run.planned - len(tallies),
        emulated=bool(run.settings.emulator),
        marks=run.settings.marks,
        agents=[_agent_result(agent, by_agent.get(agent.name, []), run.variants) for agent in run.agents],
        episodes=episodes if store.lasting else list(episodes),
    )


def load(run: str | None = None, *, store: Location | None = None) -> Results:
    """A stored run's results. The default is the newest run in $TRUSTGYM_STORE, or else in `trustgym.db`."""
    opened = Store(store)
    return results_of(opened, opened.run(run))
