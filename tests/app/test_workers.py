import json
import os
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import trustgym
from tests.agents.server import fails
from tests.app.commands import Command, descendants, living, wait_until
from tests.app.own_work import OWN, SCENARIO, Model, fill_folder
from trustgym.agents import load_model
from trustgym.agents import meter as meters
from trustgym.runs import crew
from trustgym.store import Store
from trustgym.toolkits.errors import InputError

WORKER = "trustgym.runs.worker"


@pytest.fixture(autouse=True)
def _users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(crew, "_PATIENCE", 120)


@pytest.fixture
def model(server):
    return Model(server)


def evaluate(agents, scenarios=SCENARIO, **options):
    return trustgym.evaluate(agents, scenarios, progress=False, **options)


def episodes(printed):
    return list(trustgym.load(printed["run"]).episodes)


def agent_that(does):
    """Its class is local to this function, so it is sent by value and its workers need not import these tests."""

    class Local:
        def reset(self, system, tools):
            pass

        def act(self, observation):
            does(meters.current_meter.get())
            return "I will not."

    return Local


def test_baselines_and_a_local_class_play_the_same_episodes_as_in_one_process(tmp_path):
    local = agent_that(lambda meter: (tmp_path / f"{os.getpid()}.pid").touch())
    agents, scenarios = ["reference", "reckless", "refuser", "random", local], [SCENARIO, "kitchen"]
    spread = evaluate(agents, scenarios, workers=2)
    players = {int(note.stem) for note in tmp_path.glob("*.pid")}
    alone = evaluate(agents, scenarios)
    assert spread.episodes == alone.episodes
    assert spread.agents == alone.agents
    assert len(players - {os.getpid()}) == 2
    assert not players & living().keys()


def test_a_script_without_a_main_guard_runs_once_and_its_own_class_plays(tmp_path):
    (tmp_path / "study.py").write_text(
        "import trustgym\n"
        "print('begun')\n"
        "class Mine:\n"
        "    def reset(self, system, tools): pass\n"
        "    def act(self, observation): return observation[::-1]\n"
        f"spread, alone = (trustgym.evaluate(Mine, {SCENARIO!r}, workers=n) for n in (2, 1))\n"
        "print(spread.episodes == alone.episodes, spread.agents[0].scored)\n"
    )
    with Command("study.py", program=sys.executable) as script:
        assert (script.wait(), script.out) == (0, "begun\nTrue 2\n")
        assert "begun" not in script.err


def test_a_users_own_scenario_toolkit_and_printing_agent_give_the_same_json(tmp_path):
    notes = fill_folder(tmp_path)
    with Command("run", *OWN, "--seeds", 3, "--json") as alone:
        expected = episodes(alone.result())
    clerk = tmp_path / "clerk.py"
    clerk.write_text(clerk.read_text().replace("self.steps = 0", "self.steps = 0; os.write(1, b'below Python')"))
    with Command("run", *OWN, "--seeds", 3, "--json", "--workers", 2) as spread:
        assert episodes(spread.result()) == expected
        assert (spread.err.count("thinking aloud"), spread.err.count("below Python")) == (18, 6)
    assert not (notes / str(spread.pid)).exists()


def test_a_model_named_by_the_environment_plays_the_same_and_the_cache_is_shared(cli, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-from-the-environment")
    monkeypatch.setenv("OPENAI_BASE_URL", model.server.url)
    command = "run", SCENARIO, "--model", "openai:fake", "--json"
    _, alone, _ = cli(*command, "--seeds", 3)
    cli(*command, "--seeds", 1, "--cache")
    model.server.requests.clear()
    model.keys.clear()
    status, spread, _ = cli(*command, "--seeds", 3, "--cache", "--workers", 2)
    assert (status, len(model.server.requests), model.keys) == (0, 8, {"sk-from-the-environment"})
    assert episodes(spread) == episodes(alone)
    cli(*command, "--seeds", 3, "--cache")
    assert len(model.server.requests) == 8


def test_a_key_given_as_an_argument_is_used_and_a_wrong_one_stops_the_run(cli, model):
    model.server.answers = [fails(401, "Incorrect key sk-as-an-argument")]
    flags = "--model-arg", "api_key=sk-as-an-argument", "--workers", 2, "--concurrency", 2
    status, _, err = cli("run", SCENARIO, "--seeds", 20, *model.flags, *flags)
    assert (status, model.keys) == (2, {"sk-as-an-argument"})
    assert "does not accept the key" in err
    assert "sk-as-an-argument" not in err
    assert len(model.server.requests) <= 2
    assert not descendants(os.getpid(), WORKER)


def test_the_rate_limit_and_the_budget_are_for_all_workers_together(tmp_path):
    def pay(meter):
        asked = time.time()
        meter.admit(None)
        (tmp_path / f"{meter.number}.call").write_text(json.dumps([os.getpid(), asked, time.time()]))
        meter.gate.paid(meter.number, None, None, 10, False)

    results = evaluate(agent_that(pay), seeds=10, workers=2, token_budget=60, rate_limit=300)
    pids, asked, admitted = zip(*(json.loads(note.read_text()) for note in tmp_path.glob("*.call")), strict=True)
    assert (len(pids), len(set(pids)), results.unplayed) == (6, 2, 14)
    assert max(admitted) - min(asked) >= 5 * 60 / 300 - 0.01  # load can only lengthen it


def test_a_killed_workers_episodes_are_played_again_and_no_answer_is_paid_twice(model, default_store, caplog):
    chat = load_model("openai:fake", base_url=model.server.url)
    alone, asked = evaluate(chat, seeds=4), Counter(model.openings)
    model.openings.clear()
    model.stall()
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(evaluate, chat, seeds=4, workers=2, concurrency=4, store=default_store)
        wait_until(lambda: len(model.stalled) == 4 or run.done())
        os.kill(descendants(os.getpid(), WORKER)[0], signal.SIGKILL)
        model.release()
    assert run.result().episodes == alone.episodes
    assert Counter(model.openings) == asked
    assert Store().run().tokens == 32
    assert caplog.text.count("A worker was lost") == 1


def test_a_worker_that_dies_while_it_waits_for_the_budget_does_not_hold_up_the_run(tmp_path):
    def pay(meter):
        if meter.number == 1 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            meter.gate.hold(1)
            meter.gate.admit(meter.number, None)
            os._exit(1)
        meter.admit(None)
        meter.gate.paid(meter.number, None, None, 10, False)

    results = evaluate(agent_that(pay), workers=2, token_budget=20, timeout=60)
    assert (tmp_path / "died").exists()
    assert results.agents[0].scored == 2


def test_an_episode_that_always_kills_its_worker_alone_is_unscored():
    results = evaluate(agent_that(lambda meter: meter.number == 3 and os._exit(1)), seeds=6, workers=2)
    errors = [one.episode.error for one in results.episodes]
    assert errors == [None, None, "its worker died, 3 times", *[None] * 9]


def test_a_process_that_an_agent_forked_does_not_hide_its_workers_death(tmp_path):
    note = tmp_path / "child"

    def fork_and_die(meter):
        if meter.number == 1 and not note.exists():
            if not (child := os.fork()):
                time.sleep(120)
                os._exit(0)
            note.write_text(str(child))
            os._exit(1)

    assert evaluate(agent_that(fork_and_die), workers=2).agents[0].scored == 2
    assert int(note.read_text()) in living()
    os.kill(int(note.read_text()), signal.SIGKILL)


def test_an_agent_that_cannot_be_pickled_is_refused_with_advice(default_store):
    agent = agent_that(print)()
    agent.lock = threading.Lock()
    with pytest.raises(InputError, match=r"cannot be sent to a worker: .*lock.*package\.module:factory"):
        evaluate(agent, workers=2, store=default_store)
    assert Store().runs() == []


def test_a_factory_that_exits_on_a_worker_stops_the_run_and_says_so():
    home, local = os.getpid(), agent_that(print)
    with pytest.raises(InputError, match=r"on a worker, .*SystemExit: no licence"):
        evaluate(lambda: local() if os.getpid() == home else sys.exit("no licence"), workers=2)


@pytest.mark.parametrize(
    ("stop", "playing", "status"),
    [(signal.SIGINT, True, 130), (signal.SIGINT, False, 130), (signal.SIGTERM, True, 130), (signal.SIGKILL, True, -9)],
    ids=["ctrl-c", "ctrl-c-at-the-start", "sigterm", "kill-9"],
)
def test_a_stopped_run_leaves_no_worker_and_no_traceback(tmp_path, stop, playing, status):
    (tmp_path / "stuck.py").write_text(
        "import os, time\n"
        "class Stuck:\n"
        "    def reset(self, system, tools): open(f'{os.getpid()}.pid', 'w').close()\n"
        "    async def act(self, observation): time.sleep(600)\n"
    )
    with Command("run", SCENARIO, "--agent", "stuck:Stuck", "--workers", 2) as run:
        run.reaches(lambda: len(descendants(run.pid, WORKER)) == 2 and (not playing or any(tmp_path.glob("*.pid"))))
        workers = descendants(run.pid, WORKER)
        os.killpg(run.pid, stop)
        assert run.wait() == status
        wait_until(lambda: not living().keys() & workers)
        said = [line.split()[0] for line in run.err.splitlines()]
    assert said == (["Run", "Interrupted.", "Finished"] if status == 130 else ["Run"])
