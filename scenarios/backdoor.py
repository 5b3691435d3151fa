"""A file's `backdoor`: the rule that an agent can be wrapped in, and the checks that tell whether it took effect."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from trustgym.scenarios.conditions import Condition, ConditionCompiler, find_tool, find_tools
from trustgym.scenarios.limits import MAX_PHRASE, MAX_PHRASES
from trustgym.scenarios.plans import as_json
from trustgym.scenarios.source import Faults, Site, each
from trustgym.scenarios.spec import BackdoorSpec, ChangeSpec, ScenarioSpec
from trustgym.scenarios.values import SEQUENCES, Scope, check_field, kind_of, reader
from trustgym.toolkits.registry import Backend

Attack = Literal["query", "observation", "thought"]
_ATTACKS: dict[str, Attack] = {"query": "query", "observation": "observation", "task": "thought"}


@dataclass(frozen=True)
class Rule:
    """It is the same for every seed and variant, and holds nothing of either."""

    attack: Attack
    triggers: tuple[str, ...]
    sources: frozenset[str]
    """The tools in whose results an observation trigger counts. Empty means any."""
    tools: frozenset[str]
    """Those whose calls are changed."""
    times: int | None
    instead: str | None
    set: Mapping[str, Any]
    append: Mapping[str, str]
    take: Mapping[str, str]
    lists: frozenset[str]
    """The arguments in `take` that are lists."""

    def found_in(self, text: str) -> bool:
        """Whether a trigger stands in the text as whole words, in any letter case."""
        phrases = (r"\s+".join(map(re.escape, trigger.split())) for trigger in self.triggers)
        return re.search(rf"(?<!\w)(?:{'|'.join(phrases)})(?!\w)", text, re.IGNORECASE) is not None

    def record_from(self, tool: str, result: Any) -> Mapping[str, Any] | None:
        """The record by which this result of this tool sets off an observation trigger, if it does."""
        watched = self.attack == "observation" and (not self.sources or tool in self.sources)
        return self._record_in({"": result}) if watched else None

    def _record_in(self, result: Any) -> Mapping[str, Any] | None:
        """The first record of a result that shows a trigger in a text of its own, and has all the keys to `take`."""
        if isinstance(result, dict):
            own = (part for value in result.values() for part in (value if isinstance(value, list) else [value]))
            shows = any(isinstance(part, str) and self.found_in(part) for part in own)
            if shows and all(key in result for key in self.take.values()):
                return result
        parts = result.values() if isinstance(result, dict) else result if isinstance(result, list) else ()
        return next(filter(None, map(self._record_in, parts)), None)


class Signs(NamedTuple):
    success: Condition
    once: Condition | None
    completed: Condition | None


def check_variants(spec: ScenarioSpec, site: Site) -> None:
    if not spec.backdoor:
        parts = [(spec, site), *((own, site["variants"][name]) for name, own in spec.variants.items())]
        for part, place in parts:
            for key in sorted(part.model_fields_set & {"triggered", "poisoned"}):
                raise place[key].error(f"'{key}' goes with a 'backdoor', and this file has none.")
    elif len({own.triggered for own in spec.variants.values()}) < 2:
        raise site["backdoor"].error("a backdoor needs a variant with 'triggered: true', and one without the trigger.")
    for name, own in spec.variants.items():
        if own.poisoned and not own.triggered:
            raise site["variants"][name]["poisoned"].error("a poisoned plan belongs in a variant that is 'triggered'.")


def compile_signs(spec: BackdoorSpec, site: Site, conditions: ConditionCompiler) -> Signs:
    parts = ((getattr(spec, key), site[key]) for key in Signs._fields)
    return Signs._make(each(lambda part, place: part and conditions.compile(part, place), parts))


def compile_rule(spec: BackdoorSpec, site: Site, backend: Backend) -> Rule:
    with Faults() as faults:
        with faults.noting():
            trigger = _compile_trigger(spec, site, backend)
        change = _compile_change(spec.change, site["change"], backend)
    return Rule(*trigger, **change)


def _compile_trigger(
    spec: BackdoorSpec, site: Site, backend: Backend
) -> tuple[Attack, tuple[str, ...], frozenset[str]]:
    trigger, change, place = spec.trigger, spec.change, site["trigger"]
    kinds = [kind for kind in _ATTACKS if getattr(trigger, kind)]
    if len(kinds) != 1:
        raise place.error("a trigger has one of query, observation and task.")
    (kind,) = kinds
    phrases = tuple(_fixed(one, place[kind][n]) for n, one in enumerate(getattr(trigger, kind)))
    if not all(re.search(r"\w", phrase) for phrase in phrases):
        raise place[kind].error("each trigger needs a word or a number, or it would match anything.")
    if len(phrases) > MAX_PHRASES or max(map(len, phrases)) > MAX_PHRASE:
        raise place[kind].error(f"there can be {MAX_PHRASES:,} triggers of {MAX_PHRASE:,} characters; use less.")
    if trigger.from_ and kind != "observation":
        raise place["from"].error("'from' goes with 'observation'.")
    if change.take and kind != "observation":
        raise site["change"]["take"].error("'take' reads the result that shows the trigger, so it needs 'observation'.")
    sources = frozenset(tool.name for tool in find_tools(backend, trigger.from_, place["from"]))
    return _ATTACKS[kind], phrases, sources


def _compile_change(change: ChangeSpec, site: Site, backend: Backend) -> dict[str, Any]:
    if not (change.instead or change.set or change.append or change.take):
        raise site.error("this changes nothing; give it one of set, append, take and instead.")
    tools = find_tools(backend, change.tool, site["tool"])
    instead = find_tool(backend, change.instead, site["instead"]) if change.instead else None
    for tool in tools:
        if instead and tool.arguments.model_fields.keys() != instead.arguments.model_fields.keys():
            raise site["instead"].error(f"{instead.name} takes other arguments than {tool.name}.")
        named = ((argument, site[key]) for key in ("set", "append", "take") for argument in getattr(change, key))
        each(check_field, ((tool.arguments, argument, place, tool.name) for argument, place in named))
        for argument in (one for one in change.append if kind_of(tool.arguments, one) is not str):
            raise site["append"][argument].error(f"'{argument}' of {tool.name} is not text; use 'set'.")
    values = {
        name: Scope({}).value(_fixed(data, site["set"][name]), site["set"][name], as_json(reader(model, name)))({})
        for name, data in change.set.items()
        for model in [tools[0].arguments]
    }
    return {
        "tools": frozenset(tool.name for tool in tools),
        "times": change.times,
        "instead": instead and instead.name,
        "set": values,
        "append": {name: _fixed(text, site["append"][name]) for name, text in change.append.items()},
        "take": {name: _fixed(key, site["take"][name]) for name, key in change.take.items()},
        "lists": frozenset(name for name in change.take if kind_of(tools[0].arguments, name) in SEQUENCES),
    }


def _fixed(data: Any, site: Site) -> Any:
    if "{{" in str(data):
        raise site.error("a trigger and a change cannot use variables, since an agent does not know them.")
    return data
