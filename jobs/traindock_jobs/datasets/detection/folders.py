"""Tell which folders are classes, and ask where that is in doubt."""

import re
from collections import defaultdict

from traindock_core.path_patterns import literal

from ..ambiguity import Ambiguity
from ..readers.paths import NEGATIVES, ClassFolder
from ..readers.reading import Reading
from ..split_names import split_named, split_within
from .folder_shape import find_class_folders

_UNLABELLED = re.compile(r"[\W_]*(no[\W_]?labels?|unlabell?ed|untagged|unannotated)[\W_]*(images|data)?", re.IGNORECASE)
_NUMBERED_PART = re.compile(r"(.*[\W_])?(images?|imgs?|part|shard|chunk|batch|fold)[\W_]*\d+", re.IGNORECASE)
# Any of these could be a class, but seldom is.
_DOUBTFUL = re.compile(
    r"[\W_]*(test(ing)?|val(id(ation)?)?|holdout|(to|single)?[\W_]?pred(ict(ions?)?)?|inference"
    r"|to[\W_]?(label|sort|do)|runs|unsorted|unclassified|uncategori[sz]ed|outputs?|thumb(nail)?s|augmented|backup|tmp"
    r"|(?-i:[Aa]ll)|originals|docs?|documentation|readme|assets|static|figures|figs|plots|results|samples|examples|previews?)"
    r"[\W_]*(set|data|images|imgs|photos)?[\W_]*\d*",
    re.IGNORECASE,
)
_SHARE_COPIED = 0.9


def class_folders(reading: Reading) -> list[ClassFolder]:
    """Return the class folders, without those whose names say that their images have no label."""
    folders = find_class_folders(reading.images, reading.known_classes)
    labels = {one.label for one in folders} - {""}
    if reading.parent and len(labels) == 1 and split_named(*labels) and not labels & reading.known_classes:
        return []  # files that are added to one split, and have no class
    unlabelled = set(filter(_UNLABELLED.fullmatch, labels))
    unlabelled -= {label for label in labels if reading.options.multi_label and NEGATIVES.fullmatch(label)}
    if len(labels - unlabelled) < 2:
        return folders
    return [one for one in folders if one.label not in unlabelled or _is_kept(one, reading)]


def are_parts(folders: list[ClassFolder]) -> bool:
    """Return whether folders are numbered parts of one set of images, such as `images_1` and `images_2`."""
    return len(folders) > 1 and all(_NUMBERED_PART.fullmatch(one.label) for one in folders if one.label)


def find_collections(folders: list[ClassFolder], reading: Reading) -> list[ClassFolder]:
    """Return the folders, such as `all/`, that hold a copy of nearly every image of the other classes."""
    found, tree = [], reading.tree
    for split in {one.split for one in folders}:
        *others, largest = sorted((one for one in folders if one.split == split), key=lambda one: len(one.images))
        images = [image for one in others for image in one.images]
        if len(others) < 2 or len(largest.images) < _SHARE_COPIED * len(images) or _is_kept(largest, reading):
            continue
        by_size = defaultdict(list)
        for image in largest.images:
            by_size[tree.place(image)[1]].append(image)
        sample = images[:: max(1, len(images) // 20)]
        held = {hash(tree.read(one)) for size in {tree.place(one)[1] for one in sample} for one in by_size[size]}
        if sum(hash(tree.read(image)) in held for image in sample) >= _SHARE_COPIED * len(sample):
            found.append(largest)
    return found


def refuse_doubtful_folders(folders: list[ClassFolder], reading: Reading) -> None:
    """Raise `Ambiguity` if class folders have more than one plausible reading."""
    folders = [one for one in folders if one.label]
    if len(labels := sorted({one.label for one in folders})) < 2:
        return
    if are_parts(folders):
        message = f"The folders {labels[0]!r} to {labels[-1]!r} seem to be parts of one set of images, and not classes."
        proposals = [{"exclude": ",".join(other for other in labels if other != one)} for one in labels[:5]]
        raise Ambiguity("no_labels", message, proposals, is_open=True)
    _refuse_doubtful_names(folders, reading)
    _refuse_two_levels(folders)
    _refuse_splits_in_names(folders)


def _is_kept(folder: ClassFolder, reading: Reading) -> bool:
    return folder.label in reading.known_classes or not reading.inventory.kept.isdisjoint(folder.images)


def _refuse_doubtful_names(folders: list[ClassFolder], reading: Reading) -> None:
    """Refuse a folder such as `test/` or `docs/` among the class folders, or beside the folder that holds them."""
    held_out = {one.label for one in folders if one.split not in ("", "train")}
    trained = [one for one in folders if one.split in ("", "train")]
    named = [one for one in trained if _DOUBTFUL.fullmatch(one.label) and one.label not in held_out]
    doubtful = [one.path for one in named if not _is_kept(one, reading)]
    if doubtful and sum(len(one.subfolders) for one in trained if one.path not in doubtful) > 1:
        message = f"The folder {doubtful[0]}/ lies among class folders, but its name suggests images with no label."
        proposals = [{"exclude": ",".join(map(literal, doubtful))}, {"layout": "folders"}]
        raise Ambiguity("ambiguous_layout", message, proposals)


def _refuse_two_levels(folders: list[ClassFolder]) -> None:
    """Refuse class folders that are themselves divided, as species are into diseases."""
    below: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    for one in folders:
        below[one.label] |= {
            tuple(name for name in path.split("/") if name and not split_within(name)) for path in one.subfolders
        }
    divided = {label: inner - {()} for label, inner in below.items() if len(inner - {()}) > 1}
    holders = [label for label, inner in divided.items() if len(below.keys() & {one[0] for one in inner}) > 1]
    if not divided or not (holders or len(divided) > 1 or all(() not in inner for inner in below.values())):
        return
    outer = next(one for one in folders if one.label == (holders or list(divided))[0])
    first, second = ("/".join(names) for names in sorted(divided[outer.label])[:2])
    patterns, inner_names = ["{label}/*"], {one[0] for inner in below.values() for one in inner if one}
    if {len(one) for inner in below.values() for one in inner} == {1}:
        patterns = ["{label}/{label}/*", "{label}/*/*", "*/{label}/*"]
        # A level of numbered folders, where the other is worded or has fewer names, is of patients or videos.
        if _are_numbered(inner_names) and (len(inner_names) > len(below) or not _are_numbered(set(below))):
            patterns = ["{label}/{group}/*", patterns[2], patterns[0]]
        elif _are_numbered(set(below)):
            patterns = ["{group}/{label}/*", patterns[1], patterns[0]]
        if outer.split and split_within(outer.path.rpartition("/")[0].rpartition("/")[2]):
            patterns = [f"{{split}}/{pattern}" for pattern in patterns]
    proposals = [{"exclude": literal(outer.path)}] if holders else []
    raise Ambiguity(
        "ambiguous_layout",
        f"There are two levels of folders, such as {outer.path}/{first}/ and {outer.path}/{second}/. "
        "The class could be either level, or both.",
        [*proposals, *({"label_pattern": pattern} for pattern in patterns), {"layout": "folders"}],
    )


def _refuse_splits_in_names(folders: list[ClassFolder]) -> None:
    """Refuse class folders whose files are named for their splits, such as train_1.jpg and test_2.jpg."""
    names = (image.rpartition("/")[2] for one in folders for image in one.images)
    starts = {re.split(r"[^A-Za-z]", name, maxsplit=1)[0] for name in names}
    splits = set(map(split_named, starts))
    if None not in splits and "train" in splits and len(splits) > 1 and not any(one.split for one in folders):
        proposals = [{"label_pattern": f"{{label}}/{{split}}{end}"} for end in ("_*", "-*", "[0-9]*")]
        message = f"The images' names start with {' and '.join(sorted(starts))}, which may be their splits."
        raise Ambiguity("ambiguous_splits", message, [*proposals, {"layout": "folders"}])


def _are_numbered(names: set[str]) -> bool:
    return all(re.search(r"\d", name) for name in names)
