"""Settings, the CPU allowance, threads and scratch folders."""

import pytest

from harness.pictures import write_files
from traindock_core.errors import Invalid
from traindock_core.host.cpus import cgroup_cores
from traindock_core.host.scratch import scratch_folder
from traindock_core.host.threads import map_ahead, thread_pool
from traindock_core.settings import Settings


def test_settings_survive_the_trip_to_a_child(tmp_path):
    settings = Settings(api_key="k", data_dir=tmp_path, lock_dir=tmp_path, threads=3, cache_gb=0.5)
    assert Settings.from_env(settings.as_env()) == settings


def test_a_switch_is_on_only_if_it_says_so():
    name = "TRAINDOCK_PURGE_OLD_VERSIONS"
    found = [Settings.from_env({name: text}).purge_old_versions for text in ("", "false", "0", "True", "1")]
    assert found == [False, False, False, True, True]
    with pytest.raises(Invalid, match=f"{name} is 'never', but it must be true or false"):
        Settings.from_env({name: "never"})


@pytest.mark.parametrize("value", ["many", "0", "-2", "1.5"])
def test_a_bad_setting_is_named(value):
    with pytest.raises(Invalid, match=f"TRAINDOCK_THREADS is '{value}'"):
        Settings.from_env({"TRAINDOCK_THREADS": value})


@pytest.mark.parametrize(
    ("own", "files", "cores"),
    [
        ("0::/", {"cpu.max": b"max 100000"}, None),
        ("0::/", {"cpu.max": b"250000 100000"}, 2),
        ("0::/", {"cpu.max": b"50000 100000"}, 1),
        ("0::/pod/box", {"pod/cpu.max": b"300000 100000", "pod/box/cpu.max": b"800000 100000"}, 3),
        ("3:cpu,cpuacct:/docker/x", {"cpu/cpu.cfs_quota_us": b"400000\n", "cpu/cpu.cfs_period_us": b"100000\n"}, 4),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": b"-1\n", "cpu/cpu.cfs_period_us": b"100000\n"}, None),
    ],
)
def test_the_tightest_cgroup_quota_counts(tmp_path, own, files, cores):
    write_files(tmp_path, files | {"own": own.encode()})
    assert cgroup_cores(tmp_path, tmp_path / "own") == cores


def test_an_abandoned_scratch_folder_is_swept_and_a_held_one_is_not(tmp_path):
    write_files(tmp_path, {"traindock-0123456789abcdef/file": b"x"})
    with scratch_folder(tmp_path) as first, scratch_folder(tmp_path):
        assert first.exists()
        assert not (tmp_path / "traindock-0123456789abcdef").exists()
    assert list(tmp_path.iterdir()) == []


def test_threads_start_at_once_keep_the_order_and_stay_a_bounded_way_ahead():
    items = iter(range(100))
    with thread_pool(2, "test") as pool:
        results = map_ahead(pool, lambda number: 60 // (4 - number), items, 2)
        assert next(items) == 2
        assert [next(results) for _ in range(3)] == [15, 20, 60]
        assert next(items) == 6
        with pytest.raises(ZeroDivisionError):
            next(results)
