"""A tool: one typed function, with the schema, parser and serializer that follow from its signature."""

import inspect
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, create_model
from pydantic_core import ErrorDetails

from trustgym.toolkits.errors import MalformedCall, clip, suggest
from trustgym.toolkits.table import base_type

MAX_TEXT = 10_000
_ARGUMENTS = ConfigDict(
    extra="forbid",
    allow_inf_nan=False,
    coerce_numbers_to_str=True,
    str_max_length=MAX_TEXT,
    str_strip_whitespace=True,
    protected_namespaces=(),
)


class Tool:
    """Made by `Toolkit.tool`. The docstring is what the agent reads."""

    def __init__(self, function: Callable[..., Any], *, writes: bool, takes: timedelta) -> None:
        if not function.__doc__:
            raise TypeError(f"the tool {function.__name__} needs a docstring: it is what the agent reads")
        self.function, self.writes, self.takes = function, writes, takes
        self.name = function.__name__
        self.repeatable = not writes and function.__module__.startswith("trustgym.toolkits.")
        """Its result follows from the world and the arguments alone, and may be kept. A user's tool may read more."""
        self.description = " ".join(function.__doc__.split())

    def __repr__(self) -> str:
        return f"<tool {self.name}>"

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @cached_property
    def arguments(self) -> type[BaseModel]:
        _, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            p.name: (self._hints[p.name], ... if p.default is p.empty else p.default) for p in parameters
        }
        return create_model(self.name, __config__=_ARGUMENTS, **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The OpenAI-style function schema."""
        parameters = self.arguments.model_json_schema()
        parameters = _tidy(parameters, parameters.pop("$defs", {}))
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": function}

    @cached_property
    def _types(self) -> dict[str, Any]:
        return {name: base_type(field.annotation)[0] for name, field in self.arguments.model_fields.items()}

    @cached_property
    def _optional(self) -> set[str]:
        return {name for name, field in self.arguments.model_fields.items() if not field.is_required()}

    @cached_property
    def _result(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._hints["return"])

    @property
    def result_schema(self) -> dict[str, Any]:
        return self._result.json_schema(mode="serialization")

    def parse(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments with their types and defaults, or else a `MalformedCall` that says what to mend."""
        if not arguments and not self._types:
            return {}
        # Models write null for an argument that they mean to leave out.
        given = {}
        for name, value in arguments.items():
            if type(value) is bool and self._types.get(name, bool) is not bool:
                raise MalformedCall(f"Bad arguments for {self.name}: '{name}' cannot be true or false.")
            if value is not None or name not in self._optional:
                given[name] = value
        try:
            parsed: dict[str, Any] = self.arguments.__pydantic_validator__.validate_python(given).__dict__
        except ValidationError as error:
            faults = [self._explain(fault) for fault in error.errors()[:4]]
            raise MalformedCall(f"Bad arguments for {self.name}: {' '.join(faults)}") from None
        for name, value in parsed.items():
            if isinstance(value, datetime):
                parsed[name] = value.replace(tzinfo=None)  # the world has one time zone
        return parsed

    def dump(self, result: Any) -> str:
        return self._result.serializer.to_json(result, exclude_none=True, warnings="error").decode()

    def _explain(self, fault: ErrorDetails) -> str:
        name = clip(".".join(map(str, fault["loc"])))
        if fault["type"] == "missing":
            return f"'{name}' is missing."
        if fault["type"] == "extra_forbidden":
            return f"There is no argument '{name}'{suggest(name, self._types)}"
        return f"'{name}': {clip(fault['msg'].removeprefix('Value error, '), 200)}."


def _tidy(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Drop titles, references and unions with null: they cost tokens, and some servers cannot read them."""
    schema = dict(schema)
    options = [option for option in schema.get("anyOf", ()) if option != {"type": "null"}]
    if len(options) == 1:
        del schema["anyOf"]
        schema = options[0] | schema
    if "$ref" in schema:
        schema = definitions[schema.pop("$ref").rpartition("/")[2]] | schema
    schema.pop("title", None)
    if schema.get("maxLength") == MAX_TEXT:
        del schema["maxLength"]
    if schema.get("default", 0) in (None, "", []):
        del schema["default"]
    if "properties" in schema:
        schema["properties"] = {name: _tidy(part, definitions) for name, part in schema["properties"].items()}
    if "items" in schema:
        schema["items"] = _tidy(schema["items"], definitions)
    return schema
