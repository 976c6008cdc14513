"""Files for phones and small boards, made by the makers' own converters."""

import io
import json
import re
import zipfile
from importlib.resources import files

import numpy as np
import pytest
import torch
from PIL import Image
from torch.nn import functional

from harness.pictures import shape
from traindock_core.errors import TraindockError
from traindock_jobs.exports import converters


def artifact(shop, job):
    return shop.api.get(f"/v1/jobs/{job['id']}/artifacts/{job['result']['file']['name']}").data


def shown_code(name):
    source = (files("traindock_service") / "dashboard/static/js/pages/model/loading-code.js").read_text()
    return re.search(rf"{name} = `(.*?)`;", source, re.DOTALL)[1]


def run_shown_code(name, folder, monkeypatch, photo):
    """The probabilities that the dashboard's lines give, by class."""
    monkeypatch.chdir(folder)
    (folder / "photo.jpg").write_bytes(photo)
    exec(shown_code(name), found := {})
    return dict(zip(found["classes"], found["probabilities"].tolist(), strict=True))


def test_the_lines_for_a_server_give_the_served_answer(shop, trained, tmp_path, monkeypatch):
    (tmp_path / "classifier.onnx").write_bytes(shop.files(trained, "classifier.onnx")["classifier.onnx"])
    found = run_shown_code("portableInPython", tmp_path, monkeypatch, photo := shape("cross", 99))
    assert found == pytest.approx(shop.probabilities(trained, photo), abs=0.01)


@pytest.mark.parametrize(
    ("body", "cause"),
    [({"format": "coreml", "precision": "int8"}, "fp16 or fp32"), ({"format": "onnx"}, "litert"), ({}, "format")],
)
def test_what_no_format_has_is_refused_at_once(shop, trained, body, cause):
    assert cause in shop.api.post(f"/v1/models/{trained['id']}/export", json=body).json["detail"]


def test_an_optimized_model_names_its_parent(shop, trained, quantized):
    refused = shop.api.post(f"/v1/models/{quantized['result']['model']}/export", json={"format": "litert"})
    assert f"Start from its parent, {trained['id']}" in refused.json["detail"]


def test_a_converter_that_cannot_be_installed_leaves_nothing_to_be_taken_for_it(tmp_path, monkeypatch):
    monkeypatch.setattr(converters, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setitem(converters.PACKAGES, "coreml", "no-such-converter==1")
    for _ in range(2):
        with pytest.raises(TraindockError, match=r"no-such-converter.*PIP_INDEX_URL"):
            converters.install_converter("coreml")


@pytest.mark.extended
def test_the_preset_small_gives_an_int8_file_with_the_models_own_answers(shop, dataset, tmp_path, monkeypatch):
    job = shop.run("/v1/jobs", dataset=dataset, preset="small", image_size=64, epochs=8)
    model, exported = shop.model(job), shop.work(job["result"]["export"])
    result = exported["result"]
    assert (result["file"]["precision"], result["file"]["size"] < 6e6, result["score"]) == (
        "int8",
        True,
        model["score"],
    )
    assert result["optimization"]["agreement"]["largest_difference"] < 0.001
    (tmp_path / "model.tflite").write_bytes(artifact(shop, exported))
    found = run_shown_code("liteRtInPython", tmp_path, monkeypatch, photo := shape("cross", 99))
    assert found == pytest.approx(shop.probabilities(model, photo), abs=0.01)


@pytest.mark.extended
@pytest.mark.parametrize(("precision", "share"), [("int8", 0.3), ("fp16", 0.55)])
def test_a_litert_file_of_several_labels_is_scored_in_its_runtime(shop, stored_spots, precision, share):
    options = {"model": "cnn6", "image_size": 32, "epochs": 3, "batch_size": 8, "precision": "fp32"}
    model = shop.model(shop.run("/v1/jobs", dataset=shop.dataset(stored_spots), **options))
    job = shop.run(f"/v1/models/{model['id']}/export", format="litert", precision=precision, max_accuracy_drop=0.1)
    assert job["result"]["score"]["value"] == pytest.approx(model["score"]["value"], abs=0.05)
    assert job["result"]["file"]["size"] < share * model["size"]
    described = json.loads(zipfile.ZipFile(io.BytesIO(artifact(shop, job))).read("config.json"))
    assert json.loads(described["thresholds"]) == model["thresholds"]


def run_program(program, pixels):
    """Compute a Core ML program with torch, as far as a small network needs."""
    function = program.functions["main"]
    values = dict.fromkeys(function.inputs, pixels)

    def pooled(pool, x, kernel_sizes, strides, **_):
        return pool(x, kernel_sizes.tolist(), strides.tolist())

    operations = {
        "cast": lambda x, dtype: x,
        "sub": lambda x, y: x - y,
        "add": lambda x, y: x + y,
        "mul": lambda x, y: x * y,
        "relu": lambda x: x.relu(),
        "conv": lambda x, weight, strides, pad, groups, bias=None, **_: functional.conv2d(
            functional.pad(x, pad[[2, 3, 0, 1]].tolist()), weight, bias, strides.tolist(), groups=int(groups)
        ),
        "max_pool": lambda **given: pooled(functional.max_pool2d, **given),
        "reduce_mean": lambda x, axes, keep_dims: x.mean(axes.tolist(), bool(keep_dims)),
        "reshape": lambda x, shape: x.reshape(shape.tolist()),
        "linear": lambda x, weight, bias: functional.linear(x, weight, bias),
        "softmax": lambda x, axis: x.softmax(int(axis)),
    }

    def value_of(one):
        if one.name in values or isinstance(one.val, str):
            return values.get(one.name)
        constant = torch.tensor(np.asarray(one.val))
        return constant.float() if constant.is_floating_point() else constant

    for one in function.operations:
        if one.op_type == "classify":
            return values[one.inputs["probabilities"].name][0].tolist()
        if one.op_type != "const":
            given = {name: value_of(value) for name, value in one.inputs.items()}
            values[one.outputs[0].name] = operations[one.op_type](**given)
    raise AssertionError("The program is no classifier.")


@pytest.mark.extended
def test_a_core_ml_package_is_a_classifier_of_images_and_says_that_it_has_not_run(shop, trained, tmp_path):
    job = shop.run(f"/v1/models/{trained['id']}/export", format="coreml")
    assert (job["result"]["score"], [one["code"] for one in job["result"]["warnings"]]) == (None, ["not_run"])
    zipfile.ZipFile(io.BytesIO(artifact(shop, job))).extractall(tmp_path)

    import coremltools
    from coremltools.converters.mil.frontend.milproto.load import load

    package = coremltools.models.MLModel(str(tmp_path / "model.mlpackage"), skip_model_load=True)
    spec, photo = package.get_spec(), shape("cross", 99)
    (source,) = spec.description.input
    assert (source.type.imageType.width, spec.description.predictedFeatureName) == (32, "classLabel")
    pixels = np.asarray(Image.open(io.BytesIO(photo)).convert("RGB").resize((32, 32)), np.float32)
    program = load(spec, spec.specificationVersion, package.weights_dir)
    computed = run_program(program, torch.from_numpy(pixels).permute(2, 0, 1)[None])
    classes = json.loads(package.user_defined_metadata["classes"])
    assert dict(zip(classes, computed, strict=True)) == pytest.approx(shop.probabilities(trained, photo), abs=0.01)
