"""Other hosts, as network namespaces. It needs root and iproute2.

A host has only its own loopback, and no route to anything. Ports that are lent to it appear there.
"""

import ctypes
import os
import secrets
import shutil
import socket
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Self, TypeVar

from .proxy import FlakyProxy

T = TypeVar("T")


def can_make_hosts() -> bool:
    return bool(shutil.which("ip")) and not subprocess.run(["unshare", "-nmu", "true"], capture_output=True).returncode


class Host:
    def __init__(self, name: str, hidden: Path) -> None:
        """It has a name of its own, and sees an empty folder in place of `hidden`."""
        self.namespace = f"traindock-{name}-{secrets.token_hex(3)}"
        self._open = ExitStack()
        subprocess.run(["ip", "netns", "add", self.namespace], check=True)
        self._open.callback(subprocess.run, ["ip", "netns", "delete", self.namespace])
        self.ip("link", "set", "lo", "up")
        setup = 'hostname "$0" && mount -t tmpfs tmpfs "$1" && shift && exec "$@"'
        self.prefix = ["ip", "netns", "exec", self.namespace, "unshare", "-u", "sh", "-c", setup, name, str(hidden)]

    def ip(self, *arguments: str) -> None:
        subprocess.run(["ip", "-n", self.namespace, *arguments], check=True)

    def lend(self, url: str) -> None:
        port = int(url.rpartition(":")[2])
        listener = self.call(lambda: socket.create_server(("127.0.0.1", port)))
        self._open.enter_context(FlakyProxy(port, lambda _: False, listener))

    def call(self, function: Callable[[], T]) -> T:
        """Call a function on this host's network. Sockets and threads that it makes stay there."""
        with ThreadPoolExecutor(1) as thread:  # which alone enters the namespace
            thread.submit(self._enter_namespace).result()
            return thread.submit(function).result()

    def _enter_namespace(self) -> None:
        with Path("/run/netns", self.namespace).open() as namespace:
            if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
                raise OSError(os.strerror(ctypes.get_errno()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()


class Switch(Host):
    """Joins hosts to each other, and to nothing else."""

    def __init__(self, hidden: Path) -> None:
        super().__init__("switch", hidden)
        self.ip("link", "add", "name", "bridge0", "up", "type", "bridge")
        self._ports = 0

    def plug(self, host: Host) -> str:
        """Returns its address."""
        self._ports += 1
        port, address = f"port{self._ports}", f"192.0.2.{self._ports}"  # a range that is kept for examples
        self.ip("link", "add", "name", port, "type", "veth", "peer", "name", "eth0", "netns", host.namespace)
        self.ip("link", "set", port, "master", "bridge0", "up")
        host.ip("address", "add", f"{address}/24", "dev", "eth0")
        host.ip("link", "set", "eth0", "up")
        return address
