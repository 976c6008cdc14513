"""The embedded stack signals a process only while its id cannot be another's."""

import os
import signal

import psutil
import pytest

from harness.servers import until
from traindock_service.stack import processes
from traindock_service.stack.processes import Service


@pytest.fixture
def stale(monkeypatch):
    """The signals for an id that is no child of this process. They are listed here, and not sent."""
    found = []

    def guarded(send):
        def guard(id, number):
            if not number or id in {child.pid for child in psutil.Process().children()}:
                return send(id, number)
            return found.append((id, number))

        return guard

    for name in ("kill", "killpg"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    return found


def start(folder, script):
    """Gives a service, and the process that it has started in its group."""
    service = Service("worker", ["sh", "-c", f"sleep 600 & echo $!; read _ <go; {script}"], os.environ, folder)
    return service, psutil.Process(int(until(service.last_words)))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("go")
    return tmp_path


@pytest.mark.parametrize("inherited", [signal.SIG_DFL, signal.SIG_IGN])
def test_a_service_that_has_ended_gets_no_signal_at_shutdown_and_leaves_nothing(folder, stale, inherited):
    signal.signal(signal.SIGCHLD, inherited)
    service, left = start(folder, "exit 3")
    (folder / "go").write_text("\n")
    until(lambda: not service.alive)
    service.ask_to_stop()
    service.await_end(60)
    assert stale == []
    until(lambda: is_gone(left))


def test_a_restart_takes_what_the_service_left_and_signals_no_stale_group(folder, stale, monkeypatch, caplog):
    monkeypatch.setattr(processes, "_SECONDS_BETWEEN_STARTS", 0)
    service, left = start(folder, "exit 3")
    (folder / "go").write_text("\n")
    until(lambda: not service.alive)
    service.revive()
    assert (service.alive, "ended with status 3" in caplog.text) == (True, True)
    service.ask_to_stop()
    service.await_end(60)
    assert (service.alive, stale) == (False, [])
    until(lambda: is_gone(left))


def test_a_service_that_does_not_stop_in_time_is_killed_with_its_group(folder, stale):
    service, left = start(folder, "")
    service.await_end(0)
    assert (service.alive, stale) == (False, [])
    until(lambda: is_gone(left))
