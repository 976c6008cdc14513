"""Pascal VOC: an XML file for each image. Each box becomes a crop or, with `multi_label`, labels its image."""

import posixpath
import re
from collections.abc import Iterator
from xml.etree import ElementTree

from ..roles import set_aside
from ..samples import Box, Sample
from ..split_names import split_named
from ..tree import stem, suffix
from .entries import describe_boxes
from .reading import Reading


def read(reading: Reading) -> list[Sample]:
    files = [
        path for path in reading.label_files(".xml") if b"annotation" in reading.tree.read(path).replace(b"\0", b"")
    ]
    listed = _split_lists(reading) if files else {}
    samples: list[Sample] = []
    for path in files:
        try:
            root = parse_xml(path, reading)
        except ElementTree.ParseError as error:
            reading.set_aside(path, "unreadable_annotation", f"{path}: {error}")
            continue
        if root.find("object") is None and not (reading.is_multi_label and root.tag == "annotation"):
            continue
        reading.roles[path] = "labels", f"Pascal VOC, {describe_boxes(reading)}"
        # The XML file's own name is the surer: <filename> goes stale when images are renamed. Its extension does not.
        stated = root.findtext("filename") or stem(path)
        reference = next(filter(reading.finder.knows, (stem(path) + suffix(stated.strip()), stem(path))), stated)
        if not (image := reading.find(reference, path, reading.finder.split_around(path), path)):
            continue
        splits = _splits_of(path, listed) if listed else {""}
        if not splits:
            reading.set_aside(image, "outside_splits")
        for split in sorted(splits):
            samples += (_names if reading.is_multi_label else _objects)(root, path, image, split, reading)
    for path in reading.unused_files(".txt") if samples else ():
        if re.search(r"(^|/)imagesets/", path, re.IGNORECASE):  # VOC's lists for each class and for other tasks
            reading.roles[path] = set_aside("adds_nothing")
    return samples


def parse_xml(path: str, reading: Reading) -> ElementTree.Element:
    """Return an XML file's root, or raise `ParseError`. No external entity is fetched."""
    # Decoded here, since the parser knows no multi-byte encoding.
    return ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*\?>", "", reading.text(path)))


def _split_lists(reading: Reading) -> dict[tuple[str, str], set[str]]:
    """(The folder that holds ImageSets, an image's stem) -> the names of the lists that it is in."""
    listed: dict[tuple[str, str], set[str]] = {}
    annotated = set(map(stem, reading.inventory.with_suffix(".xml")))
    for path in reading.inventory.with_suffix(".txt"):
        match = re.fullmatch(r"(.*?)imagesets/(main/)?[^/]+", path, re.IGNORECASE)
        if match and split_named(stem(path)):
            reading.roles[path] = "splits", "by the file's name"
            for line in filter(None, map(str.strip, reading.text(path).splitlines())):
                # One that has an annotation is reported with that.
                is_there = {line, stem(line)} & annotated or reading.finder.knows(line)
                if not is_there and (match[1], line) not in listed:
                    reading.findings.note("missing_file", f"{line} ({path})")
                for name in {line, stem(line)}:
                    listed.setdefault((match[1], name), set()).add(stem(path).lower())
    return listed


def _splits_of(path: str, listed: dict[tuple[str, str], set[str]]) -> set[str]:
    root = posixpath.dirname(posixpath.dirname(path))
    lists = listed.get((f"{root}/" if root else "", stem(path)), set())
    if any(split_named(name) == "validation" for name in lists):
        lists = lists - {"trainval"}
    return {split for name in lists if (split := split_named(name))}


def _names(root: ElementTree.Element, path: str, image: str, split: str, reading: Reading) -> Iterator[Sample]:
    names = [(thing.findtext("name") or "").strip() for thing in root.findall("object")]
    if "" in names:
        reading.set_aside(image, "unreadable_annotation", f"{path} object {names.index('') + 1}: it needs a name")
        return
    for name in dict.fromkeys(names or [""]):
        yield Sample(image, name, split, origin=path, listed_in=f"{posixpath.dirname(path)}/")


def _objects(root: ElementTree.Element, path: str, image: str, split: str, reading: Reading) -> Iterator[Sample]:
    try:
        width, height = (_number(root, f"size/{side}") for side in ("width", "height"))
    except ValueError:
        width = height = 0
    for number, thing in enumerate(root.findall("object"), 1):
        origin, label = f"{path} object {number}", (thing.findtext("name") or "").strip()
        try:
            left, top, right, bottom = (_number(thing, f"bndbox/{edge}") for edge in ("xmin", "ymin", "xmax", "ymax"))
        except ValueError:
            label = ""
        if label:
            # VOC counts pixels from 1, and includes both ends.
            box = Box(left - 1, top - 1, right, bottom, (width, height) if width and height else None)
            # Only its folder can name a split: the file itself is named after its image.
            yield Sample(image, label, split, box, origin, listed_in=f"{posixpath.dirname(path)}/")
        else:
            reading.set_aside(image, "unreadable_annotation", f"{origin}: it needs a name and a box of four numbers")


def _number(element: ElementTree.Element, path: str) -> float:
    return float((element.findtext(path) or "").replace(",", "."))
