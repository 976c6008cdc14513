import pytest

from harness.pictures import shape, shape_files
from tests.ingesting import ingest


@pytest.mark.parametrize("strategy", ["head", pytest.param("top", marks=pytest.mark.extended)])
def test_wrong_labels_are_found_by_their_file_names(fit, tmp_path, strategy):
    planted = {
        "train/circle/really a cross.png": shape("cross", 1),
        "train/cross/really stripes.png": shape("stripes", 1),
    }
    files = shape_files(30, "train/") | shape_files(5, "val/") | planted | {"val/stripes/é.png": shape("circle", 1)}
    metrics = fit(ingest(tmp_path, files).folder, strategy=strategy, epochs=6, batch_size=16).metrics
    found = {(one.name, one.label, one.suggested) for one in metrics.likely_wrong_labels[:3]}
    assert found == {
        ("val/stripes/é.png", "stripes", "circle"),
        ("train/circle/really a cross.png", "circle", "cross"),
        ("train/cross/really stripes.png", "cross", "stripes"),
    }
    worst = metrics.evaluation.mistakes[0]
    assert (worst.name, worst.label, worst.predicted) == ("val/stripes/é.png", "stripes", "circle")


@pytest.mark.extended
def test_class_weighting_takes_the_large_classs_advantage_away(fit, tmp_path):
    # Every picture is the same, so all that can be learned is how common each class is.
    counts = {"train/common": 90, "train/rare": 10, "val/common": 1, "val/rare": 1}
    files = {f"{folder}/{n}.png": shape("cross", 0) for folder, count in counts.items() for n in range(count)}
    data = ingest(tmp_path, files).folder
    options = {"strategy": "head", "image_size": 32, "learning_rate": 0.1, "epochs": 100, "batch_size": 100}
    plain, weighted = (fit(data, class_weighting=way, **options).metrics.evaluation for way in ("none", "balanced"))
    assert plain.mistakes[0].confidence == pytest.approx(0.86, abs=0.03)  # nine in ten, smoothed
    assert weighted.mistakes[0].confidence == pytest.approx(0.5, abs=0.03)
