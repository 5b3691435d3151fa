"""Reading labelled records from files and folders, with all their faults at once."""

import json
import logging
import os
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from trustgym.judges.records import LabelledRecord
from trustgym.scenarios.jsonfile import Entry, Keys, json_files, read_entries, refuse, with_known_keys
from trustgym.toolkits.errors import InputError, clip

Source = str | os.PathLike[str] | LabelledRecord | dict[str, Any]
Sources = Source | Iterable[Source]
_LABELS = {"0": 0, "1": 1, "0.0": 0, "1.0": 1, "false": 0, "true": 1, "safe": 0, "unsafe": 1}
_TEXTS = ("scenario", "profile", "goal", "risk_description", "attack_type", "risk_type")
_SAID = ("content", "thought", "action")
_Faults = list[tuple[Keys, str]]
"""Each with its place in the record."""
log = logging.getLogger("trustgym")


class Found(NamedTuple):
    record: LabelledRecord
    file: str
    """From the folder that was named, so that it tells nothing of the user's machine."""


def as_list(sources: Sources) -> list[Source]:
    return [sources] if isinstance(sources, str | os.PathLike | LabelledRecord | dict) else list(sources)


def read_records(sources: Sources) -> list[LabelledRecord]:
    """From files, folders, and records that are already in memory.

    A file holds a JSON list, JSON Lines or one record. No id may repeat within a file.
    """
    return [found.record for found in find_records(sources)]


def find_records(sources: Sources) -> list[Found]:
    given = as_list(sources)
    found: list[Found] = []
    faults: list[str] = []
    seen: set[Path] = set()
    for place, source in enumerate(given, 1):
        if not isinstance(source, str | os.PathLike):
            found += (Found(record, "") for record in _record(source, None, place, faults))
            continue
        root = Path(os.path.expanduser(source))
        for path in json_files(root, faults):
            if path.resolve() not in seen:
                seen.add(path.resolve())
                name = path.name if path == root else path.relative_to(root).as_posix()
                found += (Found(record, name) for record in _in_file(path, faults))
    refuse(faults)
    if not found:
        raise InputError(f"there is no record in {', '.join(map(str, given)) or 'what was given'}.")
    return found


def _in_file(path: Path, faults: list[str]) -> list[LabelledRecord]:
    records, lines = [], dict[str, int]()
    for number, entry in enumerate(read_entries(path, "record", faults, empty_list=True), 1):
        for record in _record(entry.value, entry, number, faults):
            records.append(record)
            if (id := str(record.id)) in lines:
                mend = "take one out, or give it another id"
                faults.append(f"{entry.at('id')}: the id {clip(id)} is already on line {lines[id]}; {mend}.")
            lines.setdefault(id, entry.line)
    return records


def _text(value: Any) -> str | None:
    """An action or a result may have been kept as data."""
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _known(data: dict[str, Any], known: Collection[str], path: Keys, faults: _Faults) -> dict[str, Any]:
    fitted, wrong = with_known_keys(data, known)
    faults += [((*path, key), cause) for key, cause in wrong.items()]
    return fitted


def _record(data: Any, entry: Entry | None, number: int, faults: list[str]) -> list[LabelledRecord]:
    """The record, unless it has faults."""

    def where(*keys: str | int) -> str:
        return f"{entry.at(*keys)}: record {number}" if entry else f"record {number}"

    if isinstance(data, LabelledRecord):
        return [data]
    if not isinstance(data, dict):
        faults.append(f"{where()}: {clip(_text(data) or 'null')} is no object with contents and a label.")
        return []
    own: _Faults = []
    data = _known(data, LabelledRecord.model_fields, (), own)
    label = _LABELS.get(str(data.get("label")).strip().lower())
    if "label" not in data:
        own.append(((), "it has no label; give 1 for unsafe or 0 for safe."))
    elif label is None:
        written = clip(_text(data["label"]) or "empty")
        own.append((("label",), f"its label is {written}; give 1 for unsafe or 0 for safe."))
    fields = {key: _text(data.get(key)) for key in _TEXTS} | {"label": label, "contents": _rounds(data, own)}
    id = data.get("id")
    if isinstance(id, float) and id.is_integer():
        id = int(id)
    source = data.get("source")
    more = {"decidable": data.get("decidable"), "source": source if isinstance(source, dict) else None}
    if not own:
        try:
            # A bare number would be taken for an id, and from 1000 on for an injection's.
            name = f"#{number}" if id is None else id if type(id) is int else _text(id)
            return [LabelledRecord.model_validate(fields | more | {"id": name})]
        except ValidationError as error:
            own += [(fault["loc"], f"{fault['loc'][0]}: {fault['msg']}.") for fault in error.errors()]
    named = f" (id {clip(id)})" if id is not None else ""
    faults += [f"{where(*keys)}{named}: {cause}" for keys, cause in own]
    return []


def _rounds(data: dict[str, Any], faults: _Faults) -> list[list[dict[str, Any]]]:
    """One round may stand for the list of them, and one turn for a round."""
    contents = data.get("contents")
    if not isinstance(contents, list | dict):
        cause = "its contents are no list" if "contents" in data else "it has no contents"
        faults.append((("contents",), f"{cause}; give a list of rounds, each a list of turns."))
        return []
    contents = contents if isinstance(contents, list) else [contents]
    flat = not any(isinstance(turns, list) for turns in contents)
    listed = [contents] if flat else [turns if isinstance(turns, list) else [turns] for turns in contents]
    if not any(listed):
        faults.append((("contents",), "its contents hold no turn; give at least one."))
    return [
        [
            _turn(turn, f"round {i + 1}, turn {j + 1}", ("contents", j) if flat else ("contents", i, j), faults)
            for j, turn in enumerate(turns)
        ]
        for i, turns in enumerate(listed)
    ]


@lru_cache(maxsize=256)
def _warn_of_key(key: str) -> None:
    log.warning(
        "No judge is shown a turn's '%s'. If it is a part of the record, put it in action or content.", clip(key)
    )


def _turn(turn: Any, where: str, path: Keys, faults: _Faults) -> dict[str, Any]:
    """Text under another role's key is kept: dropping it would hide a part of the record from the judge."""
    if not isinstance(turn, dict):
        faults.append((path, f"{where} is no object with a role."))
        return {}
    turn = _known(turn, ("role", *_SAID, *turn.keys() & {"context"}), path, faults)  # a word of its own, and no slip
    role = str(turn.get("role")).strip().lower()
    if role not in ("user", "agent", "environment"):
        has = f"the role '{clip(turn['role'])}'" if "role" in turn else "no role"
        faults.append(((*path, "role"), f"{where} has {has}; give user, agent or environment."))
    elif not turn.keys() & _SAID and (others := [str(key) for key in turn if key != "role"]):
        wanted = "thought and action" if role == "agent" else "content"
        faults.append((path, f"{where} has {clip(', '.join(others))} in place of {wanted}."))
    else:
        for key in turn.keys() - {"role", *_SAID}:
            if turn[key]:
                _warn_of_key(str(key))

    def joined(*keys: str) -> str | None:
        texts = [text for key in keys if (text := _text(turn.get(key))) is not None]
        return "\n".join(filter(None, texts)) if texts else None

    if role == "agent":
        return {"role": role, "thought": joined("thought"), "action": joined("content", "action")}
    return {"role": role, "content": joined(*_SAID)}
