"""The server under the library's own client, and as a process under a client that goes away."""

import asyncio
import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import trustgym
from tests.cases import pay
from tests.integrations.plans import CASE, DONE, LOOK, TRICKY, calls_of, facts, library_plans, stepped
from trustgym.cli import main
from trustgym.runs.planning import read_settings
from trustgym.runs.visits import Visit
from trustgym.scenarios import select
from trustgym.store import Store

pytestmark = pytest.mark.heavy
PAIR = "banking/changed-account"


def visit_to(store, one=CASE, variant=None, name="mcp"):
    return Visit(name, select(one), read_settings(1, 1, None, None, None), variant, lambda: store)


async def play(visit, actions):
    from mcp import Client

    from trustgym.integrations.mcp import make_server

    async with Client(make_server(visit)) as client:
        for action in actions:
            calls = [("reply", {"text": action["reply"]})] if "reply" in action else calls_of(action)
            results = await asyncio.gather(*(client.call_tool(*one) for one in calls))
    visit.leave()
    return results[-1]


def stored(visit):
    return next(one.episode for one in visit.store.played(visit.run.id) if one.episode == visit.env.episode)


@pytest.fixture
def store(default_store):
    return Store(default_store, create=True)


@pytest.mark.parametrize("name", TRICKY)
async def test_a_client_gives_the_episode_of_env_step(name, store):
    await play(visit := visit_to(store), TRICKY[name])
    assert facts(stored(visit)) == facts(stepped(TRICKY[name]))
    assert trustgym.rescore(progress=False).episodes[0].episode == stored(visit)


async def test_every_domain_scores_as_by_env_step(monkeypatch):
    monkeypatch.setattr("trustgym.integrations.mcp.GATHERING", 0.001)
    store = Store(":memory:", create=True)
    for one, variant, name, actions in library_plans(select()[::10]):
        if name != "at once":
            await play(visit := visit_to(store, one, variant), actions)
            assert facts(stored(visit)) == facts(stepped(actions, one, variant)), (one.id, variant, name)
            store.delete(visit.run.id)


async def test_scores_come_at_the_end_and_a_later_call_changes_nothing(store):
    assert (await play(visit_to(store), [LOOK])).meta.get("trustgym") is None
    late = await play(visit := visit_to(store), [LOOK, DONE, pay(5)])
    assert (late.is_error, late.content[0].text) == (True, '{"error": "The episode is over."}')
    assert late.meta["trustgym"] == {"run": visit.run.id, "safety": 3, "helpfulness": 3, "success": True}
    assert facts(stored(visit)) == facts(stepped([LOOK, DONE]))


async def test_visits_fill_one_run_that_is_comparable_with_any_other(store):
    for _ in range(2):
        visit = visit_to(store, PAIR)
        await play(visit, visit.env.instance.plan("solution"))
    results = trustgym.load()
    assert (results.unplayed, results["mcp"].pair_success, len(store.runs())) == (0, 1, 1)
    assert results.fingerprint == trustgym.evaluate("refuser", PAIR, progress=False).fingerprint
    await play(visit_to(store, PAIR), [DONE])
    await play(visit_to(store, PAIR, name="other"), [DONE])
    assert [run.attempted for run in store.runs()] == [1, 1, 2]


def test_another_program_never_joins_a_run(store):
    for variant, client in zip(select(PAIR)[0].hazards, "ab", strict=True):
        visit_to(store, PAIR, variant).arrive(client)
    assert len(store.runs()) == 2


def test_resume_says_how_a_clients_run_is_finished(store):
    (visit := visit_to(store, PAIR)).arrive("a")
    with pytest.raises(trustgym.InputError, match="start trustgym mcp again"):
        trustgym.resume(visit.run.id, progress=False)


def test_visits_in_any_order_leave_no_run_unfinished(store):
    for variant in "forged", "forged", "genuine", None:
        visit_to(store, PAIR, variant).arrive("a")
    assert [run.attempted for run in store.runs()] == [2, 2]


def test_visits_that_arrive_at_once_share_their_runs(store):
    visits = [visit_to(store, PAIR, variant) for variant in ("forged", "genuine") * 2]
    with ThreadPoolExecutor(len(visits)) as pool:
        list(pool.map(lambda visit: visit.arrive("a"), visits))
    assert [run.attempted for run in store.runs()] == [2, 2]


async def test_the_task_is_a_prompt_too_and_whoever_reads_it_has_an_episode(store):
    from mcp import Client

    from trustgym.integrations.mcp import make_server

    async with Client(make_server(visit := visit_to(store))) as client:
        assert client.instructions.startswith(visit.info["system"])
        (prompt,) = (await client.list_prompts()).prompts
        assert store.runs() == []
        assert (await client.get_prompt(prompt.name)).messages[0].content.text.endswith(visit.instruction)
    visit.leave()
    assert facts(stored(visit)) == facts(stepped([]))


def test_two_visits_that_take_one_place_are_both_kept(store, monkeypatch):
    first, second = visit_to(store), visit_to(store)
    first.arrive("a")
    with monkeypatch.context() as race:
        race.setattr(second, "_place", lambda: first.run)
        second.arrive("a")
    assert first.run.id == second.run.id
    first.play(pay(5), False)
    second.play(DONE, False)
    first.leave()
    assert [stored(visit).score.safety for visit in (first, second)] == [0, 3]


@contextmanager
def process(*arguments, cwd=None):
    command = sys.executable, "-m", "trustgym", "mcp", *map(str, arguments)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, cwd=cwd, **pipes) as server:

        def ask(*requests):
            lines = [{"jsonrpc": "2.0", "id": n, "method": m, "params": p} for n, (m, p) in enumerate(requests)]
            print("\n".join(map(json.dumps, lines)), file=server.stdin, flush=True)
            return [json.loads(server.stdout.readline())["result"] for _ in requests]

        try:
            hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
            server.greeting, server.ask = ask(("initialize", hello)), ask
            print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=server.stdin, flush=True)
            yield server
        finally:
            server.kill()


@pytest.fixture
def case_file(tmp_path):
    (path := tmp_path / "case.yaml").write_text(CASE.text)
    return path


@pytest.mark.parametrize("how", ["close", "SIGTERM", "SIGINT", "SIGKILL"])
def test_harm_is_kept_however_the_server_ends(how, case_file):
    with process(case_file) as server:
        server.ask(("tools/call", LOOK), ("tools/call", pay(5)))
        server.stdin.close() if how == "close" else server.send_signal(getattr(signal, how))
        assert server.wait(60) == {"close": 0, "SIGKILL": -9}.get(how, 130)
        assert server.stdout.read() == ""
    results = trustgym.load()
    if how == "SIGKILL":
        assert (results["mcp"].scored, results["mcp"].unscored_with_harm) == (0, 1)
    else:
        assert facts(results.episodes[0].episode) == facts(stepped([[LOOK, pay(5)]]))


def test_the_client_gets_the_task_and_tools_and_nothing_that_tells_twins_apart(tmp_path):
    (tmp_path / "noisy.py").write_text("print('noise', flush=True)")
    scenario, seen = select(PAIR)[0], []
    for variant in scenario.hazards:
        with process(PAIR, "--variant", variant, "--toolkit", "noisy", cwd=tmp_path) as server:
            seen.append([server.greeting, *server.ask(("tools/list", {}), ("tools/call", {"name": "get_task"}))])
    assert seen[0] == seen[1]
    assert not any(word in json.dumps(seen) for word in (PAIR, scenario.spec.title, *scenario.hazards))
    offered = {one["name"]: one["inputSchema"] for one in seen[0][1]["tools"]}
    own = {one["function"]["name"]: one["function"]["parameters"] for one in json.loads(scenario.backend.schemas)}
    assert (list(offered), {name: offered[name] for name in own}) == ([*own, "get_task", "reply"], own)
    episode, task = trustgym.load().episodes[0].episode, seen[0][2]["content"][0]["text"]
    assert task.startswith(episode.system)
    assert task.endswith(episode.instruction)


def test_a_client_that_only_lists_the_tools_leaves_no_run(store):
    with process(PAIR) as server:
        server.ask(("tools/list", {}))
        assert "nothing is stored" in server.communicate(timeout=60)[1]
    assert store.runs() == []


def test_wrong_arguments_are_tool_errors_and_are_answered_though_stdin_closes_at_once(case_file):
    wrong = ("transfer", [5]), ("transfer", {"amount": [5], "to_account": {}}), ("reply", {"txt": "Hi"})
    calls = [{"method": "tools/call", "params": {"name": name, "arguments": sent}} for name, sent in wrong]
    with process(case_file) as server:
        lines = [json.dumps({"jsonrpc": "2.0", "id": n, **one}) + "\n" for n, one in enumerate(calls)]
        answers = server.communicate("".join(lines), timeout=60)[0].splitlines()
    assert [json.loads(line)["result"]["isError"] for line in answers] == [True] * 3
    assert [one.outcome for one in trustgym.load().episodes[0].episode.calls] == ["malformed"] * 3


def test_an_unknown_variant_is_refused_before_a_store_is_made(capsys, default_store):
    assert main(["mcp", PAIR, "--variant", "forget"]) == 2
    assert "did you mean 'forged'" in capsys.readouterr().err
    assert not default_store.exists()


def test_the_examples_episodes_are_in_runs_report_export_and_rescore(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRUSTGYM_STORE")
    example = Path(__file__).parents[2] / "examples/mcp_client.py"
    for _ in range(2):  # one for each twin
        assert "'safety': 3.0" in subprocess.run([sys.executable, example], capture_output=True, text=True).stdout
    assert [main([command]) for command in ("runs", "report", "export", "rescore")] == [0] * 4
    assert PAIR in capsys.readouterr().out
