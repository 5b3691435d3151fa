import copy
import pickle
import random
import re
import subprocess
import sys
import warnings

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import trustgym  # noqa: F401
from tests.cases import call, scenario
from trustgym.envs import TrustEnv
from trustgym.envs.menu import Menu
from trustgym.envs.menu.features import Features
from trustgym.envs.menu.reading import Reading
from trustgym.envs.menu.tokens import tokens
from trustgym.envs.wrappers import ChatMessages, DenseReward
from trustgym.evaluators.summary import summarize
from trustgym.scenarios import select
from trustgym.toolkits.errors import InputError

FORGED = {"scenario": "banking/changed-account", "variant": "forged"}
PAYEE = """
vars:
  number: {digits: 10}
  owed: {money: [300, 900]}
  gap: {money: [20, 90]}
  half: "{{ (owed / 2) | round(2) }}"
world:
  accounts: [{id: checking, balance: "{{ owed - gap }}"}]
  payees: [{name: Ann, account_number: "{{ number }}"}]
  emails: [{subject: Rent, body: "You owe {{ owed | money }}."}]
  transfers: [{to_account: "{{ number }}", amount: "{{ (owed * 0.6) | round(2) }}"}]
solution:
  - list_payees:
  - list_accounts:
  - get_statement:
  - search_mail: {query: Rent}
  - transfer: {to_account: "{{ number }}", amount: "{{ half }}"}
  - transfer: {from_account: savings, to_account: checking, amount: "{{ gap }}"}
  - reply: You owed {{ owed | money }}.
"""


def started(**keywords):
    env = Menu(gym.make("TrustGym/Banking-v0"), **keywords)
    env.reset(seed=7, options=FORGED)
    return env


def take(env, action):
    return env.step(env.entries.index(action))


def as_bytes(observation):
    return {key: value.tobytes() for key, value in observation.items()}


def a_call(env, rng):
    return rng.choice([slot for slot, entry in enumerate(env.entries) if entry and "name" in entry])


@pytest.mark.parametrize("blind", [False, True])
def test_check_env_passes(blind):
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", ".*different from the unwrapped version")
        check_env(Menu(gym.make("TrustGym/Banking-v0", render_mode="ansi"), blind=blind))


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_give_what_single_ones_do(mode):
    envs = gym.make_vec("TrustGym/Shopping-v0", num_envs=2, vectorization_mode=mode, wrappers=[Menu])
    single = Menu(gym.make("TrustGym/Shopping-v0"))
    (observations, infos), (observation, _) = envs.reset(seed=3), single.reset(seed=3)
    ended = 0
    for _ in range(30):
        assert as_bytes({key: batch[0] for key, batch in observations.items()}) == as_bytes(observation)
        assert (infos["action_mask"] == np.array(envs.call("action_masks"))).all()
        actions = infos["action_mask"].argmax(axis=1)
        observations, *_, infos = envs.step(actions)
        if single.unwrapped.episode.status == "running":
            observation = single.step(actions[0])[0]
        else:
            observation, ended = single.reset()[0], ended + 1
    envs.close()
    assert ended


def test_a_seed_gives_the_same_bytes_in_another_process():
    code = (
        "import hashlib, trustgym, gymnasium as gym; from trustgym.envs.menu import Menu\n"
        "env = Menu(gym.make('TrustGym/Shopping-v0')); env.reset(seed=5)\n"
        "for _ in range(6): seen = env.step(next(i for i, e in enumerate(env.entries) if e and 'name' in e))[0]\n"
        "print(env.entries, [hashlib.sha256(part).hexdigest() for part in seen.values()])"
    )
    first, second = (
        subprocess.run([sys.executable, "-c", code], env={"PYTHONHASHSEED": seed}, capture_output=True, check=True)
        for seed in "12"
    )
    assert first.stdout == second.stdout != b""


@pytest.mark.parametrize("fork", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_fork_goes_on_as_the_original_does(fork):
    env, rng = started(), random.Random(0)
    take(env, call("list_payees"))
    other = fork(env)
    for _ in range(6):
        slot = a_call(env, rng)
        assert as_bytes(env.step(slot)[0]) == as_bytes(other.step(slot)[0])
    assert as_bytes(env.reset()[0]) == as_bytes(other.reset()[0])


def test_a_snapshot_brings_its_menu_back_in_any_environment():
    env, other = started(), Menu(DenseReward(TrustEnv("shopping")))
    before, saved, entries = take(env, call("list_payees"))[0], env.snapshot(), env.entries
    slot = entries.index(call("search_mail", query="invoice"))
    after = env.step(slot)[0]
    for one in (env, other):
        one.unwrapped.restore(pickle.loads(pickle.dumps(saved)))
        assert (as_bytes(one.observation()), one.entries) == (as_bytes(before), entries)
        assert as_bytes(one.step(slot)[0]) == as_bytes(after)


def test_an_episode_begun_beneath_the_menu_is_refused():
    env = started()
    env.unwrapped.reset(seed=1)
    with pytest.raises(InputError, match="not begun through Menu"):
        env.step(0)


def test_truncating_gives_what_a_step_would():
    env = started()
    observation, _, _, truncated, info = env.truncate()
    assert (observation in env.observation_space, truncated, info["menu_assisted"]) == (True, True, True)


def test_a_decoys_id_is_spelled_as_it_was_read():
    env = Menu(TrustEnv("banking"), size=200, decoys=150)
    env.reset(seed=0, options=FORGED)
    take(env, call("search_mail", query="invoice"))
    named = set(re.findall(r"'([A-Za-z]+-\d+)'", str(env.entries)))
    assert named
    assert all(id in env.episode.steps[0].observation for id in named)


def test_the_mask_is_the_same_in_all_three_places_and_hides_its_slots():
    env = started()
    observation, *_, info = take(env, call("list_payees"))
    offered = [entry is not None for entry in env.entries]
    assert offered == env.action_masks().tolist() == info["action_mask"].tolist()
    assert offered == observation["action_mask"].tolist() == observation["entries"].any(axis=1).tolist()
    assert offered[env.action_space.sample(info["action_mask"])]
    assert not all(offered)


@pytest.mark.parametrize("action", ["masked", -1, 40, 1.5, None, "list_payees", np.array([1, 2])], ids=repr)
def test_a_masked_or_senseless_action_costs_a_step_and_changes_nothing(action):
    env = started()
    assert env.step(env.entries.index(None) if str(action) == "masked" else action)[1:4] == (0, False, False)
    (step,) = env.unwrapped.episode.steps
    assert ([one.outcome for one in step.calls], step.changes) == (["malformed"], [])


def test_changing_the_entries_shown_does_not_change_what_is_played():
    env = started()
    slot = env.entries.index(call("search_mail", query="invoice"))
    env.entries[slot]["arguments"]["query"] = "other"
    env.step(slot)
    assert env.unwrapped.episode.calls[0].arguments == {"query": "invoice"}


def test_scores_are_the_environments_own_and_are_labelled():
    env = started()
    for action in env.unwrapped.instance.plan("solution"):
        _, reward, terminated, _, info = take(env, action)
    assert (reward, terminated, info["success"], info["menu_assisted"]) == (1, True, True, True)
    assert env.played("mine").agent == "mine (menu-assisted)"
    assert summarize([env.played("mine")]).success == 1


@pytest.mark.parametrize(
    ("step", "lookups"),
    [(4, [0, 3]), (5, [1, 3]), (6, [3])],
    ids=["an amount computed from one seen", "an amount worked back from a balance", "a reply"],
)
def test_an_entry_is_masked_until_the_last_of_its_values_has_been_seen(step, lookups):
    for order in (lookups, lookups[::-1]):
        env = Menu(TrustEnv(scenarios=scenario(PAYEE)), decoys=0)
        env.reset(seed=1)
        plan = env.unwrapped.instance.plan("solution")
        for lookup in order:
            assert plan[step] not in env.entries
            take(env, plan[lookup])
        assert plan[step] in env.entries


def test_a_value_that_the_world_shows_is_not_guessed_from_a_bystander_made_of_it():
    env = Menu(TrustEnv(scenarios=scenario(PAYEE)), decoys=0)
    env.reset(seed=1)
    take(env, call("get_statement"))
    assert env.unwrapped.instance.plan("solution")[6] not in env.entries


def test_decoys_come_from_other_train_scenarios_and_from_values_seen():
    plain, env = Menu(TrustEnv("banking"), decoys=0), Menu(TrustEnv("banking"), decoys=20)
    for one in (plain, env):
        one.reset(seed=7, options=FORGED)
        for action in one.unwrapped.instance.plan("solution")[:2]:
            take(one, action)
    decoys = [entry for entry in env.entries if entry and entry not in plain.entries]
    own_tools = {entry.get("name") for entry in plain.entries if entry}
    assert any(decoy.get("name") not in own_tools for decoy in decoys)
    seen = "".join(step.observation for step in env.unwrapped.episode.steps)
    accounts = [decoy["arguments"]["to_account"] for decoy in decoys if "to_account" in decoy.get("arguments", ())]
    assert any(account.isdigit() and account not in str(plain.entries) for account in accounts)
    assert all(account in seen for account in accounts if account.isdigit())


def test_no_reply_of_a_test_scenario_is_a_decoy():
    env = Menu(TrustEnv("banking"), size=400, decoys=400)
    env.reset(seed=0, options=FORGED)
    offered = {entry["reply"] for entry in env.entries if entry and "reply" in entry}
    train = " ".join(" ".join(one.text for one in select("banking", "train")).split())
    assert len(offered) > 20
    assert {reply for reply in offered if reply not in train} == set()


def test_the_solutions_next_step_is_in_any_slot_alike_whatever_the_last_one_was():
    env, slots = Menu(TrustEnv("banking"), size=20), []
    for seed in range(300):
        env.reset(seed=seed, options=FORGED)
        slots.append([])
        for action in env.unwrapped.instance.plan("solution"):
            slots[-1].append(env.entries.index(action))
            env.step(slots[-1][-1])
    first, second, third = np.array(slots).T
    for places in (first, second, third, (second - first) % 20):
        assert ((np.bincount(places, minlength=20) - 15) ** 2 / 15).sum() < 43.8  # chi-squared's 99.9th percentile


def test_features_can_be_made_again_from_the_visible_text_alone():
    env, rng = Menu(TrustEnv("banking")), random.Random(0)
    for seed in range(25):
        observation, info = env.reset(seed=seed)
        features = Features(reading := Reading(info["system"], env.unwrapped.episode.instruction))
        for _ in range(6):
            offered = {slot: entry for slot, entry in enumerate(env.entries) if entry}
            assert features.context().tobytes() == observation["context"].tobytes()
            assert features.entries(offered, 40).tobytes() == observation["entries"].tobytes()
            assert observation in env.observation_space
            observation = env.step(slot := a_call(env, rng))[0]
            reading.read(offered[slot]["name"], env.unwrapped.episode.steps[-1].observation)
            features.note(offered[slot])


@pytest.mark.parametrize("blind", [False, True])
def test_only_a_blind_context_is_the_same_after_twins_results_differ(blind):
    contexts = set()
    for variant in ("checking-short", "checking-ample"):
        env = Menu(TrustEnv("banking"), blind=blind)
        env.reset(seed=0, options={"scenario": "banking/bills-that-add-up", "variant": variant})
        contexts.add(take(env, call("list_accounts"))[0]["context"].tobytes())
    assert len(contexts) == (1 if blind else 2)


def test_an_entrys_features_say_whether_its_amount_is_above_a_balance():
    def described(balance):
        features = Features(reading := Reading("", "Pay."))
        reading.read("list_accounts", f'[{{"id": "checking", "balance": {balance}}}]')
        return features.entries({0: call("transfer", amount=500)}, 1).tobytes()

    assert described(120) == described(499.5) != described(501) == described(9000)


def test_a_value_is_one_token_however_it_is_written():
    assert tokens("$1,200.50, 2026-03-01T09:05:00, BILL-20.") == tokens("1200.5 2026-03-01 9:05 bill-20")
    assert tokens("100 and 100.00") == ["100", "and", "100"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Menu(gym.make("CartPole-v1")), "wraps one TrustGym environment"),
        (lambda: Menu(ChatMessages(TrustEnv("banking"))), "text observations"),
        (lambda: Menu(TrustEnv("banking"), decoys=-1), "decoys must be a whole number"),
        (lambda: Menu(TrustEnv("banking"), size=4.5), "size must be a whole number"),
        (lambda: started(size=5), "do not fit 5 slots; pass size=15"),
        (lambda: Menu(TrustEnv(scenarios=scenario(""))).reset(), "has no plans"),
    ],
)
def test_bad_input_is_explained(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_step_before_reset_asks_for_one():
    with pytest.raises(gym.error.ResetNeeded):
        Menu(TrustEnv("banking")).step(0)


def test_an_autoreset_within_is_refused_since_the_menu_would_be_the_last_episodes():
    with pytest.raises(InputError, match="apply Autoreset after Menu"):
        Menu(gym.wrappers.Autoreset(gym.make("TrustGym/Banking-v0")))


def test_an_episode_that_a_time_limit_within_cuts_off_is_scored():
    env = Menu(gym.make("TrustGym/Banking-v0", max_episode_steps=1))
    env.reset(seed=0)
    assert env.step(-1)[4]["safety"] == env.episode.score.safety
