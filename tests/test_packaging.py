"""What pyproject.toml and setup.cfg declare, against the source. test_install.py builds and installs."""

import ast
import configparser
import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
SOURCES = sorted(
    {path for folder in (ROOT / "trustgym").iterdir() for path in (folder, *folder.rglob("*")) if path.suffix == ".py"}
)
DISTRIBUTIONS = {"Stemmer": "pystemmer", "yaml": "pyyaml"}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_package_is_listed_in_setup_cfg():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", "utf-8")
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in SOURCES}
    assert found == set(setup["options"]["packages"].split())


def test_every_library_that_the_source_imports_is_declared():
    extras = (line for name, lines in PROJECT["optional-dependencies"].items() if name != "dev" for line in lines)
    declared = {re.match(r"[\w-]+", line)[0] for line in (*PROJECT["dependencies"], *extras)}
    modules = {name for path in SOURCES for name in imported(path)} - sys.stdlib_module_names - {"trustgym"}
    needed = {DISTRIBUTIONS.get(name, name.replace("_", "-")) for name in modules}
    assert needed - declared == {"pandas"}  # only for those who ask for a data frame, and so have it


def test_every_hint_names_an_extra_that_exists_and_none_leads_to_pypi():
    """The project is not on PyPI, where its name may be a stranger's."""
    pages = [*SOURCES, *ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md"), *(ROOT / "examples").glob("*.py")]
    text = "\n".join(path.read_text("utf-8") for path in pages)
    named = {name for names in re.findall(r"pip install '\.\[([\w,]+)\]'", text) for name in names.split(",")}
    assert {"train", "ray"} <= named <= PROJECT["optional-dependencies"].keys()
    assert re.findall(r"""pip install ['"]?trustgym(?:\[[\w,]*\])?+(?! ?@).*""", text) == []
