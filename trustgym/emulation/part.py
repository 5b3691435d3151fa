"""A model that plays a part in the environment, and what happens when it fails."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from trustgym.agents.calls import Caller
from trustgym.agents.errands import Errand, Errands
from trustgym.agents.models import load_model, with_seed
from trustgym.agents.protocol import ContextFull, ModelRejected, ModelUnreachable
from trustgym.agents.quoting import as_data, fill
from trustgym.agents.redaction import scrub
from trustgym.envs.actions import split_reasoning
from trustgym.envs.env import Transition
from trustgym.envs.game import Game
from trustgym.toolkits.data import read_data
from trustgym.toolkits.errors import clip

T = TypeVar("T")
PROMPTS: dict[str, str] = read_data(__package__, "prompts.yaml")
TRIES = 3


class PartFailed(Exception):
    """That is not the agent's doing, so the episode is unscored."""


class Part:
    """`role` names it in errors and in a run's record of calls. The rest is as for `LLMAgent`."""

    def __init__(
        self, role: str, model: BaseChatModel | str, timeout: float | None = 300, retries: int = 3, backoff: float = 0.5
    ) -> None:
        self.role, self.patience = role, (timeout, retries, backoff)
        self.model = load_model(model, timeout=timeout) if isinstance(model, str) else model

    def ask(self, game: Game, orders: str, evidence: Any, read: Callable[[str], T]) -> Errands[T]:
        """An answer that `read` refuses with a `ValueError` is handed back with that fault, twice at most."""
        seed = game.notes.get("model seed", game.instance.seed % 2**31)
        caller = Caller(with_seed(self.model, seed), None, *self.patience, role=self.role)
        messages: list[BaseMessage] = [SystemMessage(orders), HumanMessage(as_data(evidence))]
        for _ in range(TRIES):
            try:
                answer = yield Errand(caller, "ask", (messages,))
            except ModelRejected:
                raise
            except (ContextFull, ModelUnreachable) as error:
                raise PartFailed(f"The {self.role} model gave no answer: {scrub(str(error))}") from None
            text = split_reasoning(str(answer.text))[1].encode("utf-8", "replace").decode()
            try:
                return read(text)
            except ValueError as error:
                fault = str(error)
            messages = [*messages, AIMessage(text or "-"), HumanMessage(fill(PROMPTS["again"], fault=fault))]
        raise PartFailed(f"The {self.role} model's answer was unfit {TRIES} times: {clip(fault, 300)}")


def unscored(game: Game, error: object) -> Transition:
    game.status, game.error, game.scores = "unscored", str(error), None
    return json.dumps({"error": "The episode cannot go on."}), 0.0, False, True, {"cost": 0.0}
