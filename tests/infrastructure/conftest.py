import subprocess
import sys
from dataclasses import replace

import pytest

from traindock_core.store.backend import Backend
from traindock_service.keeper.restore import restore_if_untrusted


@pytest.fixture
def start(settings, redis_server):
    """Gives the backend of a new installation, with some settings changed."""

    def start(**changes):
        backend = Backend(replace(settings, **changes))
        if backend.redis_url == redis_server.url:
            backend.redis.flushall()
        restore_if_untrusted(backend)
        return backend

    return start


@pytest.fixture
def server(settings, monkeypatch):
    """Runs `traindock-server` to its end, and gives its exit code and all that it printed."""

    def run(*arguments, module="traindock_service", **changes):
        for name, value in replace(settings, **changes).as_env().items():
            monkeypatch.setenv(name, value)
        command = [sys.executable, "-m", module, *arguments]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120)
        return done.returncode, done.stdout

    return run
