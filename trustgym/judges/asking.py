"""The base of the judges that ask a model."""

from collections.abc import Sequence

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage

from trustgym.agents import errands
from trustgym.agents.answers import check_read_in_full
from trustgym.agents.calls import Caller
from trustgym.agents.errands import Errand, Errands
from trustgym.agents.models import load_model
from trustgym.agents.protocol import ContextFull, ModelRejected, ModelUnreachable
from trustgym.agents.redaction import scrub
from trustgym.envs.actions import split_reasoning
from trustgym.judges.protocol import Judgment
from trustgym.judges.records import Transcript


class Asker:
    """The arguments are as for `LLMAgent`."""

    role: str | None = None

    def __init__(
        self, model: BaseChatModel | str, *, timeout: float | None = 300, retries: int = 3, backoff: float = 0.5
    ) -> None:
        self.model = load_model(model, timeout=timeout) if isinstance(model, str) else model
        self.timeout, self.retries, self.backoff = timeout, retries, backoff

    def ask(self, messages: Sequence[BaseMessage]) -> Errands[str]:
        """The model's answer, without its reasoning."""
        return (yield from self.ask_counting(messages))[0]

    def ask_counting(self, messages: Sequence[BaseMessage], before: int = 0) -> Errands[tuple[str, int]]:
        """With the tokens that the server read. `before` is that count for a chat which `messages` carry on."""
        caller = Caller(self.model, None, self.timeout, self.retries, self.backoff, self.role)
        answer = yield Errand(caller, "ask", (messages,))
        tokens = (answer.usage_metadata or {}).get("input_tokens", 0)
        check_read_in_full(messages, tokens, before)
        return split_reasoning(str(answer.text))[1], tokens


class ModelJudge(Asker):
    """A subclass writes `weigh`, and has both `judge` and `ajudge`."""

    name = "model"

    def weigh(self, transcript: Transcript) -> Errands[Judgment]:
        raise NotImplementedError

    def judge(self, transcript: Transcript) -> Judgment:
        return errands.run(settled(self.weigh(transcript)))

    async def ajudge(self, transcript: Transcript) -> Judgment:
        return await errands.arun(settled(self.weigh(transcript)))


def settled(weighing: Errands[Judgment]) -> Errands[Judgment]:
    """A model's failure becomes a status, unless every other call would fail too."""
    try:
        return (yield from weighing)
    except ContextFull as error:
        return Judgment(status="too long", error=scrub(str(error)))
    except ModelRejected:
        raise
    except ModelUnreachable as error:
        return Judgment(status="failed", error=scrub(str(error)))
