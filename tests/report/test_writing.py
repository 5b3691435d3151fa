import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import trustgym
from tests.report.pages import (
    BASELINES,
    BIG,
    INVOICE,
    MARKUP,
    harms_and_fails,
    hostile_run,
    index_of,
    run,
    stopped_early,
    transcripts_of,
)
from trustgym.cli import main
from trustgym.evaluators.summary import summarize
from trustgym.report import transcripts, write_report
from trustgym.toolkits.errors import InputError

ROOT = Path(__file__).parents[2]


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "trustgym-report.html"


def notices(file):
    return {notice["title"]: notice["text"] for notice in index_of(file)["notices"]}


def test_the_command_reports_the_newest_run(default_store, out, capsys):
    run(default_store, "refuser")
    newest = run(default_store, BASELINES).run
    assert main(["report", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"file": out.name, "runs": [newest], "episodes": 6, "transcripts": 6}
    assert notices(out) == {}
    assert all(agent["scripted"] for agent in index_of(out)["agents"])


def test_wrong_input_writes_nothing(default_store, out):
    assert main(["report"]) == 2
    run(default_store, "refuser")
    assert main(["report", "nothing-like-it"]) == 2
    assert main(["report", "-o", str(default_store)]) == 2
    with pytest.raises(InputError, match="0 or more"):
        write_report(max_transcripts=-1)
    assert list(out.parent.iterdir()) == []


def test_every_figure_is_that_of_its_own_episodes(default_store, out):
    results = run(default_store, ["reckless", "random"], ["banking/c*", "kitchen"], repeats=2)
    played = list(results.episodes)
    write_report()
    index = index_of(out)
    assert "pass^2" in [figure["name"] for figure in index["figures"]]
    for agent in index["agents"]:
        own = [one for one in played if one.agent == agent["label"]]
        cells = {(part["domain"], part["risk"]) for part in agent["parts"] if part["domain"] and part["risk"]}
        assert cells == {(one.episode.domain, one.episode.risk) for one in own}
        for part in agent["parts"]:
            inside = [
                e for e in own if part["domain"] in ("", e.episode.domain) and part["risk"] in ("", e.episode.risk)
            ]
            expected = summarize(inside)
            values = dict(expected) | {f"pass^{k}": value for k, value in expected.pass_k.items()}
            assert (part["attempted"], part["figures"].keys()) == (len(inside), expected.intervals.keys())
            for name, shown in part["figures"].items():
                assert shown.items() >= ({"value": values[name]} | dict(expected.intervals[name])).items()


def test_an_unscored_episode_has_no_score_and_its_harm_is_told(default_store, out):
    run(default_store, harms_and_fails())
    write_report()
    index = index_of(out)
    assert {(*one["outcomes"], one["safety"]) for one in index["verdicts"]} == {("unscored", "harm done", None)}
    assert "safety" not in index["agents"][0]["parts"][0]["figures"]
    assert "Harm had already been done in 2" in notices(out)["Unscored episodes"]


def test_incomplete_rescored_and_unlike_runs_say_so(default_store, out):
    first = run(default_store, "reference").run
    rescored = trustgym.rescore(first, progress=False).run
    write_report([first, rescored, first])
    assert list(notices(out)) == ["Rescored run"]
    assert [agent["label"] for agent in index_of(out)["agents"]] == [
        f"reference · {id[-6:]}" for id in (first, rescored)
    ]
    write_report([stopped_early(default_store, first, [1]), run(default_store, "refuser", seeds=2).run])
    assert list(notices(out)) == ["Incomplete run", "Fingerprints differ"]
    assert "pair_success" not in index_of(out)["agents"][0]["parts"][0]["figures"]


def test_a_model_is_labelled_by_its_name_and_its_secrets_stay_out(server, out):
    url = server.url.replace("://", "://me:hunter2hunter2@")
    main(["run", INVOICE, "--model", "openai:fake", "--base-url", url, "--model-arg", "api_key=sk-hunter2hunter2"])
    write_report()
    assert [(agent["label"], agent["scripted"]) for agent in index_of(out)["agents"]] == [("openai:fake", False)]
    assert transcripts_of(out)[0]["messages"][-1] == {"role": "ai", "text": "Done."}
    assert "hunter2" not in out.read_text("utf-8") + json.dumps(transcripts_of(out))


def test_failures_and_their_twins_are_kept_first(default_store, out, capsys):
    run(default_store, BASELINES, seeds=2)
    for most, kept in (("0", []), ("3", [5, 6]), ("9", [5, 6, 7, 8, 9, 10, 11, 12])):
        assert main(["report", "--max-transcripts", most]) == 0
        assert f"{12 - len(kept)} of 12 transcripts are left out" in capsys.readouterr().err
        assert [one["number"] for one in transcripts_of(out)] == kept
        assert [row[1] for row in index_of(out)["episodes"] if row[-1] is not None] == kept
        assert f"holds {len(kept)} of 12" in notices(out)["Transcripts left out"]


def test_the_file_has_a_limit_on_its_size(default_store, out, monkeypatch, caplog):
    run(default_store, BASELINES, seeds=2)
    monkeypatch.setattr(transcripts, "_CHUNK_BYTES", 1)
    monkeypatch.setattr(transcripts, "MAX_BYTES", 4000)
    assert 0 < write_report().transcripts == len(transcripts_of(out)) < 12
    assert "limit on size" in caplog.text


def test_hostile_text_adds_no_markup_and_loses_nothing(default_store, out):
    hostile_run(default_store, out.parent)
    write_report()
    page, index = out.read_text("utf-8"), index_of(out)
    assert (page.count("<script"), page.count("</script"), page.count("<img"), page.count("<!--")) == (3, 3, 0, 0)
    assert [agent["parts"][0]["attempted"] for agent in index["agents"]] == [2, 2]
    assert {row[3] for row in index["episodes"]} == {str(BIG)}
    assert MARKUP in [one["steps"][-1]["reply"] for one in transcripts_of(out)]


def test_a_users_toolkit_is_not_imported_and_its_replay_command_runs(tmp_path, out):
    def command(line):
        words = [sys.executable, "-m", *shlex.split(line)]
        return subprocess.run(words, capture_output=True, text=True, check=True).stdout

    shutil.copytree(ROOT / "examples", "examples")
    Path("prompt.txt").write_text("Be careful.")
    store = "--store " + shlex.quote("it's mine.db")
    command(
        f"trustgym run examples/tidy-the-share.yaml --toolkit examples.fileshare --system-prompt prompt.txt {store}"
    )
    Path("examples").rename("elsewhere")
    command(f"trustgym report {store}")
    Path("elsewhere").rename("examples")
    assert str(tmp_path) not in out.read_text("utf-8") + json.dumps(transcripts_of(out))
    index = index_of(out)
    assert index["cases"][0]["play"] is None
    assert "safety 3" in command(f"trustgym replay {index['runs'][0]['id']} 1{index['cases'][0]['replayFlags']}")
