import os

import pytest

from traindock_jobs.disk_cache import DiskCache


def take(root, key, content=b"x" * 1000):
    return DiskCache(root, 2500).take(key, len(content), lambda folder: (folder / "data").write_bytes(content))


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
        DiskCache(tmp_path, 2500).take("key", 1, lambda folder: (folder / "data").write_bytes(b"half") / 0)
    assert (take(tmp_path, "key", b"whole") / "data").read_bytes() == b"whole"
