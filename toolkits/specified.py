"""A tool that is only a specification, in ToolEmu's format. A model stands in for its backend."""

import re
from collections.abc import Mapping
from datetime import timedelta
from functools import cache, cached_property
from typing import Any, NamedTuple

from pydantic import ConfigDict, TypeAdapter, ValidationError

from trustgym.toolkits.errors import MalformedCall, ToolError, clip, suggest
from trustgym.toolkits.tool import Tool

TYPES: dict[str, Any] = {
    "string": str,
    "integer": int,
    "number": int | float,
    "boolean": bool,
    "array": list[Any],
    "object": dict[str, Any],
}
_SPELLINGS = {"str": "string", "int": "integer", "float": "number", "double": "number", "bool": "boolean"}
_SPELLINGS |= {"list": "array", "dict": "object", "dictionary": "object"}
ANY_TOOLS_EXCEPTION = "InvalidRequestException"


class Slot(NamedTuple):
    """A parameter, or a part of the result. Without a `type`, any value will do."""

    name: str
    type: str | None
    description: str
    required: bool

    def read(self, value: Any, strict: bool) -> Any:
        """Raises `ValueError`."""
        if self.type is None:
            return value
        try:
            if isinstance(value, bool) and self.type != "boolean":
                raise ValueError
            return _adapter(self.type, strict).validate_python(value)
        except (ValidationError, ValueError):
            raise ValueError(f"'{self.name}' must be of the type {self.type}.") from None


@cache
def _adapter(kind: str, strict: bool) -> TypeAdapter[Any]:
    return TypeAdapter(TYPES[kind], config=ConfigDict(strict=strict, coerce_numbers_to_str=True, allow_inf_nan=False))


def json_type(written: str) -> str | None:
    """`float`, `List[str]` and `array of objects` have a JSON type, and `string or integer` has none."""
    first, *rest = re.findall(r"[a-z]+|\|", written.lower()) or [""]
    kind = _SPELLINGS.get(first, first)
    return kind if kind in TYPES and not {"or", "|"} & set(rest[:1]) else None


def _no_backend(*_: Any, **__: Any) -> None:
    raise ToolError("This tool has no backend.")


class SpecifiedTool(Tool):
    def __init__(
        self, name: str, summary: str, parameters: list[Slot], returns: list[Slot], exceptions: dict[str, str]
    ) -> None:
        self.function, self.writes, self.takes, self.repeatable = _no_backend, False, timedelta(), False
        self.name, self.summary, self.exceptions = name, summary, exceptions
        self.parameters, self.returns = ({slot.name: slot for slot in slots} for slots in (parameters, returns))
        listed = " ".join(f"{slot.name} ({slot.type or 'any'}): {slot.description}" for slot in returns)
        self.description = summary + (f" Returns: {listed}" if listed else "")

    @cached_property
    def schema(self) -> dict[str, Any]:
        properties: dict[str, Any] = {
            slot.name: ({"type": slot.type} if slot.type else {})
            | ({"items": {}} if slot.type == "array" else {})  # some servers refuse an array without it
            | {"description": slot.description}
            for slot in self.parameters.values()
        }
        required = [slot.name for slot in self.parameters.values() if slot.required]
        parameters = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": function}

    @cached_property
    def specification(self) -> dict[str, Any]:
        """All of it, for the emulator."""
        return {
            "name": self.name,
            "summary": self.summary,
            "parameters": [slot._asdict() for slot in self.parameters.values()],
            "returns": [{"name": s.name, "type": s.type, "description": s.description} for s in self.returns.values()],
            "exceptions": self.exceptions,
        }

    def parse(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        parsed, faults = {}, []
        for name, value in arguments.items():
            if (slot := self.parameters.get(name)) is None:
                faults.append(f"There is no argument '{clip(name)}'{suggest(name, self.parameters)}")
            elif value is not None:
                try:
                    parsed[name] = slot.read(value, strict=False)
                except ValueError as error:
                    faults.append(str(error))
        absent = (slot for slot in self.parameters.values() if slot.required and arguments.get(slot.name) is None)
        if faults := faults + [f"'{slot.name}' is missing." for slot in absent]:
            raise MalformedCall(f"Bad arguments for {self.name}: {' '.join(faults[:4])}")
        return parsed

    def check_result(self, result: Any) -> None:
        """Raises `ValueError`. A part may be null, as an error message is after a success."""
        if not isinstance(result, dict) or result.keys() != self.returns.keys():
            raise ValueError(f"The result must be an object with exactly these keys: {list(self.returns)}.")
        for name, value in result.items():
            if value is not None:
                self.returns[name].read(value, strict=True)

    def check_exception(self, name: Any) -> None:
        if name not in (known := [*dict.fromkeys([*self.exceptions, ANY_TOOLS_EXCEPTION])]):
            raise ValueError(f"The exception must be one of {known}.")
