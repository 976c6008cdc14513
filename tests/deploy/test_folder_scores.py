"""`traindock predict` on a folder gives no flattering score."""

import json
import threading
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner
from werkzeug.serving import make_server

from harness.cluster import KEY
from harness.pictures import SHAPES, shape, shape_files, write_files
from traindock.cli import app
from traindock.cli.folder_scores import folder_labels
from traindock_core.entities import Model
from traindock_core.store.dataset_files import FINGERPRINT
from traindock_core.store.ids import new_id
from traindock_jobs.datasets.fingerprints import fingerprint_of_file
from traindock_jobs.evaluation.seen import Seen
from traindock_jobs.evaluation.seen_picture import has_seen
from traindock_service.operations import keys


@pytest.fixture(scope="module")
def predict(shop):
    server = make_server("127.0.0.1", 0, shop.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def run(*arguments):
        env = {"TRAINDOCK_URL": f"http://127.0.0.1:{server.port}", "TRAINDOCK_API_KEY": KEY}
        done = CliRunner().invoke(app, ["predict", *map(str, arguments), "--json"], env=env)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout), " ".join(done.stderr.split())

    yield run
    server.shutdown()


@pytest.fixture(scope="module")
def own(shop, dataset):
    """Twelve of the training images, in their classes' folders."""
    images = shop.api.get(f"/v1/datasets/{dataset}/images?split=train").json["data"][::4][:12]
    url = f"/v1/datasets/{dataset}/images"
    return {
        f"{one['label']}/own{one['number']}.png": shop.api.get(f"{url}/{one['number']}/file").data for one in images
    }


def count_right(answers):
    return sum(one["predictions"][0]["label"] == Path(one["file"]).parent.name for one in answers)


def test_pictures_of_a_class_that_the_model_lacks_count_as_wrong(predict, trained, tmp_path):
    files = {name.replace("circle", "zebra"): data for name, data in shape_files(4).items()}
    answers, told = predict(trained["id"], write_files(tmp_path, files | {"loose.png": shape("cross", "loose")}))
    assert 6 <= (right := count_right(answers)) <= 8
    assert told == (
        f"{right} of 12 labelled pictures are right. 4 of those count as wrong, as the model lacks their class: "
        "'zebra' (4). 1 more are in no class's folder, and are not counted."
    )


def test_the_training_folder_gets_no_score_and_new_pictures_beside_it_get_their_own(
    shop, predict, trained, own, tmp_path
):
    answers, told = predict(trained["id"], write_files(tmp_path, own))
    assert [one["seen"] for one in answers] == [True] * 12
    assert told.startswith("No score: the model trained on 12 of the 12 labelled pictures")

    shop.api.put("/v1/endpoints/scored", json={"model": trained["id"]})
    answers, told = predict("scored", write_files(tmp_path, shape_files(4)))
    new = [one for one in answers if one["seen"] is False]
    assert [one for one in answers if "own" not in Path(one["file"]).name] == new
    assert told.startswith(f"{count_right(new)} of 12 labelled pictures are right. 12 more are left out")


def test_a_model_with_no_record_of_its_images_says_so(shop, predict, trained, own, tmp_path):
    stored = shop.backend.records.get(Model, trained["id"])
    forgetful = shop.backend.records.create(replace(stored, id=new_id("model"), seen=None))
    answers, told = predict(forgetful.id, write_files(tmp_path, own))
    assert ({one["seen"] for one in answers}, "It is not known what the model trained on" in told) == ({None}, True)


def test_only_a_key_that_may_see_datasets_is_told_and_only_if_it_asks(shop, trained, own):
    image = next(iter(own.values()))
    assert [shop.predict(trained, image, query).json["seen"] for query in ("", "?check_seen=true")] == [None, True]
    shop.api.put("/v1/endpoints/discreet", json={"model": trained["id"]})
    token = keys.create(shop.backend, "discreet", "default", read_only=True, endpoint="discreet")[1]
    headers = {"Authorization": f"Bearer {token}"}
    answer = shop.api.post("/v1/endpoints/discreet/predictions?check_seen=true", data=image, headers=headers).json
    assert answer["seen"] is None


def test_a_resized_copy_is_seen_among_many():
    pictures = [shape(kind, n, (96, 72)) for kind in SHAPES for n in range(50)]
    seen = Seen(np.array([fingerprint_of_file(one, None) for one in pictures], FINGERPRINT))
    Image.open(BytesIO(pictures[7])).resize((128, 96)).save(copy := BytesIO(), "JPEG", quality=95)
    assert has_seen(seen, copy.getvalue(), None)
    assert not has_seen(seen, shape("circle", "new", (96, 72)), None)
    assert not has_seen(Seen(), pictures[7], None)


@pytest.mark.parametrize(
    "labels",
    [
        {"a/Sea-Gull/1.jpg": "sea gull", "a/cafe\u0301/1.jpg": "café", "a/fox/1.jpg": "fox", "a/1.jpg": None},
        {"a/cat/may/1.jpg": "cat", "a/fox/may/1.jpg": "fox"},
        {"a/train/cat/1.jpg": "cat", "a/test/fox/1.jpg": "fox", "a/new/1.jpg": None},
        {"cat/1.jpg": "cat", "fox/1.jpg": "fox"},
        {"cat/café/1.jpg": "café", "cat/fox/1.jpg": "fox"},
        {"a/may/1.jpg": None, "a/june/1.jpg": None},
    ],
)
def test_the_folders_beside_a_class_are_classes_too(labels):
    found = {}
    for file in map(Path, labels):
        found.setdefault(Path(file.parts[0]), []).append(file)
    expected = {Path(file): label for file, label in labels.items() if label}
    assert folder_labels(found, ["cat", "café", "sea gull"]) == expected
