"""From a tree of files to the stored form."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from traindock_core.cpus import usable_cores
from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid
from traindock_core.images import Undecodable, decode

from .findings import Findings
from .layouts import folders
from .samples import Picture, Sample
from .splitting import with_validation
from .stored import Manifest, write_dataset
from .tree import Tree


def ingest(tree: Tree, options: IngestOptions, findings: Findings, folder: Path) -> Manifest:
    samples = list(folders.read(tree, findings))
    pictures = []
    with ThreadPoolExecutor(usable_cores()) as pool:
        for sample, outcome in zip(samples, pool.map(partial(_inspect, tree), samples), strict=True):
            if isinstance(outcome, Picture):
                pictures.append(outcome)
            else:
                findings.note("unreadable_image", f"{sample.path}: {outcome}")
    classes = sorted({picture.label for picture in pictures})
    trained = {picture.label for picture in pictures if picture.split == "train"}
    if len(trained) < 2:
        raise Invalid(
            "too_few_classes",
            f"Training needs images of at least two classes, and there are {len(trained)}. "
            "Put each class's images in a folder named after it.",
        )
    for label in sorted(set(classes) - trained):
        findings.note("class_not_in_train", label)
    pictures = with_validation(pictures, options, findings)
    if not any(picture.split == "validation" for picture in pictures):
        raise Invalid("too_few_images", "Every class has a single image, which leaves none to validate on.")
    return write_dataset(pictures, classes, lambda picture: tree.read(picture.name), folder)


def _inspect(tree: Tree, sample: Sample) -> Picture | Undecodable:
    data = tree.read(sample.path)
    try:
        width, height = decode(data).size
    except Undecodable as error:
        return error
    sha256 = hashlib.sha256(data).digest()
    return Picture(name=sample.path, label=sample.label, split=sample.split, sha256=sha256, width=width, height=height)
