"""Convert an imported model to the stored form, and check that it classifies images."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from traindock_core.entities import CONFIG, EXPORT_FORMATS, ONNX, WEIGHTS, Agreement
from traindock_core.entities.export_formats import ONNX_FORMAT
from traindock_core.entities.results import FP32_TOLERANCE
from traindock_core.errors import Invalid, TraindockError
from traindock_core.hub_names import HubName
from traindock_core.kinds import ImportSpec
from traindock_core.preprocessing import Preprocessing

from ...datasets.tree import Tree
from ...evaluation.agreement import agreement
from ...exports import open_runner
from ...models.runners import Inputs, Runner, logits_from
from ...models.torch_models import export_onnx, load_model, safe_arguments, torch_runner
from ...tasks import Objective
from .description import classes_of, preprocessing_of
from .files import Graph, described, find_model
from .graphs import import_onnx, import_openvino
from .outputs import kind_of_outputs
from .scores_output import widen_single_row
from .timm_defaults import imagenet_classes, timm_default_config

# All that is kept of an uploaded config, beside the classes and the preprocessing.
_KEPT = ("architecture", "global_pool", "head", "num_features")
_KEPT_OF_TIMM = ("classifier", "first_conv", "license")


@dataclass(frozen=True, kw_only=True)
class ImportedModel:
    """A model that is in the stored form, with all that is needed to run it."""

    graph: Graph
    classes: tuple[str, ...]
    preprocessing: Preprocessing
    config: dict[str, Any]
    uploaded_config: dict[str, Any] = field(default_factory=dict)  # of which `config` is the safe part
    original: Runner | None = None  # on torch, where the stored form is an export of ours
    source: HubName | None = None

    @property
    def files(self) -> tuple[str, ...]:
        """Return the names of the files to store."""
        return (*([WEIGHTS] if self.original else []), CONFIG, *EXPORT_FORMATS[self.graph.engine].files)


def from_upload(tree: Tree, spec: ImportSpec, folder: Path) -> ImportedModel:
    """Find the model in an upload, write it to `folder` in the stored form, and return its description."""
    ending, path = find_model(tree)
    if ending == ".safetensors":
        config = described(tree, path)
        (folder / WEIGHTS).write_bytes(tree.read(path))
        imported = from_weights(config, spec, folder)
    else:
        graph = (import_onnx if ending == ".onnx" else import_openvino)(tree, path, folder, spec.outputs)
        config = described(tree, path, graph)
        preprocessing = preprocessing_of(spec, config, graph.input_shape)
        imported = ImportedModel(
            graph=graph, classes=classes_of(spec, config), preprocessing=preprocessing, config=_kept(config)
        )
    return replace(imported, uploaded_config=config)


def from_weights(config: dict[str, Any], spec: ImportSpec, folder: Path) -> ImportedModel:
    """Export the safetensors weights that are already in `folder` to ONNX, and return the model's description."""
    config = config | ({"architecture": spec.architecture} if spec.architecture else {})
    if "model_type" in config and "architecture" not in config:
        mend = "Export it with `optimum-cli export onnx`, and upload that folder."
        raise Invalid("unknown_architecture", f"These weights are the transformers library's, and not timm's. {mend}")
    if config.get("num_classes") == 1000 and "label_names" not in config:  # timm leaves ImageNet's unsaid
        config["label_names"] = imagenet_classes()
    classes = classes_of(spec, config)
    if len(classes) == 2:
        widen_single_row(folder / WEIGHTS, config)
    model = load_model(folder / WEIGHTS, config, len(classes))
    config = (
        timm_default_config(config["architecture"])
        | config
        | {"architecture": config["architecture"].partition(".")[0]}
    )
    preprocessing = preprocessing_of(spec, config, [None, 3, None, None])
    try:
        export_onnx(model, preprocessing.image_size, folder / ONNX)
    except (RuntimeError, AssertionError) as error:
        cause = " ".join(str(error).split())[:300]
        message = f"{config['architecture']} cannot be exported at {preprocessing.image_size} px: {cause}"
        raise Invalid("bad_model", message) from None
    return ImportedModel(
        graph=Graph(ONNX_FORMAT.engine, "fp32", []),
        classes=classes,
        preprocessing=preprocessing,
        config=_kept(config),
        original=torch_runner(model),
    )


def check_outputs(
    imported: ImportedModel,
    objective: Objective,
    stated_outputs: str | None,
    inputs: Inputs,
    folder: Path,
    threads: int,
) -> tuple[Runner, str, Agreement | None]:
    """Run the model on `inputs`, and refuse it if its outputs do not fit its description.

    Return a runner that gives logits, the kind of the model's own outputs, and the agreement with
    the torch model if there is one.
    """
    try:
        raw = open_runner(folder, imported.graph.engine, imported.graph.precision, "logits", threads)
        values = raw(inputs)
    except TraindockError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no base
        cause = " ".join(str(error).replace(str(folder), "").split())[-300:]
        raise Invalid("bad_model", f"The model does not run on {imported.graph.engine}: {cause}") from None
    if values.shape[1] != len(imported.classes):
        message = (
            f"classes: There are {len(imported.classes)}, but the model gives {values.shape[1]} values for an image."
        )
        raise Invalid("bad_model_description", message, field="classes")
    if not np.isfinite(values).all():
        raise Invalid("bad_model", "The model's outputs for an ordinary image are not finite.")
    stated_outputs = stated_outputs or ("logits" if imported.original else None)
    outputs = kind_of_outputs(values, stated_outputs, objective, ends_in_sigmoid=imported.graph.ends_in_sigmoid)
    agreed = agreement(values, imported.original(inputs), "torch", objective) if imported.original else None
    if agreed and agreed.largest_difference > FP32_TOLERANCE:
        raise Invalid("export_disagrees", f"Its export to ONNX differs from it on torch: {asdict(agreed)}.")
    return lambda batch: logits_from(raw(batch), outputs), outputs, agreed


def _kept(config: dict[str, Any]) -> dict[str, Any]:
    """Return the safe part of a config. An address in it could make timm fetch something on a user's machine."""
    of_timm = {
        name: value for name in _KEPT_OF_TIMM if isinstance(value := config.get("pretrained_cfg", {}).get(name), str)
    }
    return {name: config[name] for name in _KEPT if isinstance(config.get(name), str | int)} | {
        "model_args": safe_arguments(config),
        "pretrained_cfg": of_timm,
    }
