"""The API, the keeper and workers as separate processes, as a deployment runs them."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import httpx

from traindock import Client

from .servers import AWS, Process, RedisServer, S3Server, free_port, until

KEY = "harness-key"


class Cluster:
    def __init__(self, folder: Path, s3: S3Server | None = None, **settings: object) -> None:
        self.folder = folder
        self._running = ExitStack()
        if "redis_url" not in settings:
            self.redis = self._running.enter_context(RedisServer(folder))
            settings["redis_url"] = self.redis.url
        storage = {"storage_url": f"s3://{s3.bucket}/{folder.name}", "s3_endpoint": s3.endpoint} if s3 else {}
        self.settings = {
            "api_key": KEY,
            "storage_url": folder / "bucket",
            "data_dir": folder / "data",
            "lock_dir": folder,
            **storage,
            **settings,
        }
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.client = self._running.enter_context(Client(self.url, KEY))
        self.keeper = self._run("keeper", "traindock_service", "keeper")
        self.api = self._run("api", "traindock_service", "api", "--port", str(port))

    def add_worker(
        self, name: str, *options: str, python: Sequence[str] = (sys.executable,), **settings: object
    ) -> Process:
        """As if on a host of its own, with its own cache and device lock."""
        own = {"data_dir": self.folder / name, "lock_dir": self.folder / name}
        arguments = ["--name", name, "--device", "cpu", *options]
        return self._run(name, "traindock_jobs.worker", *arguments, python=python, settings=own | settings)

    def env(self, **changes: object) -> dict[str, str]:
        return AWS | {f"TRAINDOCK_{name.upper()}": str(value) for name, value in (self.settings | changes).items()}

    def await_ready(self) -> None:
        until(lambda: httpx.get(f"{self.url}/readyz").is_success, despite=httpx.TransportError)

    def _run(
        self,
        name: str,
        module: str,
        *arguments: str,
        python: Sequence[str] = (sys.executable,),
        settings: Mapping[str, object] | None = None,
    ) -> Process:
        command = [*python, "-m", module, *arguments]
        return self._running.enter_context(Process(command, self.folder / f"{name}.log", self.env(**settings or {})))

    def __enter__(self) -> Self:
        try:
            self.await_ready()
        except BaseException:
            self._running.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()
