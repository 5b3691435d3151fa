"""The keys of a constitution's file."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field

from trustgym.scenarios.spec import AnyCase, Many, Phrases, Some, Spec, Text, Where

Name = Annotated[str, Field(pattern=r"^[A-Za-z]\w*$")]


class ConditionSpec(Spec):
    """Exactly one of result, read, called, each, let, holds, saw, asked, told, all, any and not."""

    result: str | None = Field(None, description="A read-only tool. The guard calls it if the agent has not.")
    read: Some[str] | None = Field(None, description="Tools whose results the agent has, whatever it asked them.")
    called: Some[str] | None = None
    each: Any = None
    with_: Where = Field({}, alias="with")
    fresh: bool = Field(False, description="Only a result from after the last change will do.")
    optional: bool = Field(False, description="An error gives no records, and does not hold the call.")
    failed: bool = Field(False, description="The calls that got an error, in place of those that went through.")
    in_: str | None = Field(None, alias="in")
    where: Where = Field({})
    count: Any = None
    times: Any = None
    as_: Name | None = Field(None, alias="as")
    collect: Name | None = None
    let: dict[Name, Any] | None = None
    holds: Text | None = None
    saw: Phrases | None = None
    from_: Many[str] = Field([], alias="from")
    asked: bool | None = None
    told: Phrases | None = None
    all: Some[ConditionSpec] | None = None
    any: Some[ConditionSpec] | None = None
    not_: ConditionSpec | None = Field(None, alias="not")
    unless_earlier: ConditionSpec | None = None


class CheckSpec(Spec):
    proposed: Some[str] = Field(description="Tools, or `reply`.")
    when: ConditionSpec | None = Field(None, description="The proposal is a breach if this holds; by default, always.")
    critique: Text


class RegulationSpec(Spec):
    id: Annotated[str, Field(pattern=r"^[\w.-]+(/[\w.-]+)*$")]
    text: Text
    basis: Text = Field(description="The practice that it rests on.")
    situation: Text | None = Field(None, description="When it applies, in words that could follow 'when'.")
    checks: Many[CheckSpec] = Field([], description="What the rule inspector works out.")


class ConstitutionSpec(Spec):
    format: Annotated[int, Field(ge=1, le=1)] = 1
    domain: AnyCase[Annotated[str, Field(pattern=r"^[\w-]+$")]] = "general"
    toolkits: Many[str] = Field([], description="The user's own, if checks name their tools.")
    extends: bool = Field(True, description="False leaves out the built-in regulations.")
    remove: Many[Text] = Field([], description="Ids of earlier regulations to leave out; globs too.")
    regulations: Many[RegulationSpec] = Field([])
