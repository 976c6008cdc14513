from typing import Literal

OptimizeRequestEngine = Literal["onnxruntime", "openvino"]

OPTIMIZE_REQUEST_ENGINE_VALUES: set[OptimizeRequestEngine] = {
    "onnxruntime",
    "openvino",
}


def check_optimize_request_engine(value: str) -> OptimizeRequestEngine:
    if value in OPTIMIZE_REQUEST_ENGINE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {OPTIMIZE_REQUEST_ENGINE_VALUES!r}")
