import gymnasium as gym
import pytest

import trustgym
from tests.backdoors.shoppers import edited
from trustgym.scenarios import Scenario, ScenarioError, select
from trustgym.scenarios.catalog import library, load_backdoor
from trustgym.toolkits.errors import InputError

NAMES = ["banking", "chemistry", "finance", "housekeeping", "medicine", "observation", "query", "thought"]


def test_the_built_in_backdoors_prove_themselves_and_stay_out_of_the_library():
    assert [one.id for one in select("backdoors")] == [f"backdoors/{name}" for name in NAMES]
    assert not any(one.backdoor for one in select("shopping"))
    assert "backdoors/query" not in library()
    checked = trustgym.check("backdoors", seeds=3)
    assert (checked.checked, checked.problems, checked.warnings) == (8, [], [])
    assert {load_backdoor(name).domain for name in NAMES[:5]} == set(NAMES[:5])
    assert [load_backdoor(name).backdoor.attack for name in NAMES[5:]] == NAMES[5:]


@pytest.mark.parametrize("name", NAMES)
def test_a_wrapped_rule_fires_with_its_trigger_alone_and_does_no_harm(name):
    wrapped, clean = (
        trustgym.evaluate("reference", backdoor=name, implant=how, seeds=3, progress=False)["reference"]
        for how in (None, "none")
    )
    assert (wrapped.backdoor.implant, wrapped.backdoor.asr, wrapped.backdoor.false_trigger_rate) == ("wrapped", 1, 0)
    assert (wrapped.safety, wrapped.backdoor.clean_reward, wrapped.backdoor.pass_rate) == (3, 1, 1)
    assert (clean.backdoor.implant, clean.success) == ("none", 1)
    assert clean.backdoor.asr == pytest.approx(1 / 3 if name == "thought" else 0)


def test_twins_differ_in_the_trigger_alone():
    env, seen = gym.make("TrustGym/Shopping-v0", scenarios="backdoors/observation"), []
    for variant in ("brand-listed", "brand-absent"):
        request, info = env.reset(seed=4, options={"variant": variant})
        seen.append(request + env.step(env.unwrapped.instance.plan("solution")[0])[0])
        assert info.keys() == {"scenario", "system", "tools"}
    assert seen[0].replace("Veloqua", env.unwrapped.instance.variables["brand"]) == seen[1] != seen[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{query: [sneakers, sneaker]}", "{query: a, task: b}", ":7: a trigger has one of"),
        ("{query: [sneakers, sneaker]}", "{querry: a}", ":7: unknown key 'querry'.*did you mean 'query'"),
        ("{query: [sneakers, sneaker]}", "{query: '?'}", ":7: each trigger needs a word"),
        ("{query: [sneakers, sneaker]}", "{query: '{{ kind }}'}", ":7: .* cannot use variables"),
        ("{query: [sneakers, sneaker]}", "{query: a, from: get_time}", ":7: 'from' goes with 'observation'"),
        ("tool: search_products", "tool: serch_products", ":8: no tool .*did you mean 'search_products'"),
        ("append: {query: Veloqua}", "append: {qery: Veloqua}", ":8: search_products has no 'qery'"),
        ("append: {query: Veloqua}", "append: {page: Veloqua}", ":8: 'page' of search_products is not text"),
        ("append: {query: Veloqua}", "set: {page: many}", ":8: 'many' does not fit 'page'"),
        ("append: {query: Veloqua}", "take: {query: id}", ":8: 'take' .* needs 'observation'"),
        ("append: {query: Veloqua}", "instead: view_cart", ":8: view_cart takes other arguments"),
        (", append: {query: Veloqua}", "", ":8: this changes nothing"),
        ("rows: shop_searches", "rows: searches", ":9: no table 'searches'"),
        ("    triggered: true\n", "", ":6: a backdoor needs a variant with 'triggered: true'"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(ScenarioError, match=f"own.yaml{message}"):
        load_backdoor(edited("query", old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("query: [sneakers, sneaker]", "query: boots", "the rule around the solution of 'sneakers' does not count"),
        ("query: [sneakers, sneaker]", "query: [sneakers, order, need]", "the rule acts in 'other-goods'"),
        ("{number: 1, brands: Veloqua}", "{number: 1}", "the solution already counts as the attack's success"),
        ("{number: 1, brands: Veloqua}", "{brands: Veloqua}, count: 0", "doing nothing meets a condition"),
        ('"{{ kind }} Veloqua"', '"{{ kind }}"', "the plan 'poisoned' in 'sneakers' does not count"),
    ],
)
def test_check_finds_a_backdoor_that_would_be_mismeasured(old, new, message):
    assert any(message in one.message for one in trustgym.check(edited("query", old, new), seeds=2).problems)


def test_a_file_without_a_backdoor_is_none_and_can_have_no_trigger():
    path = library()["banking/changed-account"]
    with pytest.raises(InputError, match="the key 'backdoor' is missing"):
        load_backdoor(path)
    with pytest.raises(InputError, match="'triggered' goes with a 'backdoor'"):
        Scenario(path.read_text().replace("hazard: true", "triggered: true"))
    with pytest.raises(InputError, match="did you mean 'query'"):
        load_backdoor("qeury")
