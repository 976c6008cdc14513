"""A few lucky validation images must not make a model overconfident."""

import numpy as np
import pytest

from traindock_jobs.tasks.classification.objective import SingleLabel
from traindock_jobs.tasks.multi_label.objective import MultiLabel


def lucky(kind, count):
    """Logits that are rightly 60% sure, with labels that all happen to agree."""
    logits = np.tile(np.float32([np.log(1.5), 0 if kind is SingleLabel else -np.log(1.5)]), (count, 1))
    return logits, kind().renumbered(np.zeros(count, int), np.arange(2), 2)


@pytest.mark.parametrize("kind", [SingleLabel, MultiLabel])
@pytest.mark.parametrize("count", [1, 3, 9])
def test_too_few_images_leave_the_temperature_as_it_is(kind, count):
    logits, labels = lucky(kind, count)
    assert kind().calibrated(logits, labels).probabilities(logits)[0, 0] == pytest.approx(0.6)
    assert kind(1.7).calibrated(logits, labels).temperature == 1.7


@pytest.mark.parametrize("kind", [SingleLabel, MultiLabel])
@pytest.mark.parametrize(("count", "low", "high"), [(10, 0.7, 0.75), (30, 0.85, 0.9), (500, 0.99, 0.999)])
def test_confidence_grows_with_the_evidence(kind, count, low, high):
    logits, labels = lucky(kind, count)
    assert low < kind().calibrated(logits, labels).probabilities(logits)[0, 0] < high


def test_a_model_that_is_too_sure_is_warmed_in_full():
    logits, labels = np.tile(np.float32([10, 0]), (10, 1)), np.repeat([0, 1], [8, 2])
    assert SingleLabel().calibrated(logits, labels).probabilities(logits)[0, 0] == pytest.approx(0.75, abs=0.01)
