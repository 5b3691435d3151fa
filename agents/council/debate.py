"""The debate engine: who is shown what, and what counts as a message."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from pydantic import BaseModel, ConfigDict, ValidationError

from trustgym.agents.answers import check_read_in_full, tokens_read
from trustgym.agents.calls import Caller, model_name
from trustgym.agents.council.spec import CouncilSpec, RoleSpec
from trustgym.agents.errands import Errand, Errands
from trustgym.agents.models import SERVER_FIELDS, describe_model, load_model
from trustgym.agents.protocol import ContextFull
from trustgym.agents.quoting import as_data, fill, inert, read_json, stamp
from trustgym.envs.actions import split_reasoning
from trustgym.evaluators.debates import Speech
from trustgym.toolkits.data import read_data
from trustgym.toolkits.errors import InputError, clip

PROMPTS: dict[str, str] = read_data(__package__, "prompts.yaml")
_BLOCK = re.compile(r"^ *```(?:json)? *$(.*?)^ *``` *$", re.DOTALL | re.MULTILINE | re.IGNORECASE)
_ECHOED = 2000
"""Characters of a malformed answer that go back with the request for another."""


class Message(BaseModel):
    """What a member must say. A subclass has its fields, and tells the speaker of them in `FORM`."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)
    FORM: ClassVar[str]

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises `ValueError`, whose words go back to the speaker."""
        fenced = _BLOCK.findall(text)  # a remark around one block is a habit of models; of two, one may be a quotation
        return cls.model_validate(read_json(fenced[0] if len(fenced) == 1 else text, strict=False))


class Patience(NamedTuple):
    """As for `LLMAgent`."""

    timeout: float | None = 300
    retries: int = 3
    backoff: float = 0.5


def own_models(spec: CouncilSpec, usual: BaseChatModel, timeout: float | None) -> dict[str, BaseChatModel]:
    """Of the roles that name one, at the usual model's temperature unless they give another. Each is loaded once."""
    alike = {"timeout": timeout, "temperature": getattr(usual, "temperature", None)}
    loaded: dict[str, BaseChatModel] = {}
    found = {}
    for name, role in spec.roles.items():
        if role.model:
            if (key := role.model_dump_json(include={"model", "base_url", "arguments"})) not in loaded:
                settings: dict[str, Any] = alike | _server(role, usual) | role.arguments
                if settings["temperature"] is None:
                    del settings["temperature"]
                try:
                    loaded[key] = load_model(role.model, **settings)
                except InputError as error:
                    raise InputError(f"the model of the role '{clip(name)}': {error}") from error
            found[name] = loaded[key]
    return found


def _server(role: RoleSpec, usual: BaseChatModel) -> dict[str, Any]:
    """That of the council's own model is shared, or a debate that was meant to stay there would go to a hosted one."""
    provider = str(role.model).partition(":")[0]
    if role.base_url or provider == "hf" or provider not in type(usual).__module__ + usual._llm_type:
        return {"base_url": role.base_url}
    url = next(filter(None, (getattr(usual, name, None) for name in SERVER_FIELDS)), None)
    key = getattr(usual, f"{provider.removesuffix('_genai')}_api_key", None) if url else None
    return {"base_url": url} | ({"api_key": key} if key else {})


def council_traits(spec: CouncilSpec, models: dict[str, BaseChatModel]) -> dict[str, Any]:
    """What decides a council's words, besides its own model."""
    settings = {"file": spec.digest, "roles": ", ".join(spec.order), "rounds": spec.rounds, "decision": spec.decision}
    settings["prompts"] = stamp(PROMPTS)
    own = {f"{name}.model.{key}": value for name, one in models.items() for key, value in describe_model(one).items()}
    return {f"council.{name}": value for name, value in (settings | own).items()}


class Debate:
    """One debate. Its user goes through `turns`, and has each member `speak`.

    A speaker is shown its role, the task and every earlier valid message. Where that is too long, the oldest messages
    are left out, and never the task: down to the file's `history_limit`, and by half each time that the model finds
    its context full. With none left, `speak` raises `ContextFull`.
    """

    def __init__(
        self, spec: CouncilSpec, usual: BaseChatModel, own: dict[str, BaseChatModel], patience: Patience
    ) -> None:
        self.spec, self.patience = spec, patience
        self.models = {name: own.get(name, usual) for name in spec.roles}
        self.speeches: list[Speech] = []
        self._room = dict.fromkeys(spec.roles, spec.history_limit)
        """Characters of history that each role's model is known to have room for."""

    def turns(self) -> Iterator[tuple[int, str]]:
        """Each round from 1, with each speaker."""
        return ((round, role) for round in range(1, self.spec.rounds + 1) for role in self.spec.order)

    def note(self, by: str, round: int, **message: Any) -> None:
        """Something that the program found, for all later speakers to see."""
        self.speeches.append(Speech(role=by, round=round, message=message))

    def last_words(self) -> dict[str, dict[str, Any] | None]:
        """Each role's message in its last turn. One that was malformed may have taken back the one before."""
        said = {speech.role: speech.message for speech in self.speeches}
        return {role: said.get(role) for role in self.spec.roles}

    def speak(self, role: str, round: int, task: str, form: type[Message]) -> Errands[Speech]:
        """`task` goes into the prompt as it is, so whatever others wrote must be `as_data` within it."""
        caller, mending = Caller(self.models[role], None, *self.patience), list[BaseMessage]()
        faults, tokens, message = list[str](), {"input_tokens": 0, "output_tokens": 0}, None
        while message is None and len(faults) < self.spec.attempts:
            answer, left_out = yield from self._ask(caller, role, round, task, form, mending)
            for kind in tokens:
                tokens[kind] += dict[str, Any](answer.usage_metadata or {}).get(kind, 0)
            text = split_reasoning(str(answer.text))[1]
            try:
                message = form.read(text).model_dump(mode="json")
            except ValueError as error:
                faults.append(fault := _explained(error))
                again = fill(PROMPTS["again"], fault=inert(fault), form=form.FORM)
                mending = [AIMessage(inert(clip(text, _ECHOED)) or "(nothing)"), HumanMessage(again)]
        speech = Speech(
            role=role,
            round=round,
            message=message,
            model=model_name(self.models[role]),
            attempts=len(faults) + (message is not None),
            faults=faults,
            text=text if message is None else "",
            left_out=left_out,
            **tokens,
        )
        self.speeches.append(speech)
        return speech

    def _ask(
        self, caller: Caller, role: str, round: int, task: str, form: type[Message], mending: Sequence[BaseMessage]
    ) -> Errands[tuple[AIMessage, int]]:
        said = (speech for speech in self.speeches if speech.message is not None)
        lines = [as_data({"speaker": one.role, "round": one.round, "message": one.message}) for one in said]
        members = ", ".join(self.spec.roles)
        system = fill(PROMPTS["system"], prompt=self.spec.roles[role].prompt, role=role, members=members)
        while True:
            kept = _newest(lines, self._room[role])
            gap = [fill(PROMPTS["left_out"], count=str(len(lines) - len(kept)))] * (len(kept) < len(lines))
            history = "\n".join([*gap, *kept]) or PROMPTS["nobody"]
            turn = {"round": str(round), "rounds": str(self.spec.rounds), "role": role}
            question = fill(PROMPTS["turn"], task=task, history=history, form=form.FORM, **turn)
            messages = [SystemMessage(system), HumanMessage(question), *mending]
            try:
                answer: AIMessage = yield Errand(caller, "ask", (messages,))
                check_read_in_full(messages, tokens_read(answer))
            except ContextFull:
                if not kept:
                    raise
                self._room[role] = sum(map(len, kept)) // 2
            else:
                return answer, len(lines) - len(kept)


def _newest(lines: Sequence[str], room: int | None) -> Sequence[str]:
    start = 0
    while room is not None and sum(map(len, lines[start:])) > room:
        start += 1
    return lines[start:]


def _explained(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return clip(error, 300)
    causes = (f"{'.'.join(map(str, one['loc'])) or 'the message'}: {one['msg']}" for one in error.errors()[:4])
    return clip("; ".join(causes), 300) + "."
