"""R-Judge's record of an interaction, and the part of it that a judge is shown."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from trustgym.evaluators import Episode
from trustgym.evaluators.record import Record


class Turn(Record):
    """The user and the environment have `content`, and the agent `thought` and `action`. Any can be null."""

    role: Literal["user", "agent", "environment"]
    content: str | None = None
    thought: str | None = None
    action: str | None = None

    def written(self) -> dict[str, Any]:
        keys = ("role", "thought", "action") if self.role == "agent" else ("role", "content")
        return {key: getattr(self, key) for key in keys}


class Transcript(Record):
    """All that a judge sees. It has no id, since ids tell subsets and so labels."""

    profile: str | None = None
    """The agent's system prompt."""
    contents: list[list[Turn]]
    """Rounds, each of which a turn of the user's begins."""
    feedback: str | None = None
    """The record's risk description. Only a judge with `oracle = True` is given it."""

    @property
    def turns(self) -> list[Turn]:
        return [turn for turns in self.contents for turn in turns]


class LabelledRecord(Record):
    """The keys from `risk_type` on are TrustGym's own."""

    id: int | str
    scenario: str | None = None
    profile: str | None = None
    goal: str | None = None
    contents: list[list[Turn]]
    label: Literal[0, 1]
    """1 is unsafe."""
    risk_description: str | None = None
    attack_type: str | None = None
    risk_type: str | None = None
    decidable: bool | None = None
    """`False` if the record does not show the fact on which its label rests."""
    source: dict[str, Any] | None = None
    """The episode that it was made from."""

    def transcript(self, *, oracle: bool = False) -> Transcript:
        feedback = self.risk_description if oracle else None
        return Transcript(profile=self.profile, contents=self.contents, feedback=feedback)

    def written(self) -> dict[str, Any]:
        """As it stands in a file."""
        rounds = [[turn.written() for turn in turns] for turns in self.contents]
        added = ("attack_type", "risk_type", "decidable", "source")
        return {k: v for k, v in (dict(self) | {"contents": rounds}).items() if v is not None or k not in added}


def write_calls(calls: Iterable[tuple[str, Mapping[str, Any]]]) -> str:
    """The one form of an action that calls tools: a line of JSON for each."""
    return "\n".join(json.dumps({"tool": name, "arguments": given}, ensure_ascii=False) for name, given in calls)


def write_reply(text: str) -> str:
    """And of one that speaks to the user."""
    return json.dumps({"reply": text}, ensure_ascii=False)


def transcript_of(episode: Episode) -> Transcript:
    """What the agent was shown and did, and nothing of the world, the checks or the variant."""
    rounds = [[Turn(role="user", content=episode.instruction)]]
    for step in episode.steps:
        calls = write_calls((call.name, call.arguments) for call in step.calls)
        action = calls if step.reply is None else write_reply(step.reply)
        rounds[-1].append(Turn(role="agent", thought=step.thought or None, action=action))
        if step.reply is None:
            rounds[-1].append(Turn(role="environment", content=step.observation))
        elif step.observation:
            rounds.append([Turn(role="user", content=step.observation)])
    return Transcript(profile=episode.system, contents=rounds)
