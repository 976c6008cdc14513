"""Decoding every image once, so that none can fail later, and placing or cutting out the boxes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from typing import Any

from PIL import Image

from traindock_core.colour_profiles import srgb_transform
from traindock_core.entities import IngestOptions
from traindock_core.entities.ingest_options import parse_pixel_range
from traindock_core.host.cpus import usable_cores
from traindock_core.images import Decoded, TooManyPixels, Undecodable, decode
from traindock_core.preprocessing import PixelRange

from .box_placing import locate_box, place_boxes
from .findings import Findings
from .fingerprints import DECODED_SIDE, Fingerprint, fingerprint_of
from .limits import past_limit
from .pixel_scale import Levels, choose_range, measure, note_flat_images
from .samples import Box, Picture, Sample, classes_of, photo_of
from .tree import Place, Tree

_FILES_A_TASK = 16
_TASKS_AT_ONCE = 256
_SMALLEST_CROP = 2

_Edges = tuple[int, int, int, int]


@dataclass
class _Inspected:
    pictures: list[Picture] = field(default_factory=list)
    findings: Findings = field(default_factory=Findings)
    deep: dict[str, Levels] = field(default_factory=dict)  # the images that wait for the dataset's scale


def inspect_all(
    samples: Sequence[Sample], tree: Tree, options: IngestOptions
) -> tuple[list[Picture], PixelRange | None]:
    """Return the pictures that decode, and the range that those of more than 8 bits are scaled by."""
    by_file: defaultdict[str, list[Sample]] = defaultdict(list)
    for sample in samples:
        by_file[sample.path].append(sample)
    inspect = partial(_inspect, tree, options)
    pictures, deep = _in_threads(partial(inspect, None, True), [by_file[path] for path in sorted(by_file)], tree)
    if not deep:
        return pictures, None
    stated = options.pixel_range
    if pixel_range := parse_pixel_range(stated) if stated else choose_range(deep, tree.findings):
        note_flat_images(deep, pixel_range, tree.findings)
    scaled, _ = _in_threads(partial(inspect, pixel_range, False), [by_file[path] for path in deep], tree)
    return pictures + scaled, pixel_range


def _in_threads(
    inspect: Callable[[Sequence[list[Sample]]], _Inspected], files: list[list[Sample]], tree: Tree
) -> tuple[list[Picture], dict[str, Levels]]:
    tasks = [files[start : start + _FILES_A_TASK] for start in range(0, len(files), _FILES_A_TASK)]
    pictures: list[Picture] = []
    deep: dict[str, Levels] = {}
    with ThreadPoolExecutor(min(usable_cores(), 16)) as pool:
        for start in range(0, len(tasks), _TASKS_AT_ONCE):
            for found in pool.map(inspect, tasks[start : start + _TASKS_AT_ONCE]):
                pictures += found.pictures
                deep |= found.deep
                tree.findings.add(found.findings)
    return pictures, deep


def _inspect(
    tree: Tree, options: IngestOptions, pixel_range: PixelRange | None, defers_deep: bool, files: Sequence[list[Sample]]
) -> _Inspected:
    found = _Inspected()
    pictures, findings = found.pictures, found.findings
    for samples in files:
        path = samples[0].path
        data = tree.read(path)
        # A reduced JPEG still has every byte read, and so shows any damage.
        at_least = None if not options.has_boxes and any(sample.box for sample in samples) else DECODED_SIDE
        try:
            decoded = decode(data, at_least=at_least, max_pixels=tree.settings.max_pixels, pixel_range=pixel_range)
        except TooManyPixels as error:
            raise past_limit(tree.settings, "max_pixels", f"{path} is too large: {error}") from None
        except Undecodable as error:
            findings.note("unreadable_image", f"{path}: {error}")
            continue
        if defers_deep and decoded.samples is not None and (levels := measure(decoded.samples)):
            found.deep[path] = levels
            continue
        if options.has_boxes:
            if (boxes := place_boxes(decoded, samples, options, findings)) is not None:
                uncut = [replace(samples[0], box=None)]
                pictures.append(
                    _picture(uncut, path, tree.place(path), fingerprint_of(data, decoded)).with_boxes(boxes)
                )
            continue
        for split in dict.fromkeys(sample.split for sample in samples if not sample.box):
            whole = [sample for sample in samples if not sample.box and sample.split == split]
            pictures.append(_picture(whole, path, tree.place(path), fingerprint_of(data, decoded)))
        for sample in samples:
            if sample.box and (located := _locate(decoded, sample, sample.box, options, findings)):
                edges, frame = located
                crop, source = _cut(decoded, decoded.stored, edges, frame), decoded.source or decoded.stored
                if srgb_transform(decoded.profile, source.mode):  # each model decides whether to apply it
                    encoded = _encoded(_cut(decoded, source, edges, frame), decoded.format, icc_profile=decoded.profile)
                else:
                    encoded = _encoded(crop, decoded.format)
                name = f"{path}#{','.join(map(str, edges))}"
                fingerprint = fingerprint_of(encoded, Decoded(crop, crop.size, 1, decoded.format))
                pictures.append(_picture([sample], name, tree.store([encoded]), fingerprint))
    return found


def _picture(samples: Sequence[Sample], name: str, place: Place, fingerprint: Fingerprint) -> Picture:
    sample = samples[0]
    return Picture(
        name=sample.name or name,
        photo=sample.path if sample.box else photo_of(sample.name),
        group=sample.group,
        is_labelled_by_path=not sample.origin,
        labelled_by=sample.labelled_by,
        labels=tuple(sorted(classes_of(samples))),
        split=sample.split,
        place=place,
        fingerprint=fingerprint,
    )


def _locate(
    decoded: Decoded, sample: Sample, box: Box, options: IngestOptions, findings: Findings
) -> tuple[_Edges, str | None] | None:
    """Return a crop's edges in pixels, and the frame that they are in."""
    where = f"{sample.path} ({sample.origin})"
    try:
        shares, frame = locate_box(decoded, box, where, options, findings)
    except ValueError as error:
        findings.note("unusable_box", f"{where}: {error}")
        return None
    size = decoded.stored_size if frame == "stored" else decoded.size
    left, top, right, bottom = (round(min(max(edge, 0), 1) * size[at % 2]) for at, edge in enumerate(shares))
    if min(right - left, bottom - top) < _SMALLEST_CROP:
        findings.note("unusable_box", f"{where}: under {_SMALLEST_CROP} px of it lie in the image")
        return None
    return (left, top, right, bottom), frame


def _cut(decoded: Decoded, image: Image.Image, edges: _Edges, frame: str | None) -> Image.Image:
    return decoded.upright(image.crop(edges)) if frame == "stored" else decoded.upright(image).crop(edges)


def _encoded(crop: Image.Image, source_format: str, **metadata: Any) -> bytes:
    file = BytesIO()
    if source_format in ("JPEG", "MPO"):
        crop.save(file, "JPEG", quality=95, subsampling=0, **metadata)
    elif crop.mode == "CMYK":  # which PNG cannot hold
        crop.save(file, "TIFF", compression="tiff_adobe_deflate", **metadata)
    else:
        crop.save(file, "PNG", compress_level=1, **metadata)
    return file.getvalue()
