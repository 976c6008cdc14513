"""Starting, watching and stopping the embedded stack."""

import errno
import json
import os
import secrets
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace

from traindock_core.errors import TraindockError, Unavailable
from traindock_core.host.disk_space import Ballast
from traindock_core.process import handlers
from traindock_core.process.commands import stop_on_signal
from traindock_core.process.supervision import run_in_child
from traindock_core.settings import KEY_FILE, STACK_FILE, Settings
from traindock_core.store.backend import OUTAGE, Backend

from ..operations import sessions
from .data_folder import stored_key, take_data_folder, write_private
from .processes import Service
from .programs import REDIS, find_program

_START_SECONDS = 300
_STOP_SECONDS = 25
_SERVER = (sys.executable, "-P", "-m", "traindock_service")
_WORKER = (sys.executable, "-P", "-m", "traindock_jobs.worker")


class _Interrupted(Exception):
    pass


def run_stack(settings: Settings, host: str, port: int, *, workers: bool, stop_with_stdin: bool) -> None:
    stopping = stop_on_signal()
    if stop_with_stdin:  # how a stack that `traindock train` launched learns that its launcher is gone
        threading.Thread(target=_stop_when_stdin_closes, args=(stopping,), daemon=True).start()
    with ExitStack() as cleanup, suppress(_Interrupted):
        stack = _Stack(settings, cleanup, stopping)
        stack.start(host, port, workers=workers)
        while not stopping.wait(0.5):
            for service in stack.services:
                service.revive()
            Ballast(settings.data_dir).refill(settings.min_free_mb)


class _Stack:
    def __init__(self, settings: Settings, cleanup: ExitStack, stopping: threading.Event) -> None:
        self.services: list[Service] = []
        self._settings, self._cleanup, self._stopping = settings, cleanup, stopping
        self._folder = settings.data_dir
        self._optional: list[Service] = []
        self._unused_cards: list[str] = []

    def start(self, host: str, port: int, *, workers: bool) -> None:
        self._cleanup.enter_context(take_data_folder(self._settings))
        listener = self._cleanup.enter_context(_listen(host, port))
        key_from = "TRAINDOCK_API_KEY" if self._settings.api_key else self._folder / KEY_FILE
        self._settings = replace(
            self._settings,
            api_key=self._settings.api_key or stored_key(self._folder),
            storage_url=self._settings.storage_url or str(self._folder / "bucket"),
            redis_url=self._settings.redis_url or self._start_redis(),
        )
        backend = Backend(self._settings)
        self._await(backend.redis.ping, "Redis")
        backend.storage.check()
        backend.check_at_start()
        backend.bucket_identity.check()
        self._run({"keeper": [*_SERVER, "keeper"]})
        self._run({"api": [*_SERVER, "api", "--fd", str(listener.fileno())]}, fds=[listener.fileno()])
        devices = self._find_devices() if workers else []
        started = self._run({f"worker-{one.replace(':', '')}": [*_WORKER, "--device", one] for one in devices})
        offering = dict(zip(devices, started, strict=True))
        self._optional = [worker for device, worker in offering.items() if device != "cpu"]

        # With a worker still missing, a job for `auto` could go to the CPU beside an idle card.
        def all_online() -> bool:
            backend.trust.require()
            try:
                backend.require_room()
            except Unavailable as error:  # the workers wait for room, which the API is needed to make
                print(f"Warning: {error.message}", file=sys.stderr)
                return True
            for device, worker in list(offering.items()):
                if worker in self._optional and not worker.alive:  # a card that has failed its self-test
                    self._warn_of_card(f"going on without {device}. {worker.last_words()}")
                    self.services.remove(offering.pop(device))
            here = {worker.device.id for worker in backend.fleet.workers() if worker.host == socket.gethostname()}
            return here >= set(offering)

        self._await(all_online, "the keeper and the workers", backend.trust.progress)
        self._publish(url := _url(host, listener.getsockname()[1]))
        print(f"Sign in: {url}/#sign-in={sessions.new_link(backend)}  (once, within the hour)")
        print(
            f"API key: in {key_from}\nWorkers: {', '.join(offering) or 'none'}\nData:    {self._folder}",
            flush=True,
        )

    def _find_devices(self) -> list[str]:
        survey = run_in_child(handlers.SURVEY, None, self._settings)
        for warning in survey.unused_cards:
            self._warn_of_card(warning)
        return survey.devices

    def _warn_of_card(self, warning: str) -> None:
        """Print a warning, and keep it for a `train` command that finds this stack up."""
        self._unused_cards.append(warning)
        print(f"Warning: {warning}", file=sys.stderr)

    def _start_redis(self) -> str:
        program = find_program(REDIS)
        folder = self._folder / "redis"
        folder.mkdir(mode=0o700, exist_ok=True)
        with _listen("127.0.0.1", 0) as probe:
            port = probe.getsockname()[1]
        password = secrets.token_hex(24)
        # In a file, because any user can read a command line.
        lines = ["bind 127.0.0.1", f"port {port}", f"requirepass {password}", "appendonly yes", 'save ""']
        lines.append("aof-use-rdb-preamble no")  # Redis and Valkey cannot read each other's snapshots
        write_private(folder / "redis.conf", "\n".join(lines) + "\n")
        self._run({"redis": [str(program), str(folder / "redis.conf"), "--dir", str(folder)]})
        return f"redis://:{password}@127.0.0.1:{port}"

    def _run(self, commands: dict[str, list[str]], *, fds: Sequence[int] = ()) -> list[Service]:
        """Start a group. Groups stop in reverse order, so workers still have Redis when they hand jobs back."""
        env = os.environ | self._settings.as_env()
        group = [Service(name, command, env, self._folder / "logs", fds=fds) for name, command in commands.items()]
        self.services += group
        for service in group:
            self._cleanup.callback(service.await_end, _STOP_SECONDS)
        for service in group:
            self._cleanup.callback(service.ask_to_stop)
        return group

    def _await(self, ready: Callable[[], object], what: str, progress: Callable[[], str | None] = lambda: None) -> None:
        """Wait until something is ready. Each report of a restore's `progress` is shown, and starts the limit anew."""
        deadline = time.monotonic() + _START_SECONDS
        cause, shown = "", None
        while time.monotonic() < deadline:
            try:
                if (news := progress()) and news != shown:
                    print(f"The keeper is checking Redis against the bucket. {news}", file=sys.stderr)
                    deadline, shown = time.monotonic() + _START_SECONDS, news
                if ready():
                    return
            except OUTAGE as error:
                cause = f" {error}"
                if not self.services:  # a Redis of the operator's, which is not about to come up
                    break
            if dead := next((one for one in self.services if not one.alive and one not in self._optional), None):
                raise TraindockError("stack_failed", f"{dead.name} did not start:\n{dead.last_words()}")
            if self._stopping.wait(0.05):
                raise _Interrupted
        raise TraindockError("stack_failed", f"Gave up waiting for {what}.{cause} See {self._folder / 'logs'}.")

    def _publish(self, url: str) -> None:
        settings, path = self._settings, self._folder / STACK_FILE
        stack = {
            "url": url,
            "pid": os.getpid(),
            "redis_url": settings.redis_url,
            "storage_url": settings.storage_url,
            "s3_endpoint": settings.s3_endpoint,
            "unused_cards": self._unused_cards,
        }
        write_private(path, json.dumps(stack))
        self._cleanup.callback(path.unlink, missing_ok=True)
        print(f"Traindock is up at {url}")


def _stop_when_stdin_closes(stopping: threading.Event) -> None:
    os.read(0, 1)
    stopping.set()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        advice = "Stop what listens there, or choose" if error.errno == errno.EADDRINUSE else "Choose"
        message = f"Cannot listen on {host}:{port}: {cause}. {advice} another --host or --port."
        raise TraindockError("cannot_listen", message) from None


def _url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
