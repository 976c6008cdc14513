"""Define the job that imports an uploaded model, one on the hub, or a backbone with its ImageNet head."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.results import ModelResult
from ..options import Internal, Option
from ..preprocessing import CHANNELS, CROP_MODES, INTERPOLATIONS
from .deploy import DeploySpec

_FROM_CONFIG = "By default, from config.json"


@dataclass(frozen=True, kw_only=True)
class ImportResult(ModelResult):
    """This holds an imported model's scores, if the job names a dataset."""

    kind: Internal[str] = "import"


@dataclass(frozen=True, kw_only=True)
class ImportSpec(DeploySpec):
    """These options describe the model to import. `model` is an upload's id, an hf-hub: name or a backbone's name."""

    handler = "traindock_jobs.handlers.import_model:run"
    result_type = ImportResult

    kind: str = "import"
    dataset: Annotated[
        str | None, Option("A dataset's id. The model is scored and calibrated on its validation split.")
    ] = None
    name: Annotated[str | None, Option("The model's name, for people.")] = None
    file: Annotated[
        str | None, Option("With an hf-hub: source, which of its safetensors or ONNX files to take.", max_length=500)
    ] = None
    architecture: Annotated[
        str | None, Option(f"timm's name for the network of a safetensors file. {_FROM_CONFIG}.")
    ] = None
    classes: Annotated[
        tuple[str, ...] | None,
        Option("The classes, in the order of the model's outputs.", max_length=500, max_items=50_000),
    ] = None
    outputs: Annotated[
        str | None,
        Option("What the model gives. By default it is detected.", choices=("logits", "probabilities", "sigmoid")),
    ] = None
    image_size: Annotated[
        int | None, Option("The side of its input. By default, from the model or config.json.", bounds=(8, 2048))
    ] = None
    interpolation: Annotated[
        str | None, Option(f"How images are resized. {_FROM_CONFIG}, or else bicubic.", choices=INTERPOLATIONS)
    ] = None
    crop_mode: Annotated[
        str | None, Option(f"center keeps the image's shape. {_FROM_CONFIG}, or else squash.", choices=CROP_MODES)
    ] = None
    crop_pct: Annotated[
        float | None, Option(f"The share of each side that is kept. {_FROM_CONFIG}, or else 1.", bounds=(0.1, 1))
    ] = None
    mean: Annotated[
        tuple[float, ...] | None,
        Option(f"Each channel's mean, for pixels from 0 to 1. {_FROM_CONFIG}.", bounds=(-1000, 1000), max_items=3),
    ] = None
    std: Annotated[
        tuple[float, ...] | None,
        Option(f"Each channel's deviation, for pixels from 0 to 1. {_FROM_CONFIG}.", bounds=(1e-6, 1000), max_items=3),
    ] = None
    channels: Annotated[
        str | None, Option("By default rgb, or grey for a model with one channel.", choices=CHANNELS)
    ] = None
    convert_to_srgb: Annotated[
        bool | None, Option(f"Apply each image's colour profile. {_FROM_CONFIG}, or else false.")
    ] = None
    multi_label: Annotated[
        bool | None, Option("Whether it gives an image several labels. By default, from its files or the dataset.")
    ] = None
