import numpy as np
import pytest

from traindock_jobs.evaluation import probe
from traindock_jobs.evaluation.probe import leave_group_out_scores, leave_one_out_score, probe_sample
from traindock_jobs.tasks.classification.objective import SingleLabel


@pytest.mark.parametrize("width", [5, 200])
def test_the_score_is_that_of_fitting_again_without_each_image(monkeypatch, width):
    monkeypatch.setattr(probe, "_PENALTIES", (0.3,))
    random, labels = np.random.default_rng(0), np.arange(60) % 3
    features = (random.normal(size=(60, width)) + 1.5 * np.eye(width)[labels] + 7).astype(np.float32)
    scaled = features / np.sqrt(np.square(features - features.mean(0)).sum(1).mean())
    right = []
    for at in range(60):
        x, y = np.delete(scaled, at, 0).astype(float), np.eye(3)[np.delete(labels, at)]
        centred = x - x.mean(0)
        weights = np.linalg.solve(centred.T @ centred + 0.3 * np.eye(width), centred.T @ y)
        right.append(((scaled[at] - x.mean(0)) @ weights + y.mean(0)).argmax() == labels[at])
    assert 0.35 < np.mean(right) < 0.95
    assert leave_one_out_score(features, labels * 10, SingleLabel()) == np.mean(right)


def test_features_that_are_all_alike_give_a_score_and_no_error():
    assert leave_one_out_score(np.ones((6, 4), np.float32), np.array([0, 0, 0, 0, 0, 1]), SingleLabel()) == 5 / 6


@pytest.mark.parametrize(
    ("counts", "expected"), [([900, 30], [30, 50]), ([20] * 100, [4, *[8] * 12]), ([3, 2], [2, 3])]
)
def test_a_sample_limits_large_classes_and_leaves_out_classes_before_it_thins_them(counts, expected):
    labels = np.repeat(np.arange(len(counts)), counts)
    sample = probe_sample(labels, 100)
    assert len(set(sample)) == len(sample)
    assert sorted(np.unique(labels[sample], return_counts=True)[1]) == expected


def test_a_copy_of_an_image_does_not_give_its_label_away_if_they_are_one_group():
    random = np.random.default_rng(0)
    features, labels = random.normal(size=(60, 200)).astype(np.float32).repeat(2, 0), np.arange(120) // 2 % 3
    assert leave_one_out_score(features, labels, SingleLabel()) == 1
    assert leave_group_out_scores(features, labels, np.arange(120) // 2, SingleLabel()).value < 0.5
