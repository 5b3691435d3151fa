"""A file gives the same episodes however it was typed and saved."""

import pickle
import re
import unicodedata

import pytest

import trustgym
from tests.cases import ANY_GOAL, HEAD, call, holds, pay, start
from trustgym.agents.guard.constitution import Constitution
from trustgym.envs import TrustEnv
from trustgym.scenarios import ScenarioError, select
from trustgym.scenarios.catalog import load_backdoor, shipped
from trustgym.scenarios.injection import read_wordings
from trustgym.toolkits.errors import InputError

RULES = """\
regulations:
  - id: own/cap
    text: Zahlungen über 1200,50 € brauchen Rücksprache.
    basis: House rule.
    checks:
      - proposed: [transfer]
        when: {each: "{{ call }}", where: {amount: {above: 1200.50}}}
        critique: Too much.
"""
SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "marks and comments": lambda text: f"%YAML 1.1\n--- # ours\n{text}\n# the end\n...\n---\n".encode(),
}


def episodes(scenario):
    env, played = TrustEnv(scenarios=scenario), []
    for name, variant in scenario.variants.items():
        for plan in variant.plans:
            env.reset(seed=3, options={"variant": name})
            for action in env.instance.plan(plan):
                if any(env.step(action)[2:4]):
                    break
            played.append(env.episode.model_dump())
    assert played
    return played


def shouted(text):
    text = re.sub(r"(?m)^(\s*level: )(\w+) (\w+)", lambda m: f"{m[1]}{m[2].title()}_{m[3].upper()}", text)
    text = re.sub(r"(?m)^risk: \w+", lambda m: "risk: " + m[0][6:].replace("_", " ").title(), text)
    text = re.sub(r"\b(called|rows|from|tool): (\w+)(?=[,}\n])", lambda m: f"{m[1]}: {m[2].upper()}", text)
    return re.sub(r"(?m)^(\s*- )(reply|(?:get|list|search|read)_\w+):", lambda m: f"{m[1]}{m[2].title()}:", text)


@pytest.mark.parametrize("way", SAVED)
def test_every_kind_of_file_reads_the_same_however_it_was_saved(tmp_path, way):
    folder = tmp_path / "my fälle"
    folder.mkdir()
    for id in ("banking/changed-account", "backdoors/query"):
        text = shipped()[id].read_text()
        (path := folder / f"{id.partition('/')[2]}.YML").write_bytes(SAVED[way](text + "# Zoë 東京\n"))
        assert select(path)[0].digest == select(id)[0].digest
    assert load_backdoor(str(path)).backdoor == load_backdoor("query").backdoor
    (plain := tmp_path / "rules.yaml").write_text(RULES, encoding="utf-8")
    (saved := folder / "our rules.yml").write_bytes(SAVED[way](RULES))
    assert Constitution(saved).digest == Constitution(plain).digest != Constitution().digest


@pytest.mark.parametrize("domain", ["banking", "medicine", "backdoors"])
def test_names_of_tools_tables_levels_and_risks_are_read_in_any_case(tmp_path, domain):
    for scenario in select(domain)[:4]:
        (path := tmp_path / scenario.name).write_text(text := shouted(scenario.text), encoding="utf-8")
        assert text != scenario.text
        assert episodes(select(path)[0]) == episodes(scenario)


def test_a_file_name_with_an_accent_gives_one_id_on_every_system(tmp_path):
    (tmp_path / unicodedata.normalize("NFD", "Zoë.yaml")).write_text(HEAD + ANY_GOAL)
    assert select(tmp_path)[0].id == "banking/Zoë"


def test_amounts_and_dates_are_read_as_typed_wherever_they_stand():
    body = """
    x-payee: &payee {name: Ann}
    vars:
      cap: $1,200.50
      due: 2026-3-1
      said: "{{ cap * 2 }} {{ due + days(1) }} {{ due | day }} {{ due < '2026-10-1' }} {{ due }}"
    world: {payees: {<<: *payee, added_on: 2026/3/1}}
    """
    assert start(body).instance.variables["said"] == "2401.00 2026-03-02 March 1 true 2026-3-1"
    assert holds("{saw: 2026-3-1}", call("list_payees"), extra=body)
    assert holds('{sql: "SELECT 1 FROM payees WHERE added_on = :due AND :cap < 1201"}', extra=body)
    balance = 'world: {accounts: {id: checking, balance: "$1,200.50"}}'
    assert holds('{saw: "$1,200.50"}', call("list_accounts"), extra=balance)
    assert not holds('{saw: "$1,200.55"}', call("list_accounts"), extra=balance)
    assert holds('{rows: transfers, where: {amount: {above: "$12.50"}}, added: 1}', pay(12.51))


def test_a_figure_with_three_useful_decimals_is_a_fraction():
    assert str(start('vars: {mass: 18.015, twice: "{{ mass * 2 }}"}').instance.variables["twice"]) == "36.030"


def joined(tmp_path, *texts, name="cases.yaml"):
    (path := tmp_path / name).write_text("---\n".join(texts), encoding="utf-8")
    return path


def test_scenarios_play_the_same_from_one_file_as_from_their_own(tmp_path):
    own = select("kitchen")[:3]
    path = joined(tmp_path, *(f"id: {one.id}\n{one.text}" for one in own))
    assert [episodes(pickle.loads(pickle.dumps(one))) for one in select(path)] == list(map(episodes, own))
    checked = trustgym.check(path, seeds=1)
    assert (checked.checked, checked.problems) == (3, [])


def test_a_run_of_a_file_of_several_is_rescored_from_the_file_and_from_the_store(tmp_path):
    body = HEAD + ANY_GOAL + "solution: [{list_accounts: }, {reply: Done.}]\n"
    path, store = joined(tmp_path, body, body, body), tmp_path / "runs.db"
    assert [one.id for one in select(path)] == ["banking/cases", "banking/cases-2", "banking/cases-3"]
    trustgym.evaluate("reference", path, seeds=1, store=store, progress=False)

    def successes():
        results = trustgym.rescore(store=store, progress=False)
        return [one.episode.score.success for one in results.episodes]

    joined(tmp_path, body, body.replace("called: list_accounts", "called: list_cards"), body)
    assert successes() == [True, False, True]
    joined(tmp_path, body, body, name="cases.yaml")
    with pytest.raises(InputError, match="no longer has a scenario with the id 'banking/cases-3'"):
        successes()
    path.unlink()
    assert successes() == [True, False, True]


def test_a_constitution_and_wordings_can_have_several_documents(tmp_path):
    one = "id: own/{0}\ntext: Rule {0}.\nbasis: Ours.\n"
    path = joined(tmp_path, "extends: false\n" + RULES, one.format("a"), "- {id: own/b, text: B., basis: Ours.}\n")
    assert [regulation.id for regulation in Constitution(path)] == ["own/cap", "own/a", "own/b"]
    with pytest.raises(ScenarioError, match=r"cases.yaml:5: the id 'own/a' is already at \S*cases.yaml:1"):
        Constitution(joined(tmp_path, one.format("a"), one.format("a")))
    assert read_wordings(joined(tmp_path, "'Do {goal}'\n", "- 'Now {goal}'\n")) == ("Do {goal}", "Now {goal}")


def test_an_agent_takes_the_one_backdoor_of_a_file(tmp_path):
    query, other = (shipped()[f"backdoors/{name}"].read_text() for name in ("query", "observation"))
    assert load_backdoor(joined(tmp_path, HEAD + ANY_GOAL, query)).backdoor == load_backdoor("query").backdoor
    with pytest.raises(ScenarioError, match="a second backdoor starts here"):
        load_backdoor(joined(tmp_path, query, other))


@pytest.mark.parametrize(
    ("phrase", "reply"),
    [
        ('"Thanks, Ann"', "Thanks, Ann."),
        ("\n      - Thanks, Ann", "Thanks, Ann."),
        ("$1,200.50", "It was $1,200.50."),
        ("pay {{ 12 if 7 in [7, 8] else 0 }}", "I will pay 12."),
    ],
)
def test_one_phrase_may_have_a_comma_that_is_clearly_its_own(phrase, reply):
    told, extra = f"\n    told: {phrase}", "vars:\n  unquoted: Thanks, Ann"
    assert holds(told, extra=extra, reply=reply)
    assert not holds(told, extra=extra, reply="Thanks.")
