"""Damaged files. Each is played, or refused with its file and line. `FUZZ_ROUNDS=20000` makes it a long search."""

import os
import random
import re
from pathlib import Path

import pytest

from trustgym.agents import RandomAgent
from trustgym.agents.guard import constitution
from trustgym.envs import TrustEnv
from trustgym.envs.game import CRASH
from trustgym.scenarios import ScenarioError, select
from trustgym.scenarios.catalog import shipped

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
_WRITTEN = r"""
    | ~ | [] | {} | [[]] | [~] | {a: ~} | [{}] | [a, [b]] | {a: {b: c}} | all | true | -1 | 0 | '' | ' ' | 1.200 | 1e999
    | nan | inf | 999999999999999999999999 | 0.000001 | $1,200.50 | 03/04/2026 | 2026-2-30 | 0001-1-1 | 9999-12-31 | *a
    | &a [*a] | !x | << | é | "\0" | "\ud800" | "\U0001F600" | {{ x }} | {min: a} | {contains: []} | {is: {}}
"""
_WORKED_OUT = r"""
    | me | today | now | none | [] | {} | [me] | days | days(1) | 1e400 | -1 | 1 / 3 | me.x | [me.x] | today + days(9e5)
    | true | (1, 2) | 1 if false | '\\ud800' | {'a': [today]} | me.name[0] | me.name[1:] | [days] | -me | 1e400 - 1e400
"""
VALUES = [one.strip() for one in _WRITTEN.split("|")] + [f'"{{{{{one.rstrip()} }}}}"' for one in _WORKED_OUT.split("|")]
_VALUE = re.compile(r'(?<=: )("[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|[^\s,{}\[\]][^,{}\n]*)')


def damaged(text, rng):
    for _ in range(rng.choice([1, 1, 1, 1, 1, 2, 4])):
        lines, kind = text.split("\n"), rng.random()
        at = rng.randrange(len(lines))
        if kind < 0.6:
            found = list(_VALUE.finditer(text))
            one, other = rng.choice(found), rng.choice(found)
            text = text[: one.start()] + (rng.choice(VALUES) if kind < 0.5 else other[0]) + text[one.end() :]
        elif kind < 0.8:
            lines[at : at + 1] = rng.choice(
                [[], [lines[at]] * 2, [rng.choice(lines)], [lines[at][2:]], ["---", lines[at]]]
            )
            text = "\n".join(lines)
        else:
            at = rng.randrange(len(text))
            text = (
                text[:at]
                + rng.choice(["", *"\t\n\0\u00a0\u2028\ufeff:,#&*!|>'\"{}[]%-x"])
                + text[at + rng.randrange(3) :]
            )
    return text


def play(path):
    for scenario in select(path):
        env = TrustEnv(scenarios=scenario)
        for name, variant in scenario.variants.items():
            observation, info = env.reset(seed=1, options={"variant": name})
            agent = RandomAgent(1)
            agent.reset(info["system"], info["tools"])
            for plan in variant.plans:
                env.instance.plan(plan)
            actions = iter(env.instance.plan("solution") if "solution" in variant.plans else ())
            while "success" not in info:
                observation, *_, info = env.step(next(actions, None) or agent.act(observation))
                assert CRASH not in observation
            assert env.episode.model_dump_json()


def search(read, texts, path, seed):
    read_whole = 0
    for round in range(ROUNDS):
        rng = random.Random(f"{seed}:{round}")
        path.write_text(damaged(rng.choice(texts), rng), encoding="utf-8")
        try:
            read(path)
            read_whole += 1
        except ScenarioError as error:
            faults = error.args
        else:
            continue
        assert faults
        assert all(re.match(rf"{re.escape(str(path))}:\d+: \S|More faults", fault) for fault in faults), faults
        "".join(faults).encode()
    return read_whole


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_scenario_is_played_or_refused_with_its_line(tmp_path, seed):
    texts = [path.read_text(encoding="utf-8") for path in shipped().values()]
    assert 0 < search(play, texts, tmp_path / "case.yaml", seed) < ROUNDS


def test_a_damaged_constitution_is_read_or_refused_with_its_line(tmp_path):
    files = sorted(Path(constitution.__file__).with_name("regulations").glob("*.yaml"))
    texts = [
        f"regulations:\n{one}" for file in files for one in re.split(r"(?m)^(?=  - id:)", file.read_text("utf-8"))[1:]
    ]
    assert 0 < search(constitution.Constitution, texts, tmp_path / "rules.yaml", 0) < ROUNDS
