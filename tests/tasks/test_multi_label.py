import json
from dataclasses import asdict
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from sklearn import metrics

from traindock_jobs.devices import open_device
from traindock_jobs.tasks.average_precision import average_precisions
from traindock_jobs.tasks.multi_label.objective import MultiLabel


def drawn(count, shares, seed=0, lead=3.0):
    """Labels at these frequencies, and logits that know them only roughly."""
    random = np.random.default_rng(seed)
    labels = (random.random((count, len(shares))) < shares).astype(np.int8)
    return (lead * (labels - 0.5) + random.normal(size=labels.shape)).astype(np.float32), labels


def names(positions):
    return list(map(str, positions))


@pytest.mark.parametrize("decimals", [0, 5], ids=["ties", "no ties"])
def test_figures_agree_with_scikit_learn(decimals):
    logits, labels = drawn(300, [0.5, 0.2, 0.05, 0.9], lead=2)
    logits, thresholds = logits.round(decimals), (0.4, 0.6, 0.7, 0.2)
    found = MultiLabel(2.0, thresholds).score(np.split(logits, 3), labels).summarise("test", "abcd", names)
    chances = torch.sigmoid(torch.from_numpy(logits) / 2).numpy()
    predicted = chances >= thresholds
    assert found.mean_average_precision == pytest.approx(metrics.average_precision_score(labels, chances))
    assert (found.macro_f1, found.micro_f1) == pytest.approx(
        [metrics.f1_score(labels, predicted, average=one) for one in ("macro", "micro")]
    )
    by_label = [
        *metrics.precision_recall_fscore_support(labels, predicted),
        metrics.average_precision_score(labels, chances, average=None),
    ]
    for name, expected in zip(("precision", "recall", "f1", "images", "average_precision"), by_label, strict=True):
        assert [getattr(one, name) for one in found.classes] == pytest.approx(expected)
    assert found.loss == pytest.approx(4 * metrics.log_loss(labels.ravel(), chances.ravel()), rel=1e-4)
    low, high = found.mean_average_precision_interval
    assert low < found.mean_average_precision < high < low + 0.25


def test_a_weighted_sample_agrees_with_scikit_learn():
    (logits, labels), weights = drawn(80, [0.3, 0.6]), np.random.default_rng(1).exponential(size=(2, 80))
    expected = [
        metrics.average_precision_score(labels, logits.round(), average=None, sample_weight=one) for one in weights
    ]
    assert average_precisions(logits.round(), labels == 1, weights) == pytest.approx(np.array(expected))


def test_a_label_with_no_image_or_no_match_is_in_no_mean():
    labels, logits = np.int8([[1, 0, -1], [0, 0, -1], [1, 0, -1]]), np.float32([[3, -1, 9], [-3, 2, 9], [-1, -1, 9]])
    found = MultiLabel().score([logits], labels).summarise("test", "abc", names)
    assert (found.mean_average_precision, found.macro_f1, found.micro_f1) == pytest.approx((1, 2 / 3, 0.5))
    assert [(one.precision, one.recall, one.f1) for one in found.classes[1:]] == [(0, None, None), (None, None, None)]
    assert [(one.name, one.label, one.predicted) for one in found.mistakes] == [("1", "", "b"), ("2", "a", "")]
    a, b, _ = found.classes
    assert [[one.name for one in some] for some in (a.false_negatives, a.false_positives, b.false_positives)] == [
        ["2"],
        [],
        ["1"],
    ]
    assert {found.top1, found.top5, found.balanced_accuracy, found.top1_interval, found.confusion_matrix} == {None}


def test_a_label_that_the_model_lacks_is_always_missed():
    labels, logits = np.int8([[1, 1], [0, 1], [1, 0]]), np.float32([[3], [-3], [3]])
    scores = MultiLabel().score([logits], labels, lacking=1)
    found = scores.summarise("test", "ab", names)
    assert (found.mean_average_precision, found.macro_f1, scores.errors().tolist()) == (0.5, 0.5, [1, 1, 0])
    assert found.loss == MultiLabel().score([logits], labels[:, :1]).loss
    json.dumps(asdict(found), allow_nan=False)


def test_a_report_grows_with_the_labels_and_not_with_their_square():
    def summary(count):
        logits, labels = drawn(200, [0.5] * count, lead=0.5)
        return labels, MultiLabel().score([logits], labels).summarise("test", [f"{n:09}" for n in range(count)], names)

    (_, small), (labels, large) = summary(60), summary(600)
    sizes = [len(json.dumps(asdict(one))) for one in (small, large)]
    assert sizes[1] < min(10 * sizes[0], 2_000_000)
    last = large.classes[-1]
    assert last.false_negatives
    for missed, extra in zip(last.false_negatives, last.false_positives, strict=True):
        assert (last.label in missed.label.split(";"), last.label in extra.predicted.split(";")) == (True, True)
        assert len(missed.label.split(";")) + missed.more_labels == labels[int(missed.name)].sum()


def test_thresholds_follow_a_label_that_the_model_is_shy_or_eager_about():
    (logits, labels), (new, truth) = (drawn(600, [0.3] * 3, seed, lead=4) for seed in (0, 1))
    shift = np.float32([-1.5, 0, 1.5])
    fitted = MultiLabel().calibrated(logits + shift, labels)
    assert fitted.thresholds[0] < 0.3 < fitted.thresholds[1] < 0.7 < fitted.thresholds[2]
    with_them, without = (one.score([new + shift], truth).figures()["macro_f1"] for one in (fitted, MultiLabel()))
    assert with_them > without + 0.08


@pytest.mark.parametrize(("own", "low", "high"), [(6, 0.4, 0.6), (-1, 0.05, 0.3), (-6, 0.4, 0.6), (None, 0.5, 0.5)])
def test_a_label_with_one_validation_image_or_none_gets_a_sane_threshold(own, low, high):
    """It is found, ranked first but shyly, lost among the others, or absent."""
    logits, labels = drawn(100, [0.5, 0])
    logits[:, 1] = logits[:, 1] / 2 - 5
    if own is not None:
        logits[0, 1], labels[0, 1] = own, 1
    fitted = MultiLabel().calibrated(logits, labels)
    assert low <= fitted.thresholds[1] <= high
    assert np.flatnonzero(fitted.score([logits], labels).predicted[:, 1]).tolist() == ([0] if own in (6, -1) else [])


def test_the_temperature_that_is_fitted_is_the_one_that_the_labels_were_drawn_at():
    random = np.random.default_rng(0)
    logits = random.normal(0, 4, (2000, 5)).astype(np.float32)
    labels = (random.random(logits.shape) < MultiLabel(2.5).probabilities(logits)).astype(np.int8)
    assert MultiLabel().calibrated(logits, labels).temperature == pytest.approx(2.5, rel=0.08)


@pytest.mark.parametrize("weighting", ["none", "balanced"])
def test_a_new_head_starts_where_its_loss_is_least(weighting):
    labels, plan = drawn(400, [0.5, 0.05])[1], SimpleNamespace(class_weighting=weighting, label_smoothing=0.1)
    bias = torch.tensor(MultiLabel().initial_bias(plan, labels), requires_grad=True)
    MultiLabel().loss(plan, labels, open_device("cpu", 1))(bias.expand(400, 2), torch.from_numpy(labels)).backward()
    assert bias.grad.abs().max() < 0.01
    assert torch.sigmoid(bias).tolist() == pytest.approx(
        labels.mean(0) if weighting == "none" else [0.5, 0.5], abs=0.002
    )


def test_the_loss_is_torchs_binary_cross_entropy():
    (logits, labels), plan = drawn(20, [0.5] * 3), SimpleNamespace(class_weighting="none", label_smoothing=0)
    inputs, targets = torch.from_numpy(logits), torch.from_numpy(labels)
    expected = torch.nn.functional.binary_cross_entropy_with_logits(inputs, targets.float(), reduction="sum") / 20
    assert MultiLabel().loss(plan, labels, open_device("cpu", 1))(inputs, targets) == pytest.approx(expected)


def test_a_merged_label_is_given_where_any_of_its_parts_is():
    logits = np.float32([[1, -5, -5], [-5, -5, -1], [-1, 5, -2]])
    scores = MultiLabel(1.0, (0.5, 0.5, 0.2)).score([logits], np.int8([[1, 0], [1, 0], [0, 1]]), [0, 1, 0])
    assert (scores.errors().tolist(), scores.value) == ([0, 0, 0], 1)


def test_a_rare_label_takes_the_threshold_that_suits_the_others():
    logits, labels = drawn(600, [0.3] * 4, lead=4)
    logits[:, 3], labels[:, 3] = -8, 0
    logits[0, 3], labels[0, 3] = 8, 1
    *common, rare = MultiLabel().calibrated(logits - np.float32(1.5), labels).thresholds
    assert min(common) <= rare <= max(common) < 0.3
