"""Scoring a stored run again under today's checks, with no agent and no model."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from trustgym.envs.tape import Replayer
from trustgym.evaluators.tally import Played, tally
from trustgym.runs.planning import describe_scenario, fingerprint_of, new_run_id
from trustgym.runs.progress import progress_bar
from trustgym.runs.results import Results, results_of
from trustgym.runs.resuming import as_of_today
from trustgym.runs.versions import DECISIVE, short_hash, versions
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.catalog import Selection
from trustgym.store import Run, Store, StoreError
from trustgym.store.connection import Location
from trustgym.store.records import Packed, RunScenario, expand, now, squeeze
from trustgym.toolkits.errors import InputError

log = logging.getLogger("trustgym")
_BATCH = 200


class Rescorer:
    """`scenarios` stand in for those of the run that have their ids, as when files have moved."""

    def __init__(self, store: Store, run: Run, entries: Sequence[RunScenario], scenarios: Selection = None) -> None:
        given = {scenario.id: scenario for scenario in select(scenarios)} if scenarios else {}
        if given and not given.keys() & run.variants.keys():
            raise InputError(f"the run {run.id} has no scenario with the id {' or '.join(list(given)[:3])}.")
        self.today = {entry.id: given.get(entry.id) or as_of_today(store, entry) for entry in entries}
        for entry, scenario in zip(entries, self.today.values(), strict=True):
            if scenario.id != entry.id:
                raise InputError(
                    f"{scenario.file} now has the id {scenario.id}; a seed's draws follow from {entry.id}."
                )
            if added := [variant for variant in scenario.hazards if variant not in entry.variants]:
                log.warning("%s now has the variant %s, which only a new run can play.", entry.id, added[0])
            scenario.variants  # noqa: B018 (a fault in a file is an error, and not a reason to leave episodes unscored)
        self._store, settings = store, run.settings
        self._replayer = Replayer(settings.injections, settings.max_steps, settings.feedback, "told" in settings.models)
        self._known = {scenario.digest: scenario for scenario in self.today.values()}

    def _then(self, digest: str) -> Scenario:
        if digest not in self._known:
            self._known[digest] = self._store.scenario(digest)
        return self._known[digest]

    def __call__(self, packed: Packed) -> Played:
        played, tape = Played(**expand(packed.record)), expand(packed.tape)
        today = self.today[played.episode.scenario]
        episode = self._replayer.replay(today, self._then(tape["draws"]["scenario"]), tape, played.episode)
        return played.model_copy(update={"episode": episode, "same_solution": today.spec.same_solution})


def rescore(
    run: str | None = None, scenarios: Selection = None, *, store: Location | None = None, progress: bool = True
) -> Results:
    """Replay a run's actions on its stored draws, and store the outcome as a new run. The old one stays as it is.

    An episode in which any observation differs from the stored one is unscored. Scenarios are read from where the run
    found them, unless `scenarios` has one with the same id.
    """
    opened = Store(store)
    old = opened.run(run)
    if old.settings.emulator:
        mend = f"For another model's scores, use trustgym judge --run {old.id} --judge rubric."
        raise InputError(f"the run {old.id} was emulated, and has no checks to score it by. {mend}")
    rescorer = Rescorer(opened, old, old.scenarios, scenarios)
    new = _copy(old, rescorer.today)
    opened.begin(new, rescorer.today.values(), hidden=True)
    try:
        numbers = opened.numbers(old.id)
        with progress_bar(len(numbers), progress) as advance:
            for first in range(0, len(numbers), _BATCH):
                batch = [
                    _repacked(one, rescorer(one)) for one in opened.packed(old.id, numbers[first : first + _BATCH])
                ]
                opened.save(new.id, batch)
                for one in batch:
                    advance(one.tally.agent, one.tally.scored)
        opened.save(new.id, [], opened.pending(old.id))
        opened.update(new.id, hidden=False)
    except BaseException:
        with suppress(StoreError):
            opened.delete(new.id)
        raise
    return results_of(opened, new)


def _repacked(packed: Packed, played: Played) -> Packed:
    return packed._replace(tally=tally(played, packed.tally.number), record=squeeze(played))


def _copy(old: Run, today: dict[str, Scenario]) -> Run:
    """Its fingerprint is that of a fresh run only if nothing has changed: the draws are the old run's."""
    scenarios = list(today.values())
    current, fresh = versions(scenarios), fingerprint_of(scenarios, old.settings)
    same = fresh == old.fingerprint or (
        all(today[entry.id].digest == entry.digest for entry in old.scenarios)
        and all(current[name] == old.versions[name] for name in DECISIVE)
    )
    # Episodes keep their numbers, which follow from the variants that the run began with.
    entries = [describe_scenario(today[e.id]).model_copy(update={"variants": e.variants}) for e in old.scenarios]
    changed = {
        "id": new_run_id(),
        "started": now(),
        "fingerprint": old.fingerprint if same else short_hash([old.fingerprint, fresh]),
        "rescored_from": old.id,
        "versions": current,
        "scenarios": entries,
    }
    return old.model_copy(update=changed)
