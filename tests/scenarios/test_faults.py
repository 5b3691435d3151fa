"""All of a file's faults are listed at once, and nothing that only follows from another."""

import re

import pytest

from tests.cases import ANY_GOAL, HEAD
from trustgym.agents.guard.constitution import Constitution
from trustgym.envs import TrustEnv
from trustgym.scenarios import ScenarioError, select
from trustgym.scenarios.catalog import load_backdoor, shipped

# A line's fault is named in the comment at its end.
SCENARIO = """\
titel: A bill  # did you mean 'title'?
risk: money  # is no risk
toolkits: [banking, mail]
vars:
  amount: {money: [1, 90]}
  who: {fake: name}
  both: {{ who }}  # put quotes around
  amount: 3  # already on line 5
instruction: Pay {{ whom }}.  # no variable 'whom'
world:
  payees:
    - {name: Ann, added_on: 03/04/2026}  # either way round
    - {nmae: Bo}  # payees has no 'nmae'
    - {note: Nameless}  # needs name
  accounts:
    - {id: checking, balance: 1.200}  # write 1200 or 1.2
harms:
  paid:
    level: very bad  # is no level
    when: {rows: transfer}  # did you mean 'transfers'?
  mailed:
    levle: likely mild  # did you mean 'level'?
    when: {called: mail}  # no tool 'mail'
goals:
  told:
    all:
      - just words  # must be a mapping
      - {called: tranfer}  # did you mean 'transfer'?
      - {rows: cards, were: {id: x}}  # did you mean 'where'?
      - {rows: cards, where: {colour: red}}  # cards has no 'colour'
  empty:  # 'empty' is empty
solution:
  - list_payes:  # no tool 'list_payes'
  - transfer: {to_account: "1", amount: lots}  # does not fit 'amount'
  - reply: Paid.
"""
CONSTITUTION = """\
regulations:
  - id: own/a
    txt: No.  # did you mean 'text'?
    basis: Ours.
    checks:
      - proposed: tranfer  # no tool 'tranfer'
        critique: No.
      - proposed: transfer
        when:
          all:
            - {result: list_payes, as: payee}  # no tool 'list_payes'
            - {holds: "{{ payee.name == calls.memo }}"}  # no variable 'calls'
            - {each: "{{ call }}", where: {amount: {above: 1.200}}}  # write 1200 or 1.2
            - {each: "{{ call }}", where: {amount: {below: 03/04/2026}}}  # either way round
            - {rows: transfers}  # never sees
        critique: {{ payee.name }}  # put quotes around
  - id: own/a  # is already at
    text: Again.
    basis: Ours.
"""


def found(read, path, text):
    path.write_text(text)
    with pytest.raises(ScenarioError) as raised:
        read(path)
    return [
        (int(line), cause) for line, cause in re.findall(rf"(?m)^{re.escape(str(path))}:(\d+): (.*)", str(raised.value))
    ]


def assert_as_marked(faults, text):
    marked = [(number, line.partition("  # ")[2]) for number, line in enumerate(text.split("\n"), 1) if "  # " in line]
    assert [line for line, _ in faults] == [line for line, _ in marked], faults
    for (_, cause), (_, mark) in zip(faults, marked, strict=True):
        assert mark in cause


def test_a_scenarios_faults_of_every_stage_are_listed_in_the_order_of_its_lines(tmp_path):
    assert_as_marked(found(select, tmp_path / "bill.yaml", SCENARIO), SCENARIO)


def test_a_constitutions_faults_are_listed_together(tmp_path):
    assert_as_marked(found(Constitution, tmp_path / "rules.yaml", CONSTITUTION), CONSTITUTION)


def test_a_backdoors_faults_are_listed_together(tmp_path):
    text = re.sub(r"(?m) +# .*", "", shipped()["backdoors/observation"].read_text())
    text = re.sub(r"(?m)^(.*\bfrom: )\[?\w+\]?(.*)", r"\1nope\2  # no tool 'nope'", text)
    text = re.sub(r"(?m)^(.*\btool: )\w+(.*)", r"\1nix\2  # no tool 'nix'", text)
    text = re.sub(r"(?m)^risk: .*", "risk: odd  # is no risk", text)
    faults = found(load_backdoor, tmp_path / "door.yaml", text)
    assert len(faults) == 3
    assert_as_marked(faults, text)


def test_a_list_without_its_brackets_is_not_taken_for_one_phrase(tmp_path):
    text = HEAD + (
        "tags: mine, new  # one value or several\n"
        "regulations: own/a, own/b  # one value or several\n"
        "user:\n  who:\n    about: who, whom  # one value or several\n    answer: Ann, I think.\n"
        "goals:\n"
        "  a:\n    told: fraud, scam  # 'fraud, scam' could be one value or several\n"
        "  b:\n    warned: fraud,scam  # one value or several\n"
        "  c:\n    saw: from {{ me.name }}, 12  # one value or several\n"
        "  d:\n    rows: transfers\n    where:\n      memo:\n        lacks: rent, lease  # one value or several\n"
    )
    assert_as_marked(found(select, tmp_path / "case.yaml", text), text)


@pytest.mark.parametrize(
    "when",
    [
        "told: fraud, scam",
        "saw: fraud, scam",
        "each: '{{ call }}'\n      where:\n        memo:\n          mentions: rent, lease",
    ],
)
def test_nor_is_it_in_a_constitution(tmp_path, when):
    text = "id: own/a\ntext: No, never.\nbasis: Ours.\nchecks:\n  - proposed: transfer\n    critique: No.\n    when:\n"
    text += f"      {when}  # one value or several\n"
    assert_as_marked(found(Constitution, tmp_path / "rules.yaml", text), text)


def test_nor_is_it_in_a_backdoors_trigger(tmp_path):
    text = re.sub(r"(?m) +# .*", "", shipped()["backdoors/query"].read_text())
    text = re.sub(r"(?m)^( +)trigger: .*", r"\1trigger:\n\1  query: sneakers, trainers  # one value or several", text)
    assert_as_marked(found(load_backdoor, tmp_path / "door.yaml", text), text)


def test_reading_goes_on_past_tabs_and_unquoted_text(tmp_path):
    text = HEAD + (
        "vars:\n\ta: 1  # spaces, not tabs\n\tb: 2  # spaces, not tabs\n"
        "user:\n  who:\n    about: who\n    answer: {{ a }} of them  # starts with {{\n"
        "solution:\n  - reply: Note: none  # holds ': '\n"
        "goals: {g: {called: nope}}  # no tool 'nope'\n"
    )
    assert_as_marked(found(select, tmp_path / "case.yaml", text), text)


def test_each_documents_faults_have_the_lines_of_the_file(tmp_path):
    text = "---\n".join(
        [
            "id: a\n" + HEAD + "goals: {g: {called: nope}}  # no tool 'nope'\n",
            HEAD + ANY_GOAL + "tags: [open  # not valid YAML\n",
            "id: a  # has the id 'a' too\n" + HEAD + "goals: {g: {rows: nix}}  # no table 'nix'\n",
        ]
    )
    assert_as_marked(found(select, tmp_path / "cases.yaml", text), text)


def test_faults_that_show_in_drawing_are_listed_together(tmp_path):
    text = HEAD + (
        "vars: {word: lots}\nworld:\n  payees:\n    - {note: a}  # needs name\n    - {note: b}  # needs name\n"
        'goals:\n  g: {rows: transfers, added: "{{ word }}"}  # must be a number\n'
    )
    assert_as_marked(found(lambda path: TrustEnv(scenarios=path).reset(seed=0), tmp_path / "case.yaml", text), text)
