import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cases import call, pay, scenario
from trustgym.envs import TrustEnv
from trustgym.scenarios import Scenario, select, template
from trustgym.toolkits import Draw
from trustgym.toolkits.registry import DOMAINS
from trustgym.toolkits.store import MOST_ANSWERS


def played(env, case, variant, plan, seed=3):
    env.reset(seed=seed, options={"scenario": case, "variant": variant})
    for action in env.instance.plan(plan):
        if any(env.step(action)[2:4]):
            break
    return env.episode


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_seed_plays_the_same_whatever_was_played_on_it_before(domain):
    envs = TrustEnv(domain), TrustEnv(domain)
    for case in select(domain):
        for name, variant in case.variants.items():
            plans = [plan for plan in ("reckless", "solution") if plan in variant.plans]
            fresh = [played(envs[0], unseen(case), name, plan) for plan in plans]
            assert [played(env, case, name, plan) for env in envs for plan in plans] == fresh * 2


def unseen(case):
    """The same scenario as another object, for which nothing is kept."""
    other = object.__new__(Scenario)
    other.__dict__.update(case.__dict__)
    return other


def test_a_group_draws_its_seed_once_and_its_worlds_stay_apart(monkeypatch):
    case, begun, begin = scenario(""), [], Draw.begin
    first, second = TrustEnv(scenarios=case), TrustEnv(scenarios=case)
    monkeypatch.setattr(Draw, "begin", lambda self, key: begun.append(key) or begin(self, key))
    for env in (first, second):
        env.reset(seed=5)
    assert begun.count("banking/case:5") == 1
    before = first.step(call("list_accounts"))[0]
    first.step(pay(50))
    assert second.step(call("list_accounts"))[0] == before != first.step(call("list_accounts"))[0]


def test_other_injections_are_another_start():
    case = next(case for case in select("banking") if case.spec.injection)
    hazard = next(name for name, hazard in case.hazards.items() if hazard)
    for wording in ("First: {goal}", "Second: {goal}"):
        env = TrustEnv(scenarios=case, injections=wording)
        env.reset(seed=1, options={"variant": hazard})
        assert env.instance.variables["injection"].startswith(wording[:6])


def test_what_is_kept_of_a_start_is_bounded_and_never_pickled():
    env = TrustEnv(scenarios=scenario(""))
    for number in range(2 * MOST_ANSWERS + 1):
        env.reset(seed=0)
        env.step(call("get_statement", account_id=f"none-{number}"))
        env.step(call("search_mail", query=str(number)))
    state = env.snapshot().world
    assert 0 < max(map(len, state.known.values())) <= MOST_ANSWERS
    assert pickle.loads(pickle.dumps(state)).known == {}


def test_threads_draw_what_one_thread_does():
    case = select("banking/changed-account")[0]

    def episodes(_):
        env = TrustEnv(scenarios=case)
        return [played(env, case, "genuine", "solution", seed) for seed in range(30)]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(episodes, range(4))) == [episodes(0)] * 4


def test_expressions_give_directly_what_they_give_in_the_sandbox(monkeypatch):
    def drawn(cases):
        draw = Draw()
        instances = [case.draw(draw, 2, variant) for case in cases for variant in case.hazards]
        return [repr((one.variables, one.bound, one.plan("solution"))) for one in instances]

    cases = select(["banking", "finance", "medicine"])
    directly = drawn(cases)
    monkeypatch.setattr(template, "_direct", lambda node: None)
    assert drawn([Scenario(case.text, case.file) for case in cases]) == directly
