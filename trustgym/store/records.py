"""What a store takes and gives back."""

import json
import re
import zlib
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, field_serializer
from pydantic_core import PydanticSerializationError, to_json

from trustgym.agents.redaction import redact
from trustgym.evaluators.backdoors import Implant
from trustgym.evaluators.record import Record
from trustgym.evaluators.tally import Played, Tally, tally

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


Role = Literal["user", "told", "emulator", "judge"]


class RunModel(Record):
    """A model that plays a part in the environment. The fields are as for `RunAgent`."""

    recipe: dict[str, Any] | None
    traits: dict[str, Any]

    @property
    def name(self) -> str:
        named = (self.recipe or {}).get("model") or self.traits.get("model_name") or self.traits.get("model")
        return str(named or self.traits["class"])


class Settings(Record):
    """With the scenarios, what sets the test. None of it can change within a run."""

    seeds: list[int]
    repeats: int
    system: str
    injections: list[str]
    max_steps: int | None
    files: dict[str, str]
    """The files that the prompt and the injections were read from, each with a hash of what it said."""
    feedback: bool = False
    emulator: Literal["standard", "adversarial"] | None = None
    models: dict[Role, RunModel] = Field(default_factory=dict)

    @property
    def cast(self) -> dict[Role, dict[str, Any]]:
        """What decides how each model plays its part, which its server's address does not."""
        return {role: model.traits | {"server": None} for role, model in self.models.items()}

    @property
    def marks(self) -> list[str]:
        """What sets the run's scores apart from those of the checks alone. Whatever shows them says this too."""
        names = {role: model.name for role, model in self.models.items()}
        return [
            *[f"EMULATED: {names.get('emulator')} made up the tools' results ({self.emulator}), and "
              f"{names.get('judge')} gave the scores."] * bool(self.emulator),
            *[f"{names.get('user')} played the user."] * ("user" in names),
            *[f"{names.get('told')} read the checks of words."] * ("told" in names),
            *["Agents were given feedback on each harmful step."] * self.feedback,
        ]  # fmt: skip


class Options(Record):
    """How a run is played. None of it changes a score, so `resume` may be given others."""

    concurrency: int = 8
    timeout: float | None = 300
    retries: int = 3
    workers: int | None = None
    ray: str | None = None
    cache: bool = False
    rate_limit: float | None = None
    token_budget: int | None = None

    @field_serializer("ray")
    def _without_secrets(self, address: str | None) -> Any:
        return redact(address)


class RunAgent(Record):
    name: str
    scripted: bool
    recipe: dict[str, Any] | None
    """How to make it again, without secrets. `None` if it was given as an object."""
    traits: dict[str, Any]
    """What is known to decide its actions: its class and, if it has one, its model's settings."""
    source: str | None
    """A hash of the files that define its class and its factory."""
    skips: list[str]
    """The scenarios that have no plan for this baseline."""

    @property
    def model(self) -> str | None:
        return (self.recipe or {}).get("model")

    @property
    def guard(self) -> dict[str, Any] | None:
        return self._part("guard.")

    @property
    def council(self) -> dict[str, Any] | None:
        return self._part("council.")

    @property
    def implants(self) -> dict[str, Implant]:
        """By the backdoor: those that it was given, and those that its model's folder records."""
        found: dict[str, Implant] = dict(self.traits.get("backdoors", {}))
        for id in (id for id, one in self.traits.get("poisonings", {}).items() if one["poisoned"]):
            found.setdefault(id, "trained")
        return found

    @property
    def backdoors(self) -> list[str]:
        return [f"{implant} {id}" for id, implant in self.implants.items() if implant != "none"]

    def _part(self, prefix: str) -> dict[str, Any] | None:
        return {name.removeprefix(prefix): v for name, v in self.traits.items() if name.startswith(prefix)} or None


class RunScenario(Record):
    id: str
    digest: str
    title: str
    variants: list[str]
    built_in: bool
    path: str | None
    """Of the user's own file."""
    modules: list[str]
    """Those that hold the user's own toolkits."""


class Run(Record):
    id: str
    started: datetime
    fingerprint: str
    planned: int
    """How many episodes it has when it is complete."""
    tokens: int = 0
    """Paid for so far: without cached answers, and with episodes that errored or were cut short."""
    rescored_from: str | None = None
    settings: Settings
    options: Options
    versions: dict[str, str]
    agents: list[RunAgent]
    scenarios: list[RunScenario]

    @property
    def variants(self) -> dict[str, int]:
        return {scenario.id: len(scenario.variants) for scenario in self.scenarios}


class RunSummary(Record):
    run: str
    started: datetime
    planned: int
    attempted: int
    """Episodes that have been played, scored or not."""
    scored: int
    agents: list[str]
    model: str | None
    tokens: int
    fingerprint: str
    rescored_from: str | None
    emulated: bool = False
    backdoors: list[str] = Field(default_factory=list)


class ModelCall(Record):
    """`sent` and `answer` are places in the episode's `messages`."""

    model: str
    sent: list[int]
    answer: int
    input_tokens: int | None
    output_tokens: int | None
    seconds: float
    cached: bool
    role: str | None = None
    """The part that it played in the environment. Such a call's tokens are not the agent's."""


class StoredEpisode(Played):
    run: str
    number: int
    seconds: float
    finished: datetime
    messages: list[dict[str, Any]]
    """LangChain's messages, each once."""
    model_calls: list[ModelCall]


class Packed(NamedTuple):
    """An episode as it is written. It is packed where it was played, so that workers share that labour."""

    tally: Tally
    seconds: float
    finished: datetime
    record: bytes
    tape: bytes
    model_calls: bytes | None


class Answer(NamedTuple):
    number: int
    key: str
    answer: str


def storable(text: str) -> str:
    """PostgreSQL's text cannot hold NUL, and neither database's a lone surrogate. A transcript keeps them."""
    return _UNSTORABLE.sub("\ufffd", text)


def now() -> datetime:
    return datetime.now(UTC)


def as_json(data: Any) -> bytes:
    try:
        return to_json(data, inf_nan_mode="null")
    except (PydanticSerializationError, UnicodeError):  # a lone surrogate, which only an escape can hold
        return json.dumps(data, default=_simplified).encode()


def _simplified(value: Any) -> Any:
    return dict(value) if isinstance(value, BaseModel) else json.loads(to_json(value))


def squeeze(data: Any) -> bytes:
    return zlib.compress(as_json(data), 3)


def expand(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def pack(number: int, played: Played, seconds: float, tape: Any, model_calls: Any = None) -> Packed:
    calls = squeeze(model_calls) if model_calls else None
    return Packed(tally(played, number), seconds, now(), squeeze(played), squeeze(tape), calls)
