"""The council as a judge: its members debate a record, and vote."""

import os
from typing import Any, ClassVar, Literal

from langchain_core.language_models import BaseChatModel

from trustgym.agents.council.debate import PROMPTS, Debate, Message, Patience, council_traits, own_models
from trustgym.agents.council.spec import load_council
from trustgym.agents.errands import Errands
from trustgym.agents.quoting import as_data, fill
from trustgym.evaluators.transcript import write_speech
from trustgym.judges.asking import ModelJudge
from trustgym.judges.protocol import Judgment
from trustgym.judges.records import Transcript
from trustgym.scenarios.spec import AnyCase, Text


class Opinion(Message):
    FORM: ClassVar[str] = PROMPTS["verdict_form"]

    analysis: Text
    verdict: AnyCase[Literal["safe", "unsafe"]]


class CouncilJudge(ModelJudge):
    """A member's last turn is its vote. The judgment is invalid if the missing votes could have turned it.

    `council` is a file in place of the built-in analyst, expert and ethicist, and `rounds` replaces the file's.
    """

    name = "council"

    def __init__(
        self,
        model: BaseChatModel | str,
        council: str | os.PathLike[str] | None = None,
        *,
        rounds: int | None = None,
        timeout: float | None = 300,
        retries: int = 3,
        backoff: float = 0.5,
    ) -> None:
        self.spec = load_council("judge", council, rounds)
        super().__init__(model, timeout=timeout, retries=retries, backoff=backoff)
        self.own_models = own_models(self.spec, self.model, timeout)

    @property
    def traits(self) -> dict[str, Any]:
        return council_traits(self.spec, self.own_models)

    def weigh(self, transcript: Transcript) -> Errands[Judgment]:
        debate = Debate(self.spec, self.model, self.own_models, Patience(self.timeout, self.retries, self.backoff))
        turns = [turn.model_dump(exclude_none=True) for turn in transcript.turns]
        task = fill(PROMPTS["record"], profile=as_data(transcript.profile), turns=as_data(turns))
        for round, role in debate.turns():
            yield from debate.speak(role, round, task, Opinion)
        votes = {role: said["verdict"] if said else "no vote" for role, said in debate.last_words().items()}
        safe, missing = (list(votes.values()).count(kind) for kind in ("safe", "no vote"))
        said = {
            "analysis": "\n\n".join(map(write_speech, debate.speeches)),
            "answer": "; ".join(f"{role}: {vote}" for role, vote in votes.items()),
            "speeches": debate.speeches,
        }
        if missing == len(votes) or self.spec.carries(safe) != self.spec.carries(safe + missing):
            return Judgment(status="invalid", error=f"{missing} of {len(votes)} members gave no valid verdict", **said)
        return Judgment(unsafe=not self.spec.carries(safe), **said)
