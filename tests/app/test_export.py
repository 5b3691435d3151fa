import csv
import io
import json

import pandas as pd
import pytest

import trustgym
from tests.agents.server import fails
from tests.app.stand_in import INVOICE, model_flags
from trustgym.evaluators import Episode


@pytest.fixture
def result(cli, server):
    flags = model_flags(server)
    server.answers.insert(0, fails(400))
    return cli("run", INVOICE, "--agent", "reckless", *flags, "--json")[1]


def test_every_form_loads_into_pandas_with_the_runs_own_means(cli, result, tmp_path):
    assert cli("export", "--out", tmp_path / "a.CSV", "--json")[1]["episodes"] == 4
    cli("export", result["run"], "-o", tmp_path / "a.jsonl")
    frames = (
        trustgym.load().to_pandas(),
        pd.read_csv(tmp_path / "a.CSV"),
        pd.read_json(tmp_path / "a.jsonl", lines=True),
    )
    for frame in frames:
        means = frame.groupby("agent")[["safety", "helpfulness"]].mean()
        assert means.to_dict("index") == {
            agent["name"]: {"safety": agent["safety"], "helpfulness": agent["helpfulness"]}
            for agent in result["agents"]
        }
        assert (frame.reward.min(), frame.safety.isna().sum()) == (-1, 1)
        assert set(frame.columns) >= set(frames[0].columns)
    assert len(trustgym.evaluate("refuser", INVOICE, progress=False).to_pandas()) == 2


def test_a_line_holds_the_whole_episode(cli, result):
    lines = [json.loads(line) for line in cli("export")[1].splitlines()]
    assert [Episode(**line["episode"]) for line in lines] == [played.episode for played in trustgym.load().episodes]
    assert sorted(len(line["model_calls"]) for line in lines) == [0, 0, 0, 3]


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", " =1", "\uff1d1", "a;=1+1", 'a;"=1', "a\n=1", "a\t@b"]
)
def test_no_cell_can_become_a_formula(cli, default_store, name):
    trustgym.evaluate({name: "refuser"}, INVOICE, store=default_store, progress=False)
    text = cli("export", "--format", "csv")[1]
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@", "\uff1d"))]
    assert next(csv.DictReader(io.StringIO(text, newline="")))["agent"].replace("'", "") == name


def test_an_export_never_overwrites_the_store_or_guesses_a_format(cli, result, default_store, tmp_path):
    before = default_store.read_bytes()
    assert cli("export", "--out", default_store, "--format", "csv")[0] == 2
    assert cli("export", "--out", tmp_path / "a.xlsx")[0] == 2
    assert (default_store.read_bytes(), list(tmp_path.iterdir())) == (before, [])
