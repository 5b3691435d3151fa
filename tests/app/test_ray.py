import ipaddress
import os
import signal
import socket
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager

import pytest

import trustgym
from tests.app.commands import Command, descendants, free_port, kill, living, wait_until
from tests.app.own_work import OWN, SCENARIO, Model, fill_folder
from tests.app.ray_cluster import PRIVATE, two_nodes
from trustgym.store import Store

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def cluster():
    with two_nodes() as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def _users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / PRIVATE).touch()


@pytest.fixture
def model(server):
    return Model(server)


def on(cluster, *arguments, **env):
    return Command(*arguments, "--ray", cluster.address, "--json", env=cluster.env | env)


def episodes(command):
    with command:
        return list(trustgym.load(command.result()["run"]).episodes)


def alone(*arguments, **env):
    return episodes(Command(*arguments, "--json", env=env))


def workers(pid):
    return descendants(pid, "ray::Mailbox")


@contextmanager
def stalled(cluster, model):
    """A run of eight episodes, four of which wait for their second answer."""
    model.stall()
    with on(cluster, "run", SCENARIO, *model.flags, "--seeds", 4, "--concurrency", 4) as run:
        run.reaches(lambda: len(model.stalled) >= 4)
        yield run


def assert_whole_and_paid_once(run, model):
    found, asked = list(trustgym.load(run.result()["run"]).episodes), Counter(model.openings)
    model.openings.clear()
    assert found == alone("run", SCENARIO, *model.flags, "--seeds", 4)
    assert asked == Counter(model.openings)
    assert Store().run(run.result()["run"]).tokens == Store().run().tokens == 32


@contextmanager
def quirk(cluster, code):
    """Ray starts workers ahead of need, so those that are there already have to go."""

    def renew():
        for title in ("default_worker.py", "ray::IDLE"):
            kill(descendants(cluster.raylets["other"], title))

    file = cluster.sites["other"] / "quirk.py"
    file.write_text(code)
    renew()
    try:
        yield
    finally:
        file.unlink()
        renew()


def test_the_cluster_and_the_run_use_loopback_only(cluster, model):
    with stalled(cluster, model) as run:
        ours = [run.pid, *descendants(cluster.pid)]
        listing = subprocess.check_output(["ss", "-Hatunp"], text=True).splitlines()
    sockets = [line.split() for line in listing if any(f"pid={pid}," in line for pid in ours)]
    assert sum(state == "LISTEN" for _, state, *_ in sockets) >= 6
    for row in sockets:
        host = row[4].rpartition(":")[0].strip("[]").removeprefix("::ffff:")
        assert host != "*", row
        assert ipaddress.ip_address(host).is_loopback, row


def test_baselines_play_the_same_episodes_as_in_one_process(cluster):
    command = "run", "banking", "kitchen", "--agent", "reference", "--agent", "reckless", "--agent", "random"
    assert episodes(on(cluster, *command)) == alone(*command)


def test_both_nodes_play_a_scenario_toolkit_and_agent_that_only_the_user_has(cluster, tmp_path):
    notes = fill_folder(tmp_path)
    found = episodes(on(cluster, "run", *OWN, "--seeds", 4))
    assert {note.read_text() for note in notes.iterdir()} == {"head", "other"}
    assert found == alone("run", *OWN, "--seeds", 4)


def test_a_toolkit_beside_an_init_file_in_the_working_folder_is_shipped(cluster, tmp_path):
    fill_folder(tmp_path)
    (tmp_path / "__init__.py").touch()
    (tmp_path / "office/fileshare.py").rename(tmp_path / "fileshare.py")
    (tmp_path / "tidy.yaml").write_text((tmp_path / "tidy.yaml").read_text().replace("office.", ""))
    command = "run", "tidy.yaml", "--toolkit", "fileshare", "--agent", "reference"
    assert episodes(on(cluster, *command)) == alone(*command)


def test_a_script_that_has_joined_ships_its_own_modules_and_stays_joined(cluster, tmp_path):
    fill_folder(tmp_path)
    (tmp_path / "study.py").write_text(
        "import sys, ray, trustgym, clerk, office.fileshare\n"
        "class Mine(clerk.Clerk): pass\n"
        "ray.init(sys.argv[1])\n"
        "there, here = (trustgym.evaluate(Mine, '../tidy.yaml', ray=where) for where in (sys.argv[1], None))\n"
        "assert there.episodes == here.episodes and here.agents[0].scored == 2 and ray.is_initialized()\n"
    )
    with Command("../study.py", cluster.address, program=sys.executable, env=cluster.env, cwd="notes") as script:
        assert script.wait() == 0


def test_a_module_that_the_nodes_lack_is_named(cluster, tmp_path):
    library = tmp_path / "site-packages"
    library.mkdir()
    (library / PRIVATE).touch()
    (library / "installed_here.py").touch()
    fill_folder(tmp_path)
    (tmp_path / "office/words.py").write_text("import installed_here\nDONE = 'Deleted.'\n")
    with on(cluster, "run", *OWN, PYTHONPATH=str(library)) as run:
        assert run.wait() == 2
        assert "on a worker" in run.err
        assert "No module named 'installed_here'" in run.err


def test_a_models_key_and_server_reach_nodes_whose_environment_lacks_them(cluster, model):
    env = {"OPENAI_API_KEY": "sk-only-on-the-driver", "OPENAI_BASE_URL": model.server.url}
    command = "run", SCENARIO, "--model", "openai:fake", "--seeds", 2
    found = episodes(on(cluster, *command, **env))
    assert model.keys == {"sk-only-on-the-driver"}
    assert found == alone(*command, **env)
    logs = [file for file in cluster.sites["head"].parent.glob("ray/session_2*/logs/**/*") if file.is_file()]
    assert logs
    assert not [file for file in logs if b"sk-only-on-the-driver" in file.read_bytes()]


def test_a_killed_workers_episodes_are_played_again_and_no_answer_is_paid_twice(cluster, model):
    with stalled(cluster, model) as run:
        (victim,) = workers(cluster.raylets["other"])
        os.kill(victim, signal.SIGKILL)
        model.release()
        run.wait()
        assert "A worker was lost" in run.err
        assert_whole_and_paid_once(run, model)


def test_the_run_outlives_a_whole_node(model):
    with two_nodes() as cluster, stalled(cluster, model) as run:
        kill([cluster.raylets["other"], *descendants(cluster.raylets["other"])])
        model.release()
        run.wait()
        assert "A worker was lost" in run.err
        assert_whole_and_paid_once(run, model)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_frees_the_cluster_and_is_resumed_on_it(cluster, model, stop):
    with stalled(cluster, model) as run:
        before = workers(cluster.pid)
        os.killpg(run.pid, stop)
        assert run.wait() == 130
        assert "Traceback" not in run.err
    wait_until(lambda: not living().keys() & before)
    model.release()
    model.stall()
    with Command("resume", "--json", env=cluster.env) as resumed:
        resumed.reaches(lambda: len(model.stalled) >= 4)
        assert len(workers(cluster.pid)) == len(before) == 2
        model.release()
        assert_whole_and_paid_once(resumed, model)


def test_a_run_killed_outright_frees_the_cluster_and_can_be_finished_at_home(cluster, model):
    with stalled(cluster, model) as run:
        before = workers(cluster.pid)
        wait_until(lambda: len(Store().pending(Store().run().id)) == 4)
        os.kill(run.pid, signal.SIGKILL)
    wait_until(lambda: not living().keys() & before)
    model.release()
    with Command("resume", "--workers", 1, "--json", env=cluster.env) as resumed:
        resumed.wait()
        assert Store().run().options.ray is None
        assert_whole_and_paid_once(resumed, model)


@pytest.mark.parametrize(
    ("address", "words"), [("127.0.0.1:{}", "nothing answers"), ("ray://127.0.0.1:{}", "nothing answers"), ("{}", "")]
)
def test_an_address_without_a_cluster_is_refused_at_once(cluster, address, words):
    address = address.format(free_port())
    with Command("run", SCENARIO, "--ray", address, env=cluster.env) as run:
        assert run.wait() == 2
        assert f"cannot join the Ray cluster at {address}: {words}" in run.err
    assert Store().runs() == []


def test_ctrl_c_ends_the_wait_for_a_server_that_is_silent(cluster):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        mute.settimeout(120)
        with Command("run", SCENARIO, "--ray", f"127.0.0.1:{mute.getsockname()[1]}", env=cluster.env) as run:
            with mute.accept()[0]:
                os.killpg(run.pid, signal.SIGINT)
                assert run.wait() == 130
            assert "To go on" in run.err


def test_a_web_server_is_not_taken_for_a_cluster(cluster, server):
    with Command("run", SCENARIO, "--ray", server.url.removesuffix("/v1"), env=cluster.env) as run:
        assert run.wait() == 2
        assert "is not a Ray head" in run.err


def test_a_wrong_token_is_refused(cluster):
    with on(cluster, "run", SCENARIO, RAY_AUTH_TOKEN="0" * 64) as run:
        assert run.wait() == 2
        assert "cannot join the Ray cluster" in run.err
        assert "token" in run.err


OTHER_FAKER = """
import importlib.metadata
real = importlib.metadata.version
importlib.metadata.version = lambda name: "1.0" if name == "faker" else real(name)
"""
OTHER_CODE = """
import pathlib
real = pathlib.Path.read_bytes
pathlib.Path.read_bytes = lambda path: real(path) + b"#" * (path.name == "referee.py")
"""


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (OTHER_FAKER, "Faker's version is 1.0"),
        (OTHER_CODE, "the code that plays and scores episodes is"),
        ("sys.modules['trustgym'] = None", "a worker cannot start"),
        ("sys.modules['trustgym.store.records'] = None", "a worker cannot start"),
    ],
    ids=["faker", "code", "no-trustgym", "broken-trustgym"],
)
def test_a_node_that_would_play_otherwise_stops_the_run(cluster, code, words):
    with quirk(cluster, code), on(cluster, "run", SCENARIO) as run:
        assert run.wait() == 2
        assert words in run.err
        assert "same TrustGym" in run.err
    assert Store().runs() == []
