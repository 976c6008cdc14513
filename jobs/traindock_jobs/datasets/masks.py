"""Tell segmentation masks from photos.

A name is not enough: `mask/` may show face masks, and `shipping_label/` is black on white. So a group of files is taken
for masks by how it pairs with the other images, and by how it looks beside them.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

import numpy as np
from PIL import Image

from traindock_core.images import Decoded, Undecodable, decode

from .split_names import folder_split, split_within
from .tree import Tree, stem, suffix

_MASK_WORD = r"masks?|trimaps?|seg|segm|segmaps?|segmentations?(?:class|object)?|mattes?"
_NAMES_MASKS = re.compile(rf"(?:.*[\W_\d])?(?:{_MASK_WORD})(?:[\W_\d].*)?")
_NAMES_ANNOTATIONS = re.compile(r"(?:.*[\W_])?(gt|ground[\W_]?truths?|labels(?:tr|ts)?|annotations?)")
_NAMES_A_CLASS = re.compile(r"(no|non|not|un|with|without|face|wearing)[\W_]*(a[\W_])?mask.*")
# A photo's name with a word after it, as in `1_mask_2` and `1Mask`, or with a mask's word before it.
_EXTENDED = re.compile(r"(?P<photo>.+?)(?:[ ._-]|(?<=[\d)]))(?P<word>[a-z]+)(?:[ _-]?\d+)?")
_PREFIXED = re.compile(rf"(?P<word>{_MASK_WORD}|gt)[ _-](?P<photo>.+)")
_HOLDS_MASKS = re.compile(r"ground[\W_]?truths?|gt|masks?", re.IGNORECASE)
_HOLD_PHOTOS = ("images", "imgs", "img", "photos")
_LOOKED_AT = 8  # of each group of files
_MOST_GROUPS = 20
_FLAT_SHARE = 0.75


def find_masks(images: Sequence[str], tree: Tree) -> set[str]:
    """Return the images that are masks."""
    masks = _beside_photos(images, tree)
    return masks | _in_own_folders([path for path in images if path not in masks], tree)


def find_fault_masks(images: Sequence[str], known: Collection[str]) -> tuple[set[str], dict[str, str]]:
    """Return the masks among some images, and each photo's mask. `known` has those that were told by their looks.

    In MVTec AD, `test/crack/000.png` has `ground_truth/crack/000_mask.png`. Names repeat, so the folders count too.
    """
    wrapper = posixpath.commonpath(list(map(posixpath.dirname, images))) if images else ""
    filed = {path for path in images if any(map(_HOLDS_MASKS.fullmatch, path[len(wrapper) :].split("/")[:-1]))}
    masks = filed.union(known)
    photos: defaultdict[tuple[str, ...], dict[str | None, str]] = defaultdict(dict)
    for path in (path for path in images if path not in masks):
        photos[(*_other_folders(path), stem(path).lower())][folder_split(path)] = path
    pairs = {}
    for mask in sorted(masks):
        folders, name = _other_folders(mask), stem(mask).lower()
        by_split = photos.get((*folders, _divide(name)[1])) or photos.get((*folders, name), {})
        splits = [split] if (split := folder_split(mask)) else [None, "test", "validation", "train"]
        if photo := next(filter(None, map(by_split.get, splits)), None):
            pairs[photo] = mask
    return masks if filed.intersection(pairs.values()) else set(known), pairs


def _other_folders(path: str) -> list[str]:
    """Return the folders that a photo and its mask have in common."""
    names = path.lower().split("/")[:-1]
    return [one for one in names if not (_HOLDS_MASKS.fullmatch(one) or split_within(one) or one in _HOLD_PHOTOS)]


def _beside_photos(images: Sequence[str], tree: Tree) -> set[str]:
    """Return the masks that share a folder and a name with their photos, such as 1_mask.png, or 1.png beside 1.jpg."""
    namesakes: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for path in images:
        namesakes[posixpath.dirname(path), stem(path).lower()].append(path)
    groups: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)  # (word, extension) -> mask -> photo
    for (folder, name), paths in namesakes.items():
        word, photo_name = _divide(name)
        photos = namesakes.get((folder, photo_name), []) if word else []
        for path in paths if photos or len(paths) > 1 else ():
            groups[word if photos else "", suffix(path)][path] = next(one for one in photos + paths if one != path)
    masks: set[str] = set()
    for (word, _), pairs in sorted(groups.items(), key=lambda group: -len(group[1]))[:_MOST_GROUPS]:
        if _look_like_masks(list(pairs), list(pairs.values()), tree, by_name=bool(_NAMES_MASKS.fullmatch(word))):
            masks.update(pairs)
    # One that is named as a mask needs no photo of its name, as with mask_1.png beside img_1.png.
    named = {path for (_, name), paths in namesakes.items() if _NAMES_MASKS.fullmatch(name) for path in paths} - masks
    folders = set(map(posixpath.dirname, named))
    photos = [path for path in images if posixpath.dirname(path) in folders and path not in named and path not in masks]
    return masks | named if photos and _look_like_masks(sorted(named), photos, tree, by_name=False) else masks


def _in_own_folders(images: Sequence[str], tree: Tree) -> set[str]:
    """Return the masks that lie in a folder of their own, or in several folders of one name."""
    by_folder: defaultdict[str, list[str]] = defaultdict(list)
    for path in images:
        by_folder[posixpath.dirname(path)].append(path)
    wrapper = posixpath.commonpath(list(by_folder)) if by_folder else ""
    by_name: defaultdict[str, list[str]] = defaultdict(list)
    for folder, paths in by_folder.items():
        names = filter(None, folder.removeprefix(wrapper).lower().split("/"))
        # `cat GT` and `dog GT` are judged together, as their files may be numbered alike.
        for name in {match[1] if (match := _NAMES_ANNOTATIONS.fullmatch(name)) else name for name in names}:
            by_name[name] += paths
    has_face_masks = any(map(_NAMES_A_CLASS.fullmatch, by_name))
    masks: set[str] = set()
    # The smallest first, as a folder that is named for masks may hold the photos' folder too.
    for name, members in sorted(by_name.items(), key=lambda group: len(group[1])):
        is_named = bool(_NAMES_MASKS.fullmatch(name)) and not has_face_masks
        is_hinted = is_named or bool(_NAMES_ANNOTATIONS.fullmatch(name))
        # With no such name, only a folder that mirrors all the other images is suspect.
        if not is_hinted and (2 * len(members) != len(images) or len(by_folder) < 3 or split_within(name)):
            continue
        members = [path for path in members if path not in masks]
        taken = masks.union(members)
        photos = [path for path in images if path not in taken]
        is_paired = _are_paired(members, photos)
        if (
            photos
            and (is_paired or is_named)
            and _look_like_masks(members, photos, tree, by_name=is_named and is_paired)
        ):
            masks.update(members)
    return masks


def _divide(name: str) -> tuple[str, str]:
    """Return the word that marks a mask's name, and the name of its photo. The word is empty if there is none."""
    match = _PREFIXED.fullmatch(name) or _EXTENDED.fullmatch(name)
    return (match["word"], match["photo"]) if match else ("", name)


def _are_paired(masks: Sequence[str], photos: Sequence[str]) -> bool:
    """Return whether most masks have a photo of their name. Classes whose files are numbered alike have several."""
    of_photos = Counter(stem(path).lower() for path in photos)
    names = (stem(path).lower() for path in masks)
    of_masks = Counter(name if name in of_photos else _divide(name)[1] for name in names)
    return 2 * sum(0 < of_photos[name] <= count for name, count in of_masks.items()) > len(of_masks)


def _look_like_masks(masks: Sequence[str], photos: Sequence[str], tree: Tree, *, by_name: bool) -> bool:
    """Return whether the masks are flat and their photos are not. Less is asked of those that are named as masks."""
    if _most(masks, _is_flat, tree):
        return by_name or _most(photos, lambda decoded: not _is_flat(decoded), tree)
    return by_name and _most(masks, _is_grey, tree) and not _most(photos, _is_grey, tree)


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
    small = decoded.stored.resize((min(256, decoded.stored.width),) * 2, Image.Resampling.NEAREST)
    if decoded.format == "JPEG":  # which blurs a mask's edges, so only black and white can be told
        grey = np.asarray(small.convert("L"))
        return bool(np.mean((grey < 24) | (grey > 231)) > 0.9)
    pixels = np.asarray(small if decoded.samples is None else decoded.samples)
    has_few_colours = decoded.samples is None and small.getcolors(4)
    return bool(has_few_colours or small.width == 1 or np.mean(pixels[:, 1:] == pixels[:, :-1]) > _FLAT_SHARE)
