"""The ONNX export, with what each of Microsoft's samples sends."""

from types import SimpleNamespace

import numpy as np
import onnx
import onnxruntime
import pytest
import timm
import torch
from PIL import Image

from traindock_core.images import to_model_input
from traindock_core.preprocessing import Preprocessing
from traindock_jobs.models.torch_models import export_onnx
from traindock_service.custom_vision.onnx_file import wrap

MODEL = SimpleNamespace(classes="abc", preprocessing=Preprocessing(image_size=64), temperature=0.05, multi_label=False)


@pytest.mark.parametrize(
    ("network", "flavor", "opset", "share"),
    [("resnet10t", "OnnxFloat16", 15, 0.6), ("resnet18", "ONNX10", 7, 1.1), ("test_convnext", "ONNX12", 15, 1.5)],
)
def test_an_old_runtime_can_load_it_and_it_takes_300_pixels(tmp_path, network, flavor, opset, share):
    torch.manual_seed(0)
    export_onnx(module := timm.create_model(network, num_classes=3).eval(), 64, path := tmp_path / "model.onnx")
    content = wrap(path, MODEL, flavor)
    onnx.checker.check_model(file := onnx.load_from_string(content), full_check=True)
    assert (file.opset_import[0].version, file.ir_version <= 8) == (opset, True)
    assert len(content) < share * path.stat().st_size

    photo = Image.fromarray(np.random.default_rng(0).integers(0, 256, (20, 20, 3), np.uint8)).resize((300, 300))
    inputs = to_model_input(np.asarray(photo.resize((64, 64)))[None], MODEL.preprocessing)
    expected = (module(torch.from_numpy(inputs)) / MODEL.temperature).softmax(1).detach().numpy()
    session, bgr = onnxruntime.InferenceSession(content), np.asarray(photo, np.float32)[None, :, :, ::-1]
    for offset in (0, 255):
        (found,) = session.run(["model_output"], {"data": bgr.transpose(0, 3, 1, 2) - offset})
        assert found == pytest.approx(expected, abs=0.005)
