"""docker/compose.yaml, read by Compose itself and run with no Docker engine.

Each service gets a host of its own on one closed switch, and the command, environment and mounts that Compose
resolves. Traindock's run in their images. Valkey and SeaweedFS are this machine's programs, and not their images.
With no store of images, the relays are this machine's socat too.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

import psutil

from traindock_service.stack.programs import REDIS, Program, find_program

from .hosts import Host, Switch
from .images import ImageStore
from .programs import COMPOSE, SEAWEEDFS
from .servers import Process, until

DOCKER = Path(__file__).parent.parent / "docker"
PUBLISHED = "192.0.2.1"  # relays with ports share one host, as they share the address that they publish on
SOCAT = Program(("socat",), "socat", ">=1.7")


def copy_of_docker_folder(folder: Path) -> Path:
    """Without the secrets or weights of whoever runs the tests."""
    return Path(shutil.copytree(DOCKER, folder / "docker", ignore=shutil.ignore_patterns(".env", "tls", "*.*_*")))


def compose_config(docker: Path, *profiles: str) -> subprocess.CompletedProcess[str]:
    command = [str(find_program(COMPOSE)), *(f"--profile={one}" for one in profiles), "config", "--format", "json"]
    return subprocess.run(command, cwd=docker, env={"HOME": str(docker)}, capture_output=True, text=True)


def _tag(build: dict[str, Any]) -> str:
    """As scripts/build_for_tests.py names the image."""
    return str(build.get("args", {}).get("VARIANT", build["target"]))


class Composition:
    def __init__(self, docker: Path, store: ImageStore | None, *profiles: str) -> None:
        self._folder, self._store, self._open = docker.parent, store, ExitStack()
        config = json.loads(compose_config(docker, *profiles).stdout)
        self.services: dict[str, Any] = config["services"]
        self._secrets = {name: secret["file"] for name, secret in config.get("secrets", {}).items()}
        self._configs = {name: one["content"] for name, one in config["configs"].items()}
        self._hosts: dict[str, Host] = {}
        self._containers: dict[str, str] = {}
        self.addresses: dict[str, str] = {}
        self.processes: dict[str, Process] = {}

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            (unused := self._folder / "unused").mkdir()
            switch = opened.enter_context(Switch(unused))
            for name in ("relays", "user", *self.services):
                service = self.services.get(name, {})
                if (service.get("command") or [""])[0] == "socat" and "ports" in service:
                    self._hosts[name] = self._hosts["relays"]
                    continue
                self._hosts[name] = opened.enter_context(Host(service.get("hostname", name), unused))
                if service.get("network_mode") != "none":
                    aliases = (service.get("networks", {}).get("default") or {}).get("aliases", ())
                    self.addresses |= dict.fromkeys((name, *aliases), switch.plug(self._hosts[name]))
            self._open = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def up(self, *names: str) -> None:
        """Each after what it depends on. Returns once they are healthy, or have done their one task."""
        for name in names:
            if name not in self.processes:
                self.up(*self.services[name].get("depends_on", ()))
                self.start(name)
                self.await_health(name)

    def start(self, name: str) -> None:
        service = self.services[name]
        command = service["command"]
        if image := self._image(name):
            command = [*image["Entrypoint"], *(command or image["Cmd"])]
        else:
            command = ["weed"] * (name == "s3") + command
            for mount in service.get("volumes", ()):
                folder = str(self._volume(mount["source"]))
                command = [re.sub(f"(?<=[=:]){mount['target']}(?=/|$)", folder, one) for one in command]
        for config in service.get("configs", ()):
            (file := self._folder / config["source"]).write_text(self._configs[config["source"]])
            command = [str(file) if one == config["target"] else one for one in command]
        self.processes[name] = Process(self.inside(name, command), self._folder / f"{name}.log")
        self._open.callback(self._end, self.processes[name])

    def await_health(self, name: str) -> None:
        process = self.processes[name]
        if self.services[name]["restart"] == "no":
            assert process.popen.wait(120) == 0, process.log.read_text()
        elif not self.services[name].get("healthcheck", {}).get("disable"):
            until(lambda: process.popen.poll() is not None or self.is_healthy(name), 240)
            assert process.popen.poll() is None, process.log.read_text()

    def is_healthy(self, name: str) -> bool:
        test = self.services[name].get("healthcheck", {}).get("test") or self._image(name)["Healthcheck"]["Test"]
        return self.run(name, *test[1:]).returncode == 0

    def run(self, name: str, *command: str | Path) -> subprocess.CompletedProcess[str]:
        """Beside a service, as `docker compose exec` does, or on the host `user`."""
        return subprocess.run(self.inside(name, list(map(str, command))), capture_output=True, text=True)

    def stop(self, name: str) -> int:
        """As Docker does: SIGTERM to the container's first process alone."""
        process = self.processes[name]
        family = psutil.Process(process.popen.pid).children(recursive=True)
        next(one for one in family if one.name() == "tini").send_signal(signal.SIGTERM)
        return process.popen.wait(60)

    def _image(self, name: str) -> dict[str, Any]:
        build = self.services.get(name, {}).get("build")
        return self._store.config(_tag(build)) if build and self._store else {}

    def _container(self, store: ImageStore, tag: str) -> str:
        if tag not in self._containers:
            names = [f"--add-host={name}:{address}" for name, address in self.addresses.items()]
            self._containers[tag] = store.output("from", "--pull-never", *names, tag)
            self._open.callback(store.output, "rm", self._containers[tag])
        return self._containers[tag]

    def inside(self, name: str, command: Sequence[str]) -> list[str]:
        service, host = self.services.get(name, {}), self._hosts[name].prefix
        variables = [f"{key}={value}" for key, value in service.get("environment", {}).items()]
        if "build" not in service or not self._store:
            path = [*(find_program(one).parent for one in (REDIS, SEAWEEDFS, SOCAT)), os.environ["PATH"]]
            variables.append(f"PATH={os.pathsep.join(map(str, path))}")
            return [*host, "env", f"--chdir={self._volume(name)}", *variables, *command]
        mounts = [f"{self._volume(f'{name}-tmp')}:/tmp"]  # services of one image share a container's files here
        for mount in service.get("volumes", ()):
            source = self._volume(mount["source"]) if mount["type"] == "volume" else mount["source"]
            if not Path(source).exists():  # Docker would make it, empty
                source = self._volume("empty")
            mounts.append(f"{source}:{mount['target']}{':ro' * mount.get('read_only', False)}")
        mounts += [f"{self._secrets[one['source']]}:{one['target']}:ro" for one in service.get("secrets", ())]
        options = [*(f"--env={one}" for one in variables), *(f"--volume={one}" for one in mounts)]
        options.append(f"--hostname={service.get('hostname', name)}")
        if "user" in service:
            options.append(f"--user={service['user']}")
        container = self._container(self._store, _tag(service["build"]))
        return [*host, *self._store.command, "run", "--isolation=chroot", *options, container, "--", *command]

    def _volume(self, name: str) -> Path:
        """Docker gives a new volume the owner of the image's own folder."""
        folder = self._folder / "volumes" / name
        folder.mkdir(parents=True, exist_ok=True)
        os.chown(folder, 10001, 10001)
        return folder

    @staticmethod
    def _end(process: Process) -> None:
        if process.popen.poll() is None:
            for descendant in psutil.Process(process.popen.pid).children(recursive=True):
                with suppress(psutil.Error):
                    descendant.kill()
            process.kill()
