"""The way to an engine in another process, and the clock that leaves that way out."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest

from harness.servers import until
from tests.conformance.workloads import SHORT, row
from traindock_core.errors import TraindockError
from traindock_core.process.handlers import Target
from traindock_jobs.comparing.remote_module import RemoteError, RemoteModule
from traindock_jobs.comparing.runtimes import open_engine


def remote(module):
    return closing(RemoteModule(Path(sys.executable), module))


def test_arrays_and_objects_cross_whole_and_errors_keep_their_kind():
    pixels = np.arange(24, dtype=np.uint8).reshape(2, 3, 4).transpose(2, 0, 1)
    with remote("numpy") as numpy:
        np.testing.assert_array_equal(numpy.calls.flip(pixels), np.flip(pixels), strict=True)
        with pytest.raises(RemoteError, match="negative dimensions") as raised:
            numpy.calls.zeros(-1)
        assert raised.value.kind == "ValueError"
        first, second = numpy.calls.float64(1), numpy.calls.float64(2)
        assert (first.item(), second.item()) == (1, 2)


def test_printing_disturbs_nothing_and_the_clock_runs_only_in_calls():
    with remote("builtins") as other:
        assert other.clock() == 0
        assert other.calls.print("x" * 100_000) is None
        assert other.clock() == other.clock() > 0


def test_a_process_that_dies_is_an_error_with_its_status():
    with remote("os") as other, pytest.raises(TraindockError, match="ended with status 7"):
        other.calls._exit(7)


def test_a_call_that_hangs_ends_when_its_caller_is_killed():
    program = (
        "import sys; from traindock_jobs.comparing.remote_module import RemoteModule;"
        "RemoteModule(sys.executable, 'builtins').calls.exec('import time; print(1, flush=True); time.sleep(300)')"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as caller:
        assert caller.stderr.readline().strip() == b"1"
        (server,) = psutil.Process(caller.pid).children()
        caller.kill()
    until(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE, despite=psutil.NoSuchProcess)


@pytest.mark.extended
def test_a_row_is_timed_by_the_engines_clock_alone(stored_shapes):
    engine = open_engine(Target("cpu"), 1)
    engine.clock = iter(range(1000)).__next__  # so that all takes one second
    measured = row(engine, stored_shapes, "lenet5", **SHORT).measurement
    assert (measured.step_ms_p50, measured.warm_up_ms) == (1000, 3000)
    assert measured.matrix_tflops == pytest.approx(2 * 128**3 / 1e12, rel=0.01)
