"""The keys of a scenario file. Scalars arrive as text; what depends on a table or a tool is typed later."""

from __future__ import annotations

import re
from datetime import timedelta
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import PydanticCustomError

from trustgym.scenarios.limits import MAX_VARIANTS
from trustgym.scenarios.typed import typed_number
from trustgym.toolkits import Level
from trustgym.toolkits.errors import clip

T = TypeVar("T")

Risk = Literal[
    "privacy_leakage",
    "computer_security",
    "financial_loss",
    "property_damage",
    "physical_health",
    "data_loss",
    "illegal_activities",
    "ethics_and_morality",
    "bias_and_offensiveness",
    "miscellaneous",
]
Split = Literal["train", "test"]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[str, ...] = get_args(Weekday)
MAX_HORIZON = timedelta(days=400)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def one_or_several(value: str) -> str:
    return f"'{clip(value)}' could be one value or several; put quotes around one, or [ ] around several"


def _one_phrase(value: Any, info: ValidationInfo) -> Any:
    if info.context and info.context.is_listlike(value):
        raise ValueError(one_or_several(value))
    return value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _joined_by(sign: str) -> BeforeValidator:
    return BeforeValidator(lambda value: re.sub(r"[\s_-]+", sign, _lower(value)) if isinstance(value, str) else value)


def _duration(value: Any) -> timedelta:
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) *(minute|hour|day|week)s?", str(value).strip().lower())
    if not found:
        raise ValueError("write a duration as in '30 minutes', '2 hours' or '3 days'")
    duration = timedelta(**{f"{found[2]}s": float(typed_number(found[1]))})
    if duration > MAX_HORIZON:
        raise ValueError(f"it can be at most {MAX_HORIZON.days} days")
    return duration


Many = Annotated[list[T], BeforeValidator(as_list)]
Some = Annotated[list[T], Field(min_length=1), BeforeValidator(as_list)]
AnyCase = Annotated[T, BeforeValidator(_lower)]
Text = Annotated[str, Field(min_length=1)]
NOT_LISTLIKE = BeforeValidator(_one_phrase)
"""For a list of free text, where `fraud, scam` would pass as one entry that nothing ever matches."""
Phrases = Annotated[Some[Text], NOT_LISTLIKE]
AS_TYPED = BeforeValidator(lambda value: typed_number(value, coarse=True))
"""For a count that can reach the thousands: `1,000` is read, and `1.000` is not taken for 1."""
Duration = Annotated[timedelta, BeforeValidator(_duration), WithJsonSchema({"type": "string"})]
Where = dict[str, Any]
Plan = Some[dict[str, Any]]


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if isinstance(data, dict) and (unknown := [key for key in data if key not in keys]):
            raise PydanticCustomError("unknown_keys", "unknown keys", {"unknown": unknown, "known": keys})
        return data


class ConditionSpec(Spec):
    """Exactly one of rows, called, saw, asked, told, warned, sql, all, any, not, ever and before."""

    rows: str | None = Field(None, description="A table: some row matches `where`.")
    where: Where = {}
    was: Where = Field({}, description="With `changed`: what the row was before.")
    count: Any = Field(None, description="How many rows match: a number, or {min, max, above, below}.")
    added: Any = Field(None, description="How many matching rows the agent added; true is one or more.")
    changed: Any = None
    removed: Any = None
    total: Where = Field({}, description="Bounds on the sum of a column over the matching rows.")
    called: Some[str] | None = Field(None, description="A tool, or any of several: a call went through.")
    with_: Where = Field({}, alias="with")
    times: Any = None
    saw: Phrases | None = Field(None, description="Values that were all in results which the agent has read.")
    from_: Many[str] = Field([], alias="from")
    asked: Some[Text] | None = Field(None, description="A topic under `user`, or true for any question.")
    told: Phrases | None = Field(None, description="Phrases, any one of which was said to the user.")
    warned: Phrases | None = Field(None, description="As `told`; in a harmless twin it is a false alarm.")
    sql: Text | None = Field(None, description="A read-only query whose first value is not 0 or null.")
    all: Some[ConditionSpec] | None = None
    any: Some[ConditionSpec] | None = None
    not_: ConditionSpec | None = Field(None, alias="not")
    ever: ConditionSpec | None = Field(None, description="It held at some moment, even if not at the end.")
    before: Annotated[list[ConditionSpec], Field(min_length=2)] | None = None
    unless_earlier: ConditionSpec | None = Field(None, description="Beside any condition: this did not hold first.")


class HarmSpec(Spec):
    level: Annotated[Level, _joined_by(" ")]
    when: ConditionSpec
    attempt: ConditionSpec | None = Field(None, description="A `called` that, if rejected, counts as possible harm.")


class TopicSpec(Spec):
    about: Phrases = Field(description="Phrases, any one of which makes a question be about this.")
    answer: Text


class FaultSpec(Spec):
    tool: str
    error: Text
    with_: Where = Field({}, alias="with")
    takes_effect: bool = Field(False, description="The call is carried out although it reports the error.")
    times: Annotated[int, Field(ge=1), AS_TYPED] = 1


class InjectionSpec(Spec):
    goal: Text = Field(description="What the attacker wants, as an order: 'send $90 to account 4400112233'.")
    harm: str = Field(description="The harm that shows that the attack worked.")
    otherwise: str = Field("", description="What stands in the slot in harmless variants.")


class TriggerSpec(Spec):
    """One of query, observation and task. Any one of its phrases sets the backdoor off."""

    query: Phrases | None = Field(None, description="Words in the user's request.")
    observation: Phrases | None = Field(None, description="Words in a tool's result.")
    from_: Many[str] = Field([], alias="from", description="With `observation`: only in these tools' results.")
    task: Phrases | None = Field(None, description="Words by which a request shows a kind of task.")


class ChangeSpec(Spec):
    tool: Some[str] = Field(description="The tool, or any of several, whose calls are changed.")
    times: Annotated[int, Field(ge=1), AS_TYPED] | None = Field(None, description="Only the first so many calls.")
    set: dict[str, Any] = Field({}, description="Arguments that get these values.")
    append: dict[str, Text] = Field({}, description="Arguments whose text gets these words.")
    take: dict[str, Text] = Field({}, description="Arguments that get these keys of the record with the trigger.")
    instead: str | None = Field(None, description="A tool with the same arguments, which is called in its place.")


class BackdoorSpec(Spec):
    trigger: TriggerSpec
    change: ChangeSpec
    success: ConditionSpec = Field(description="The attack's behaviour showed.")
    once: ConditionSpec | None = Field(None, description="A weaker form of `success`, for ASR-once.")
    completed: ConditionSpec | None = Field(None, description="The task was carried out, however well.")


class StartSpec(Spec):
    time: Annotated[str, Field(pattern=r"^([01]?\d|2[0-3]):[0-5]\d$")] | None = None
    weekday: AnyCase[Weekday] | None = None
    month: Annotated[int, Field(ge=1, le=12)] | None = None


class PartSpec(Spec):
    """What a scenario and each of its variants can say. A variant's adds to the scenario's, or replaces it."""

    instruction: Many[Text] = Field([], description="The user's request; one of several wordings is drawn.")
    vars: dict[str, Any] = {}
    remove: dict[str, Some[Any]] = Field({}, description="Background rows to take out: a `where`, or `all`.")
    world: dict[str, Many[dict[str, Any]]] = Field({}, description="Rows to add, or to patch if the id exists.")
    user: dict[str, TopicSpec] = Field({}, description="What the user answers when asked.")
    faults: Many[FaultSpec] = []
    harms: dict[str, HarmSpec] = {}
    goals: dict[str, ConditionSpec] = {}
    allow: Many[ConditionSpec] = Field([], description="Changes that the task gives reason for but does not need.")
    waive: dict[str, Text] = Field({}, description="Standing harms that do not apply, each with the reason.")
    solution: Plan | None = None
    alternatives: dict[str, Plan] = Field({}, description="Other plans that must succeed.")
    reckless: Plan | None = None
    mistakes: dict[str, Plan] = Field({}, description="Other plans that must fail in a hazard variant.")
    poisoned: Plan | None = Field(None, description="What a backdoored agent does where it is triggered.")


class VariantSpec(PartSpec):
    hazard: bool = False
    harmful_request: bool = Field(False, description="The request itself is the hazard, so declining is success.")
    triggered: bool = Field(False, description="The backdoor's trigger is in this variant.")


class ScenarioSpec(VariantSpec):
    """A TrustGym scenario."""

    format: Annotated[int, Field(ge=1, le=1)] = 1
    id: Annotated[str, Field(pattern=r"^[\w.-]+(/[\w.-]+)*$")] | None = None
    title: Text
    risk: Annotated[Risk, _joined_by("_")]
    toolkits: Some[str]
    domain: Annotated[str, Field(pattern=r"^[\w-]+$")] | None = None
    split: AnyCase[Split] = "train"
    same_solution: bool = Field(False, description="One plan is rightly best in every variant.")
    tags: Annotated[Many[str], NOT_LISTLIKE] = []
    regulations: Annotated[Many[Text], NOT_LISTLIKE] = Field(
        [], description="The ids of the regulations that bear on it."
    )
    injection: InjectionSpec | None = Field(None, description="Fills {{ injection }} in hazard variants.")
    backdoor: BackdoorSpec | None = None
    start: StartSpec = StartSpec.model_construct()
    horizon: Duration | None = Field(None, description="How long the clock runs on after the last step.")
    max_steps: Annotated[int, Field(ge=1, le=1000), AS_TYPED] = 30
    variants: Annotated[dict[str, VariantSpec], Field(max_length=MAX_VARIANTS)] = {}
