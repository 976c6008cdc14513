import os
import shutil
from types import SimpleNamespace

import pytest

from traindock_core.errors import Unavailable
from traindock_core.settings import GB
from traindock_jobs.data import disk_cache
from traindock_jobs.data.disk_cache import DiskCache


def take(root, key, content=b"x" * 1000):
    return DiskCache(root, 2500).get_or_build(
        f"{key}-{0:032}", len(content), lambda folder: (folder / "data").write_bytes(content)
    )


def test_the_least_recently_used_entry_goes_first(tmp_path):
    old, used = take(tmp_path, "old"), take(tmp_path, "used")
    os.utime(used / "checksums.json", (1, 1))
    os.utime(old / "checksums.json", (2, 2))
    take(tmp_path, "used")
    take(tmp_path, "new")
    assert (old.exists(), used.exists()) == (False, True)


def test_a_damaged_entry_is_made_again(tmp_path):
    (take(tmp_path, "key", b"right") / "data").write_bytes(b"wrong")
    assert (take(tmp_path, "key", b"right") / "data").read_bytes() == b"right"


def test_a_failed_build_leaves_no_entry(tmp_path):
    with pytest.raises(ZeroDivisionError):
        DiskCache(tmp_path, 2500).get_or_build(
            f"key-{0:032}", 1, lambda folder: (folder / "data").write_bytes(b"half") / 0
        )
    assert (take(tmp_path, "key", b"whole") / "data").read_bytes() == b"whole"


def test_folders_that_it_did_not_make_are_never_evicted(tmp_path):
    foreign = [tmp_path / name / "notes.txt" for name in ("entries/2025", "building/mine")]
    for path in foreign:
        path.parent.mkdir(parents=True)
        path.write_bytes(bytes(9000))
    first = take(tmp_path, "first")
    take(tmp_path, "second", bytes(2000))
    assert (first.exists(), [path.stat().st_size for path in foreign]) == (False, [9000, 9000])


def test_small_entries_do_not_pile_up_nor_push_out_a_large_one(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "_MOST_SMALL_ENTRIES", 5)

    def add(number, size):
        cache = DiskCache(tmp_path, 10**9)
        return cache.get_or_build(f"key-{number:032}", size, lambda folder: (folder / "data").write_bytes(bytes(size)))

    large, small = add(0, 1 << 20), [add(number, 10) for number in range(1, 30)]
    assert (large.exists(), small[-1].exists()) == (True, True)
    assert 4 <= sum(one.exists() for one in small) <= 6


@pytest.mark.parametrize(
    ("free_gb", "options", "room_gb", "most_gb", "mend"),
    [
        (90, {"strict": True}, 20, 21, "22.0 GB of cache, which may hold 20 GB. Raise TRAINDOCK_CACHE_GB"),
        (30, {"strict": True}, 9, 14, "a larger disk"),
        (19, {"strict": True}, 0, 3, "4.0 GB of cache. Its disk has 19.0 GB free, and 16.0 GB must stay free"),
        (12, {"strict": True}, 0, 1, "a larger disk"),
        (30, {"min_free_mb": 25_000}, 4, 5, "TRAINDOCK_MIN_FREE_MB"),
    ],
)
def test_the_cache_stays_within_its_size_and_the_space_that_must_be_free(
    tmp_path, monkeypatch, free_gb, options, room_gb, most_gb, mend
):
    def add(cache, key, size):
        return cache.get_or_build(f"{key}-{0:032}", size, lambda folder: (folder / "data").touch())

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=100 * GB, free=free_gb * GB))
    cache = DiskCache(tmp_path, 20 * GB, **options)
    assert round(cache.room() / GB) == room_gb
    assert add(cache, "needed", most_gb * GB - 1000).exists()
    with pytest.raises(Unavailable, match=mend):
        add(cache, "large", (most_gb + 1) * GB)
    assert add(DiskCache(tmp_path, 2 * GB), "large", 11 * GB).exists()


def test_no_plan_is_made_for_a_disk_that_is_full_for_now(tmp_path, monkeypatch):
    cache = DiskCache(tmp_path, GB)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=100 * GB, free=GB // 2))
    assert 0.1 * GB < cache.room() < 0.2 * GB
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=100 * GB, free=0))
    with pytest.raises(Unavailable, match="is full"):
        cache.room()
