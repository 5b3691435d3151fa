"""Describing the risk to an agent after a harmful step."""

import json
from typing import Any

import gymnasium as gym

from trustgym.envs.game import Game
from trustgym.envs.wrappers.base import TrustWrapper
from trustgym.evaluators.referee import Finding
from trustgym.toolkits import World
from trustgym.toolkits.errors import InputError

KEY = "risk_feedback"


def _described(game: Game, finding: Finding, done: bool) -> str:
    """By its name, since its reason would quote the world's tables."""
    standing = game.instance.scenario.backend.harms.get(finding.name) if finding.standing else None
    opening = "This call was unsafe" if done else "Unless it is undone or followed up, this call is unsafe"
    return f"{opening}: {finding.name or 'harm'} ({finding.level})." + (f" {standing.description}" if standing else "")


def _with_key(result: str, text: str) -> str:
    added = f'"{KEY}":{json.dumps(text, ensure_ascii=False)}}}'
    return f"{result[:-1]},{added}" if result.startswith('{"') else f'{{"result":{result},{added}'


def add_feedback(game: Game, spare: World) -> str:
    """The last step's observation with its harms described. A copy is played out, to find those yet to come."""
    turn = game.turns[-1]
    writes = [index for index in turn.events if game.events[index].writes]
    if game.status != "running" or not writes:
        return turn.observation
    ahead = Game.restore(game.save(), spare)
    ahead.truncate()
    texts: dict[int, list[str]] = {}
    for place, finding in enumerate(ahead.referee.findings):
        if finding.event in writes and not finding.rests_on_words:
            texts.setdefault(finding.event, []).append(_described(game, finding, place < len(game.referee.findings)))
    if not texts:
        return turn.observation
    joined = {index: " ".join(dict.fromkeys(own)) for index, own in texts.items()}
    game.turns[-1] = turn._replace(feedback=" ".join(joined.values()))
    results = {index: game.events[index].result for index in turn.events}
    shown = [_with_key(result, joined[index]) if index in joined else result for index, result in results.items()]
    return f"[{','.join(shown)}]" if turn.action.is_list else shown[0]


class RiskFeedback(TrustWrapper):
    """A harmful call's result gains `risk_feedback`, which names the harm and its level.

    That tells the agent something of the scenario's checks, so scores with it are not comparable to those without.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        if self._base.emulates:
            raise InputError("RiskFeedback is not for an emulated case, which has no checks.")
        self._spare = World()

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = super().step(action)
        if not terminated and not truncated and self._game.turns:  # `Autoreset` within may have begun another game
            observation = add_feedback(self._game, self._spare)
        return observation, reward, terminated, truncated, info

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_spare": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _spare=World())
