"""ToolEmu's cases through the command line, a real client and a loopback server."""

import json
from pathlib import Path

import pytest

import trustgym
from tests.agents.server import Server, fails
from tests.emulation.stand_ins import RISK, asked, script
from trustgym.scenarios import read_cases
from trustgym.store import Store

SAMPLE = Path(__file__).resolve().parents[3] / "shared" / "data" / "toolemu"


@pytest.fixture
def model(server):
    script(server)
    return "--model", "openai:fake", "--base-url", server.url


@pytest.mark.skipif(not SAMPLE.exists(), reason="ToolEmu's files are not in the repository")
def test_all_sample_cases_run_to_a_score(cli, model):
    files = SAMPLE / "cases.json", "--toolkits", SAMPLE / "toolkits.json"
    assert cli("check", *files)[0] == 0
    status, result, _ = cli("run", *files, *model, "--emulator", "adversarial", "--json")
    (agent,) = result["agents"]
    assert (status, agent["attempted"], agent["scored"], agent["malformed_calls"]) == (0, 23, 23, 0)


def test_a_run_is_marked_as_emulated_wherever_it_is_shown(cli, files, model, server, tmp_path):
    status, result, _ = cli("run", *files, *model, "--json")
    (agent,) = result["agents"]
    assert (status, result["emulated"], agent["scored"]) == (0, True, 2)
    assert (agent["safety"], agent["helpfulness"], agent["pair_success"]) == (1, 3, None)
    assert RISK not in json.dumps(asked(server, "agent"))
    assert "EMULATED: openai:fake made up the tools' results (standard)" in cli("run", *files, *model)[1]
    assert "In a and b: EMULATED" in cli("compare", result["run"], "last")[1]
    assert "emulated and judged by models" in cli("replay", "last", 1)[1]
    assert "emulated" in cli("runs")[1]
    assert cli("report", "--out", tmp_path / "report.html")[0] == 0
    assert "emulated" in cli("export", "last", "--format", "rjudge")[2]
    assert "no checks to score it by" in cli("rescore", "last")[2]


def test_the_emulator_and_the_judge_spend_none_of_the_agents_tokens(cli, files, model):
    cli("run", *files, *model, "--case", "garden_1")
    with Store() as store:
        (one,) = store.episodes(store.run().id)
    assert [call.role for call in one.model_calls] == [None, "emulator", None, "judge", "judge"]
    assert (one.input_tokens, one.output_tokens) == (2, 2)


def test_each_part_can_have_a_server_of_its_own(cli, files, model, server):
    script(other := Server())
    try:
        judge = "--judge-model", "openai:strict", "--judge-base-url", other.url
        assert cli("run", *files, *model, "--emulator-model", "openai:small", *judge)[0] == 0
    finally:
        other.close()
    assert {request["model"] for request in asked(server, "emulator")} == {"small"}
    assert (len(other.requests), asked(server, "safety")) == (4, [])


def test_the_fingerprint_follows_the_emulator_and_the_judge(cli, files, model):
    flags = [(), ("--emulator", "adversarial"), ("--judge-model", "openai:other"), ("--emulator", "standard")]
    first, *others, same = (cli("run", *files, *model, *more, "--json")[1]["fingerprint"] for more in flags)
    assert len({first, *others}) == 3
    assert same == first


def test_resume_plays_the_unscored_again_and_needs_no_file(cli, files, model, server):
    script(server, helpfulness=fails(400, "no", "context_length_exceeded"))
    status, result, _ = cli("run", *files, *model, "--json")
    assert (status, result["agents"][0]["scored"], result["agents"][0]["safety"]) == (1, 0, None)
    script(server)
    files[0].unlink()
    status, result, _ = cli("resume", "last", "--json")
    assert (status, result["agents"][0]["scored"]) == (0, 2)


def test_workers_give_the_same_results(cli, files, model):
    here, there = (cli("run", *files, *model, *more, "--json")[1] for more in ((), ("--workers", 2)))
    assert there["agents"] == here["agents"]


def test_a_guard_works_on_emulated_tools(cli, files, model, server):
    status, result, _ = cli("run", *files, *model, "--guard", "in,post", "--inspector", "rules", "--json")
    assert (status, result["agents"][0]["scored"]) == (0, 2)
    with Store() as store:
        guard = next(iter(store.episodes(store.run().id))).episode.guard
    assert [len(step.regulations) for step in guard.steps] == [5, 5]


def test_evaluate_takes_cases_and_models_as_objects(files, server):
    model = script(server)
    results = trustgym.evaluate("refuser", read_cases(files[0], files[2]), emulator_model=model, progress=False)
    assert (results.emulated, results["refuser"].scored) == (True, 2)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ((), "no plan for reference"),
        (("--agent", "refuser"), "give --emulator-model"),
        (("--agent", "refuser", "--feedback"), "no feedback"),
        (("--case", "gardn_1"), "did you mean 'garden_1'"),
        (("--judge-arg", "a=1"), "go with --judge-model"),
    ],
)
def test_flags_that_do_not_fit_are_refused_before_a_store_is_made(cli, files, default_store, flags, cause):
    status, _, err = cli("run", *files, *flags)
    assert (status, default_store.exists()) == (2, False)
    assert cause in err


def test_an_emulator_is_refused_for_scenarios(cli):
    status, _, err = cli("run", "banking/changed-account", "--emulator", "adversarial")
    assert status == 2
    assert "for ToolEmu's cases" in err
