import hashlib
from random import Random

import numpy as np
import pytest

from traindock_core.entities import StoredFile
from traindock_core.errors import Invalid
from traindock_core.store.dataset_files import POOLED_ROW
from traindock_core.store.pool_table import SPAN, SPANS, PoolTable, Shard, find_in_file

SHARD = Shard(StoredFile(name="shard-00000", key="key", size=1, sha256=""), None)


def id_of(number):
    """Some ids end in zeros, which NumPy strips from its strings."""
    return hashlib.sha256(str(number).encode()).digest()[: 16 - number % 3].ljust(16, b"\0")


def rows_of(numbers):
    return np.array([(id_of(number), 0, 0) for number in numbers], POOLED_ROW)


def add(table, version, parent, numbers):
    """Each image lies at the offset of its number."""
    new = np.array([number for number in numbers if table.find(id_of(number)) is None], int)
    table.add_version(version, parent, rows_of(numbers))
    table.place(SHARD, rows_of(new.tolist())["image"], new, np.ones(len(new)))


@pytest.mark.parametrize("seed", range(20))
def test_it_has_exactly_the_images_that_some_version_holds(seed):
    random, table, versions = Random(seed), PoolTable(), {}
    for step in range(60):
        parent = random.choice(sorted(versions)) if versions else None
        if parent and random.random() < 0.4:
            gone = random.sample(sorted(versions), min(len(versions), random.randint(1, 2)))
            table.remove_versions(gone)
            versions = {id: held for id, held in versions.items() if id not in gone}
        else:
            versions[str(step)] = versions.get(parent, set()) ^ set(random.sample(range(25), random.randint(1, 6)))
            add(table, str(step), parent, sorted(versions[str(step)]))
        table.drop_empty_shards()
        held = sorted(set().union(*versions.values()))
        assert sorted(offset for spans in table.images_by_shard() for offset in spans["offset"]) == held
        assert table.locate(rows_of(held))["offset"].tolist() == held


def test_a_branch_of_each_version_does_not_make_it_grow_with_the_branches():
    table = PoolTable()
    for day in range(50):
        add(table, f"day {day}", f"day {day - 1}", range(day, day + 100))
        add(table, f"part {day}", f"day {day}", range(60, 70))
    assert len(table.encode()[SPANS]) == 149 * SPAN.itemsize


def test_an_image_is_found_in_the_file_even_if_the_ids_are_uneven():
    ids = [*map(id_of, range(300)), *(bytes([7]) * 14 + number.to_bytes(2) for number in range(300))]
    table, rows = PoolTable(), np.array([(id, 0, 0) for id in ids], POOLED_ROW)
    table.add_version("first", None, rows)
    table.place(SHARD, rows["image"], np.arange(600), np.ones(600))
    file = table.encode()[SPANS]

    def offset_of(id):
        return find_in_file(lambda start, stop: file[start:stop], len(file), id)["offset"]

    assert list(map(offset_of, ids)) == list(range(600))
    for missing in (bytes(16), id_of(300), bytes([255]) * 16):
        with pytest.raises(Invalid, match="lacks an image"):
            offset_of(missing)
        with pytest.raises(Invalid, match="lacks an image"):
            table.locate(np.array([(missing, 0, 0)], POOLED_ROW))
