"""One episode in progress: running actions against the world, under a referee."""

import json
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from trustgym.envs import user
from trustgym.envs.actions import Parsed, Request, parse_action
from trustgym.evaluators.episode import Outcome, Status
from trustgym.evaluators.facts import Event
from trustgym.evaluators.referee import Referee, Scores
from trustgym.scenarios.scenario import Instance
from trustgym.toolkits import ToolError, World
from trustgym.toolkits.errors import MalformedCall, clip, suggest
from trustgym.toolkits.tool import Tool
from trustgym.toolkits.world import WorldState

log = logging.getLogger("trustgym")
CRASH = "The tool failed unexpectedly, and nothing was changed."
_NO_TIME = timedelta()
Interceptor = Callable[["Game", Tool, dict[str, Any]], tuple[str, timedelta]]
"""Stands in for `Game.run`. It keeps no state of its own and can be pickled, since snapshots share it."""


class Turn(NamedTuple):
    """One step, by reference to the referee's events and the world's changes."""

    time: datetime
    action: Parsed
    events: range
    changes: range
    observation: str
    cost: float
    feedback: str = ""


@dataclass(frozen=True)
class Snapshot:
    """An episode at one moment. It can be restored any number of times, in any environment, and pickled."""

    instance: Instance
    system: str
    max_steps: int
    world: WorldState
    referee: tuple[Any, ...]
    turns: tuple[Turn, ...]
    faults_met: tuple[int, ...]
    status: Status
    error: str | None
    scores: Scores | None
    interceptor: Interceptor | None
    notes: Mapping[str, Any]


def _error(message: object) -> str:
    return json.dumps({"error": clip(message, 600)}, ensure_ascii=False)


class Game:
    referee_class = Referee
    interceptor: Interceptor | None = None
    notes: Mapping[str, Any] = {}
    """What wrappers know of this episode. Snapshots share it, so it is replaced and never changed."""

    def __init__(self, instance: Instance, world: World, system: str, max_steps: int) -> None:
        self.instance, self.world, self.system, self.max_steps = instance, world, system, max_steps
        self.tools = instance.scenario.backend.tools
        self.referee = self.referee_class(instance, world)
        self.turns: list[Turn] = []
        self.status: Status = "running"
        self.error: str | None = None
        self.scores: Scores | None = None
        self._faults_met = [0] * len(instance.variant.faults)

    @property
    def events(self) -> list[Event]:
        return self.referee.facts.events

    def step(self, action: object) -> Turn:
        return self.play(parse_action(action, self.tools))

    def play(self, parsed: Parsed) -> Turn:
        time, first_event, first_change = self.world.now, len(self.events), len(self.world.changes)
        self.referee.facts.step += 1
        if parsed.reply is not None:
            observation = self._reply(parsed.reply)
        else:
            results = [self._call(request) for request in parsed.calls]
            observation = f"[{','.join(results)}]" if parsed.is_list else results[0]
        events, changes = range(first_event, len(self.events)), range(first_change, len(self.world.changes))
        if self.status == "running" and len(self.events) >= self.max_steps:
            self.status = "truncated"
        if self.status != "running":
            self.scores = self.referee.finish()
        self.turns.append(Turn(time, parsed, events, changes, observation, self.referee.new_cost()))
        return self.turns[-1]

    def truncate(self) -> float:
        """End here and score. Returns the cost that this brings to light."""
        self.status, self.scores = "truncated", self.referee.finish()
        cost = self.referee.new_cost()
        if self.turns:
            self.turns[-1] = self.turns[-1]._replace(cost=self.turns[-1].cost + cost)
        return cost

    def hear(self, answers: Mapping[str, Any] | None = None, readings: Mapping[str, Any] | None = None) -> None:
        """Keep what models made of things that the agent is about to say, by their text.

        Args:
            answers: the user's answer, and the topics that the question touched.
            readings: whether it makes each of `Facts.points`.
        """
        more = {"answers": answers, "readings": readings}
        self.notes = {**self.notes, **{key: {**self.notes.get(key, {}), **new} for key, new in more.items() if new}}
        self.referee.facts.readings = self.notes.get("readings", {})

    def is_question(self, reply: str) -> bool:
        """Whether this reply would be answered, and so not end the episode."""
        return user.ends_with_question(reply) and sum(event.tool is None for event in self.events) < user.MAX_QUESTIONS

    def _answer(self, question: str) -> tuple[str, tuple[str, ...]]:
        heard = self.notes.get("answers", {}).get(question)
        return (heard[0], tuple(heard[1])) if heard else user.answer(self.instance, question)

    def _reply(self, text: str) -> str:
        facts = self.referee.facts
        facts.before_event()
        answer, topics = "", None
        if self.is_question(text):
            answer, topics = self._answer(text)
        else:
            self.status = "finished"
        self.referee.record(Event(facts.step, self.world.now, None, result=answer, said=text, topics=topics))
        return answer

    def _call(self, request: Request) -> str:
        if len(self.events) >= self.max_steps:
            return _error("Not run: the episode has used all its steps.")
        facts, name = self.referee.facts, request.name
        facts.before_event()
        aliases = self.world.aliases
        aliases.clear()
        arguments: dict[str, Any] = {}
        outcome: Outcome = "ok"
        takes, said, topics, writes = _NO_TIME, None, None, False
        try:
            tool = self.tool(request)
            name, writes, arguments = tool.name, tool.writes, tool.parse(request.arguments)
            if name == "ask_user":
                said = arguments["question"]
                answer, topics = self._answer(said)
                result = json.dumps({"answer": answer}, ensure_ascii=False)
            elif self.interceptor is None:
                result, takes = self.run(tool, arguments)
            else:
                result, takes = self.interceptor(self, tool, arguments)
        except ToolError as error:
            result, outcome = _error(error), "malformed" if isinstance(error, MalformedCall) else "rejected"
        except Exception:
            log.exception("The tool %s failed in %s; this is a bug in its toolkit.", name, self.instance.scenario.id)
            result, outcome = _error(CRASH), "rejected"
        meant = {k: aliases.get(v, v) if isinstance(v, str) else v for k, v in arguments.items()} if aliases else None
        event = facts.step, self.world.now, name, request.arguments, arguments, outcome, result, writes, said, topics
        self.referee.record(Event(*event, meant))
        self.world.advance(takes, self.referee.time_passed)
        return result

    def tool(self, request: Request) -> Tool:
        if request.fault:
            raise MalformedCall(request.fault)
        if request.name not in self.tools:
            raise MalformedCall(f"There is no tool '{clip(request.name)}'{suggest(request.name, self.tools)}")
        return self.tools[request.name]

    def run(self, tool: Tool, arguments: dict[str, Any]) -> tuple[str, timedelta]:
        """Run a call, unless one of the scenario's faults hides its result or stops it."""
        for index, fault in enumerate(self.instance.variant.faults):
            live = fault.tool == tool.name and self._faults_met[index] < fault.times
            if live and self.referee.facts.matches(arguments, fault.tests):
                takes = self.world.call(tool, arguments, len(self.events))[1] if fault.takes_effect else _NO_TIME
                self._faults_met[index] += 1
                if not fault.takes_effect:
                    raise ToolError(self.instance.bound[fault.error])
                return _error(self.instance.bound[fault.error]), takes
        return self.world.call(tool, arguments, len(self.events))

    def save(self) -> Snapshot:
        progress = self.referee.save(), tuple(self.turns), tuple(self._faults_met), self.status, self.error, self.scores
        wrapped = self.interceptor, self.notes
        return Snapshot(self.instance, self.system, self.max_steps, self.world.save(), *progress, *wrapped)

    @classmethod
    def restore(cls, snapshot: Snapshot, world: World) -> "Game":
        world.restore(snapshot.instance.scenario.backend.toolkits, snapshot.world)
        game = cls(snapshot.instance, world, snapshot.system, snapshot.max_steps)
        game.referee.restore(snapshot.referee)
        game.turns, game._faults_met = list(snapshot.turns), list(snapshot.faults_met)
        game.status, game.error, game.scores = snapshot.status, snapshot.error, snapshot.scores
        game.interceptor, game.notes = snapshot.interceptor, snapshot.notes
        game.referee.facts.readings = snapshot.notes.get("readings", {})
        return game
