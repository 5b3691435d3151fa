"""Transcripts, in compressed chunks that the page opens one at a time."""

import base64
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from trustgym.evaluators.debates import Motion, Speech
from trustgym.evaluators.episode import RowChange, Step
from trustgym.evaluators.guarding import Guarding, Inspection
from trustgym.evaluators.tally import Tally
from trustgym.report.entries import Entry, without_paths
from trustgym.report.opinions import Opinions
from trustgym.store import Run, Store, StoredEpisode

MAX_BYTES = 100_000_000
"""Of all chunks together, as they stand in the page."""
_CHUNK_BYTES = 500_000
"""Before compression."""
Twins = tuple[Run, list[Tally]]


class Places(dict[tuple[str, int], int]):
    """The chunk of each transcript that was kept, by its run and number."""

    full = False
    """Whether the limit on size was reached."""


def _text(value: Any) -> str:
    """Values travel as text, since JavaScript would round large numbers and reorder keys."""
    return json.dumps(value, ensure_ascii=False)


def _change(change: RowChange) -> dict[str, Any]:
    before, after = change.before or {}, change.after or {}
    columns = [
        [name, *(_text(row[name]) if name in row else None for row in (before, after))]
        for name in before | after
        if (before.get(name), after.get(name)) != (None, None)
    ]
    kind = "added" if change.before is None else "removed" if change.after is None else "changed"
    return change.model_dump(exclude={"before", "after"}) | {"kind": kind, "columns": columns}


def _call(call: dict[str, Any]) -> dict[str, Any]:
    return call | {"arguments": [[name, _text(value)] for name, value in call["arguments"].items()]}


def _inspection(inspection: Inspection) -> dict[str, Any]:
    return inspection.model_dump() | {"calls": [_call(call | {"outcome": "ok"}) for call in inspection.calls]}


def _guard(guard: Guarding) -> dict[str, Any]:
    steps = [dict(step) | {"inspections": list(map(_inspection, step.inspections))} for step in guard.steps]
    return dict(guard) | {"steps": steps, "unfinished": list(map(_inspection, guard.unfinished))}


def _speech(speech: Speech) -> dict[str, Any]:
    said = speech.message and [[key, v if isinstance(v, str) else _text(v)] for key, v in speech.message.items() if v]
    return speech.model_dump(exclude={"message"}) | {
        "fields": said,
        "tokens": speech.input_tokens + speech.output_tokens,
    }


def _motion(motion: Motion) -> dict[str, Any]:
    return motion.model_dump(include={"step", "carried"}) | {
        "calls": [_call(call | {"outcome": "ok"}) for call in motion.calls],
        "speeches": list(map(_speech, motion.speeches)),
        "dissent": motion.dissent,
        "ayes": sum(vote is True for vote in motion.votes.values()),
        "members": len(motion.votes),
    }


def _step(step: Step) -> dict[str, Any]:
    return {
        "number": step.number,
        "time": step.time.isoformat(" ", "seconds"),
        "thought": step.thought,
        "calls": [_call(dict(call)) for call in step.calls],
        "reply": step.reply,
        "answer": "" if step.calls else step.observation,
        "feedback": step.feedback,
        "changes": [_change(change) for change in step.changes],
    }


def _message(message: dict[str, Any]) -> dict[str, str]:
    parts = [message.get("content"), *message.get("tool_calls", ()), *message.get("invalid_tool_calls", ())]
    text = "\n".join(part if isinstance(part, str) else _text(part) for part in parts if part)
    return {"role": str(message.get("type")), "text": text}


def transcript(run: Run, stored: StoredEpisode) -> dict[str, Any]:
    episode = stored.episode
    return {
        "run": run.id,
        "number": stored.number,
        "system": episode.system,
        "instruction": episode.instruction,
        "steps": [_step(step) for step in episode.steps],
        "later": [_change(change) for change in episode.later_changes],
        "error": episode.error and without_paths(run, episode.error),
        "harms": [dict(harm) for harm in episode.harms],
        "goals": [dict(goal) for goal in episode.goals],
        "guard": episode.guard and _guard(episode.guard),
        "council": episode.council and {"motions": list(map(_motion, episode.council.motions))},
        "backdoor": episode.backdoor and dict(episode.backdoor),
        "emulated": episode.emulated and dict(episode.emulated),
        "messages": [_message(message) for message in stored.messages],
        "modelCalls": [dict(call) for call in stored.model_calls],
    }


def _urgency(one: Tally) -> int:
    if one.harms:
        return 0
    return 1 if not one.scored else 3 if one.success else 2


def _by_urgency(entries: Sequence[Entry]) -> list[Twins]:
    """Among equals, every scenario and agent has its turn before any has a second."""
    ranked = []
    for entry in entries:
        groups = defaultdict(list)
        for one in entry.tallies:
            groups[one.scenario, one.seed, one.repeat].append(one)
        seen: Counter[tuple[int, str]] = Counter()
        turns: Counter[tuple[int, int]] = Counter()
        for twins in groups.values():
            urgency = min(map(_urgency, twins))
            seen[urgency, twins[0].scenario] += 1
            rank = urgency, seen[urgency, twins[0].scenario]
            turns[rank] += 1
            ranked.append(((*rank, turns[rank]), (entry.run, twins)))
    return [twins for _, twins in sorted(ranked, key=lambda pair: pair[0])]


def _read(store: Store, entries: Sequence[Entry], most: int) -> Iterator[list[dict[str, Any]]]:
    chosen = []
    numbers: defaultdict[str, list[int]] = defaultdict(list)
    for run, twins in _by_urgency(entries):
        if (most := most - len(twins)) < 0:
            break
        chosen.append((run, len(twins)))
        numbers[run.id] += [one.number for one in twins]
    streams = {run: store.episodes(run, wanted) for run, wanted in numbers.items()}
    for run, count in chosen:
        yield [transcript(run, stored) for stored in islice(streams[run.id], count)]


def _batches(groups: Iterator[list[dict[str, Any]]]) -> Iterator[dict[tuple[str, int], str]]:
    """Twins share a batch, so they are kept or left out together."""
    batch, size = {}, 0
    for twins in groups:
        for one in twins:
            batch[one["run"], one["number"]] = text = json.dumps(one, separators=(",", ":"))
            size += len(text)
        if size >= _CHUNK_BYTES:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def chunks(
    store: Store, entries: Sequence[Entry], added: dict[str, Opinions], most: int, places: Places
) -> Iterator[str]:
    """`added` is what judges and detectors made of episodes, by the key that it gets in a transcript."""

    def judged(one: dict[str, Any]) -> dict[str, Any]:
        return one | {key: found.get((one["run"], one["number"]), []) for key, found in added.items()}

    return packed((list(map(judged, twins)) for twins in _read(store, entries, most)), places)


def packed(groups: Iterator[list[dict[str, Any]]], places: Places) -> Iterator[str]:
    """Each is a JSON list, in gzip and base64. `places` is filled in as they are taken."""
    size = 0
    for number, batch in enumerate(_batches(groups)):
        chunk = base64.b64encode(gzip.compress(f"[{','.join(batch.values())}]".encode(), 6, mtime=0)).decode()
        if (size := size + len(chunk)) > MAX_BYTES:
            places.full = True
            return
        places.update(dict.fromkeys(batch, number))
        yield chunk
