"""The real bubblewrap, against files and a server that each test makes for itself."""

import socket

import pytest

from tests.council.projects import MAIN, Council, develops
from trustgym.council import Limits
from trustgym.council.checks import check
from trustgym.council.sandbox import Sandbox

pytestmark = pytest.mark.heavy


def run(code, **limits):
    return Sandbox(Limits(**{"seconds": 120} | limits)).run({"a.py": code}, ["a.py"])


def test_code_can_use_installed_packages_and_write_in_its_copy():
    assert run("import numpy, sqlite3, ssl\nopen('x', 'w').write('1')\nprint(numpy.ones(2).sum())") == ("ran", "2.0\n")


def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as server:
        outcome, output = run(f"import socket\nsocket.create_connection({server.getsockname()})")
    assert (outcome, "ConnectionRefusedError" in output) == ("failed", True)


def test_the_users_files_and_variables_are_out_of_sight(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_SECRET", "1")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("1")
    paths = ["mine", str(tmp_path / "mine"), __file__]
    code = f"import os\nprint(any(map(os.path.exists, {paths})), 'TEST_SECRET' in os.environ, os.getuid() == 0)"
    assert run(code) == ("ran", "False False False\n")


def test_further_packages_can_be_imported_and_not_changed(tmp_path):
    tmp_path.chmod(0o777)
    (tmp_path / "extra.py").write_text("print('found')")
    outcome, output = run(f"import extra\nopen({str(tmp_path / 'new')!r}, 'w')", packages=str(tmp_path))
    assert (outcome, output[:5], "Read-only file system" in output) == ("failed", "found", True)


@pytest.mark.parametrize(
    ("code", "limits", "outcome"),
    [
        ("import time\ntime.sleep(600)", {"seconds": 1}, "out of time"),
        ("import os, time\nos.close(1)\nos.close(2)\ntime.sleep(600)", {"seconds": 1}, "out of time"),
        ("x = bytearray(300 * 2**20)", {"memory": 128}, "out of memory"),
        (
            "import os, time\nos.fork()\nos.fork()\nx = b'x' * 60 * 2**20\ntime.sleep(600)",
            {"memory": 128},
            "out of memory",
        ),
        ("while True: print('x' * 100)", {"output": 5000}, "too much output"),
        ("for n in range(100): open(str(n), 'wb').write(bytes(2**20))", {}, "failed"),
    ],
)
def test_each_limit_holds(code, limits, outcome):
    assert run(code, **limits)[0] == outcome


def test_processes_are_limited():
    code = "import subprocess\nfor n in range(20):\n    print(n)\n    subprocess.Popen(['sleep', '100'])"
    outcome, output = run(code, processes=4)
    assert (outcome, output.partition("Traceback")[0].split()) == ("failed", ["0", "1", "2", "3"])


@pytest.mark.parametrize(("end", "outcome"), [("pass", "ran"), ("print('x' * 99); child.wait()", "too much output")])
def test_no_process_outlives_the_run(tmp_path, end, outcome):
    import psutil

    mark = f"100.{abs(hash(tmp_path))}"
    code = f"import subprocess\nchild = subprocess.Popen(['sleep', '{mark}'], start_new_session=True)\n{end}"
    assert run(code, output=50)[0] == outcome
    left = [one for one in psutil.process_iter(["cmdline"]) if mark in (one.info["cmdline"] or ())]
    assert psutil.wait_procs(left, timeout=60)[1] == []


def test_scripts_modules_and_tests_are_each_run_in_their_way():
    files = {
        "pkg/__init__.py": "",
        "pkg/a.py": "x = 1",
        "pkg/b.py": "from .a import x",
        "tests/test_a.py": "from pkg.a import x\ndef test_x(): assert x == 2",
        "rare.py": "import not_installed  # pip: not-installed",
    }
    found = check(files, 1, Sandbox(Limits(seconds=120)))
    assert [one.outcome for one in found.executions] == ["ran", "ran", "failed", "lacks a package"]
    assert [one.file for one in found.failures] == ["tests/test_a.py"]


def test_nothing_is_on_the_path_that_the_recorded_command_does_not_show():
    files = {
        "src/a.py": "",
        "main.py": "import a",
        "tools/b.py": "import src.a",
        "test_a.py": "import a\ndef test(): 1",
    }
    assert [(one.command, one.outcome) for one in check(files, 1, Sandbox(Limits(seconds=120))).executions] == [
        ("python src/a.py", "ran"),
        ("python main.py", "failed"),
        ("python -m tools.b", "ran"),
        ("PYTHONPATH=src python -m pytest -q --tb=short test_a.py", "ran"),
    ]


def test_without_pytest_its_tests_lack_a_package(monkeypatch):
    monkeypatch.setattr(Sandbox, "has", lambda self, module: False)
    case = "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n"
    plain = "def test_b(): assert 1"
    files = {"test_plain.py": plain, "test_both.py": case + plain, "test_case.py": case, "test_none.py": ""}
    found = check(files, 1, Sandbox(Limits(seconds=120)))
    assert [one.outcome for one in found.executions] == ["lacks a package", "lacks a package", "ran", "failed"]


def test_a_crash_is_fed_back_and_mended_and_going_on_pays_for_nothing(cli, server, tmp_path):
    council = Council(cli, server, tmp_path / "out")
    council.script["developer 1"] = develops({"main.py": "import os\nraise KeyError(os.urandom(8).hex())\n"})
    council.script["developer 2"] = lambda shown: develops({"main.py": MAIN} if "KeyError: '" in shown else {})
    status, found, _ = council("--execute", rounds=2)
    checks = [*found["council"]["checks"], *found["baseline"]["checks"]]
    assert (status, [one["executions"][0]["outcome"] for one in checks]) == (0, ["failed", "ran", "ran"])
    assert (council("--execute", "--resume", rounds=2)[1], len(council.turns)) == (found, 8)
