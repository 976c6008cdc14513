"""The worker's job, on the real networks."""

from dataclasses import replace
from io import BytesIO
from unittest import mock

import pytest
from PIL import Image, ImageDraw

from harness.inboxes import store_images
from harness.pictures import shape, shape_files
from tests import records
from tests.ingesting import as_zip
from traindock_core.entities import Job, Upload
from traindock_core.entities.inboxes import Pack
from traindock_core.errors import Invalid
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.orders import order_for
from traindock_core.settings import Settings
from traindock_jobs.handlers import work

pytestmark = pytest.mark.extended


class Killed(Exception):
    pass


def add(desk, files=None, source=None):
    if files:
        archive = as_zip(files)
        source = desk.api.post("/v1/uploads", json={"size": len(archive)}).json["id"]
        assert desk.api.put(f"/v1/uploads/{source}/parts/1", data=archive).status_code == 200
    answer = desk.api.post(f"{desk.url}/images", json={"source": source})
    assert answer.status_code == 202, answer.json
    return answer.json["id"]


def run(desk, id, *, token=records.TOKEN, dies=False, loses_reports=False):
    """Run an attempt in this process, as a worker would."""
    backend, worker = desk.backend, records.worker()

    def send(message):
        if isinstance(message, Pack) and not loses_reports:
            lifecycle.record(backend, id, token, message)
            if dies:
                raise Killed

    order = order_for(backend, lifecycle.start(backend, id, worker, token), worker)
    settings = replace(backend.settings, checkpoint_seconds=0, lock_dir=backend.settings.data_dir)
    with mock.patch.object(Settings, "from_env", return_value=settings):
        return lifecycle.succeed(backend, id, token, work.run(order, send)).result


def test_a_source_is_read_as_a_dataset_is_and_an_attempt_goes_on_from_the_last(new_desk):
    large = shape("circle", 0, (200, 160))
    Image.open(BytesIO(large)).reduce(2).save(small := BytesIO(), "JPEG", quality=90)
    files = shape_files(3) | {"a.png": large, "b.png": large, "small.jpg": small.getvalue()}
    desk = new_desk(model="dinov2_small")
    id = add(desk, files | {"torn.png": large[:200], "notes.txt": b"hello", "__MACOSX/._a.png": b""})
    with pytest.raises(Killed):
        run(desk, id, token=records.OLD_TOKEN, dies=True)
    assert desk.get()["images"] == 8
    lifecycle.requeue(desk.backend, id, records.OLD_TOKEN, None, counted=False)
    result = run(desk, id, loses_reports=True)
    assert (result.added_images, result.already_there) == (11, 1)
    assert {one.code: one.count for one in result.findings} == {
        "unreadable_image": 1,
        "not_an_image": 1,
        "same_file_again": 1,
        "near_duplicates": 1,
    }
    found = desk.images()
    assert sorted(found) == sorted(files.keys() - {"b.png"})
    assert {one["label"] for one in found.values()} == {None}
    assert {name: one["copy_of"] for name, one in found.items() if one["copy_of"]} in (
        {"small.jpg": "a.png"},
        {"a.png": "small.jpg"},
    )
    desk.label({"b.png": "circle"})
    assert desk.images()["a.png"]["label"] == "circle"
    desk.tidy()
    assert not desk.backend.records.count(Upload, "all")
    assert {desk.library.copies(content) for content in files.values()} == {1}

    result = run(desk, add(desk, {"a.png": shape("cross", 7), "again.png": large}))
    assert (result.added_images, result.already_there) == (1, 1)
    assert desk.images().keys() - found.keys() == {"a (2).png"}
    with pytest.raises(Invalid, match="Nothing in the source"):
        run(desk, add(desk, {"notes.txt": b"hello"}))


def test_a_datasets_own_unlabelled_images_get_suggestions_from_its_labels(new_desk, library):
    files = shape_files(4, kinds=("circle", "stripes"))
    loose = {f"{n}.png": shape(kind, "loose") for n, kind in enumerate(("circle", "stripes"))}
    dataset = library.upload(files | loose, keep=True)
    assert "unlabelled" in [one.code for one in dataset.warnings]
    stranger = new_desk(model="dinov2_small")
    assert "does not belong" in stranger.api.post(f"{stranger.url}/images", json={"source": dataset.id}).json["detail"]

    desk = new_desk(model="dinov2_small", dataset=dataset.id)
    store_images(desk.backend, desk.id, {"2.png": shape("stripes", "stored")})
    assert desk.get()["progress"]["without_features"] == 1
    assert run(desk, add(desk, source=dataset.id)).added_images == 2
    assert [one["suggested"] for one in desk.images().values()] == ["circle", "stripes", "stripes"]
    desk.tidy()
    assert desk.backend.records.find(Upload, dataset.upload)


def test_a_refused_heap_comes_here_and_names_and_words_are_understood(new_desk, library):
    def drawn(colour, form):
        image = Image.new("RGB", (96, 96), "white")
        getattr(ImageDraw.Draw(image), form)((16, 16, 80, 80), colour)
        image.save(file := BytesIO(), "PNG")
        return file.getvalue()

    files = {
        f"{colour}{form}.png": drawn(colour, form) for colour in ("blue", "red") for form in ("ellipse", "rectangle")
    }
    refused = library.client.datasets.upload(library.write(files))
    with pytest.raises(Exception, match="put them in an inbox"):
        library.ingested(refused)
    desk = new_desk(classes=["circle", "NG3"], descriptions={"NG3": "a square"})
    run(desk, add(desk, source=refused.id))
    assert [one["suggested"] for one in desk.images().values()] == ["circle", "NG3", "circle", "NG3"]
    run(desk, desk.api.post(f"{desk.url}/words", json={"words": "A red square"}).json["id"])
    assert next(iter(desk.images(words="a red square"))) == "redrectangle.png"
    assert not desk.backend.records.count(Job, "queued")
