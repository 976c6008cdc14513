"""The time that monitoring adds to a prediction, and the space that it takes."""

import http.client
import random
import statistics
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from traindock_core.entities import Inbox, Model
from traindock_core.store.endpoints import get_endpoint
from traindock_core.store.ids import new_id
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.monitoring.backup import back_up_counts
from traindock_service.monitoring.feedback import take_feedback
from traindock_service.monitoring.serving import Monitor
from traindock_service.monitoring.traffic import Traffic
from traindock_service.predictors import PredictorPool

from .rig import KEY, Stack, await_idle, print_table

_TURNS, _IN_A_TURN = 15, 60
_IN_AN_HOUR = 1000  # simulated predictions
_CAPTURE_MB = 20


def latency(stack: Stack, model: str, photos: Sequence[bytes]) -> None:
    """Time one client on a model's own route, which nothing watches, and on endpoints, in turns."""
    client, records = stack.client, stack.backend.records
    shadow = records.create(replace(records.get(Model, model), id=new_id("model"))).id
    client.endpoints.put("counted", model)
    client.endpoints.put("captured", model, inbox=client.inboxes.create("captured").id)
    client.endpoints.put("shadowed", model, shadow=shadow)
    targets = [f"models/{model}", *(f"endpoints/{name}" for name in ("counted", "captured", "shadowed"))]
    times: dict[str, list[float]] = {target: [] for target in targets}
    with closing(http.client.HTTPConnection(urlsplit(client.url).netloc)) as connection:
        for turn in range(_TURNS + 1):
            some = random.Random(turn).sample(photos, _IN_A_TURN)
            for target in random.Random(turn).sample(targets, len(targets)):
                await_idle(stack.process)
                started = time.perf_counter()
                for photo in some:
                    connection.request("POST", f"/v1/{target}/predictions", photo, {"Authorization": f"Bearer {KEY}"})
                    answer = connection.getresponse()
                    assert answer.status == 200, answer.read()
                    answer.read()
                if turn:  # the first loads the model
                    times[target].append((time.perf_counter() - started) / _IN_A_TURN)
    names = ("the model's own route", "an endpoint", "with capture", "with a shadow")
    rows = []
    for name, own in zip(names, times.values(), strict=True):
        low, middle, high = statistics.quantiles(
            [ours / bare for ours, bare in zip(own, times[targets[0]], strict=True)]
        )
        rows.append((name, f"{1000 * statistics.median(own):.1f}", f"{middle:.3f} ({low:.3f} to {high:.3f})"))
    print_table(("prediction", "mean ms", "median ratio (quartiles)"), rows)
    print(f"{client.endpoints.health('captured').traffic.captured} photos were captured.")


def growth(stack: Stack, model: str, photos: Sequence[bytes], count: int) -> None:
    """Replay real answers, each with a new photo, through all that follows the model."""
    backend, draw = stack.backend, random.Random(0)
    inbox = stack.client.inboxes.create("growth").id
    stack.client.endpoints.put("growth", model, inbox=inbox, capture_mb=_CAPTURE_MB)
    endpoint, rows = get_endpoint(backend.records, "growth"), []
    traffic = Traffic(backend.redis, endpoint.id)
    with closing(PredictorPool(backend.settings)) as pool, closing(Monitor(backend, pool)) as monitor:
        answers = [monitor.predict(backend, endpoint, lambda _: one, may_see_datasets=False) for one in photos]  # noqa: B023
        for number in range(1, count + 1):
            at = draw.randrange(len(photos))
            answer = monitor.observe(backend, endpoint, photos[at] + number.to_bytes(4), answers[at], 0.03)
            if number % 200 == 0:  # a public key's, as a trusted label would rightly stay in the inbox
                take_feedback(backend, endpoint, None, str(answer.id), answer.chosen[0])
            if number % _IN_AN_HOUR == 0:
                backend.redis.delete(traffic.key("captures", int(time.time() // 3600)))
            if number in (count // 10, count // 4, count // 2, 3 * count // 4, count):
                await_idle(stack.process)
                back_up_counts(backend, endpoint)
                collect_garbage(backend)
                rows.append((f"{number:,}", f"{traffic.total(model)['captured']:,}", *_sizes(stack, inbox)))
    print_table(("predictions", "captured", "inbox's changes", "Redis keys", "Redis MB", "files", "bucket MB"), rows)


def _sizes(stack: Stack, inbox: str) -> tuple[object, ...]:
    backend = stack.backend
    memory: Any = backend.redis.info("memory")
    files = [
        entry for entry in backend.storage.list("") if not entry.key.startswith(("models/", "datasets/", "uploads/"))
    ]
    changes = backend.records.get(Inbox, inbox).changes
    megabytes = (f"{size / 1e6:.1f}" for size in (memory["used_memory"], sum(file.size for file in files)))
    return changes, backend.redis.dbsize(), next(megabytes), f"{len(files):,}", next(megabytes)
