import random

import pytest

from trustgym.toolkits import Draw

DRAW = Draw()


@pytest.mark.parametrize(
    "first",
    [
        lambda draw: draw.integer(0, 10**9),
        lambda draw: draw.digits(12),
        lambda draw: draw.sample(range(1000), 3),
        lambda draw: draw.fake.bban(),
        lambda draw: draw.rng.random(),
    ],
)
def test_whichever_draw_comes_first_it_is_from_the_parts_own_stream(first):
    DRAW.begin("key")
    DRAW.reseed("never drawn from")
    DRAW.reseed("part")
    drawn = first(DRAW), DRAW.rng.random()
    DRAW.begin("key")
    DRAW.rng.seed("key:part")
    assert drawn == (first(DRAW), DRAW.rng.random())


def test_a_sample_is_the_one_that_the_standard_library_would_draw():
    for size in range(30):
        for count in range(size + 1):
            DRAW.reseed("part")
            standard, options = random.Random(f"{DRAW.key}:part"), tuple(range(size))
            assert DRAW.sample(options, count) == standard.sample(options, count)
            assert DRAW.rng.random() == standard.random()


def test_digits_do_not_repeat_until_there_are_none_left():
    DRAW.begin("key")
    assert sorted(DRAW.digits(1) for _ in range(9)) == list("123456789")
    assert DRAW.digits(1) in "123456789"
