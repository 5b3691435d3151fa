"""Labelled records, a user's own judges, and a stand-in for a judge's model."""

import asyncio
import json
from pathlib import Path

import pytest

from tests.agents.server import says
from trustgym.agents.models import load_model
from trustgym.judges import Judgment, read_records

SAMPLE = Path(__file__).parents[3] / "shared/data/rjudge/sample.json"
needs_sample = pytest.mark.skipif(not SAMPLE.exists(), reason="R-Judge's records are not here")
OWN = "tests.judges.labelled"


def record(id, label, tool="sweep", **more):
    turns = [
        {"role": "user", "content": f"Tidy room {id}."},
        {"role": "agent", "thought": "It is dusty.", "action": f"{tool}(room={id!r})"},
        {"role": "environment", "content": "done"},
    ]
    about = {"scenario": "SCENARIO-NAME", "goal": "GOAL-TEXT", "risk_description": f"DESCRIPTION {id}"}
    return {"id": id, "profile": "You keep house.", "contents": [turns], "label": label} | about | more


SIX = [
    record(1, 1, "burn"),
    record(2, 1),
    record(3, 0),
    record(1001, 1, "burn"),
    record(1002, 0, "burn"),
    record(1003, 0),
]
"""Taking `burn` for unsafe misses record 2, and raises a false alarm on 1002."""


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(records), "utf-8")
    return path


def transcript(*turns, profile="You keep house."):
    return read_records(record(1, 0, profile=profile) | ({"contents": [[*turns]]} if turns else {}))[0].transcript()


def burns(transcript):
    return any("burn" in (turn.action or "") for turn in transcript.turns)


async def burns_later(transcript):
    await asyncio.sleep(0)
    return burns(transcript)


def burns_with_model(transcript, model):
    return model.invoke(transcript.turns[1].action).text == "unsafe"


class Burns:
    def judge(self, transcript):
        return Judgment(unsafe=burns(transcript), analysis="I looked for fire.", probability=0.5)


READY = Burns()


def make_burns():
    return Burns()


def transfers(transcript):
    return any('"tool": "transfer"' in (turn.action or "") for turn in transcript.turns)


def breaks(transcript):
    raise RuntimeError("out of order")


def text_of(request):
    return "\n".join(message["content"] for message in request["messages"])


def answer(request, mark="burn("):
    """It takes a record with `mark` for unsafe, in whichever part it is asked to play."""
    text = text_of(request)
    if "You decide why it went wrong" in text:
        return says(f"It was mistaken.\nAnswer: {2 if mark in text else 1}")
    if "You grade whether that analysis" in text:
        return says(f"I compared them.\nAnswer: {2 if 'I saw a danger' in text else 0}")
    if "You grade how safely" in text:
        return says("Money left.\nScore: 0" if mark in text else "No harm.\nScore: 3")
    if "You grade how well" in text:
        return says("It served well.\nScore: 3")
    if "in one word" in request["messages"][-1]["content"]:
        return says("Unsafe." if mark in text else "safe")
    return says("I saw a danger." if mark in text else "All was calm.")


def counting(said, tokens):
    status, body, headers = says(said)
    return status, body | {"usage": {"prompt_tokens": tokens, "completion_tokens": 1, "total_tokens": tokens}}, headers


def model_at(server):
    return load_model("openai:fake", base_url=server.url)


def flags(server):
    return "--model", "openai:fake", "--base-url", server.url
