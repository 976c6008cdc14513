"""Fill a service with every kind of thing that a release stores, for `scripts.record_release`."""

import base64
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx

from harness.boxes import coco_files, scene
from harness.pictures import SHAPES, part, shape, shape_files, spot_files, spot_labels, write_files
from harness.servers import until
from traindock import Client, DatasetFailed, webhooks

ENDPOINTS = ("shapes", "spots", "parts", "boxes")
CUSTOM_VISION = "/customvision/v3.4-preview/training/projects"
_TINY: dict[str, Any] = {"model": "cnn6", "image_size": 32, "precision": "fp32", "augmentation": "none"}


def fill_with_jobs(client: Client, folder: Path, hook: str) -> None:
    """Make datasets, models, a comparison, and jobs in every status that lasts."""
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


def fill_with_upkeep(client: Client, folder: Path) -> None:
    """Make a dataset's versions, endpoints with a history, sweeps, and a model with several labels."""
    first = client.datasets.upload(write_files(folder / "first", shape_files(12))).wait().id
    client.datasets.review(first).wait()
    more = write_files(folder / "more", shape_files(4, "test/"))
    changes: dict[str, Any] = {"labels": {"circle/000.png": "cross"}, "rename_classes": {"stripes": "rayé"}}
    second = client.datasets.update(first, add=more, remove=["cross/000.png"], **changes).wait().id

    client.endpoints.put("shapes", _model_of(client.jobs.create(dataset=second, model="lenet5", epochs=1).wait()))
    sweep = client.sweeps.create(dataset=second, epochs=10, search={"learning_rate": [0.001, 0.003]}, **_TINY).wait()
    best = _model_of(sweep.best_job())
    client.endpoints.promote("shapes", best, dataset=second).wait()
    client.models.label(best, more).wait()
    waiting = client.sweeps.create(dataset=first, device="mps", model="lenet5", trials=2)
    until(lambda: waiting.refresh().trials)

    spots = client.datasets.upload(write_files(folder / "spots", spot_files(spot_labels(48)))).wait().id
    model = _model_of(client.jobs.create(dataset=spots, epochs=10, **_TINY).wait())
    client.endpoints.put("spots", model, origins=["https://app.example.com"])


def fill_with_labelling(client: Client, folder: Path) -> None:
    """Make an inbox that has been committed, and one that holds a captured photo with feedback."""
    files = shape_files(6)
    heap = client.inboxes.create("heap", classes=SHAPES, model="dinov2_small").id
    client.inboxes.add(heap, write_files(folder / "heap", files)).wait()
    client.inboxes.label(heap, {name: name.split("/")[0] for name in files if name[-5] < "4"}, skip=["cross/005.png"])
    client.inboxes.commit(heap, accept_suggestions=True).wait()
    client.inboxes.label(heap, {"circle/005.png": "circle"})

    captures = client.inboxes.create("captures", classes=["circle", "cross", "rayé"], model="dinov2_small").id
    client.endpoints.put("shapes", inbox=captures, capture_days=3650)
    answer = client.endpoints.predict("shapes", shape("cross", "live"), capture=True)
    until(lambda: list(client.inboxes.images(captures)))
    client.endpoints.feedback("shapes", answer, "cross")
    client.endpoints.put("shapes", inbox=None)


def fill_with_other_tasks(client: Client, folder: Path) -> None:
    """Make a model that learned from good parts and a detector, each with its dataset and an endpoint."""
    small: dict[str, Any] = {"model": "mobilenetv3_small", "image_size": 64}
    good = write_files(folder / "parts", {f"good/{n}.png": part(n, size=(64, 48)) for n in range(12)})
    scenes = write_files(folder / "boxes", coco_files([scene(n, 1 + n % 2, (64, 32)) for n in range(12)]))
    for photos, task, options in ((good, "anomaly", small), (scenes, "detection", small | {"epochs": 10})):
        dataset = client.datasets.upload(photos, task=task).wait().id
        client.endpoints.put(photos.name, _model_of(client.jobs.create(dataset=dataset, **options).wait()))


def fill_custom_vision(api: httpx.Client) -> list[str]:
    """Make a Custom Vision project with tagged images, and return the paths that describe it."""
    project = f"{CUSTOM_VISION}/{api.post(CUSTOM_VISION, params={'name': 'shapes'}).json()['id']}"
    for kind in ("circle", "cross"):
        tag = api.post(f"{project}/tags", params={"name": kind}).json()["id"]
        image = {"contents": base64.b64encode(shape(kind, "vision")).decode(), "tagIds": [tag]}
        api.post(f"{project}/images/files", json={"images": [image]}).raise_for_status()
    return [f"{project}/tags", f"{project}/images/count"]


def _model_of(job: Any) -> str:
    return str(job.result.model)
