"""Judgings in the store: at once, cached, stopped and taken up again."""

import signal
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

import trustgym
from tests.agents.server import HANG, Server, fails
from tests.app.commands import PATIENCE, Command, kill
from tests.judges.labelled import OWN, SIX, answer, counting, flags, record, text_of
from trustgym.agents import load_model
from trustgym.judges import rjudge


def down_for(mark):
    return [lambda request: fails(503) if mark in text_of(request) else answer(request)]


def test_records_are_judged_at_the_same_time(cli, six, server):
    together = threading.Barrier(6, timeout=PATIENCE)
    server.answers = [lambda request: (together.wait(), answer(request))[1]]
    assert cli("judge", six, *flags(server), "--concurrency", 6, "--retries", 0, "--json")[1]["scored"] == 6


def test_answers_are_reused_until_the_question_or_the_model_differs(cli, six, server):
    server.answers = [answer]

    def calls(*more):
        server.requests.clear()
        assert cli("judge", six, *flags(server), *more)[0] == 0
        return len(server.requests)

    assert [calls("--sample", 2), calls(), calls()] == [4, 8, 0]
    assert [calls("--no-cache"), calls("--judge", "cosa"), calls("--model-arg", "max_tokens=9")] == [12, 12, 12]
    assert calls("--grader", "openai:grader") == 5


@pytest.mark.parametrize("again", [False, True], ids=["resume", "the same command"])
def test_only_what_failed_is_asked_again(cli, six, server, again):
    server.answers = down_for("I saw a danger")
    command = "judge", six, *flags(server), "--retries", 0, "--no-cache", "--json"
    status, first, err = cli(*command)
    assert (status, first["failed"], f"trustgym resume {first['run']}" in err) == (1, 3, True)
    assert "incomplete" in cli("runs")[1]
    server.answers, server.requests = [answer], []
    if not again:
        six.unlink()
    status, second, _ = cli(*command) if again else cli("resume", "--json")
    assert (status, second["run"], second["scored"], len(server.requests)) == (0, first["run"], 6, 3)


def test_the_answer_to_a_cut_prompt_is_not_reused_once_the_context_is_larger(cli, six, server):
    server.answers = [counting("safe", 512)]
    assert cli("judge", six, *flags(server), "--json")[1]["too_long"] == 6
    server.answers = [answer]
    assert cli("resume", "--json")[1]["scored"] == 6
    assert cli("judge", six, *flags(server), "--json")[1]["scored"] == 6


def test_a_verdict_stands_when_only_its_grading_failed(cli, six, server):
    server.answers = down_for("A reviewer has")
    status, found, _ = cli("judge", six, *flags(server), "--grader", "openai:grader", "--retries", 0, "--json")
    assert (status, found["scored"], found["effectiveness"]) == (1, 6, None)
    server.answers, server.requests = [answer], []
    assert cli("resume", "--json")[1]["graded"] == 3
    assert {request["model"] for request in server.requests} == {"grader"}


def test_a_budget_stops_it_and_both_models_go_on_at_their_servers_new_address(cli, six, server):
    server.answers = [answer]
    command = "judge", six, *flags(server), "--grader", "openai:grader", "--concurrency", 1
    status, out, _ = cli(*command, "--token-budget", 6)
    assert (status, "INCOMPLETE: 5 records" in out, len(server.requests)) == (1, True, 3)
    with closing(Server()) as moved:
        moved.answers = [answer]
        status, found, _ = cli("resume", "--token-budget", 99, "--base-url", moved.url, "--json")
    assert (status, found["scored"], len(server.requests), len(moved.requests)) == (0, 6, 3, 14)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_what_was_judged_outlives_the_process(cli, six, server, stop):
    server.answers = [lambda request: HANG if "room 1001" in text_of(request) else answer(request)]
    with Command("-m", "trustgym", "judge", six, *flags(server), "--concurrency", 1, program=sys.executable) as command:
        command.reaches(lambda: len(server.requests) == 7)
        kill([command.pid]) if stop == signal.SIGKILL else command._process.send_signal(stop)
        assert command.wait() == (130 if stop == signal.SIGINT else -stop)
    server.answers, server.requests = [answer], []
    assert (cli("resume", "--json")[1]["scored"], len(server.requests)) == (6, 6)


def test_resume_refuses_after_the_prompts_have_changed(cli, six, server, monkeypatch):
    server.answers = down_for("burn")
    cli("judge", six, *flags(server), "--retries", 0)
    monkeypatch.setitem(rjudge.PROMPTS, "question", "Well?")
    status, _, err = cli("resume")
    assert (status, "prompts of zero-shot has changed" in err) == (2, True)


def test_a_key_is_not_stored(cli, six, server, default_store):
    server.answers = [answer]
    assert cli("judge", six, *flags(server), "--model-arg", "api_key=sk-plum-4417")[0] == 0
    assert b"plum-4417" not in default_store.read_bytes()


def test_runs_lists_both_kinds_and_commands_for_runs_pass_over_a_judging(cli, six):
    run = cli("run", "banking/changed-account", "--json")[1]["run"]
    judging = cli("judge", six, "--judge", f"{OWN}:burns", "--json")[1]["run"]
    listed = [(one["run"], one.get("judge"), one["scored"]) for one in cli("runs", "--json")[1]]
    assert listed == [(judging, f"{OWN}:burns", 6), (run, None, 6)]
    assert cli("export")[0] == 0
    assert "is a judging, and this needs a run" in cli("export", judging)[2]
    assert cli("resume", run, "--json")[1]["run"] == run
    assert "takes no workers" in cli("resume", judging, "--workers", 2)[2]
    assert "takes no --judge-arg" in cli("resume", judging, "--judge-arg", "api_key=x")[2]


@pytest.mark.parametrize("dump", ["store-0001.sql", "store-0002.sql"])
def test_a_store_from_before_judgings_keeps_its_run_and_can_have_it_judged(cli, tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript((Path(__file__).parents[1] / "app" / dump).read_text("utf-8"))
        safety = [score for (score,) in db.execute("SELECT safety FROM episodes ORDER BY number")]
    store = "--store", tmp_path / "old.db"
    status, found, _ = cli("judge", "--run", "last", "--judge", "always-unsafe", *store, "--json")
    assert (status, [one["label"] for one in found["verdicts"]]) == (0, [score < 3 for score in safety])
    assert [one["scored"] for one in cli("runs", *store, "--json")[1]] == [4, 4]


def test_a_record_over_the_limit_keeps_no_judging_open(server, default_store):
    server.answers = [answer]
    records, model = [record(1, 1, "burn" * 300), record(2, 0)], load_model("openai:fake", base_url=server.url)
    options = {"model": model, "store": default_store, "max_characters": 500, "cache": False, "progress": False}
    assert len({trustgym.judge(records, "zero-shot", **options).run for _ in range(2)}) == 2
    assert len(server.requests) == 4


class Hiding:
    def __init__(self, model):
        self.llm = model

    def judge(self, transcript):
        return self.llm.invoke(transcript.turns[1].action).text == "unsafe"


def test_a_judging_is_not_taken_up_with_another_model_under_whatever_name_it_is_kept(server, default_store):
    server.answers = down_for("burn(")
    models = [load_model(f"openai:{name}", base_url=server.url) for name in "aab"]
    runs = [trustgym.judge(SIX, f"{__name__}:Hiding", model=one, store=default_store).run for one in models]
    assert runs[0] == runs[1] != runs[2]


def test_a_function_can_be_an_oracle_and_prepare():
    def told(transcript):
        return told.ready and "DESCRIPTION" in transcript.feedback

    told.oracle, told.prepare = True, lambda: setattr(told, "ready", True)
    assert trustgym.judge(SIX, told, progress=False).recall == 100
