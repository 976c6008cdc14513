"""A folder for each class, with or without a folder for each split above them."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from PIL import Image

from ..findings import Findings
from ..samples import Sample, split_named
from ..tree import Tree


def read(tree: Tree, findings: Findings) -> Iterator[Sample]:
    extensions = Image.registered_extensions()
    paths = sorted(path for path in tree.paths if PurePosixPath(path).suffix.lower() in extensions)
    folders = {path: path.split("/")[:-1] for path in paths}
    depth = 0  # of the folders that wrap the dataset
    while len(names := {tuple(parts[depth : depth + 1]) for parts in folders.values()}) == 1:
        if all(len(parts) <= depth + 1 for parts in folders.values()):
            break
        depth += 1
    has_splits = all(split_named(name[0]) for name in names if name)
    for path, parts in folders.items():
        if len(parts) <= depth + has_splits:
            findings.note("unlabelled", path)
        else:
            yield Sample(path, parts[depth + has_splits], (has_splits and split_named(parts[depth])) or "train")
