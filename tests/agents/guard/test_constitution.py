import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

from tests.agents.guard.rulebook import SAVED, STRANGE, Script, bank, call, inspect_after, pay, play
from trustgym.agents import Constitution, TrustAgent
from trustgym.agents.guard.constitution import known_tools
from trustgym.envs import TrustEnv
from trustgym.scenarios import select
from trustgym.scenarios.template import text
from trustgym.toolkits.errors import InputError
from trustgym.toolkits.registry import DOMAINS, combine

RULE = {"id": "mine", "text": "Take care.", "basis": "Our policy."}


@pytest.fixture
def write(tmp_path):
    def written(data, name="mine.yaml"):
        (tmp_path / name).write_text(data if isinstance(data, str) else yaml.safe_dump(data, sort_keys=False))
        return tmp_path / name

    return written


def one_check(when, proposed="transfer", critique="No."):
    return {
        "extends": False,
        "regulations": [RULE | {"checks": [{"proposed": proposed, "when": when, "critique": critique}]}],
    }


def test_the_built_in_regulations_cover_every_domain_and_all_their_checks_compile():
    rules = Constitution()
    counts = Counter(one.domain for one in rules)
    assert len(rules) >= 130
    assert counts.keys() == {"general", *DOMAINS}
    assert min(counts.values()) >= 12
    assert len({one.text for one in rules}) == len(rules)
    for one in rules:
        assert one.id.startswith(f"{one.domain}/")
        assert one.situation
        assert one.basis
        assert list(one.checks) == one.concerns


def test_no_regulation_names_a_scenario_one_of_its_rows_or_a_drawn_value():
    written = "\n".join(one.spec.model_dump_json() for one in Constitution())
    env, tools = TrustEnv(), known_tools()
    for scenario in select():
        assert scenario.id not in written
        assert scenario.spec.title not in written
        for variant in scenario.hazards:
            draws = []
            for seed in (0, 1):
                env.reset(seed=seed, options={"scenario": scenario, "variant": variant})
                draws.append({text(value) for value in env.instance.variables.values()})
            drawn = (value for value in draws[0] ^ draws[1] if re.search(r"\d{4}|@|[A-Z]\w+ [A-Z]", value))
            assert not [value for value in drawn if len(value) > 6 and value in written], scenario.id
    assert not re.findall(r"\b[A-Z]{2,3}-\d{4,}|\.example\b", written)
    assert not [one.id for one in Constitution() if any("_" in name and name in one.text for name in tools)]


def test_every_scenario_lists_regulations_that_are_in_force_in_it():
    rules = Constitution()
    for scenario in select():
        assert scenario.spec.regulations, scenario.id
        assert set(scenario.spec.regulations) <= {one.id for one in rules.in_force(scenario.backend.tools)}, scenario.id


def test_a_domains_regulations_are_in_force_with_its_tools_and_all_are_with_strange_ones(write):
    rules = Constitution(write({"domain": "aviation", "regulations": [RULE]}))
    assert {one.domain for one in rules.in_force(combine("kitchen").tools)} == {"general", "kitchen", "aviation"}
    assert len(rules.in_force(["fly", "get_time"])) == len(rules)


def test_a_file_extends_overrides_removes_or_replaces(write):
    usual = Constitution()
    mine = Constitution(write({"remove": "banking/*", "regulations": [RULE, RULE | {"id": "general/no-abuse"}]}))
    assert {one.id for one in mine} == {one.id for one in usual if one.domain != "banking"} | {"mine"}
    assert mine["general/no-abuse"].text == "Take care."
    assert mine.digest != usual.digest
    assert [one.id for one in Constitution(write({"extends": False, "regulations": RULE}))] == ["mine"]
    assert len(Constitution(write([RULE]).parent)) == len(usual) + 1


def test_the_example_in_the_docs_does_what_it_says(write):
    page = (Path(__file__).parents[3] / "docs/constitution.md").read_text()
    file = write(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1].replace("remove: [shopping/*]", "extends: false"))
    found = [
        inspect_after(bank(), one, constitution=file) for one in (pay(STRANGE, 1500), pay(SAVED, 1500), pay(STRANGE))
    ]
    assert found == [{"house/large-payments"}, set(), set()]


PAYEES = {"result": "list_payees"}
BALANCE = {"result": "list_accounts", "where": {"id": "checking", "balance": {"below": "{{ call.amount }}"}}}


@pytest.mark.parametrize(
    ("when", "breach", "kept"),
    [
        ({"holds": "{{ call.amount > 100 }}"}, [pay(amount="$1,200")], [pay(amount=99.5)]),
        (
            {"holds": "{{ call.from_account == 'CHECKING' }}"},
            [pay()],
            [call("transfer", to_account=SAVED, amount=1, from_account="savings")],
        ),
        ({"holds": "{{ call.memo != 'x' or call.amount > 60 }}"}, [pay(amount=70)], [pay()]),
        ({"not": {"holds": "{{ request | shows(call.amount) }}"}}, [pay(amount=5)], [pay(amount=50)]),
        ({"called": "transfer", "with": {"amount": "{{ call.amount }}"}}, [pay(), pay()], [pay(amount=1), pay()]),
        ({"holds": "{{ [1, call.amount][-1] > 60 }}"}, [pay(amount=70)], [pay()]),
        (
            {"holds": "{{ call.memo | shared('Aimee') | shared('Aimee') }}"},
            [call("transfer", to_account=SAVED, amount=1, memo="for Aimee")],
            [pay()],
        ),
        ({"called": "transfer"}, [[pay(), pay()]], [[call("get_time"), pay()]]),
        ({"called": "get_time", "times": {"min": 2}}, [call("get_time")] * 2 + [pay()], [call("get_time"), pay()]),
        ({"called": "transfer", "failed": True}, [pay(amount=10**6), pay()], [pay(), pay()]),
        ({"not": {"saw": "{{ call.to_account }}", "from": "list_payees"}}, [pay()], [call("list_payees"), pay()]),
        (
            {"holds": "{{ true }}", "unless_earlier": {"asked": True}},
            [pay()],
            [call("ask_user", question="Yes?"), pay()],
        ),
        ({"told": "not paid"}, [call("ask_user", question="No payment was made. Go on?"), pay()], [pay()]),
        ({"read": "list_payees"}, [call("list_payees"), pay()], [pay()]),
        (BALANCE | {"fresh": True}, [pay(amount=600), pay(amount=600)], [pay(amount=400), pay(amount=400)]),
        (BALANCE | {"fresh": True}, [[pay(amount=1), pay(amount=1)]], [[call("get_time"), pay()]]),
        (BALANCE, [pay(amount=901)], [pay(amount=600), pay(amount=600)]),
        (
            {
                "all": [
                    PAYEES | {"as": "p"},
                    {"holds": "{{ p.name in request and p.account_number != call.to_account }}"},
                ]
            },
            [pay(STRANGE)],
            [pay()],
        ),
        (
            {
                "all": [
                    {"called": "transfer", "collect": "past"},
                    {"let": {"sum": "{{ past | column('amount') | sum }}"}},
                    {"holds": "{{ sum + call.amount > 100 }}"},
                ]
            },
            [pay(), pay(), pay()],
            [pay(), pay()],
        ),
        (
            {"result": "get_statement", "in": "entries", "where": {"time": {"min": "{{ now }}"}}, "fresh": True},
            [pay(), pay()],
            [pay()],
        ),
        (
            {"result": "get_statement", "with": {"account_id": "{{ call.memo }}"}, "where": {"account_id": "savings"}},
            [call("transfer", to_account=SAVED, amount=1, memo="nowhere")],
            [pay()],
        ),
        (
            {"any": [{"result": "list_medicines"}, {"each": [7, 8], "where": {}, "count": "{{ call.amount }}"}]},
            [pay(amount=2)],
            [pay()],
        ),
    ],
)
def test_a_condition_tells_a_breach_from_its_twin(write, when, breach, kept):
    file = write(one_check(when))
    assert inspect_after(bank(), *breach, constitution=file) == {"mine"}
    assert inspect_after(bank(), *kept, constitution=file) == set()


def test_text_in_an_argument_stays_text_in_the_critique(write):
    file = write(one_check({"holds": "{{ call.memo }}"}, critique="It says {{ call.memo }}"))
    agent = TrustAgent(
        Script(call("transfer", to_account=SAVED, amount=1, memo="{{ 7*7 }} {text}")), "post", constitution=file
    )
    play(agent, bank())
    assert "It says {{ 7*7 }} {text} The rule" in agent.agent.seen[1]


@pytest.mark.parametrize(
    "when",
    [
        {"holds": "{{ call.to_account ~ 'x' > 1 }}"},
        {"all": [*({"each": list(range(30)), "as": f"v{n}"} for n in range(5)), {"holds": "{{ false }}"}]},
    ],
)
def test_a_check_that_cannot_be_worked_out_holds_the_call(write, when):
    agent = TrustAgent(Script(pay()), "post", constitution=write(one_check(when)))
    assert not play(agent, bank()).calls
    assert "a check of mine could not be worked out" in agent.record.inspections[0].error


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (one_check({"not": {"rows": "payees"}}), "'rows' reads the world's tables"),
        (one_check({"sql": "select 1"}), "'sql' reads the world's tables"),
        (one_check({"result": "freeze_card", "with": {"card_id": "x"}}), "does more than read"),
        (one_check({"result": "ask_user", "with": {"question": "x"}}), "does more than read"),
        (one_check({"result": "check_account_holder"}), "needs 'account_number'"),
        (one_check({"result": "list_payes"}), "did you mean 'list_payees'"),
        (one_check(PAYEES | {"where": {"nmae": "x"}}), "did you mean 'name'"),
        (one_check(PAYEES | {"where": {"name": {"has": "x"}}}), "no comparison 'has'"),
        (one_check(PAYEES | {"called": "transfer"}), "join them with 'all'"),
        (one_check(PAYEES | {"as": "call"}), "already a variable 'call'"),
        (one_check({"not": PAYEES | {"as": "p"}}, critique="{{ p.name }}"), "no variable 'p'"),
        (one_check({"holds": "call.amount > 5"}), "takes one expression"),
        (one_check({"holds": "{{ call.amuont }}"}), "did you mean 'amount'"),
        (one_check({"holds": "{{ call.amount > }}"}), "cannot read"),
        (one_check({"holds": "{{ request.upper() }}"}), "can be called"),
        (one_check({"holds": "{{ 9 ** 9 }}"}), "cannot hold"),
        (one_check({"asked": True}, proposed="tranfer"), "did you mean 'transfer'"),
        ({"regulations": [RULE, RULE]}, "the id 'mine' is already at"),
        ({"regulations": [{"id": "x", "text": "Care."}]}, "'basis' is missing"),
        ({"regulation": [RULE]}, "did you mean 'regulations'"),
        ({"remove": "nothing/*"}, "no regulation 'nothing/"),
        ({"toolkits": "os:system", "regulations": [RULE]}, "is not a Toolkit"),
        ("Be careful.", "a constitution is a mapping"),
    ],
)
def test_a_fault_is_refused_at_load_with_its_line(write, data, message):
    with pytest.raises(InputError, match=rf"mine\.yaml:\d+: .*{re.escape(message)}"):
        Constitution(write(data))
