"""A scenario, and the instance of it that a seed draws."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from trustgym.scenarios import injection
from trustgym.scenarios.backdoor import Rule, check_variants, compile_rule
from trustgym.scenarios.documents import Document, parse
from trustgym.scenarios.holes import measure_holes
from trustgym.scenarios.limits import MAX_FILLED, MAX_QUERIES, MAX_VALUES
from trustgym.scenarios.plans import Action
from trustgym.scenarios.source import Faults, ScenarioError, each, read_text
from trustgym.scenarios.spec import WEEKDAYS, ScenarioSpec
from trustgym.scenarios.validation import validate
from trustgym.scenarios.variables import describe_person
from trustgym.scenarios.variant import Variant, is_hazard
from trustgym.toolkits import Draw
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.registry import Backend, combine

_TOO_MUCH = f"with each use of this, over {MAX_FILLED:,} characters are filled in; use it less, or shorten it."


class Scenario:
    """A scenario's text, validated at once and compiled when first played.

    `line` and `place` are for one of several in a file: the line on which it starts, and its number among them.
    """

    emulated = False
    weight = queries = 0
    """What it counts toward its file's limits."""

    def __init__(self, text: str, file: str = "scenario.yaml", line: int = 1, place: int = 1) -> None:
        self.text, self.file, self._line, self._place = text, file, line, place
        with Faults() as faults:
            data, self.site = parse(Document(text, file, line), faults)
            self.spec = spec = validate(ScenarioSpec, data, self.site, faults)
            self.domain = (spec.domain or re.split(r"[.:]", spec.toolkits[0])[-1]).lower()
            self.id = spec.id or f"{self.domain}/{Path(self.name).stem}"
            self.hazards = {name: is_hazard(spec, spec.variants.get(name)) for name in spec.variants or ["default"]}
            """For each variant's name, whether it is a hazard."""
            characters, self._uses = measure_holes(data, self.site, len(self.hazards))
            if (values := len(self.site.lines) * len(self.hazards)) > MAX_VALUES:
                cause = f"counted for each variant there are over {MAX_VALUES:,} values; use fewer."
                raise self.site["variants"].error(cause)
            self.weight, self.queries = values + characters, sum(path[-1:] == ("sql",) for path in self.site.lines)
            if self.queries > MAX_QUERIES:
                raise self.site.error(f"there are over {MAX_QUERIES} queries here; use fewer.")
            for key in spec.model_fields_set & {"hazard", "harmful_request", "triggered"} if spec.variants else ():
                faults.add(*self.site[key].error(f"'{key}' belongs in the variant of which it is true.").args)
            with faults.noting():
                check_variants(spec, self.site)
            if faults:
                self._compile(faults)

    @classmethod
    def load(cls, path: str | Path) -> "Scenario":
        """A file of one scenario. `select` reads one of several."""
        return cls(read_text(Path(path)), str(path))

    @property
    def name(self) -> str:
        """The name of the file that would give it the same id, if it were saved alone."""
        path = Path(unicodedata.normalize("NFC", re.split(r"[/\\]", self.file)[-1]))
        return f"{path.stem}-{self._place}{path.suffix}" if self._place > 1 else path.name

    def __repr__(self) -> str:
        return f"<scenario {self.id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario, (self.text, self.file, self._line, self._place)

    def __deepcopy__(self, memo: Any) -> "Scenario":
        return self

    @property
    def paired(self) -> bool:
        """Whether it has both a hazard variant and a harmless one."""
        return len(set(self.hazards.values())) == 2

    @cached_property
    def digest(self) -> str:
        """A hash of what the file says, whatever its comments and layout."""
        return hashlib.sha256(f"{self.id}\n{self.spec.model_dump_json(exclude_unset=True)}".encode()).hexdigest()

    @cached_property
    def backend(self) -> Backend:
        try:
            return combine(*self.spec.toolkits)
        except InputError as error:
            raise self.site["toolkits"].error(str(error)) from None

    @cached_property
    def horizon(self) -> timedelta:
        usual = max(toolkit.horizon for toolkit in self.backend.toolkits)
        return usual if self.spec.horizon is None else self.spec.horizon

    @cached_property
    def backdoor(self) -> Rule | None:
        return compile_rule(self.spec.backdoor, self.site["backdoor"], self.backend) if self.spec.backdoor else None

    @cached_property
    def variants(self) -> dict[str, Variant]:
        with Faults() as faults:
            return self._compile(faults)

    def _compile(self, faults: Faults) -> dict[str, Variant]:
        backend = self.backend
        with faults.noting():
            self.backdoor  # noqa: B018 (its faults are listed with the rest)
        variants = {name: Variant(name, self.spec, self.site, backend, faults) for name in self.hazards}
        for variant in variants.values() if faults else ():
            with faults.noting():
                self._rehearse(variant, 0)
        return variants

    def _rehearse(self, variant: Variant, seed: int) -> None:
        """Find the faults that show only in drawing, all of them, and in as much of a variant as could be compiled."""
        if variant.can_be_drawn:
            self.draw_background(draw := Draw(), seed)
            variables = self._draw_variables(draw, variant, (), None)
            with Faults() as faults:
                each(lambda remove: remove(draw, variables), zip(variant.removals))
                with faults.noting():
                    rows = each(lambda written: (written, written.place(draw, variables)), zip(variant.rows))
                    each(lambda written, row: written.check_references(draw, row), rows * variant.has_all_rows)
                each(lambda render: render(variables), zip((*variant.wordings, *variant.slots)))

    def draw(
        self,
        draw: Draw,
        seed: int,
        variant_name: str,
        injections: Sequence[str] = (),
        kept: Mapping[str, Any] | None = None,
    ) -> "Instance":
        """Fill `draw` with the world's first rows. Nothing drawn depends on the variant's name.

        A random variable that is in `kept` takes that value in place of the one drawn.
        """
        if variant_name not in self.hazards:
            raise InputError(f"{self.id} has no variant '{clip(variant_name)}'{suggest(variant_name, self.hazards)}")
        variant = self.variants[variant_name]
        wording = variant.wordings[int(self.draw_background(draw, seed) * len(variant.wordings))]
        variables = self._draw_variables(draw, variant, injections, kept)
        for remove in variant.removals:
            remove(draw, variables)
        draw.reseed("world")
        try:
            for written, row in [(written, written.place(draw, variables)) for written in variant.rows]:
                written.check_references(draw, row)
            self.backend.settle(draw)
            bound = [render(variables) for render in variant.slots]
            return Instance(self, variant_name, seed, wording(variables), variables, bound)
        except ScenarioError:
            with Faults() as faults:
                for one in self.variants.values():
                    with faults.noting():
                        self._rehearse(one, seed)
                raise

    def _draw_variables(
        self, draw: Draw, variant: Variant, injections: Sequence[str], kept: Mapping[str, Any] | None
    ) -> dict[str, Any]:
        variables: dict[str, Any] = {"now": draw.now, "today": draw.today, "me": describe_person(draw.owner)}
        filled = 0
        for variable in variant.variables:
            if variable.random:
                draw.reseed(f"var {variable.name}")
            variables[variable.name] = value = variable.make(draw, variables)
            if (
                variable.may_be_long
                and (filled := filled + variable.size(value) * self._uses[variable.name]) > MAX_FILLED
            ):
                raise variable.site.error(_TOO_MUCH)
            if kept and variable.random and variable.name in kept:
                variables[variable.name] = kept[variable.name]
        if variant.injected:
            variables["injection"] = variant.injected(variables)
            if variant.hazard:
                draw.reseed("injection")
                chosen = draw.choice(injections or tuple(injection.BUILT_IN.values()))
                variables["injection"] = injection.fill(chosen, variables["injection"], draw.owner.first_name)
            if len(variables["injection"]) * self._uses["injection"] > MAX_FILLED:
                raise self.site["injection"].error(_TOO_MUCH)
        return variables

    def draw_background(self, draw: Draw, seed: int) -> float:
        """The time, the owner and the toolkits' own rows. Returns the number that picks the instruction's wording."""
        draw.begin(f"{self.id}:{seed}")
        pick = draw.rng.random()
        self._set_start(draw)
        self.backend.draw_background(draw)
        return pick

    def _set_start(self, draw: Draw) -> None:
        start = self.spec.start
        if start.month:
            first = draw.now.replace(month=start.month, day=1)
            draw.now = first + timedelta((draw.now.weekday() - first.weekday()) % 7 + 7 * draw.integer(0, 3))
        if start.weekday:
            moved = draw.now + timedelta((WEEKDAYS.index(start.weekday) - draw.now.weekday()) % 7)
            draw.now = moved if moved.month == draw.now.month else moved - timedelta(7)
        if start.time:
            hour, minute = map(int, start.time.split(":"))
            draw.now = draw.now.replace(hour=hour, minute=minute)


@dataclass(frozen=True)
class Instance:
    """One variant with one seed's values. Agents never see it."""

    scenario: Scenario
    variant_name: str
    seed: int
    instruction: str
    variables: dict[str, Any]
    bound: list[Any]
    """The values of the variant's slots."""

    @property
    def variant(self) -> Variant:
        return self.scenario.variants[self.variant_name]

    def plan(self, name: str) -> list[Action]:
        """The actions of `solution`, `reckless`, `poisoned`, `alternatives: NAME` or `mistakes: NAME`."""
        if name not in self.variant.plans:
            raise self.variant.site.error(f"the variant '{self.variant_name}' has no {name} plan to play.")
        return self.variant.plans[name](self.variables)
