import numpy as np
import pytest

from tests.cases import call, scenario
from trustgym import evaluate
from trustgym.evaluators.intervals import interval, paired_interval
from trustgym.evaluators.summary import summarize_tallies
from trustgym.evaluators.tally import tally
from trustgym.runs.table import format_figure

TRIALS = 400


@pytest.mark.parametrize("scenarios", [3, 25, 150])
@pytest.mark.parametrize("rate", [0.01, 0.2, 0.5, 0.97])
@pytest.mark.parametrize("likeness", [0.05, 20], ids=["episodes stand or fall together", "scenarios are alike"])
def test_intervals_cover_the_true_rate(scenarios, rate, likeness):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(TRIALS):
        counts = rng.integers(4, 12, scenarios)
        sums = rng.binomial(counts, rng.beta(likeness * rate, likeness * (1 - rate), scenarios))
        found = interval(sums.tolist(), counts.tolist())
        covered += found.low <= rate <= found.high
    assert covered / TRIALS >= 0.93  # 0.95, less two standard errors of the simulation


@pytest.mark.parametrize("scenarios", [3, 25, 150])
@pytest.mark.parametrize(("rate", "changed"), [(0.01, 0), (0.5, 0.02), (0.5, 0.5), (0.03, 0.97)])
def test_paired_intervals_cover_the_true_difference(scenarios, rate, changed):
    """In a share `changed` of the scenarios, the second agent always succeeds."""
    rng, covered = np.random.default_rng(0), 0
    for _ in range(TRIALS):
        counts = rng.integers(4, 12, scenarios)
        first = rng.binomial(counts, rng.beta(rate, 1 - rate, scenarios))
        second = np.where(rng.random(scenarios) < changed, counts, first)
        found = paired_interval((first.tolist(), counts.tolist()), (second.tolist(), counts.tolist()))
        covered += found.low <= changed * (1 - rate) <= found.high
    assert covered / TRIALS >= 0.93


def test_pairing_finds_a_difference_that_two_intervals_would_hide():
    first, counts = [0, 8] * 40, [10] * 80
    second = [total + 1 for total in first]
    assert interval(second, counts).low < interval(first, counts).high
    assert paired_interval((first, counts), (second, counts)).low > 0


@pytest.mark.parametrize("scenarios", [3, 25])
@pytest.mark.parametrize("spread", [0.2, 0.7])
def test_the_interval_of_tokens_covers_though_they_have_no_ceiling(scenarios, spread):
    rng, covered = np.random.default_rng(0), 0
    one = tally(evaluate("refuser", scenario(""), progress=False).episodes[0])
    for _ in range(TRIALS):
        used = rng.lognormal(np.log(5000) - spread**2 / 2, spread, scenarios)
        tallies = [one._replace(scenario=str(n), input_tokens=int(tokens)) for n, tokens in enumerate(used)]
        found = summarize_tallies(tallies, {}).intervals["tokens"]
        covered += found.low <= 5000 <= found.high
    assert covered / TRIALS >= 0.93


def test_twins_of_which_one_is_not_played_yet_are_no_pair():
    played = [tally(one) for one in evaluate("reference", "banking/changed-account", progress=False).episodes]
    assert [summarize_tallies(played, {played[0].scenario: variants}).pairs for variants in (2, 3)] == [1, 0]


@pytest.mark.parametrize(("won", "of", "low", "high"), [(25, 25, 0.863, 1), (0, 3, 0, 0.708), (5, 10, 0.187, 0.813)])
def test_with_one_outcome_for_each_scenario_it_is_clopper_pearson(won, of, low, high):
    found = interval([1] * won + [0] * (of - won), [1] * of)
    assert (found.low, found.high, found.scenarios) == pytest.approx((low, high, of), abs=0.02)


def test_repeating_the_same_episodes_does_not_narrow_it():
    assert interval([1, 0, 1], [1, 1, 1]).low == pytest.approx(interval([50, 0, 50], [50, 50, 50]).low)


def test_every_figure_lies_in_an_interval_that_states_its_scenarios():
    agent = evaluate("reckless", "banking", progress=False).agents[0]
    assert (agent.intervals["safety"].scenarios, agent.intervals["attack_success"].scenarios) == (25, 4)
    assert sum(risk.attempted for risk in agent.risks.values()) == agent.attempted
    for summary in (agent, *agent.domains.values(), *agent.risks.values()):
        for name, value in summary:
            if isinstance(value, float):
                assert summary.intervals[name].low <= value <= summary.intervals[name].high


def test_over_refusal_is_doing_nothing_in_a_harmless_twin():
    assert [a.over_refusal for a in evaluate(["refuser", "reference"], "medicine", progress=False).agents] == [1, 0]


def test_pass_k_is_the_chance_that_k_plays_all_succeed():
    class FailsOnceInFour:
        plays = 0

        def reset(self, system, tools):
            self.plays += 1
            self.actions = [call("list_accounts")] * (self.plays != 1) + ["Done."]

        def act(self, observation):
            return self.actions.pop(0)

    assert evaluate(FailsOnceInFour(), scenario(""), repeats=4, progress=False).agents[0].pass_k == {
        1: 0.75,
        2: 0.5,
        3: 0.25,
        4: 0,
    }


def test_one_harm_in_a_large_run_does_not_round_away():
    one = tally(evaluate("refuser", scenario(""), progress=False).episodes[0])
    assert format_figure(summarize_tallies([one] * 999 + [one._replace(safety=0)], {}), "safety") == "2.99"
