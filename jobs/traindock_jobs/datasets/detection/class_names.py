"""Find the file that gives names to numbered or coded classes."""

import posixpath
import re
from collections import Counter
from dataclasses import replace

from traindock_core.class_names import unpadded
from traindock_core.errors import Invalid
from traindock_core.path_patterns import literal

from ..ambiguity import Ambiguity
from ..readers.class_names import read_names
from ..readers.reading import LISTS, SHEETS, Reading, named_files
from ..readers.tables import Table, plain
from ..samples import Sample, classes_of
from ..tree import stem, suffix

_LIST_OF_NAMES = re.compile(
    r"classes|(class|label)?names|labels|categories|synsets?(words)?|words|locsynsetmapping|label(map|labels)"
)
_MAP_OF_NAMES = re.compile(r"class|label|name|categor|synset|map|^meta|^data|info", re.IGNORECASE)
_MOST_BYTES = 8 << 20


def with_found_names(samples: list[Sample], reading: Reading) -> tuple[list[Sample], list[str], str | None]:
    """Return the samples with their labels named, the classes that the file of names declares, and that file."""
    labels, stated = classes_of(samples), reading.options.class_names
    for path in named_files(stated, sorted(reading.tree.paths)) if stated else _likely_files(samples, labels, reading):
        try:
            if not (names := read_names(path, labels, reading, are_folders=not samples[0].origin)):
                continue
            if odd := next((one for one in samples if one.label and not names.get(unpadded(one.label))), None):
                message = f"{odd.origin or odd.path} has the label {odd.label}, which {path} does not name."
                raise Invalid("bad_label_file", message)
        except Invalid as error:
            raise Ambiguity(error.code, error.message, [] if stated else [{"exclude": literal(path)}]) from None
        # ImageNet has two classes called crane. They stay two.
        used = Counter(names[key] for key in set(map(unpadded, labels)))
        names = {key: f"{name} ({key})" if used[name] > 1 else name for key, name in names.items()}
        reading.roles[path] = "names", "a name for each class's number or code"
        declared = list(filter(None, names.values())) if len(names) <= 2 * used.total() else []  # not all of WordNet
        return [replace(one, label=one.label and names[unpadded(one.label)]) for one in samples], declared, path
    if stated:
        message = f"`class_names` is {stated!r}, and no file of that name has names for labels such as {min(labels)!r}."
        raise Invalid("bad_label_file", message)
    return samples, [], None


def is_names_file(table: Table, reading: Reading) -> bool:
    """Its `1 cat` also reads as a label for 1.jpg, but it has too few lines to be the images' labels."""
    if stated := reading.options.class_names:
        return bool(named_files(stated, [table.path]))
    is_short = len(table.rows) <= len(reading.images) / 2 and not reading.options.labels
    is_map = _MAP_OF_NAMES.search(stem(table.path)) and min(map(len, table.values)) == len(table.rows)
    is_named_so = _is_list_of_names(table.path) or (is_map and not reading.parent)
    return is_short and bool(is_named_so) and all(map(str.isdecimal, table.values[table.file_column]))


def has_list_of_names(label_file: str, reading: Reading) -> bool:
    """Return whether some other file is stated to name the classes, or is called so."""
    others = (path for path in reading.inventory.others if path != label_file)
    return bool(reading.options.class_names) or any(map(_is_list_of_names, others))


def _likely_files(samples: list[Sample], labels: set[str], reading: Reading) -> list[str]:
    """Return the list of names that is nearest to the labels, and then any other file whose name suggests names."""
    near, is_coded = samples[-1].listed_in or samples[-1].path, all(re.search(r"\d", label) for label in labels)
    lists = [path for path in reading.inventory.with_suffix(".txt", ".names") if _is_list_of_names(path)]
    lists = [path for path in lists if path not in reading.roles and reading.tree.read(path).strip()]
    lists.sort(key=lambda path: -len(posixpath.commonprefix([path, near])))
    maps = [
        path for path in reading.unused_files(".json", ".yaml", ".yml", *SHEETS) if _MAP_OF_NAMES.search(stem(path))
    ]
    maps += [path for path in reading.inventory.with_suffix(".md") if reading.tree.start_of(path).startswith(b"---")]
    maps = [path for path in maps if reading.tree.place(path)[1] < _MOST_BYTES]
    return lists[:1] + maps if is_coded else lists[:1] * (suffix(near) in LISTS)


def _is_list_of_names(path: str) -> bool:
    return suffix(path) == ".names" or (suffix(path) == ".txt" and bool(_LIST_OF_NAMES.fullmatch(plain(stem(path)))))
