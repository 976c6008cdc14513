import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, confusion_matrix, precision_score, recall_score

from traindock_jobs.tasks.classification.objective import SingleLabel, SingleLabelScores


def scores(labels, predicted):
    count = len(labels)
    return SingleLabelScores(
        np.array(labels), np.array(predicted), *np.ones((4, count), np.float32), np.arange(count) % 4 > 0
    )


def names(positions):
    return [f"{at}.png" for at in positions]


def test_figures_agree_with_scikit_learn():
    labels, predicted = np.random.default_rng(0).integers(0, 7, (2, 200))
    found = scores(labels, predicted).summarise("test", "abcdefg", names)
    assert found.confusion_matrix == confusion_matrix(labels, predicted).tolist()
    assert [one.precision for one in found.classes] == pytest.approx(precision_score(labels, predicted, average=None))
    assert [one.recall for one in found.classes] == pytest.approx(recall_score(labels, predicted, average=None))
    assert found.balanced_accuracy == pytest.approx(balanced_accuracy_score(labels, predicted))
    assert found.top5 == 0.75


def test_figures_with_no_meaning_are_null():
    found = scores([0, 1], [0, 0]).summarise("test", "abc", names)
    assert [(one.precision, one.recall) for one in found.classes] == [(0.5, 1.0), (None, 0.0), (None, None)]
    assert found.top5 is None


def test_an_image_of_a_class_that_the_model_lacks_is_wrong_even_in_the_top_five():
    logits, labels = np.float32([[2, 0], [0, 2], [2, 0], [0, 1]]), np.array([0, 1, 2, 5])
    found = SingleLabel().score(np.split(logits, 2), labels, lacking=4).summarise("test", "abcdef", names)
    assert (found.images, found.top1, found.top5, found.balanced_accuracy) == (4, 0.5, 0.5, 0.5)
    assert found.loss == pytest.approx(SingleLabel().score([logits[:2]], labels[:2]).loss)
