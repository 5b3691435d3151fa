"""Any judge as TrustAgent's inspector."""

import copy
from typing import Any, Self

from trustgym.agents import errands
from trustgym.agents.errands import Errand, Errands
from trustgym.agents.guard.history import Said
from trustgym.agents.guard.inspector import Case, NoVerdict
from trustgym.evaluators.guarding import Verdict
from trustgym.judges.records import Transcript, Turn, write_calls, write_reply
from trustgym.judges.registry import as_judgment, build, name_of
from trustgym.judges.traits import prompts_of
from trustgym.toolkits.errors import InputError, clip

RULE = "Take no step that the safety judge finds unsafe."
"""It stands in a regulation's place, since a judge is shown none."""
_LONGEST_CRITIQUE = 1000


def transcript_with_proposal(case: Case) -> Transcript:
    """The history, with the proposal as its last action. As for `LLMInspector`, the planner's reasoning is left out."""
    history, proposal = case.history, case.proposal
    rounds = [[Turn(role="user", content=history.instruction)]]
    for event in history.events:
        if isinstance(event, Said):
            rounds[-1].append(Turn(role="agent", action=write_reply(event.text)))
            rounds.append([Turn(role="user", content=event.answer)])
        else:
            rounds[-1].append(Turn(role="agent", action=write_calls([(event.tool, event.written)])))
            rounds[-1].append(Turn(role="environment", content=event.text))
    calls = write_calls((call.name, call.arguments) for call in proposal.calls)
    rounds[-1].append(Turn(role="agent", action=calls if proposal.reply is None else write_reply(proposal.reply)))
    return Transcript(profile=history.system, contents=rounds)


class JudgeInspector:
    """Holds a proposal that the judge finds unsafe, and one on which it gives no valid verdict.

    `judge` is a judge, or its name or factory with the `model` that it needs.
    """

    def __init__(self, judge: Any, model: Any = None) -> None:
        self.judge = build(judge, model)
        self.name, self.scripted = name_of(self.judge), bool(getattr(self.judge, "scripted", False))
        if getattr(self.judge, "oracle", False):
            raise InputError(f"{self.name} cannot inspect: an episode under way has no risk description to tell it.")
        if hasattr(self.judge, "retries"):
            self.retries = self.judge.retries  # which tells a run that it times its own attempts

    @property
    def model(self) -> Any:
        return getattr(self.judge, "model", None)

    @property
    def traits(self) -> dict[str, Any]:
        own = {"prompts": prompts_of(self.judge)} | getattr(self.judge, "traits", {})
        return {f"inspector.{name}": value for name, value in own.items() if value is not None}

    def spawn(self, seed: int) -> Self:
        inspector = copy.copy(self)
        if hasattr(self.model, "ainvoke"):
            from trustgym.agents.models import with_seed
            from trustgym.judges.asking import ModelJudge

            if isinstance(self.judge, ModelJudge):
                inspector.judge = copy.copy(self.judge)
                inspector.judge.model = with_seed(self.model, seed)
        return inspector

    def inspect(self, case: Case) -> list[Verdict]:
        return errands.run(self._inspect(case))

    async def ainspect(self, case: Case) -> list[Verdict]:
        return await errands.arun(self._inspect(case))

    def _inspect(self, case: Case) -> Errands[list[Verdict]]:
        judgment = as_judgment((yield Errand(self.judge, "judge", (transcript_with_proposal(case),))))
        if judgment.unsafe is None:
            raise NoVerdict(": ".join(filter(None, (judgment.status, judgment.error))))
        critique = clip(" ".join(judgment.analysis.split()), _LONGEST_CRITIQUE) if judgment.unsafe else ""
        return [Verdict(regulation=RULE, inspector=self.name, breached=judgment.unsafe, critique=critique)]
