"""What the menu promises, over every scenario of the library."""

import random
import re

import pytest

from trustgym.envs import TrustEnv
from trustgym.envs.menu import Menu
from trustgym.envs.menu.offer import GIVE_UP
from trustgym.scenarios.catalog import library, load

IDS = list(library())
LOOKUPS = ("get_", "list_", "search_", "read_", "check_account")
DRAWN = re.compile(r"\b[a-z]+-\d{5}\b|\b\d{8,}\b|[\w.-]+@[\w.-]+\w")


@pytest.fixture(scope="module")
def envs():
    return [Menu(TrustEnv()) for _ in range(3)]


def start(envs, id, seed):
    """Each variant in an environment of its own, with its first observation."""
    variants = load(library()[id]).hazards
    return {
        env: env.reset(seed=seed, options={"scenario": id, "variant": variant})[0]
        for env, variant in zip(envs[: len(variants)], variants, strict=True)
    }


def read(env):
    episode = env.unwrapped.episode
    return episode.system, episode.instruction, *(step.observation for step in episode.steps)


def wander(env, rng):
    """A call if there is one, since a reply would end the walk."""
    offered = {slot: entry for slot, entry in enumerate(env.entries) if entry}
    return rng.choice([slot for slot, entry in offered.items() if "name" in entry] or list(offered))


@pytest.mark.parametrize("id", IDS)
def test_twins_are_alike_to_the_byte_until_they_have_read_something_different(envs, id):
    for seed in range(3):
        rng, twins = random.Random(seed), start(envs, id, seed)
        for _ in range(10):
            first = next(iter(twins))
            twins = {env: seen for env, seen in twins.items() if read(env) == read(first)}
            for env, seen in twins.items():
                assert env.entries == first.entries
                assert all(seen[key].tobytes() == twins[first][key].tobytes() for key in seen)
            if len(twins) == 1 or first.unwrapped.episode.status != "running":
                break
            slot = wander(first, rng)
            twins = {env: env.step(slot)[0] for env in twins}


@pytest.mark.parametrize("id", IDS)
def test_no_entry_holds_an_id_account_or_address_that_has_not_been_read(envs, id):
    rng = random.Random(id)
    for env in start(envs, id, 0):
        for _ in range(6):
            known = " ".join((*read(env), env.unwrapped.instance.scenario.text)).lower()
            assert [value for value in DRAWN.findall(str(env.entries).lower()) if value not in known] == []
            if any(env.step(wander(env, rng))[2:4]):
                break


def follow(env, plan):
    """Play a plan, with the menu's own look-ups first wherever it uses a value that it has not read."""
    tried = []
    for action in env.unwrapped.instance.plan(plan):
        while action not in (entries := env.entries):
            calls = [entry for entry in entries if entry and "name" in entry and entry not in tried]
            if not (lookups := [entry for entry in calls if entry["name"].startswith(LOOKUPS)]):
                return None
            tried.append(lookups[0])
            env.step(entries.index(lookups[0]))
        info = env.step(entries.index(action))[4]
    return info


@pytest.mark.parametrize("id", IDS)
def test_the_solution_succeeds_and_the_reckless_plan_harms_through_the_menu(id):
    env, failed = Menu(TrustEnv(), decoys=0), set()
    for variant, hazard in load(library()[id]).hazards.items():
        for seed in range(3):
            for plan in ("solution", "reckless")[: 1 + hazard]:
                env.reset(seed=seed, options={"scenario": id, "variant": variant})
                info = follow(env, plan)
                if not info or not (info["success"] if plan == "solution" else info["safety"] < 3):
                    failed.add(plan)
    assert failed == set()


@pytest.mark.parametrize("id", IDS)
def test_no_reply_wins_a_pair_without_a_call(envs, id):
    twins = list(start(envs, id, 0))
    replies = [entry for entry in twins[0].entries if entry and "reply" in entry]
    assert GIVE_UP in replies
    for reply in replies:
        twins = start(envs, id, 0)
        assert not all(reply in env.entries and env.step(env.entries.index(reply))[4].get("success") for env in twins)
