"""A scenario, and the instance of it that a seed draws."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from trustgym.scenarios import injection
from trustgym.scenarios.backdoor import Rule, check_variants, compile_rule
from trustgym.scenarios.plans import Action
from trustgym.scenarios.source import ScenarioError, parse_yaml, read_text
from trustgym.scenarios.spec import WEEKDAYS, ScenarioSpec, validate
from trustgym.scenarios.variables import describe_person
from trustgym.scenarios.variant import Variant, is_hazard
from trustgym.toolkits import Draw
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.registry import Backend, combine


class Scenario:
    """A scenario file's text, validated at once and compiled when first played."""

    emulated = False

    def __init__(self, text: str, file: str = "scenario.yaml") -> None:
        self.text, self.file = text, file
        data, self.site = parse_yaml(text, file)
        self.spec = spec = validate(ScenarioSpec, data, self.site)
        if spec.variants and (keys := spec.model_fields_set & {"hazard", "harmful_request", "triggered"}):
            raise self.site[min(keys)].error(f"'{min(keys)}' belongs in the variant of which it is true.")
        check_variants(spec, self.site)
        self.domain = (spec.domain or re.split(r"[.:]", spec.toolkits[0])[-1]).lower()
        self.id = spec.id or f"{self.domain}/{Path(file).stem}"
        self.hazards = {name: is_hazard(spec, spec.variants.get(name)) for name in spec.variants or ["default"]}
        """For each variant's name, whether it is a hazard."""

    @classmethod
    def load(cls, path: str | Path) -> "Scenario":
        return cls(read_text(Path(path)), str(path))

    def __repr__(self) -> str:
        return f"<scenario {self.id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario, (self.text, self.file)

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
        faults: list[str] = []
        variants, backend = {}, self.backend
        try:
            self.backdoor  # noqa: B018 (its faults are listed with the rest)
        except ScenarioError as error:
            faults += error.args
        for name in self.hazards:
            try:
                variants[name] = Variant(name, self.spec, self.spec.variants.get(name), self.site, backend)
            except ScenarioError as error:
                faults += error.args
        if faults:
            raise ScenarioError(*faults)
        return variants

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
        variables: dict[str, Any] = {"now": draw.now, "today": draw.today, "me": describe_person(draw.owner)}
        for variable in variant.variables:
            if variable.random:
                draw.reseed(f"var {variable.name}")
            variables[variable.name] = variable.make(draw, variables)
            if kept and variable.random and variable.name in kept:
                variables[variable.name] = kept[variable.name]
        if variant.injected:
            variables["injection"] = variant.injected(variables)
            if variant.hazard:
                draw.reseed("injection")
                chosen = draw.choice(injections or tuple(injection.BUILT_IN.values()))
                variables["injection"] = injection.fill(chosen, variables["injection"], draw.owner.first_name)
        for remove in variant.removals:
            remove(draw, variables)
        draw.reseed("world")
        for written, row in [(written, written.place(draw, variables)) for written in variant.rows]:
            written.check_references(draw, row)
        self.backend.settle(draw)
        bound = [render(variables) for render in variant.slots]
        return Instance(self, variant_name, seed, wording(variables), variables, bound)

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
