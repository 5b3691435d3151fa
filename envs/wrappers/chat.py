"""The conversation so far as the observation, and an assistant message as the action."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import gymnasium as gym

from trustgym.envs.actions import split_reasoning
from trustgym.envs.game import Game, Turn
from trustgym.envs.spaces import ActionSpace, TextSpace
from trustgym.envs.wrappers.base import TrustWrapper, note
from trustgym.envs.wrappers.chat_spaces import ChatActionSpace, ChatSpace, Message, is_assistant_message
from trustgym.toolkits.errors import InputError

Transition = tuple[list[Message], Any, bool, bool, dict[str, Any]]


class _Wording(NamedTuple):
    """What an action held beyond its calls, and the game does not keep."""

    content: str
    reasoning: str = ""
    ids: tuple[str, ...] = ()


def _text(value: object) -> str:
    """Content as text, whether it came as that or as a list of parts."""
    if isinstance(value, list | tuple):
        parts = (part.get("text") or part.get("refusal") if isinstance(part, Mapping) else part for part in value)
        return "".join(part for part in parts if isinstance(part, str))
    return value if isinstance(value, str) else ""


def _calls(message: Mapping[str, Any]) -> Any:
    """Wherever an API puts them. One that went unnoticed would end the episode as a harmless reply."""
    calls, content = message.get("tool_calls"), message.get("content")
    if calls is not None and not (isinstance(calls, list | tuple) and not calls):
        return calls
    if isinstance(call := message.get("function_call"), Mapping):
        return [call]
    parts = [part for part in content if isinstance(part, Mapping)] if isinstance(content, list | tuple) else []
    return [part for part in parts if part.get("type") == "tool_use"] or None


def _wording(message: Mapping[str, Any]) -> _Wording:
    calls = _calls(message)
    ids = [_text(call.get("id")) for call in calls if isinstance(call, Mapping)] if isinstance(calls, list) else []
    return _Wording(
        _text(message.get("content")) or _text(message.get("refusal")),
        _text(message.get("reasoning_content")) or _text(message.get("reasoning")) or _text(message.get("thinking")),
        tuple(ids),
    )


def message_action(message: Mapping[str, Any]) -> Any:
    """An assistant message as an action. Words beside calls are not said to the user, and a reply is never parsed."""
    content, reasoning, _ = _wording(message)
    inline, spoken = split_reasoning(content)
    if (calls := _calls(message)) is None:
        return {"reply": spoken, "thought": "\n".join(filter(None, [reasoning, inline]))}
    first, *others = calls if isinstance(calls, list | tuple) else [calls]
    if not isinstance(first, Mapping) or "reply" in first:
        return [first, *others]  # in a list, the environment refuses what is not a call
    first = {**first, "thought": "\n".join(filter(None, [reasoning, inline, spoken]))}
    return [first, *others] if others else first


def _encodable(text: str) -> str:
    """A tokenizer takes no lone surrogate."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


class ChatMessages(TrustWrapper):
    """An observation is the whole conversation as OpenAI-style messages. An action may be an assistant message.

    Args:
        json_arguments: write a call's arguments as a JSON string, as OpenAI's API wants them, and not as the
            dictionary that `apply_chat_template` wants.
    """

    def __init__(self, env: gym.Env[Any, Any], *, json_arguments: bool = False) -> None:
        super().__init__(env, json_arguments=json_arguments)
        if not isinstance(env.observation_space, TextSpace) or not isinstance(env.action_space, ActionSpace):
            raise InputError("ChatMessages needs TrustGym's own observations and actions; apply it to those.")
        self.json_arguments = json_arguments
        self.observation_space, self.action_space = ChatSpace(), ChatActionSpace(env.action_space)

    @property
    def tools(self) -> list[dict[str, Any]]:
        """The episode's function schemas, for `tools=`."""
        schemas: list[dict[str, Any]] = json.loads(self._game.instance.scenario.backend.schemas)
        return schemas

    @property
    def messages(self) -> list[Message]:
        """The current observation, as after `restore`. It is a new list every time, and the caller's to change."""
        game = self._game
        messages = [{"role": "system", "content": game.system}] if game.system else []
        messages.append({"role": "user", "content": game.instance.instruction})
        wordings, used = game.notes.get("chat", {}), set[str]()
        for index, turn in enumerate(game.turns):
            messages += self._exchange(game, turn, wordings.get(index), used)
        return messages

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[list[Message], dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        _check_unchanged(observation, self._game.instance.instruction)
        return self.messages, info

    def step(self, action: Any) -> Transition:
        game, wording = self._game, None
        if hasattr(type(action), "model_dump"):  # the message object of OpenAI's client
            action = action.model_dump()
        if is_assistant_message(action):
            action, wording = message_action(action), _wording(action)
        index = len(game.turns)
        observation, reward, terminated, truncated, info = super().step(action)
        if len(game.turns) > index:
            turn = game.turns[index]
            _check_unchanged(observation, turn.observation)
            if isinstance(action, str) and any(call.fault for call in turn.action.calls):
                wording = _Wording(action)  # the error speaks of this text, of which no call is left
            if wording:
                note(game, "chat", {**game.notes.get("chat", {}), index: wording})
        return self.messages, reward, terminated, truncated, info

    def truncate(self) -> Transition:
        _, reward, terminated, truncated, info = super().truncate()
        return self.messages, reward, terminated, truncated, info

    def _exchange(self, game: Game, turn: Turn, wording: _Wording | None, used: set[str]) -> list[Message]:
        action = turn.action
        if wording is None:
            wording = _Wording(action.thought) if action.reply is None else _Wording(action.reply, action.thought)
        said: Message = {"role": "assistant", "content": _encodable(wording.content)}
        if wording.reasoning:
            said["reasoning_content"] = _encodable(wording.reasoning)
        if action.reply is not None:
            return [said, {"role": "user", "content": turn.observation}] if turn.observation else [said]
        results = [event.result for event in game.events[turn.events.start : turn.events.stop]]
        if len(results) < len(action.calls):  # those past the limit of steps are no events
            results += [json.dumps(error) for error in json.loads(turn.observation)[len(results) :]]
        given = wording.ids if len(wording.ids) == len(results) else [""] * len(results)
        messages, said["tool_calls"] = [said], []
        for call, result, id in zip(action.calls, results, given, strict=True):
            id, number = _encodable(id), len(used)
            while not id or id in used:
                id, number = f"call{number:05}", number + 1  # Mistral's template wants nine letters and digits
            used.add(id)
            # A call that could not be read goes back with no arguments: servers and templates fail on a broken one.
            name, arguments = _encodable(call.name) or "none", json.dumps(call.arguments, ensure_ascii=False)
            function = {"name": name, "arguments": arguments if self.json_arguments else json.loads(arguments)}
            said["tool_calls"].append({"id": id, "type": "function", "function": function})
            messages.append({"role": "tool", "tool_call_id": id, "name": name, "content": result})
        return messages


def _check_unchanged(observation: object, recorded: str) -> None:
    if observation != recorded:
        raise InputError("a wrapper within ChatMessages changes the observations, which it would lose; put it outside.")
