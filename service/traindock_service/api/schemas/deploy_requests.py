"""Requests for jobs on finished models."""

from traindock_core import preprocessing
from traindock_core.spec import EXPORT_PRECISIONS

from .inputs import choice, matching, number, several, text, whole
from .job_request import AnyJobRequest

_FROM_FILES = "By default, as its config.json says."


class ModelImportSchema(AnyJobRequest):
    source = text("An upload's id, or a backbone's name for it with its ImageNet head.", required=True)
    name = text("For people.")
    format = choice(("onnx", "openvino", "safetensors"), "With openvino, it waits for a worker that has OpenVINO.")
    architecture = text(f"timm's name for the network of a safetensors file. {_FROM_FILES}")
    classes = several(text("A class's name.", longest=500), "In the order of its outputs.", most=50_000)
    outputs = choice(("logits", "probabilities"), "By default it is detected.")
    image_size = whole(8, 2048, "By default, as the model or its config.json says.")
    interpolation = choice(preprocessing.INTERPOLATIONS, f"{_FROM_FILES} Else bicubic.")
    crop_mode = choice(preprocessing.CROP_MODES, f"center keeps the picture's shape. {_FROM_FILES} Else squash.")
    crop_pct = number(0.1, 1, f"The share of each side that is kept after the resize. {_FROM_FILES} Else 1.")
    mean = several(number(-1000, 1000, "Of a channel."), f"For pixels from 0 to 1. {_FROM_FILES}", most=3)
    std = several(number(1e-6, 1000, "Of a channel."), f"For pixels from 0 to 1. {_FROM_FILES}", most=3)
    channels = choice(preprocessing.CHANNELS, "Default rgb, or grey for a model of one channel.")
    dataset = text("A dataset's id, on whose validation split to check and calibrate it.")


class _OnDataset(AnyJobRequest):
    dataset = text("A dataset's id. By default, the model's own.")


class _OnInferenceDevice(AnyJobRequest):
    inference_device = matching(
        r"^(CPU|(GPU|NPU)(\.[0-9]{1,2})?)$",
        "is not one of OpenVINO's devices. Allowed: CPU, GPU, GPU.1 or NPU.",
        "OpenVINO's name for the device to run it on: CPU (default), GPU, GPU.1 or NPU.",
    )


class EvaluateRequestSchema(_OnDataset):
    split = choice(("train", "validation", "test", "all"), "By default test, or validation where there is none.")
    against = text("The id of another model to compare it with.")


class _Bounded(_OnDataset, _OnInferenceDevice):
    max_accuracy_drop = number(0, 0.5, "Of top-1 on the validation split. Default 0.01, which is one point.")
    calibration_images = whole(1, 10_000, "Training images to calibrate int8 on. Default 300.")
    max_search_seconds = number(1, 86_400, "For finding an int8 model within the bound. Default 1,200.")


class OptimizeRequestSchema(_Bounded):
    precision = choice(EXPORT_PRECISIONS, "Default int8.")


class ProfileRequestSchema(_OnInferenceDevice):
    batch_sizes = several(whole(1, 1024, "A batch size."), "Default 1, 2, 4 and 8.", most=12)
    streams = several(whole(1, 256, "A number of streams."), "By default, powers of two up to the cores.", most=12)
    seconds_per_point = number(0.05, 300, "Default 3.")
    max_latency_ms = number(0.001, 3_600_000, "On the p95 latency of a batch, for choosing the best point.")


class ShipRequestSchema(_Bounded, ProfileRequestSchema):
    precisions = several(choice(EXPORT_PRECISIONS, "A precision."), "To choose among. By default, all.", most=3)
