"""List the formats that a model can be stored in, with what the API must know of each."""

from dataclasses import dataclass

ONNX = "model.onnx"
IR = ("model.xml", "model.bin")
WEIGHTS = "model.safetensors"
TFLITE = "model.tflite"
MLPACKAGE = "model.mlpackage.zip"


@dataclass(frozen=True, kw_only=True)
class ExportFormat:
    """A form of a model. The module of its name in `traindock_jobs.exports` writes and runs it."""

    name: str
    engine: str  # that runs it. Records and requests name a format by this
    files: tuple[str, ...]  # the engine opens the first
    made_from: tuple[str, ...]  # the files that it can be exported from
    precisions: tuple[str, ...]  # the smallest first
    runtime: str  # that a worker must offer to run it
    is_cpu_only: bool
    is_servable: bool  # by the API. If not, it is a file for an app, which holds its own calibration
    runs_on_workers: bool = True  # and so can be scored


ONNX_FORMAT = ExportFormat(
    name="onnx",
    engine="onnxruntime",
    files=(ONNX,),
    made_from=(ONNX,),
    precisions=("int8", "fp32"),
    runtime="torch",
    is_cpu_only=True,
    is_servable=True,
)
OPENVINO_FORMAT = ExportFormat(
    name="openvino",
    engine="openvino",
    files=IR,
    made_from=(ONNX, IR[0]),
    precisions=("int8", "fp16", "fp32"),
    runtime="openvino",
    is_cpu_only=False,
    is_servable=True,
)
LITERT_FORMAT = ExportFormat(
    name="litert",
    engine="litert",
    files=(TFLITE,),
    made_from=(WEIGHTS,),
    precisions=("int8", "fp16", "fp32"),
    runtime="torch",
    is_cpu_only=True,
    is_servable=False,
)
COREML_FORMAT = ExportFormat(
    name="coreml",
    engine="coreml",
    files=(MLPACKAGE,),
    made_from=(WEIGHTS,),
    precisions=("fp16", "fp32"),
    runtime="torch",
    is_cpu_only=True,
    is_servable=False,
    runs_on_workers=False,
)
EXPORT_FORMATS = {one.engine: one for one in (OPENVINO_FORMAT, ONNX_FORMAT, LITERT_FORMAT, COREML_FORMAT)}
