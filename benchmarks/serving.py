"""Predictions under load: many models, promotions, and more clients than can be served."""

import http.client
import random
import statistics
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from traindock_core.entities import Model
from traindock_core.settings import Settings
from traindock_core.store.ids import new_id

from .rig import KEY, Stack, model_of, new_stack, print_table

_MODELS = 20
_MOVES = 50
_TURNS = 3
Row = tuple[str, str]


def main(folder: Path, seconds: float = 15) -> None:
    """Throughput with 20 models, 50 promotions and rollbacks under 16 clients, and /healthz at 400 clients."""
    photo = next(folder.rglob("*.jpg")).read_bytes()
    with new_stack() as stack:
        client, records = stack.client, stack.backend.records
        trained = records.get(Model, model_of(client.jobs.create(dataset=client.datasets.upload(folder).id)))
        # Copies of one record, which the service loads one by one, as it would any others.
        models = [records.create(replace(trained, id=new_id("model"))).id for _ in range(_MODELS + _MOVES // 2)]
        rows = [
            *_many_models(stack, models[:_MODELS], photo, seconds),
            *_promotions(stack, models[_MODELS - 1 :], photo),
            *_overload(stack, models[-1], photo, 2 * seconds),
        ]
    print_table(("measure", "figures"), rows)


def _many_models(stack: Stack, models: Sequence[str], photo: bytes, seconds: float) -> Iterator[Row]:
    def rate(some: Sequence[str]) -> float:
        with _clients(stack, 16, [f"models/{id}" for id in some], photo) as statuses:
            time.sleep(seconds / 3)
            before = statuses[200]
            time.sleep(seconds)
            return (statuses[200] - before) / seconds

    rate(models)
    many, one = map(statistics.median, zip(*((rate(models), rate(models[:1])) for _ in range(_TURNS)), strict=True))
    yield f"{len(models)} models, 16 clients", f"{many:.1f} a second against {one:.1f} with one: {many / one:.0%}"


def _promotions(stack: Stack, models: Sequence[str], photo: bytes) -> Iterator[Row]:
    endpoints = stack.client.endpoints
    endpoints.put("live", models[0])
    with _clients(stack, 16, ["endpoints/live"], photo) as statuses:
        for model in models[1:]:  # each is new to the service
            endpoints.promote("live", model).wait()
            time.sleep(0.5)
            endpoints.rollback("live")
            time.sleep(0.5)
    moves, failed = len(list(endpoints.history("live"))) - 1, statuses.total() - statuses[200]
    yield f"{moves} promotions and rollbacks, 16 clients", f"{failed} of {statuses.total():,} requests failed"
    children = [one for one in stack.part("api").children(recursive=True) if "serve" in " ".join(one.cmdline()[-1:])]
    held = " and ".join(f"{one.memory_info().rss / 1e9:.2f}" for one in children)
    yield f"memory after {_MODELS + len(models) - 1} models", f"{held} GB, with a limit of {Settings.predict_cache_gb}"


def _overload(stack: Stack, model: str, photo: bytes, seconds: float) -> Iterator[Row]:
    times = []
    with _clients(stack, 400, [f"models/{model}"], photo) as statuses:
        time.sleep(3)
        deadline = time.monotonic() + seconds
        while (started := time.monotonic()) < deadline:
            with closing(_connect(stack)) as connection:
                connection.request("GET", "/healthz")
                connection.getresponse().read()
            times.append(1000 * (time.monotonic() - started))
            time.sleep(0.1)
    figures = (statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times))
    yield "/healthz at 400 clients", "median {:.0f} ms, p95 {:.0f} ms, longest {:.0f} ms".format(*figures)
    yield "their answers, by status", ", ".join(f"{count:,} of {status}" for status, count in sorted(statuses.items()))


@contextmanager
def _clients(stack: Stack, count: int, targets: Sequence[str], photo: bytes) -> Iterator[Counter[int]]:
    """Run clients that never pause and never retry. Yield the counts of statuses, where 0 is a broken connection."""
    statuses: Counter[int] = Counter()
    done, lock = threading.Event(), threading.Lock()

    def call(seed: int) -> None:
        choose = random.Random(seed).choice
        with closing(_connect(stack)) as connection:
            while not done.is_set():
                try:
                    headers = {"Authorization": f"Bearer {KEY}"}
                    connection.request("POST", f"/v1/{choose(targets)}/predictions", photo, headers)
                    (response := connection.getresponse()).read()
                    status = response.status
                except (OSError, http.client.HTTPException):
                    connection.close()
                    status = 0
                with lock:
                    statuses[status] += 1

    threads = [threading.Thread(target=call, args=(seed,)) for seed in range(count)]
    for thread in threads:
        thread.start()
    try:
        yield statuses
    finally:
        done.set()
        for thread in threads:
            thread.join()


def _connect(stack: Stack) -> http.client.HTTPConnection:
    return http.client.HTTPConnection(stack.client.url.removeprefix("http://"), timeout=120)
