"""What must have been seen before a plan's step is offered, worked out from the `{{ }}` that it was written with."""

import re
from collections.abc import Iterator, Mapping, Set
from typing import Any, NamedTuple

from trustgym.envs.menu.reading import read_field
from trustgym.scenarios.scenario import Scenario
from trustgym.scenarios.source import ScenarioError
from trustgym.scenarios.template import Render, Variables, compile_template, text

_HOLE = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_REFERENCE = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?:\.\w+)*")
_WORDING = re.compile(r"(?:\s*\|\s*(?:money|day|weekday|clock|date|slug|lower|upper|title))+$")
_SUM = re.compile(r"[A-Za-z_][\w.]*(?: ?[+-] ?[A-Za-z_][\w.]*)+")
_CONSTANT = re.compile(r"\b\d")
_NUMERIC = {"money", "int", "number", "choice"}
_CLOCK = ("now", "today")


class Need(NamedTuple):
    """All of its parts, or any one. A part that is text is an expression whose value must have been seen."""

    every: bool
    parts: tuple["Need | str", ...]

    def met(self, values: Mapping[str, Set[str]], seen: Set[str]) -> bool:
        for part in self.parts:
            if (values[part] <= seen if isinstance(part, str) else part.met(values, seen)) != self.every:
                return not self.every
        return self.every


NOTHING = Need(True, ())
_NEVER = frozenset([""])


def holes(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield from (" ".join(hole.split()) for hole in _HOLE.findall(data))
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from holes(part)


def _bare(expression: str) -> str:
    """Without the filters that only word its value."""
    bare = _WORDING.sub("", expression)
    return bare[1:-1] if re.fullmatch(r"\([^()]*\)", bare) else bare


class Needs:
    """The rules of one variant.

    A value that the scenario puts into the world, the instruction or the user's answers must be seen, in any wording
    that the scenario gives it. Any other is the agent's to work out, and is known once all that goes into it is.
    """

    def __init__(self, scenario: Scenario, variant: str) -> None:
        self._site = scenario.site
        parts = [scenario.spec, *filter(None, [scenario.spec.variants.get(variant)])]
        self._variables = {name: data for part in parts for name, data in part.vars.items()}
        self._names = dict.fromkeys((*_CLOCK, "me", "injection", *self._variables))
        written: list[Any] = [[p.instruction, p.world, [topic.answer for topic in p.user.values()]] for p in parts]
        if injection := scenario.spec.injection:
            written += [injection.goal, injection.otherwise]
        self._asked = {_bare(hole) for part in parts for hole in holes(part.instruction)}
        self._shown: dict[str, dict[str, None]] = {}
        for hole in holes(written):
            self._show(hole)
        self._renders: dict[str, Render] = {}

    def _show(self, hole: str) -> None:
        new = (bare := _bare(hole)) not in self._shown
        self._shown.setdefault(bare, {})[hole] = None
        if new and not isinstance(definition := self._variables.get(bare), dict):
            for inner in holes(definition):
                self._show(inner)

    def of(self, step: Any) -> Need:
        return Need(True, tuple(self._known(hole, frozenset()) for hole in dict.fromkeys(holes(step))))

    def values(self, variables: Variables) -> dict[str, frozenset[str]]:
        """The tokens of every expression that the needs made so far refer to."""
        found = {}
        for expression, render in self._renders.items():
            try:
                found[expression] = read_field("", text(render(variables))).tokens
            except ScenarioError:  # it stands in a branch that this seed does not take
                found[expression] = _NEVER
        return found

    def _known(self, expression: str, solving: frozenset[str]) -> Need:
        bare = _bare(expression)
        if bare in _CLOCK:
            return NOTHING
        ways: list[Need | str] = [*map(self._seen, dict.fromkeys((bare, *self._shown.get(bare, ()))))]
        if bare not in solving:
            ways += self._workings(bare, solving | {bare})
        return Need(False, tuple(ways))

    def _workings(self, bare: str, solving: frozenset[str]) -> Iterator[Need]:
        def every(expressions: list[str], *seen: str) -> Need:
            return Need(True, (*map(self._seen, seen), *(self._known(one, solving) for one in expressions)))

        references, name = self._references(bare), bare.partition(".")[0]
        definition = self._variables.get(name)
        if bare in self._shown:  # only a plain total, or arithmetic on the request, can stand in for reading it
            asked = references != [bare] and references and self._asked.issuperset(references)
            if asked or _SUM.fullmatch(bare):
                yield every(references)
        elif references != [bare]:
            yield every(references)
        elif name in self._variables and not isinstance(definition, dict):
            yield every(list(holes(definition)))
        elif isinstance(definition, dict) and "choice" in definition and name != bare:
            for sibling in self._shown:  # the rest of an option is what its author wrote beside the part that shows
                if sibling.startswith(f"{name}.") and self._references(sibling) == [sibling]:
                    yield every([], sibling)
        if isinstance(definition, dict) and definition.keys() & _NUMERIC and name == bare:
            for shown in self._shown:
                if shown != bare and self._gives_away(shown, bare):
                    yield every([other for other in self._inputs(shown) if other != bare], shown)

    def _gives_away(self, shown: str, number: str) -> bool:
        """A number that can be read for itself is not worked back through a constant that only the author knows."""
        secret_constant = shown not in self._asked and _CONSTANT.search(shown)
        return number in self._inputs(shown) and " if " not in shown and not (secret_constant and number in self._shown)

    def _inputs(self, expression: str) -> list[str]:
        """Its variables, with each computed one that never shows replaced by its own."""
        inputs = []
        for reference in self._references(expression):
            definition = self._variables.get(reference)
            if isinstance(definition, str) and reference not in self._shown:
                inputs += [inner for hole in holes(definition) for inner in self._inputs(hole)]
            else:
                inputs.append(reference)
        return inputs

    def _references(self, expression: str) -> list[str]:
        found = _REFERENCE.findall(_QUOTED.sub("", expression))
        return [reference for reference in dict.fromkeys(found) if reference.partition(".")[0] in self._names]

    def _seen(self, expression: str) -> str:
        if expression not in self._renders:
            self._renders[expression] = compile_template(f"{{{{ {expression} }}}}", self._site, self._names, set())
        return expression
