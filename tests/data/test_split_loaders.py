from collections import Counter

import pytest

from harness.pictures import shape_files
from tests.ingesting import ingest
from traindock_core.entities.hardware import DeviceInfo
from traindock_core.entities.spec import Choice
from traindock_core.planning import device_path
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.datasets.stored import Split


@pytest.fixture
def fit_from(fit, monkeypatch, runtime):
    """Trains with the data in one place, on a CPU that reads ahead as a card does. Also counts the decoded images."""
    reads, read = [], Split.read
    monkeypatch.setattr(Split, "read", lambda split, at: reads.append(split.name) or read(split, at))
    monkeypatch.setattr(DeviceInfo, "is_accelerator", True)

    def fit_from(location, **options):
        reads.clear()
        monkeypatch.setattr(device_path, "_data_location", lambda *_: Choice(location, "for the test"))
        return fit(epochs=2, image_size=32, batch_size=20, **options).weight_bytes, Counter(reads)["train"]

    return fit_from


def test_images_are_decoded_once_and_where_they_lie_changes_no_weight(fit_from):
    found = {
        where: fit_from(where, model="cnn6", augmentation="crop_flip") for where in ("device", "host", "disk", "source")
    }
    references = 54  # a bounded sample is decoded again at the end, as a prediction would see it
    assert {where: reads - references for where, (_, reads) in found.items()} == {
        "device": 54,
        "host": 54,
        "disk": 54,
        "source": 108,
    }
    assert len({weights for weights, _ in found.values()}) == 1


def test_features_on_the_device_train_as_those_on_disk_do(fit_from):
    assert fit_from("device", strategy="top") == fit_from("disk", strategy="top")


@pytest.mark.slow
@pytest.mark.parametrize("precision", ["fp32", "auto"])
def test_features_that_another_dataset_left_in_the_cache_change_no_weight(fit, tmp_path, precision):
    cache, options = DiskCache(tmp_path / "cache", 10**9), {"strategy": "top", "epochs": 1, "precision": precision}
    fit(ingest(tmp_path, shape_files(7, "train/")).folder, cache=cache, **options)
    warm = fit(cache=cache, **options)
    assert next(phase.images for phase in warm.metrics.timing.phases if phase.name == "features") == 60 - 21
    assert warm.weight_bytes == fit(**options).weight_bytes
