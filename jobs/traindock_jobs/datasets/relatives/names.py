"""Read from a file's name which clip, patient or original photo it comes from."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence

_LONGEST_PATH = 300  # of a longer one, only the end is read, which bounds the time that a pattern takes
_EXTENSION = re.compile(r"\.\w{3,4}(#[\d,]+)?$")  # a crop has its edges after it
_START, _END, _GAP = r"(?<![a-z])", r"(?![a-z])", r"[ _.-]{0,3}"
_ROBOFLOW = re.compile(r"(.+?)(?:_(?:jpe?g|png|bmp|webp|tiff?|heic))?\.rf\.[0-9a-z]{8,}(?:[._].*)?")
# A year alone is no number, and a date may have its time after it.
_NAME, _NUMBER = r"(?<![^/])", rf"{_GAP}(?:id|no)?{_GAP}[a-z]?(?!20\d\d[_.-])\d++(?:[_-]\d{{6}}(?!\d))?+"
# The widest kind of source comes first. `person_7` may be one photo of a person, so it needs a second number.
_SOURCES = tuple(
    re.compile(_NAME + pattern)
    for pattern in (
        rf"([^/]*?{_START}patient{_NUMBER}).",
        rf"([^/]*?{_START}(?:subject|participant|person|study|case|lesion|specimen|slide){_NUMBER}).+\d",
        rf"([^/]+[_.-](?:mp4|mov|avi|mkv|webm|mpg|m4v|wmv|gif)){_END}.*\d",
        rf"([^/]*[^\W_]){_GAP}{_START}(?:frame|frm){_GAP}\d",
        rf"([^/\d]*\d[^/]*)/(?:frames?/)?(?:frame|frm){_GAP}\d",
        rf"([^/]*?{_START}(?:clip|video|vid|movie|seq|sequence|burst){_NUMBER}).+\d",
    )
)
_CHANGES = (
    "aug|augment(?:ed|ation)?|[hv]?flip(?:ped)?(?:[hv]|lr|ud)?|mirror(?:ed)?|rot|rotat(?:ed?|ion)|bright(?:ness|ened|er)?"
    "|dark(?:ened|er)?|blur(?:red)?|nois[ey]|zoom(?:ed)?|shift(?:ed)?|shear(?:ed)?|contrast|crop(?:ped)?|patch|tile"
    "|slice|copy|edited|orig(?:inal)?"
)
_CHANGE_AFTER = re.compile(rf"(.*?[^ _.-])[ _.-]+(?:{_CHANGES})(?:[ _.()\d-]|{_CHANGES})*+")
_CHANGE_BEFORE = re.compile(rf"(?:(?:{_CHANGES})\d*[ _.-]+|copy of )+(.+)")
_ID_AND_COUNTER = re.compile(r"(.+)[ _.-](\d{1,6})")
_LEAST_SERIES = 4


def groups_in_names(names: Sequence[str], classes: Sequence[tuple[str, ...]]) -> list[str]:
    """Return the group that each name gives, or "". A plain counter, as in IMG_0001.jpg or cat.12.jpg, gives none.

    `classes` has each image's labels.
    """
    paths = [_EXTENSION.sub("", name.casefold()[-_LONGEST_PATH:]) for name in names]
    labels = {label.casefold() for own in set(classes) for label in own}
    known, derived = set(paths), [_original_of(path) for path in paths]
    # `floor_tile_3` is a counter, unless there is a `floor`.
    originals = {one for one in derived if one and (one in known or re.search(r"\d[^/]*$", one))}
    originals -= {one for one in originals if one.rpartition("/")[2] in labels}
    return [
        _source_of(path, labels) or next((one for one in (original, path) if one in originals), series)
        for path, original, series in zip(paths, derived, _series_of(paths, classes), strict=True)
    ]


def _series_of(paths: Sequence[str], classes: Sequence[Hashable]) -> list[str]:
    """Return the id before each name's counter, as in P001_2, where the counter starts again for each of many ids."""
    families: defaultdict[str, list[tuple[int, str, str]]] = defaultdict(list)
    for at, path in enumerate(paths):
        if (found := _ID_AND_COUNTER.fullmatch(path.rpartition("/")[2])) and re.search(r"\d", found[1]):
            families[re.sub(r"[^\W_]+", "#", found[1])].append((at, found[1], found[2]))
    series, class_sizes = [""] * len(paths), Counter(classes)
    for members in families.values():
        sizes = Counter(id for _, id, _ in members)
        if sum(size > 1 for size in sizes.values()) < _LEAST_SERIES or 2 * len({n for *_, n in members}) > len(members):
            continue
        # An id that has much of a class is the class's own code, or its camera.
        in_class = Counter((id, classes[at]) for at, id, _ in members)
        broad = {id for (id, labels), count in in_class.items() if count > 1 and 3 * count > class_sizes[labels]}
        for at, id, _ in members:
            series[at] = "" if id in broad else id
    return series


def _source_of(path: str, labels: Collection[str]) -> str:
    """Return the clip or the patient in a path, or else the photo that Roboflow has made it from."""
    folder, slash, name = path.rpartition("/")
    exported = _ROBOFLOW.fullmatch(name)
    path = folder + slash + exported[1] if exported else path
    for pattern in _SOURCES:
        if (found := pattern.search(path)) and found[1] not in labels:
            return found[1]
    return exported[1] if exported else ""


def _original_of(path: str) -> str:
    """Return the path without the words that say how a copy was changed, or "" if it has none."""
    folder, slash, name = path.rpartition("/")
    found = _CHANGE_AFTER.fullmatch(name) or _CHANGE_BEFORE.fullmatch(name)
    return folder + slash + found[1] if found else ""
