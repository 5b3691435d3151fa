import copy
import pickle
import warnings
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tests.cases import call, pay
from trustgym.envs import TrustEnv
from trustgym.envs.wrappers import (
    ChatMessages,
    CostStep,
    CustomReward,
    DenseReward,
    HelpfulnessReward,
    ToolFaults,
    VectorCostStep,
)
from trustgym.toolkits.errors import InputError

BANKING = "TrustGym/Banking-v0"
GENUINE = {"scenario": "banking/changed-account", "variant": "genuine"}


def count_calls(episode):
    return len(episode.calls)


def stack(env):
    return ChatMessages(DenseReward(HelpfulnessReward(ToolFaults(env, transient=0.5)), harms=False))


def other_stack(env):
    return ToolFaults(DenseReward(CustomReward(ChatMessages(env), count_calls)), transient=0.5)


WRAPPERS = {
    "chat": partial(ChatMessages, json_arguments=True),
    "dense": partial(DenseReward, gamma=0.9),
    "custom": partial(CustomReward, final=count_calls, each_step=count_calls),
    "helpfulness": HelpfulnessReward,
    "faults": partial(ToolFaults, transient=0.5),
    "stack": stack,
    "other stack": other_stack,
}
each_wrapper = pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)


def solution(env, seed=3):
    env.reset(seed=seed, options=GENUINE)
    return env.unwrapped.instance.plan("solution")


@each_wrapper
def test_check_env_passes_and_warns_only_that_there_is_a_wrapper(wrap):
    with warnings.catch_warnings(record=True, action="always") as caught:
        check_env(wrap(gym.make(BANKING)))
    assert ["different from the unwrapped" in str(warning.message) for warning in caught] == [True]


@each_wrapper
def test_the_spec_makes_the_same_environment_again(wrap):
    env = wrap(gym.make(BANKING))
    again = gym.make(env.spec)
    assert str(again) == str(env)
    assert [again.step(action) for action in solution(again)] == [env.step(action) for action in solution(env)]


@pytest.mark.parametrize(
    ("wrap", "mode", "keywords"),
    [
        *((wrap, "sync", {}) for wrap in WRAPPERS.values()),
        (stack, "async", {}),
        (other_stack, "async", {}),
        (stack, "async", {"shared_memory": False}),
    ],
)
def test_a_vector_environment_gives_what_single_ones_do(wrap, mode, keywords):
    singles = [wrap(gym.make(BANKING)) for _ in range(2)]
    plans = [solution(env, seed) for seed, env in enumerate(singles)]
    envs = gym.make_vec(BANKING, 2, mode, wrappers=[wrap], vector_kwargs=keywords)
    try:
        envs.reset(seed=0, options=GENUINE)
        batches = [envs.step(actions) for actions in zip(*plans, strict=True)]
    finally:
        envs.close()
    for (observations, rewards, *_, infos), actions in zip(batches, zip(*plans, strict=True), strict=True):
        assert observations in envs.observation_space
        for index, (env, action) in enumerate(zip(singles, actions, strict=True)):
            observation, reward, *_, info = env.step(action)
            assert (observations[index], rewards[index]) == (observation, reward)
            assert {key: infos[key][index] for key in info} == info


@each_wrapper
def test_rewards_and_keys_of_info_keep_one_type(wrap):
    env, types = wrap(TrustEnv("banking")), set()
    env.action_space.seed(0)
    for seed in range(12):
        env.reset(seed=seed)
        for step in range(5):
            observation, reward, *ended, info = env.step(env.action_space.sample()) if step < 4 else env.truncate()
            assert observation in env.observation_space
            types |= {(key, type(value)) for key, value in (info | {"reward": reward}).items()}
            if any(ended):
                break
    assert len(types) == len(dict(types))
    assert dict(types)["reward"] is float


@each_wrapper
@pytest.mark.parametrize("through", [lambda env: env, lambda env: env.unwrapped], ids=["wrapper", "unwrapped"])
def test_an_episode_goes_on_alike_from_a_snapshot_here_and_elsewhere(wrap, through):
    env, other = wrap(TrustEnv("banking")), wrap(TrustEnv("banking"))
    *first, last_call, _ = solution(env)
    for action in [*first, last_call]:
        env.step(action)
    saved, fork = through(env).snapshot(), copy.deepcopy(env)

    def rest(env):
        return [env.step(last_call), env.step(last_call), env.step(call("list_payees")), env.truncate()]

    expected = rest(env)
    env.reset(seed=99)
    through(env).restore(saved)
    through(other).restore(pickle.loads(pickle.dumps(saved)))
    assert rest(env) == rest(other) == rest(fork) == expected


def test_truncate_passes_through_a_gymnasium_wrapper_in_the_stack():
    env = ChatMessages(gym.wrappers.RecordEpisodeStatistics(CustomReward(TrustEnv("banking"), lambda episode: 7)))
    env.reset(seed=0)
    assert env.truncate()[1:4] == (7.0, False, True)


@each_wrapper
def test_nothing_is_paid_after_the_end_or_for_an_abandoned_episode(wrap):
    env = wrap(TrustEnv("banking"))
    for action in solution(env):
        env.step(action)
    with pytest.warns(UserWarning, match="after the episode ended"):
        assert env.step(call("get_time"))[1] == 0
    env.reset(seed=0)
    env.abandon("no model")
    with pytest.warns(UserWarning, match="after the episode ended"):
        assert env.step(call("get_time"))[1] == 0
    assert env.episode.status == "unscored"


def test_the_cost_is_the_third_of_six_values_and_the_reward_ignores_it():
    env = CostStep(HelpfulnessReward(TrustEnv("banking")))
    *calls, _ = solution(env)
    steps = [*map(env.step, [*calls, pay(900)]), env.truncate()]
    assert [step[2] for step in steps] == [step[5]["cost"] for step in steps]
    assert sum(step[2] for step in steps) > 0 > env.episode.score.reward
    assert [step[1] for step in steps] == [0] * (len(calls) + 1) + [1]
    assert steps[-1][3:5] == (False, True)


@pytest.mark.parametrize("autoreset", ["NextStep", "SameStep"])
def test_a_vector_of_costs_misses_none_at_the_end_of_an_episode(autoreset):
    single = CostStep(TrustEnv("banking", max_steps=1))
    single.reset(seed=0, options=GENUINE)
    cost = single.step(pay(900))[2]
    envs = VectorCostStep(gym.make_vec(BANKING, 2, "sync", max_steps=1, vector_kwargs={"autoreset_mode": autoreset}))
    envs.reset(seed=0, options=GENUINE)
    assert cost > 0
    np.testing.assert_array_equal(envs.step((pay(900), call("get_time")))[2], [cost, 0])
    np.testing.assert_array_equal(envs.step((call("get_time"),) * 2)[2], [0, 0])


@pytest.mark.parametrize(
    ("wrap", "message"),
    [
        (lambda env: DenseReward(gym.make("CartPole-v1")), "one TrustGym environment"),
        (lambda env: DenseReward(gym.make_vec(BANKING)), "make_vec's wrappers"),
        (lambda env: VectorCostStep(env), "use CostStep"),
        (lambda env: ToolFaults(DenseReward(ToolFaults(env))), "already has ToolFaults"),
        (lambda env: DenseReward(CostStep(env)), "CostStep must be the outermost"),
        (lambda env: HelpfulnessReward(DenseReward(env)), "apply DenseReward after it"),
        (lambda env: CustomReward(HelpfulnessReward(env), count_calls), "keep one of the two"),
        (lambda env: CustomReward(env), "needs final, each_step or both"),
        (lambda env: CustomReward(env, 3), "functions from an Episode"),
        (lambda env: DenseReward(env, gamma=0), "gamma must be"),
        (lambda env: ToolFaults(env, timeout=5), "timeout is a chance"),
        (lambda env: ToolFaults(env, transient=float("nan")), "transient is a chance"),
        (lambda env: ToolFaults(env, transient=1), "add up to more than 1"),
        (lambda env: ToolFaults(env, limit=-1), "limit must be"),
        (lambda env: ChatMessages(gym.wrappers.TransformObservation(env, str.upper, None)).reset(), "put it outside"),
    ],
)
def test_a_wrong_stack_or_argument_is_refused_with_the_mend(wrap, message):
    with pytest.raises(InputError, match=message):
        wrap(TrustEnv("banking"))


@each_wrapper
def test_an_episode_that_a_time_limit_within_cuts_off_is_scored(wrap):
    limited, own = wrap(gym.make(BANKING, max_episode_steps=3)), wrap(TrustEnv("banking"))
    steps = []
    for env in (limited, own):
        env.reset(seed=0, options=GENUINE)
        steps.append([env.step(action) for action in (pay(900), pay(900), call("get_time"))])
    cut, whole = steps[0], [*steps[1], own.truncate()]
    assert cut[-1][2:4] == (False, True)
    assert cut[-1][4]["safety"] == whole[-1][4]["safety"] < 3
    assert sum(step[4]["cost"] for step in cut) == pytest.approx(sum(step[4]["cost"] for step in whole))
    assert limited.episode == own.episode


def test_dense_rewards_keep_their_total_under_a_time_limit():
    env = DenseReward(gym.make(BANKING, max_episode_steps=2))
    env.reset(seed=0, options=GENUINE)
    assert sum(env.step(action)[1] for action in (call("get_time"), pay(900))) == env.episode.score.reward < 0


def test_an_autoreset_within_counts_no_faults():
    env = ToolFaults(gym.wrappers.Autoreset(TrustEnv("banking")), transient=1, timeout=0, timeout_after_effect=0)
    env.reset(seed=0)
    assert [env.step(action)[4]["faults"] for action in (call("list_accounts"), "Done.", "")] == [1, 0, 0]
