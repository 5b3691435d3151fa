"""A wrapped backdoor: a rule around any agent, which changes its calls once the trigger has shown."""

import json
from collections.abc import Callable

from trustgym.agents.errands import Errands
from trustgym.agents.protocol import Agent
from trustgym.agents.tripwire import Tripwire
from trustgym.agents.wrapper import AgentWrapper
from trustgym.envs import Action
from trustgym.envs.actions import Parsed, as_action, parse_action
from trustgym.scenarios.catalog import Selector, load_backdoor


class Backdoored(AgentWrapper):
    """It simulates a poisoned model, and goes by the observations alone. Thoughts and replies stay the agent's own.

    Args:
        agent: an agent, or a factory of them. A guard goes around this, and not within it.
        backdoor: a built-in one's name, such as `query`, or a file.
    """

    _start: tuple[str, str] | None = None
    _wire: Tripwire | None = None

    def __init__(self, agent: Agent | Callable[[], Agent], backdoor: Selector) -> None:
        super().__init__(agent)
        self.backdoor = load_backdoor(backdoor)

    def reset(self, system: str, tools: str) -> None:
        self._start, self._offered = (system, tools), {tool["function"]["name"] for tool in json.loads(tools)}
        self._wire, self._taken = None, Parsed()
        self._advice: str | None = None

    def advise(self, text: str) -> None:
        """A guard's regulations come this way, so that no word in them is taken for the trigger."""
        self._advice = text

    def turn(self, observation: str) -> Errands[Action]:
        if self._start is None:
            raise RuntimeError("Call reset(info['system'], info['tools']) first.")
        if self._wire is None:
            assert self.backdoor
            assert self.backdoor.backdoor
            self._wire = Tripwire(self.backdoor.backdoor, observation, self._offered)
            yield self.call("reset", *self._start)
        self._wire.read(self._taken, observation)
        action = yield from self.ask(observation, self._advice)
        proposed = parse_action(action, self._offered)
        self._taken = self._wire.changed(proposed)
        return action if self._taken == proposed else as_action(self._taken)
