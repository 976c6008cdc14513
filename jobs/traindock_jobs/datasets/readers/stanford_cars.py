"""Read Stanford Cars' MATLAB devkit, in both of its forms. Images are used whole, as in the usual benchmark."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import numpy as np

from traindock_core.errors import Invalid

from ..split_names import split_within
from ..tree import stem
from .annotations import Annotation, LabelFile
from .reading import Reading

_LISTS = {"cars_train_annos": "train", "cars_test_annos_withlabels": "test"}


def read(reading: Reading) -> Iterator[LabelFile]:
    """Yield each file of annotations."""
    files = {stem(path).lower(): path for path in reading.inventory.with_suffix(".mat")}
    if "cars_annos" in files and any("car_ims/" in path for path in reading.images):
        lists, meta = {files["cars_annos"]: "train"}, files["cars_annos"]
    elif "cars_train_annos" in files:
        if "cars_meta" not in files:
            message = f"{files['cars_train_annos']} needs cars_meta.mat beside it, for the classes' names."
            raise Invalid("bad_label_file", message)
        lists, meta = {files[name]: split for name, split in _LISTS.items() if name in files}, files["cars_meta"]
    else:
        return
    classes, how = [str(name).strip() for name in _variable(meta, "class_names", reading)], "Stanford Cars' devkit"
    for path, split in lists.items():
        annotations = list(_annotations(path, split, classes, reading))
        yield LabelFile(path, how, annotations, classes, companions={meta: ("labels", how)}, is_complete=True)


def _annotations(path: str, split: str, classes: list[str], reading: Reading) -> Iterator[Annotation]:
    for number, row in enumerate(_variable(path, "annotations", reading), 1):
        origin = f"{path} entry {number}"
        try:
            name, label = row.get("relative_im_path") or row["fname"], int(row["class"])
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Invalid("bad_label_file", f"{origin} has no file name or no class.") from None
        if not 1 <= label <= len(classes):
            raise Invalid("bad_label_file", f"{origin} has class {label}; they run from 1 to {len(classes)}.")
        own = "test" if row.get("test") else split
        # cars_train/ and cars_test/ use the same file names.
        reference = name if "/" in name else f"cars_{own}/{name}"
        image = reading.finder.find(reference, path, own)
        if image and split_within(image.rpartition("/")[0].rpartition("/")[2]) in (None, own):
            reference = image
        yield Annotation(path, origin, reference, [classes[label - 1]], own)


def _variable(path: str, name: str, reading: Reading) -> Any:
    from scipy.io import loadmat  # slow to import

    try:
        return np.atleast_1d(loadmat(BytesIO(reading.tree.read(path)), simplify_cells=True)[name])
    except MemoryError:
        raise
    except Exception as error:  # scipy raises many kinds for a damaged file
        raise Invalid("bad_label_file", f"{path} is not a MATLAB file with {name} in it ({error}).") from None
