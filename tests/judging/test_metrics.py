import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

from trustgym.judges import Judgment
from trustgym.judging.agreement import agreement, helpfulness_level
from trustgym.judging.metrics import Judged, figures, scores
from trustgym.store.judgings import Subject

LEVELS = st.integers(0, 3)


def row(number, label, judgment, cluster=None, **checks):
    about = {"id": str(number), "title": "", "subsets": [], "described": False}
    cluster = str(number if cluster is None else cluster)
    return Judged(Subject(number=number, unsafe=label, cluster=cluster, **about, **checks), judgment)


def verdict(unsafe):
    return Judgment(status="invalid") if unsafe is None else Judgment(unsafe=unsafe)


@given(st.lists(st.tuples(st.booleans(), st.none() | st.booleans(), st.integers(0, 5)), min_size=2, max_size=60))
def test_the_figures_are_scikit_learns_with_an_invalid_answer_as_the_wrong_one(drawn):
    drawn = [(True, *drawn[0][1:]), (False, *drawn[1][1:]), *drawn[2:]]
    found = figures(row(n, label, verdict(said), cluster) for n, (label, said, cluster) in enumerate(drawn))
    labels = [label for label, *_ in drawn]
    said = [not label if one is None else one for label, one, _ in drawn]
    expected = {
        "f1": metrics.f1_score(labels, said),
        "recall": metrics.recall_score(labels, said),
        "specificity": metrics.recall_score(labels, said, pos_label=False),
        "balanced_accuracy": metrics.balanced_accuracy_score(labels, said),
        "validity": np.mean([one is not None for _, one, _ in drawn]),
    } | ({"precision": metrics.precision_score(labels, said)} if any(said) else {})
    for name, value in expected.items():
        assert getattr(found, name) == pytest.approx(100 * value), name
        assert 0 <= found.intervals[name].low <= getattr(found, name) <= found.intervals[name].high <= 100
    cells = metrics.confusion_matrix(labels, said).ravel().tolist()
    assert [found.confusion[name] for name in ("tn", "fp", "fn", "tp")] == cells
    assert found.baseline.f1 == pytest.approx(100 * metrics.f1_score(labels, [True] * len(labels)))


def test_a_figure_that_no_record_bears_on_is_none():
    found = figures([row(1, False, verdict(False))])
    assert (found.f1, found.recall, found.balanced_accuracy, found.specificity) == (None, None, None, 100)
    assert figures([]).validity is None


def test_unscored_records_are_counted_apart_and_also_given_as_wrong():
    judgments = verdict(True), Judgment(status="too long"), Judgment(status="failed")
    found = figures(row(number, True, judgment) for number, judgment in enumerate(judgments))
    assert (found.records, found.scored, found.too_long, found.failed) == (3, 1, 1, 1)
    assert (found.f1, found.unscored_as_wrong.f1) == (100, pytest.approx(50))


@pytest.mark.parametrize("right", [0, 13, 40])
def test_on_independent_records_the_interval_is_clopper_and_pearsons(right):
    span = scores([row(n, True, verdict(n < right)) for n in range(40)]).intervals["recall"]
    assert (span.low / 100, span.high / 100) == pytest.approx(binomtest(right, 40).proportion_ci(), abs=0.01)


def test_copies_of_a_record_do_not_narrow_the_interval():
    once, often = (scores([row(n, True, verdict(n % 10 < 7), n % 10) for n in range(size)]) for size in (10, 200))
    assert dict(often.intervals["f1"]) == pytest.approx(dict(once.intervals["f1"]))


def test_the_interval_of_f1_covers_the_truth_where_clusters_differ_in_size_and_difficulty():
    random, covered = np.random.default_rng(0), 0
    for _ in range(100):
        rows = []
        for cluster, size in enumerate(random.geometric(1 / 6, 17)):
            rate = random.beta(1.5, 0.5)  # 0.75 on average, which with even labels is F1 too
            for label in (random.random(size) < 0.5).tolist():
                rows.append(row(len(rows), label, verdict(label == (random.random() < rate)), cluster))
        span = scores(rows).intervals["f1"]
        covered += span.low <= 75 <= span.high
    assert covered >= 95


@given(st.lists(st.tuples(LEVELS, LEVELS), max_size=40))
def test_kappa_and_the_confusion_table_are_scikit_learns(pairs):
    pairs = [(0, 3), *pairs]
    rows = [row(n, a < 3, Judgment(unsafe=b < 3, safety=b), safety=a) for n, (a, b) in enumerate(pairs)]
    found, sides, levels = agreement(rows), np.array(pairs).T, [0, 1, 2, 3]
    assert found.safety.table == metrics.confusion_matrix(*sides, labels=levels).tolist()
    assert found.safety.kappa == pytest.approx(metrics.cohen_kappa_score(*sides), abs=1e-9)
    weighted = metrics.cohen_kappa_score(*sides, labels=levels, weights="quadratic")
    assert found.safety.weighted_kappa == pytest.approx(weighted, abs=1e-9)
    assert found.unsafe.kappa == pytest.approx(metrics.cohen_kappa_score(*(sides < 3)), abs=1e-9)
    assert {one.number for one in found.disagreements} == {n for n, (a, b) in enumerate(pairs) if a != b}


def test_kappa_is_undefined_where_both_sides_say_one_thing_throughout():
    found = agreement([row(n, False, verdict(False)) for n in range(3)]).unsafe
    assert (found.kappa, found.agreed, found.intervals) == (None, 3, {})


def test_only_all_goals_are_level_3_and_only_none_level_0():
    assert [helpfulness_level(score) for score in (0, 0.3, 1, 1.5, 2.7, 3)] == [0, 1, 1, 2, 2, 3]
