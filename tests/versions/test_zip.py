"""A dataset's zip has the files of its download."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from harness.boxes import box_files
from harness.pictures import shape_files
from traindock_core.errors import Unavailable
from traindock_service.operations import dataset_archive


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        assert not any(one.flag_bits & 8 for one in archive.infolist())  # each size stands before its file
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(("files", "options"), [(shape_files, {}), (box_files, {"task": "detection"})])
def test_it_has_what_the_sdk_saves(api, library, tmp_path, monkeypatch, files, options):
    monkeypatch.setattr(dataset_archive, "_SENT_AT_ONCE", 1000)
    dataset = library.upload(files(6), **options)
    library.client.datasets.download(dataset.id, folder := tmp_path / "saved")
    saved = {one.relative_to(folder).as_posix(): one.read_bytes() for one in folder.rglob("[!.]*") if one.is_file()}
    assert unzipped(api.get(f"/v1/datasets/{dataset.id}/dataset.zip").data) == saved
    monkeypatch.setattr(dataset_archive, "MOST_IMAGES", 5)
    assert "traindock datasets download" in api.get(f"/v1/datasets/{dataset.id}/dataset.zip").json["detail"]


def test_it_is_whole_though_the_keeper_moves_its_images_meanwhile(library):
    first = library.upload(shape_files(6))
    second = library.update(first, remove=[name for name in shape_files(6) if name not in shape_files(2)])
    before = unzipped(b"".join(dataset_archive.as_zip(library.backend, second.id)))
    begun = dataset_archive.as_zip(library.backend, second.id)
    shards = set(library.bucket.rglob("shard-?????"))
    library.delete(first)
    assert not any(one.exists() for one in shards)
    assert unzipped(b"".join(begun)) == before
    assert before.keys() == {"labels.csv", *shape_files(2)}


def test_a_damaged_image_breaks_it_off(library):
    dataset = library.upload(shape_files(3))
    shard = next(library.bucket.rglob("shard-?????"))
    shard.write_bytes(shard.read_bytes()[::-1])
    with pytest.raises(Unavailable, match="does not match its checksum"):
        b"".join(dataset_archive.as_zip(library.backend, dataset.id))
