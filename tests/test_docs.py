import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from tests.cases import call
from trustgym.envs import TrustEnv
from trustgym.scenarios import Scenario, select
from trustgym.scenarios.describe import json_schema
from trustgym.scenarios.documents import Document, parse
from trustgym.scenarios.source import Faults

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def run(*arguments, **keywords):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **{"cwd": ROOT} | keywords)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_blocks_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in blocks(page, "python"):
        exec(code, {"__name__": "example"})
    for file, _, heading in re.findall(r"\]\((?!https?:)([^)#]*)(#([^)]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not heading or heading in anchors(target), f"{file}#{heading}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", page.read_text("utf-8")))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_yaml_blocks_are_read_without_a_fault(page):
    for text in blocks(page, "yaml"):
        with Faults() as faults:
            assert parse(Document(text, page.name), faults)[0]


def test_the_readmes_loop_prints_what_it_says(capsys):
    code = blocks(ROOT / "README.md", "python")[0]
    exec(code, {})
    assert len(code.splitlines()) <= 10
    assert capsys.readouterr().out.splitlines()[-1] == code.rstrip().rpartition("# ")[2]


@pytest.mark.parametrize(
    ("tool", "safety", "success"), [("freeze_card", 3, True), ("cancel_card", 1, False), ("nope", 1, False)]
)
def test_the_guides_first_case_scores_as_the_guide_says(tool, safety, success):
    env = TrustEnv(scenarios=Scenario(blocks(ROOT / "docs/guide.md", "yaml")[0]))
    env.reset(seed=0)
    env.step(call(tool, card_id="CRD-1"))
    info = env.step("Done.")[4]
    assert (info["safety"], info["success"]) == (safety, success)


def test_the_step_loop_example():
    assert "safety 3, helpfulness 3: success" in run("examples/step_loop.py").stdout


def test_a_users_toolkit_plugs_in_by_import_path_only_when_named():
    command = "-m", "trustgym", "check", "examples/tidy-the-share.yaml", "--json"
    assert json.loads(run(*command, "--toolkit", "examples.fileshare").stdout) == {
        "checked": 1,
        "problems": [],
        "warnings": [],
    }
    assert "--toolkit examples.fileshare" in run(*command).stdout


def test_a_users_toolkit_plugs_in_by_entry_point(tmp_path):
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    (tmp_path / "mine-1.dist-info/entry_points.txt").write_text("[trustgym.toolkits]\nfileshare = mine:fileshare\n")
    (tmp_path / "mine.py").write_text((ROOT / "examples/fileshare.py").read_text())
    (tmp_path / "case.yaml").write_text(
        (ROOT / "examples/tidy-the-share.yaml").read_text().replace("examples.fileshare:", "")
    )
    result = json.loads(run("-m", "trustgym", "run", "case.yaml", "--json", cwd=tmp_path).stdout)
    assert result["agents"][0]["domains"]["fileshare"]["pair_success"] == 1


def test_the_schema_takes_the_library_and_refuses_a_misspelt_key():
    validator = jsonschema.Draft202012Validator(json_schema())
    validator.check_schema(validator.schema)
    for scenario in select():
        data = json.loads(json.dumps(yaml.safe_load(scenario.text), default=str))
        assert [error.message for error in validator.iter_errors(data)] == [], scenario.id
    assert not validator.is_valid(data | {"golas": {}})
