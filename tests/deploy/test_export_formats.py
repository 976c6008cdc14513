import subprocess
import sys
from dataclasses import replace

import pytest

from harness.pictures import shape
from traindock_core.entities import EXPORT_FORMATS

SERVE = """
import pathlib, sys
import traindock_jobs.handlers.serve
from traindock_jobs.exports import open_tapped_runner
open_tapped_runner(pathlib.Path(), "onnxruntime", "fp32", 1, ["features"])
print(*sorted({"onnx", "onnxruntime", "openvino", "nncf", "torch"} & set(sys.modules)))
"""


def test_serving_loads_only_the_models_own_engine(shop, trained, tmp_path):
    (tmp_path / "model.onnx").write_bytes(shop.files(trained, "model.onnx")["model.onnx"])
    assert subprocess.check_output([sys.executable, "-c", SERVE], cwd=tmp_path, text=True) == "onnxruntime\n"


@pytest.mark.parametrize("options", [{"precision": "fp16"}, {"inference_device": "GPU"}])
def test_what_a_format_lacks_is_refused_at_its_field(shop, trained, options):
    refused = shop.api.post(f"/v1/models/{trained['id']}/optimize", json={"engine": "onnxruntime"} | options)
    assert (refused.status_code, refused.json["errors"][0]["field"]) == (422, *options)


def test_a_format_is_made_only_from_a_file_that_it_can_read(shop, trained):
    model = shop.model(shop.run(f"/v1/models/{trained['id']}/optimize", precision="fp32"))
    refused = shop.api.post(f"/v1/models/{model['id']}/optimize", json={"engine": "onnxruntime"})
    assert f"has no model.onnx. Start from its parent, {trained['id']}." in refused.json["detail"]


def test_a_format_that_cannot_be_served_neither_predicts_nor_goes_live(shop, trained, monkeypatch):
    monkeypatch.setitem(EXPORT_FORMATS, "onnxruntime", replace(EXPORT_FORMATS["onnxruntime"], is_servable=False))
    assert shop.predict(trained, shape("cross", 0)).json["code"] == "not_servable"
    refused = shop.api.put("/v1/endpoints/unservable", json={"model": trained["id"]})
    assert (refused.status_code, "cannot run the model.onnx" in refused.json["detail"]) == (409, True)
