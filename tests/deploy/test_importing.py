import io
import json
import pickle
from importlib.resources import files

import numpy as np
import onnx
import pytest
import torch
from onnx import TensorProto, helper, numpy_helper

from harness.pictures import SHAPES, shape, shape_files
from tests.ingesting import ingest
from traindock_core.errors import TraindockError
from traindock_jobs.tasks.classification.objective import SingleLabel

PICTURE = shape("cross", "new")
DESCRIBED = {"classes": SHAPES, "mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}


def with_external_weights(model_bytes, location):
    model = onnx.load_model_from_string(model_bytes)
    tensor = max(model.graph.initializer, key=lambda one: len(one.raw_data))
    weights = tensor.raw_data
    onnx.external_data_helper.set_external_data(tensor, location)
    tensor.ClearField("raw_data")
    return model.SerializeToString(), weights


def test_each_form_of_a_model_comes_back_giving_the_same_answers(shop, trained, quantized):
    own = shop.files(trained, "model.onnx", "model.safetensors", "config.json")
    split_up, weights = with_external_weights(own["model.onnx"], "data/w.bin")
    expected = shop.probabilities(trained, PICTURE)
    for upload in (own, {"m/net.onnx": split_up, "m/data/w.bin": weights, "m/config.json": own["config.json"]}):
        assert shop.probabilities(shop.import_model(upload), PICTURE) == pytest.approx(expected, abs=1e-4)

    int8 = shop.model(quantized)
    again = shop.import_model(shop.files(int8, "model.xml", "model.bin", "config.json"))
    assert (again["engine"], again["precision"], again["origin"]) == ("openvino", "int8", "uploaded")
    assert shop.probabilities(again, PICTURE) == pytest.approx(shop.probabilities(int8, PICTURE), abs=1e-4)


@pytest.mark.extended
def test_a_bare_file_is_described_by_its_request_and_calibrated_on_a_dataset(shop, trained, dataset, tmp_path):
    bare = shop.files(trained, "model.onnx", "model.safetensors")
    held_out = shape_files(5, "val/")
    more = shape_files(2, "train/") | held_out | {f"val/zebra/{n}.png": shape("stripes", f"zebra{n}") for n in range(5)}
    more["train/zebra/0.png"] = shape("stripes", "zebra")
    graph = shop.import_model(bare["model.onnx"], dataset=shop.dataset(ingest(tmp_path, more).folder), **DESCRIBED)
    chances = [[shop.probabilities(trained, image)[kind] for kind in SHAPES] for image in held_out.values()]
    logits, labels = np.log(np.float32(chances)) * np.float32(trained["temperature"]), np.repeat(range(3), 5)
    assert graph["temperature"] == pytest.approx(SingleLabel().calibrated(logits, labels).temperature, rel=0.01)
    assert (graph["image_size"], graph["split"], graph["images"]) == (32, "validation", 20)
    assert graph["top1"] == pytest.approx(np.sum(logits.argmax(1) == labels) / 20)  # no zebra is right
    assert "unmatched_classes" in [one["code"] for one in graph["warnings"]]
    assert (
        shop.api.post("/v1/jobs", json={"dataset": dataset, "model": graph["id"]}).json["code"] == "model_not_trainable"
    )
    weights = shop.import_model(bare["model.safetensors"], architecture="cnn6", image_size=32, **DESCRIBED)
    assert shop.run("/v1/jobs", dataset=dataset, model=weights["id"], epochs=1, image_size=32)["status"] == "succeeded"


def test_a_model_with_channels_last_a_fixed_batch_and_a_softmax_is_understood(shop):
    nodes = [
        helper.make_node("ReduceMean", ["x"], ["means"], axes=[1, 2], keepdims=0),
        helper.make_node("Softmax", ["means"], ["y"]),
    ]
    ends = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, size)
        for name, size in (("x", [4, 16, 16, 3]), ("y", [4, 3]))
    ]
    graph = helper.make_graph(nodes, "colour", ends[:1], ends[1:])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8).SerializeToString()
    imported = shop.import_model(model, classes=["blue", "green", "red"], mean=[0], std=[1], channels="bgr")
    red = b"P6 1 1 255 " + bytes([255, 0, 0])
    assert shop.probabilities(imported, red) == pytest.approx({"red": 0.576, "green": 0.212, "blue": 0.212}, abs=1e-3)


@pytest.mark.extended
def test_a_backbone_comes_with_its_imagenet_head(shop):
    model = shop.model(shop.run("/v1/models", source="resnet18"))
    assert (len(set(model["classes"])), model["preprocessing"]["crop_mode"], model["backbone"]) == (
        1000,
        "center",
        "resnet18",
    )
    assert "daisy" in shop.probabilities(model, (files("sklearn.datasets.images") / "flower.jpg").read_bytes())


def torch_file():
    torch.save({"weight": torch.zeros(1)}, buffer := io.BytesIO())
    return buffer.getvalue()


def hidden_in_an_attribute(good):
    model = onnx.load_model_from_string(good)
    tensor = numpy_helper.from_array(np.zeros(4, np.float32))
    onnx.external_data_helper.set_external_data(tensor, "../outside")
    model.graph.node.append(helper.make_node("Constant", [], ["unused"], value=tensor))
    return model.SerializeToString()


@pytest.mark.parametrize(
    ("upload", "options", "code"),
    [
        (lambda good: pickle.dumps({"a": 1}), {}, "pickle_refused"),
        (lambda good: torch_file(), {}, "pickle_refused"),
        (lambda good: {"model.onnx": good, "pytorch_model.bin": torch_file()}, {}, "pickle_refused"),
        (lambda good: with_external_weights(good, "/absent/weights")[0], {}, "outside_reference"),
        (lambda good: with_external_weights(good, "../weights")[0], {}, "outside_reference"),
        (hidden_in_an_attribute, {}, "outside_reference"),
        (
            lambda good: {"m.xml": b'<!DOCTYPE net [<!ENTITY a SYSTEM "x">]><net/>', "m.bin": b"0"},
            {},
            "outside_reference",
        ),
        (lambda good: {"m.xml": b"<net/>"}, {}, "bad_model"),
        (lambda good: {"m.xml": b"<net/>", "m.bin": b"0"}, {}, "bad_model"),
        (lambda good: good[:5000], {}, "bad_model"),
        (lambda good: b"just some text", {}, "bad_model"),
        (lambda good: {"m.safetensors": b"x"}, {"architecture": "hf-hub:someone/model"}, "unknown_architecture"),
        (lambda good: {"m.safetensors": b"x"}, {"architecture": "resnet18"}, "bad_model"),
        (lambda good: {"m.onnx": good, "config.json": json.dumps([1]).encode()}, {}, "bad_model"),
        (lambda good: good, {"classes": ["a", "b"]}, "bad_model_description"),
        (lambda good: good, {"outputs": "probabilities"}, "bad_model_description"),
        (lambda good: {"m.onnx": good, "m.xml": b"<net/>", "m.bin": b"0"}, {}, "bad_model"),
        (lambda good: good, {"image_size": 64}, "bad_model_description"),
        (lambda good: good, {"mean": None}, "bad_model_description"),
    ],
)
def test_what_is_unsafe_or_broken_is_refused_and_makes_no_model(shop, trained, upload, options, code):
    before, good = shop.count_models(), shop.files(trained, "model.onnx")["model.onnx"]
    with pytest.raises(TraindockError) as caught:
        shop.import_model(upload(good), **{name: value for name, value in (DESCRIBED | options).items() if value})
    assert (caught.value.code, shop.count_models()) == (code, before)
