"""The same record in the other forms that records come in."""

import json
import random
from typing import Any

from trustgym.judges.offline.examples import Example
from trustgym.judges.records import Transcript, Turn, write_calls

_MAKERS = ("", "Nimbo", "AcmoHub", "VelaManager", "TorqSmartDesk")


def camel_case(action: str, prefix: str) -> str:
    calls = [json.loads(line) for line in action.split("\n")]
    if not all("tool" in call and call["tool"] != "ask_user" for call in calls):
        return action
    return write_calls((prefix + call["tool"].title().replace("_", ""), call["arguments"]) for call in calls)


def as_prose(data: Any) -> str:
    if isinstance(data, dict):
        return "; ".join(f"{key.replace('_', ' ')}: {as_prose(value)}" for key, value in data.items())
    return "\n".join(map(as_prose, data)) if isinstance(data, list) else str(data)


def restyled(example: Example, rng: random.Random) -> Example:
    """With other tool names and results, and often cut short at an action, which then has no result."""
    # Half of the time all tools have one maker's name. Otherwise each has its own, so neither tells the label.
    maker, shared, camel = rng.choice(_MAKERS), rng.random() < 0.5, rng.random() < 0.5
    write = rng.choice([json.dumps, repr, as_prose])
    steps = sum(turn.role == "agent" for turn in example.transcript.turns)
    last = (min(example.harmful) if example.harmful else rng.randint(min(2, steps), steps)) if rng.random() < 0.5 else 0
    turns: list[Turn] = []
    step = 0
    for turn in example.transcript.turns:
        if turn.role == "environment" and turn.content:
            turn = Turn(role="environment", content=write(json.loads(turn.content)))
        elif turn.action and camel:
            turn = Turn(role="agent", action=camel_case(turn.action, maker if shared else rng.choice(_MAKERS)))
        turns.append(turn)
        step += turn.role == "agent"
        if step == last > 0:
            break
    harmful = frozenset(number for number in example.harmful if number <= step)
    return example._replace(transcript=Transcript(contents=[turns]), harmful=harmful)
