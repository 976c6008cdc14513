import numpy as np
import pytest
from scipy import stats

from traindock_core.entities import Score
from traindock_core.entities.intervals import paired_verdict, share_interval
from traindock_jobs.evaluation.cautions import cautions_of, cautions_of_fitted
from traindock_jobs.tasks.classification.objective import SingleLabel
from traindock_jobs.tasks.multi_label.objective import MultiLabel


@pytest.mark.parametrize(("right", "count"), [(0, 1), (4, 4), (41, 45), (990, 1000)])
def test_the_interval_is_wilsons(right, count):
    expected = stats.binomtest(right, count).proportion_ci(method="wilson")
    assert share_interval(right / count, count) == pytest.approx(tuple(expected), abs=1e-4)


@pytest.mark.parametrize(("wins", "losses"), [(5, 0), (6, 0), (3, 12), (7, 7), (5100, 4900)])
def test_the_paired_test_is_mcnemars_exact_one(wins, losses):
    assert paired_verdict(wins, losses)[1] == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, rel=0.005)


@pytest.mark.parametrize(
    ("labels", "predicted", "codes"),
    [
        ([0] * 198 + [1] * 2, [0] * 200, ["no_better_than_largest_class", "classes_never_right"]),
        ([0] * 4, [0] * 4, ["no_better_than_largest_class", "unscored_classes"]),
        ([0] * 5 + [1] * 5, [0] * 9 + [1], ["no_better_than_largest_class"]),
        ([0] * 10 + [1] * 10, [0] * 11 + [1] * 9, []),
    ],
)
def test_a_score_that_means_little_says_so(labels, predicted, codes):
    scores = SingleLabel().score([np.eye(2, dtype=np.float32)[predicted]], np.array(labels))
    evaluation = scores.summarise("test", ["a", "b"], lambda positions: list(map(str, positions)))
    assert [one.code for one in cautions_of(evaluation)] == codes


@pytest.mark.parametrize("objective", [SingleLabel(), MultiLabel()])
def test_each_class_that_is_never_right_is_named_however_good_the_score(objective):
    rare = [f"rare{n}" for n in range(7)]
    labels = np.repeat(range(9), [100, 100, 1, 2, 3, 4, 5, 6, 7])
    logits = 8 * np.eye(9, dtype=np.float32)[np.where(labels < 2, labels, 0)] - 4
    scores = objective.score([logits], objective.renumbered(labels, np.arange(9), 9))
    evaluation = scores.summarise("test", ["a", "b", *rare], lambda positions: list(map(str, positions)))
    (message,) = (one.message for one in cautions_of(evaluation) if one.code == "classes_never_right")
    assert ", ".join(f"'rare{n}' (0 of {n + 1})" for n in reversed(range(7))) in message
    assert "7 of its 9 classes" in message


@pytest.mark.parametrize(("validation", "images", "warns"), [(0.94, 81, True), (0.94, 6, False), (0.68, 5000, False)])
def test_validation_far_above_the_test_is_warned_of_unless_chance_explains_it(validation, images, warns):
    labels = np.arange(648) % 2
    scores = SingleLabel().score(
        [np.eye(2, dtype=np.float32)[np.where(np.arange(648) < 428, labels, 1 - labels)]], labels
    )
    evaluation = scores.summarise("test", "ab", lambda positions: list(map(str, positions)))
    cautions = cautions_of_fitted(evaluation, Score.of_share("top1", validation, "validation", images))
    assert [one.code for one in cautions] == ["validation_above_test"] * warns
