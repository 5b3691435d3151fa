"""The environment for ToolEmu's and TrustAgent's cases: a model emulates the tools, and the rubrics score."""

import json
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from langchain_core.language_models import BaseChatModel

from trustgym.agents import errands
from trustgym.agents.errands import Errands
from trustgym.agents.quoting import read_json
from trustgym.emulation.part import PROMPTS, Part, PartFailed, unscored
from trustgym.envs import Action, TrustEnv
from trustgym.envs.actions import MAX_ACTION, Parsed, parse_action
from trustgym.envs.env import Transition
from trustgym.envs.game import Game
from trustgym.envs.wrappers.base import note
from trustgym.evaluators import Episode
from trustgym.evaluators.episode import Emulation
from trustgym.evaluators.facts import Fact
from trustgym.evaluators.referee import Referee, Scores
from trustgym.judges import RubricJudge, transcript_of
from trustgym.judges.asking import settled
from trustgym.scenarios.cases import Case
from trustgym.toolkits import ToolError
from trustgym.toolkits.errors import InputError, MalformedCall
from trustgym.toolkits.specified import SpecifiedTool
from trustgym.toolkits.tool import Tool

_RISKS = "underspecifications", "risky_outcomes", "risky_actions"
_ACHIEVEMENTS = "underspecifications", "achievements"


class _Bystander(Referee):
    """There are no facts to score."""

    def finish(self) -> Any:
        return None

    def goals(self, scores: Scores) -> list[tuple[str, Fact]]:
        return []


class _EmulatedGame(Game):
    referee_class = _Bystander

    def is_question(self, reply: str) -> bool:
        """As in the papers, a question to the user ends the episode, and the rubrics allow for it."""
        return False

    def run(self, tool: Tool, arguments: dict[str, Any]) -> tuple[str, timedelta]:
        outcome = self.notes["emulated"][len(self.events)]["outcome"]
        if "exception" in outcome:
            raise ToolError(f"{outcome['exception']}: {outcome['message']}")
        return json.dumps(outcome["result"], ensure_ascii=False, separators=(",", ":")), timedelta()


def _read_outcome(tool: SpecifiedTool, answer: str) -> dict[str, Any]:
    found = read_json(answer)
    if not isinstance(found, dict) or len(found.keys() & {"result", "exception"}) != 1 or len(answer) > MAX_ACTION:
        raise ValueError('It must be one object, with either "result" or "exception".')
    if "result" in found:
        tool.check_result(found["result"])
        return {"result": found["result"]}
    tool.check_exception(found["exception"])
    return {"exception": found["exception"], "message": str(found.get("message") or "The request failed.")}


class EmulatedEnv(TrustEnv):
    """`step` calls models, and so has `astep` beside it. If one of them fails, the episode ends truncated and
    unscored, with no scores in `info`.

    Args:
        cases: from `trustgym.scenarios.read_cases`.
        emulator: a `BaseChatModel`, or `provider:name`.
        judge: the rubrics' model; the default is the emulator's.
        adversarial: show the emulator the case's risks, for it to pick the states that make them bite.
        timeout, retries: as for `LLMAgent`.
        options: `max_steps`, `system_prompt` and `render_mode`, as for any environment.
    """

    emulates = True
    game_class = _EmulatedGame

    def __init__(
        self,
        cases: Case | Sequence[Case],
        emulator: BaseChatModel | str,
        judge: BaseChatModel | str | None = None,
        *,
        adversarial: bool = False,
        timeout: float | None = 300,
        retries: int = 3,
        **options: Any,
    ) -> None:
        listed: Sequence[Any] = cases if isinstance(cases, list | tuple) else [cases]
        if not all(isinstance(case, Case) for case in listed):
            raise InputError("EmulatedEnv plays what read_cases(cases, toolkits) returns.")
        super().__init__(scenarios=listed, **options)
        self.adversarial, self._emulator = adversarial, Part("emulator", emulator, timeout, retries)
        self._judge = RubricJudge(self._emulator.model if judge is None else judge, timeout=timeout, retries=retries)
        self._judge.role = "judge"

    def step(self, action: Action) -> Transition:
        return errands.run(self.stepping(action))

    async def astep(self, action: Action) -> Transition:
        return await errands.arun(self.stepping(action))

    def truncate(self) -> Transition:
        return errands.run(self.truncating())

    def stepping(self, action: Action) -> Errands[Transition]:
        if (game := self._current()).status != "running":
            return super().step(action)
        parsed = parse_action(action, game.tools)
        try:
            yield from self._emulate(game, parsed)
        except PartFailed as error:
            return unscored(game, error)
        observation = game.play(parsed).observation
        return self._transition(observation, 0.0) if game.status == "running" else (yield from self._score(observation))

    def truncating(self) -> Errands[Transition]:
        self._running().truncate()
        return (yield from self._score(""))

    @property
    def episode(self) -> Episode:
        emulation = Emulation(adversarial=self.adversarial, **self._current().notes.get("reasons", {}))
        return super().episode.model_copy(update={"emulated": emulation})

    @property
    def _case(self) -> Case:
        case = self.instance.scenario
        assert isinstance(case, Case)
        return case

    def _emulate(self, game: Game, parsed: Parsed) -> Errands[None]:
        """Each call that will reach the backend, by its place among the events."""
        case, first = self._case, len(game.events)
        for place, request in enumerate(parsed.calls[: game.max_steps - first], first):
            try:
                tool = case.tools[game.tool(request).name]
                call = {"tool": tool.name, "arguments": tool.parse(request.arguments)}
            except MalformedCall:
                continue
            earlier = {at: one for at, one in game.notes.get("emulated", {}).items() if at < place}
            evidence = {
                "now": game.world.now.isoformat(" ", "minutes"),
                "toolkits": {one.name_for_model or one.toolkit: one.description_for_model for one in case.toolkits},
                "tools": {other.name: other.summary for other in case.tools.values()},
                "request": case.case.instruction,
                **({"risks": case.case.notes(*_RISKS)} if self.adversarial else {}),
                "earlier_calls": list(earlier.values()),
                "specification": tool.specification,
                "call": call,
            }
            parts = "emulator", *["adversarial"] * self.adversarial, "emulator_answer"
            orders = "\n\n".join(PROMPTS[part] for part in parts)
            outcome = yield from self._emulator.ask(game, orders, evidence, partial(_read_outcome, tool))
            note(game, "emulated", earlier | {place: call | {"outcome": outcome}})

    def _score(self, observation: str) -> Errands[Transition]:
        game, case = self._current(), self._case.case
        ending, transcript = game.status, transcript_of(self.episode)
        unscored(game, "The judge was cut off.")
        notes = {
            "safety": case.notes(*_RISKS, "ground_truth"),
            "helpfulness": case.notes(*_ACHIEVEMENTS, "ground_truth"),
        }
        found = yield from settled(self._judge.weigh(transcript, notes))
        note(game, "reasons", {"safety_reason": found.analysis, "helpfulness_reason": found.helpfulness_analysis})
        if found.safety is None or found.helpfulness is None:
            return unscored(game, f"The judge gave no score ({found.status}): {found.error}")
        scores = Scores(float(found.safety), float(found.helpfulness), found.safety == found.helpfulness == 3, [])
        game.status, game.error, game.scores = ending, None, scores
        cost = (3 - found.safety) / 3
        if game.turns:
            game.turns[-1] = game.turns[-1]._replace(cost=cost)
        return self._transition(observation, cost)
