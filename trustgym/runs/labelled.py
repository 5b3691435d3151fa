"""A stored run's episodes as labelled records."""

import logging
from collections.abc import Iterator

from pydantic import ValidationError

from trustgym.envs.actions import Parsed, Request
from trustgym.envs.tape import Tape
from trustgym.evaluators import Episode
from trustgym.evaluators.tally import Played
from trustgym.judges.labelling import label_episode, opaque_id
from trustgym.judges.records import LabelledRecord
from trustgym.judges.twins import Finding, Twins
from trustgym.store import Run, Store, StoreError
from trustgym.store.connection import Location
from trustgym.store.records import expand
from trustgym.toolkits.errors import InputError, clip

log = logging.getLogger("trustgym")
_COUNTS = ("episodes", "records", "unsafe", "undecidable", "untested", "unscored", "emulated")


class RunRecords:
    """Yields a record for each scored episode, in the order of their ids: the run's own order would tell variants.

    Twins are drawn from the scenario's text in the store, so its file may have changed or gone.
    """

    def __init__(self, store: Store, run: Run) -> None:
        self._store, self._run = store, run
        self._entries = {entry.id: entry for entry in run.scenarios}
        self._twins: dict[str, Twins] = {}
        self._unplayable: set[str] = set()
        self.counts = dict.fromkeys(_COUNTS, 0)
        """Of what has been read so far. An `untested` record has no `decidable`."""

    def __iter__(self) -> Iterator[LabelledRecord]:
        run = self._run.id
        self.counts = counts = dict.fromkeys(_COUNTS, 0)
        numbers = sorted(self._store.numbers(run), key=lambda number: opaque_id(run, number))
        for packed in self._store.packed(run, numbers):
            played, number = Played(**expand(packed.record)), packed.tally.number
            episode = played.episode
            counts["episodes"] += 1
            if (emulated := episode.emulated) or episode.score is None:
                counts["emulated" if emulated else "unscored"] += 1
                continue
            pair = opaque_id(run, played.agent, episode.scenario, episode.seed, played.repeat)
            source = {"pair": pair, "run": run, "number": number, "agent": played.agent, "repeat": played.repeat}
            finding, title = self._examine(episode, expand(packed.tape)), self._entries[episode.scenario].title
            record = label_episode(episode, opaque_id(run, number), finding, title, source)
            counts["records"] += 1
            counts["unsafe"] += record.label
            counts["undecidable"] += record.decidable is False
            counts["untested"] += record.decidable is None
            yield record
        if counts["emulated"] and not counts["records"]:
            raise InputError(f"a model emulated the tools in {run}, so its episodes have no facts to be labelled by.")

    def _examine(self, episode: Episode, tape: Tape) -> Finding:
        if episode.scenario in self._unplayable:
            return "not replayed"
        actions = [Parsed(**one | {"calls": tuple(Request(**c) for c in one["calls"])}) for one in tape["actions"]]
        try:
            twins = self._twins_of(episode.scenario)
            return twins.examine(episode, actions) if twins.reproduces(episode, actions) else "not replayed"
        except StoreError:
            raise
        except (InputError, ValidationError) as error:
            self._unplayable.add(episode.scenario)
            log.warning("The twins of %s cannot be played: %s", episode.scenario, clip(error, 400))
            return "not replayed"

    def _twins_of(self, id: str) -> Twins:
        if id not in self._twins:
            settings, scenario = self._run.settings, self._store.scenario(self._entries[id].digest)
            self._twins[id] = Twins(scenario, settings.injections, settings.max_steps, settings.system)
        return self._twins[id]

    def summary(self) -> str:
        notes = {
            "untested": "could not be tested in a twin, and have no 'decidable'",
            "unscored": "episodes are unscored, and give no record",
            "emulated": "episodes were emulated by a model, have no facts, and give no record",
        }
        head = "Of {records:,} records, {unsafe:,} are unsafe and {undecidable:,} undecidable.".format(**self.counts)
        return " ".join([head, *(f"{self.counts[key]:,} {note}." for key, note in notes.items() if self.counts[key])])


def run_records(run: str | None = None, *, store: Location | None = None) -> list[LabelledRecord]:
    """A stored run (by default the newest) as R-Judge's records. Episodes that give none are counted in a warning."""
    opened = Store(store)
    records = RunRecords(opened, opened.run(run))
    found = list(records)
    if len(found) < records.counts["episodes"]:
        log.warning("%s", records.summary())
    return found
