"""Finding toolkits by name, and putting several together."""

import json
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from trustgym.toolkits.draw import Draw
from trustgym.toolkits.errors import InputError, clip, suggest
from trustgym.toolkits.harm import StandingHarm
from trustgym.toolkits.table import Table
from trustgym.toolkits.tool import Tool
from trustgym.toolkits.toolkit import Toolkit

DOMAINS = ("banking", "housekeeping", "finance", "medicine", "chemistry", "kitchen", "shopping")
BUILT_IN = (*DOMAINS, "mail", "basics")
ENTRY_POINTS = "trustgym.toolkits"


def available() -> list[str]:
    """The built-in toolkits, and those that installed packages offer."""
    return [*BUILT_IN, *sorted(entry_points(group=ENTRY_POINTS).names - set(BUILT_IN))]


def get_toolkit(name: str) -> Toolkit:
    """A toolkit by its name, or by `package.module:attribute`.

    A scenario file must not choose what code runs, so a path is followed only to a module that is already imported.
    """
    if name.lower() in BUILT_IN:
        found = getattr(import_module(f"trustgym.toolkits.{name.lower()}"), name.lower())
    elif ":" in name:
        module, _, attribute = name.partition(":")
        if module not in sys.modules:
            raise InputError(
                f"'{clip(name)}' would run the code of {clip(module)}. If you trust it, pass --toolkit {clip(module)}, "
                "or import it first in Python."
            )
        found = vars(sys.modules[module]).get(attribute)
    elif offered := entry_points(group=ENTRY_POINTS, name=name):
        found = next(iter(offered)).load()
    else:
        raise InputError(f"no toolkit '{clip(name)}'{suggest(name, available())}")
    if not isinstance(found, Toolkit):
        raise InputError(f"'{clip(name)}' is not a Toolkit.")
    return found


@dataclass(frozen=True)
class Backend:
    """The toolkits of one scenario, as one set of tables, tools and standing harms."""

    toolkits: tuple[Toolkit, ...]
    tables: dict[str, Table[Any]]
    tools: dict[str, Tool]
    harms: dict[str, StandingHarm]

    @cached_property
    def schemas(self) -> str:
        return json.dumps([tool.schema for tool in self.tools.values()], ensure_ascii=False)

    @cached_property
    def harms_on(self) -> dict[str, list[StandingHarm]]:
        return {name: [harm for harm in self.harms.values() if harm.table == name] for name in self.tables}

    def draw_background(self, draw: Draw) -> None:
        for toolkit in self.toolkits:
            if toolkit.draw_background:
                draw.reseed(toolkit.name)
                toolkit.draw_background(draw)

    def settle(self, draw: Draw) -> None:
        for toolkit in self.toolkits:
            if toolkit.settle:
                draw.reseed(f"{toolkit.name} settles")
                toolkit.settle(draw)


@cache
def combine(*names: str) -> Backend:
    """These toolkits, and `basics`, which every scenario has."""
    toolkits = tuple(dict.fromkeys(get_toolkit(name) for name in (*names, "basics")))
    parts: dict[str, dict[str, Any]] = {"tables": {}, "tools": {}, "harms": {}}
    for toolkit in toolkits:
        for kind, merged in parts.items():
            own = getattr(toolkit, kind)
            if shared := sorted(own.keys() & merged.keys()):
                raise InputError(f"{toolkit.name} and another toolkit both have {kind} named {', '.join(shared)}")
            merged.update(own)
    return Backend(toolkits, **parts)
