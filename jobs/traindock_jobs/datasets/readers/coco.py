"""Read COCO's JSON, and the form of it that Traindock gives out. An annotation with no box labels its whole image."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from traindock_core.entities import IngestOptions
from traindock_core.entities.datasets import DOWNLOAD_MARK, LABELLED_BY, LABELLERS
from traindock_core.entities.ingest_options import parse_pixel_range
from traindock_core.errors import Invalid
from traindock_core.tasks import DETECTION

from ..ambiguity import Ambiguity
from ..samples import SHARES, Box
from ..tree import clean_path
from .annotations import Annotation, LabelFile, stated_split
from .box_forms import LARGEST_SHARE, Size, are_shares, around, count_misfits, edges_of
from .box_units import describe_unit, likely_unit

PARTS = ("images", "annotations", "categories")

_UNREADABLE = (KeyError, TypeError, ValueError, AttributeError, OverflowError)
_FEWEST_MISFITS, _LEAST_SHARE = 3, 0.2  # that make the form of the boxes doubtful


def read(path: str, document: dict[str, Any], options: IngestOptions) -> LabelFile:
    """Return the annotations of a document that has all three `PARTS`."""
    try:
        # Ids are numbers in one tool's lists and strings in another's.
        classes = {_id(one["id"]): "" if one["name"] is None else str(one["name"]) for one in document["categories"]}
        images = {_id(one["id"]): one for one in document["images"]}
        if len(classes) < len(document["categories"]) or len(images) < len(document["images"]):
            raise ValueError("two of its categories or images have the same id")
        if is_download(document):
            return _download(path, document, classes, images, options)
        blanks = {id: Annotation(path, f"{path} image {id}", str(one["file_name"])) for id, one in images.items()}
        boxes = _Boxes(path, document, images, options)
        return LabelFile(path, "COCO", list(_annotations(document, classes, blanks, boxes)), list(classes.values()))
    except _UNREADABLE as error:
        cause = f"an entry has no {error}" if isinstance(error, KeyError) else error
        raise Invalid("bad_label_file", f"{path} is not valid COCO JSON: {cause}.") from None


def is_download(document: dict[str, Any]) -> bool:
    """Return whether Traindock wrote the document."""
    return isinstance(info := document.get("info"), dict) and isinstance(info.get(DOWNLOAD_MARK), dict)


class _Boxes:
    """Reads the box of each annotation in one document."""

    def __init__(self, path: str, document: dict[str, Any], images: dict[str, Any], options: IngestOptions) -> None:
        self.path, self.is_for_detector, self._images = path, options.has_boxes, images
        self._frame = "upright" if is_download(document) else None
        self._form = "xywh" if self._frame else options.box_format or "xywh"
        numbers: list[tuple[list[float], Size | None]] = []
        for one in document["annotations"]:
            with suppress(*_UNREADABLE):
                numbers.append((_four_numbers(one["bbox"]), self._size(one)))
        # Azure writes shares of the picture.
        self._are_shares = not self._frame and are_shares([own for own, _ in numbers])
        sized = [(own, canvas) for own, size in numbers if (canvas := SHARES if self._are_shares else size)]
        are_used = options.has_boxes or not options.multi_label  # as boxes, or to cut crops
        if are_used and not (options.box_format or self._frame or self._are_shares):
            _refuse_other_unit(path, [own for own, _ in numbers], sized)
        if options.has_boxes and not (options.box_format or self._frame):
            _refuse_other_form(path, sized)

    def of(self, annotation: dict[str, Any]) -> Box | None:
        """Return its box, or the one around its polygons, or None."""
        canvas = self._size(annotation)
        if annotation.get("bbox"):
            edges = edges_of(numbers := _four_numbers(annotation["bbox"]), self._form)
            canvas = SHARES if self._are_shares and max(numbers) <= LARGEST_SHARE else canvas
        elif self.is_for_detector and (polygons := annotation.get("segmentation")):
            edges = around([float(value) for polygon in polygons for value in polygon], canvas).edges
        else:
            return None
        difficult = _is_set(annotation, "difficult") or _is_set(annotation, "ignore")
        return Box(*edges, canvas, _is_set(annotation, "iscrowd"), difficult, self._frame)

    def _size(self, annotation: dict[str, Any]) -> Size | None:
        image = self._images[_id(annotation["image_id"])]
        size = float(image.get("width") or 0), float(image.get("height") or 0)
        return size if all(size) else None


def _annotations(
    document: dict[str, Any], classes: dict[str, str], blanks: dict[str, Annotation], boxes: _Boxes
) -> Iterator[Annotation]:
    """`blanks` has an annotation with no label for each image."""
    annotated, path = set(), boxes.path
    for number, one in enumerate(document["annotations"], 1):
        origin, blank = f"{path} annotation {number}", Annotation(path, "", "")
        try:
            annotated.add(id := _id(one["image_id"]))
            blank = blanks[id]
            labels, box = [classes[_id(one["category_id"])]], boxes.of(one)
            skipped = "crowd_box" if _is_set(one, "iscrowd") else ""
            yield replace(blank, origin=origin, labels=labels, box=box, skipped=skipped, is_outline=not one.get("bbox"))
        except _UNREADABLE as error:
            cause = f"no {error}" if isinstance(error, KeyError) else "its bbox is not four numbers"
            blank = blank if boxes.is_for_detector else Annotation(path, "", "")
            yield replace(blank, origin=f"{origin}: {cause}", skipped="unreadable_annotation")
    yield from (blank for id, blank in blanks.items() if id not in annotated)


def _download(
    path: str, document: dict[str, Any], classes: dict[str, str], images: dict[str, Any], options: IngestOptions
) -> LabelFile:
    """Return a file that is taken at its word, as a download's table is."""
    stated: dict[str, str | bool] = {} if options.states_task else {"task": DETECTION.name, "multi_label": True}
    if pixel_range := document["info"][DOWNLOAD_MARK].get("pixel_range"):
        parse_pixel_range(pixel_range)
        stated["pixel_range"] = pixel_range
    options, blanks = replace(options, task=DETECTION.name) if "task" in stated else options, {}
    for id, image in images.items():
        origin, file = f"{path} image {id}", str(image["file_name"])
        split, by = stated_split(image.get("split") or "train", "split", origin), image.get(LABELLED_BY, "")
        if by not in LABELLERS or (by == "model" and split != "train"):
            raise ValueError(f"image {id} has {by!r} as {LABELLED_BY}, in the split {split}")
        name = str(image.get("original_name") or file) if options.multi_label or options.has_boxes else ""
        file, group = clean_path(posixpath.join(posixpath.dirname(path), file)), str(image.get("group") or "")
        blanks[id] = Annotation(path, origin, file, split=split, group=group, name=name, labelled_by=by)
    annotations = list(_annotations(document, classes, blanks, _Boxes(path, document, images, options)))
    how = "the COCO file of a downloaded dataset"
    return LabelFile(path, how, annotations, list(classes.values()), stated, is_complete=True)


def _refuse_other_unit(path: str, boxes: list[list[float]], sized: list[tuple[list[float], Size]]) -> None:
    if unit := likely_unit(boxes, sized, "xywh"):
        mend = "Write each bbox in pixels. If it is in pixels, set `box_format` to xywh."
        raise Invalid("ambiguous_boxes", f"{describe_unit(path, unit)} {mend}")


def _refuse_other_form(path: str, boxes: list[tuple[list[float], Size]]) -> None:
    """Refuse boxes that fit their images only as two corners, or as a centre and a size, which converters get wrong."""
    if (misfits := count_misfits(boxes, "xywh")) < max(_FEWEST_MISFITS, _LEAST_SHARE * len(boxes)):
        return
    if others := [form for form in ("xyxy", "cxcywh") if not count_misfits(boxes, form)]:
        raise Ambiguity(
            "ambiguous_boxes",
            f"{misfits:,} of the {len(boxes):,} boxes in {path} reach past their images, if each bbox is a corner and "
            f"a size, as COCO has it. All fit as {others[0]}. Set `box_format`.",
            [{"box_format": form} for form in (*others, "xywh")],
        )


def _id(value: Any) -> str:
    return str(value).removesuffix(".0")  # as pandas writes a whole number


def _four_numbers(values: Any) -> list[float]:
    if not isinstance(values, list) or len(values) != 4:
        raise ValueError
    return list(map(float, values))


def _is_set(annotation: dict[str, Any], flag: str) -> bool:
    attributes = annotation.get("attributes")  # where CVAT puts it
    value = annotation.get(flag) or (isinstance(attributes, dict) and attributes.get(flag))
    return value in (1, "1", "true", "True")
