"""Store what this version promises under tests/compatibility: its API, its names, its behaviour and a data folder.

python -m scripts.record_release
"""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

import httpx
from redis import Redis

from harness.behaviour import PATIENT, observe
from harness.embedded import EmbeddedStack
from harness.pictures import shape, shape_files, write_files
from harness.release_samples import (
    ENDPOINTS,
    fill_custom_vision,
    fill_with_jobs,
    fill_with_labelling,
    fill_with_other_tasks,
    fill_with_upkeep,
)
from harness.servers import Process, until
from harness.surface import surface
from traindock import Client, __version__

ROOT = Path(__file__).resolve().parent.parent
FIRST_KEY = "sample-key"
_DETAILS = {
    "datasets": ("report", "images", "versions"),
    "jobs": ("metrics", "events", "logs", "deliveries", "artifacts"),
    "models": ("artifacts",),
    "comparisons": (),
    "sweeps": (),
    "endpoints": ("history",),
    "inboxes": ("images",),
    "keys": (),
    "audit": (),
}


class _Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(204)
        self.end_headers()


def connect(url: str, key: str) -> httpx.Client:
    return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}", "Training-key": key}, timeout=120)


def answers_of(url: str, key: str, *more_paths: str) -> dict[str, Any]:
    with connect(url, key) as api:
        paths = [*(f"/v1/{kind}" for kind in _DETAILS), *more_paths]
        for kind, details in _DETAILS.items():
            for one in api.get(f"/v1/{kind}").json()["data"]:
                paths += [f"/v1/{kind}/{one['name' if kind == 'endpoints' else 'id']}/{detail}" for detail in details]
                paths += [f"/v1/profiles/{one['id']}"] * (one.get("kind") == "profile")
                paths += [f"/v1/uploads/{one['upload']}"] if one.get("upload") else []
        return {path: answer.json() for path in paths if (answer := api.get(path)).is_success}


def make_key(data: Path, name: str, *options: str) -> str:
    command = [sys.executable, "-m", "traindock_service", "keys", "create", name, f"--data-dir={data}", *options]
    return subprocess.check_output(command, text=True).strip()


def endpoint_answer(url: str, data: Path, name: str) -> dict[str, Any]:
    """Return a new predict-only key of an endpoint, and the answer that it gets."""
    key, path = make_key(data, "app", "--project=lab", f"--predict-only={name}"), f"/v1/endpoints/{name}/predictions"
    with connect(url, key) as api:
        return {
            "key": key,
            "path": path,
            "answer": api.post(path, content=shape("cross", "new")).raise_for_status().json(),
        }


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
    with EmbeddedStack(data, "--no-worker", env=PATIENT | {"TRAINDOCK_WEBHOOK_NETWORKS": "127.0.0.1"}) as stack:
        client = Client(stack.url, FIRST_KEY)
        other_key, lab_key = (make_key(data, project, f"--project={project}", "--admin") for project in ("shop", "lab"))
        with Process(worker, data.parent / "worker.log"):
            until(client.workers.list)
            fill_with_jobs(client, data.parent, f"http://127.0.0.1:{receiver.server_port}/")
            for fill in (fill_with_upkeep, fill_with_labelling, fill_with_other_tasks):
                fill(Client(stack.url, lab_key), data.parent)
        with connect(stack.url, lab_key) as api:
            vision_paths = fill_custom_vision(api)
        Client(stack.url, other_key).datasets.upload(write_files(data.parent / "other", shape_files(2))).wait()
        predictions = {
            model.id: [one.to_dict() for one in client.models.predict(model.id, shape("cross", "new"))]
            for model in client.models.list()
        }
        found = {
            "endpoints": [endpoint_answer(stack.url, data, name) for name in ENDPOINTS],
            "answers": {key: answers_of(stack.url, key, *vision_paths) for key in (FIRST_KEY, other_key, lab_key)},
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
