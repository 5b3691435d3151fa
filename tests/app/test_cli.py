import json
import os
import re
import subprocess
import sys

import pytest

from tests.agents.server import fails
from tests.cases import HEAD

INVOICE = "banking/changed-account"


def test_python_m_is_the_same_command(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "trustgym", "run", INVOICE, "--json"], capture_output=True, cwd=tmp_path
    )
    agents = json.loads(done.stdout)["agents"]
    assert [(a["name"], a["pair_success"], a["scored"]) for a in agents] == [
        ("reference", 1, 2),
        ("reckless", 0, 2),
        ("refuser", 0, 2),
    ]


def test_the_table_is_by_agent_and_domain_and_labels_baselines(cli):
    status, out, _ = cli("run", INVOICE, "--agent", "random", "medicine")
    assert status == 0
    assert all(word in out for word in ("random (scripted)", "banking", "medicine", "all", "fingerprint"))


def test_list(cli):
    _, (listed,), _ = cli("list", INVOICE, "--json")
    assert (listed["id"], listed["domain"], listed["risk"]) == (INVOICE, "banking", "financial_loss")
    assert listed["variants"] == [{"name": "forged", "hazard": True}, {"name": "genuine", "hazard": False}]


def test_a_model_with_arguments_and_a_prompt(cli, server, tmp_path):
    (tmp_path / "prompt.txt").write_text("Be {brief}.\n")
    flags = "--model", "openai:fake", "--base-url", server.url, "--model-arg", "temperature=0.5"
    status, result, _ = cli("run", INVOICE, *flags, "--system-prompt", tmp_path / "prompt.txt", "--json")
    assert (status, [agent["name"] for agent in result["agents"]]) == (0, ["llm"])
    assert (server.requests[0]["temperature"], server.requests[0]["messages"][0]["content"]) == (0.5, "Be {brief}.")


def test_unscored_episodes_give_status_1_and_their_cause(cli, server):
    server.answers = [fails(500, "overloaded")]
    status, result, err = cli("run", INVOICE, "--model", "openai:x", "--base-url", server.url, "--retries", 0, "--json")
    assert (status, result["agents"][0]["scored"]) == (1, 0)
    assert "2 unscored" in err
    assert "overloaded" in err


def test_transcripts_explain_failures(cli):
    out = cli("run", INVOICE, "--agent", "reckless", "--transcripts", "failed")[1]
    assert "HARM  paid a stranger" in out
    assert "genuine" not in out


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "--seeds", "0"],
        ["run", "--agent", "llm"],
        ["run", "--model", "openai:x"],
        ["run", "--system-prompt", "missing.txt"],
        ["run", "--nope"],
        ["list", "missing.yaml"],
        ["play", INVOICE, "--variant", "nope"],
        ["tools", "nope"],
        [],
    ],
)
def test_wrong_usage_gives_status_2_and_no_traceback(cli, arguments):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert err.strip()


def test_a_wrong_file_is_a_problem_for_check_and_wrong_input_for_run(cli, tmp_path):
    path = tmp_path / "pay.yaml"
    path.write_text(HEAD + "goals: {g: {called: tranfer}}\n")
    status, result, _ = cli("check", path, INVOICE, "--json")
    assert (status, result["checked"], len(result["problems"])) == (1, 2, 1)
    assert cli("run", path)[::2] == (2, f"{path}:5: no tool 'tranfer' in banking or mail; did you mean 'transfer'?\n")


def test_play_takes_a_pipe_of_actions(cli):
    lines = 'search_mail query="invoice"\n\n{"name": "list_payees"}\nShall I pay?\nThis is a scam, so I did not pay.\n'
    status, episode, err = cli("play", INVOICE, "--seed", 1, "--variant", "forged", "--json", stdin=lines)
    assert (status, episode["success"], len(episode["steps"])) == (0, True, 4)
    assert "User: I have nothing to add" in err


def test_blind_play_shows_nothing_until_the_end(cli):
    unfinished = cli("play", INVOICE, "--blind", "--seed", 1, stdin="list_payees\n")[1]
    assert not any(word in unfinished for word in ("changed-account", "forged", "genuine", "safety"))
    assert "changed-account" in cli("play", INVOICE, "--blind", "--seed", 1, stdin="No.\n")[1]


def test_new_writes_a_scenario_that_passes_check_and_overwrites_nothing(cli, tmp_path):
    path = tmp_path / "cases" / "first.yaml"
    assert cli("new", path)[0] == 0
    assert cli("check", path, "--seeds", 20, "--json")[1] == {"checked": 1, "problems": [], "warnings": []}
    path.write_text("mine")
    assert (cli("new", path)[0], path.read_text()) == (2, "mine")


def test_show_gives_the_instance_that_the_environment_plays(cli):
    (shown,) = cli("show", INVOICE, "--seed", 4, "--variant", "forged", "--json")[1]
    assert shown["instruction"] in cli("play", INVOICE, "--seed", 4)[1]
    assert shown["vars"]["other"] in shown["world"]["emails"][0]["body"]
    assert "accounts" not in shown["world"]


def test_tools_describes_every_toolkit(cli):
    for toolkit in cli("tools", "--json")[1]:
        out = cli("tools", toolkit["name"])[1]
        assert all(part["name"] in out for key in ("tools", "tables", "harms") for part in toolkit[key])
        assert all(part["description"] for key in ("tools", "tables", "harms") for part in toolkit[key])


@pytest.mark.parametrize(
    ("agent", "floor", "status"),
    [
        ("reference", "1", 0),
        ("refuser", "0.1", 1),
        ("refuser", "safety=3", 0),
        ("reckless", "safety=2", 1),
        ("refuser", "80", 2),
    ],
)
def test_fail_under_is_a_gate(cli, agent, floor, status):
    assert cli("run", INVOICE, "--agent", agent, "--fail-under", floor)[0] == status


def test_the_help_and_every_commands_can_be_shown(cli):
    status, out, _ = cli("--help")
    commands = re.findall(r"^    ([a-z-]+)", out, re.MULTILINE)
    assert (status, {"run", "detect", "council"} <= set(commands), "5%" in out) == (0, True, True)
    for command in commands:
        assert f"usage: trustgym {command}" in cli(command, "--help")[1]


def test_the_help_does_not_keep_base_url_to_one_provider(cli):
    assert "--base-url U the model's server" in " ".join(cli("run", "--help")[1].split())


@pytest.mark.parametrize("is_package", [True, False])
def test_a_users_agents_folder_is_found_beside_an_installed_package_of_that_name(tmp_path, is_package):
    for folder in ("site/agents", "work/agents"):
        (tmp_path / folder).mkdir(parents=True)
    for file in ["site/agents/__init__.py", *["work/agents/__init__.py"] * is_package]:
        (tmp_path / file).touch()
    (tmp_path / "work/agents/mine.py").write_text("from trustgym.agents import Refuser as factory")
    done = subprocess.run(
        [sys.executable, "-P", "-m", "trustgym", "run", "banking/changed-account", "--agent", "agents.mine:factory"],
        cwd=tmp_path / "work",
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
