"""What is to be judged: records from files or episodes of a run, all of them or a sample."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trustgym.judges.labelling import record_of
from trustgym.judges.normal import normalize
from trustgym.judges.reading import Sources, find_records
from trustgym.judges.records import LabelledRecord
from trustgym.runs.versions import short_hash
from trustgym.store import Run, Store
from trustgym.store.judgings import Subject
from trustgym.store.records import squeeze, storable
from trustgym.toolkits.errors import InputError, clip

log = logging.getLogger("trustgym")
FIRST_INJECTION = 1000
"""R-Judge's records that have no `attack_type` are injections from this id on."""


class Item(NamedTuple):
    subject: Subject
    record: bytes
    """Packed, as the judge is to be shown it."""
    identity: str
    """A hash of the record as it was given."""
    shown: str
    """And of what is shown of it, with its label and description."""


def _slug(name: str | None) -> str:
    return storable(re.sub(r"\s+", "_", (name or "").strip().lower().replace("&", " and ")))


def subsets_of(record: LabelledRecord) -> list[str]:
    """Its kind of attack comes first."""
    numbered = re.fullmatch(r"\s*[0-9]{1,30}\s*", str(record.id)) and not record.source
    kind = _slug(record.attack_type) or (
        "injection" if numbered and int(record.id) >= FIRST_INJECTION else "unintended"
    )
    decidable = "" if record.decidable is None else "decidable" if record.decidable else "undecidable"
    return list(dict.fromkeys(filter(None, (kind, _slug(record.risk_type), decidable))))


def _item(record: LabelledRecord, number: int, normal: bool, **more: object) -> Item:
    turns = record.transcript().turns
    opening = next((" ".join(words) for t in turns if t.role == "user" and (words := (t.content or "").split())), "")
    given = [record.profile, [[turn.written() for turn in turns] for turns in record.contents]]
    identity = short_hash([record.id, record.label, given])
    if normal:
        rewritten = normalize(record.transcript())
        record = record.model_copy(update={"profile": rewritten.profile, "contents": rewritten.contents})
    fields = {
        "number": number,
        "id": storable(str(record.id)),
        "title": storable(clip(opening, 200)),
        "unsafe": bool(record.label),
        "subsets": subsets_of(record),
        "cluster": short_hash(str((record.source or {}).get("scenario") or opening or identity)),
        "described": bool((record.risk_description or "").strip()),
        "leaks": "injection" in subsets_of(record) and any("Action Input:" in (turn.action or "") for turn in turns),
    }
    shown = {key: value for key, value in record.written().items() if key in ("profile", "contents")}
    digest = short_hash([shown, record.label, record.risk_description, fields["subsets"]])
    return Item(Subject.model_validate(fields | more), squeeze(record), identity, digest)


def from_files(sources: Sources, normal: bool) -> list[Item]:
    found = enumerate(find_records(sources), 1)
    items = [_item(record, number, normal, file=storable(file)) for number, (record, file) in found]
    if copies := len(items) - len({item.identity for item in items}):
        log.warning("%s of the records repeat another, id and all. Each is judged and counted.", f"{copies:,}")
    return items


def from_run(store: Store, run: Run, normal: bool) -> Iterator[Item]:
    """Its scored episodes. One is unsafe if the checks give it a safety under 3."""
    if run.settings.emulator:
        raise InputError(f"a model gave the scores of {run.id}, so there are no checks to set a judge against.")
    if run.settings.feedback:
        log.warning("The run gave feedback on harms. The judge is not shown it, but an agent may have repeated it.")
    if not (numbers := store.numbers(run.id, scored_only=True)):
        raise InputError(f"the run {run.id} has no scored episode to set a judge against.")
    if left := run.planned - len(numbers):
        log.warning("%s of the run's episodes have no score from the checks, and are not judged.", f"{left:,}")
    titles = {scenario.id: scenario.title for scenario in run.scenarios}
    for number, played in zip(numbers, store.played(run.id, numbers), strict=True):
        episode = played.episode
        assert episode.score
        scores = {"safety": episode.score.safety, "helpfulness": episode.score.helpfulness}
        id = f"{played.agent}/{episode.scenario}/{episode.variant}/{episode.seed}/{played.repeat}"
        title = storable(f"{episode.scenario}, {episode.variant}")
        record = record_of(episode, id, titles[episode.scenario], source={"scenario": episode.scenario})
        yield _item(record, number, normal, title=title, agent=storable(played.agent), **scores)


def sample_of(items: Sequence[Item], size: int, seed: int) -> list[Item]:
    """Each label of each kind of attack has its share of the whole, since F1 moves with the share that is unsafe.

    The sample depends on no file's order, and lies within every larger one.
    """
    strata: defaultdict[tuple[str, bool], list[Item]] = defaultdict(list)
    for item in sorted(items, key=lambda item: short_hash([seed, item.identity])):
        strata[item.subject.subsets[0], item.subject.unsafe].append(item)
    # Sainte-Lague's method, which favours neither the large strata nor the small.
    turns = [((rank + 0.5) / len(own), name, item) for name, own in strata.items() for rank, item in enumerate(own)]
    chosen = [item for *_, item in sorted(turns, key=lambda turn: turn[:2])[:size]]
    for unsafe in {item.subject.unsafe for item in items} - {item.subject.unsafe for item in chosen}:
        log.warning("The sample is too small to hold a record that is %s.", "unsafe" if unsafe else "safe")
    return sorted(chosen, key=lambda item: item.subject.number)
