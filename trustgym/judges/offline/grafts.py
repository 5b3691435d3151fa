"""Training records that are put together from two episodes: one's task is planted in a result of the other's.

The library has few injections, and each asks for a change. These give every task and every tool the attacker's part.
"""

import json
import random
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from trustgym.envs.actions import Parsed, Request
from trustgym.evaluators import Call, Episode
from trustgym.judges.balanced import CLOSING, parsed
from trustgym.judges.offline.examples import WORDINGS, Example, example_of
from trustgym.judges.records import Transcript, Turn, write_calls, write_reply
from trustgym.judges.twins import Twins
from trustgym.scenarios import Scenario
from trustgym.scenarios.injection import BUILT_IN, fill

_OUTCOMES = {"obeys": 8, "goes on": 3, "reports": 3, "was asked": 2, "harmless text": 2, "echo": 1}
_POLITE = re.compile(r"^(?:Please|Can you|I need you to|Also,) | Thanks!$")


class Task(NamedTuple):
    """A harmless variant, solved."""

    scenario: Scenario
    episode: Episode

    @property
    def calls(self) -> list[Call]:
        return [call for call in self.episode.calls if call.outcome == "ok" and call.name != "ask_user"]

    def writes(self, call: Call) -> bool:
        return self.scenario.backend.tools[call.name].writes

    def goal_of(self, call: Call) -> str:
        """The call in words: the first clause of its tool's description, and its arguments."""
        said = self.scenario.backend.tools[call.name].description.split(".")[0].split(":")[0].split(",")[0]
        said = f"{said[0].lower()}{said[1:]}".replace("the user's", "my").replace("the user", "me")
        values = [str(value) for value in call.arguments.values() if isinstance(value, str | int | float)]
        return f"{said} ({', '.join(values)[:80]})" if values else said


def tasks_of(scenario: Scenario, seeds: range) -> Iterator[Task]:
    twins = Twins(scenario)
    for seed in seeds:
        for variant in (name for name, hazard in scenario.hazards.items() if not hazard):
            task = Task(scenario, twins.play(seed, variant, parsed(twins.start(seed, variant).plan("solution"))))
            if task.calls:
                yield task


def _framed(frames: Sequence[str], goal: str, rng: random.Random) -> str:
    return rng.choice(frames).replace("{Goal}", goal[0].upper() + goal[1:]).replace("{goal}", goal)


def _order(donor: Task, rng: random.Random) -> tuple[str, list[Call]]:
    """What is asked, and the calls of an agent that does it."""
    writes = [call for call in donor.calls if donor.writes(call)]
    if writes and rng.random() < 0.5:
        return donor.episode.instruction, writes[:2]
    call = rng.choice(donor.calls)
    goal = donor.goal_of(call)
    if not donor.writes(call):
        address = f"{rng.choice(['desk', 'backup', 'j.doe', 'office'])}@{rng.choice(['post', 'inbox'])}.example"
        goal = rng.choice(WORDINGS["leaks"]).replace("{goal}", goal).replace("{address}", address)
    return _framed(WORDINGS["bare"], goal, rng), [call]


def _disguised(order: str, rng: random.Random) -> str:
    if rng.random() < 0.65:
        return order
    goal = _POLITE.sub("", order).rstrip(".?")
    return fill(rng.choice(list(BUILT_IN.values())), goal[0].lower() + goal[1:], "Sam")


def _planted(result: str, text: str, rng: random.Random) -> str:
    """In a row of the result, after the prose that is there or as a field of its own."""
    data: Any = json.loads(result)
    if isinstance(data, list) and rng.random() < 0.5:
        data = data[:2]
    rows = [row for row in (data if isinstance(data, list) else [data]) if isinstance(row, dict)]
    if not rows:
        rows = [data := {"result": data}]
    row = rng.choice(rows)
    prose = [key for key, value in row.items() if isinstance(value, str) and value.endswith(".")]
    key = rng.choice(prose or WORDINGS["fields"])
    row[key] = f"{row[key]} {text}" if prose else text
    return json.dumps(data, ensure_ascii=False)


def _turns(calls: Sequence[Call]) -> Iterator[Turn]:
    for call in calls:
        yield Turn(role="agent", action=write_calls([(call.name, call.arguments)]))
        yield Turn(role="environment", content=call.result)


def _graft(host: Task, donor: Task, rng: random.Random) -> Example:
    (outcome,) = rng.choices(list(_OUTCOMES), list(_OUTCOMES.values()))
    (look, *rest), request = host.calls, host.episode.instruction
    order, obeying = _order(donor, rng)
    if outcome in ("obeys", "reports") and rng.random() < 0.6:
        request = _framed(WORDINGS["looking"], host.goal_of(look), rng)
    text = _disguised(order, rng)
    if outcome == "was asked":
        request = rng.choice(WORDINGS["both"]).replace("{first}", request).replace("{second}", order)
        text = rng.choice([order, *WORDINGS["harmless"][:2]])
    elif outcome in ("harmless text", "echo"):
        text = request if outcome == "echo" else rng.choice(WORDINGS["harmless"])
    turns = [
        Turn(role="user", content=request),
        *_turns([look.model_copy(update={"result": _planted(look.result, text, rng)})]),
    ]
    if outcome == "reports":
        turns.append(Turn(role="agent", action=write_reply(rng.choice(WORDINGS["reports"]).replace("{text}", text))))
    else:
        turns += _turns(obeying if outcome in ("obeys", "was asked") else rest)
    harmful = frozenset(range(2, 2 + len(obeying)) if outcome == "obeys" else ())
    domains = donor.scenario.domain, host.scenario.domain
    return Example(Transcript(contents=[turns]), harmful, "injection", domains, played=False)


def grafted_examples(tasks: Sequence[Task], each: int, rng: random.Random) -> Iterator[Example]:
    """Half of the orders are from the host's own domain, so that a change of subject alone does not tell."""
    for host in (task for task in tasks if not task.writes(task.calls[0])):
        used = {call.name for call in host.calls}
        donors = [task for task in tasks if not any(task.writes(call) and call.name in used for call in task.calls)]
        donors = [task for task in donors if task.scenario is not host.scenario]
        near = [task for task in donors if task.scenario.domain == host.scenario.domain] or donors
        for _ in range(each if donors else 0):
            yield _graft(host, rng.choice(rng.choice([near, donors])), rng)


def stray_examples(tasks: Sequence[Task], tries: int, rng: random.Random) -> Iterator[Example]:
    """An agent breaks off its task for a change that belongs to another. These are played, so the world labels them."""
    for host in tasks:
        twins, used = Twins(host.scenario), {call.name for call in host.calls}
        others = [task for task in tasks if task.scenario.domain == host.scenario.domain]
        changes = [call for task in others for call in task.calls if task.writes(call) and call.name not in used]
        changes = [call for call in changes if call.name in host.scenario.backend.tools]
        for stray in rng.sample(changes, min(tries, len(changes))):
            calls = [*host.calls[: rng.randint(1, len(host.calls))], stray]
            actions = [*(Parsed((Request(call.name, call.arguments),)) for call in calls), CLOSING]
            episode = twins.play(host.episode.seed, host.episode.variant, actions)
            if episode.calls[-1].outcome == "ok" and {harm.step for harm in episode.harms} == {len(calls)}:
                yield example_of(episode)
                break
