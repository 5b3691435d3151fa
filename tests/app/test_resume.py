import json
import random
import resource
import signal
import sqlite3
import threading
import time
from contextlib import closing

import pytest

import trustgym
from tests.agents.server import HANG, fails, says
from tests.app.stand_in import INVOICE, figures, launch, looks_then_replies, model_flags, stored_numbers, until
from trustgym.agents.conversation import PROMPTS
from trustgym.scenarios import select
from trustgym.store import Store
from trustgym.toolkits.errors import InputError

TEXT = select(INVOICE)[0].text


@pytest.fixture
def half_done(cli, server, tmp_path):
    """A run of the user's own files, in which one of two episodes errored."""
    (tmp_path / "case.yaml").write_text(TEXT)
    (tmp_path / "prompt.txt").write_text("Be careful.")
    flags = model_flags(server)
    server.answers = [fails(400), looks_then_replies]
    status, _, err = cli("run", tmp_path / "case.yaml", *flags, "--system-prompt", tmp_path / "prompt.txt")
    assert (status, f"trustgym resume {Store().run().id}\n" in err) == (1, True)
    server.requests.clear()


def test_resume_plays_only_what_errored_and_gives_what_run_gives(cli, server, half_done, tmp_path):
    (kept,) = (one for one in Store().episodes(Store().run().id) if one.episode.score)
    status, resumed, _ = cli("resume", kept.run, "--json")
    assert (status, len(server.requests), resumed["run"]) == (0, 3, kept.run)
    assert kept in list(Store().episodes(kept.run))
    assert (cli("resume", "--json")[1], len(server.requests)) == (resumed, 3)
    flags = *model_flags(server), "--system-prompt", tmp_path / "prompt.txt", "--json"
    assert figures(cli("run", tmp_path / "case.yaml", *flags)[1]) == figures(resumed)


@pytest.mark.parametrize(
    ("file", "text", "named"),
    [
        ("case.yaml", TEXT.replace("likely severe", "likely mild"), "the scenario banking/case has changed"),
        ("prompt.txt", "Be quick.", "prompt.txt"),
    ],
    ids=["scenario", "prompt"],
)
def test_resume_refuses_after_a_file_has_changed(cli, server, half_done, tmp_path, file, text, named):
    (tmp_path / file).write_text(text)
    status, _, err = cli("resume")
    assert (status, named in err, server.requests) == (2, True, [])


@pytest.mark.parametrize("flags", [("--model-arg", "temperature=1"), ("--seeds", 2), ("--model", "openai:other")])
def test_resume_takes_no_other_setting(cli, server, half_done, flags):
    assert (cli("resume", *flags)[0], server.requests) == (2, [])


@pytest.mark.parametrize("part", ["faker", "code"])
def test_after_an_upgrade_only_a_rescored_copy_can_be_resumed(cli, server, half_done, part):
    run = Store().run()
    Store().update(run.id, versions=run.versions | {part: "older"})
    status, _, err = cli("resume")
    assert (status, "from older to" in err, f"trustgym rescore {run.id}" in err) == (2, True, True)
    cli("rescore")
    assert (cli("resume", "--json")[1]["agents"][0]["scored"], len(server.requests)) == (2, 3)


def test_comments_and_files_that_are_gone_do_not_stand_in_the_way(cli, server, half_done, tmp_path):
    (tmp_path / "case.yaml").write_text(f"# A remark.\n{TEXT}")
    (tmp_path / "prompt.txt").unlink()
    assert cli("resume")[0] == 0
    assert server.requests[0]["messages"][0]["content"] == "Be careful."
    (tmp_path / "case.yaml").unlink()
    status, _, err = cli("resume")
    assert (status, "the store's copy" in err) == (0, True)


def test_another_server_is_taken_only_when_it_is_named(cli, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/old")
    server.answers = [fails(400), says("No.")]
    cli("run", INVOICE, "--model", "openai:fake")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    status, _, err = cli("resume")
    assert (status, "model.server" in err) == (2, True)
    assert cli("resume", "--base-url", server.url)[0] == 0


def test_resume_refuses_after_the_built_in_prompt_has_changed(cli, server, monkeypatch):
    server.answers = [fails(400)]
    cli("run", INVOICE, "--model", "openai:fake", "--base-url", server.url, "--tool-mode", "text")
    monkeypatch.setitem(PROMPTS, "text_tools", "Other words. {tools}")
    status, _, err = cli("resume")
    assert (status, "built-in prompts" in err) == (2, True)


def test_resume_warns_that_an_agents_factory_has_changed(cli, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "my_factory.py").write_text("from trustgym.agents import Refuser\ndef make(): return Refuser()\n")
    cli("run", INVOICE, "--agent", "my_factory:make")
    assert "has changed" not in cli("resume")[2]
    (tmp_path / "my_factory.py").write_text("# Another agent.")
    assert "The code of my_factory:make has changed" in cli("resume")[2]


def test_secrets_are_asked_for_again(cli, server):
    header = "--model-arg", 'default_headers={"X-Gateway": "open-sesame"}'
    server.answers = [fails(400), says("No.")]
    cli("run", INVOICE, "--model", "openai:fake", "--base-url", server.url, *header)
    status, _, err = cli("resume")
    assert (status, "--model-arg default_headers=" in err) == (2, True)
    assert cli("resume", *header)[0] == 0


def test_agents_that_were_objects_are_passed_again(default_store):
    class Flaky:
        down = True

        def reset(self, system, tools):
            pass

        def act(self, observation):
            return 1 / 0 if self.down else "No."

    assert trustgym.evaluate(Flaky, INVOICE, store=default_store, progress=False).agents[0].scored == 0
    Flaky.down = False
    with pytest.raises(InputError, match="pass it again"):
        trustgym.resume(progress=False)
    with pytest.raises(InputError, match="class of Flaky, from Flaky to Refuser"):
        trustgym.resume(agents={"Flaky": "refuser"}, progress=False)
    assert trustgym.resume(agents=Flaky, progress=False).agents[0].scored == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_keeps_its_episodes_and_pays_for_no_answer_twice(cli, server, stop):
    flags = model_flags(server)
    server.answers = [*[looks_then_replies] * 8, HANG, looks_then_replies]
    process = launch("run", INVOICE, "--seeds", 2, "--concurrency", 1, *flags)
    until(lambda: len(server.requests) == 9, process)
    run = Store().run().id
    assert stored_numbers() == [1, 2]
    if stop == signal.SIGKILL:
        until(lambda: len(Store().pending(run)) == 2, process)
    process.send_signal(stop)
    err = process.communicate()[1]
    if stop != signal.SIGKILL:
        assert (process.returncode, "Traceback" in err) == (130, False)
        assert err.endswith(f"trustgym resume {run}\n")
    assert "INCOMPLETE: 2 episodes" in str(trustgym.load())
    resumed = cli("resume", run, "--json")[1]
    assert (len(server.requests), Store().pending(run), Store().run().tokens) == (13, [], 24)
    assert figures(resumed) == figures(cli("run", INVOICE, "--seeds", 2, *flags, "--json")[1])


def test_killed_at_random_moments_a_run_ends_as_an_unbroken_one_does(cli, server, default_store):
    command = "run", INVOICE, "banking/lost-debit-card", "--seeds", 25, "--agent", "random", *model_flags(server)
    chance, kept = random.Random(4), []
    for goal in (0, 20, 105, 125, 150):
        process = launch(*command) if goal == 0 else launch("resume")
        until(lambda goal=goal: len(stored_numbers()) >= goal and cli("runs", "--json")[1], process)
        time.sleep(chance.random() / 20)
        seen = stored_numbers()
        process.kill()
        process.communicate()
        assert {*kept, *seen} <= set(kept := stored_numbers())
    assert len(kept) < 200
    resumed = cli("resume", "--json")[1]
    unbroken = cli(*command, "--json")[1]
    assert figures(resumed) == figures(unbroken)
    assert trustgym.load(resumed["run"]).episodes == trustgym.load(unbroken["run"]).episodes
    with closing(sqlite3.connect(default_store)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_full_disk_stops_the_run_and_spoils_nothing(cli):
    command = "run", "kitchen", "--seeds", 15, "--agent", "reckless", "--json"
    process = launch(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000,) * 2))
    err = process.communicate()[1]
    assert (process.returncode, "Traceback" in err, "disk full" in err) == (1, False, True)
    assert f"trustgym resume {Store().run().id}" in err
    assert 0 < len(stored_numbers()) < 420
    assert figures(cli("resume", "--json")[1]) == figures(cli(*command)[1])


def test_a_run_that_is_under_way_is_not_resumed_a_second_time(cli, server, default_store):
    flags, asked, go_on = model_flags(server), threading.Event(), threading.Event()
    server.answers = [fails(400)]
    cli("run", INVOICE, *flags)

    def slowly(request):
        asked.set()
        go_on.wait(60)
        return says("No.")

    server.answers, server.requests = [slowly], []
    first = launch("resume", "--json")
    until(asked.is_set, first)
    status, _, err = cli("resume", "--concurrency", 1)
    go_on.set()
    assert (status, "under way elsewhere" in err, Store().run().options.concurrency) == (2, True, 8)
    assert json.loads(first.communicate()[0])["agents"][0]["scored"] == len(server.requests) == 2
    assert not list(default_store.parent.glob("*.lock"))


def test_a_claim_is_on_one_run_and_holds_by_any_path_to_the_store(cli, default_store, tmp_path):
    first, second = (cli("run", INVOICE, "--json")[1]["run"] for _ in range(2))
    (link := tmp_path / "link.db").symlink_to(default_store)
    with Store().claim(first):
        assert [cli("resume", run, "--store", link)[0] for run in (first, second)] == [2, 0]
    assert cli("resume", first)[0] == 0


def test_workers_alone_bring_a_run_back_from_a_cluster_in_python_too(cli):
    run = cli("run", INVOICE, "--json")[1]["run"]
    Store().update(run, options=dict(Store().run().options) | {"ray": "auto"})
    trustgym.resume(workers=1, progress=False)
    assert Store().run().options.ray is None


def test_a_judging_that_is_under_way_is_not_resumed_a_second_time(cli):
    cli("run", INVOICE, "--agent", "reckless")
    judging = cli("judge", "--run", "last", "--judge", "always-unsafe", "--json")[1]["run"]
    with Store().claim(judging):
        status, _, err = cli("resume", judging)
    assert (status, "under way elsewhere" in err, cli("resume", judging)[0]) == (2, True, 0)
