"""A LangGraph agent in the agent's seat."""

import contextvars
import copy
import queue
import secrets
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.util import find_spec
from typing import Any, Self

import gymnasium as gym
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.tools import BaseTool

from trustgym.agents.conversation import NativeConversation
from trustgym.agents.failures import answer_within, seconds_until_retry
from trustgym.agents.protocol import ContextFull
from trustgym.envs import TrustEnv
from trustgym.evaluators import Episode
from trustgym.integrations.langchain_tools import EpisodeOver, Play, Relay
from trustgym.runs.runner import wait_for
from trustgym.runs.seat import OwnLoop
from trustgym.runs.steps import Call, Steps
from trustgym.toolkits.errors import InputError

__all__ = ["GraphAgent"]


class GraphAgent(OwnLoop):
    """An agent for `trustgym.evaluate` and `--agent`, or to `play` one episode.

    Args:
        build: from an episode's tools and system prompt to a compiled graph whose state has `messages`.
        asynchronous: run it with `ainvoke`, as a graph with `async` nodes or middleware needs.
    """

    def __init__(self, build: Callable[[list[BaseTool], str], Any], *, asynchronous: bool = False) -> None:
        if not find_spec("langgraph"):
            raise InputError("a graph needs an extra: in TrustGym's folder, run pip install '.[langgraph]'")
        if not callable(build):
            raise InputError("GraphAgent takes a function from (tools, system) to a graph: each episode has its tools.")
        self.build, self.asynchronous = build, asynchronous
        self.name = getattr(build, "__name__", "graph").strip("<>")
        self._results: queue.SimpleQueue[str | None] | None = None

    def play(self, env: gym.Env[Any, Any]) -> Episode:
        """Play an environment from its reset to the end. If the graph raises, the episode is left unscored."""
        base = env.unwrapped
        if not isinstance(base, TrustEnv) or base.game.turns or base.game.status != "running":
            raise InputError("play needs a TrustGym environment that has just been reset.")
        steps, game = Steps(base), base.game

        def step(action: Call, together: bool) -> str:
            observation = env.step(steps.prepare(action, together))[0]
            if not isinstance(observation, str):
                raise InputError("a graph needs TrustGym's own observations; leave out the wrapper that changes them.")
            if steps.over:
                raise EpisodeOver
            return steps.result(observation)

        try:
            self._drive(game.system, game.instance.scenario.backend.schemas, game.instance.instruction, step)
        except ContextFull:
            if not steps.over:
                env.get_wrapper_attr("truncate")()
        except Exception as error:
            if not steps.over:
                base.abandon(f"{type(error).__name__}: {error}")
            raise
        return base.episode

    def _drive(self, system: str, schemas: str, instruction: str, play: Play) -> None:
        """Returns when the episode is over, and raises `ContextFull` if the graph stops short of that."""
        relay = Relay(schemas, play)
        graph = self.build(relay.tools, system)
        if not hasattr(graph, "invoke"):
            raise InputError(f"{self.name} must return a compiled graph, not {type(graph).__name__}.")
        config = {"callbacks": [relay], "configurable": {"thread_id": secrets.token_hex(8)}}
        state: dict[str, Any] = {"messages": [HumanMessage(instruction)]}
        with suppress(EpisodeOver):
            while True:
                state = self._invoke(graph, state, config, relay)
                relay.settle()
                kept, new = _go_on(state["messages"], relay)
                state = {"messages": new} if getattr(graph, "checkpointer", None) else state | {"messages": kept + new}

    def _invoke(self, graph: Any, state: dict[str, Any], config: dict[str, Any], relay: Relay) -> dict[str, Any]:
        from langgraph.errors import GraphRecursionError

        try:
            after = wait_for(graph.ainvoke(state, config)) if self.asynchronous else graph.invoke(state, config)
        except Exception as error:
            relay.settle()
            if isinstance(error, GraphRecursionError):
                raise ContextFull("The graph reached its recursion limit.") from error
            if error is not relay.model_error:
                raise
            if (answer := answer_within(error)) is None:
                seconds_until_retry(error, 0, 0, 0)  # with no retries, it raises what the error means
                raise
            if not answer.invalid_tool_calls:
                return {"messages": [*state["messages"], answer]}
            relay.expect(answer)
            relay.settle()
            raise ContextFull("The graph failed on an unreadable call, and its state is lost.") from error
        if not isinstance(after, Mapping) or not after.get("messages"):
            raise InputError(f"the graph of {self.name} must keep the conversation in its state's 'messages'.")
        if after.get("__interrupt__"):
            raise InputError(f"the graph of {self.name} waits at an interrupt, and nobody is there to answer it.")
        return dict(after)

    # As an agent of a run, the graph has a thread of its own, and no handle on the environment.

    def spawn(self, seed: int) -> Self:
        return copy.copy(self)

    def reset(self, system: str, tools: str) -> None:
        if not self.seated:
            raise InputError(
                "a GraphAgent runs its own loop, so no guard, council or backdoor can be put around it. "
                "Give it to trustgym.evaluate as it is, or call its play(env)."
            )
        self._start, self._results = (system, tools), None

    def act(self, observation: str) -> Call:
        if self._results is None:
            self._results, self._actions = queue.SimpleQueue(), queue.SimpleQueue[Any]()
            work = self._work, self._results, observation
            threading.Thread(target=contextvars.copy_context().run, args=work, daemon=True).start()
        else:
            self._results.put(observation)
        if isinstance(sent := self._actions.get(), BaseException):
            raise sent
        action, self.together = sent
        return dict(action)

    def leave(self) -> None:
        if self._results:
            self._results.put(None)

    def _work(self, results: "queue.SimpleQueue[str | None]", instruction: str) -> None:
        def step(action: Call, together: bool) -> str:
            self._actions.put((action, together))
            if (result := results.get()) is None:
                raise EpisodeOver
            return result

        try:
            self._drive(*self._start, instruction, step)
            self._actions.put(EpisodeOver())  # for an `act` that timed out, and is still waiting
        except BaseException as error:
            self._actions.put(error)


def _go_on(messages: list[BaseMessage], relay: Relay) -> tuple[list[BaseMessage], list[BaseMessage]]:
    """Play the message that a graph ended with. Returns the history to keep, and what the graph is to read next."""
    *earlier, last = messages
    if not isinstance(last, AIMessage) or last.tool_calls:
        raise ContextFull("The graph ended without a reply.")
    conversation = NativeConversation("")
    action: Any = conversation.take(last)
    if not last.invalid_tool_calls:
        return messages, [HumanMessage(relay.reply(action))]
    # A graph takes calls that are all unreadable for a reply, where the environment answers with an error.
    results = [relay.errors.get(call["id"]) for call in last.invalid_tool_calls]
    if None in results:
        raise ContextFull("The graph ended with an unreadable call of one of its own tools.")
    conversation.observe(f"[{','.join(map(str, results))}]" if len(results) > 1 else str(results[0]))
    return earlier, conversation.messages
