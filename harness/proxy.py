"""A loopback relay that drops connections on cue."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self


class FlakyProxy:
    """`should_drop` is asked about each chunk that a client sends, given the bytes sent so far in all."""

    def __init__(
        self, target_port: int, should_drop: Callable[[int], bool], listener: socket.socket | None = None
    ) -> None:
        self.sent = 0
        self._open: list[socket.socket] = []
        self._silenced: set[socket.socket] = set()
        self.target_port = target_port
        self._should_drop = should_drop
        self._listener = listener or socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def silence(self) -> None:
        """Drop whatever the open connections carry from now on, without closing them, as a firewall may."""
        self._silenced.update(self._open)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                try:
                    server = socket.create_connection(("127.0.0.1", self.target_port))
                except ConnectionError:  # the target is down for now
                    client.close()
                    continue
                for end in (client, server):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._open.append(client)
                for ends in ((client, server, True), (server, client, False)):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source: socket.socket, sink: socket.socket, outbound: bool) -> None:
        with suppress(OSError):
            while chunk := source.recv(1 << 16):
                self.sent += len(chunk) if outbound else 0
                if outbound and self._should_drop(self.sent):
                    break
                if not {source, sink} & self._silenced:
                    sink.sendall(chunk)
        for end in (source, sink):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
