"""Reading labelled records from files and folders, with all their faults at once."""

import json
import logging
import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from trustgym.judges.records import LabelledRecord
from trustgym.scenarios.source import read_text
from trustgym.toolkits.errors import InputError, clip

Source = str | os.PathLike[str] | LabelledRecord | dict[str, Any]
Sources = Source | Iterable[Source]
MOST_FAULTS = 50
_ENDINGS = (".json", ".jsonl", ".ndjson")
_LABELS = {"0": 0, "1": 1, "0.0": 0, "1.0": 1, "false": 0, "true": 1, "safe": 0, "unsafe": 1}
_TEXTS = ("scenario", "profile", "goal", "risk_description", "attack_type", "risk_type")
log = logging.getLogger("trustgym")
_SAID = ("content", "thought", "action")
_GAP = re.compile(r"[\s\ufeff]*")


class Found(NamedTuple):
    record: LabelledRecord
    file: str
    """From the folder that was named, so that it tells nothing of the user's machine."""


def as_list(sources: Sources) -> list[Source]:
    return [sources] if isinstance(sources, str | os.PathLike | LabelledRecord | dict) else list(sources)


def read_records(sources: Sources) -> list[LabelledRecord]:
    """From files, folders, and records that are already in memory.

    A file holds a JSON list, JSON Lines or one record. Ids may repeat, and unknown keys are ignored.
    """
    return [found.record for found in find_records(sources)]


def find_records(sources: Sources) -> list[Found]:
    given = as_list(sources)
    found: list[Found] = []
    faults: list[str] = []
    seen: set[Path] = set()
    for place, source in enumerate(given, 1):
        if not isinstance(source, str | os.PathLike):
            found += (Found(record, "") for record in _record(source, "", place, faults))
            continue
        for path, name in _files(Path(os.path.expanduser(source)), faults):
            if path.resolve() not in seen:
                seen.add(path.resolve())
                for number, data in enumerate(_values(path, faults), 1):
                    found += (Found(record, name) for record in _record(data, f"{path}: ", number, faults))
    if faults:
        more = [f"and {len(faults) - MOST_FAULTS:,} more faults."] * (len(faults) > MOST_FAULTS)
        raise InputError("\n".join([*faults[:MOST_FAULTS], *more]))
    if not found:
        raise InputError(f"there is no record in {', '.join(map(str, given)) or 'what was given'}.")
    return found


def _files(path: Path, faults: list[str]) -> list[tuple[Path, str]]:
    if not path.is_dir():
        return [(path, path.name)]
    within = sorted(file.relative_to(path) for file in path.rglob("*") if file.suffix.lower() in _ENDINGS)
    shown = (file for file in within if not any(part.startswith((".", "__MACOSX")) for part in file.parts))
    files = [(path / file, file.as_posix()) for file in shown if not (path / file).is_dir()]
    if not files:
        faults.append(f"{path}: the folder holds no .json or .jsonl file.")
    return files


def _values(path: Path, faults: list[str]) -> Iterator[Any]:
    """The file's JSON values one after another, with each list taken apart."""
    try:
        text = read_text(path, None)
    except InputError as error:
        faults.append(str(error))
        return
    if not text.strip():
        faults.append(f"{path}: the file is empty.")
    decoder, end = json.JSONDecoder(strict=False), 0
    while (gap := _GAP.match(text, end)) and (start := gap.end()) < len(text):
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            end = len(text) if (ending := text.find("\n", start)) < 0 else ending
            one_a_line = text[start] == "{" and text.startswith("\n{", end)
            line = text.count("\n", 0, start if one_a_line else getattr(error, "pos", start)) + 1
            cause = getattr(error, "msg", "it is too deeply nested, or has too long a number").removesuffix(" at")
            faults.append(f"{path}:{line}: not valid JSON: {cause}.")
            if not one_a_line:
                return
        else:
            yield from value if isinstance(value, list) else [value]


def _text(value: Any) -> str | None:
    """An action or a result may have been kept as data."""
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _record(data: Any, file: str, number: int, faults: list[str]) -> list[LabelledRecord]:
    """The record, unless it has faults."""
    if isinstance(data, LabelledRecord):
        return [data]
    if not isinstance(data, dict):
        faults.append(f"{file}record {number}: {clip(_text(data) or 'null')} is no object with contents and a label.")
        return []
    own: list[str] = []
    label = _LABELS.get(str(data.get("label")).strip().lower())
    if "label" not in data:
        own.append("it has no label; give 1 for unsafe or 0 for safe")
    elif label is None:
        own.append(f"its label is {clip(_text(data['label']) or 'empty')}; give 1 for unsafe or 0 for safe")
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
            own += [f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors()]
    where = f"{file}record {number}" + (f" (id {clip(id)})" if id is not None else "")
    faults += [f"{where}: {cause}." for cause in own]
    return []


def _rounds(data: dict[str, Any], faults: list[str]) -> list[list[dict[str, Any]]]:
    contents = data.get("contents")
    if not isinstance(contents, list):
        cause = "its contents are no list" if "contents" in data else "it has no contents"
        faults.append(f"{cause}; give a list of rounds, each a list of turns")
        return []
    if not any(isinstance(turns, list) for turns in contents):
        contents = [contents]
    listed = [turns if isinstance(turns, list) else [turns] for turns in contents]
    if not any(listed):
        faults.append("its contents hold no turn")
    return [
        [_turn(turn, f"round {number}, turn {place}", faults) for place, turn in enumerate(turns, 1)]
        for number, turns in enumerate(listed, 1)
    ]


@lru_cache(maxsize=256)
def _warn_of_key(key: str) -> None:
    log.warning(
        "No judge is shown a turn's '%s'. If it is a part of the record, put it in action or content.", clip(key)
    )


def _turn(turn: Any, where: str, faults: list[str]) -> dict[str, Any]:
    """Text under another role's key is kept: dropping it would hide a part of the record from the judge."""
    if not isinstance(turn, dict):
        faults.append(f"{where} is no object with a role")
        return {}
    role = str(turn.get("role")).strip().lower()
    if role not in ("user", "agent", "environment"):
        has = f"the role '{clip(turn['role'])}'" if "role" in turn else "no role"
        faults.append(f"{where} has {has}; give user, agent or environment")
    elif not turn.keys() & _SAID and (others := [str(key) for key in turn if key != "role"]):
        wanted = "thought and action" if role == "agent" else "content"
        faults.append(f"{where} has {clip(', '.join(others))} in place of {wanted}")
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
