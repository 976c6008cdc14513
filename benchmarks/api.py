import http.client
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import httpx

from harness.cluster import KEY, Cluster
from harness.pictures import shape_files, write_files
from harness.servers import Process, free_port, until
from traindock_core.entities import Job
from traindock_core.settings import Settings
from traindock_core.store import codec
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.layout import stage_body
from traindock_service.operations import keys

from .rig import print_table

_ROUNDS = 7
_REQUESTS = 500
Row = tuple[str, str, str]


def main() -> None:
    """Polling against a bare route, listing among 100,000 jobs, and polling beside 200 event streams."""
    with tempfile.TemporaryDirectory() as name, Cluster(Path(name), requests_per_second=10**6) as cluster:
        client, backend = cluster.client, Backend(Settings.from_env(cluster.env()))
        dataset = client.datasets.upload(write_files(Path(name, "shapes"), shape_files(20))).id
        with cluster.add_worker("once"):  # for a job with all its fields, as a caller polls it
            job = client.jobs.create(dataset=dataset, model="resnet18", epochs=1).wait(300)
        waiting = client.jobs.create(dataset=dataset)
        token = keys.create(backend, "benchmark", "default", read_only=True)[1]  # a stored key costs a look-up
        rows = [*_polling(cluster, job.id, waiting.id, token), *_listing(cluster, backend, job.id)]
    print_table(("measure", "figures", "ratio"), rows)


def _polling(cluster: Cluster, job_id: str, waiting_id: str, token: str) -> Iterator[Row]:
    port, path = free_port(), f"/v1/jobs/{job_id}"
    bare_url, command = f"http://127.0.0.1:{port}", [sys.executable, "-m", "benchmarks.bare_api", str(port)]
    with Process(command, cluster.folder / "bare.log", cluster.env()):
        until(lambda: httpx.get(bare_url + path).is_success, despite=httpx.TransportError)
        targets = ((bare_url, KEY), (cluster.url, KEY), (cluster.url, token))
        rounds = [[_rate(url, path, key) for url, key in targets] for _ in range(_ROUNDS)]
    bare, first, stored = map(statistics.median, zip(*rounds, strict=True))
    yield "polling, with the first key", f"{first:.0f} a second against {bare:.0f} bare", f"{first / bare:.2f}×"
    yield "polling, with a stored key", f"{stored:.0f} a second", f"{stored / bare:.2f}×"

    with ExitStack() as streams:
        for _ in range(200):
            connection = streams.enter_context(closing(_connect(cluster.url)))
            _get(connection, f"/v1/jobs/{waiting_id}/events/stream", KEY).readline()
        beside = statistics.median(_rate(cluster.url, path, KEY) for _ in range(_ROUNDS))
    yield (
        "polling beside 200 open streams",
        f"{beside:.0f} a second against {first:.0f} with none",
        f"{beside / first:.2f}×",
    )


def _listing(cluster: Cluster, backend: Backend, job_id: str) -> Iterator[Row]:
    model = backend.records.get(Job, job_id)
    queries = {"listing": "", "listing by status and metadata": "?status=succeeded&metadata=team=a"}
    milliseconds = []
    for more in (100, 99_900):
        # Straight into Redis, which is all that a listing reads.
        for start in range(0, more, 1000):
            with backend.redis.pipeline(transaction=False) as pipe:
                for number in range(start, min(more, start + 1000)):
                    copy = replace(model, id=new_id("job"), request=None, metadata={"team": "ab"[number % 2]})
                    stage_body(pipe, Job, None, copy, codec.encode(copy))
                pipe.execute()
        rates = [
            [_rate(cluster.url, f"/v1/jobs{query}", KEY, 20) for _ in range(_ROUNDS)] for query in queries.values()
        ]
        milliseconds.append([1000 / statistics.median(one) for one in rates])
    for name, few, many in zip(queries, *milliseconds, strict=True):
        yield f"{name}, 100,000 jobs", f"{many:.1f} ms against {few:.1f} ms with 100", f"{many / few:.2f}×"


def _connect(url: str) -> http.client.HTTPConnection:
    return http.client.HTTPConnection(url.removeprefix("http://"), timeout=30)


def _get(connection: http.client.HTTPConnection, path: str, key: str) -> http.client.HTTPResponse:
    connection.request("GET", path, headers={"Authorization": f"Bearer {key}"})
    if (response := connection.getresponse()).status != 200:
        raise SystemExit(f"{path} answered {response.status}: {response.read()!r}")
    return response


def _rate(url: str, path: str, key: str, requests: int = _REQUESTS) -> float:
    with closing(_connect(url)) as connection:
        started = time.perf_counter()
        for _ in range(requests):
            _get(connection, path, key).read()
        return requests / (time.perf_counter() - started)
