import hashlib
import json

import numpy as np
import onnx
import pytest
import torch
from torch import nn

from harness.pictures import SHAPES, shape
from traindock_core.entities import Model
from traindock_core.images import decode, preprocess_image, to_model_input
from traindock_core.planning.backbones import BACKBONES
from traindock_core.preprocessing import Preprocessing
from traindock_jobs.exports import open_tapped_runner
from traindock_jobs.exports.classifier_file import write_classifier
from traindock_jobs.exports.onnx import onnx_runner, onnx_session
from traindock_jobs.models.architectures import create_model
from traindock_jobs.models.references import References
from traindock_jobs.models.runners import FEATURE_MAP, FEATURES
from traindock_jobs.models.taps import export_with_taps
from traindock_jobs.tasks.classification.objective import SingleLabel

NAME = "classifier.onnx"


def pixels_of(image):
    return {"images": np.asarray(decode(image).upright())[None]}


@pytest.mark.parametrize("int8", [False, True])
def test_it_answers_as_the_server_does_at_any_size(shop, trained, portable, int8):
    model = shop.model(portable) if int8 else trained
    content = shop.files(model, NAME)[NAME]
    onnx.checker.check_model(content)
    session = onnx_session(content, 1)
    metadata = session.get_modelmeta().custom_metadata_map
    assert json.loads(metadata["classes"]) == model["classes"]
    assert float(metadata["unknown_threshold"]) == model["unknown_threshold"]
    for kind, size in zip(SHAPES, [(32, 32), (640, 400), (20, 27)], strict=True):
        image = shape(kind, 1, size)
        (chances,), (similarity,), (unknown,) = session.run(None, pixels_of(image))
        served = shop.predict(model, image).json
        assert dict(zip(model["classes"], chances, strict=True)) == pytest.approx(
            shop.probabilities(model, image), abs=0.03
        )
        assert (similarity, unknown) == (pytest.approx(served["similarity"], abs=0.005), served["unknown"])


def test_it_is_stored_whole_and_a_range_of_it_downloads(shop, trained):
    (file,) = shop.backend.records.get(Model, trained["id"]).files_named(NAME)
    whole = shop.files(trained, NAME)[NAME]
    assert (len(whole), hashlib.sha256(whole).hexdigest()) == (file.size, file.sha256)
    assert b"".join(shop.backend.storage.read(file.key)) == whole
    part = shop.api.get(f"/v1/models/{trained['id']}/artifacts/{NAME}", headers={"Range": "bytes=5-99"})
    assert part.data == whole[5:100]


def test_a_download_that_has_it_can_be_uploaded_again(shop, portable):
    model = shop.model(portable)
    again = shop.import_model(shop.files(model, "model.onnx", NAME, "config.json"))
    assert shop.probabilities(again, shape("cross", 0)) == pytest.approx(shop.probabilities(model, shape("cross", 0)))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    ("opset", "options"),
    [
        (11, {"crop_mode": "center", "crop_pct": 0.875}),
        (11, {"interpolation": "bilinear", "channels": "bgr"}),
        (11, {"channels": "grey", "mean": (0.5,), "std": (0.2,)}),
        (18, {"crop_pct": 0.8}),
    ],
)
def test_an_uploaded_models_preprocessing_is_inside_too(tmp_path, opset, options):
    preprocessing = Preprocessing(image_size=32, **options)
    torch.manual_seed(0)
    channels = len(preprocessing.mean)
    network = nn.Sequential(nn.Conv2d(channels, 3, 32), nn.Flatten())
    names = {"input_names": ["images"], "output_names": ["probabilities"]}  # which the wrapper uses too
    example = (torch.zeros(1, channels, 32, 32),)
    torch.onnx.export(network, example, tmp_path / "model.onnx", dynamo=False, opset_version=opset, **names)
    write_classifier(tmp_path, SHAPES, preprocessing, SingleLabel(0.5), None)
    image = shape("circle", 0, (160, 80))
    logits = onnx_runner(tmp_path / "model.onnx", 1)(
        to_model_input(preprocess_image(image, preprocessing)[None], preprocessing)
    )
    (chances,) = onnx_session(tmp_path / NAME, 1).run(None, pixels_of(image))
    assert chances == pytest.approx(SingleLabel(0.5).probabilities(logits), abs=0.01)


LARGE = [
    pytest.param(name, marks=pytest.mark.extended) for name in ("dinov2_small", "convnext_tiny", "mobilenetv3_large")
]


@pytest.mark.parametrize("name", ["resnet18", "lenet5", *LARGE])
def test_every_family_of_backbones_has_its_taps_and_only_logits_as_output(tmp_path, name):
    backbone = BACKBONES[name]
    size = 32 if backbone.fixed_size else 3 * backbone.usual_size_step
    model, preprocessing = create_model(backbone, 3, size).eval(), Preprocessing(image_size=size)
    place_head = export_with_taps(model, backbone.structure.classifier, size, tmp_path / "model.onnx")
    assert [one.name for one in onnx_session(tmp_path / "model.onnx", 1).get_outputs()] == ["logits"]
    images = [shape(kind, 0, (size, size)) for kind in SHAPES]
    inputs = to_model_input(np.stack([preprocess_image(one, preprocessing) for one in images]), preprocessing)
    logits, features, maps = open_tapped_runner(tmp_path, "onnxruntime", "fp32", 1, [FEATURES, FEATURE_MAP])(inputs)
    assert logits == pytest.approx(model(torch.from_numpy(inputs)).detach().numpy(), abs=1e-3)
    assert bool(place_head) == (name != "lenet5")
    if place_head:
        (places,) = onnx_session(place_head, 1).run(None, {FEATURE_MAP: maps[:1]})
        assert places.shape == (3, 3, 3)
        assert name != "resnet18" or places.mean((0, 1)) == pytest.approx(logits[0], abs=1e-3)

    references = References.fit(features[1:], (), features[:1])
    write_classifier(tmp_path, SHAPES, preprocessing, SingleLabel(0.5), references)
    chances, similarity, _ = onnx_session(tmp_path / NAME, 1).run(None, pixels_of(images[0]))
    assert chances == pytest.approx(SingleLabel(0.5).probabilities(logits[:1]), abs=1e-3)
    assert similarity == pytest.approx(references.similarities(features[:1]), abs=1e-3)
