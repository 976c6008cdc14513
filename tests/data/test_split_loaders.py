from collections import Counter

import pytest

from harness.pictures import shape_files
from tests.ingesting import ingest
from traindock_core.entities.hardware import DeviceInfo
from traindock_core.entities.spec import Choice
from traindock_core.planning import device_path
from traindock_core.settings import Settings
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.datasets.stored import Split
from traindock_jobs.devices import open_device


@pytest.fixture
def fit_from(fit, monkeypatch, runtime):
    """Trains with the data in one place, on a CPU that reads ahead as a card does. Also counts the decoded images."""
    reads, read = [], Split.read
    monkeypatch.setattr(Split, "read", lambda split, at: reads.append(split.name) or read(split, at))
    monkeypatch.setattr(DeviceInfo, "is_accelerator", True)

    def fit_from(location, **options):
        reads.clear()
        monkeypatch.setattr(device_path, "_data_location", lambda *_: Choice(location, "for the test"))
        return fit(epochs=2, image_size=32, batch_size=20, **options), Counter(reads)["train"]

    return fit_from


@pytest.mark.extended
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
    assert len({trained.weight_bytes for trained, _ in found.values()}) == 1


def test_features_on_the_device_train_as_those_on_disk_do(fit_from):
    found = [fit_from(where, strategy="top", finish=False) for where in ("device", "disk")]
    assert [(one.plan.data_location, reads) for one, reads in found] == [("device", 54), ("disk", 54)]
    assert len({one.digest for one, _ in found}) == 1


@pytest.mark.extended
@pytest.mark.parametrize("precision", ["fp32", "auto"])
def test_features_that_another_dataset_left_in_the_cache_change_no_weight(fit, tmp_path, runtime, precision):
    cache, device = DiskCache(tmp_path / "cache", 10**9), open_device("cpu", Settings.from_env().threads, runtime)
    if precision == "auto" and device.best_precision().value == "fp32":
        pytest.skip("auto is fp32 on this CPU")
    options = {"strategy": "top", "epochs": 1, "precision": precision, "device": device, "finish": False}
    fit(ingest(tmp_path, shape_files(7, "train/")).folder, cache=cache, **options)
    warm = fit(cache=cache, **options)
    assert warm.images_through_frozen_layers == 60 - 21
    assert warm.digest == fit(**options).digest
