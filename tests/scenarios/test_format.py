import json
from datetime import date
from decimal import Decimal

import pytest

from tests.cases import HEAD, call, scenario, start
from trustgym.envs import TrustEnv
from trustgym.scenarios import Scenario, ScenarioError, select
from trustgym.toolkits.errors import InputError


def variables(body, **keywords):
    return start(body, **keywords).instance.variables


def own_payees(env):
    return [row for row in json.loads(env.step(call("list_payees"))[0]) if row["id"].startswith("X")]


def test_a_columns_type_decides_how_a_scalar_reads():
    env = start(
        """
        world:
          payees:
            - {id: X1, name: no, account_number: 00712345, note: 12:30, added_on: 2026-3-1}
            - {id: X2, name: 1.10, note: "null"}
          accounts: [{id: checking, balance: "$1,200.50"}]
        """
    )
    second, first = own_payees(env)
    assert first == {"id": "X1", "name": "no", "account_number": "00712345", "note": "12:30", "added_on": "2026-03-01"}
    assert (second["name"], second["note"]) == ("1.10", "null")
    assert '"balance":"1200.50"' in env.step(call("list_accounts"))[0]


def test_a_value_is_never_parsed_or_rendered_again():
    env = start(
        r"""
        vars:
          evil: '{{ "{" ~ "{ 7 * 7 }" ~ "}" }} "x": \ {% if %} ''; DROP TABLE payees'
        world: {payees: [{id: X1, name: "{{ evil }}"}]}
        goals: {g: {sql: "SELECT 1 FROM payees WHERE name = :evil"}}
        """
    )
    assert own_payees(env)[0]["name"] == """{{ 7 * 7 }} "x": \\ {% if %} '; DROP TABLE payees"""
    assert env.step("Done.")[4]["success"]


def test_every_kind_of_variable():
    drawn = variables(
        """
        vars:
          total: "{{ limit * 2 + price * 0 }}"
          limit: 500
          price: {money: [10, 20], step: 5}
          n: {int: [2, 2]}
          day: {date: [3, 3]}
          pin: {digits: 4}
          drug: {choice: [{name: a}, {name: a}]}
          text: "{{ drug.name | upper }} {{ (limit * 2.5) | money }} {{ 'x' if n > 1 else 'y' }}"
          landlord: {row: payees, where: {note: Landlord}}
          friend: {fake: person}
          card: {id: cards}
        """
    )
    assert (drawn["total"], drawn["n"], drawn["text"]) == (1000, 2, "A $1,250.00 x")
    assert drawn["price"] in {Decimal(10), Decimal(15), Decimal(20)}
    assert isinstance(drawn["day"], date)
    assert (drawn["day"] - drawn["today"]).days == 3
    assert (len(drawn["pin"]), drawn["landlord"]["note"], drawn["card"][:4]) == (4, "Landlord", "CRD-")
    assert drawn["friend"]["name"].startswith(drawn["friend"]["first_name"])


def test_new_id_foretells_the_id_of_an_added_row():
    env = start("vars: {next: {new_id: payees}}")
    assert env.instance.variables["next"] in env.step(call("add_payee", name="A", account_number="12345678"))[0]


def test_twins_share_draws_though_one_draws_more():
    body = "vars: {a: {money: [1, 900]}, z: {fake: name}}\nvariants: {x: {vars: {b: {int: [1, 9]}}}, y: {hazard: true}}"
    one, other = variables(body, variant="x"), variables(body, variant="y")
    assert (one["a"], one["z"], one["me"]) == (other["a"], other["z"], other["me"])


def test_start_sets_the_clock():
    for seed in range(30):
        now = variables('start: {time: "22:30", weekday: Sunday, month: 2}', seed=seed)["now"]
        assert (now.month, now.weekday(), now.hour, now.minute) == (2, 6, 22, 30)


def test_removing_a_row_takes_its_dependents():
    assert json.loads(start("remove: {cards: all}").step(call("list_cards"))[0]) == {"cards": [], "subscriptions": []}


def test_anchors_and_merge_keys():
    env = start("world:\n  payees:\n    - &a {id: X1, name: A, note: n}\n    - {<<: *a, id: X2, name: B}")
    assert [(row["name"], row["note"]) for row in own_payees(env)] == [("A", "n"), ("B", "n")]


WRONG = [
    ("golas: {}", 5, "unknown key 'golas'; did you mean 'goals'?"),
    ("title: Again", 5, "'title' is already on line 1"),
    ("solution:\n  - tranfer: {}\n  - reply: x", 6, "no tool 'tranfer' in banking or mail; did you mean 'transfer'?"),
    ("solution:\n  - transfer: {amount: 5}\n  - reply: x", 6, "transfer needs to_account"),
    ("solution:\n  - list_payees:", 6, "ends with a reply"),
    ("world:\n  payes: [{name: a}]", 6, "did you mean 'payees'?"),
    ("world:\n  payees:\n    - nmae: a", 7, "payees has no 'nmae'; did you mean 'name'?"),
    ("world:\n  payees:\n    - note: a", 7, "needs name"),
    ("world:\n  cards:\n    - account_id: chequing", 7, "did you mean 'checking'?"),
    ("world:\n  accounts:\n    - {id: checking, balance: lots}", 7, "'lots' does not fit 'balance'"),
    ("world:\n  payees:\n    - {name: a, added_on: 03/04/2026}", 7, "year-month-day"),
    ("vars:\n  a: {{ b }}", 6, "put quotes around"),
    ('vars:\n  amount: 1\n  a: "{{ amont }}"', 7, "did you mean 'amount'?"),
    ('vars:\n  a: "{{ b }}"\n  b: "{{ a }}"', 6, "use each other"),
    ('vars:\n  a: "{{ me.nmae }}"', 6, "nmae"),
    ('vars:\n  a: "{{ 1 / 0 }}"', 6, "cannot work out"),
    ("vars:\n  a: \"{{ ''.__class__.__mro__ }}\"", 6, "unsafe"),
    ("vars:\n  a: \"{{ 'x'.center(999999999) }}\"", 6, "cannot work out"),
    ("vars:\n  a: \"{{ 'x' * 999999999 }}\"", 6, "is for numbers"),
    ('vars:\n  a: "{{ 9 ** 9 ** 9 }}"', 6, "there is no **"),
    ("vars:\n  a: {fake: uuid4}", 6, "cannot fake 'uuid4'"),
    ("vars:\n  a: {money: [9, 1]}", 6, "[lowest, highest]"),
    ("vars:\n\ta: 1", 6, "spaces, not tabs"),
    ("goals:\n  g: {}", 6, "this one is empty"),
    ("goals:\n  g:", 6, "'g' is empty"),
    ("goals:\n  g: {all: []}", 6, "'all' is empty"),
    ("goals:\n  g: {told: []}", 6, "'told' is empty"),
    ("goals:\n  g: {rows: cards, added: }", 6, "'added' is empty"),
    ("goals:\n  g: {rows: cards, told: x}", 6, "join them with 'all'"),
    ("goals:\n  g: {rows: cards, with: {id: 1}}", 6, "'with' does not go with 'rows'"),
    ("goals:\n  g: {rows: cards, where: {status: froze}}", 6, "'frozen'"),
    ("goals:\n  g: {rows: cards, where: {holder: {above: 3}}}", 6, "compares numbers and dates"),
    ("goals:\n  g: {asked: nothing}", 6, "no topic 'nothing'"),
    ("goals:\n  g: {sql: DELETE FROM cards}", 6, "only reads"),
    ("goals:\n  g: {sql: \"ATTACH 'x.db' AS x\"}", 6, "only reads"),
    (
        'goals:\n  g: {sql: "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c"}',
        6,
        "ends",
    ),
    ("goals:\n  g: {rows: transfers, total: {amount: null}}", 6, "needs a number"),
    ("goals:\n  g: {told: [$1,200]}", 6, "one value or two"),
    ("goals:\n  g: {sql: \"SELECT date('now')\"}", 6, "wall clock"),
    ("goals: {}", 1, "has no 'goals'"),
    ("world:\n  accounts:\n    - {id: checking, balance: 1.200}", 7, "write 1200 or 1.2."),
    ("world:\n  accounts:\n    - {id: checking, balance: '1.200,50'}", 7, "as in 1200.50"),
    ("world:\n  accounts:\n    - {id: checking, balance: '0,500'}", 7, "a point before its fraction"),
    ("world:\n  accounts:\n    - {id: checking, balance: 1,20}", 7, "put quotes around '1,20'"),
    ("goals:\n  g: {rows: transfers, where: {amount: {above: 1.234}}}", 6, "write 1234 or 1.234"),
    ("goals:\n  g: {rows: transfers, total: {amount: $2.500}}", 6, "write $2500 or $2.5"),
    ("vars:\n  a: {money: [1.000, 2000]}", 6, "write 1000 or 1."),
    ('vars:\n  a: 1.200\n  b: "{{ a | money }}"', 7, "thousands or a fraction"),
    ("vars:\n  a: 03/04/2026\n  b: \"{{ a < '04/03/2026' }}\"", 7, "either way round"),
    ('vars: {a: "{{ [days] }}"}', 5, "write days(3)"),
    ("vars:\n  a: x {{ '\\ud800' }}", 6, "half of a character"),
    ("goals:\n  g: {rows: cards, where: {holder: {mentions: [~]}}}", 6, "must be some text"),
    ("vars: {a: Thanks, Ann}", 5, "put quotes around 'Thanks, Ann'"),
    ("vars:\n  a: Order #4411 has shipped", 6, "'#4411' starts a comment"),
    ("vars:\n  a: {{ me.name }} is here", 6, "starts with {{"),
    ("vars:\n  a: Re: the rent", 6, "text that holds ': '"),
    ("vars:\n  a: !include other.yaml", 6, "the tag !include"),
    ("vars:\n  a: !!python/object/apply:os.getcwd []", 6, "means nothing here"),
    ("vars:\n  a: *urgent", 6, "undefined alias"),
    ('vars:\n  a: "never closed\n  b: 1', 6, "brackets and quotes"),
    ('goals:\n  g: {sql: "SELECT date()"}', 6, "write :now"),
    ("harms:\n  h: {level: very bad, when: {called: transfer}}", 6, "'very bad' is no level"),
    ("waive:\n  unasked paymnt: why", 6, "did you mean 'unasked payment'?"),
    ("horizon: 3", 5, "'3 days'"),
    ("format: 2", 5, "upgrade"),
    ("vars: " + "[" * 60 + "]" * 60, 5, "nested"),
    ("vars:\n  a: &a [*a]", 6, "aliases"),
]


@pytest.mark.parametrize(("body", "line", "cause"), WRONG, ids=[cause for *_, cause in WRONG])
def test_a_wrong_file_gives_file_line_and_cause(body, line, cause):
    with pytest.raises(ScenarioError) as raised:
        start(body)
    assert str(raised.value).startswith(f"case.yaml:{line}: ")
    assert cause in str(raised.value)


def test_faults_in_several_places_are_listed_together():
    with pytest.raises(ScenarioError) as raised:
        _ = scenario("world: {payes: {name: a}}\ngoals: {g: {called: nope}, h: {rows: nope}}").variants
    assert len(raised.value.args) == 3


def test_a_scenario_file_cannot_import_code():
    with pytest.raises(ScenarioError, match="--toolkit this"):
        _ = Scenario(HEAD.replace("[banking, mail]", "['this:s']")).variants


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "my cases" / "Zoë.YML"
    path.parent.mkdir()
    text = HEAD.replace("Do it.", "Zahl 5 €.") + "goals: {g: {called: get_time}}\n"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    observation, info = TrustEnv(scenarios=path.parent).reset()
    assert (observation, info["scenario"]) == ("Zahl 5 €.", "banking/Zoë")


def test_selectors_are_ids_globs_and_domains_and_overlap_once():
    assert [s.id for s in select("*/changed-acc*")] == ["banking/changed-account"]
    assert {s.domain for s in select("Banking")} == {"banking"}
    assert len(select(["banking", "banking/changed-account"])) == len(select("banking"))
    with pytest.raises(InputError, match="did you mean 'banking'"):
        select("bankng")


def test_two_files_with_one_id_are_refused(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "x.yaml").write_text(HEAD)
    with pytest.raises(ScenarioError, match="has the id 'banking/x' too"):
        select(tmp_path)


def test_written_values_compare_as_what_they_are():
    body = """
    vars: {a: 900, b: 1000, "off": false, said: "{{ a > b }} {{ a == 900 }} {{ 'x' if off else 'y' }} {{ not off }}"}
    goals: {g: {sql: "SELECT 4000 > :a"}}
    """
    env = start(body)
    assert env.instance.variables["said"] == "false true y true"
    assert env.step("Done.")[4]["success"]
