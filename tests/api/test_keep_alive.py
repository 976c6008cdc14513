"""Idle connections, as a load balancer keeps them."""

import http.client
import json
import sys
import time
from contextlib import ExitStack, closing

import pytest

from harness.servers import Process, free_port, until
from traindock_service.api.server import GUNICORN

pytestmark = pytest.mark.extended


def status(connection):
    connection.request("GET", "/healthz")
    with connection.getresponse() as response:
        response.read()
        return response.status


def test_idle_connections_stay_open_and_use_up_neither_threads_nor_files(settings, tmp_path):
    assert GUNICORN["keepalive"] > 600  # the idle timeout of Google's load balancers
    port = free_port()
    api = [sys.executable, "-m", "traindock_service", "api", "--port", str(port)]
    command = ["sh", "-c", 'ulimit -Sn 64 && exec "$@"', "sh", *api]
    env = settings.as_env() | {"TRAINDOCK_MAX_STREAMS": "1"}  # which leaves 65 threads
    with Process(command, tmp_path / "api.log", env) as server, ExitStack() as opened:

        def connect():
            return opened.enter_context(closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)))

        until(lambda: status(connect()), despite=ConnectionError)
        connections = [connect() for _ in range(100)]
        assert {status(one) for one in connections} == {200}
        sockets = [one.sock for one in connections]
        time.sleep(3.5)  # gunicorn's default would have closed them after 2 s, at a check that it makes each second
        assert {status(one) for one in connections} == {200}
        assert None not in sockets
        assert [one.sock for one in connections] == sockets

        # A large body that the API refuses unread must not cost the connection.
        connections[0].request("POST", "/v1/datasets", bytes(16 << 20))
        assert b"missing_key" in connections[0].getresponse().read()
        assert (status(connections[0]), connections[0].sock) == (200, sockets[0])
        assert server.stop() == 0
    assert {json.loads(line)["level"] for line in server.log.read_text().splitlines()} == {"info"}
