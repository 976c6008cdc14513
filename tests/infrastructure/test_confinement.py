"""What confines the chaos benchmark, shown with small probes that would do no harm if they got out."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from harness import confinement
from harness.confinement import is_confined, refusal, run_confined
from harness.manual import ROOT
from harness.servers import has_ended, until

MEMORY, DISK = 200_000_000, 30_000_000
pytestmark = pytest.mark.extended
needs_confinement = pytest.mark.skipif(bool(reason := refusal(MEMORY, DISK)), reason=str(reason))


@pytest.fixture
def probe(capfd, monkeypatch):
    """Runs Python code in confinement, and gives its exit status and all that it printed."""
    monkeypatch.chdir(ROOT)

    def probe(code):
        status = run_confined([sys.executable, "-c", f"import os, tempfile; {code}"], MEMORY, DISK)
        return status, "".join(capfd.readouterr()).strip()

    return probe


@needs_confinement
def test_it_sees_only_its_own_processes(probe):
    assert probe("import psutil; print(psutil.pids() == [1, os.getpid()])") == (0, "True")
    assert probe(f"os.getpgid({os.getpid()})")[1].endswith("No such process")
    assert probe("from harness.confinement import is_confined; print(is_confined())") == (0, "True")
    assert not is_confined()


@needs_confinement
@pytest.mark.parametrize(("folder", "size"), [("tempfile.gettempdir()", DISK), ("'/dev/shm'", 256 << 20)])
def test_its_disks_are_small_and_leave_nothing_behind(probe, tmp_path, monkeypatch, folder, size):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert 0 < int(probe(f"import shutil; print(shutil.disk_usage({folder}).total)")[1]) <= size
    assert str(tmp_path) not in Path("/proc/self/mounts").read_text()
    assert list(tmp_path.iterdir()) == []


@needs_confinement
def test_it_cannot_pass_its_disk_or_its_memory(probe):
    assert probe(f"tempfile.TemporaryFile().write(b'x' * {DISK // 2})") == (0, "")
    assert probe(f"tempfile.TemporaryFile().write(b'x' * {2 * DISK})")[1].endswith("No space left on device")
    assert probe(f"b'x' * {2 * MEMORY}")[0] == 128 + 9


@needs_confinement
def test_its_processes_end_with_the_one_that_confined_them():
    command = ["sh", "-c", "setsid sleep 100 & echo started; sleep 100"]
    code = f"from harness.confinement import run_confined; run_confined({command}, {MEMORY}, {DISK})"
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stdout=subprocess.PIPE) as outer:
        assert outer.stdout.readline() == b"started\n"
        family = psutil.Process(outer.pid).children(recursive=True)
        outer.send_signal(signal.SIGINT)
    assert len(family) >= 4
    until(lambda: all(map(has_ended, family)), 30)


def test_nothing_runs_where_it_cannot_be_confined(tmp_path, monkeypatch):
    command = ["touch", str(tmp_path / "ran")]
    for sizes in ((10**15, DISK), (MEMORY, 10**18)):
        with pytest.raises(SystemExit, match="only where it can be confined"):
            run_confined(command, *sizes)
    monkeypatch.setattr(confinement, "own_memory_cgroup", lambda: None)
    with pytest.raises(SystemExit, match="only where it can be confined"):
        run_confined(command, MEMORY, DISK)
    assert not (tmp_path / "ran").exists()
