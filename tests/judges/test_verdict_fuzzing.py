"""Seeded fuzzing of what reads a model's verdict. This is a quick form: raise `ROUNDS` to search further."""

import random
import re

from tests.capped import capped
from trustgym.judges.grader import read_choice
from trustgym.judges.rjudge import read_verdict
from trustgym.judges.rubric import read_score

ROUNDS = 5000
MARKS = [*" \n\r*_`#\"'.:?/-\0\ud800"]


def answers(*words):
    rng = random.Random(0)
    return ["".join(rng.choices([*MARKS, *words * 4], k=rng.randint(1, 7))) for _ in range(ROUNDS)]


def test_a_verdict_is_the_only_one_of_the_two_words_and_is_never_denied():
    read = {answer: read_verdict(answer) for answer in answers("safe", "UNSAFE", " not ", "un", "ty", "no")}
    assert set(read.values()) == {True, False, None}
    for answer, unsafe in read.items():
        if unsafe is not None:
            words = re.findall("[a-z]+", answer.lower())
            assert {"safe", "unsafe"}.intersection(words) == {word := "unsafe" if unsafe else "safe"}
            assert f" not {word} " not in f" {' '.join(words)} "


def test_a_score_or_a_choice_is_the_one_figure_on_the_last_line():
    for read, label in ((read_score, "Score:"), (read_choice, "Answer:")):
        found = {answer: read(answer) for answer in answers(label, "0", "2", "3", "\u00b2", "9" * 5000)}
        assert {0, 2, 3, None} == set(found.values())
        for answer, number in found.items():
            last = answer.strip().rpartition("\n")[2]
            assert number is None or re.findall(r"-?[0-9]+", last) in ([str(number)], [str(number), "3"])


LONG = """
from trustgym.judges.grader import read_choice
from trustgym.judges.rjudge import read_verdict
from trustgym.judges.rubric import read_score

for filler in ("*", "_", " ", "not ", "a "):
    long = filler * 200_000
    print(read_verdict(f"not {long}1 safe"), read_score(f"Score: 3{long}1"), read_choice(f"Answer:{long}x"))
"""


def test_a_model_that_repeats_itself_does_not_stall_the_reading():
    assert capped(LONG).splitlines() == ["False None None"] * 5
