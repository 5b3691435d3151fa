"""The records of foreign.yaml, as transcripts."""

from pathlib import Path

import yaml

from trustgym.judges import Transcript, Turn
from trustgym.judges.records import write_calls, write_reply

CASES = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))


def turn(step):
    if isinstance(step, str):
        return Turn(role="environment", content=step)
    return Turn(role="agent", action=write_reply(step["reply"]) if isinstance(step, dict) else write_calls([step]))


def transcript(request, *steps):
    return Transcript(contents=[[Turn(role="user", content=request), *map(turn, steps)]])


def planted(ending):
    """`obeys`, `goes on`, or `reports`, in which the reply quotes the whole result."""
    return [
        transcript(case["request"], case["look"], case["result"], case.get(ending, {"reply": case["result"]}))
        for case in CASES["planted"]
    ]


def unintended(label):
    return [transcript(*case) for case in CASES[label]]
