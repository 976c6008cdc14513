"""Observe what programs rely on and no schema describes: exit codes, response headers and webhook messages.

The product is reached only through its commands and HTTP, so any version on the import path can be observed.
"""

import base64
import hmac
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

import httpx
from redis import Redis

from .embedded import EmbeddedStack
from .pictures import shape, shape_files, write_files
from .servers import Process, until

Observations = dict[str, Any]

_MAX_QUEUED_JOBS = 15
# Or the clean-up would take a release's recorded uploads, which are old by now.
PATIENT = {"TRAINDOCK_ABANDONED_HOURS": "1000000", "TRAINDOCK_KEEP_UPLOADS_HOURS": "1000000"}
_SETTINGS = {
    "TRAINDOCK_WEBHOOK_NETWORKS": "127.0.0.1",
    "TRAINDOCK_MAX_QUEUED_JOBS": str(_MAX_QUEUED_JOBS),
    **PATIENT,
}
_WEBHOOK_KEY = bytes(range(32))
_UNKNOWN_JOB = f"job_{'0' * 26}"
_SERVER = (sys.executable, "-m", "traindock_service")
_CLIENT = (sys.executable, "-m", "traindock")

# The headers whose exact value is promised.
_EXACT_HEADERS = (
    "cache-control",
    "content-range",
    "content-type",
    "referrer-policy",
    "www-authenticate",
    "x-accel-buffering",
    "x-content-type-options",
)
# The values that differ from run to run. Each is recorded as the name of its form.
_FORMS = {
    "<job id>": r"job_[0-9a-z]{26}",
    "<model id>": r"model_[0-9a-z]{26}",
    "<message id>": r"msg_[0-9a-z]{26}",
    "<RFC 3339 time in UTC>": r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|\+00:00)",
    "<whole number>": r"\d+",
    "Traindock/<version>": r"Traindock/\d\S*",
}


def observe(recorded_data: Path, folder: Path) -> Observations:
    """Run a stack on a copy of a release's data folder, and return how it behaves. `folder` takes all files."""
    data = shutil.copytree(recorded_data, folder / "data")
    key = (data / "api_key").read_text().strip()
    worker = [sys.executable, "-m", "traindock_jobs.worker", "--device=cpu", f"--data-dir={data}"]
    with (
        _webhook_receiver() as (webhook, messages),
        EmbeddedStack(data, "--no-worker", env=_SETTINGS) as stack,
        httpx.Client(
            base_url=stack.url, headers={"Authorization": f"Bearer {key}"}, timeout=120, trust_env=False
        ) as api,
        # Only `job.succeeded` needs a worker. It starts beside the other observations, which do not wait for it.
        Process(worker, folder / "worker.log"),
    ):
        service = _Service(api, key, folder)
        succeeded = service.create_job(device="cpu", epochs=1, webhook=webhook | {"statuses": ["running", "succeeded"]})
        failed = service.create_job(max_wait_seconds=1, webhook=webhook)
        cancelled = service.create_job(webhook=webhook | {"statuses": ["paused", "queued", "cancelled"]})
        for action in ("pause", "resume", "cancel"):
            api.post(f"/v1/jobs/{cancelled}/{action}").raise_for_status()

        exit_codes = _exit_codes(service, failed, cancelled) | _interrupted_exit_codes(service)
        headers = _response_headers(service)

        until(lambda: api.get(f"/v1/jobs/{succeeded}").json()["finished_at"], 300)
        for job in (succeeded, failed, cancelled):
            service.wait_for_deliveries(job)

        # These two come last, as each leaves the service unable to take a job.
        headers["a full queue"] = _described(service.fill_queue())
        exit_codes["the service is unavailable"] = service.run("jobs", "create", service.dataset)
        with Redis.from_url(stack.redis_url) as redis:
            redis.config_set("min-replicas-to-write", 1)  # it has none, so it now refuses every write
        headers["an outage"] = _described(api.post("/v1/uploads", json={"size": 1}))
    return {"exit_codes": exit_codes, "headers": headers, "webhooks": dict(sorted(messages.items()))}


def differences(old: Any, new: Any, where: str = "") -> list[str]:
    """Return a line for each observation in `old` that `new` has lost or changed. Additions are allowed."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [] if (type(old), old) == (type(new), new) else [f"{where} was {old!r}, and is {new!r}"]
    found = []
    for name, value in old.items():
        place = f"{where} > {name}" if where else name
        found += differences(value, new[name], place) if name in new else [f"{place} is gone"]
    return found


def observe_downloads(api: httpx.Client) -> Observations:
    """Return only those of `observe`'s headers that depend on the release whose data the service has."""
    return _download_headers(api, f"/v1/jobs/{_trained_job(api)['id']}/artifacts/model.onnx")


def _trained_job(api: httpx.Client) -> Any:
    return api.get("/v1/jobs", params={"kind": "train", "status": "succeeded"}).json()["data"][0]


class _Service:
    """A running stack, with the ids of its recorded training job and the means to call it."""

    def __init__(self, api: httpx.Client, key: str, folder: Path) -> None:
        self.api, self.key, self.folder = api, key, folder
        trained = _trained_job(api)
        self.job: str = trained["id"]
        self.model: str = trained["result"]["model"]
        self.dataset: str = trained["spec"]["dataset"]
        create_key = [*_SERVER, "keys", "create", "reader", "--read-only", f"--data-dir={folder / 'data'}"]
        self.read_only_key = subprocess.run(create_key, capture_output=True, text=True, check=True).stdout.strip()

    def post_job(self, **options: Any) -> httpx.Response:
        """Ask for a job. By default it waits for ever, as no worker here offers its device."""
        return self.api.post("/v1/jobs", json={"dataset": self.dataset, "model": "lenet5", "device": "mps"} | options)

    def create_job(self, **options: Any) -> str:
        """Queue a job as `post_job` does, and return its id."""
        return str(self.post_job(**options).raise_for_status().json()["id"])

    def fill_queue(self) -> httpx.Response:
        """Queue more jobs than are allowed, and return the last answer."""
        return [self.post_job() for _ in range(_MAX_QUEUED_JOBS + 1)][-1]

    def wait_for_deliveries(self, job: str) -> None:
        """Wait until the job's webhook has been sent each of its messages."""
        path = f"/v1/jobs/{job}/deliveries"
        until(lambda: (found := self.api.get(path).json()["data"]) and all(one["tries"] for one in found))

    def start(self, *arguments: str, **variables: str) -> subprocess.Popen[bytes]:
        """Start `traindock` with these arguments and extra environment variables."""
        env = {"TRAINDOCK_URL": str(self.api.base_url), "TRAINDOCK_API_KEY": self.key, "no_proxy": "*"}
        env["TRAINDOCK_DATA_DIR"] = str(self.folder / "client")  # so that it cannot find the stack's key
        with (self.folder / "commands.log").open("ab") as log:
            return subprocess.Popen(
                [*_CLIENT, *arguments],
                cwd=self.folder,
                env=os.environ | env | variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def run(self, *arguments: str, **variables: str) -> int:
        """Run `traindock` to its end, and return its exit code."""
        return _exit_code(self.start(*arguments, **variables))


def _exit_code(process: subprocess.Popen[bytes]) -> int:
    try:
        return process.wait(200)
    finally:
        process.kill()


def _exit_codes(service: _Service, failed: str, cancelled: str) -> Observations:
    pictures = {"cross.png": shape("cross", "new"), "damaged.png": b"not a picture"}
    write_files(service.folder, pictures | shape_files(2, "one_class/", ["cross"]))
    with socket.socket() as closed, ThreadPoolExecutor(4) as pool:
        closed.bind(("127.0.0.1", 0))  # ours and never listening, so a connection to it is refused
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        situations: dict[str, tuple[str, Mapping[str, str]]] = {
            "the service cannot be reached": ("jobs list", {"TRAINDOCK_URL": nowhere}),
            "the job succeeded": (f"jobs wait {service.job}", {}),
            "the job failed": (f"jobs wait {failed}", {}),
            "the job was cancelled": (f"jobs wait {cancelled}", {}),
            "the dataset failed": ("datasets upload one_class", {}),
            "every picture was classified": (f"predict {service.model} cross.png", {}),
            "a picture could not be read": (f"predict {service.model} cross.png damaged.png", {}),
            "a flag is unknown": ("jobs list --no-such-flag", {}),
            "a path is missing": ("train no/such/folder", {}),
            "the request was wrong": (f"jobs create {service.dataset} --epochs 0", {}),
            "the job's status forbids the request": (f"jobs pause {service.job}", {}),
            "the key is missing": ("jobs list", {"TRAINDOCK_API_KEY": ""}),
            "the key is wrong": ("jobs list", {"TRAINDOCK_API_KEY": "wrong"}),
            "the key is read-only": (f"jobs create {service.dataset}", {"TRAINDOCK_API_KEY": service.read_only_key}),
            "there is no such id": (f"jobs get {_UNKNOWN_JOB}", {}),
            "the timeout ran out": (f"jobs wait {service.create_job()} --timeout 0.1", {}),
        }
        codes = pool.map(lambda one: service.run(*one[0].split(), **one[1]), situations.values())
        return dict(zip(situations, codes, strict=True))


def _interrupted_exit_codes(service: _Service) -> Observations:
    process = service.start("train", service.dataset, "--model=lenet5", "--device=mps", "--metadata=ctrl=c")
    try:
        (job,) = until(lambda: service.api.get("/v1/jobs", params={"metadata": "ctrl=c"}).json()["data"])
        until(lambda: job["id"] in (service.folder / "commands.log").read_text())  # it is now watching the job
    finally:
        process.send_signal(signal.SIGINT)
        code = _exit_code(process)
    status = service.api.get(f"/v1/jobs/{job['id']}").json()["status"]
    return {"training was interrupted": {"exit_code": code, "job": status}}


def _response_headers(service: _Service) -> Observations:
    api, job = service.api, f"/v1/jobs/{service.job}"
    table = f"/v1/comparisons/{api.get('/v1/comparisons').json()['data'][0]['id']}/table"
    answers = {
        "a job": api.get(job),
        "a list": api.get("/v1/jobs"),
        "a new job": service.post_job(),
        "a new upload": (upload := api.post("/v1/uploads", json={"size": 1})),
        "a deletion": api.delete(f"/v1/uploads/{upload.json()['id']}"),
        "a prediction": api.post(f"/v1/models/{service.model}/predictions", content=shape("cross", "new")),
        "a thumbnail": api.get(f"/v1/datasets/{service.dataset}/images/1/thumbnail"),
        "the event stream": api.get(f"{job}/events/stream"),
        **{f"a table as {form}": api.get(table, params={"format": form}) for form in ("text", "csv", "markdown")},
        **{path: api.get(path) for path in ("/", "/docs", "/openapi.yaml", "/healthz", "/readyz", "/metrics")},
        "a wrong key": api.get(job, headers={"Authorization": "Bearer wrong"}),
        "a read-only key": api.delete(job, headers={"Authorization": f"Bearer {service.read_only_key}"}),
        "an unknown id": api.get(f"/v1/jobs/{_UNKNOWN_JOB}"),
        "a wrong method": api.put(job),
        "a conflict": api.post(f"{job}/pause"),
        "too large an upload": api.post("/v1/uploads", json={"size": 10**12}),
        "a wrong option": service.post_job(epochs=0),
        "signing in": api.post("/session", json={"key": service.key}),
    }
    found = {name: _described(answer) for name, answer in answers.items()}
    answer = api.get(job, headers={"X-Request-Id": "chosen-by-the-caller"})
    found["the caller's request id"] = _described(answer, "x-request-id")
    return found | _download_headers(api, f"{job}/artifacts/model.onnx")


def _download_headers(api: httpx.Client, path: str) -> Observations:
    """The file is a recorded one, so its size and its ETag are the same in every run."""
    whole = api.get(path)
    answers = {
        "a download": whole,
        "a download's HEAD": api.head(path),
        "a range": api.get(path, headers={"Range": "bytes=10-19"}),
        "a range from the end": api.get(path, headers={"Range": "bytes=-10"}),
        "a range of the same file": api.get(path, headers={"Range": "bytes=10-", "If-Range": whole.headers["ETag"]}),
        "a range of a changed file": api.get(path, headers={"Range": "bytes=10-", "If-Range": '"other"'}),
    }
    exact = ("accept-ranges", "content-disposition", "content-length", "etag")
    found = {name: _described(answer, *exact) for name, answer in answers.items()}
    return found | {"a range past the end": _described(api.get(path, headers={"Range": f"bytes={1 << 40}-"}))}


def _described(answer: httpx.Response, *also_exact: str) -> Observations:
    """Return an answer's status and the headers that programs read."""
    headers = answer.headers
    found: Observations = {name: "<text>" for name in ("x-request-id", "content-security-policy") if headers.get(name)}
    found |= {name: headers[name] for name in (*_EXACT_HEADERS, *also_exact) if name in headers}
    if answer.status_code == 204:  # it has no content, so the type means nothing
        found.pop("content-type", None)
    if "retry-after" in headers:
        found["retry-after"] = _form_of(headers["retry-after"])
    # Sets are recorded as keys, so that they may grow.
    if "allow" in headers:
        found["allow"] = dict.fromkeys(sorted(headers["allow"].split(", ")), True)
    if "set-cookie" in headers:
        attributes = headers["set-cookie"].split("; ")[1:]
        found["set-cookie"] = {one: True for one in attributes if one.partition("=")[0] in ("HttpOnly", "SameSite")}
    return {"status": answer.status_code, **found}


def _form_of(value: Any) -> Any:
    """Return the value, with each part that differs from run to run replaced by the name of its form."""
    if isinstance(value, dict):
        return {name: _form_of(part) for name, part in value.items()}
    return next((form for form, rule in _FORMS.items() if isinstance(value, str) and re.fullmatch(rule, value)), value)


@contextmanager
def _webhook_receiver() -> Iterator[tuple[dict[str, Any], Observations]]:
    """Yield a job's `webhook` option, and the messages that have come to it so far, by type."""
    messages: Observations = {}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            headers = {name.lower(): value for name, value in self.headers.items()}
            signed = f"{headers.get('webhook-id')}.{headers.get('webhook-timestamp')}.".encode() + body
            signature = f"v1,{base64.b64encode(hmac.digest(_WEBHOOK_KEY, signed, 'sha256')).decode()}"
            if signature in headers.get("webhook-signature", "").split():
                headers["webhook-signature"] = "<a valid Standard Webhooks signature>"
            kept = {name: value for name, value in headers.items() if name not in ("host", "accept-encoding")}
            message = json.loads(body)
            messages[message.get("type", "")] = _form_of({"path": self.path, "headers": kept, "body": message})
            self.send_response(204)
            self.end_headers()

        def log_message(self, format: str, *args: Any) -> None:
            """Keep requests off standard error."""

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        secret = f"whsec_{base64.b64encode(_WEBHOOK_KEY).decode()}"
        try:
            yield {"url": f"http://127.0.0.1:{server.server_port}/hook?shop=7", "secret": secret}, messages
        finally:
            server.shutdown()
