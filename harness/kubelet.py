"""Start a stored pod's command as a process, with the environment and probes that a kubelet would give it.

Each pod gets a host of its own on one closed switch, which needs root. No image is used: the commands are this
environment's, with the Dockerfile's variables. Each volume is a folder, and the variables' paths are moved there.
"""

import base64
import os
import re
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import httpx

from .hosts import Host, Switch
from .kubernetes import Namespace, Object
from .manual import ROOT
from .proxy import FlakyProxy
from .servers import Process

_IMAGE_FILES = {"/usr/local/lib/healthy.py": str(ROOT / "docker/image/healthy.py")}
# In the process's own mount namespace, this leaves only the pod's folder writable.
_READ_ONLY_ROOT = 'mount --bind "$0" "$0" && mount -o remount,bind,ro / && exec "$@"'


def resolve_environment(namespace: Namespace, pod: Object, address: str) -> dict[str, str]:
    """Return the variables of a pod's container, with those from Secrets and from the pod's own fields."""
    secrets, resolved = namespace.read("secrets"), {}
    fields = {"metadata.name": pod["metadata"]["name"], "status.podIP": address}
    for variable in pod["spec"]["containers"][0]["env"]:
        match variable:
            case {"value": value}:
                resolved[variable["name"]] = value
            case {"valueFrom": {"fieldRef": {"fieldPath": path}}}:
                resolved[variable["name"]] = fields[path]
            case {"valueFrom": {"secretKeyRef": source}}:
                data = secrets[source["name"]]["data"]
                if source["key"] in data or not source.get("optional"):
                    resolved[variable["name"]] = base64.b64decode(data[source["key"]]).decode()
            case _:
                raise NotImplementedError(variable)
    return resolved


def _image_environment() -> dict[str, str]:
    dockerfile = (ROOT / "docker/Dockerfile").read_text().replace("\\\n", " ")
    line = " ".join(re.findall(r"^ENV (.+)$", dockerfile, re.MULTILINE))
    (home,) = re.findall(r"--home-dir (\S+)", dockerfile)
    variables = dict(one.split("=") for one in line.split())
    return variables | {"HOME": home, "TMPDIR": "/tmp"}


class Node:
    """Runs pods, and lends each of them the servers at `urls`."""

    def __init__(self, namespace: Namespace, folder: Path, urls: Sequence[str]) -> None:
        self.namespace, self.folder, self._urls = namespace, folder, urls
        self.open = ExitStack()

    def __enter__(self) -> Self:
        (self.folder / "unused").mkdir()
        self._switch = self.open.enter_context(Switch(self.folder / "unused"))
        self.host, _ = self.add_host("node")
        return self

    def __exit__(self, *_: object) -> None:
        self.open.close()

    def add_host(self, name: str) -> tuple[Host, str]:
        """Return a new host and its address."""
        host = self.open.enter_context(Host(name, self.folder / "unused"))
        for url in self._urls:
            host.lend(url)
        return host, self._switch.plug(host)


class Pod:
    def __init__(self, node: Node, deployment: str) -> None:
        self._node = node
        self.stored = node.namespace.create_pod(deployment)
        self.name: str = self.stored["metadata"]["name"]
        (self.container,) = self.stored["spec"]["containers"]
        self._host, self.address = node.add_host(self.name)
        self._folder = node.folder / self.name
        own = resolve_environment(node.namespace, self.stored, self.address)
        self._env = _image_environment() | own
        for mount in self.container["volumeMounts"]:
            (self._folder / mount["mountPath"][1:]).mkdir(parents=True)
        targets = tuple(f"{mount['mountPath']}/" for mount in self.container["volumeMounts"])
        self._env |= {name: f"{self._folder}{to}" for name, to in self._env.items() if f"{to}/".startswith(targets)}
        self._env["PATH"] = f"{Path(sys.executable).parent}:/usr/bin:/bin"
        self._env |= {name: os.environ[name] for name in ("PYTHONPATH",) if name in os.environ}
        command = [re.sub(r"\$\((\w+)\)", lambda found: own[found[1]], one) for one in self.container["args"]]
        self.process = Process(self._inside(command), node.folder / f"{self.name}.log")
        node.open.enter_context(self.process)

    def passes(self, probe: str) -> bool:
        """Run one of the container's probes once. Raise if the process has ended."""
        assert self.process.popen.poll() is None, self.process.log.read_text()
        action = self.container[probe]
        if "exec" in action:
            command = [_IMAGE_FILES.get(one, one) for one in action["exec"]["command"]]
            return subprocess.run(self._inside(command), capture_output=True).returncode == 0
        try:
            return self.get(action["httpGet"]["port"], action["httpGet"]["path"]).is_success
        except httpx.TransportError:
            return False

    def get(self, port: str | int, path: str) -> httpx.Response:
        """Send a request from the node to the pod's address."""
        url = f"http://{self.address}:{self._number(port)}{path}"
        return self._node.host.call(lambda: httpx.get(url, trust_env=False, timeout=60))

    def forward(self, port: str | int) -> str:
        """Return a loopback URL that leads to one of the pod's ports, as `kubectl port-forward` does."""
        listener = socket.create_server(("127.0.0.1", 0))
        proxy = self._host.call(lambda: FlakyProxy(self._number(port), lambda _: False, listener))
        return self._node.open.enter_context(proxy).url

    def _number(self, port: str | int) -> int:
        return int({one["name"]: one["containerPort"] for one in self.container["ports"]}.get(port, port))

    def _inside(self, command: Sequence[str]) -> list[str]:
        read_only = self.container["securityContext"].get("readOnlyRootFilesystem")
        confine = ["sh", "-c", _READ_ONLY_ROOT, str(self._folder)] if read_only else []
        variables = [f"{name}={value}" for name, value in self._env.items()]
        return [*self._host.prefix, *confine, "env", "-i", f"--chdir={self._env['HOME']}", *variables, *command]
