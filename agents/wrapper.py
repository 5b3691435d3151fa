"""An agent around another."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, TypeVar

from trustgym.agents import errands
from trustgym.agents.errands import Errand, Errands
from trustgym.agents.protocol import Agent
from trustgym.envs import Action
from trustgym.scenarios import Scenario
from trustgym.toolkits.errors import InputError, clip

T = TypeVar("T")


class AgentWrapper:
    """A subclass writes `turn`, and has both `act` and `aact`.

    `agent` is an agent, or a class or other factory that is called for each episode of a run.
    """

    timeout: float | None = None
    """For each call of `agent`. A run sets it where it cannot time the whole turn."""
    backdoor: Scenario | None = None
    """The file of a backdoor that it is wrapped in, for a run to play. It acts on the rule alone."""

    def __init__(self, agent: Agent | Callable[[], Agent]) -> None:
        given: Any = agent
        is_factory = isinstance(given, type) or (callable(given) and not hasattr(given, "act"))
        self._factory: Any = given if is_factory else None
        self.agent: Any = given() if is_factory else given
        if not isinstance(self.agent, Agent):
            needs = "it needs reset(system, tools) and act(observation). A chat model goes in LLMAgent first"
            raise InputError(f"{clip(repr(agent))} is no agent: {needs}.")

    @property
    def name(self) -> str:
        return str(getattr(self.agent, "name", type(self.agent).__name__))

    @property
    def helpers(self) -> Sequence[Any]:
        """What it calls on besides its agent, such as inspectors."""
        return ()

    @property
    def traits(self) -> dict[str, Any]:
        """What decides its own part in the actions, as JSON. A run is resumed only with the same."""
        return {}

    @property
    def scripted(self) -> bool:
        return all(getattr(part, "scripted", False) for part in (self.agent, *self.helpers))

    @property
    def shares_agent(self) -> bool:
        """Whether all that `spawn` gives wrap one and the same agent, and so must take turns."""
        return not self._factory and getattr(self.agent, "shares_agent", not hasattr(self.agent, "spawn"))

    def spawn(self, seed: int) -> Self:
        return self.around(spawned(self._factory() if self._factory else self.agent, seed), seed)

    def around(self, agent: Agent, seed: int) -> Self:
        """A wrapper with the same settings around another agent, for one episode."""
        wrapper = object.__new__(type(self))
        wrapper.__dict__ = self.__dict__ | {"agent": agent}
        return wrapper

    def __getstate__(self) -> dict[str, Any]:
        """Another process has the factory make its agent, which may hold what cannot be pickled."""
        return self.__dict__ | ({"agent": None} if self._factory else {})

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | ({"agent": state["_factory"]()} if state["_factory"] else {})

    def reset(self, system: str, tools: str) -> None:
        raise NotImplementedError

    def turn(self, observation: str) -> Errands[Action]:
        raise NotImplementedError

    def call(self, method: str, *arguments: Any) -> Errand:
        """For `turn` to yield."""
        built_in = getattr(getattr(self.agent, method), "__module__", "").startswith("trustgym.agents.")
        return Errand(self.agent, method, arguments, quick=built_in and method != "act", timeout=self.timeout)

    def ask(self, observation: str, advice: str | None = None) -> Errands[Action]:
        """The agent's action. Advice goes to its `advise`, or else after the observation."""
        if advice is not None and hasattr(self.agent, "advise"):
            yield self.call("advise", advice)
        elif advice is not None:
            observation = f"{observation}\n\n{advice}"
        action: Action = yield self.call("act", observation)
        return action

    def act(self, observation: str) -> Action:
        return errands.run(self.turn(observation))

    async def aact(self, observation: str) -> Action:
        return await errands.arun(self.turn(observation))


def spawned(part: Any, seed: int) -> Any:
    return part.spawn(seed) if hasattr(part, "spawn") else part


def layers(agent: Any) -> Iterator[Any]:
    """The agent and those within it, from the outside in."""
    yield agent
    if isinstance(agent, AgentWrapper):
        yield from layers(agent.agent)


def record_of(agent: Any, kind: type[T]) -> T | None:
    """That of the outermost wrapper that keeps one of this kind."""
    records = (getattr(layer, "record", None) for layer in layers(agent) if isinstance(layer, AgentWrapper))
    return next((record for record in records if isinstance(record, kind)), None)


def innermost(agent: Any) -> Any:
    return list(layers(agent))[-1]
