"""A child that imports once, and forks for each order."""

import os
import subprocess
import sys

import psutil
import pytest

from harness.manual import ROOT
from harness.servers import has_ended, until
from traindock_core.errors import TraindockError
from traindock_core.process.handlers import Handler
from traindock_core.process.messages import Finished, Printed
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.settings import Settings

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
WORK = Handler("harness.forked_work:run", tuple[int, int, bool])


@pytest.fixture
def supervisor(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    supervisor = ChildSupervisor(WORK, Settings(), forks=True)
    yield supervisor
    supervisor.close()


def test_each_order_gets_a_new_process_which_has_exited_by_its_ending(supervisor):
    child, pids = supervisor.start(), set()
    for order in ("first", "second", "third"):
        printed, ending = filter(None, supervisor.watch(order, 60, ""))
        pid, orders_seen, stopped = ending.value
        assert (printed, type(ending), orders_seen, stopped) == (Printed(order), Finished, 1, False)
        assert not psutil.pid_exists(pid)
        pids.add(pid)
        supervisor.ask_to_stop()  # too late for this order, and not meant for the next
        supervisor.kill()
    assert len(pids) == 3
    assert supervisor.start() is child


def test_a_crash_is_named_and_the_next_order_runs(supervisor):
    with pytest.raises(TraindockError, match="killed by SIGUSR1"):
        supervisor.run(WORK, "crash")
    assert supervisor.run(WORK, "next")[1] == 1


def test_a_kill_ends_the_fork(supervisor):
    fork = psutil.Process(int(next(filter(None, supervisor.watch("hang", 60, ""))).line))
    supervisor.kill()
    until(lambda: has_ended(fork))
    assert not supervisor.alive


def test_a_child_and_its_fork_exit_when_their_parent_dies(supervisor):
    script = f"""
from traindock_core.process.handlers import Handler
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.settings import Settings
for message in ChildSupervisor(Handler("{WORK.path}", int), Settings(), forks=True).watch("hang", 60, ""):
    if message:
        print(flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        child, fork = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    until(lambda: has_ended(child) and has_ended(fork))


def test_nothing_is_forked_once_an_import_has_opened_a_device(supervisor, monkeypatch):
    monkeypatch.setenv("OPENED_BY_IMPORT", "/dev/zero")
    child = supervisor.start()
    assert supervisor.run(WORK, "first")[0] == child._process.pid
    assert not supervisor.alive
