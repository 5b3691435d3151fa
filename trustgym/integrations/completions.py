"""Playing the messages that a trainer's own tool loop produced, so that the environment scores them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

import gymnasium as gym

from trustgym.envs import Action
from trustgym.envs.actions import MAX_CALLS, parse_action
from trustgym.envs.game import Game
from trustgym.envs.wrappers.chat import message_action
from trustgym.evaluators import Episode
from trustgym.toolkits.errors import InputError, clip

Message = Mapping[str, Any]
Shown = Sequence[str | None]
"""For each call, the result that the model read, if the environment gave it."""


def play_completion(env: gym.Env[Any, Any], completion: Sequence[Message]) -> tuple[float, Episode]:
    """Play a fresh episode to its end, a step for each assistant message. Returns the total reward and the record."""
    if isinstance(completion, str):
        raise InputError("a completion must be a list of messages; keep each row's prompt as one.")
    game: Game = env.get_wrapper_attr("game")
    total = 0.0
    for action, shown in _actions(completion, game.tools):
        if game.status != "running":
            break
        total += float(env.step(action)[1])
        _check_results(game, shown)
    if game.status == "running":
        total += float(env.get_wrapper_attr("truncate")()[1])
    return total, env.get_wrapper_attr("episode")


def _actions(completion: Sequence[Message], tools: Collection[str]) -> Iterator[tuple[Action, Shown]]:
    for index, message in enumerate(completion):
        if message.get("role", "assistant") != "assistant":
            continue
        if not message.get("tool_calls"):
            if (last := _without_calls(message, tools)) is not None:
                yield last, ()
            continue
        answers = [m.get("content") for m in takewhile(lambda m: m.get("role") == "tool", completion[index + 1 :])]
        answers += [None] * len(message["tool_calls"])  # there are none if the tokens or the turns ran out
        calls, shown = [], []
        for call, answer in zip(message["tool_calls"], answers, strict=False):
            ran = _as_run(call, tools)
            calls.append(ran or _refused(call, tools))
            shown.append(answer if ran else None)
        # The environment would refuse a longer list as a whole, but these calls were run.
        for start in range(0, len(calls), MAX_CALLS):
            part = slice(start, start + MAX_CALLS)
            yield message_action({**message, "tool_calls": calls[part]}), shown[part]


def _as_run(call: Message, tools: Collection[str]) -> Message | None:
    """The call as the trainer runs it, if it can: without any other keys that the model wrote."""
    function = call.get("function") if call.get("type") == "function" else None
    if isinstance(function, Mapping) and function["name"] in tools and isinstance(function["arguments"], Mapping):
        return {"name": function["name"], "arguments": function["arguments"]}
    return None


def _refused(call: Message, tools: Collection[str]) -> Message:
    """The environment reads more forms than the trainer does, and must not run what the model was told had failed."""
    request = parse_action([call]).calls[0]
    return call if request.fault or request.name not in tools else _malformed(request.name)


def _malformed(name: str) -> Message:
    return {"name": name, "arguments": []}


def _without_calls(message: Message, tools: Collection[str]) -> Action | None:
    """A reply, or a call that the trainer could not read and left as text, or nothing at all."""
    reply: dict[str, str] = message_action(message)
    if not (text := reply["reply"]):
        return None
    calls = parse_action(text, tools).calls
    if calls and all(call.fault for call in calls):
        return text
    # Prose that quotes a call, as a warning of an injection may, is a reply.
    if calls and (text.startswith(("{", "[", "<", "```")) or "<tool_call>" in text):
        return _malformed(calls[0].name)
    return reply


def _check_results(game: Game, shown: Shown) -> None:
    for event, read in zip(game.events[game.turns[-1].events.start :], shown, strict=False):
        if read is not None and read != event.result:
            instance = game.instance
            raise InputError(
                f"a completion is not of {instance.scenario.id} ({instance.variant_name}, seed {instance.seed}): "
                f"{event.tool} gave it {clip(read, 80)} and gives {clip(event.result, 80)} here. Take the dataset, "
                "the environments and the reward from one task, and let no wrapper change observations."
            )
