"""Redis and an S3 server that can be stopped and started again on the same port and data."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import boto3
import httpx
import psutil
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from redis import OutOfMemoryError, Redis

from traindock_service.stack.programs import REDIS, find_program

from .programs import SEAWEEDFS

T = TypeVar("T")

# With no keys, boto3 would ask the instance metadata address for some.
AWS = {
    "AWS_ACCESS_KEY_ID": "harness",
    "AWS_SECRET_ACCESS_KEY": "harness-secret",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}
_given_ports: set[int] = set()


def free_port() -> int:
    """Below the range that the system hands to clients, so it stays free while its server is down."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        if port not in _given_ports:  # as a server binds its several ports only later
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                _given_ports.add(port)
                return port


def until(
    condition: Callable[[], T], seconds: float = 90, *, despite: type[Exception] | tuple[type[Exception], ...] = ()
) -> T:
    """The first true answer. The limit is there to end a hang, and measures nothing."""
    started = time.monotonic()
    while True:
        last: object
        try:
            if answer := condition():
                return answer
            last = answer
        except despite as error:
            last = error
        if (waited := time.monotonic() - started) > seconds:
            raise TimeoutError(f"Still {last!r} after {seconds} seconds.")
        time.sleep(min(0.03 + waited / 10, 0.25))  # asking is work too, for both sides


def has_ended(process: psutil.Process) -> bool:
    """An orphan stays a zombie where the first process reaps none, as in many containers."""
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Process:
    def __init__(self, command: Sequence[str], log: Path, env: Mapping[str, str] | None = None) -> None:
        self.log = log
        self._command = command
        self._env = {**os.environ, **(env or {})}
        self.start()

    def start(self) -> None:
        with self.log.open("ab") as output:
            self.popen = subprocess.Popen(
                self._command, env=self._env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )

    def job_process(self) -> psutil.Process:
        """The process that runs a worker's job. On Linux, that is a fork of the worker's child."""
        return psutil.Process(self.popen.pid).children(recursive=True)[-1]

    def kill(self) -> None:
        self.popen.kill()
        self.popen.wait()

    def stop(self) -> int:
        self.popen.terminate()
        try:
            return self.popen.wait(40)
        finally:
            self.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class RedisServer(Process):
    def __init__(self, folder: Path, *options: str) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        usual = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(folder), "--appendonly", "yes"]
        super().__init__([str(find_program(REDIS)), *usual, "--save", "", *options], folder / "redis.log")

    def start(self) -> None:
        super().start()
        with Redis.from_url(self.url) as redis:
            until(lambda: self.popen.poll() is not None or redis.ping(), despite=Exception)
        if self.popen.poll() is not None:
            raise ChildProcessError("\n".join(["Redis did not start:", *self.log.read_text().splitlines()[-8:]]))

    def start_or_start_empty(self) -> None:
        """Start it. If it refuses its own files, say why and remove them, as its operator would."""
        try:
            self.start()
        except ChildProcessError as error:
            print(f"{error}\nIt is started again with no data.", file=sys.stderr)
            shutil.rmtree(self.folder / "appendonlydir")
            self.start()

    def evict(self, policy: str = "allkeys-lru") -> None:
        """Act as another program that uses this server as its cache, until most of the other keys are evicted."""
        with Redis.from_url(self.url) as redis:
            memory: Any = redis.info("memory")
            redis.config_set("maxmemory-policy", policy)
            redis.config_set("maxmemory", memory["used_memory"] + 2_000_000)
            time.sleep(1.1)  # the age of keys is counted in seconds
            for number in range(3000):
                with suppress(OutOfMemoryError):  # a replica's buffers can leave nothing more to evict
                    redis.set(f"cache:{number}", bytes(10_000), ex=60)
            redis.config_set("maxmemory", 0)
            redis.delete(*(f"cache:{number}" for number in range(3000)))

    def snapshot(self, copy: Path) -> None:
        with Redis.from_url(self.url) as redis:
            redis.save()
        shutil.copy(self.folder / "dump.rdb", copy)

    def go_back_to(self, copy: Path) -> None:
        """As an operator restores an old backup: a snapshot serves as the append-only file's base."""
        self.kill()
        files = self.folder / "appendonlydir"
        shutil.rmtree(files)
        files.mkdir()
        shutil.copy(copy, files / "appendonly.aof.1.base.rdb")
        (files / "appendonly.aof.manifest").write_text("file appendonly.aof.1.base.rdb seq 1 type b\n")
        self.start()


class S3Server(Process):
    bucket = "traindock"

    def __init__(self, folder: Path) -> None:
        ports = {
            f"{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
        }
        self.endpoint = f"http://127.0.0.1:{ports['s3.port']}"
        self._master = f"http://127.0.0.1:{ports['master.port']}"
        options = {
            "dir": folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.maxParallelVacuumPerServer": 8,  # it sleeps for 10 seconds after each round
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 512,
            "s3.port.iceberg": 0,
            "volume.max": 0,
            "volume.preStopSeconds": 0,
            **ports,
        }
        command = [str(find_program(SEAWEEDFS)), "server", "-s3", *(f"-{k}={v}" for k, v in options.items())]
        config = Config(retries={"total_max_attempts": 1}, read_timeout=5, request_checksum_calculation="when_required")
        session = boto3.Session(AWS["AWS_ACCESS_KEY_ID"], AWS["AWS_SECRET_ACCESS_KEY"], region_name="us-east-1")
        self._client = session.client("s3", endpoint_url=self.endpoint, config=config)
        self._first_seen: dict[str, float] = {}
        super().__init__(command, folder / "s3.log", AWS)

    def start(self) -> None:
        super().start()
        s3 = self._client

        def writable() -> object:
            with suppress(s3.exceptions.BucketAlreadyOwnedByYou, s3.exceptions.BucketAlreadyExists):
                s3.create_bucket(Bucket=self.bucket)
            return s3.put_object(Bucket=self.bucket, Key="ready", Body=bytes(4096))

        until(writable, despite=Exception)

    def abort_stale_uploads(self, seconds: float) -> None:
        """Abort the multipart uploads that a call saw so long ago. The server states no times, and waits a day."""
        with suppress(BotoCoreError, ClientError):  # as when it is still recovering
            for upload in self._client.list_multipart_uploads(Bucket=self.bucket).get("Uploads", ()):
                if time.monotonic() - self._first_seen.setdefault(upload["UploadId"], time.monotonic()) > seconds:
                    self._client.abort_multipart_upload(
                        Bucket=self.bucket, Key=upload["Key"], UploadId=upload["UploadId"]
                    )

    def reclaim(self) -> None:
        """Free the space of deleted objects. By itself, the server does so only after 14 minutes without a restart."""
        httpx.get(f"{self._master}/vol/vacuum?garbageThreshold=0.1", timeout=600, trust_env=False).raise_for_status()

    def __exit__(self, *_: object) -> None:
        self.kill()  # it takes many seconds to stop politely
