"""Models as other tools export them. Each calls an image by its strongest colour."""

import io
import json
from dataclasses import replace

import numpy as np
import openvino
import pytest
import timm
import torch
from onnx import parser
from PIL import Image
from safetensors.torch import save

from harness.pictures import shape
from traindock_core.entities import Model
from traindock_core.errors import Invalid, TraindockError
from traindock_core.images import preprocess_image
from traindock_core.preprocessing import Preprocessing
from traindock_jobs.deploy.importing.conventions import from_image_metadata, from_transformers_processor
from traindock_service.custom_vision import onnx_file

COLOURS = ["red", "green", "blue"]
LABELS = {"labels.txt": b"red\ngreen\nblue\n"}
BGR = {"Image.BitmapPixelFormat": "Bgr8", "Image.NominalPixelRange": "NominalRange_0_255"}
UNSCALED = {"mean": [0], "std": [1]}
HALVES = {"image_mean": [0.5] * 3, "image_std": [0.5] * 3}


def network(ending, outputs="float[n,3] y", *, weights=None, images="n,3,32,32", axes="2,3", metadata=None):
    """`ending` has the nodes after `scores`, the product of the weights and the channels' means."""
    weights = 8 * np.eye(3) if weights is None else np.array(weights, float)
    model = parser.parse_model(f"""
        <ir_version: 8, opset_import: ["": 13, "ai.onnx.ml": 1]>
        colours (float[{images}] x) => ({outputs})
        <float[3,{weights.shape[1]}] w = {{{",".join(f"{one:f}" for one in weights.flat)}}}>
        {{ means = ReduceMean <axes = [{axes}], keepdims = 0> (x) scores = MatMul (means, w) {ending} }}
    """)
    for key, value in (metadata or {}).items():
        model.metadata_props.add(key=key, value=value)
    return model.SerializeToString()


def picture(colour):
    Image.new("RGB", (40, 30), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def as_json(**files):
    return {f"{name}.json": json.dumps(content).encode() for name, content in files.items()}


FOR_BGR = {"weights": np.eye(3)[::-1] * 8 / 255}
LABEL_FIRST = """
    chances = Softmax (scores) best = ArgMax <axis = 1> (chances)
    label = ai.onnx.ml.CategoryMapper <cats_int64s = [0, 1, 2], cats_strings = ["red", "green", "blue"]> (best)
    loss = ai.onnx.ml.ZipMap <classlabels_strings = ["red", "green", "blue"]> (chances)
"""
CASES = {
    "bgr in the metadata": (network("y = Softmax (scores)", metadata=BGR, **FOR_BGR), LABELS, {}),
    "bgr beside it": (network("y = Softmax (scores)", **FOR_BGR), LABELS | as_json(metadata_properties=BGR), {}),
    "a label, then a map": (
        network(LABEL_FIRST, "string[n,1] label, seq(map(string, float)) loss", metadata=BGR, **FOR_BGR),
        {"labels.txt": b"blue\ngreen\nred\n"},  # the map's own order counts
        {},
    ),
    "a number, then scores": (
        network("best = ArgMax <axis = 1> (scores) y = Identity (scores)", "int64[n,1] best, float[n,3] y"),
        LABELS,
        UNSCALED,
    ),
    "numbered labels": (network("y = Softmax (scores)"), {"labels.txt": b"0 red\r\n2 blue\r\n1 green"}, UNSCALED),
    "a list that is not needed": (
        network("y = Softmax (scores)"),
        as_json(config={"label_names": COLOURS}) | {"labels.txt": b"gr\xfcn"},
        UNSCALED,
    ),
    "labels as Notepad saves them": (
        network("y = Softmax (scores)"),
        {"labels.txt": "red\r\ngreen\r\nblue".encode("utf-16")},
        UNSCALED,
    ),
    "labels with dots": (network("y = Softmax (scores)"), {"labels.txt": b"0. red\n1. green\n2. blue"}, UNSCALED),
    "labels from 1": (network("y = Softmax (scores)"), {"labels.txt": b"1: red\n2: green\n3: blue\n"}, UNSCALED),
    "transformers": (
        network("y = Identity (scores)", images="n,c,h,w"),
        as_json(
            config={"model_type": "vit", "id2label": {"2": "blue", "0": "red", "1": "green"}},
            preprocessor_config={**HALVES, "size": {"height": 32, "width": 32}},
        )
        | {"model.safetensors": b"in another library's layout"},
        {},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_model_is_read_as_its_files_say(shop, case):
    graph, files, options = CASES[case]
    model = shop.import_model({"model.onnx": graph, **files}, **options)
    assert (model["classes"], model["task"]) == (COLOURS, "classification")
    for colour, name in (("red", "red"), ("lime", "green"), ("blue", "blue")):
        assert shop.probabilities(model, picture(colour))[name] > 0.99


@pytest.mark.parametrize(
    ("ending", "options"),
    [("y = Sigmoid (scores)", {}), ("y = Sigmoid (scores)", {"outputs": "sigmoid"}), ("y = Identity (scores)", {})],
)
def test_one_value_is_that_of_the_second_of_two_classes(shop, ending, options):
    graph = network(ending, "float[n,1] y", weights=[[1], [0], [-2]], images="n,32,32,3", axes="1,2")
    model = shop.import_model(graph, classes=["blue", "red"], **UNSCALED, **options)
    assert model["task"] == "classification"
    assert shop.probabilities(model, picture("red")) == pytest.approx({"red": 0.7311, "blue": 0.2689}, abs=1e-3)
    assert shop.probabilities(model, picture("blue")) == pytest.approx({"red": 0.1192, "blue": 0.8808}, abs=1e-3)


def as_openvino(graph, folder):
    openvino.save_model(openvino.Core().read_model(graph), folder / "model.xml", compress_to_fp16=False)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("ending", ["y = Sigmoid (scores)", "y = Identity (scores)"])
def test_openvino_may_give_one_value_too(shop, tmp_path, ending):
    graph = as_openvino(network(ending, "float[n,1] y", weights=[[1], [0], [-2]]), tmp_path)
    model = shop.import_model(graph, classes=["blue", "red"], **UNSCALED)
    assert shop.probabilities(model, picture("red")) == pytest.approx({"red": 0.7311, "blue": 0.2689}, abs=1e-3)


def test_openvino_may_give_a_label_first_too(shop, tmp_path):
    model = shop.import_model(as_openvino(CASES["a number, then scores"][0], tmp_path) | LABELS, **UNSCALED)
    assert shop.probabilities(model, picture("lime"))["green"] > 0.99


def test_timms_weights_may_give_one_logit_too(shop):
    weights = timm.create_model("test_resnet", num_classes=1).state_dict()
    weights |= {"fc.weight": 0 * weights["fc.weight"], "fc.bias": torch.ones(1)}
    model = shop.import_model(save(weights), architecture="test_resnet", classes=["no", "yes"])
    assert shop.probabilities(model, picture("red")) == pytest.approx({"yes": 0.7311, "no": 0.2689}, abs=1e-3)


def test_an_export_in_a_subfolder_has_the_description_above_it(shop):
    graph, files, _ = CASES["transformers"]
    assert shop.import_model({"onnx/model.onnx": graph} | files)["classes"] == COLOURS


@pytest.mark.parametrize("size", [(1300, 977), (179, 240), (500, 281)])
def test_a_model_of_transformers_gets_the_pixels_that_its_library_makes(size):
    Image.effect_noise(size, 60).convert("RGB").save(file := io.BytesIO(), "JPEG")
    width, height = (256 * side // min(size) for side in size)
    left, top = (width - 224) // 2, (height - 224) // 2
    wanted = Image.open(file).resize((width, height), Image.Resampling.BICUBIC).crop((left, top, left + 224, top + 224))
    preprocessing = Preprocessing(**from_transformers_processor({"size": 224, "crop_pct": 0.875, "resample": 3}))
    assert np.array_equal(preprocess_image(file.getvalue(), preprocessing), wanted)


@pytest.mark.parametrize("names", [["1 euro", "2 euro", "5 euro"], ["1 star", "2 stars", "3 stars"]])
def test_numbers_that_belong_to_the_names_stay(shop, names):
    files = {"model.onnx": network("y = Softmax (scores)"), "labels.txt": "\n".join(names).encode()}
    assert shop.import_model(files, **UNSCALED)["classes"] == names


def test_an_export_for_custom_vision_keeps_its_task_and_its_scale(shop, trained, tmp_path):
    (path := tmp_path / "model.onnx").write_bytes(shop.files(trained, "model.onnx")["model.onnx"])
    model = shop.backend.records.get(Model, trained["id"])
    model = replace(model, task="multi_label", preprocessing=replace(model.preprocessing, pixel_range=(0, 4095)))
    again = shop.import_model(onnx_file.wrap(path, model), classes=trained["classes"])
    assert (again["task"], again["preprocessing"]["pixel_range"]) == ("multi_label", [0, 4095])


def test_an_export_for_custom_vision_comes_back_giving_the_same_answers(shop, trained, tmp_path):
    (path := tmp_path / "model.onnx").write_bytes(shop.files(trained, "model.onnx")["model.onnx"])
    exported = onnx_file.wrap(path, shop.backend.records.get(Model, trained["id"]))
    again = shop.import_model({"model.onnx": exported, "labels.txt": "\n".join(trained["classes"]).encode()})
    assert again["preprocessing"]["channels"] == "bgr"
    # The export takes 300 px, so an image is resized twice on its way through it.
    for image in (shape("cross", "new"), picture("red")):
        assert shop.probabilities(again, image) == pytest.approx(shop.probabilities(trained, image), abs=0.04)


@pytest.mark.parametrize(
    ("files", "options", "words"),
    [
        (LABELS, {"mean": [123.675, 116.28, 103.53], "std": [58.4, 57.1, 57.4]}, "divide both"),
        (LABELS, {"mean": [0], "std": [255]}, "255 cannot be right"),
        (as_json(config={"id2label": {"0": "a", "1": "b", "3": "c"}}), UNSCALED, "config.json cannot be read: '2'"),
        (LABELS | as_json(preprocessor_config={"size": "large"}), UNSCALED, "preprocessor_config.json cannot"),
        (LABELS | as_json(preprocessor_config={"size": {"height": 32, "width": 64}}), UNSCALED, "64×32"),
        (LABELS | as_json(preprocessor_config={**HALVES, "do_pad": True}), {}, "mean: Give one"),
        ({"model.onnx": network("y = Tanh (scores)", "float[n,1] y", weights=[[1]] * 3)}, UNSCALED, "a logit or"),
    ],
)
def test_what_cannot_be_right_is_refused_with_its_cause(shop, files, options, words):
    with pytest.raises(TraindockError, match=words):
        shop.import_model({"model.onnx": network("y = Softmax (scores)")} | files, **options)


@pytest.mark.parametrize(
    ("processor", "wanted"),
    [
        ({"feature_extractor_type": "ConvNextFeatureExtractor", "size": 224, "crop_pct": 0.875}, (256, 224, "center")),
        ({"size": {"shortest_edge": 384}, "crop_pct": 0.875}, (384, 384, "squash")),
        (
            {"feature_extractor_type": "LevitFeatureExtractor", "size": 224, "do_center_crop": True},
            (256, 224, "center"),
        ),
        ({"size": 224}, (224, 224, "squash")),
        (
            {"image_processor_type": "DeiTImageProcessor", "size": 256, "do_center_crop": True, "crop_size": 224},
            (256, 224, "squash"),
        ),
        (
            {"feature_extractor_type": "CLIPFeatureExtractor", "size": 224, "do_center_crop": True, "crop_size": 224},
            (224, 224, "center"),
        ),
        *(
            (
                {"size": {"shortest_edge": side}, "do_center_crop": True, "crop_size": {"height": 224, "width": 224}},
                (side, 224, "center"),
            )
            for side in range(225, 260)
        ),
    ],
)
def test_a_processor_resizes_and_crops_as_its_library_does(processor, wanted):
    found = Preprocessing(**from_transformers_processor(processor))
    assert (found.resized_side, found.image_size, found.crop_mode) == wanted


def test_a_processor_that_does_not_rescale_takes_pixels_up_to_255():
    found = from_transformers_processor({"do_rescale": False, "image_mean": [127.5], "image_std": [51]})
    assert (found["mean"], found["std"]) == ([0.5], [0.2])
    with pytest.raises(Invalid, match="square"):
        from_transformers_processor({"size": {"height": 1, "width": 2}})


def test_custom_visions_crop_is_kept_and_a_normalization_of_its_own_is_not_guessed():
    properties = BGR | {"CustomVision.Preprocess.CropMethod": "FullImageShorterSide"}
    assert [from_image_metadata(properties)[name] for name in ("crop_mode", "crop_pct")] == ["center", 1]
    assert "mean" not in from_image_metadata(properties | {"CustomVision.Preprocess.NormalizeMean": "[104, 117, 123]"})
