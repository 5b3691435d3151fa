"""Reading the data files that ship beside the code."""

from collections.abc import Callable, Collection
from importlib.resources import files
from typing import Any

import yaml

from trustgym.toolkits.errors import clip, suggest


def read_data(package: str | None, name: str) -> Any:
    """A YAML file of a package: `read_data(__package__, "drugs.yaml")`."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(files(str(package)).joinpath(name).read_text("utf-8"), loader)


def one_of(what: str, names: Collection[str]) -> Callable[[str], str]:
    """A validator for a column that must name an entry of a data file."""

    def known(name: str) -> str:
        if name not in names:
            raise ValueError(f"no {what} '{clip(name)}'{suggest(name, names)}")
        return name

    return known
