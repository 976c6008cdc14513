import numpy as np
import pytest
import torch

from harness.pictures import shape, shape_files
from tests.ingesting import ingest
from traindock_jobs.evaluation import label_review
from traindock_jobs.tasks.classification.objective import SingleLabel


def test_the_closed_form_is_that_of_fitting_without_each_image_in_turn():
    random = np.random.default_rng(0)
    labels = np.arange(30) % 3
    features = (random.normal(size=(30, 8)) + np.eye(8)[labels]).astype(np.float32)
    margins, runners_up = SingleLabel().review_margins(
        label_review._predict(torch.from_numpy(features), labels, 3, SingleLabel()), labels
    )

    rows = features - features.mean(0)
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    rows = np.hstack([rows - rows.mean(0), np.ones((30, 1))])
    penalty = np.diag([label_review._PENALTY] * 8 + [0])
    scores = []
    for at in range(30):
        others, targets = np.delete(rows, at, 0), np.delete(np.eye(3)[labels], at, 0)
        scores.append(rows[at] @ np.linalg.solve(others.T @ others + penalty, others.T @ targets))
    scores = np.array(scores)
    beaten = np.where(np.eye(3, dtype=bool)[labels], -np.inf, scores)
    expected = (scores[np.arange(30), labels] - beaten.max(1)) / np.median(scores.max(1))
    assert margins == pytest.approx(expected, abs=1e-3)
    assert runners_up.tolist() == beaten.argmax(1).tolist()


@pytest.mark.extended
def test_a_large_dataset_is_reviewed_in_parts(fit, tmp_path, monkeypatch):
    monkeypatch.setattr(label_review, "_MOST_IMAGES", 50)
    files = shape_files(30, "train/") | shape_files(5, "test/") | {"test/circle/x.png": shape("stripes", "x")}
    first = fit(ingest(tmp_path, files).folder, strategy="head").metrics.likely_wrong_labels[0]
    assert (first.name, first.split, first.suggested) == ("test/circle/x.png", "test", "stripes")
