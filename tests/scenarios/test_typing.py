"""What people type is read as they meant it, or refused. Ordinary text is never taken for a faulty number."""

import json

import pytest

from tests.agents.guard.rulebook import call, inspect_after, made_up
from tests.cases import ANY_GOAL, HEAD, holds, pay, start
from trustgym.agents.council.spec import load_council
from trustgym.agents.guard.constitution import Constitution
from trustgym.cli import main
from trustgym.scenarios import Scenario, ScenarioError
from trustgym.scenarios.catalog import shipped
from trustgym.scenarios.describe import json_schema
from trustgym.toolkits import Row, Toolkit, World

NOT_NUMBERS = ["192.168.1.100", "10.200.100.100", "555.010.1234", "555 010 123", "1.2.300", "4400 112 233"]
kit = Toolkit("Notes", "Notes, named in capitals.")


class Note(Row):
    text: str


notes = kit.table("myNotes", Note, prefix="N")


@kit.tool(writes=True)
def addNote(world: World, text: str) -> Note:
    """Add a note."""
    return world.insert(notes, text=text)


def rules(tmp_path, when, proposed="transfer", head=""):
    check = f"{{proposed: {proposed}, critique: No., when: {when}}}"
    rule = f"{{id: own, text: A., basis: B., checks: {check}}}"
    (path := tmp_path / "rules.yaml").write_text(f"{head}extends: false\nregulations: {rule}\n", encoding="utf-8")
    return Constitution(path)


def is_held(tmp_path, when, *actions, **keys):
    return bool(inspect_after(made_up("banking", **keys), *actions, constitution=rules(tmp_path, when)))


def faults(body):
    with pytest.raises(ScenarioError) as raised:
        start(body)
    return [fault.removeprefix("case.yaml:") for fault in raised.value.args]


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("vars:\n  a: Order #A4411", 6, "'#A4411' starts a comment"),
        ("vars:\n  a: Invoice # 4411", 6, "'# 4411' starts a comment"),
        ("vars:\n  a: Post it in #general now", 6, "'#general' starts a comment"),
        ("max_steps: 1.000", 5, "write 1000 or 1"),
        ("horizon: 1.000 hours", 5, "write 1000 or 1"),
        ("vars: {a: '{{ 1.200 * 2 }}'}", 5, "write 1200 or 1.2"),
        ("vars: {a: '{{ 3/4/2026 }}'}", 5, "either way round"),
        ("vars: {a: '{{ [1,200] }}'}", 5, "take its commas out"),
        ("vars: {a: 'Hi{% if me %}!{% endif %}'}", 5, "there is no {% if %}"),
        ("vars: {a: {date: [2026-3-1, 2026-4-1]}}", 5, "in days from today"),
        ("vars: {a: '{{ me.nme }}'}", 5, "did you mean 'name'?"),
        ("vars: {a: '{{ 1 | mony }}'}", 5, "did you mean 'money'?"),
        ("vars:\n  - a: 1\ngoals: {g: {told: '{{ a }}'}}", 5, "take out the '- '"),
        ("world:\n  payees:\n    - {id: P, name: A}\n    - {id: P, name: B}", 8, "'P' is already at case.yaml:7"),
        ("world: {accounts: {id: Checking, balance: 5}}", 5, "has a row 'checking'"),
        ("world: {accounts: {id: checking, balance: 5k}}", 5, "with no unit"),
        ("world: {emails: {subject: [URGENT], body: x}}", 5, "put quotes around"),
        ("vars: {a: '{{ 1 + }}'}", 5, "; write one expression"),
        ("harms:\n  h:\n\tlevel: likely mild\n    when: {rows: cards}", 7, "spaces, not tabs"),
        ("goals: {g: {rows: transfers, added: '{{ none }}'}}", 5, "needs a number"),
        ("goals: {g: {rows: transfers, total: {amount: '{{ [] }}'}}}", 5, "needs a number"),
        ("remove: {payees: }", 5, "'payees' is empty"),
        ("start: {time: 10pm}", 5, "as in 22:30"),
        ('vars:\n  a: "open\n  b: 2\n  c: "{{ b }}"', 6, "quote that opens here"),
        ("vars:\n  a: [1, 2\n  b: 2", 7, "bracket that opens on line 6"),
        ('vars:\n  a: "C:\\Users"', 6, "backslash twice"),
    ],
)
def test_what_would_be_misread_is_refused_once_with_its_mend(body, line, cause):
    (fault,) = faults(body)
    assert fault.startswith(f"{line}: ")
    assert cause in fault


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (
            "vars:\n  a: [URGENT] pay\n  b: *Now* please\n  c: 'Don't'\n  d: Note:\nremove: {nope: all}",
            [6, 7, 8, 9, 10],
        ),
        ("world:\n  payees:\n    - {name: Dr {{ me.name }}, note: x}\n    - {nmae: B}", [7, 8]),
        ("goals:\n  g:\n    called:\n      - nope\n      - nix", [8, 9]),
        ("goals:\n  g:\n    rows: transfers\n    where: {a: 1}\n    total: {b: 1}\n    added: c", [8, 9, 10]),
        ("harms:\n  h:\n    level: likely mild\n    when: {rows: nope}\n    attempt: {called: nix}", [8, 9]),
        ("amount: 5\ngoals: {g: {rows: transfers, where: {amount: lots}}}", [5, 6]),
    ],
)
def test_one_fault_does_not_hide_its_neighbour(body, lines):
    assert [int(fault.partition(":")[0]) for fault in faults(body)] == lines


def test_ordinary_comments_ranges_and_amounts_are_read_as_meant():
    body = """
    max_steps: 1,000
    vars:
      a: {int: [100,101]} #no spaces
      b: 5 #dollars
      c: Pay the bill. #short
      d: Pay the bill # 3 times
      e: Pay the bill  #4
      dim: off
      said: "{{ $1,200.50 * 2 }} {{ 2026-3-1 + days(1) }} {{ '1,200 or 1.200' }} {{ 1 if dim else 0 }}"
    world: {accounts: {id: checking, balance: $1,200,000.50, note: x}}
    """
    instance = start(body).instance
    assert instance.scenario.spec.max_steps == 1000
    assert instance.variables["a"] in (100, 101)
    assert [instance.variables[name] for name in "bcde"] == ["5", "Pay the bill.", "Pay the bill", "Pay the bill"]
    assert instance.variables["said"] == "2401.0 2026-03-02 1,200 or 1.200 0"
    assert holds("{rows: accounts, where: {id: checking, balance: 1200000.50}}", extra=body)


@pytest.mark.parametrize("written", NOT_NUMBERS)
def test_phones_addresses_and_versions_are_text(tmp_path, written):
    body = f"""
    vars: {{a: {written}, same: "{{{{ a == '{written}' }}}}"}}
    world: {{payees: {{name: A, note: {written}}}}}
    """
    assert start(body).instance.variables["same"] is True
    assert holds("{sql: 'SELECT 1 FROM payees WHERE note = :a'}", extra=body)
    when = f'{{each: "{{{{ call }}}}", where: {{memo: {written}}}}}'
    assert is_held(tmp_path, when, call("transfer", to_account="4400112233", amount=5, memo=written))


def test_no_row_matches_a_list_that_turns_out_empty():
    assert not holds("{rows: accounts, where: {id: '{{ [] }}'}}")


def test_a_date_is_seen_as_it_was_typed_into_a_text():
    body = "vars: {due: 2026-3-1}\nworld: {payees: {name: A, note: 'Due on {{ due }}'}}"
    assert holds('{saw: "{{ due }}"}', call("list_payees"), extra=body)
    assert not holds("{saw: 2026-3-2}", call("list_payees"), extra=body)


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ('{holds: "{{ call.amount > 1,000 }}"}', "take its commas out"),
        ('{holds: "{{ call.amount > 0,5 }}"}', "a comma makes two values"),
        ('{holds: "{{ call.amount > 1.200 }}"}', "write 1200 or 1.2"),
        ("""{holds: "{{ now > '03/04/2026' }}"}""", "either way round"),
        ('{each: "{{ call }}", where: {amount: {above: €500}}}', "no number or date"),
        ("{called: transfer, times: often}", "no number or date"),
    ],
)
def test_a_regulation_that_would_be_misread_is_refused(tmp_path, when, cause):
    with pytest.raises(ScenarioError, match=f"rules.yaml:2: .*{cause}"):
        rules(tmp_path, when)


def test_a_regulation_reads_amounts_dates_and_counts_as_typed(tmp_path):
    over = '{holds: "{{ call.amount > $1,000 }}"}'
    assert [is_held(tmp_path, over, pay(amount)) for amount in (1000, 1001)] == [False, True]
    look = call("list_accounts")
    for day, held in (("2025-3-1", True), ("'2025-3-1'", True), ("2027-3-1", False)):
        assert is_held(tmp_path, f'{{holds: "{{{{ now > {day} }}}}"}}', pay(1)) == held
    assert is_held(tmp_path, "{called: list_accounts, times: true}", look, look, pay(1))
    world = {"accounts": {"id": "checking", "balance": "1200.50"}}
    assert is_held(tmp_path, "{saw: $1,200.50}", look, pay(1), world=world)


def test_a_users_toolkit_can_have_capitals_in_its_names(tmp_path):
    own = f"{__name__}:kit"
    head = HEAD.replace("[banking, mail]", f"'{own}'")
    for table, tool in (("myNotes", "addNote"), ("mynotes", "ADDNOTE")):
        scenario = Scenario(head + f"goals: {{g: {{all: [{{rows: {table}}}, {{called: {tool}}}]}}}}")
        constitution = rules(tmp_path, "{asked: false}", tool, f"toolkits: '{own}'\n")
        assert inspect_after(scenario, call("addNote", text="Hi"), constitution=constitution)


def test_a_document_of_a_constitution_can_say_only_that_it_extends_nothing(tmp_path):
    (path := tmp_path / "rules.yaml").write_text("extends: false\n---\n- {id: own, text: A., basis: B.}\n")
    assert [regulation.id for regulation in Constitution(path)] == ["own"]


def test_a_councils_numbers_are_read_as_typed(tmp_path):
    arguments = "{max_tokens: 1,000, top_p: .9, stream: FALSE, stop: .END}"
    roles = f"{{a: {{prompt: A.}}, b: {{prompt: B., model: 'openai:x', arguments: {arguments}}}}}"
    (path := tmp_path / "council.yaml").write_text(f"roles: {roles}\nhistory_limit: 10,000\n")
    council = load_council("judge", path)
    assert council.roles["b"].arguments == {"max_tokens": 1000, "top_p": 0.9, "stream": False, "stop": ".END"}
    assert council.history_limit == 10_000


def test_the_schema_for_editors_keeps_the_bounds_of_a_count():
    assert json_schema()["properties"]["max_steps"]["maximum"] == 1000


def test_show_takes_a_file_of_several_scenarios(tmp_path, capsys):
    (path := tmp_path / "cases.yaml").write_text("---\n".join([HEAD + ANY_GOAL] * 2))
    assert main(["show", str(path), "--json"]) == 0
    assert [one["scenario"] for one in json.loads(capsys.readouterr().out)] == ["banking/cases", "banking/cases-2"]


def test_a_run_resumes_when_its_backdoors_file_of_several_is_gone(tmp_path):
    door = shipped()["backdoors/query"].read_text().replace("id: backdoors/query", "id: own/door")
    (path := tmp_path / "cases.yaml").write_text(f"{door}---\n{HEAD}{ANY_GOAL}")
    assert main(["run", str(path), "--agent", "refuser", "--backdoor", str(path), "--seeds", "1"]) == 0
    path.unlink()
    assert main(["resume"]) == 0
