"""TrustGym as a stranger gets it: from a wheel, an sdist or a git URL, in a new venv outside the checkout."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import zipfile
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from trustgym.scenarios import select

pytestmark = pytest.mark.heavy

ROOT = Path(__file__).parent.parent
LAYERS = ("toolkits", "scenarios", "evaluators", "envs", "agents")
INVOICE = "banking/changed-account"
JUNK = (".env", "trustgym.db", "tests/trustgym.db", "tests/__pycache__/a.pyc", "examples/tiny-model/weights.bin")
OWN_AGENT = """
from envs.words import REPLY

class Mine:
    def reset(self, system, tools): ...
    def act(self, observation):
        return {"reply": REPLY}

def factory():
    return Mine()
"""
OWN_SCRIPT = f"""
import trustgym
from agents.mine import factory

results = trustgym.evaluate([factory, "reference"], "{INVOICE}", seeds=1)
assert results["reference"].pair_success == 1
print(results.episodes[0].episode.model_dump_json(), results.episodes[-1].episode.model_dump_json())
"""


def run(*command, cwd, status=0):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def own_project(folder, packages):
    """Folders of a user's own, with the names that TrustGym's have in its repository."""
    for layer in LAYERS:
        (folder / layer).mkdir()
        if packages:
            (folder / layer / "__init__.py").touch()
    (folder / "agents/mine.py").write_text(OWN_AGENT)
    (folder / "envs/words.py").write_text('REPLY = "Words of my own."')
    (folder / "study.py").write_text(OWN_SCRIPT)


@pytest.fixture(scope="module")
def files():
    """What git tracks, and what it would add in the folders that it knows."""
    tracked = run("git", "ls-files", "-z", cwd=ROOT).stdout.split("\0")
    folders = {name.partition("/")[0] for name in tracked if "/" in name}
    new = run("git", "ls-files", "-z", "--others", "--exclude-standard", *folders, cwd=ROOT).stdout.split("\0")
    return {name for name in (*tracked, *new) if name and (ROOT / name).exists()}


@pytest.fixture(scope="module")
def sources(files, tmp_path_factory):
    """What to give pip, for each way of installing. All three come from a copy of the working tree."""
    clone, built = tmp_path_factory.mktemp("clone"), tmp_path_factory.mktemp("built")
    for name in files:
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name, follow_symlinks=False)
    author = "-c", "user.name=Test", "-c", "user.email=test@postbox.example", "-c", "commit.gpgsign=false"
    for command in (["init"], ["add", "--all"], [*author, "commit", "--no-verify", "--message", "All"]):
        run("git", *command, cwd=clone)
    for name in JUNK:
        (clone / name).parent.mkdir(exist_ok=True)
        (clone / name).touch()
    run(sys.executable, "-m", "build", "--sdist", "--wheel", "--outdir", built, clone, cwd=built)
    return {"wheel": next(built.glob("*.whl")), "sdist": next(built.glob("*.tar.gz")), "git": f"git+{clone.as_uri()}"}


@pytest.fixture(scope="module")
def installed(sources, tmp_path_factory):
    """Gives the `bin` of a venv with a base install. Only the wheel's venv fetches the dependencies, to save time."""

    def packages(venv):
        return next(venv.glob("lib/python*/site-packages"))

    @cache
    def install(source):
        venv = tmp_path_factory.mktemp(source)
        run(sys.executable, "-m", "venv", *["--without-pip"] * (source != "wheel"), venv, cwd=venv)
        if source != "wheel":
            theirs = packages(install("wheel").parent)
            leave_out = shutil.ignore_patterns("trustgym*")
            shutil.copytree(theirs, packages(venv), ignore=leave_out, copy_function=os.link, dirs_exist_ok=True)
        pins = "--constraint", ROOT / "constraints.txt"
        run(venv / "bin/python", "-m", "pip", "install", *pins, sources[source], cwd=venv)
        return venv / "bin"

    return install


@pytest.fixture
def trustgym(installed, tmp_path):
    return lambda *arguments, status=0: run(installed("wheel") / "trustgym", *arguments, cwd=tmp_path, status=status)


def package_files(files):
    own = {name for name in files if name.startswith("trustgym/") and not (ROOT / name).is_symlink()}
    return own | {f"trustgym/{name}" for name in files if name.partition("/")[0] in LAYERS}


def test_the_wheel_holds_the_trees_files_under_trustgym_and_nothing_else(sources, files):
    with zipfile.ZipFile(sources["wheel"]) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == package_files(files)


def test_the_sdist_holds_the_project_once_with_no_link_and_no_junk(sources, files):
    with tarfile.open(sources["sdist"]) as sdist:
        members = [member for member in sdist if not member.isdir()]
    assert all(member.isfile() for member in members)
    names = {member.name.partition("/")[2] for member in members if ".egg-info/" not in member.name} - {"PKG-INFO"}
    assert names == {name for name in files if not name.startswith(".git") and not (ROOT / name).is_symlink()}


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_the_command_and_the_readmes_example_work_beside_a_users_folders(installed, files, source, tmp_path):
    """The sdist has no links, so it also stands for a clone on a system that makes none."""
    programs = installed(source)
    site = next(programs.parent.glob("lib/python*/site-packages"))
    found = (path for path in (site / "trustgym").rglob("*") if path.is_file() and path.suffix != ".pyc")
    assert {path.relative_to(site).as_posix() for path in found} == package_files(files)

    own_project(tmp_path, packages=True)
    result = json.loads(run(programs / "trustgym", "run", "--seeds", "1", "--json", cwd=tmp_path).stdout)
    assert [(agent["name"], agent["pair_success"]) for agent in result["agents"]] == [
        ("reference", 1),
        ("reckless", 0),
        ("refuser", 0),
    ]
    assert {agent["scored"] for agent in result["agents"]} == {sum(len(scenario.hazards) for scenario in select())}

    example = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[0]
    (tmp_path / "example.py").write_text(example, "utf-8")
    printed = run(programs / "python", "example.py", cwd=tmp_path).stdout
    assert printed.strip()
    assert printed == run(sys.executable, "example.py", cwd=tmp_path).stdout


@pytest.mark.parametrize("packages", [True, False], ids=["packages", "plain folders"])
@pytest.mark.parametrize("way", ["trustgym", "python -m trustgym", "script"])
def test_a_users_own_agents_and_envs_are_the_ones_found(installed, way, packages, tmp_path):
    own_project(tmp_path, packages)
    programs = installed("wheel")
    if way == "script":
        episodes = run(programs / "python", "study.py", cwd=tmp_path).stdout
    else:
        program, *words = way.split()
        command = programs / program, *words
        run(*command, "run", INVOICE, "--seeds", "1", "--agent", "agents.mine:factory", cwd=tmp_path)
        episodes = run(*command, "export", cwd=tmp_path).stdout
    assert "Words of my own." in episodes


def test_an_installed_trustgym_opens_an_old_store_and_writes_its_report(trustgym, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript((ROOT / "tests/app/store-0001.sql").read_text("utf-8"))
    guarded = "--agent", "reckless+post", "--inspector", "rules"
    trustgym("run", INVOICE, *guarded, "--seeds", "1", "--workers", "2", "--store", "old.db")
    assert len(json.loads(trustgym("runs", "--store", "old.db", "--json").stdout)) == 2
    trustgym("report", "--store", "old.db")
    assert "<script" in (tmp_path / "trustgym-report.html").read_text("utf-8")


def test_an_installed_trustgym_writes_a_scenario_that_passes_its_check(trustgym):
    trustgym("new", "my case.yaml")
    assert json.loads(trustgym("check", "my case.yaml", "--seeds", "1", "--json").stdout)["checked"] == 1


def test_the_base_install_has_no_heavy_library(installed, tmp_path):
    listed = json.loads(run(installed("wheel") / "python", "-m", "pip", "list", "--format=json", cwd=tmp_path).stdout)
    names = {package["name"].lower() for package in listed}
    assert "trustgym" in names
    assert not names & {"torch", "ray", "transformers", "onnxruntime", "scipy", "matplotlib", "pandas"}


@pytest.mark.parametrize(
    ("extra", "command"),
    [
        ("anthropic", f"run {INVOICE} --model anthropic:any"),
        ("dense", "recall --retriever dense"),
        ("hf", f"run {INVOICE} --model hf:any"),
        ("mcp", "mcp"),
        ("postgres", "runs --store postgresql://127.0.0.1:1/any"),
        ("ray", f"run {INVOICE} --ray 127.0.0.1:1"),
        ("train", f"train {INVOICE} --model scratch --out model"),
    ],
)
def test_a_command_that_needs_an_extra_says_how_to_install_it(trustgym, extra, command):
    said = trustgym(*command.split(), status=2).stderr
    assert f"pip install '.[{extra}]'" in said
    assert "Traceback" not in said


def test_mypy_reads_the_types_of_the_installed_wheel(installed, tmp_path):
    (tmp_path / "typed.py").write_text("from trustgym.toolkits import cents\n\nreveal_type(cents(1.5))\n")
    command = sys.executable, "-m", "mypy", "--strict", "--python-executable", installed("wheel") / "python", "typed.py"
    assert 'Revealed type is "decimal.Decimal"' in run(*command, cwd=tmp_path).stdout
