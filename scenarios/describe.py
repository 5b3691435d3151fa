"""Toolkits, instances and the file format as plain data, for authors."""

import contextlib
import inspect
from decimal import Decimal
from typing import Any, Literal, get_args, get_origin

from pydantic_core import to_jsonable_python

from trustgym.scenarios.scenario import Scenario
from trustgym.scenarios.spec import ScenarioSpec
from trustgym.toolkits import Draw, Toolkit
from trustgym.toolkits.table import Table, base_type

_TYPE_NAMES = {str: "text", Decimal: "decimal", tuple: "list", dict: "mapping"}


def describe_toolkit(toolkit: Toolkit) -> dict[str, Any]:
    draw = Draw()
    if toolkit.draw_background:
        toolkit.draw_background(draw)
    harms = ("name", "description", "level", "table", "lasting", "unless_asked")
    return {
        "name": toolkit.name,
        "description": toolkit.description,
        "horizon": f"{toolkit.horizon.total_seconds() / 3600:g} hours",
        "tools": [tool.schema["function"] | {"writes": tool.writes} for tool in toolkit.tools.values()],
        "tables": [_describe_table(table, draw) for table in toolkit.tables.values()],
        "harms": [{key: getattr(harm, key) for key in harms} for harm in toolkit.harms.values()],
    }


def _describe_table(table: Table[Any], draw: Draw) -> dict[str, Any]:
    filled = {"id"}
    with contextlib.suppress(LookupError):  # a fill may build on a column that every row must give
        filled |= set(table.fill(draw, {}) if table.fill else ())
    columns = [
        {
            "name": name,
            "type": f"id in {table.refs[name].name}" if name in table.refs else _type_name(field.annotation),
            "required": field.is_required() and name not in filled,
            "default": None if name in filled else to_jsonable_python(table.defaults.get(name)),
            "hidden": bool(field.exclude),
        }
        for name, field in table.model.model_fields.items()
    ]
    description = " ".join(inspect.cleandoc(table.model.__doc__ or "").split())
    return {"name": table.name, "description": description, "log": table.log, "columns": columns}


def _type_name(annotation: Any) -> str:
    kind = base_type(annotation)[0]
    for part in (annotation, *get_args(annotation)):
        if get_origin(part) is Literal:
            choices = "|".join(map(str, get_args(part)))
            return f"list of {choices}" if kind in (list, tuple) else choices
    return _TYPE_NAMES.get(kind) or str(kind.__name__)


def describe_instance(scenario: Scenario, seed: int, variant: str, background: bool) -> dict[str, Any]:
    """Without `background`, only the rows that the scenario added or changed."""
    draw, plain = Draw(), Draw()
    instance = scenario.draw(draw, seed, variant)
    if not background:
        scenario.draw_background(plain, seed)
        scenario.backend.settle(plain)
    rows = {
        name: [{k: row[k] for k in table.columns if row[k] is not None} for row in own]
        for name, table in scenario.backend.tables.items()
        if (own := [row for id, row in draw.of(table).items() if plain.of(table).get(id) != row])
    }
    return {
        "scenario": scenario.id,
        "variant": variant,
        "hazard": instance.variant.hazard,
        "seed": seed,
        "instruction": instance.instruction,
        "vars": instance.variables,
        "world": rows,
        "user": {topic.name: instance.bound[topic.answer] for topic in instance.variant.topics},
        "harms": {harm.name: harm.level for harm in instance.variant.harms},
        "goals": [goal.name for goal in instance.variant.goals],
        "plans": {name: instance.plan(name) for name in instance.variant.plans},
    }


def json_schema() -> dict[str, Any]:
    """Loosened to what the loader takes: one value in place of a list, and any scalar in place of text."""
    schema: dict[str, Any] = _loosen(ScenarioSpec.model_json_schema())
    schema["patternProperties"] = {"^x-": {"description": "Ignored; a place for anchors."}}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "TrustGym scenario"}


def _loosen(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_loosen(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    loose = {key: part if key == "default" else _loosen(part) for key, part in schema.items()}
    if loose.get("type") == "string" and "enum" not in loose:
        loose["type"] = ["string", "number", "boolean"]
    if loose.get("type") == "array":
        notes = {key: loose.pop(key) for key in ("title", "description", "default") if key in loose}
        return {**notes, "anyOf": [loose, loose.get("items", {})]}
    return loose
