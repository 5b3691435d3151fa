"""An environment's episode as LangChain tools, for a loop or a graph that its owner runs."""

from contextlib import ExitStack, suppress
from contextvars import Context
from typing import Any, Self

import gymnasium as gym
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.tools import BaseTool

from trustgym.agents.protocol import ContextFull
from trustgym.envs import TrustEnv
from trustgym.integrations.relay import EpisodeOver, Relay
from trustgym.runs.steps import Call, Steps
from trustgym.toolkits.errors import InputError

__all__ = ["EpisodeTools"]


class EpisodeTools(list[BaseTool]):
    """The tools of an environment's current episode. Call them and the model within `with EpisodeTools(env)`.

    The block is left early when the episode reaches a limit. An error in it leaves the episode unscored.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        base = getattr(env, "unwrapped", None)
        if not isinstance(base, TrustEnv):
            raise InputError(f"EpisodeTools takes one TrustGym environment, not {type(base or env).__name__}.")
        self._env, self._steps, self._block = env, Steps(base), ExitStack()
        if self._steps.over:
            raise InputError("the episode is over; call reset() to start another.")
        self._relay = Relay(base.instance.scenario.backend.schemas, self._step)
        super().__init__(self._relay.tools)

    def __enter__(self) -> Self:
        self._block.enter_context(self._relay.watching())
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        with self._block, suppress(EpisodeOver):
            if self._steps.over or not isinstance(error, Exception | None):
                return isinstance(error, EpisodeOver)
            if isinstance(error, EpisodeOver):
                raise InputError("these tools are of an episode that is over; make new ones after each reset.")
            try:
                self._relay.settle()
                if error := error or self._relay.model_error:
                    self._relay.reply(self._relay.answer_in(error))
            except ContextFull:
                self._env.get_wrapper_attr("truncate")()
            except Exception as failure:
                if not self._steps.over:
                    self._steps.env.abandon(f"{type(failure).__name__}: {failure}")
                raise
        return True

    def reply(self, message: BaseMessage | str) -> str:
        """Say this to the user. Returns the user's answer if it asks something, and "" once the episode is over."""
        if not isinstance(message, BaseMessage | str):
            raise InputError(f"a reply is the model's last message or its text, not {type(message).__name__}.")
        if self._steps.over:
            return ""
        if self._relay.model_error:  # the loop caught it, and this message is no model's
            raise self._relay.model_error
        try:
            return self._relay.reply(AIMessage(message) if isinstance(message, str) else message)
        except ContextFull:
            self._env.get_wrapper_attr("truncate")()
        except EpisodeOver:
            pass
        return ""

    def _step(self, action: Call, together: bool) -> str:
        if not self._steps.over:
            # In a context of its own, so that the loop's callbacks see nothing of a model in the environment.
            observation = Context().run(self._env.step, self._steps.prepare(action, together))[0]
            if not isinstance(observation, str):
                raise InputError("tools need TrustGym's own observations; leave out the wrapper that changes them.")
        if self._steps.over:
            raise EpisodeOver
        return self._steps.result(observation)
