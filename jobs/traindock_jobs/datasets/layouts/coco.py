"""COCO's JSON. Each box becomes a crop; an annotation with no box labels its whole image.

With `multi_label`, every annotation labels its whole image.
"""

import json
from collections.abc import Iterator
from typing import Any

from traindock_core.errors import Invalid

from ..samples import Box, Sample
from .entries import describe_boxes, refuse_repeated_images
from .reading import Reading

_PARTS = ("images", "annotations", "categories")


def read(reading: Reading) -> list[Sample]:
    samples: list[Sample] = []
    for path in reading.label_files(".json"):
        text = reading.text(path)
        if not all(f'"{part}"' in text for part in _PARTS[:2]):
            continue
        try:
            document = json.loads(text)
            if isinstance(document, dict) and all(isinstance(document.get(part), list) for part in _PARTS):
                reading.roles[path] = "labels", f"COCO, {describe_boxes(reading)}"
                samples += _samples(path, document, reading)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            cause = f"an entry has no {error}" if isinstance(error, KeyError) else error
            raise Invalid("bad_label_file", f"{path} is not valid COCO JSON: {cause}.") from None
    if not reading.is_multi_label:
        refuse_repeated_images(samples, may_be_unambiguous=not any(sample.box for sample in samples))
    return samples


def _samples(path: str, document: dict[str, Any], reading: Reading) -> Iterator[Sample]:
    # Ids are numbers in one tool's lists and strings in another's.
    classes = {str(one["id"]): "" if one["name"] is None else str(one["name"]) for one in document["categories"]}
    images = {str(one["id"]): one for one in document["images"]}
    for part, by_id in (("categories", classes), ("images", images)):
        if len(by_id) < len(document[part]):
            raise ValueError(f"two of its {part} have the same id")
    reading.classes += classes.values()
    split, found = reading.finder.split_of_label_file(path), dict[str, str | None]()
    given: set[tuple[str, str]] = set()
    for number, annotation in enumerate(document["annotations"], 1):
        origin = f"{path} annotation {number}"
        try:
            image, label = images[str(annotation["image_id"])], classes[str(annotation["category_id"])]
            name, box = str(image["file_name"]), None if reading.is_multi_label else _box(annotation, image)
        except (KeyError, TypeError, ValueError) as error:
            cause = f"no {error}" if isinstance(error, KeyError) else "its bbox is not four numbers"
            reading.findings.note("unreadable_annotation", f"{origin}: {cause}")
            continue
        if name not in found:
            found[name] = reading.find(name, path, split, path)
        if (file := found[name]) and reading.is_multi_label:
            if label and (file, label) not in given:
                given.add((file, label))
                yield Sample(file, label, origin=origin, listed_in=path)
        elif file and annotation.get("iscrowd") in (1, "1"):
            reading.set_aside(file, "crowd_box", origin)
        elif file:
            yield Sample(file, label, box=box, origin=origin, listed_in=path)
    if reading.is_multi_label and (given or reading.parent):
        annotated = {str(one.get("image_id")) for one in document["annotations"] if isinstance(one, dict)}
        for id, image in images.items():
            if id not in annotated and (file := reading.find(str(image["file_name"]), path, split, path)):
                yield Sample(file, "", origin=f"{path} image {id}", listed_in=path)


def _box(annotation: dict[str, Any], image: dict[str, Any]) -> Box | None:
    if not annotation.get("bbox"):
        return None
    left, top, width, height = map(float, annotation["bbox"])
    canvas = (float(image["width"]), float(image["height"])) if image.get("width") and image.get("height") else None
    if 0 < width <= 1 and 0 < height <= 1 and left < 1 and top < 1:
        canvas = (1, 1)  # as shares of the picture, which is how Azure writes them
    return Box(left, top, left + width, top + height, canvas)
