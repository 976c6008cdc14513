import numpy as np
import pytest
from sklearn.metrics import (
    balanced_accuracy_score,
    confusion_matrix,
    precision_score,
    recall_score,
    top_k_accuracy_score,
)

from traindock_jobs.tasks.classification.objective import SingleLabel, SingleLabelScores


def scores(labels, predicted):
    count = len(labels)
    return SingleLabelScores(np.array(labels), np.array(predicted), *np.ones((4, count), np.float32), None)


def names(positions):
    return [f"{at}.png" for at in positions]


def test_figures_agree_with_scikit_learn():
    labels, predicted = np.random.default_rng(0).integers(0, 7, (2, 200))
    found = scores(labels, predicted).summarise("test", "abcdefg", names)
    assert found.confusion_matrix == confusion_matrix(labels, predicted).tolist()
    assert [one.precision for one in found.classes] == pytest.approx(precision_score(labels, predicted, average=None))
    assert [one.recall for one in found.classes] == pytest.approx(recall_score(labels, predicted, average=None))
    assert found.balanced_accuracy == pytest.approx(balanced_accuracy_score(labels, predicted))


def test_top5_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    logits, labels = random.normal(size=(200, 7)).astype(np.float32), random.integers(0, 7, 200)
    assert SingleLabel().score([logits], labels).figures()["top5"] == top_k_accuracy_score(labels, logits, k=5)
    assert "top5" not in SingleLabel().score([logits[:, :5]], labels % 5).figures()


def test_figures_with_no_meaning_are_null():
    found = scores([0, 1], [0, 0]).summarise("test", "abc", names)
    assert [(one.precision, one.recall) for one in found.classes] == [(0.5, 1.0), (None, 0.0), (None, None)]
    assert found.top5 is None


def test_an_image_of_a_class_that_the_model_lacks_is_wrong_even_in_the_top_five():
    logits, labels = np.float32([[2, 0], [0, 2], [2, 0], [0, 1]]), np.array([0, 1, 2, 5])
    found = SingleLabel().score(np.split(logits, 2), labels, lacking=4).summarise("test", "abcdef", names)
    assert (found.images, found.top1, found.top5, found.balanced_accuracy) == (4, 0.5, 0.5, 0.5)
    assert found.loss == pytest.approx(SingleLabel().score([logits[:2]], labels[:2]).loss)
