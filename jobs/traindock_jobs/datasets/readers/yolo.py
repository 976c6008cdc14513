"""Read YOLO's labels: a text file for each image, with a line for each object."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from traindock_core.errors import Invalid

from ..ambiguity import Ambiguity
from ..roles import Role, set_aside
from ..samples import SHARES, Box
from ..split_names import folder_split
from ..tree import stem
from .annotations import Annotation, LabelFile
from .box_forms import LARGEST_SHARE, around, edges_of
from .reading import Reading
from .yolo_config import Config, read_config
from .yolo_rows import length_of_extended_boxes

_ROW = re.compile(r"^[ \t]*\d+(\.0*)?([ \t,;]+-?[\d.,]*\d(e[-+]?\d+)?){4}", re.MULTILINE | re.IGNORECASE)
_SAMPLE_FILES, _SAMPLE_ROWS = 200, 20  # that tell what kind of rows an upload has; the rows are of each file


def read(reading: Reading) -> list[LabelFile]:
    """Return the upload's YOLO labels as one file, if it has any."""
    texts, stems = reading.label_files(".txt"), reading.inventory.image_stems
    paths = [path for path in texts if stem(path) in stems]
    folders = {posixpath.dirname(path) for path in paths if _has_rows(path, reading)}
    if not (folders or (reading.parent and reading.options.has_boxes)):
        return []
    # Beside the labels, a text with no rows is a damaged label file. Elsewhere it is a caption.
    paths = [path for path in paths if posixpath.dirname(path) in folders or not reading.text(path).strip()]
    orphans = (path for path in texts if stem(path) not in stems and posixpath.dirname(path) in folders)
    if not (paths := paths + [path for path in orphans if _has_rows(path, reading)]):
        return []
    config, annotations = read_config(reading), list[Annotation]()
    roles: dict[str, Role] = {}
    box_lengths = _box_lengths(paths, config, reading)
    for path, images in _images_of(paths, reading).items():
        roles[path] = ("labels", "YOLO") if images else set_aside("no_image")
        blank = Annotation(f"{posixpath.dirname(path)}/", path, f"the image of {path}")
        rows = list(_rows(path, blank, config, box_lengths, reading)) or [blank]
        for image in images:
            annotations += [replace(one, reference=image, split=config.split_of(image)) for one in rows]
        annotations += [] if images else rows[:1]
    negatives = _without_label_file(annotations, config, reading)
    warnings = [*config.warnings, *(("no_label_file", one.reference) for one in negatives)]
    if not config.names:
        numbers = sorted({label for one in annotations for label in one.labels})
        _refuse_unnamed(numbers, reading)
        warnings += [("unnamed_classes", number) for number in numbers]
    classes = list(dict.fromkeys(name for names in config.names.values() for name in names.values()))
    file = LabelFile(paths[0], "YOLO", annotations + negatives, classes, companions=roles | config.roles)
    return [replace(file, warnings=warnings, has_exact_paths=True)]


def _has_rows(path: str, reading: Reading) -> bool:
    return bool(_ROW.search(reading.tree.start_of(path).replace(b"\0", b"").decode("ascii", "ignore")))


def _images_of(paths: list[str], reading: Reading) -> dict[str, list[str]]:
    """Return each label file's images: those beside it, or under `images` where it is under `labels`, or anywhere."""
    by_place, by_name = defaultdict[tuple[str, str], list[str]](list), defaultdict[str, list[str]](list)
    for image in reading.tree.images:
        if reading.inventory.aside.get(image) in (None, "excluded"):
            by_place[posixpath.dirname(image).lower(), stem(image)].append(image)
            by_name[stem(image)].append(image)
    folders, found = {folder for folder, _ in by_place}, {}
    for path in paths:
        own = posixpath.dirname(path).lower()
        mirrored = re.sub(r"^(.*/)?labels(?=/|$)", r"\1images", own)
        if near := [folder for folder in (mirrored, own) if folder in folders]:
            found[path] = next(filter(None, (by_place.get((folder, stem(path))) for folder in near)), [])
            continue
        namesakes, split = by_name.get(stem(path), []), folder_split(path)
        found[path] = [image for image in namesakes if not split or folder_split(image) in (None, split)]
        if len(set(map(posixpath.dirname, found[path]))) > 1:
            cause = f"{path} could label {found[path][0]} or {found[path][-1]}."
            raise Invalid("ambiguous_file", f"{cause} Lay the folders out alike under images/ and labels/.")
    first: dict[str, str] = {}
    for path, image in ((path, image) for path, images in found.items() for image in images):
        if (other := first.setdefault(image, path)) != path and reading.tree.read(other) != reading.tree.read(path):
            proposals = [{"exclude": one} for one in {posixpath.dirname(path), posixpath.dirname(other)} if one]
            message = f"{other} and {path} give {image} different boxes. Leave one of their folders out."
            raise Ambiguity("ambiguous_layout", message, sorted(proposals, key=str))
    return found


def _lines(path: str, reading: Reading) -> Iterator[tuple[str, list[str]]]:
    """Yield each row's place and its words."""
    for line, text in enumerate(reading.text(path).splitlines(), 1):
        if text := text.partition("#")[0].strip():
            words = text.replace(";", " ").split()
            # A comma is a decimal mark between spaces, and otherwise separates the numbers.
            words = [word.rstrip(",").replace(",", ".") for word in words] if len(words) > 4 else text.split(",")
            yield f"{path} line {line}", words


def _box_lengths(paths: list[str], config: Config, reading: Reading) -> set[int]:
    """Return the counts of numbers, after the class, with which a row starts with a box and is no outline."""
    if config.pose_lengths:
        return {4, *(length + confidence for length in config.pose_lengths for confidence in (0, 1))}
    if config.has_outlines:
        return {4}
    rows = {}
    for path in paths[:: 1 + len(paths) // _SAMPLE_FILES]:
        for origin, words in islice(_lines(path, reading), _SAMPLE_ROWS):
            with suppress(ValueError):
                rows[origin] = list(map(float, words[1:]))
    if not (length := length_of_extended_boxes(list(rows.values()))):
        return {4}
    if (reading.options.box_format or reading.read_before.get("box_format")) == "cxcywh":
        return {4, length}
    origin = next(origin for origin, values in rows.items() if len(values) == length)
    other = "Give a rotated box as its four corners" if length % 2 else "For outlines, put `task: segment` in data.yaml"
    raise Ambiguity(
        "ambiguous_boxes",
        f"YOLO rows such as {origin} have {length} numbers after the class, and no data.yaml has `kpt_shape`. If they "
        f"are a box and then key points, a confidence or an id, set `box_format` to cxcywh. {other}.",
        [{"box_format": "cxcywh"}],
    )


def _rows(
    path: str, blank: Annotation, config: Config, box_lengths: set[int], reading: Reading
) -> Iterator[Annotation]:
    names = config.names_for(path)
    for origin, words in _lines(path, reading):
        is_outline = len(words) - 1 not in box_lengths
        try:
            if is_outline and config.pose_lengths:
                raise ValueError(f"it has {len(words) - 1} numbers after the class, which `kpt_shape` does not explain")
            number, box = _row(words if is_outline else words[:5])
        except ValueError as error:
            yield replace(blank, origin=f"{origin}: {error}", skipped="unreadable_annotation")
            continue
        if names is not None and number not in names:
            cause = f"{origin} has the class {number}, and {config.source_for(path)} names {len(names)}, from 0"
            raise Invalid("bad_label_file", f"{cause}. Add its name, or correct the number.")
        label = names[number] if names else number
        yield Annotation(blank.listed_in, origin, blank.reference, [label], box=box, is_outline=is_outline)


def _row(words: list[str]) -> tuple[str, Box]:
    try:
        number, *values = map(float, words)
    except ValueError:
        raise ValueError("it is not a row of numbers") from None
    if not (number.is_integer() and number >= 0) or len(values) < 4 or len(values) % 2:
        raise ValueError("give a class's number, and then the centre and the size, or an outline, with no confidence")
    if max(values) > LARGEST_SHARE:
        raise ValueError("its numbers must be shares of the image, and not pixels or percent")
    if len(values) > 4 and 2 in values:
        raise ValueError("a 2 marks a visible key point, and no data.yaml has `kpt_shape`")
    return str(int(number)), Box(*edges_of(values, "cxcywh"), SHARES) if len(values) == 4 else around(values, SHARES)


def _without_label_file(annotations: list[Annotation], config: Config, reading: Reading) -> list[Annotation]:
    """Return the images that have no label file, where others in their folder do. YOLO takes those for background."""
    if reading.options.blank_rows == "skip" or reading.options.labels:
        return []
    listed_in = {one.reference: one.listed_in for one in annotations}
    labelled = Counter(posixpath.dirname(image) for image in reading.images if image in listed_in)
    takes_all = reading.options.blank_rows == "negative"
    bare = [one for one in reading.images if one not in listed_in and (takes_all or labelled[posixpath.dirname(one)])]
    if len(bare) > labelled.total() / 3 and not takes_all:
        raise Ambiguity(
            "ambiguous_blank_rows",
            f"{len(bare):,} images, such as {bare[0]}, have no YOLO label file, and {labelled.total():,} have one. "
            "They may show no object, or may not be labelled yet. Set `blank_rows`.",
            [{"blank_rows": "skip"}, {"blank_rows": "negative"}],
        )
    return [Annotation(f"{posixpath.dirname(one)}/", one, one, split=config.split_of(one)) for one in bare]


def _refuse_unnamed(numbers: list[str], reading: Reading) -> None:
    known = reading.known_classes
    if numbers and known and not any(map(str.isdecimal, known)):
        message = f"The added YOLO labels have numbers for classes, and the dataset has names, such as {min(known)!r}."
        raise Invalid("bad_label_file", f"{message} Add the data.yaml or classes.txt that names the numbers.")
