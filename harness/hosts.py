"""Other hosts, as network namespaces. It needs root and iproute2.

A host has only its own loopback, and no route to anything. Ports that are lent to it appear there.
"""

import ctypes
import os
import secrets
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from .proxy import FlakyProxy


def can_make_hosts() -> bool:
    return bool(shutil.which("ip")) and not subprocess.run(["unshare", "-nmu", "true"], capture_output=True).returncode


class Host:
    def __init__(self, name: str, hidden: Path) -> None:
        """It has a name of its own, and sees an empty folder in place of `hidden`."""
        self._namespace = f"traindock-{name}-{secrets.token_hex(3)}"
        self._open = ExitStack()
        subprocess.run(["ip", "netns", "add", self._namespace], check=True)
        self._open.callback(subprocess.run, ["ip", "netns", "delete", self._namespace])
        subprocess.run(["ip", "-n", self._namespace, "link", "set", "lo", "up"], check=True)
        setup = 'hostname "$0" && mount -t tmpfs tmpfs "$1" && shift && exec "$@"'
        self.prefix = ["ip", "netns", "exec", self._namespace, "unshare", "-u", "sh", "-c", setup, name, str(hidden)]

    def lend(self, url: str) -> None:
        port = int(url.rpartition(":")[2])
        with ThreadPoolExecutor(1) as thread:  # which alone enters the namespace
            listener = thread.submit(self._listen, port).result()
        self._open.enter_context(FlakyProxy(port, lambda _: False, listener))

    def _listen(self, port: int) -> socket.socket:
        with Path("/run/netns", self._namespace).open() as namespace:
            if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
                raise OSError(os.strerror(ctypes.get_errno()))
        return socket.create_server(("127.0.0.1", port))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()
