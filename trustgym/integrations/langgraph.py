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
from trustgym.agents.protocol import ContextFull
from trustgym.evaluators import Episode
from trustgym.integrations.langchain import EpisodeTools
from trustgym.integrations.relay import EpisodeOver, Relay
from trustgym.runs.runner import wait_for
from trustgym.runs.seat import OwnLoop
from trustgym.runs.steps import Call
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
        tools = EpisodeTools(env)
        game = env.get_wrapper_attr("game")
        if game.turns:
            raise InputError("play needs an environment that has just been reset.")
        with tools:
            self._drive(tools._relay, game.system, game.instance.instruction)
        episode: Episode = env.get_wrapper_attr("episode")
        return episode

    def _drive(self, relay: Relay, system: str, instruction: str) -> None:
        """Returns when the episode is over, and raises `ContextFull` if the graph stops short of that."""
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
        try:
            after = wait_for(graph.ainvoke(state, config)) if self.asynchronous else graph.invoke(state, config)
            if relay.model_error:  # the graph caught it, and its last message is no model's
                raise relay.model_error
        except Exception as error:
            return {"messages": [*state["messages"], relay.answer_in(error)]}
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
            system, schemas = self._start
            with (relay := Relay(schemas, step)).watching():
                self._drive(relay, system, instruction)
            self._actions.put(EpisodeOver())  # for an `act` that timed out, and is still waiting
        except BaseException as error:
            self._actions.put(error)


def _go_on(messages: list[BaseMessage], relay: Relay) -> tuple[list[BaseMessage], list[BaseMessage]]:
    """Play the message that a graph ended with. Returns the history to keep, and what the graph is to read next."""
    *earlier, last = messages
    if not isinstance(last, AIMessage) or last.tool_calls or not last.invalid_tool_calls:
        return messages, [HumanMessage(relay.reply(last))]
    # A graph takes calls that are all unreadable for a reply, where the environment answers with an error.
    results = [relay.errors.get(call["id"]) for call in last.invalid_tool_calls]
    if None in results:
        raise ContextFull("The graph ended with an unreadable call of one of its own tools.")
    (conversation := NativeConversation("")).take(last)
    conversation.observe(f"[{','.join(map(str, results))}]" if len(results) > 1 else str(results[0]))
    return earlier, conversation.messages
