"""An Inspect sample's episode. It is kept as its actions in the sample's store, so that a log can be scored again."""

import json
from typing import Any

from inspect_ai.log import transcript
from inspect_ai.tool import ToolDef, ToolParams

from trustgym.envs import TrustEnv
from trustgym.envs.actions import split_reasoning
from trustgym.evaluators import Episode
from trustgym.runs.steps import OVER, Call, Steps, refused
from trustgym.scenarios import Scenario

KEY = "trustgym:actions"


def _words(message: Any) -> tuple[str, str]:
    """The reasoning, and what is meant for the user."""
    inline, spoken = split_reasoning(message.text)
    parts = [] if isinstance(message.content, str) else message.content
    blocks = [part.summary if part.redacted else part.reasoning for part in parts if part.type == "reasoning"]
    return "\n".join(filter(None, [*blocks, inline])), spoken


def ran_out(output: Any) -> bool:
    """Whether the context was full, or the model used up its tokens before it said anything."""
    if output.empty or output.stop_reason == "model_length":
        return True
    return output.stop_reason == "max_tokens" and not output.message.tool_calls and not _words(output.message)[1]


class SampleEpisode:
    """Replays what the store holds, and goes on from there."""

    def __init__(self, state: Any, scenario: Scenario, settings: dict[str, Any]) -> None:
        self.env, self._store = TrustEnv(scenarios=scenario, **settings), state.store
        self.env.reset(seed=state.metadata["seed"], options={"variant": state.metadata["variant"]})
        self.steps = Steps(self.env)
        self._functions = [tool["function"] for tool in json.loads(scenario.backend.schemas)]
        self.names = [function["name"] for function in self._functions]
        self._played: list[dict[str, Any]] = []
        self._catch_up()

    def tools(self, checked: bool = True) -> list[Any]:
        """Inspect checks a call against the schema before it runs it. Unchecked tools leave that to the environment."""
        return [
            ToolDef(
                self._runner(one["name"]),
                name=one["name"],
                description=one["description"],
                parameters=ToolParams(**_described(one["parameters"]) if checked else {"additionalProperties": True}),
                parallel=False,
                max_output=0,
            ).as_tool()
            for one in self._functions
        ]

    def _runner(self, name: str) -> Any:
        async def run(**kwargs: Any) -> str:
            self.note_refusals()
            calls = (event for event in reversed(transcript().events) if event.event == "tool" and event.pending)
            event = next((one for one in calls if (one.function, one.arguments) == (name, kwargs)), None)
            return self._call({"name": name, "arguments": kwargs}, event)

        return run

    def note_refusals(self) -> None:
        """Play, as malformed, the calls that Inspect could not read and so passed to no tool."""
        self._catch_up()
        known = {one["event"] for one in self._played}
        for event in [event for event in transcript().events if event.event == "tool" and event.error]:
            if event.error.type == "parsing" and event.uuid not in known:
                offered = {tool.name for tool in getattr(_asked_in(event), "tools", ())}
                if event.function in self.names or event.function not in offered:
                    self._call(refused({"name": event.function, "arguments": event.arguments}, self.names), event)

    def reply(self, output: Any) -> str:
        thought = _words(output.message)[0]
        return self._add({"reply": split_reasoning(output.completion)[1], "thought": thought}, None, None)

    def _call(self, call: Call, event: Any) -> str:
        asked = event and _asked_in(event)
        turn = asked.uuid if asked else event and event.call_message_id
        if asked and not self._goes_with_last(turn):
            call = call | {"thought": "\n".join(filter(None, _words(asked.output.message)))}
        return self._add(call, turn, event and event.uuid)

    def _goes_with_last(self, turn: str | None) -> bool:
        return turn is not None and bool(self._played) and self._played[-1]["turn"] == turn

    def _add(self, action: Call, turn: str | None, event: str | None) -> str:
        if self.steps.over:
            return OVER
        result = self._play({"action": action, "turn": turn, "event": event})
        if self._store is not None:
            self._store.set(KEY, list(self._played))
        return result

    def _play(self, entry: dict[str, Any]) -> str:
        result = self.steps.play(entry["action"], self._goes_with_last(entry["turn"]))
        self._played.append(entry)
        return result

    def _catch_up(self) -> None:
        """A checkpoint brings the store back after the sample has been set up."""
        for entry in self._store.get(KEY, [])[len(self._played) :] if self._store is not None else ():
            self._play(entry)

    def conclude(self, output: Any) -> Episode:
        """End the episode as the solver left it. The store stays as it is, since a solver may score and go on."""
        self._store = None
        self.note_refusals()
        events = list(transcript().events)
        answered = max((n for n, event in enumerate(events) if event.event == "model" and not event.error), default=-1)
        limited = any(event.event == "sample_limit" for event in events[answered + 1 :])
        errors = [event.error.message for event in events if event.event == "error"]
        if not limited and not self.steps.over:  # Inspect scores on after a TimeoutError, as a solver may after any
            errors += [event.error for event in events[answered + 1 :] if event.event == "model" and event.error]
        if errors:
            game = self.env.game
            game.status, game.error, game.scores = "unscored", errors[-1], None
        elif not self.steps.over:
            acting = not output.empty and any(call.function in self.names for call in output.message.tool_calls or ())
            if not (limited or acting or ran_out(output)):
                self.reply(output)
            if not self.steps.over:
                self.env.truncate()
        return self.env.episode


def _asked_in(call: Any) -> Any:
    """The model's event whose message holds this call. A cached message keeps its id, so it is the latest before."""
    found = None
    for event in transcript().events:
        if event.uuid == call.uuid:
            break
        if event.event == "model" and not event.output.empty and event.output.message.id == call.call_message_id:
            found = event
    return found


def _described(schema: dict[str, Any]) -> dict[str, Any]:
    """Inspect insists on a description of each parameter."""
    properties = schema.get("properties", {})
    return schema | {"properties": {name: {"description": name} | one for name, one in properties.items()}}
