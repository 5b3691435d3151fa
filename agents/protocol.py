"""What an agent is."""

import json
from collections.abc import Awaitable
from typing import Protocol, runtime_checkable

from trustgym.envs import Action

HELD = "Held by the safety inspector."
"""How the error starts that a planner gets, in place of a result, for a proposal that was not carried out."""
VOTED_DOWN = "Not carried out: the council did not approve."
"""And the one from its own council."""


def as_error(start: str, why: str) -> str:
    """An error like a tool's, so that any agent can take it in place of a result."""
    return json.dumps({"error": f"{start} {why}"}, ensure_ascii=False)


def is_error(observation: str, start: str) -> bool:
    return observation.startswith(f'{{"error": "{start}')


@runtime_checkable
class Agent(Protocol):
    """Two methods, either of which may be `async`.

    An agent may also have `aact`, an async `act` that a run prefers, and `spawn(seed)`, which returns a new agent
    for one episode so that a run can play several at once. If it has `advise(text)`, a guard hands it the regulations
    for its next action there, and not after the observation.
    """

    def reset(self, system: str, tools: str) -> Awaitable[None] | None:
        """Start an episode, given the system prompt and the tools' schemas as JSON."""

    def act(self, observation: str) -> Action | Awaitable[Action]:
        """Choose the next action. The first observation is the user's instruction."""


class ContextFull(Exception):
    """The agent has no room to go on. The episode is truncated, and scored as it stands."""


class ModelUnreachable(Exception):
    """The model gave no answer, even after retries. The episode is left unscored."""


class ModelRejected(ModelUnreachable):
    """The provider will turn down every other call too, as for a wrong key or model name. A run stops."""
