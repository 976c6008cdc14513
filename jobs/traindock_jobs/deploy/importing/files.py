"""Unpack an uploaded model, and find its graph or weights, its config and its classes."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from traindock_core.entities import CLASSIFIER, CONFIG, ONNX, WEIGHTS
from traindock_core.errors import Invalid

from ...datasets.readers.class_names import names_in_order
from ...datasets.sources.archives import unpack
from ...datasets.tree import Tree, suffix
from .conventions import from_image_metadata, from_transformers_config, from_transformers_processor, without_ordinals

PICKLE_SUFFIXES = (".pkl", ".pickle", ".pt", ".pth", ".ckpt", ".joblib")
_CLASS_LISTS = ("classes.txt", "labels.txt")
_PROCESSOR, _PROPERTIES = "preprocessor_config.json", "metadata_properties.json"
DESCRIPTIONS = (CONFIG, _PROCESSOR, _PROPERTIES, *_CLASS_LISTS)  # all that `described` reads
# In the order of choice, where an upload has the one model in several forms.
_ENDINGS = (".safetensors", ".xml", ".onnx")


@dataclass(frozen=True)
class Graph:
    """This is what an imported model's own file says of it."""

    engine: str
    precision: str
    input_shape: list[int | None]  # None marks a dynamic axis
    ends_in_sigmoid: bool = False
    properties: dict[str, str] = field(default_factory=dict)
    classes: tuple[str, ...] = ()
    outputs: str | None = None  # what they are, where one value has been made into two


def read_upload_into(tree: Tree, chunks: Iterable[bytes], scratch: Path) -> None:
    """Add an upload's files to `tree`, and refuse pickles. Its content shows if it is an archive or one model file."""
    path = scratch / "upload"
    with path.open("wb") as file:
        file.writelines(chunks)
    with path.open("rb") as file:
        head = file.read(512)
    if _is_pickle(head):
        raise _pickle("The upload")
    if head[8:9] == b"{" or (head[:1] == b"\x08" and head[257:262] != b"ustar"):
        tree.add(WEIGHTS if head[8:9] == b"{" else ONNX, [path.read_bytes()])
    elif head.lstrip().startswith(b"<"):
        raise Invalid(
            "bad_model", "An OpenVINO model is two files. Upload its .xml and .bin in one zip or tar archive."
        )
    else:
        try:
            unpack(path, tree)
        except Invalid as error:
            if error.code == "not_an_archive":
                raise Invalid("bad_model", "The upload is not ONNX, safetensors, or a zip or tar archive.") from None
            raise
    path.unlink()
    for name in tree.paths:
        offset, length = tree.place(name)
        if suffix(name) in PICKLE_SUFFIXES or (suffix(name) == ".bin" and _is_torch_file(tree, name, offset, length)):
            raise _pickle(name)


def find_model(tree: Tree) -> tuple[str, str]:
    """Return the ending and the path of the upload's model. Refuse an upload with no model or with several."""
    if tree.with_suffix(".xml") and (other := tree.with_suffix(".safetensors", ".onnx")):  # as likely two models as one
        raise Invalid("bad_model", f"The upload has {tree.with_suffix('.xml')[0]} and also {other[0]}. Send one.")
    for ending in _ENDINGS:
        found = tree.with_suffix(ending)
        if ending == ".safetensors" and found and beside(tree, found[0], _PROCESSOR) and tree.with_suffix(".onnx"):
            continue  # they are the transformers library's, which timm cannot load
        if len(found := [one for one in found if one.rpartition("/")[2] != CLASSIFIER] or found) > 1:
            raise Invalid(
                "bad_model", f"The upload has {len(found)} models, such as {found[0]} and {found[1]}. Send one."
            )
        if found:
            return ending, found[0]
    raise Invalid("bad_model", f"The upload has no file that ends in {', '.join(_ENDINGS)}.")


def beside(tree: Tree, path: str, name: str) -> bytes | None:
    """Return the content of the file `name` in the same folder as `path`, or None if there is no such file."""
    neighbour = "/".join([*path.split("/")[:-1], name])
    return tree.read(neighbour) if neighbour in tree.paths else None


def described(tree: Tree, path: str, graph: Graph | None = None) -> dict[str, Any]:
    """Return all that a model's files say of it, in the layout of timm's `config.json`. That file has the last word."""
    with _reading(CONFIG):
        config = _json_near(tree, path, CONFIG)
        if not isinstance(config.get("pretrained_cfg", {}), dict):
            raise ValueError("it is not an object in timm's layout")
        found = from_transformers_config(config)
    with _reading(_PROCESSOR):
        preprocessing = from_transformers_processor(_json_near(tree, path, _PROCESSOR))
    with _reading("The model's metadata"):
        properties = _json_near(tree, path, _PROPERTIES) | (graph.properties if graph else {})
        preprocessing = from_image_metadata(properties) | preprocessing
    if method := properties.get("CustomVision.Postprocess.Method"):  # whose labels have no numbers
        found["multi_label"] = method == "ClassificationMultiLabel"
    for name in () if "label_names" in config else _CLASS_LISTS:
        with _reading(name):
            text = (content := _near(tree, path, name) or b"").decode(json.detect_encoding(content))
        if lines := [line.strip() for line in text.splitlines() if line.strip()]:
            found["label_names"] = lines if method else without_ordinals(names_in_order(name, lines))
            break
    if graph and graph.classes:
        found["label_names"] = list(graph.classes)
    return found | ({"pretrained_cfg": preprocessing} if preprocessing else {}) | config


def _near(tree: Tree, path: str, name: str) -> bytes | None:
    """Return a file beside a model. On Hugging Face, an export lies in `onnx/` and its description above that."""
    folder = path.rpartition("/")[0]
    is_in_subfolder = folder.rpartition("/")[2] in ("onnx", "openvino")
    return beside(tree, path, name) or (beside(tree, folder, name) if is_in_subfolder else None)


def _json_near(tree: Tree, path: str, name: str) -> dict[str, Any]:
    if not isinstance(found := json.loads(_near(tree, path, name) or b"{}"), dict):
        raise ValueError("it is not a JSON object")
    return found


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError, RecursionError) as error:
        cause = f"{error} is missing or not known" if isinstance(error, KeyError) else error
        raise Invalid("bad_model", f"{what} cannot be read: {cause}.") from None


def _is_pickle(head: bytes) -> bool:
    """Return whether a file starts as a pickle. Safetensors start with a length, which can look the same."""
    return head[:1] == b"\x80" and head[1:2] in (b"\x02", b"\x03", b"\x04", b"\x05") and head[8:10] != b'{"'


def _is_torch_file(tree: Tree, name: str, offset: int, length: int) -> bool:
    """Return whether torch saved a .bin file. OpenVINO's weights end in .bin too, and may start with any bytes."""
    head = tree.read_at((offset, min(length, 16)))
    is_zip = head.startswith(b"PK\x03\x04") and zipfile.is_zipfile(io.BytesIO(tree.read(name)))
    return (is_zip or _is_pickle(head)) and f"{name.removesuffix('.bin')}.xml" not in tree.paths


def _pickle(name: str) -> Invalid:
    what = "The upload is a torch file, and so" if name.endswith("data.pkl") else f"{name} is"
    message = f"{what} a pickle, which can run code as it loads. Send only safetensors, ONNX or OpenVINO IR."
    return Invalid("pickle_refused", message)
