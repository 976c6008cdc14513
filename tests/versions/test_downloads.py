"""A version comes back as files and a table that upload to the same dataset."""

import csv
import json

import numpy as np
import pytest

import traindock
from harness.pictures import shape, shape_files
from tests.datasets.made import saved
from tests.ingesting import as_zip

BOXES = {
    "images": [{"id": n, "file_name": f"{n}.png"} for n in range(6)],
    "categories": [{"id": 1, "name": "left"}, {"id": 2, "name": "right"}],
    "annotations": [
        {"image_id": n, "category_id": side, "bbox": [25 * side - 25, 0, 25, 40]} for n in range(6) for side in (1, 2)
    ],
}
ODD_NAMES = ("=1+1.png", "a, b/c;d.png", "A.png", "a.png", "what?.png", "nul.png", "x" * 300 + ".png", "猫 'q'.png")


def deep(seed, top):
    return saved(np.random.default_rng(seed).integers(0, top, (24, 24)).astype(np.uint16), "PNG")


@pytest.mark.parametrize(
    ("files", "options"),
    [
        (shape_files(6, "train/") | shape_files(2, "test/"), {}),
        ({f"{n}.png": shape("cross", n) for n in range(6)} | {"boxes.json": json.dumps(BOXES).encode()}, {}),
        (
            {f"{k}/{name}": shape("cross", k + name) for k in ("-1", "=a;b") for name in ODD_NAMES},
            {"layout": "folders"},
        ),
        ({f"{k}/{n}.png": deep(10 * k + n, 900) for k in (1, 2) for n in range(4)}, {"pixel_range": "0,4095"}),
    ],
    ids=["splits", "crops", "odd names", "16 bits"],
)
def test_it_uploads_to_the_same_dataset(library, tmp_path, files, options):
    archive = library.write({"a.zip": as_zip(files)}) / "a.zip"
    first = library.ingested(library.client.datasets.upload(archive, **options))
    second = library.update(first, labels={next(first.images(split="train")).name: first.classes[1]})
    table = library.client.datasets.download(second.id, tmp_path / "out")
    again = library.ingested(library.client.datasets.upload(table.parent))
    assert library.rows(again) == library.rows(second)
    assert library.content_hash(again) == library.content_hash(second)
    cells = [cell for row in csv.reader(table.read_text("utf-8-sig").splitlines()) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    paths = [str(path).lower() for path in table.parent.rglob("*.png")]
    assert len(set(paths)) == sum(second.splits.values())


@pytest.mark.parametrize("lost", ["label", "split"])
def test_a_table_that_has_lost_a_column_is_refused(library, first, tmp_path, lost):
    table = library.client.datasets.download(first.id, tmp_path / "out")
    rows = list(csv.reader(table.read_text("utf-8-sig").splitlines()))
    at = rows[0].index(lost)
    table.write_text("".join(",".join(row[:at] + row[at + 1 :]) + "\n" for row in rows))
    with pytest.raises(traindock.DatasetFailed, match=f"lost its column {lost}"):
        library.ingested(library.client.datasets.upload(table.parent))


def test_groups_last_through_a_download_and_into_later_versions(library, tmp_path):
    def photos(numbers):
        table = "file,label,patient\n" + "".join(f"{n}.png,{'ab'[n % 2]},p{n % 10}\n" for n in numbers)
        return {f"{n}.png": shape("cross", n) for n in numbers} | {"labels.csv": table.encode()}

    first = library.upload(photos(range(20)), group_column="patient")
    again = library.ingested(
        library.client.datasets.upload(library.client.datasets.download(first.id, tmp_path / "out").parent)
    )
    rows = library.rows(library.update(again, add=photos(range(20, 30)), options={"group_column": "patient"}))
    assert [rows[f"{n + 20}.png"][1] for n in range(10)] == [rows[f"{n}.png"][1] for n in range(10)]


def test_a_download_fetches_only_what_the_folder_lacks_and_destroys_nothing(library, first, files):
    folder = library.write({"cross/000.png": files["cross/000.png"], "cross/001.png": b"mine", "labels.csv": b"mine"})
    before = (folder / "cross/000.png").stat().st_ino
    library.client.datasets.download(first.id, folder)
    assert {name: (folder / name).read_bytes() for name in files} == files
    assert (folder / "cross/000.png").stat().st_ino == before
    assert [path.read_bytes() for path in folder.rglob("*.backup-1")] == [b"mine"] * 2
