"""Fetch one model's files from the Hugging Face hub, to be checked as an upload's are."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, errors, get_hf_file_metadata, hf_hub_download, hf_hub_url

from traindock_core.entities import CLASSIFIER, CONFIG, ONNX, WEIGHTS
from traindock_core.errors import Invalid, TraindockError
from traindock_core.hub_names import HubName
from traindock_core.kinds import ImportSpec
from traindock_core.settings import GB
from traindock_core.wording import some_of

from ...datasets.tree import Tree, suffix
from ...models.weights import exempt_loopback_hub_from_proxies, explain_failed_download
from .files import DESCRIPTIONS, PICKLE_SUFFIXES

_MOST_DESCRIPTION_BYTES = 20_000_000
_TIMEOUT_SECONDS = 30
_NAMES_SHOWN = 8
# Of timm's `model_args`. Any other could change the answers of weights that still load.
_HARMLESS_ARGUMENTS = {"img_size", "num_classes", "drop_rate", "drop_path_rate"}


@dataclass(frozen=True)
class HubOrigin:
    """The commit that a model was taken from, and the licence that its card states."""

    name: HubName
    license: str


def read_hub_model_into(tree: Tree, spec: ImportSpec, folder: Path) -> HubOrigin:
    """Add one safetensors or ONNX model to `tree`, with the files that describe it. `folder` is made and removed."""
    name, settings = HubName.parse(spec.model), tree.settings
    token = settings.hub_token or False  # never the worker's own, which any key could then read with
    exempt_loopback_hub_from_proxies()
    with _explained(name):
        info = HfApi().model_info(name.repository, revision=name.revision, token=token, timeout=_TIMEOUT_SECONDS)
        if HubName(info.id).owner != name.owner:  # who may not be allowed
            raise Invalid("hub_model_moved", f"{name} has moved to another owner. Import {HubName(info.id)}.")
        if info.pipeline_tag not in (None, "image-classification"):
            message = f"{name} is for {info.pipeline_tag}. Only a model for image-classification can be imported."
            raise Invalid("not_an_image_classifier", message)
        commit, present = HubName(info.id, info.sha), {one.rfilename for one in info.siblings or ()}

        def fetch(paths: list[str], most_bytes: float, limit: str) -> None:
            paths = [path for path in dict.fromkeys(paths) if path in present and path not in tree.paths]
            if (size := sum(_size_of(commit, path, token) for path in paths)) > most_bytes:
                message = f"{' and '.join(paths)} of {name}: {size / 1e6:,.1f} MB is more than {limit}."
                raise Invalid("limit_exceeded", message)
            tree.check_room(size)
            for path in paths:
                saved = hf_hub_download(commit.repository, path, revision=info.sha, token=token, cache_dir=folder)
                with Path(saved).open("rb") as file:
                    tree.add(path, iter(partial(file.read, 1 << 20), b""))
                shutil.rmtree(folder)

        small = _MOST_DESCRIPTION_BYTES, f"the {_MOST_DESCRIPTION_BYTES / 1e6:g} MB that a description may have"
        fetch([CONFIG], *small)
        model = _choose_file(name, present, _config_in(tree, CONFIG), spec)
        parent, slash, _ = model.rpartition("/")
        fetch([f"{place}{one}" for place in ("", parent + slash) for one in DESCRIPTIONS], *small)
        if suffix(model) == ".safetensors":
            _require_buildable_by_timm(name, _config_in(tree, parent + slash + CONFIG), spec)
        limit = f"TRAINDOCK_MAX_MODEL_GB, {settings.max_model_gb:g}"
        fetch([model, f"{model}.data", f"{model}_data"], settings.max_model_gb * GB, limit)
    stated = info.card_data and info.card_data.get("license")
    stated = ", ".join(map(str, stated)) if isinstance(stated, list) else stated
    return HubOrigin(commit, str(stated)[:200] if stated else "unknown")


def _choose_file(name: HubName, present: set[str], config: dict[str, Any], spec: ImportSpec) -> str:
    """Return the path of the model: the request's choice, or timm's weights, or else the one ONNX file."""
    usable = sorted(path for path in present if suffix(path) in (".safetensors", ".onnx"))
    if not usable:
        if pickles := sorted(path for path in present if suffix(path) in (*PICKLE_SUFFIXES, ".bin")):
            message = f"{name} has only {pickles[0]}. A pickle can run code as it loads, and so is never fetched."
            raise Invalid("pickle_refused", f"{message} Choose a repository with safetensors or ONNX.")
        raise Invalid("bad_model", f"{name} has no safetensors or ONNX file. Choose a repository with one.")
    graphs = [path for path in usable if suffix(path) == ".onnx" and path != CLASSIFIER]
    if WEIGHTS in usable and (spec.architecture or "architecture" in config or not graphs):
        found = [WEIGHTS]
    else:
        found = [path for path in (ONNX, f"onnx/{ONNX}") if path in graphs][:1] or graphs or usable
    if spec.file:
        found = [path for path in usable if path == spec.file]
    if len(found) != 1:
        listed = some_of(usable, _NAMES_SHOWN)
        raise Invalid("bad_model_description", f"file: Choose one of the models in {name}: {listed}.", field="file")
    return found[0]


def _require_buildable_by_timm(name: HubName, config: dict[str, Any], spec: ImportSpec) -> None:
    arguments = config.get("model_args")
    if not (spec.architecture or "architecture" in config):
        cause = "are not timm's, as no config.json names their architecture"
    elif isinstance(arguments, dict) and (unknown := sorted(arguments.keys() - _HARMLESS_ARGUMENTS)):
        cause = f"need timm's argument {unknown[0]!r}, which Traindock does not pass on"
    else:
        return
    mend = "Import an export of them to ONNX. `optimum-cli export onnx` makes one."
    raise Invalid("unknown_architecture", f"The weights of {name} {cause}. {mend}")


def _config_in(tree: Tree, path: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):  # `described` names the cause
        if path in tree.paths and isinstance(config := json.loads(tree.read(path)), dict):
            return config
    return {}


def _size_of(commit: HubName, path: str, token: str | bool) -> int:
    url = hf_hub_url(commit.repository, path, revision=commit.revision)
    if (size := get_hf_file_metadata(url, token=token, timeout=_TIMEOUT_SECONDS).size) is None:
        raise TraindockError("hub_unavailable", f"The hub does not say how large {path} is. Check HF_ENDPOINT.")
    return size


@contextmanager
def _explained(name: HubName) -> Iterator[None]:
    try:
        yield
    except TraindockError:
        raise
    except errors.RevisionNotFoundError:
        message = f"{name.repository} has no branch, tag or commit {name.revision!r}. Leave it out for the latest."
        raise Invalid("unknown_source", message) from None
    except Exception as error:  # the hub's client passes on its HTTP library's errors
        if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
            mend = "Check its name. A private or gated one needs TRAINDOCK_HUB_TOKEN on the workers."
            raise Invalid("unknown_source", f"{name} does not exist, or is not public. {mend}") from None
        raise TraindockError("hub_unavailable", f"Could not fetch {name}. {explain_failed_download(error)}") from error
