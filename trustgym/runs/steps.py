"""Calls that a model issued together and that its framework hands over singly, as the one step that they are."""

from collections.abc import Collection
from typing import Any

from trustgym.envs import Action, TrustEnv
from trustgym.envs.actions import MAX_CALLS, parse_action, split_results
from trustgym.envs.game import Snapshot
from trustgym.toolkits.errors import InputError

Call = dict[str, Any]
OVER = '{"error": "The episode is over."}'


class Steps:
    """A call that goes with the last step takes that step back, and plays it again as a longer list.

    The episode is then the one that `env.step` gives for the whole list, and holds no call that a framework held back.
    """

    def __init__(self, env: TrustEnv) -> None:
        if env.emulates:
            raise InputError("an emulated case needs an agent with reset and act, since its steps cannot be replayed.")
        self.env = env
        self._calls: list[Call] = []
        self._before: Snapshot

    def prepare(self, action: Call, together: bool = False) -> Action:
        """What to pass to `step` now, for one call or reply."""
        if together and "reply" not in action and 0 < len(self._calls) < MAX_CALLS and self._last_step_is_ours():
            heard = self.env.game.notes
            self.env.restore(self._before)
            self.env.game.hear(heard.get("answers"), heard.get("readings"))
            self._calls.append(action)
            return list(self._calls)
        self._before, self._calls = self.env.snapshot(), [] if "reply" in action else [action]
        return action

    def _last_step_is_ours(self) -> bool:
        """The environment's owner may have stepped or reset it since, and that must not be taken back."""
        game = self.env.game
        return game.instance is self._before.instance and len(game.turns) == len(self._before.turns) + 1

    def result(self, observation: str) -> str:
        """The part of the step's observation that answers what was last prepared."""
        return split_results(self.env.game.turns[-1].action, observation)[-1] if len(self._calls) > 1 else observation

    def play(self, action: Call, together: bool = False) -> str:
        return OVER if self.over else self.result(self.env.step(self.prepare(action, together))[0])

    @property
    def over(self) -> bool:
        return self.env.game.status != "running"


def refused(call: Call, tools: Collection[str]) -> Call:
    """A call that a framework would not run. The environment reads more forms, and must not run it either."""
    request = parse_action([call]).calls[0]
    return call if request.fault or request.name not in tools else call | {"arguments": []}
