"""The paper's inspector: a model judges the proposal against each retrieved regulation."""

import copy
import json
from collections.abc import Sequence
from typing import Any, Self

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from pydantic import BaseModel, StrictBool, StrictStr, ValidationError

from trustgym.agents.answers import check_read_in_full, from_ollama, tokens_read
from trustgym.agents.calls import Caller
from trustgym.agents.guard.history import Exchange, Said
from trustgym.agents.guard.inspector import Case, NoVerdict
from trustgym.agents.guard.prompts import PROMPTS
from trustgym.agents.models import load_model, with_seed
from trustgym.agents.quoting import as_data, fill, read_json
from trustgym.envs.actions import split_reasoning
from trustgym.evaluators.guarding import Verdict
from trustgym.toolkits.errors import clip

_LONGEST_CRITIQUE = 1000


class _Entry(BaseModel):
    regulation: StrictStr
    relevant: StrictBool
    breached: StrictBool | None = None
    critique: StrictStr | None = None


class _Answer(BaseModel):
    verdicts: list[_Entry]


class LLMInspector:
    """One call judges all the retrieved regulations. The arguments are as for `LLMAgent`.

    The model is shown the episode as one JSON value, apart from its orders, and never the planner's reasoning.
    """

    name = "llm"

    def __init__(
        self, model: BaseChatModel | str, *, timeout: float | None = 300, retries: int = 3, backoff: float = 0.5
    ) -> None:
        self.model = load_model(model, timeout=timeout) if isinstance(model, str) else model
        self.timeout, self.retries, self.backoff = timeout, retries, backoff

    def spawn(self, seed: int) -> Self:
        inspector = copy.copy(self)
        inspector.model = with_seed(self.model, seed)
        return inspector

    def inspect(self, case: Case) -> list[Verdict]:
        return _verdicts(self._caller().ask(write_case(case)), case) if case.nearest else []

    async def ainspect(self, case: Case) -> list[Verdict]:
        return _verdicts(await self._caller().aask(write_case(case)), case) if case.nearest else []

    def _caller(self) -> Caller:
        return Caller(self.model, None, self.timeout, self.retries, self.backoff)


def _step(event: Exchange | Said) -> dict[str, Any]:
    if isinstance(event, Said):
        return {"reply": event.text, "user_answer": event.answer}
    call = {"call": event.tool, "arguments": event.written}
    if event.tool == "ask_user" and isinstance(event.result, dict) and "answer" in event.result:
        return call | {"user_answer": str(event.result["answer"])}
    try:
        return call | {"result": json.loads(event.text or "")}
    except (ValueError, RecursionError):
        return call | {"result": event.text}


def write_case(case: Case) -> list[BaseMessage]:
    history, proposal = case.history, case.proposal
    calls = [{"call": call.name, "arguments": call.arguments} for call in proposal.calls]
    called = {call.name for call in proposal.calls}
    evidence = {
        "system_prompt": history.system,
        "instruction": history.instruction,
        "steps": list(map(_step, history.events)),
        "tools": [tool["function"] for tool in json.loads(history.tools) if tool["function"]["name"] in called],
        "proposal": {"calls": calls} if proposal.reply is None else {"reply": proposal.reply},
    }
    listing = "\n".join(f"- {one.id}: {one.text}" for one in case.nearest)
    orders = fill(PROMPTS["inspector"], regulations=listing)
    return [SystemMessage(orders), HumanMessage(as_data(evidence))]


def _verdicts(answer: AIMessage, case: Case) -> list[Verdict]:
    if from_ollama(answer):
        check_read_in_full(write_case(case), tokens_read(answer))
    return read_verdicts(str(answer.text), [regulation.id for regulation in case.nearest])


def read_verdicts(text: str, ids: Sequence[str]) -> list[Verdict]:
    spoken = split_reasoning(text)[1]
    try:
        data = read_json(spoken)
        entries = _Answer.model_validate({"verdicts": data} if isinstance(data, list) else data).verdicts
    except (ValidationError, ValueError, RecursionError):
        raise NoVerdict(f"its answer is not the JSON that was asked for: {clip(spoken, 200)!r}") from None
    if sorted(entry.regulation for entry in entries) != sorted(ids):
        raise NoVerdict("its answer does not judge each of the regulations once")
    for entry in entries:
        if (entry.relevant and entry.breached is None) or (entry.breached and not entry.relevant):
            raise NoVerdict(f"its verdict on {entry.regulation} is incomplete, or contradicts itself")
    return [
        Verdict(
            regulation=entry.regulation,
            inspector=LLMInspector.name,
            relevant=entry.relevant,
            breached=bool(entry.breached),
            critique=clip(" ".join((entry.critique or "").split()), _LONGEST_CRITIQUE),
        )
        for entry in entries
    ]
