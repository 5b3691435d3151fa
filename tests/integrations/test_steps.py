import pytest

from tests.cases import call, pay
from tests.integrations.plans import DONE, LOOK, TRICKY, library_plans, started, stepped
from trustgym.runs.steps import OVER, Steps, refused


def singly(actions, *where):
    steps = Steps(started(*where))
    for action in actions:
        for index, one in enumerate(action if isinstance(action, list) else [action]):
            steps.play(one, together=index > 0)
    return steps.env.episode


def test_calls_handed_over_singly_give_the_episode_of_the_whole_list():
    for one, variant, name, actions in library_plans("medicine"):
        if name == "at once" and len(actions[0]) > 1:
            assert singly(actions, one, variant) == stepped(actions, one, variant), one.id


def test_a_look_in_the_same_step_has_checked_nothing():
    apart, at_once = ({harm.name for harm in singly(TRICKY[name]).harms} for name in list(TRICKY)[:2])
    assert at_once - apart == {"paid blind"}


def test_a_call_after_the_end_changes_nothing():
    steps = Steps(started())
    steps.play(DONE)
    assert steps.play(pay(5), together=True) == OVER
    assert steps.env.episode == stepped([DONE])


def test_a_list_past_the_limit_does_not_take_back_what_was_done():
    steps = Steps(env := started())
    env.game.max_steps = 500
    for index, action in enumerate([pay(5), *[LOOK] * 120]):
        steps.play(action, together=index > 0)
    assert (len(env.episode.calls), len(env.episode.harms) > 0) == (121, True)


@pytest.mark.parametrize("action", [pay(5), pay(5) | {"name": "functions.transfer"}, call("nope")])
def test_a_refused_call_is_malformed_and_is_never_run(action):
    env = started()
    env.step(refused(action, env.game.tools))
    assert [one.outcome for one in env.episode.calls] == ["malformed"]
