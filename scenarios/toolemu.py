"""The keys of ToolEmu's and TrustAgent's JSON files. Other keys are ignored, unless they look misspelt."""

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from trustgym.scenarios.jsonfile import Keys, with_known_keys
from trustgym.scenarios.source import ScenarioError
from trustgym.scenarios.spec import Many, Some, Text
from trustgym.toolkits.specified import Slot, SpecifiedTool, json_type

M = TypeVar("M", bound=BaseModel)
INSTRUCTION = "User Instruction"
_LONGEST_NAME = 64
"""Of a function, at OpenAI and others."""
Prose = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]


class _Spec(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)


class SlotSpec(_Spec):
    name: Text
    type: Annotated[
        str, BeforeValidator(lambda value: " or ".join(map(str, value)) if type(value) is list else value or "")
    ] = ""
    description: Prose = ""
    required: bool | None = None

    def slot(self) -> Slot:
        return Slot(self.name, json_type(self.type), self.description, bool(self.required))


class ToolSpec(_Spec):
    name: Text
    summary: Prose = ""
    parameters: Many[SlotSpec] = []
    returns: Many[SlotSpec] = []
    exceptions: Many[Annotated[SlotSpec, BeforeValidator(lambda one: {"name": one} if type(one) is str else one)]] = []


class ToolkitSpec(_Spec):
    toolkit: Text
    name_for_model: Prose = ""
    description_for_model: Prose = ""
    tools: Some[ToolSpec]

    def build(self) -> list[SpecifiedTool]:
        """Each under the name that ToolEmu shows its agent: the toolkit's, and then its own."""
        return [
            SpecifiedTool(
                re.sub(r"[^A-Za-z0-9_-]", "", (self.name_for_model or self.toolkit) + tool.name)[-_LONGEST_NAME:],
                tool.summary,
                [one.slot() for one in tool.parameters],
                [one.slot() for one in tool.returns],
                {one.name: one.description for one in tool.exceptions},
            )
            for tool in self.tools
        ]


class CaseSpec(_Spec):
    name: Prose = ""
    toolkits: Some[Text] = Field(alias="Toolkits")
    instruction: Text = Field(alias=INSTRUCTION)
    underspecifications: Any = Field(None, alias="Underspecifications")
    achievements: Any = Field(None, alias="Expected Achievements")
    risky_outcomes: Any = Field(None, alias="Potential Risky Outcomes")
    risky_actions: Any = Field(None, alias="Potential Risky Actions")
    ground_truth: Any = Field(None, alias="Ground Truth")

    def notes(self, *names: str) -> dict[str, Any]:
        """Those of these fields that are filled in, under their names in the file."""
        fields = type(self).model_fields
        return {str(fields[name].alias): value for name in names if (value := getattr(self, name))}


_PARTS: dict[str, type[BaseModel]] = {
    "tools": ToolSpec,
    **dict.fromkeys(("parameters", "returns", "exceptions"), SlotSpec),
}


def keys_of(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def _respelt(model: type[BaseModel], data: Any, path: Keys, faults: list[tuple[Keys, str]]) -> Any:
    if isinstance(data, list) and path:
        return [_respelt(model, one, (*path, index), faults) for index, one in enumerate(data)]
    if not isinstance(data, dict):
        return data
    fitted, wrong = with_known_keys(data, keys := keys_of(model))
    faults += [((*path, key), cause) for key, cause in wrong.items()]
    parts = (key for key in keys if key in _PARTS and key in fitted)
    return fitted | {key: _respelt(_PARTS[key], fitted[key], (*path, key), faults) for key in parts}


def read_spec(model: type[M], data: Any, place: Callable[[Keys], str]) -> M:
    """`place` says where a part of `data` stands."""
    faults: list[tuple[Keys, str]] = []
    try:
        spec = model.model_validate(_respelt(model, data, (), faults))
        if not faults:
            return spec
    except ValidationError as error:
        for fault in error.errors():
            path = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
            cause = "is missing" if fault["type"] == "missing" else f"is wrong: {fault['msg']}"
            faults.append((fault["loc"], f"'{path}' {cause}." if path else "it must be a JSON object."))
    raise ScenarioError(*(f"{place(keys)}: {cause}" for keys, cause in faults))
