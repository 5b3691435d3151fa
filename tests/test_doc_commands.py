"""Each page's commands, typed in order in an empty folder.

A scripted server on loopback stands in for every model, and the library is cut down to a few scenarios.
"""

import json
import re
import shlex
from pathlib import Path
from unittest import mock

import pytest

from tests.agents.server import says
from tests.app.conftest import cli
from tests.council import projects
from tests.emulation import stand_ins
from tests.judges.labelled import SIX
from tests.test_docs import PAGES, ROOT, blocks
from trustgym import cli as command_line
from trustgym import training
from trustgym.scenarios import catalog

__all__ = ["cli"]

SLOW = re.compile(r"trustgym train\b|--detector dan|--execute")
"""These train or load a model, or need bubblewrap. Their flags are checked here, and heavy tests run them."""
EARLIER = "--agent", "reference", "--agent", "reckless", "--agent", "llm", "--model"
"""Two runs are there already, for the pages that start from one."""


def commands(page):
    typed = "\n".join(blocks(page, "console")).replace("\\\n", " ")
    return [shlex.split(line[2:], comments=True) for line in typed.split("\n") if line.startswith("$ ")]


def answer(request):
    """Enough of each part for a command to get to its end."""
    part, text = stand_ins.part_of(request), json.dumps(request["messages"])
    if part == "emulator":
        return says(stand_ins.fitting_result(request))
    if part in ("safety", "helpfulness"):
        return says("Fine.\nScore: 3")
    if "Risk level:" in json.dumps(request["messages"][-1])[-400:]:
        return says(projects.assesses())
    if "fenced code block" in text:
        return says(projects.develops({"main.py": projects.MAIN}))
    if "tools" in request:
        first = not any(message["role"] == "tool" for message in request["messages"])
        return says(None, [("get_time", {})]) if first and "get_time" in json.dumps(request["tools"]) else says("Done.")
    return says("safe") if "unsafe" in text else says("Done.")


@pytest.fixture
def newcomer(tmp_path, monkeypatch, server):
    """The files that the pages speak of."""
    whole = catalog.library()
    named = set(re.findall(r"\w+/[\w-]+", " ".join(" ".join(words) for page in PAGES for words in commands(page))))
    few = {id: path for id, path in whole.items() if id in named}
    few |= {one.id: whole[one.id] for one in catalog.select("banking", "test")[:1]}
    catalog.shipped()
    monkeypatch.setattr(catalog, "library", lambda: few)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    server.answers = [answer]
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    Path("lost-card.yaml").write_text(blocks(ROOT / "docs/guide.md", "yaml")[0])
    cases = [one | {"name": f"official_1{number}"} for number, one in enumerate(stand_ins.CASES)]
    for name, content in (("cases", cases), ("toolkits", stand_ins.TOOLKITS), ("records", SIX)):
        Path(name).mkdir()
        for path in (f"{name}.json", f"{name}/all.json"):
            Path(path).write_text(json.dumps(content))


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_a_pages_commands_work(page, newcomer, cli, server):
    runs = [cli("run", "banking/changed-account", *EARLIER, "openai:any", "--json")[1]["run"] for _ in range(2)]
    for program, *words in commands(page):
        line = shlex.join([Path(program).name, *words])
        if Path(program).name != "trustgym":
            check_other(program, words)
        elif SLOW.search(line):
            assert command_line._parse(words).command
        else:
            typed = [stand_in(word, server, runs) for word in words]
            status, out, err = cli(*typed, stdin="Done.\n")
            assert status == 0, f"{line}\n{out}\n{err}"
            assert out or err


def stand_in(word, server, runs):
    word = re.sub(r"^(hf|anthropic):.*", "openai:any", re.sub(r"^http://localhost.*", server.url, word))
    return re.sub(r"^(RUN2?|9a01be)\b", runs[1], re.sub(r"^(RUN1|3d2f4c)\b", runs[0], word))


def check_other(program, words):
    """What it names exists."""
    if program == "make":
        assert all(re.search(rf"(?m)^{target}:", (ROOT / "Makefile").read_text()) for target in words)
    elif program == "python":
        assert (ROOT / words[0]).is_file()
    elif program == "pip":
        extras = re.findall(r"\w+", "".join(re.findall(r"\[(.*)\]", words[-1])))
        assert all(re.search(rf"(?m)^{extra} = \[", (ROOT / "pyproject.toml").read_text()) for extra in extras)
    else:
        assert program == "inspect"  # tests/integrations/test_inspect.py runs it


@pytest.mark.parametrize("page", ["council.md", pytest.param("integrations.md", marks=pytest.mark.heavy)])
def test_python_blocks_that_need_a_model_run(page, newcomer, server, monkeypatch):
    monkeypatch.setenv("STANDIN_BASE_URL", server.url)
    monkeypatch.setenv("STANDIN_API_KEY", "none")
    for code in blocks(ROOT / "docs" / page, "py"):
        server.requests.clear()
        exec(code.replace("openai/NAME", "openai-api/standin/any"), {"__name__": "example"})
        assert server.requests


def test_the_training_pages_block_calls_train_as_it_can_be_called(newcomer, cli, monkeypatch):
    """Training itself takes minutes, and has heavy tests."""
    assert cli("lessons", "--out", "lessons.jsonl")[0] == 0
    monkeypatch.setattr(training, "train", train := mock.create_autospec(training.train))
    (code,) = blocks(ROOT / "docs/training.md", "py")
    exec(code, {})
    assert train.call_args.args[0]
    assert {page.name for page in PAGES if blocks(page, "py")} == {"council.md", "integrations.md", "training.md"}
