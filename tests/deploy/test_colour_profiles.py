"""A new model sees an image's colours in sRGB. An older one sees the values in the file."""

import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from unittest import mock

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from harness.colour_profiles import ADOBE_RGB, DISPLAY_P3, LINEAR_GREY, PRESS, SRGB, tagged
from harness.pictures import shape
from tests.ingesting import ingest
from tests.library import Library
from traindock_core.entities import Job, Model
from traindock_core.images import preprocess_image
from traindock_core.preprocessing import Preprocessing
from traindock_core.process.messages import Planned
from traindock_jobs.datasets.fingerprints import fingerprint_of_file
from traindock_service.custom_vision import onnx_file
from traindock_service.operations.images import shrink

OLD = Preprocessing(image_size=32)
NEW = replace(OLD, convert_to_srgb=True)
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (150, 200, 3), np.uint8))
QUICK = {"model": "cnn6", "image_size": 32, "epochs": 1, "augmentation": "none", "precision": "fp32"}


def flat(mode, colour, size=(80, 60)):
    return Image.new(mode, size, colour)


def heic(image, profile):
    pillow_heif.from_pillow(image).save(file := io.BytesIO(), icc_profile=profile, quality=95)
    return file.getvalue()


def colour_of(data, preprocessing):
    return preprocess_image(data, preprocessing).mean((0, 1)).tolist()


# The values in sRGB are worked out from the standards' own matrices and curves.
RUST, RUST_OF_P3, RUST_OF_ADOBE = (200, 100, 50), (215, 93, 31), (227, 100, 42)
TAGGED = {
    "p3.jpg": (tagged(flat("RGB", RUST), DISPLAY_P3, "JPEG"), RUST, RUST_OF_P3),
    "p3.heic": (heic(flat("RGB", RUST), DISPLAY_P3), RUST, RUST_OF_P3),
    "p3.webp": (tagged(flat("RGB", RUST), DISPLAY_P3, "WEBP", lossless=True), RUST, RUST_OF_P3),
    "adobe.tif": (tagged(flat("RGB", RUST), ADOBE_RGB, "TIFF"), RUST, RUST_OF_ADOBE),
    "palette.png": (tagged(flat("RGB", RUST).quantize(), ADOBE_RGB), RUST, RUST_OF_ADOBE),
    "alpha.png": (tagged(flat("RGBA", RUST), ADOBE_RGB), RUST, RUST_OF_ADOBE),
    "grey.jpg": (tagged(flat("L", 55), LINEAR_GREY, "JPEG"), [55] * 3, [128] * 3),
    "dark.png": (tagged(flat("LA", (2, 255)), LINEAR_GREY), [2] * 3, [22] * 3),
    "deep.png": (tagged(flat("I;16", 55 * 257), LINEAR_GREY), [55] * 3, [128] * 3),
    "cmyk.jpg": (tagged(flat("CMYK", (0, 255, 0, 0)), PRESS, "JPEG"), (255, 0, 255), (243, 65, 141)),
    "cmyk.tif": (tagged(flat("CMYK", (0, 255, 0, 0)), PRESS, "TIFF"), (255, 0, 255), (243, 65, 141)),
}


@pytest.mark.parametrize("name", TAGGED)
def test_a_profile_is_applied_for_a_new_model_alone(name):
    data, in_the_file, in_srgb = TAGGED[name]
    assert colour_of(data, OLD) == pytest.approx(in_the_file, abs=2)
    assert colour_of(data, NEW) == pytest.approx(in_srgb, abs=3)
    assert colour_of(shrink([data], 32), OLD) == pytest.approx(in_srgb, abs=4)


@pytest.mark.parametrize(
    ("mode", "profile"),
    [("RGB", SRGB), ("RGB", b"junk"), ("RGB", DISPLAY_P3[:200]), ("RGB", PRESS), ("L", ADOBE_RGB), ("CMYK", SRGB)],
    ids=["sRGB", "junk", "cut off", "CMYK on RGB", "RGB on grey", "RGB on CMYK"],
)
def test_a_profile_that_is_srgb_or_of_no_use_changes_no_pixel(mode, profile):
    with_it, without = (tagged(NOISE.convert(mode), one, "JPEG") for one in (profile, None))
    assert np.array_equal(preprocess_image(with_it, NEW), preprocess_image(without, OLD))


def test_a_fingerprint_ignores_the_profile():
    with_it, without = (fingerprint_of_file(tagged(NOISE, one, "JPEG"), None) for one in (DISPLAY_P3, None))
    assert with_it[1:] == without[1:]


def boxed(name):
    """A COCO dataset, in which each crop has a size of its own."""
    names = [f"{n}{name}" for n in range(5)]
    boxes = [
        {"image_id": n, "category_id": kind, "bbox": [0, 0, 20 + n, 20 + kind]} for n in range(5) for kind in (1, 2)
    ]
    images, kinds = (
        [{"id": n, "file_name": one} for n, one in enumerate(names)],
        [{"id": n, "name": "xab"[n]} for n in (1, 2)],
    )
    return names, {"coco.json": json.dumps({"images": images, "annotations": boxes, "categories": kinds}).encode()}


def noisy_photos(names, mode, profile, format):
    noise = np.random.default_rng(1).integers(0, 256, (len(names), 6, 8, 3), np.uint8)
    images = (Image.fromarray(one).resize((80, 60)).convert(mode) for one in noise)
    return {name: tagged(image, profile, format) for name, image in zip(names, images, strict=True)}


@pytest.mark.parametrize(
    ("mode", "profile", "format"),
    [("RGB", ADOBE_RGB, "JPEG"), ("L", LINEAR_GREY, "PNG"), ("CMYK", PRESS, "JPEG"), ("CMYK", PRESS, "TIFF")],
    ids=["Adobe RGB", "grey", "CMYK JPEG", "CMYK TIFF"],
)
def test_a_crop_keeps_its_photos_values_and_profile(tmp_path, mode, profile, format):
    names, coco = boxed(f".{format.lower()}")
    photos = noisy_photos(names, mode, profile, format)
    crop = ingest(tmp_path, photos | coco).rows()[f"{names[0]}#0,0,20,21"][2]
    wanted = tagged(Image.open(io.BytesIO(photos[names[0]])).crop((0, 0, 20, 21)), profile, "TIFF")
    assert colour_of(wanted, OLD) != pytest.approx(colour_of(wanted, NEW), abs=3)
    for preprocessing in (OLD, NEW):
        assert colour_of(crop, preprocessing) == pytest.approx(colour_of(wanted, preprocessing), abs=1)


def test_crops_that_were_cut_without_their_profile_are_known_again(backend, tmp_path):
    library, (names, coco) = Library(backend, tmp_path), boxed(".jpg")
    files = noisy_photos(names, "RGB", ADOBE_RGB, "JPEG") | coco
    with mock.patch("traindock_jobs.datasets.inspecting.srgb_transform", return_value=None):
        first = library.upload(files)
    second = library.update(first, remove=["0.jpg#0,0,20,21"])
    assert library.rows(library.update(second, add=files)) == library.rows(second)


def converts(shop, model):
    """Whether the model's answer depends on a profile, which must be what its record says."""
    image = Image.open(io.BytesIO(shape("cross", "new"))).convert("L")
    with_it, without = (shop.probabilities(model, tagged(image, one)) for one in (LINEAR_GREY, None))
    assert (with_it != without) == model["preprocessing"]["convert_to_srgb"]
    return with_it != without


def greys(shop, folder, profile):
    noise = np.random.default_rng(0).integers(0, 120, (24, 32, 32), np.uint8)
    files = {f"{'ab'[n % 2]}/{n}.png": tagged(Image.fromarray(one), profile) for n, one in enumerate(noise)}
    return shop.dataset(ingest(folder, files).folder)


def last_plan(shop):
    return next(dict(one.plan) for one in reversed(shop.events) if isinstance(one, Planned))


def last_loss(shop, job):
    return shop.api.get(f"/v1/jobs/{job['id']}/metrics").json["epochs"][-1]["train_loss"]


def test_a_job_that_began_without_converting_goes_on_so_and_so_do_its_descendants(shop, tmp_path):
    dataset = greys(shop, tmp_path, LINEAR_GREY)
    ignoring, new = (shop.run("/v1/jobs", dataset=dataset, **QUICK, **one) for one in ({"convert_to_srgb": False}, {}))
    plan = last_plan(shop)
    del plan["convert_to_srgb"]
    id = shop.api.post("/v1/jobs", json={"dataset": dataset, **QUICK}).json["id"]
    shop.backend.records.update(Job, id, lambda job: replace(job, plan=plan))
    old = shop.work(id)
    assert last_loss(shop, old) == last_loss(shop, ignoring) != last_loss(shop, new)
    child = shop.run("/v1/jobs", dataset=dataset, **QUICK | {"model": old["result"]["model"]})
    assert [converts(shop, shop.model(job)) for job in (new, old, child)] == [True, False, False]


@pytest.mark.extended
def test_cached_features_are_not_shared_between_the_two_kinds_of_pixels(shop, tmp_path):
    options = QUICK | {"dataset": greys(shop, tmp_path, LINEAR_GREY), "model": "resnet18", "strategy": "head"}
    options["epochs"] = 3  # a head starts at zero, so its first loss is the same for any pixels
    jobs = [shop.run("/v1/jobs", **options, convert_to_srgb=one) for one in (False, True, False)]
    assert last_plan(shop)["cache_features"].value
    assert last_loss(shop, jobs[0]) == last_loss(shop, jobs[2]) != last_loss(shop, jobs[1])


def test_copies_and_imports_take_the_pixels_that_their_model_learned_from(shop, trained, portable, tmp_path):
    own = shop.files(trained, "model.onnx", "config.json")
    config = json.loads(own["config.json"])
    del config["convert_to_srgb"]
    older = own | {"config.json": json.dumps(config).encode()}
    (path := tmp_path / "model.onnx").write_bytes(own["model.onnx"])
    exported = onnx_file.wrap(path, shop.backend.records.get(Model, trained["id"]))
    assert converts(shop, shop.model(portable))
    assert converts(shop, shop.import_model(own))
    assert converts(shop, shop.import_model(exported, classes=trained["classes"]))
    assert converts(shop, shop.import_model(older, convert_to_srgb=True))
    assert not converts(shop, shop.import_model(older))


@pytest.mark.extended
@pytest.mark.parametrize("convert_to_srgb", [True, False])
def test_the_bundle_converts_as_the_service_does(shop, trained, tmp_path, convert_to_srgb):
    model = shop.import_model(shop.files(trained, "model.onnx", "config.json"), convert_to_srgb=convert_to_srgb)
    quick = {"precisions": ["fp32"], "batch_sizes": [1], "streams": [1], "seconds_per_point": 0.05}
    job = shop.run(f"/v1/models/{model['id']}/ship", dataset=trained["dataset"], max_latency_ms=1000, **quick)
    zipfile.ZipFile(io.BytesIO(shop.api.get(f"/v1/jobs/{job['id']}/artifacts/bundle.zip").data)).extractall(tmp_path)
    images = {name: data for name, (data, *_) in TAGGED.items() if name != "p3.heic"}
    images |= {"junk.png": tagged(NOISE, b"junk"), "plain.png": tagged(NOISE, None)}
    for name, data in images.items():
        (tmp_path / name).write_bytes(data)
    lines = subprocess.check_output([sys.executable, "predict.py", *images], cwd=tmp_path).splitlines()
    bundled = [{one["label"]: one["probability"] for one in json.loads(line)["predictions"]} for line in lines]
    assert bundled == [pytest.approx(shop.probabilities(shop.model(job), data), abs=1e-4) for data in images.values()]
