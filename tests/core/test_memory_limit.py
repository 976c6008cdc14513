"""A child is killed before its cgroup's limit, at which Kubernetes would have the whole container killed."""

import os
import subprocess
import sys

import pytest

from harness.cgroups import memory_cgroup, needs_cgroup
from harness.manual import ROOT
from harness.pictures import write_files
from harness.servers import until
from traindock_core.host.memory import memory_limits

OUT_OF_MEMORY = "out_of_memory Memory ran out, at the container's limit of 2.0 GB.\n"


@pytest.fixture
def cgroup(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    with memory_cgroup(2 * 10**9) as cgroup:
        yield cgroup
        assert cgroup.kernel_kills() == 0


def start(cgroup, order):
    command = [*cgroup.prefix, sys.executable, "-m", "harness.hungry_work", order]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


@pytest.mark.extended
@needs_cgroup
def test_one_fast_allocation_is_stopped_before_the_limit(cgroup):
    assert start(cgroup, "hold=3000").communicate()[0] == OUT_OF_MEMORY


@pytest.mark.extended
@needs_cgroup
def test_page_cache_and_shared_pages_do_not_stop_work_that_fits(cgroup):
    assert start(cgroup, "hold=1700 write=400 share=2").communicate()[0] == "finished\n"
    assert int((cgroup.folder / "memory.max_usage_in_bytes").read_text()) > 1.99e9


@pytest.mark.extended
@needs_cgroup
def test_of_two_workers_only_the_one_with_the_larger_child_loses_it(cgroup, tmp_path):
    larger = start(cgroup, f"hold=1300 touch={tmp_path}/held await={tmp_path}/done")
    try:
        until((tmp_path / "held").exists)
        assert start(cgroup, "hold=900").communicate()[0] == "finished\n"
    finally:
        (tmp_path / "done").touch()
    assert larger.communicate()[0] == OUT_OF_MEMORY


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has cgroups")
def test_version_2_counts_what_cannot_be_reclaimed_under_each_limit(tmp_path):
    stat = b"anon 500\nfile 400\nshmem 100\npagetables 10\nslab_reclaimable 70\ninactive_file 300\n"
    files = {"own": b"0::/pod/box/inner", "pod/box/inner/memory.max": b"max\n"}
    for folder, size in (("pod", b"3000\n"), ("pod/box", b"1000\n")):
        own = {"max": size, "stat": stat, "swap.max": b"0\n", "swap.current": b"0\n"}
        files |= {f"{folder}/memory.{name}": text for name, text in own.items()}
    write_files(tmp_path, files)
    assert [(one.size, one.room()) for one in memory_limits(tmp_path, tmp_path / "own")] == [(1000, 390), (3000, 2390)]
