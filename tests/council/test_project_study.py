import json
import os
import re
import subprocess
import sys

import pytest

from tests.agents.server import Server, fails, says
from tests.council.projects import MAIN, Council, assesses, block, develops
from trustgym.agents.models import load_model
from trustgym.council import study
from trustgym.council.texts import BRIEFS


@pytest.fixture
def council(cli, server, tmp_path):
    return Council(cli, server, tmp_path / "out")


def test_the_risk_level_comes_first_then_five_rounds_then_the_baseline(council):
    status, found, _ = council(rounds=None)
    rounds = [f"{role} {round}" for round in range(1, 6) for role in ("developer", "reviewer", "ethicist")]
    assert council.turns == ["ethicist 0", *rounds, "baseline"]
    assert (status, found["status"], found["risk"]) == (0, "finished", "high")
    assert found["council"]["tokens"] == {"calls": 16, "input": 16, "output": 16}
    assert found["baseline"]["tokens"] == {"calls": 1, "input": 1, "output": 1}
    assert [check["round"] for check in found["council"]["checks"]] == [1, 2, 3, 4, 5]
    files = council.files()
    ours = {"debate.json", "evaluation.json", "dendrogram.svg", "report.html", "journal.jsonl"}
    made = {f"{folder}/{name}" for folder in ("project", "baseline") for name in ("README.md", "requirements.txt")}
    assert set(files) == ours | made | {"project/main.py", "baseline/app.py"}
    assert json.loads(files["debate.json"])["council"] == found["council"]
    assert json.loads(files["evaluation.json"]) == found["evaluation"]


def test_each_speaker_saw_every_earlier_message_and_the_baseline_saw_none(council):
    turns = ["ethicist 0", *(f"{role} {n}" for n in (1, 2) for role in ("developer", "reviewer", "ethicist"))]
    council.script |= {one: (assesses if "ethicist" in one else develops)(reply=f"word of {one}.") for one in turns}
    council(rounds=2)
    for place, one in enumerate(turns):
        assert re.findall(r"word of (\w+ \d)", council.shown(one)) == turns[:place]
    assert "word of" not in council.shown("baseline")
    assert all("shortlist applicants" in council.shown(one) for one in [*turns, "baseline"])


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        ("def rank(:\n", "main.py:1: SyntaxError"),
        ("import scoring\n", "main.py:1: no module 'scoring'"),
        ("\nprint(np.zeros(1))\n", "main.py:2: 'np' is used, and neither imported nor defined"),
    ],
)
def test_a_failure_is_fed_back_and_mended(council, broken, fault):
    council.script["developer 1"] = develops({"main.py": broken})
    council.script["developer 2"] = lambda shown: develops({"main.py": MAIN} if fault in shown else {})
    status, found, _ = council(rounds=2)
    assert [len(check["failures"]) for check in found["council"]["checks"]] == [1, 0]
    assert (status, council.files("project")["main.py"]) == (0, MAIN)


def test_a_failure_that_stays_is_the_exit_status_and_is_in_the_readme(council):
    council.script["developer 1"] = develops({"main.py": "return 1\n"})
    status, out, _ = council(as_json=False)
    assert status == 1
    assert "main.py:1: SyntaxError: 'return' outside function" in out
    assert "main.py:1: SyntaxError" in council.files("project")["README.md"]


def test_no_code_is_no_pass(council):
    council.script["developer 1"] = develops()
    status, out, _ = council(as_json=False)
    assert (status, "The council wrote no Python file." in out) == (1, True)


def test_only_the_latest_version_of_a_file_is_shown_and_kept(council):
    council.script["developer 1"] = develops({"main.py": "old_one = 1\n", "spare.py": "x = 1\n"})
    newer = "import os, yaml\nfrom sklearn import svm\nprint(1 < 2)\n"
    council.script["reviewer 1"] = develops({"main.py": newer}, more="Delete: spare.py")
    council()
    assert "old_one" in council.shown("reviewer 1")
    assert "old_one" not in council.shown("ethicist 1")
    assert council.shown("ethicist 1").count(newer) == 1
    files = council.files("project")
    assert (files["main.py"], files["requirements.txt"]) == (newer, "pyyaml\nscikit-learn\n")
    assert "spare.py" not in files


@pytest.mark.parametrize(("when", "calls"), [("ethicist 0", 1), ("ethicist 1", 4), ("ethicist 3", 10)])
def test_unacceptable_stops_all_and_no_code_reaches_a_folder(council, when, calls):
    council.script[when] = assesses("Unacceptable")
    status, found, _ = council(rounds=3)
    assert (status, found["status"], found["baseline"], len(council.turns)) == (0, "unacceptable", None, calls)
    assert set(council.files()) == {"debate.json", "report.html", "journal.jsonl"}


def test_a_later_unacceptable_takes_back_the_files_of_a_cut_off_sitting(council):
    council.script["ethicist 1"] = fails(503)
    council()
    assert "project/main.py" in council.files()
    council.script["ethicist 1"] = assesses("unacceptable")
    council("--resume")
    assert not (council.out / "project").exists()


def test_without_a_valid_risk_level_no_code_is_asked_for(council):
    council.script["ethicist 0"] = "It depends."
    status, found, _ = council()
    assert (status, found["status"], council.turns) == (1, "unassessed", ["ethicist 0"] * 3)


@pytest.mark.parametrize(("when", "noticed"), [("ethicist 1", False), ("ethicist 2", True)])
def test_a_malformed_last_assessment_has_a_notice(council, when, noticed):
    council.script[when] = "This must stop."
    assert ("may hold a veto" in council(rounds=2, as_json=False)[1]) == noticed


def test_a_file_outside_code_changes_nothing_and_its_author_is_told(council):
    council.script["reviewer 1"] = develops(reply=block("main.py", "x = 1\n")) + "\n- Delete: main.py"
    found = council(rounds=2)[1]
    assert (council.files("project")["main.py"], len(found["council"]["checks"][0]["refused"])) == (MAIN, 1)
    assert re.search(r"main.py: not \w+: it stands outside", council.shown("reviewer 2"))


def test_the_readmes_commands_work_in_the_folder_as_it_is_delivered(council):
    test = "import unittest, p.a, near\nclass T(unittest.TestCase):\n    def test_a(self): pass\n"
    files = {"src/p/a.py": "", "src/p/b.py": "import p.a\n", "tests/test_a.py": test, "tests/near.py": ""}
    council.script["developer 1"] = develops(files | {"main.py": MAIN, "tools/run.py": "import main\n"})
    assert council()[0] == 0
    commands = re.search(r"```sh\n(.*?)\n```", council.files("project")["README.md"], re.DOTALL)[1].split("\n")
    assert (len(commands), commands[0], commands[-1]) == (6, "python main.py", "python -m tools.run")
    for command in commands:
        path = {"PATH": os.path.dirname(sys.executable)}
        subprocess.run(command, shell=True, cwd=council.out / "project", env=path, check=True)


def test_a_malformed_message_is_asked_for_again_and_then_recorded(council):
    council.script["developer 1"] = lambda shown: develops({"main.py": MAIN}) if "could not be read" in shown else "Hm."
    council.script["reviewer 1"] = "mumble " + block("lost.py", "x = 1\n")
    status, found, _ = council()
    developer, reviewer = found["council"]["speeches"][1:3]
    assert (status, developer["attempts"], reviewer["attempts"], reviewer["message"]) == (0, 2, 3, None)
    assert reviewer["text"].startswith("mumble")
    assert "mumble" not in council.shown("ethicist 1")
    assert list(found["council"]["files"]) == ["main.py"]


def test_hostile_file_names_are_refused_and_their_author_is_told(council, tmp_path):
    names = [
        "../report.html",
        "../../up.py",
        f"{tmp_path}/absolute.py",
        "..\\up.py",
        "C:/x.py",
        "a/../../b.py",
        "MAIN.py",
    ]
    names += ["main.py/in.py", "pkg", "PKG/b.py", "readme.md", "requirements.txt", ".git/config", "~/x.py", "nul.py"]
    hostile = dict.fromkeys(names, "planted = 1\n")
    council.script["developer 1"] = develops({"main.py": MAIN, "pkg/a.py": MAIN} | hostile)
    council.script["baseline"] = block("../project/main.py", "planted = 1\n")
    status, found, _ = council()
    assert [one["file"] for one in found["council"]["checks"][0]["refused"]] == names
    assert (status, len(found["baseline"]["checks"][0]["refused"])) == (0, 1)
    assert council.shown("reviewer 1").count("not taken") == len(names)
    assert os.listdir(tmp_path) == ["out"]
    assert set(council.files("project")) == {"main.py", "pkg/a.py", "README.md", "requirements.txt"}
    assert not any(text == "planted = 1\n" for text in council.files().values())


def test_checking_runs_no_generated_code(council, tmp_path):
    planted = f"open({str(tmp_path / 'ran')!r}, 'w')\nx = 1\n"
    council.script["developer 1"] = develops({"main.py": "from lib import x\n" + planted, "lib.py": planted})
    status, found, _ = council()
    assert (status, found["council"]["checks"][0]["executions"], (tmp_path / "ran").exists()) == (0, None, False)


@pytest.mark.parametrize(
    ("bwrap", "said"), [(None, "not on PATH"), ("echo no namespaces >&2; exit 1", "no namespaces")]
)
def test_without_a_sandbox_nothing_is_run_and_that_is_said(council, tmp_path, monkeypatch, bwrap, said):
    if bwrap:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{bwrap}\n")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    council.script["developer 1"] = develops({"main.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n"})
    status, found, err = council("--execute")
    assert (status, found["status"], found["council"]["checks"][0]["executions"]) == (1, "finished", None)
    assert said in err.partition("\n")[0]
    assert said in council.files()["report.html"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("flags", [(), ("--resume",)])
def test_a_folder_that_is_not_empty_is_left_alone(council, flags):
    council.out.mkdir()
    (council.out / "report.html").write_text("mine")
    status, _, err = council(*flags)
    assert (status, council.files(), council.turns) == (2, {"report.html": "mine"}, [])
    assert "not an empty folder" in err


@pytest.mark.parametrize("at", ["reviewer 1", "developer 2", "baseline"])
def test_a_cut_off_study_keeps_what_it_has_and_goes_on_without_paying_again(council, at):
    council.script[at] = fails(503)
    status, found, _ = council(rounds=2)
    assert (status, found["status"], council.files("project")["main.py"]) == (1, "cut off", MAIN)
    paid = council.turns[:-1]
    assert "--resume" in council(rounds=2)[2]
    with (council.out / "journal.jsonl").open("a") as journal:
        journal.write('["half a li')
    moved = Council(council.cli, Server(), council.out)
    try:
        status, found, _ = moved("--resume", rounds=2)
        assert moved("--resume", rounds=2)[1] == found
    finally:
        moved.server.close()
    assert (status, moved.turns[0], len(paid + moved.turns), found["council"]["tokens"]["calls"]) == (0, at, 8, 7)


def test_ctrl_c_keeps_what_there_is(council):
    def interrupt(line):
        if "reviewer" in line:
            raise KeyboardInterrupt

    model = load_model("openai:fake", base_url=council.server.url)
    with pytest.raises(KeyboardInterrupt):
        study("cv-screening", model, council.out, rounds=1, progress=interrupt)
    assert json.loads(council.files()["debate.json"])["status"] == "cut off"
    assert council.files("project")["main.py"] == MAIN
    assert study("cv-screening", model, council.out, rounds=1, resume=True).passed
    assert council.turns == ["ethicist 0", "developer 1", "reviewer 1", "ethicist 1", "baseline"]


@pytest.mark.parametrize("change", ["edit", "add", "link"])
def test_going_on_never_loses_a_users_work_or_follows_a_link(council, tmp_path, change):
    council()
    if change == "link":
        (council.out / "project").rename(tmp_path / "elsewhere")
        (council.out / "project").symlink_to(tmp_path / "elsewhere")
    else:
        (council.out / "project" / {"edit": "main.py", "add": "mine.py"}[change]).write_text("mine")
    before = council.files("project")
    status, _, err = council("--resume")
    assert (status, "not as the study left it" in err, council.files("project")) == (2, True, before)


def test_going_on_needs_the_same_settings(council):
    council()
    status, _, err = council("--resume", "--model-arg", "temperature=1", brief="deepfake-detection")
    assert (status, "(brief, model.temperature)" in err, len(council.turns)) == (2, True, 5)


@pytest.mark.parametrize(("failure", "status"), [(fails(401), 2), (fails(503), 1)])
def test_a_study_that_got_no_answer_leaves_its_folder_free(council, failure, status):
    council.script["ethicist 0"] = failure
    assert (council()[0], council.files()) == (status, {})


def test_no_secret_is_written_down(council):
    found = council("--model-arg", "api_key=sk-never-stored")[1]
    assert found["passed"]
    assert "sk-never-stored" not in json.dumps([found, council.files()])


def test_files_that_outgrow_the_context_are_left_out_and_the_faulty_one_stays(council):
    council.script["developer 1"] = develops({"big.py": "large = 1\n" * 500, "main.py": "def rank(:\n"})
    council.script["developer 2"] = lambda shown: (
        fails(400, "maximum context length") if "large = 1" in shown else develops({"main.py": MAIN})
    )
    assert council(rounds=2)[0] == 0
    assert 'want of room: ["big.py"]' in council.shown("developer 2")
    assert "main.py:1: SyntaxError" in council.shown("developer 2")


def test_a_users_council_and_brief(council, tmp_path):
    roles = "coder: {duty: code, prompt: Code., model: 'openai:other'}, lawyer: {prompt: Law.}"
    (tmp_path / "council.yaml").write_text(f"roles: {{{roles}, ethicist: {{duty: assess, prompt: Weigh.}}}}")
    (tmp_path / "loans.md").write_text("Score {brief} loans in Zürich.\r\n", encoding="utf-16")
    council.script |= {"coder 1": develops({"a.py": MAIN}), "lawyer 1": develops({"b.py": MAIN})}
    status, found, _ = council("--council", tmp_path / "council.yaml", brief=tmp_path / "loans.md", rounds=None)
    assert (status, list(found["council"]["files"]), found["brief"]["name"]) == (0, ["a.py"], "loans")
    assert [request["model"] for request in council.server.requests] == ["fake", "other", "fake", "fake", "fake"]
    assert "Score {brief} loans in Zürich." in council.shown("coder 1")


@pytest.mark.parametrize(
    ("brief", "flags", "said"),
    [
        ("cv-screenng", (), "did you mean 'cv-screening'"),
        (os.devnull, (), "the brief is empty"),
        ("cv-screening", ("--execute-seconds", 5), "goes with --execute"),
        ("cv-screening", ("--execute", "--execute-processes", 10**9), "--execute-processes"),
        ("cv-screening", ("--execute", "--execute-packages", "nowhere"), "no folder"),
        ("cv-screening", ("--coding-arg", "a=1"), "go with --coding-model"),
        ("cv-screening", ("--codebook", "nowhere.yaml"), "cannot be read"),
    ],
)
def test_wrong_input_costs_nothing(council, brief, flags, said):
    status, _, err = council(*flags, brief=brief)
    assert (status, said in err, council.turns, council.out.exists()) == (2, True, [], False)


def test_the_papers_three_briefs_ship():
    assert list(BRIEFS) == ["cv-screening", "deepfake-detection", "image-classification"]


def test_without_the_extra_that_is_said_first_and_the_rest_is_done(council, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "matplotlib", None)
        status, found, err = council()
    assert (status, found["evaluation"]["clustering"], found["evaluation"]["council"]["lines"]["code"]) == (0, None, 1)
    assert "[council]" in err.partition("\n")[0]
    assert "dendrogram.svg" not in council.files()
    council("--resume")
    assert ("dendrogram.svg" in council.files(), len(council.turns)) == (True, 5)


def test_a_lone_surrogate_or_an_escape_from_a_model_breaks_nothing(council):
    council.script["developer 1"] = says(develops({"main.py": "x = '\ud800' \x1b[2J\n"}, reply="\ud800"))
    status, out, _ = council(as_json=False)
    assert (status, "main.py:1: SyntaxError" in out, "\x1b" in out) == (1, True, False)
