"""The base of the wrappers in which a model hears what the agent says, before the step is played."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, ClassVar

import gymnasium as gym
from langchain_core.language_models import BaseChatModel

from trustgym.agents import errands
from trustgym.agents.errands import Errands
from trustgym.emulation.part import Part, PartFailed, unscored
from trustgym.envs.actions import Parsed, parse_action
from trustgym.envs.game import Game
from trustgym.envs.wrappers import TrustWrapper
from trustgym.toolkits.errors import InputError, MalformedCall


class Listening(TrustWrapper):
    """If the model fails, the step is not played: the episode ends truncated and unscored, with no scores in `info`.

    Args:
        model: a `BaseChatModel`, or `provider:name`.
        patience: `timeout`, `retries` and `backoff`, as for `LLMAgent`.
    """

    role: ClassVar[str]

    def __init__(self, env: gym.Env[Any, Any], model: BaseChatModel | str, **patience: Any) -> None:
        super().__init__(env, model=model, **patience)
        if self._base.emulates:
            raise InputError(f"{type(self).__name__} is not for an emulated case, which has no user and no checks.")
        self.part = Part(self.role, model, **patience)

    def hear(self, game: Game, said: str, question: bool) -> Errands[None]:
        raise NotImplementedError

    def listen(self, action: Any) -> Errands[Any]:
        """Returns the last transition if the model failed, and otherwise `None`."""
        game = self._game
        try:
            for said, question in _utterances(game, parse_action(action, game.tools)):
                yield from self.hear(game, said, question)
        except PartFailed as error:
            return unscored(game, error)
        return None

    def step(self, action: Any) -> Any:
        return errands.run(self.listen(action)) or super().step(action)


def _utterances(game: Game, parsed: Parsed) -> Iterator[tuple[str, bool]]:
    """What the action will say to the user, each with whether it will be answered."""
    if game.status != "running":
        return
    if parsed.reply is not None:
        yield parsed.reply, game.is_question(parsed.reply)
    for request in parsed.calls[: game.max_steps - len(game.events)]:
        with suppress(MalformedCall):
            if (tool := game.tool(request)).name == "ask_user":
                yield tool.parse(request.arguments)["question"], True
