"""Read the files that put images in splits without labelling them, such as `test.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from traindock_core.errors import Invalid
from traindock_core.path_patterns import literal

from ..refusal import Refusal
from ..split_names import joins_train_and_validation, split_named, split_of_list, split_within
from ..tree import stem, suffix
from .listings import listing
from .reading import TABLES, Reading
from .table_splits import row_splits, split_columns
from .tables import holds_made_up_labels

Listed = dict[str, dict[str, str]]  # image -> split -> the file that lists it there
_Row = tuple[str, str, str]  # origin, reference and split

_NAMED_FOR_SPLITS = re.compile(r"split|partition|setid", re.IGNORECASE)
_CUB_FLAGS = {"1": "train", "0": "test"}  # of train_test_split.txt, as CUB-200 and NABirds define it


def read_split_files(reading: Reading, *, needed: bool) -> Listed:
    """Return the splits that the unused files give. Unless they are `needed`, one that is ambiguous is passed over."""
    listed: Listed = defaultdict(dict)
    paths = [path for path in reading.unused_files(*TABLES) if not holds_made_up_labels(path, reading)]
    for path in sorted(paths, key=lambda path: joins_train_and_validation(stem(path))):
        gives_way = joins_train_and_validation(stem(path))
        try:
            rows = list(_rows(path, reading))
            for origin, reference, split in rows:
                image = reading.find(reference, path, split, origin)
                if image and not (gives_way and image in listed):
                    listed[image][split] = path
        except Invalid as error:
            if needed:
                raise Refusal(error.code, error.message, [{"exclude": literal(path)}]) from None
            reading.set_aside(path, "unused_label_file")
        else:
            if rows:
                splits = dict.fromkeys(split for *_, split in rows)
                reading.roles[path] = "splits", "by the file's name" if len(splits) == 1 else "one for each image"
    return listed


def is_named_for_splits(path: str) -> bool:
    """Return whether a file's name says that it gives splits, as `splits.json`, `setid.mat` and `val_idx.csv` do."""
    has_positions = split_within(stem(path)) and re.search(r"ind(ex|ices)|idx", stem(path), re.IGNORECASE)
    return bool(has_positions or _NAMED_FOR_SPLITS.search(stem(path)))


def are_numbered_splits(path: str, values: set[str]) -> bool:
    """Return whether a file's values are splits by number, as CelebA's are, and neither labels nor one split's."""
    is_of_one_split = split_within(stem(path)) and "partition" not in stem(path).lower()
    return is_named_for_splits(path) and not is_of_one_split and values <= {"0", "1", "2"}


def _rows(path: str, reading: Reading) -> Iterator[_Row]:
    if suffix(path) == ".txt" and is_named_for_splits(path) and (rows := _by_id(path, reading)):
        yield from rows
        return
    table = listing(path, reading)
    references = table.column(table.file_column) if table else []
    if not table or sum(map(reading.finder.knows, references)) <= len(references) / 2:
        return
    if columns := split_columns(table, None):
        splits = row_splits(table, columns, reading)
    elif (split := split_of_list(stem(path))) and not are_numbered_splits(path, set(table.column(-1))):
        splits = [split] * len(references)
    else:
        return
    yield from zip((table.origin(line) for line, _ in table.rows), references, splits, strict=True)


def _by_id(path: str, reading: Reading) -> list[_Row]:
    """Return the rows of a file of ids and splits, where `images.txt` beside it gives each id's image."""
    pairs = {line: text.split() for line, text in enumerate(reading.text(path).splitlines(), 1) if text}
    flags = _CUB_FLAGS if stem(path).lower() == "train_test_split" else {}
    if not all(len(pair) == 2 and (pair[1] in flags or split_named(pair[1])) for pair in pairs.values()):
        return []
    index_path = path.removesuffix(path.rpartition("/")[2]) + "images.txt"
    lines = reading.text(index_path).splitlines() if index_path in reading.tree.paths else []
    index = dict(pair for line in lines if len(pair := line.strip().split(maxsplit=1)) == 2)
    rows = [
        (f"{path} line {line}", index.get(key, key), flags.get(value) or split_named(value) or "")
        for line, (key, value) in pairs.items()
    ]
    if sum(reading.finder.knows(reference) for _, reference, _ in rows) <= len(rows) / 2:
        return []
    if index:
        reading.roles[index_path] = "splits", "the image that each id stands for"
    return rows
