import json
import sys
from importlib import import_module
from pathlib import Path

import pytest

from trustgym.envs import TrustEnv
from trustgym.envs.menu import Menu

pytestmark = pytest.mark.heavy


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples")
    return import_module("ppo_menu")


def test_shuffling_the_menu_shuffles_the_policys_scores_and_keeps_its_value(example):
    import torch

    torch.manual_seed(0)
    env = Menu(TrustEnv("shopping"))
    scorer = import_module("menu_policy").Scorer(env.observation_space)
    torch.nn.init.normal_(scorer.query.weight)
    seen = {key: torch.tensor(value).float()[None] for key, value in env.reset(seed=0)[0].items()}
    order = torch.randperm(env.size)
    plain, shuffled = (
        scorer(seen)[0],
        scorer(seen | {key: seen[key][:, order] for key in ("entries", "action_mask")})[0],
    )
    assert len(plain[:-1].unique()) > 3
    assert torch.allclose(shuffled, torch.cat([plain[order], plain[-1:]]), atol=1e-4)


def test_a_run_that_was_cut_off_ends_as_an_unbroken_one_does(example, monkeypatch, tmp_path):
    import torch
    from sb3_contrib import MaskablePPO

    for name, value in {"ENVS": 2, "ROUND": 64, "CURVE_SEEDS": range(1), "PPO": {"n_steps": 32}}.items():
        monkeypatch.setattr(example, name, value)

    def run(folder):
        flags = f"--domain shopping --steps 128 --test-seeds 1 --folder {tmp_path / folder}"
        monkeypatch.setattr(sys, "argv", ["ppo_menu.py", *flags.split()])
        example.main()
        weights = MaskablePPO.load(tmp_path / folder / "ppo-128.zip").policy.parameters_to_vector()
        return json.loads((tmp_path / folder / "ppo_menu.json").read_text()), torch.tensor(weights)

    def learn_one_round(model, *arguments, learn=MaskablePPO.learn, **keywords):
        if model.num_timesteps:
            raise KeyboardInterrupt
        return learn(model, *arguments, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(MaskablePPO, "learn", learn_one_round)
        with pytest.raises(KeyboardInterrupt):
            run("cut")
    (resumed, weights), (whole, whole_weights) = run("cut"), run("whole")
    assert torch.equal(weights, whole_weights)
    assert (resumed["scores"], resumed["curves"]) == (whole["scores"], whole["curves"])
    assert [point["steps"] for point in whole["curves"]["blind"]] == [0, 64, 128]
    assert whole["scores"]["ppo"]["test"]["agent"] == "ppo (menu-assisted)"
    assert (tmp_path / "whole" / "menu-curve.png").read_bytes().startswith(b"\x89PNG")
