"""Find the files that put images in splits without labelling them, such as `test.txt`."""

import re
from collections import defaultdict

from traindock_core.errors import Invalid
from traindock_core.path_patterns import literal
from traindock_core.wording import some_of

from ..ambiguity import Ambiguity
from ..readers.annotations import UNASSIGNED
from ..readers.reading import TABLES, Reading
from ..readers.splits import Listed, own_split, with_splits
from ..readers.tables import Table, row_splits
from ..samples import Sample
from ..split_names import joins_train_and_validation, split_named, split_of_list, split_within
from ..tree import stem, suffix
from .split_columns import split_columns
from .tables import holds_made_up_labels, listing, names_mostly_images

_NAMED_FOR_SPLITS = re.compile(r"split|partition|setid", re.IGNORECASE)
_CUB_FLAGS = {"1": "train", "0": "test"}  # of train_test_split.txt, as CUB-200 and NABirds define it


def with_found_splits(samples: list[Sample], layout: str, reading: Reading) -> list[Sample]:
    """Return the samples in their splits, by the unused files too. One that is not needed may be ambiguous."""
    listed: Listed = defaultdict(dict)
    paths = [path for path in reading.unused_files(*TABLES) if not holds_made_up_labels(path, reading)]
    for path in sorted(paths, key=lambda path: joins_train_and_validation(stem(path))):
        try:
            _read(path, listed, reading)
        except Invalid as error:
            if not all(map(own_split, samples)):
                raise Ambiguity(error.code, error.message, [{"exclude": literal(path)}], is_open=True) from None
            reading.set_aside(path, "unused_label_file")
    kept = with_splits(samples, listed, reading)
    if listed and not reading.is_stated and 2 * len({one.path for one in kept}) < len({one.path for one in samples}):
        files = sorted({path for lists in listed.values() for path in lists.values()})
        message = f"The splits in {some_of(files, 6)} leave out most of the labelled images."
        raise Ambiguity("ambiguous_splits", message, [{"layout": layout}, {"exclude": ",".join(map(literal, files))}])
    return kept


def is_named_for_splits(path: str) -> bool:
    """Return whether a file's name says that it gives splits, as `splits.json`, `setid.mat` and `val_idx.csv` do."""
    has_positions = split_within(stem(path)) and re.search(r"ind(ex|ices)|idx", stem(path), re.IGNORECASE)
    return bool(has_positions or _NAMED_FOR_SPLITS.search(stem(path)))


def are_numbered_splits(table: Table) -> bool:
    """Return whether a table's values are splits by number, as CelebA's are, and neither labels nor one split's."""
    is_of_one_split = split_within(stem(table.path)) and "partition" not in stem(table.path).lower()
    are_numbers = len(table.names) == 2 and table.values[-1] <= {"0", "1", "2"}
    return is_named_for_splits(table.path) and not is_of_one_split and are_numbers


def _read(path: str, listed: Listed, reading: Reading) -> None:
    table = _by_id(path, reading) or listing(path, reading)
    if not table or not names_mostly_images(table, reading):
        return
    if columns := split_columns(table):
        splits = list(row_splits(table, columns))
    elif (named := split_of_list(stem(path))) and not are_numbered_splits(table):
        splits = [named] * len(table.rows)
    else:
        return
    gives_way = joins_train_and_validation(stem(path))
    for (line, cells), stated in zip(table.rows, splits, strict=True):
        reference, split = cells[table.file_column], stated.replace(UNASSIGNED, "train")
        if stated == UNASSIGNED:
            reading.findings.note("guessed_split", table.origin(line))
        if (image := reading.finder.find(reference, path, split)) and not (gives_way and image in listed):
            listed[image][split] = path
        elif not image and not reading.inventory.mask_finder.knows(reference):
            reading.findings.note("missing_file", f"{reference} ({table.origin(line)})")
    reading.roles[path] = "splits", "one for each image" if len(set(splits)) > 1 else "by the file's name"


def _by_id(path: str, reading: Reading) -> Table | None:
    """Return the table of a file of ids and splits, where `images.txt` beside it gives each id's image."""
    if suffix(path) != ".txt" or not is_named_for_splits(path):
        return None
    pairs = {line: text.split() for line, text in enumerate(reading.text(path).splitlines(), 1) if text}
    flags = _CUB_FLAGS if stem(path).lower() == "train_test_split" else {}
    if not pairs or not all(len(pair) == 2 and (pair[1] in flags or split_named(pair[1])) for pair in pairs.values()):
        return None
    index_path = path.removesuffix(path.rpartition("/")[2]) + "images.txt"
    lines = reading.text(index_path).splitlines() if index_path in reading.tree.paths else []
    if index := dict(pair for line in lines if len(pair := line.strip().split(maxsplit=1)) == 2):
        reading.roles[index_path] = "splits", "the image that each id stands for"
    rows = [(line, [index.get(key, key), flags.get(value, value)]) for line, (key, value) in pairs.items()]
    return Table(path, ["file", "split"], rows, 0)
