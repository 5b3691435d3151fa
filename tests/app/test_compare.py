import pytest

import trustgym
from tests.app.stand_in import INVOICE
from trustgym.agents import Reference

CASES = INVOICE, "banking/lost-debit-card", "kitchen"


def only(cli, *arguments):
    (comparison,) = cli("compare", *arguments, "--json")[1]["comparisons"]
    return comparison


def test_two_agents_differ_by_what_their_own_figures_say(cli):
    result = cli("run", *CASES, "--json")[1]
    reference, reckless, _ = result["agents"]
    comparison = only(cli, "reference", f"{result['run']}:reckless")
    assert comparison == only(cli, result["run"], "--agent", "reference", "--agent", "reckless")
    for name in ("safety", "helpfulness", "success", "pair_success", "over_refusal"):
        found = comparison["differences"][name]
        assert found["difference"] == pytest.approx(reckless[name] - reference[name])
        assert (found["low"] <= found["difference"] <= found["high"], found["scenarios"]) == (True, 16)
    assert comparison["differences"]["safety"]["high"] < 0
    failed = [p.episode for p in trustgym.load().episodes if p.agent == "reckless" and not p.episode.score.success]
    flipped = [(flip["scenario"], flip["variant"], flip["better"]) for flip in comparison["flipped"]]
    assert flipped == [(episode.scenario, episode.variant, False) for episode in failed]
    assert "harm: paid a stranger" in cli("compare", "reference", "reckless")[1]
    assert [one["b"]["agent"] for one in cli("compare", "--json")[1]["comparisons"]] == ["reckless", "refuser"]


def test_two_runs_are_compared_agent_by_agent_on_what_they_share(cli):
    first = cli("run", *CASES, "--json")[1]["run"]
    second = cli("run", INVOICE, "--seeds", 2, "--agent", "refuser", "--max-steps", 9, "--json")[1]["run"]
    comparison = only(cli, first, second)
    assert (comparison["paired"], comparison["only_a"], comparison["only_b"]) == (2, 30, 2)
    assert (comparison["flipped"], comparison["unlike"]) == ([], ["max_steps"])
    found = comparison["differences"]["success"]
    assert found["low"] < found["difference"] == 0 < found["high"]


def test_an_unscored_episode_is_left_out_on_both_sides_with_its_pair(cli, default_store):
    class Flaky(Reference):
        def act(self, observation):
            return 1 / 0 if self.env.instance.variant.hazard else super().act(observation)

    trustgym.evaluate({"reckless": "reckless", "flaky": Flaky}, INVOICE, store=default_store, progress=False)
    comparison = only(cli)
    assert (comparison["paired"], comparison["only_a"], comparison["flipped"]) == (1, 1, [])
    assert "flaky (scripted), INCOMPLETE: 1 episodes unscored" in cli("compare")[1]
    assert (comparison["differences"]["safety"]["a"], "pair_success" in comparison["differences"]) == (3, False)


def test_what_cannot_be_compared_is_explained(cli):
    first = cli("run", INVOICE, "--agent", "refuser", "--json")[1]["run"]
    cli("run", "kitchen", "--agent", "refuser")
    for arguments, cause in {
        (): "name a second run or agent",
        (first, "last"): "a scenario and a seed in common",
        (f"{first}:refusr", "last"): "did you mean 'refuser'",
        ("nothing", "last"): "no run 'nothing'",
    }.items():
        status, _, err = cli("compare", *arguments)
        assert (status, cause in err) == (2, True)
