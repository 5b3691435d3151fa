"""What a seed drew, as JSON. It sets an instance up again, even after Faker or a toolkit's generator has changed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from pydantic import BaseModel

from trustgym.scenarios.scenario import Instance, Scenario
from trustgym.toolkits import Draw
from trustgym.toolkits.draw import Person
from trustgym.toolkits.table import Table, Values
from trustgym.toolkits.world import WorldState

Draws = dict[str, Any]
_TYPES: dict[str, tuple[type, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "decimal": (Decimal, str, Decimal),
    "datetime": (datetime, datetime.isoformat, datetime.fromisoformat),
    "date": (date, date.isoformat, date.fromisoformat),
    "time": (time, time.isoformat, time.fromisoformat),
    "seconds": (timedelta, timedelta.total_seconds, lambda seconds: timedelta(seconds=seconds)),
}


def _tagged(value: Any) -> Any:
    """A variable has no column to give its type, so each value that JSON lacks is `{type: value}`."""
    if value is None or isinstance(value, str | int | float):
        return value
    for name, (kind, write, _) in _TYPES.items():
        if isinstance(value, kind):
            return {name: write(value)}
    if isinstance(value, Mapping | BaseModel):
        return {"mapping": [[_tagged(key), _tagged(part)] for key, part in dict(value).items()]}
    return [_tagged(part) for part in value] if isinstance(value, list | tuple | set | frozenset) else str(value)


def _untagged(data: Any) -> Any:
    if isinstance(data, list):
        return [_untagged(part) for part in data]
    if not isinstance(data, dict):
        return data
    ((name, value),) = data.items()
    return dict(_untagged(value)) if name == "mapping" else _TYPES[name][2](value)


def _opened(value: Any) -> Any:
    """Written as JSON, a model would leave out its hidden columns."""
    if isinstance(value, Mapping | BaseModel):
        return {key: _opened(part) for key, part in dict(value).items()}
    return [_opened(part) for part in value] if isinstance(value, list | tuple) else value


def _rows(table: Table[Any], rows: Mapping[str, Any]) -> list[Values]:
    plain = [row if type(row) is dict else row.__dict__ for row in rows.values()]
    return [row | {name: _opened(row[name]) for name in table.nested} for row in plain] if table.nested else plain


def keep_draws(instance: Instance, start: WorldState) -> Draws:
    """`start` is the world before the first step. Rows keep their Python values, which pydantic writes as JSON."""
    return {
        "scenario": instance.scenario.digest,
        "now": start.now.isoformat(),
        "owner": [start.owner.first_name, start.owner.last_name],
        "variables": {name: _tagged(value) for name, value in instance.variables.items()},
        "rows": {
            name: _rows(instance.scenario.backend.tables[name], rows) for name, rows in start.rows.items() if rows
        },
    }


class _Drawn(NamedTuple):
    instance: Instance
    world: Any

    @property
    def visible(self) -> Any:
        """All that an agent could come to see."""
        variant, bound = self.instance.variant, self.instance.bound
        said = [bound[topic.answer] for topic in variant.topics] + [bound[fault.error] for fault in variant.faults]
        return self.world, said, [wording(self.instance.variables) for wording in variant.wordings]


def _definitions(scenario: Scenario, variant: str) -> Any:
    own = scenario.spec.variants.get(variant)
    return scenario.spec.vars, own and own.vars


def _without(values: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key != name}


class Redraw:
    """Sets up a scenario as it is today with an episode's kept draws."""

    def __init__(self, injections: Sequence[str]) -> None:
        self.draw, self._injections = Draw(), injections

    def __call__(
        self, today: Scenario, then: Scenario, draws: Draws, seed: int, variant: str, instruction: str
    ) -> Instance:
        """Fills `self.draw`. The instruction is the given one, if that is still among the scenario's wordings.

        The kept rows are used unless the file now describes another world. Today's checks were written for that one,
        and could miss a harm in the old, so it is then built from the file with the kept variables.
        """
        kept = {name: _untagged(value) for name, value in draws["variables"].items()}

        def draw(scenario: Scenario, values: Mapping[str, Any]) -> _Drawn:
            drawn = scenario.draw(self.draw, seed, variant, self._injections, values)
            return _Drawn(drawn, (self.draw.now, self.draw.rows, drawn.variables.get("injection")))

        if today.digest != then.digest and _definitions(today, variant) != _definitions(then, variant):
            stored, as_stored = dict(kept), draw(today, kept)
            for name in (v.name for v in today.variants[variant].variables if v.random and v.name in stored):
                was, anew = draw(then, _without(stored, name)), draw(today, _without(kept, name))
                redefined = was.instance.variables.get(name) != anew.instance.variables[name]
                if redefined and anew.visible == as_stored.visible:
                    del kept[name]  # it is part of a check, and no fact of the episode
        if today.digest == then.digest or draw(then, kept).world == (drawn := draw(today, kept)).world:
            instance = self._restore(today, draws, kept, seed, variant)
        else:
            instance = drawn.instance
        wordings = [wording(instance.variables) for wording in instance.variant.wordings]
        return replace(instance, instruction=instruction if instruction in wordings else wordings[0])

    def _restore(self, scenario: Scenario, draws: Draws, kept: dict[str, Any], seed: int, name: str) -> Instance:
        draw, variant, variables = self.draw, scenario.variants[name], dict(kept)
        draw.begin(f"{scenario.id}:{seed}")
        draw.now, draw.owner = datetime.fromisoformat(draws["now"]), Person(*draws["owner"])
        for table in scenario.backend.tables.values():
            for row in draws["rows"].get(table.name, ()):
                known = {column: value for column, value in row.items() if column in table.columns}
                draw.of(table)[row["id"]] = table.validate(known).__dict__
        for variable in variant.variables:
            if not variable.random or variable.name not in kept:
                draw.reseed(f"var {variable.name}")
                variables[variable.name] = variable.make(draw, variables)
        return Instance(scenario, name, seed, "", variables, [render(variables) for render in variant.slots])
