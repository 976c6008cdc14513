from io import BytesIO

import pytest
from PIL import Image

from harness.pictures import shape, shape_files
from tests import records
from tests.ingesting import ingest
from traindock_core.entities import Dataset, DatasetContents
from traindock_core.store.storage.transfer import upload
from traindock_service.operations import images

ODD = 'train/cross/é "quoted" & odd.png'


@pytest.fixture
def path(backend, tmp_path, monkeypatch):
    monkeypatch.setattr(images, "_ROWS_AT_ONCE", 7)
    files = shape_files(5, "train/") | shape_files(2, "val/") | {ODD: shape("cross", "odd", (400, 100))}
    folder = ingest(tmp_path, files).folder
    stored = tuple(upload(backend.storage, file, Dataset.prefix("shapes")) for file in folder.iterdir())
    contents = DatasetContents(
        classes=("circle", "cross", "stripes"), splits={"train": 16, "validation": 6}, files=stored
    )
    return f"/v1/datasets/{records.dataset(backend, contents=contents).id}/images"


def test_pages_give_each_image_once_with_its_own_class_and_split(api, path):
    first = api.get(f"{path}?limit=15").json
    rest = api.get(f"{path}?after={first['data'][-1]['number']}").json
    found = first["data"] + rest["data"]
    assert ([one["number"] for one in found], first["has_more"], rest["has_more"]) == ([*range(1, 23)], True, False)
    assert all(
        one["split"].startswith(one["name"].split("/")[0]) and f"/{one['label']}/" in one["name"] for one in found
    )


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ({"label": "cross"}, 8),
        ({"label": "cross", "split": "validation"}, 2),
        ({"per_class": 2}, 6),
        ({"name": [ODD, "no"]}, 1),
    ],
)
def test_filters(api, path, query, count):
    assert len(api.get(path, query_string=query).json["data"]) == count


def test_a_thumbnail_is_of_its_image_and_keeps_its_shape(api, path):
    (odd,) = api.get(path, query_string={"name": ODD}).json["data"]
    picture = Image.open(BytesIO(api.get(f"{path}/{odd['number']}/thumbnail?size=200").data))
    assert (picture.format, picture.size) == ("JPEG", (200, 50))


def test_each_refusal_has_its_cause(api, backend, path, monkeypatch):
    monkeypatch.setattr(images, "_MOST_PIXELS", 10)
    asked = {
        f"{path}/0/thumbnail": "not_found",
        f"{path}/23/thumbnail": "not_found",
        f"{path}/1/thumbnail": "no_thumbnail",
        f"{path}?label=dog": "unknown_label",
        f"/v1/datasets/{records.dataset(backend, 'ingesting').id}/images": "dataset_not_ready",
    }
    assert {address: api.get(address).json["code"] for address in asked} == asked
