"""Tell segmentation masks from photos.

A name is not enough, as `mask/` and `1_mask.jpg` may show people in face masks. So a mask must also be made of a few
flat colours, or be grey and lie beside the photo of its name.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from PIL import Image

from traindock_core.images import Decoded, Undecodable, decode

from .tree import Tree, stem

_WORD = r"masks?|trimaps?|seg|segm|segmentations?|segmaps?|gt|ground[\W_]?truths?|labels?|annotations?|matte"
_MARKED_FILE = re.compile(rf"(?P<photo>.+?)[ ._-](?:{_WORD})(?:[ _-]?\d+)?|(?:{_WORD})[ _-](?P<after>.+)")
_MARKED_FOLDER = re.compile(rf"(.*[\W_])?({_WORD}|segmentation(class|object))([\W_].*|tr|ts)?")
_NAMES_A_CLASS = re.compile(r"(no|non|not|un|with|without|face|wearing)[\W_]*(a[\W_])?mask.*")
_LOOKED_AT = 8  # of each group of files
_MASK_COLOURS = 32
_FLAT_SHARE = 0.9


def find_masks(images: Sequence[str], tree: Tree) -> set[str]:
    """Return the images that are masks."""
    names = set(map(posixpath.dirname, images))
    wrapper = posixpath.commonpath(list(names)) if names else ""
    folders = {folder: _mask_folder(folder.removeprefix(wrapper).lstrip("/")) for folder in names}
    has_face_masks = any(
        _NAMES_A_CLASS.fullmatch(name) for folder in names for name in folder.removeprefix(wrapper).lower().split("/")
    )
    marked: defaultdict[str, dict[str, str]] = defaultdict(dict)  # group -> path -> the stem of its photo
    photos = []
    for path in images:
        folder, name = posixpath.dirname(path), stem(path).lower()
        match = _MARKED_FILE.fullmatch(name)
        if match or folders[folder]:
            group = f"{folders[folder]}/" if folders[folder] else folder
            marked[group][path] = match["photo"] or match["after"] if match else name
        else:
            photos.append(path)
    if not marked or not photos:
        return set()
    places = {(posixpath.dirname(path), stem(path).lower()) for path in photos}
    photo_stems = Counter(stem(path).lower() for path in photos)
    mask_stems = Counter(name for members in marked.values() for name in members.values())
    # Among drawings, flatness says nothing. There, each photo of a mask's name must have its mask.
    pairs = [(count, photo_stems[name]) for name, count in mask_stems.items()]
    are_paired = 2 * sum(0 < of_photos <= of_masks for of_masks, of_photos in pairs) > len(pairs)
    flatness_tells = (are_paired and not has_face_masks) or not _most(photos, _is_flat, tree)
    masks: set[str] = set()
    for members in marked.values():
        beside = [path for path, name in members.items() if (posixpath.dirname(path), name) in places]
        if flatness_tells and _most(list(members), _is_flat, tree):
            masks.update(members)
        elif _most(beside, lambda decoded: _is_flat(decoded) or _is_grey(decoded), tree):
            masks.update(beside)
    return masks


def _mask_folder(folder: str) -> str:
    """Return the innermost folder on this path that is named for masks, or ""."""
    while folder and not _MARKED_FOLDER.fullmatch(posixpath.basename(folder).lower()):
        folder = posixpath.dirname(folder)
    return "" if _NAMES_A_CLASS.fullmatch(posixpath.basename(folder).lower()) else folder


def _most(paths: Sequence[str], test: Callable[[Decoded], bool], tree: Tree) -> bool:
    """Return whether most of a sample of the images pass the test."""
    sample, passed = paths[:: max(1, len(paths) // _LOOKED_AT)], 0
    for path in sample:
        with suppress(Undecodable):
            passed += test(decode(tree.read(path), at_least=128, max_pixels=tree.settings.max_pixels))
    return 2 * passed > len(sample)


def _is_grey(decoded: Decoded) -> bool:
    return not np.ptp(np.asarray(decoded.stored.resize((32, 32))), axis=-1).any()


def _is_flat(decoded: Decoded) -> bool:
    small = decoded.stored.resize((min(128, decoded.stored.width),) * 2, Image.Resampling.NEAREST)
    if decoded.format == "JPEG":  # which blurs a mask's edges, so only black and white can be told
        grey = np.asarray(small.convert("L"))
        return bool(np.mean((grey < 24) | (grey > 231)) > _FLAT_SHARE)
    pixels = np.asarray(small)
    like_neighbours = np.mean((pixels[:, 1:] == pixels[:, :-1]).all(axis=-1)) if small.width > 1 else 1
    return bool(small.getcolors(4) or (small.getcolors(_MASK_COLOURS) and like_neighbours > _FLAT_SHARE))
