"""Give each sample its group, such as its patient, which a made split must not divide."""

import re
from collections import defaultdict
from dataclasses import replace

from traindock_core.errors import Invalid

from ..samples import Sample
from .listings import listing
from .reading import TABLES, Reading
from .table_shape import plain


def with_groups(samples: list[Sample], reading: Reading) -> list[Sample]:
    """Return the samples with their groups from `group_column`, which any table that names images may have."""
    if wanted := reading.options.group_column:
        groups = _read_groups(wanted, reading)
        samples = [replace(sample, group=groups.get(sample.path, "")) for sample in samples]
        for sample in samples:
            if not sample.group:
                reading.findings.note("no_group", sample.path)
    elif reading.possible_group and not any(sample.split == "validation" or sample.group for sample in samples):
        reading.findings.note("possible_groups", reading.possible_group)
    splits: defaultdict[str, set[str]] = defaultdict(set)
    for sample in samples:
        if sample.group:
            splits[sample.group].add(sample.split)
    for group, sides in sorted(splits.items()):
        if len(sides) > 1:
            reading.findings.note("group_in_two_splits", f"{group} ({', '.join(sorted(sides))})")
    return samples


def _read_groups(wanted: str, reading: Reading) -> dict[str, str]:
    groups: dict[str, str] = {}
    headers: dict[str, None] = {}
    for path in reading.inventory.with_suffix(*TABLES):
        if not (table := listing(path, reading)):
            continue
        headers |= dict.fromkeys(table.names)
        if plain(wanted) not in (names := list(map(plain, table.names))):
            continue
        index, split = names.index(plain(wanted)), reading.finder.split_of_label_file(path)
        for _, cells in table.rows:
            if image := reading.finder.find(cells[table.file_column], path, split):
                groups[image] = re.sub(r"^(\d+)\.0$", r"\1", cells[index])  # pandas' way with a column that has a gap
        reading.roles.setdefault(path, ("groups", f"in column {table.names[index]!r}"))
    if not groups:
        found = f"They have: {', '.join(list(headers)[:30])}." if headers else "There is no such table."
        raise Invalid("bad_label_file", f"`group_column` is {wanted!r}, which no table of the images has. {found}")
    return groups
