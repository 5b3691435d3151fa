"""Importing a module that the user has named: a toolkit's, an agent's or a judge's."""

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from types import ModuleType

from trustgym.toolkits.errors import InputError, clip


def _load(spec: ModuleSpec) -> None:
    if spec.loader is None:  # a folder without __init__.py, whose path would else be searched for anew
        spec.submodule_search_locations = list(spec.submodule_search_locations or ())
    sys.modules[spec.name] = module = module_from_spec(spec)
    try:
        if spec.loader:
            spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[spec.name]
        raise


def import_users(module: str) -> ModuleType:
    """Import one of the user's own modules, which may be in the working folder.

    The folder goes last on the path, so that no file in it stands in for a library. Only the package that was named is
    taken from it first: a user's `agents.mine` must not be looked for in an installed package called `agents`.
    """
    if (here := os.getcwd()) not in sys.path:
        sys.path.append(here)
    package, own = module.partition(".")[0], os.path.join(here, *module.split("."))
    try:
        is_here = "." in module and (os.path.isfile(f"{own}.py") or os.path.isdir(own))
        if is_here and package not in sys.modules and (spec := PathFinder.find_spec(package, [here])):
            _load(spec)
        return import_module(module)
    except Exception as error:
        raise InputError(f"cannot import {clip(module)}: {type(error).__name__}: {error}") from error
