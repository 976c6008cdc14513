"""Store what this version promises under tests/compatibility: its API, its names, its behaviour and a data folder.

python -m scripts.record_release
"""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

import httpx
from redis import Redis

from harness.behaviour import observe
from harness.embedded import EmbeddedStack
from harness.pictures import shape, shape_files, write_files
from harness.servers import Process, until
from harness.surface import surface
from traindock import Client, DatasetFailed, __version__, webhooks

ROOT = Path(__file__).resolve().parent.parent
FIRST_KEY = "sample-key"
_DETAILS = {
    "datasets": ("report", "images"),
    "jobs": ("metrics", "events", "logs", "deliveries", "artifacts"),
    "models": ("artifacts",),
    "comparisons": (),
}


class _Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(204)
        self.end_headers()


def fill(client: Client, folder: Path, hook: str) -> None:
    """Something of every kind, in every status that lasts."""
    files = shape_files(12, "train/") | shape_files(4, "test/") | {"train/cross/empty.png": b""}
    dataset = client.datasets.upload(write_files(folder / "shapes", files)).wait().id
    with suppress(DatasetFailed):
        client.datasets.upload(folder / "shapes", name="refused", strict=True).wait()
    client.datasets.delete(client.datasets.upload(folder / "shapes", name="deleted").wait().id)

    small: dict[str, Any] = {"dataset": dataset, "model": "lenet5"}
    webhook = {"url": hook, "secret": webhooks.new_secret()}
    trained = client.jobs.create(epochs=30, metadata={"shop": 7}, webhook=webhook, **small).wait()
    until(lambda: [one.status for one in trained.deliveries()] == ["delivered"])
    assert trained.result
    assert trained.result.model
    client.models.optimize(trained.result.model, precision="fp16").wait()
    client.models.evaluate(trained.result.model).wait()
    client.models.profile(trained.result.model, batch_sizes=[1], streams=[1], seconds_per_point=0.05).wait()
    client.comparisons.create(steps=5, **small).wait()

    for options in ({"optimizer": "sgd", "learning_rate": 0.005}, {"model": "resnet18", "strategy": "head"}):
        job = client.jobs.create(epochs=300, **small | options)
        until(lambda: job.refresh().progress.step)  # noqa: B023
        job.pause()
        until(lambda: job.refresh().status == "paused")  # noqa: B023
    client.jobs.create(device="mps", **small)
    client.jobs.create(device="mps", **small).cancel()
    failing = client.jobs.create(device="mps", max_wait_seconds=1, **small)
    until(lambda: failing.refresh().status == "failed")


def answers_of(url: str, key: str) -> dict[str, Any]:
    with httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}) as api:
        paths = [f"/v1/{kind}" for kind in _DETAILS]
        for kind, details in _DETAILS.items():
            for one in api.get(f"/v1/{kind}").json()["data"]:
                paths += [f"/v1/{kind}/{one['id']}/{detail}" for detail in details]
                paths += [f"/v1/profiles/{one['id']}"] * (one.get("kind") == "profile")
                paths += [f"/v1/uploads/{one['upload']}"] if one.get("upload") else []
        return {path: answer.json() for path in paths if (answer := api.get(path)).is_success}


def record(data: Path) -> dict[str, Any]:
    data.mkdir()
    (data / "api_key").write_text(f"{FIRST_KEY}\n")
    receiver = HTTPServer(("127.0.0.1", 0), _Receiver)
    threading.Thread(target=receiver.serve_forever, daemon=True).start()
    worker = [
        sys.executable,
        "-m",
        "traindock_jobs.worker",
        "--device",
        "cpu",
        "--name",
        "sample",
        "--data-dir",
        str(data),
    ]
    with EmbeddedStack(data, "--no-worker", env={"TRAINDOCK_WEBHOOK_NETWORKS": "127.0.0.1"}) as stack:
        client = Client(stack.url, FIRST_KEY)
        with Process(worker, data.parent / "worker.log"):
            until(client.workers.list)
            fill(client, data.parent, f"http://127.0.0.1:{receiver.server_port}/")
        make_key = [sys.executable, "-m", "traindock_service", "keys", "create", "shop", "--project=shop"]
        other_key = subprocess.check_output([*make_key, f"--data-dir={data}"], text=True).strip()
        Client(stack.url, other_key).datasets.upload(write_files(data.parent / "other", shape_files(2))).wait()
        predictions = {
            model.id: [one.to_dict() for one in client.models.predict(model.id, shape("cross", "new"))]
            for model in client.models.list()
        }
        found = {
            "answers": {key: answers_of(stack.url, key) for key in (FIRST_KEY, other_key)},
            "predictions": predictions,
        }
        with Redis.from_url(stack.redis_url) as redis:  # which makes its file small
            redis.bgrewriteaof()
            info: Any = redis.info
            until(lambda: not info("persistence")["aof_rewrite_in_progress"])
    return found


def record_behaviour(release: Path) -> None:
    """Write the exit codes, response headers and webhook messages that this version gives on a release's data."""
    with tempfile.TemporaryDirectory() as folder:
        found = observe(release / "data", Path(folder))
    (ROOT / f"tests/compatibility/behaviour/{release.name}.json").write_text(json.dumps(found, indent=2) + "\n")


def main() -> None:
    release = ROOT / "tests/compatibility/releases" / __version__
    if release.exists():
        sys.exit(f"{release} exists, and a release is never recorded again. Raise the version first.")
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        found = record(data)
        for kept in ("bucket", "redis/appendonlydir"):
            shutil.copytree(data / kept, release / "data" / kept)
        shutil.copy(data / "api_key", release / "data")
    shutil.copy(ROOT / "openapi.yaml", release)
    (release / "answers.json").write_text(json.dumps(found) + "\n")
    (release / "surface.json").write_text(json.dumps(surface(), indent=0) + "\n")
    record_behaviour(release)


if __name__ == "__main__":
    main()
