"""Reading and writing runs."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from trustgym.evaluators.tally import Played, Tally
from trustgym.scenarios import Scenario
from trustgym.scenarios.cases import restore
from trustgym.store.connection import NoRuns
from trustgym.store.database import PAGE, naive, pages
from trustgym.store.judgings import Judging, JudgingTables
from trustgym.store.records import Answer, Packed, Run, RunAgent, RunSummary, StoredEpisode, expand, squeeze, storable
from trustgym.store.schema import (
    cached_answers,
    detections,
    episodes,
    judgings,
    pending_answers,
    runs,
    scenario_texts,
    transcripts,
)
from trustgym.toolkits.errors import InputError, clip, suggest

_TALLY = [episodes.c[name] for name in Tally._fields]


def _row(values: dict[str, Any]) -> dict[str, Any]:
    return {key: storable(v) if type(v) is str else v for key, v in values.items()}


def _tally(values: Sequence[Any]) -> Tally:
    """Names are shared between rows, which halves the memory of a large run."""
    one = Tally._make(sys.intern(value) if type(value) is str else value for value in values)
    return one._replace(seed=int(one.seed))


class Store(JudgingTables):
    """A SQLite file, or a `sqlite:///` or `postgresql://` URL. The default is $TRUSTGYM_STORE, or `trustgym.db`.

    A run is named by its id, by the start or end of it, or as `last`.
    """

    # Reading

    def runs(self) -> list[RunSummary]:
        """Newest first."""
        counting = sa.select(episodes.c.run, sa.func.count(), sa.func.count(episodes.c.safety)).group_by(episodes.c.run)
        counts = {run: (attempted, scored) for run, attempted, scored in self._read(counting)}
        listed = runs.c["id", "started", "planned", "agents", "tokens", "fingerprint", "rescored_from", "settings"]
        summaries = []
        for row in self._read(sa.select(*listed).where(~runs.c.hidden).order_by(runs.c.started.desc())):
            agents, (attempted, scored) = [RunAgent(**agent) for agent in row.agents], counts.get(row.id, (0, 0))
            values = row._asdict() | {
                "started": row.started.replace(tzinfo=UTC),
                "agents": [agent.name for agent in agents],
                "backdoors": list(dict.fromkeys(one for agent in agents for one in agent.backdoors)),
                "emulated": bool(row.settings.get("emulator")),
                "model": next(filter(None, (agent.model for agent in agents)), None),
            }
            summaries.append(RunSummary(run=values.pop("id"), attempted=attempted, scored=scored, **values))
        return summaries

    def _named(self, name: str | None, with_judgings: bool) -> tuple[str, bool]:
        """Its id, and whether it is a judging."""
        played = self._read(sa.select(*runs.c["started", "id"]).where(~runs.c.hidden))
        judged = self._read(sa.select(*judgings.c["started", "id"]))
        newest = name is None or name == "last"
        ids = [row.id for row in sorted([*played, *(judged if with_judgings or not newest else ())], reverse=True)]
        if not ids:
            raise NoRuns(f"the store {self.name} holds no run.")
        name = ids[0] if newest else str(name)
        found = [name] if name in ids else [id for id in ids if name and (id.startswith(name) or id.endswith(name))]
        if not found:
            raise InputError(f"no run '{clip(name)}' in {self.name}{suggest(name, ids)}")
        if len(found) > 1:
            raise InputError(f"'{clip(name)}' fits {len(found)} runs, such as {found[0]} and {found[1]}.")
        return found[0], any(row.id == found[0] for row in judged)

    def run_or_judging(self, name: str | None = None) -> Run | Judging:
        id, is_judging = self._named(name, with_judgings=True)
        return self.judging(id) if is_judging else self.run(id)

    def run(self, name: str | None = None) -> Run:
        id, is_judging = self._named(name, with_judgings=False)
        if is_judging:
            raise InputError(f"{id} is a judging, and this needs a run. The commands report and resume take it.")
        (row,) = self._read(sa.select(runs).where(runs.c.id == id))
        return Run.model_validate(row._asdict() | {"started": row.started.replace(tzinfo=UTC)})

    def scenario(self, digest: str) -> Scenario:
        """A scenario as it was when a run played it."""
        (row,) = self._read(sa.select(scenario_texts).where(scenario_texts.c.digest == digest))
        scenario = restore(row.text, row.name)
        scenario.digest = digest  # a later version may hash the same text differently
        return scenario

    def rows(self, run: str) -> Iterator[tuple[Tally, float, datetime]]:
        """Each episode's tally, the seconds that it took, and when it finished."""
        query = sa.select(*_TALLY, episodes.c.seconds, episodes.c.finished).where(episodes.c.run == run)
        last = 0
        while page := self._read(query.where(episodes.c.number > last).order_by(episodes.c.number).limit(10 * PAGE)):
            yield from ((_tally(row[:-2]), row.seconds, row.finished.replace(tzinfo=UTC)) for row in page)
            last = page[-1].number

    def tallies(self, run: str) -> list[Tally]:
        return [row[0] for row in self.rows(run)]

    def numbers(self, run: str, *, scored_only: bool = False) -> list[int]:
        query = sa.select(episodes.c.number).where(episodes.c.run == run).order_by(episodes.c.number)
        return [row.number for row in self._read(query.where(episodes.c.safety.is_not(None)) if scored_only else query)]

    def _transcripts(self, run: str, numbers: Sequence[int] | None, *columns: sa.Column[Any]) -> Iterator[Any]:
        both = (episodes.c.run == transcripts.c.run) & (episodes.c.number == transcripts.c.number)
        query = sa.select(episodes.c.number, *columns).join_from(episodes, transcripts, both)
        for page in pages(self.numbers(run) if numbers is None else numbers):
            wanted = episodes.c.run == run, episodes.c.number.in_(page)
            found = {row.number: row for row in self._read(query.where(*wanted))}
            yield from (found[number] for number in page if number in found)

    def played(self, run: str, numbers: Sequence[int] | None = None) -> Iterator[Played]:
        """All of a run's episodes, or those with these numbers in that order."""
        return (Played(**expand(row.record)) for row in self._transcripts(run, numbers, transcripts.c.record))

    def episodes(self, run: str, numbers: Sequence[int] | None = None) -> Iterator[StoredEpisode]:
        """As `played`, with timings and the models' messages."""
        columns = *episodes.c["seconds", "finished"], *transcripts.c["record", "model_calls"]
        for row in self._transcripts(run, numbers, *columns):
            timing = {"seconds": row.seconds, "finished": row.finished.replace(tzinfo=UTC)}
            calls = expand(row.model_calls) if row.model_calls else {"messages": [], "model_calls": []}
            yield StoredEpisode(run=run, number=row.number, **timing, **expand(row.record), **calls)

    def packed(self, run: str, numbers: Sequence[int] | None = None) -> Iterator[Packed]:
        columns = *_TALLY[1:], *episodes.c["seconds", "finished"], *transcripts.c["record", "tape", "model_calls"]
        for row in self._transcripts(run, numbers, *columns):
            yield Packed(_tally(row[:-5]), row.seconds, row.finished.replace(tzinfo=UTC), *row[-3:])

    def pending(self, run: str) -> list[Answer]:
        query = sa.select(*pending_answers.c["number", "key", "answer"]).where(pending_answers.c.run == run)
        return [Answer(*row) for row in self._read(query)]

    def cached(self, key: str) -> str | None:
        found = self._read(sa.select(cached_answers.c.answer).where(cached_answers.c.key == key))
        return found[0].answer if found else None

    def detections(self, run: str) -> list[Any]:
        query = (
            sa.select(detections.c.found).where(detections.c.run == run).order_by(*detections.c["agent", "detector"])
        )
        return [expand(row.found) for row in self._read(query)]

    # Writing

    def save_detection(self, run: str, agent: str, detector: str, found: Any) -> None:
        """In place of that detector's last."""
        key = _row({"run": run, "agent": agent, "detector": detector})
        with self._transaction("write to") as db:
            db.execute(sa.delete(detections).filter_by(**key))
            db.execute(sa.insert(detections), key | {"found": squeeze(found)})

    def save_answers(self, run: str, answers: Sequence[Answer], tokens: int) -> None:
        """Those that were paid for on the run's account, and belong to none of its episodes."""
        with self._transaction("write to") as db:
            db.execute(sa.update(runs).where(runs.c.id == run).values(tokens=runs.c.tokens + tokens))
            self._add_new(db, cached_answers, [{"key": key, "answer": answer} for _, key, answer in answers])

    def begin(self, run: Run, scenarios: Iterable[Scenario], *, hidden: bool = False) -> None:
        texts = [_row({"digest": s.digest, "name": s.name, "text": s.text}) for s in scenarios]
        with self._transaction("write to") as db:
            db.execute(sa.insert(runs), run.model_dump() | {"started": naive(run.started), "hidden": hidden})
            self._add_new(db, scenario_texts, texts)

    def update(self, run: str, **values: Any) -> None:
        with self._transaction("write to") as db:
            db.execute(sa.update(runs).where(runs.c.id == run).values(values))

    def save(
        self, run: str, played: Sequence[Packed], answers: Sequence[Answer] = (), tokens: int = 0, cache: bool = False
    ) -> None:
        """All or nothing. An episode takes the place of an unscored one, and never of one that is scored."""
        with self._transaction("write to") as db:
            # This comes first for its lock: writers to one run take turns from here on.
            db.execute(sa.update(runs).where(runs.c.id == run).values(tokens=runs.c.tokens + tokens))
            over = {one.tally.number: one for one in played}
            pending = [answer._asdict() | {"run": run} for answer in answers if answer.number not in over]
            self._add_new(db, pending_answers, pending)
            if cache:
                self._add_new(db, cached_answers, [{"key": key, "answer": answer} for _, key, answer in answers])
            for numbers in pages(list(over)):
                self._put(db, run, {number: over[number] for number in numbers})

    def _put(self, db: sa.Connection, run: str, played: dict[int, Packed]) -> None:
        def among(table: sa.Table, numbers: Iterable[int]) -> sa.ColumnElement[bool]:
            return (table.c.run == run) & table.c.number.in_(list(numbers))

        db.execute(sa.delete(pending_answers).where(among(pending_answers, played)))
        there = db.execute(sa.select(*episodes.c["number", "safety"]).where(among(episodes, played))).all()
        if unscored := [row.number for row in there if row.safety is None]:
            for table in (episodes, transcripts):
                db.execute(sa.delete(table).where(among(table, unscored)))
        scored = {row.number for row in there if row.safety is not None}
        light, heavy = [], []
        for number, (tally, seconds, finished, record, tape, calls) in played.items():
            if number not in scored:
                more = {"run": run, "seed": str(tally.seed), "seconds": seconds, "finished": naive(finished)}
                light.append(_row(tally._asdict() | more))
                heavy.append({"run": run, "number": number, "record": record, "tape": tape, "model_calls": calls})
        if light:
            db.execute(sa.insert(episodes), light)
            db.execute(sa.insert(transcripts), heavy)

    def delete(self, run: str) -> None:
        with self._transaction("write to") as db:
            for table in (episodes, transcripts, pending_answers, detections):
                db.execute(sa.delete(table).where(table.c.run == run))
            db.execute(sa.delete(runs).where(runs.c.id == run))
