"""Versions and downloads of a dataset of the task anomaly."""

from io import BytesIO

import numpy as np
import pytest

from tests.datasets.test_good_parts import dot, mvtec, photos
from traindock.errors import TraindockError
from traindock_core.entities import Dataset
from traindock_core.store.storage.transfer import read_whole


def marked_rows(library, dataset):
    files = library.backend.records.get(Dataset, dataset.id).contents.files
    stored = read_whole(library.backend.storage, next(one for one in files if one.name == "masks.npz"))
    return sorted(int(np.argwhere(mask)[0, 0]) for mask in np.load(BytesIO(stored)).values())


def test_versions_keep_the_task_the_normal_class_and_the_masks(library, tmp_path):
    first = library.upload(mvtec())
    added = photos("test/dent/", 1) | {"ground_truth/dent/000_mask.png": dot(5)}
    second = library.update(first, added, rename_classes={"good": "smooth"}, remove=["test/hole/000.jpg"])
    assert (second.task, second.normal_class) == ("anomaly", "smooth")
    assert (second.classes, second.splits["test"]) == (["crack", "dent", "fray", "hole", "smooth"], 8)
    assert [one.code for one in second.warnings] == ["new_class"]
    library.tidy()
    assert marked_rows(library, first) == [0, 1, 10, 11, 20, 21]
    assert marked_rows(library, second) == [0, 1, 5, 10, 11, 21]

    library.client.datasets.download(second.id, folder := tmp_path / "download")
    again = library.ingested(library.client.datasets.upload(folder))
    assert (again.task, again.normal_class, library.rows(again)) == ("anomaly", "smooth", library.rows(second))
    table = (folder / "labels.csv").read_text().replace(",fray,", ",crack,")
    assert library.update(second, table=table).classes == ["crack", "dent", "hole", "smooth"]


def test_added_photos_need_a_class_and_a_fault_never_becomes_the_normal_class(library):
    first = library.upload(photos(""), task="anomaly")
    for added in (photos("new"), photos("monday/")):
        with pytest.raises(TraindockError, match="add_to"):
            library.update(first, added)
    second = library.update(first, photos("monday/"), add_to="good")
    assert (second.classes, second.splits.to_dict()) == (["good"], {"train": 8, "validation": 2})
    with pytest.raises(TraindockError, match="no good part"):
        library.update(first, labels=dict.fromkeys(photos(""), "crack"))


def test_a_version_changes_the_task(library):
    first = library.upload(photos("smooth/") | photos("rough/"))
    with pytest.raises(TraindockError, match="set task too"):
        library.update(first, options={"normal_class": "smooth"})
    second = library.update(first, options={"task": "anomaly", "normal_class": "smooth"})
    third = library.update(second, options={"task": "classification"})
    assert [(one.task, one.normal_class) for one in (second, third)] == [
        ("anomaly", "smooth"),
        ("classification", None),
    ]
    assert library.content_hash(first) == library.content_hash(third) != library.content_hash(second)
