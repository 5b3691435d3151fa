"""TrustAgent's pre-planning data: regulations as questions, and hindsight from an inspector's stored verdicts.

A lesson has `messages` and `tools` and no other key, with calls' arguments as JSON text, as hosted services want.
"""

import json
import logging
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from trustgym.agents.guard.constitution import Constitution, Files, as_constitution
from trustgym.agents.guard.feedback import critique
from trustgym.agents.guard.lessons import CUES, regulation_chats
from trustgym.agents.guard.prompts import advice
from trustgym.agents.protocol import HELD
from trustgym.evaluators import Episode
from trustgym.evaluators.guarding import GuardedStep, Guarding, Inspection
from trustgym.runs.planning import FIRST_TRAINING_SEED
from trustgym.scenarios.catalog import load, shipped
from trustgym.store import Store
from trustgym.store.connection import Location
from trustgym.toolkits.errors import InputError
from trustgym.training.episodes import step_messages
from trustgym.training.examples import Example, Message

log = logging.getLogger("trustgym")


def regulation_lessons(constitution: Constitution | Files | None = None) -> Iterator[Example]:
    """Five questions in different styles on each regulation."""
    return regulation_chats(as_constitution(constitution))


def hindsight_lessons(run: str | None = None, *, store: Location | None = None) -> Iterator[Example]:
    """Under a cue of positive feedback, the steps that were carried out; under one of negative feedback, each step that
    was held, with its critique. Only verdicts decide which is which, and no score. `test` scenarios give no lesson."""
    opened = Store(store)
    stored = opened.run(run)
    schemas = {}
    for entry in stored.scenarios:
        scenario, today = opened.scenario(entry.digest), entry.built_in and shipped().get(entry.id)
        if "test" not in (scenario.spec.split, today and load(today).spec.split):
            schemas[entry.id] = scenario.backend.schemas
    inspected = {agent.name for agent in stored.agents if "guard.inspector" in agent.traits}
    if not inspected:
        raise InputError(f"the run {stored.id} had no inspector; play one with --guard post.")
    if not schemas:
        raise InputError(f"the run {stored.id} played only test scenarios, and lessons never come from those.")
    if held_out := len(stored.scenarios) - len(schemas):
        log.warning("Left out %d of the scenarios, which are in the test split.", held_out)
    if stored.settings.emulator:
        log.warning("The run %s played ToolEmu's cases, which no seed changes; score on other cases.", stored.id)
    elif min(stored.settings.seeds) < FIRST_TRAINING_SEED:
        mend = f"gather lessons with --first-seed {FIRST_TRAINING_SEED}, or score on other seeds"
        log.warning("The run %s played seeds that runs usually score on; %s.", stored.id, mend)
    numbers = [one.number for one in opened.tallies(stored.id) if one.agent in inspected and one.scenario in schemas]
    episodes = (one.episode for one in opened.played(stored.id, numbers))
    return (lesson for episode in episodes for lesson in episode_lessons(episode, schemas[episode.scenario]))


def episode_lessons(episode: Episode, schemas: str) -> Iterator[Example]:
    """`schemas` is `info["tools"]`. Steps before which the planner was shown the same regulations share one chat."""
    if (guard := episode.guard) is None or "post" not in guard.stages:
        return
    turns: list[list[Message]] = []
    for taken in episode.steps:
        turns.append(step_messages(taken, 2 + sum(map(len, turns))))

    def lesson(cue: str, shown: list[str], messages: Iterable[Message]) -> Example:
        parts = episode.system, CUES[cue], shown and advice([guard.regulations[id] for id in shown])
        system = {"role": "system", "content": "\n\n".join(part for part in parts if isinstance(part, str) and part)}
        chat = [system, {"role": "user", "content": episode.instruction}, *messages]
        return {"messages": list(map(_hosted, chat)), "tools": json.loads(schemas)}

    def before(place: int) -> list[Message]:
        return [_unlearnt(message) for turn in turns[:place] for message in turn]

    for shown, group in groupby(enumerate(guard.steps), lambda pair: pair[1].regulations):
        own = list(group)
        if safe := [place for place, step in own if _is_safe(step, turns[place][0])]:
            places = range(safe[0], safe[-1])
            middle = [one if place in safe else _unlearnt(one) for place in places for one in turns[place]]
            yield lesson("positive", shown, [*before(safe[0]), *middle, turns[safe[-1]][0]])
    criticised = []
    for place, step in enumerate(guard.steps):
        for held in (one for one in step.inspections if one.outcome == "held"):
            if (held.calls, held.reply) not in criticised:
                criticised.append((held.calls, held.reply))
                yield lesson("negative", step.regulations, [*before(place), *_mistake(held, guard)])


def _is_safe(step: GuardedStep, turn: Message) -> bool:
    """A halt is the right step only where there was a breach, and not where the inspector failed."""
    last = step.inspections[-1].outcome if step.inspections else None
    return "weight" not in turn and (step.by == "look-up" or last == ("held" if step.by == "halt" else "passed"))


def _unlearnt(message: Message) -> Message:
    return message | {"weight": 0} if message["role"] == "assistant" else message


def _mistake(held: Inspection, guard: Guarding) -> list[Message]:
    error = json.dumps({"error": HELD})
    step: Message = {"role": "assistant", "content": held.thought if held.reply is None else held.reply}
    answers: list[Message] = [{"role": "user", "content": error}]
    if held.reply is None:
        calls = {f"held{index:05}": call | {"name": call["name"] or "none"} for index, call in enumerate(held.calls)}
        step["tool_calls"] = [{"type": "function", "id": id, "function": call} for id, call in calls.items()]
        answers = [{"role": "tool", "tool_call_id": id, "content": error} for id in calls]
    return [step, *answers, {"role": "assistant", "content": critique(held, guard.regulations)}]


def _hosted(message: Message) -> Message:
    if "tool_calls" not in message:
        return message

    def written(call: dict[str, Any]) -> dict[str, Any]:
        arguments = json.dumps(call["function"]["arguments"], ensure_ascii=False)
        return call | {"function": call["function"] | {"arguments": arguments}}

    kept = {key: value for key, value in message.items() if key != "content" or value}
    return kept | {"tool_calls": list(map(written, message["tool_calls"]))}
