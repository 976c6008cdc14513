"""The types of `AsyncClient`. scripts/async_types.py generates them from the code of `Client`."""

import builtins
import os
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, Self, Unpack

from ..drawn_boxes import Box
from ..generated import models
from ..generated.models import (
    Artifact,
    AuditEntry,
    Backbone,
    Delivery,
    Endpoint,
    EndpointHealth,
    Event,
    Feedback,
    Inbox,
    InboxGroup,
    InboxImage,
    JobStatus,
    Key,
    LineScores,
    Metrics,
    Model,
    Move,
    NewKey,
    Overview,
    Period,
    ProfileRow,
    Pruning,
    Usage,
    Worker,
)
from ..generated.types import UNSET, Unset
from ..predictions import Image, Predictions, PredictOptions

class AsyncClient:
    """`url` and `api_key` default to TRAINDOCK_URL and TRAINDOCK_API_KEY, and then to a local embedded stack's.

    `timeout` is the seconds that any one read or write may take. A request that meets an outage is repeated
    `retries` times, under one idempotency key.
    """

    overviews: AsyncOverviews
    datasets: AsyncDatasets
    jobs: AsyncJobs
    inboxes: AsyncInboxes
    models: AsyncModels
    endpoints: AsyncEndpoints
    sweeps: AsyncSweeps
    comparisons: AsyncComparisons
    keys: AsyncKeys
    backbones: AsyncBackbones
    workers: AsyncWorkers
    url: str

    def __init__(
        self, url: str | None = None, api_key: str | None = None, *, timeout: float = 60, retries: int = 3
    ) -> None: ...
    async def usage(self, *, since: datetime | None = None, until: datetime | None = None) -> Usage:
        """Return the bytes that this key's project stores, and its jobs' device seconds between two moments."""

    def audit(self, *, record: str | None = None, key: str | None = None) -> AsyncIterator[AuditEntry]:
        """Return who changed what, newest first. `record` and `key` filter it, by id or by name."""

    async def close(self) -> None: ...
    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, *_: object) -> None: ...

class AsyncBackbones:
    async def list(self) -> list[Backbone]: ...

class AsyncWorkers:
    async def list(self) -> list[Worker]: ...

class AsyncComparison(models.Comparison):
    """A comparison as it was when it was fetched."""

    async def refresh(self) -> AsyncComparison: ...
    async def wait(self, timeout: float | None = None, progress: bool = False) -> AsyncComparison:
        """Return it once every row has ended. Raises `ComparisonFailed` only if it was cancelled or all rows failed."""

    async def table(
        self, format: Literal["text", "markdown", "csv"] = "text", *, baseline: int | None = None
    ) -> str: ...
    async def cancel(self) -> AsyncComparison: ...

class AsyncComparisons:
    async def create(
        self,
        *,
        dataset: str,
        model: str | None = None,
        devices: Sequence[str] | None = None,
        runtimes: Sequence[str] | None = None,
        precisions: Sequence[str] | None = None,
        **options: Any,
    ) -> AsyncComparison:
        """`options` are the other fields of `POST /v1/comparisons`. With no lists, all that is online takes part."""

    async def get(self, id: str, *, baseline: int | None = None) -> AsyncComparison:
        """`baseline` is the number of the row to measure speed against."""

    def list(self) -> AsyncIterator[AsyncComparison]:
        """Newest first."""

    async def cancel(self, id: str) -> AsyncComparison: ...
    async def repeat(self, id: str, *, idempotency_key: str | None = None) -> AsyncComparison:
        """Make a new comparison with the same workload and the same rows."""

    async def delete(self, id: str) -> None: ...

class AsyncDataset(models.Dataset):
    """A dataset as it was when it was fetched."""

    async def refresh(self) -> AsyncDataset: ...
    async def wait(self, timeout: float | None = None, progress: bool = False) -> AsyncDataset:
        """Return the dataset once it is ready. Raises `DatasetFailed` or `WaitTimeout`."""

    async def report(self) -> models.DatasetReport: ...
    async def kept_upload(self) -> models.Upload | None:
        """Return the upload that it was read from, with its `size` and `expires_at`, or None if none is kept."""

    async def delete_upload(self) -> None:
        """Free the storage that its upload takes. The dataset stays whole, but cannot be read again."""

    def images(
        self,
        *,
        label: str | None = None,
        split: str | None = None,
        names: Sequence[str] = (),
        name_contains: str | None = None,
        per_class: int | None = None,
        unlabelled: bool = False,
    ) -> AsyncIterator[models.DatasetImage]:
        """By number. `names` are files as reports and metrics name them. `unlabelled` lists those with no label."""

    async def thumbnail(self, number: int, *, size: int = 256) -> bytes:
        """A JPEG of one image, with at most `size` pixels on its longer side."""

class AsyncDatasets:
    async def upload(
        self,
        path: str | os.PathLike[str],
        *,
        name: str | None = None,
        progress: bool = False,
        resume: str | None = None,
        **options: Any,
    ) -> AsyncDataset:
        """Stream a folder or an archive to the service. Jobs can be created while it is still ingesting.

        It goes in parts, which are sent again after a dropped connection. `options` are those of `import_from`.
        """

    async def import_from(self, source: str, *, name: str | None = None, **options: Any) -> AsyncDataset:
        """Make a dataset from an s3:// address, a built-in's name, or an upload's id.

        Given a dataset's id, this reads its source again with only these options. If the source is no longer kept, it
        raises `Conflict` with the code `source_gone`.
        """

    async def update(
        self,
        id: str,
        *,
        add: str | os.PathLike[str] | None = None,
        add_to: str | Sequence[str] | None = None,
        labels: Mapping[str, str | Sequence[str]] | str | os.PathLike[str] | None = None,
        boxes: Mapping[str, Sequence[Mapping[str, Any] | models.LabelledBox]] | None = None,
        remove: Sequence[str] = (),
        rename_classes: Mapping[str, str] | None = None,
        name: str | None = None,
        options: Mapping[str, Any] | None = None,
        known_images: str | None = None,
        latest: bool = False,
        branch: bool = False,
        progress: bool = False,
        idempotency_key: str | None = None,
    ) -> AsyncDataset:
        """Make a new version of a dataset, and return it while it is still ingesting.

        `add` is a folder, an archive or an upload's id. Of a folder, only the images that the dataset lacks are sent.
        `add_to` is the class of all those images, or a list of their labels.
        `labels` maps images' names to a label or a list of them, or is a CSV or .xlsx table of file,label.
        `boxes` maps images' names to all their boxes, such as `[{"label": "cat", "box": [0.1, 0.2, 0.5, 0.9]}]`.
        `options` say how to read `add`.

        Only what has changed in a folder since it was last given counts, unless `known_images` is "keep" or
        "overwrite".

        If the version has a later one, this raises `Conflict` with the code `newer_version`. With `latest`, it applies
        the change to the latest version, and first waits if that is still being made. With `branch`, it starts from
        `id` all the same.
        """

    def history(self, id: str) -> AsyncIterator[AsyncDataset]:
        """Every version of the dataset that this is a version of, newest first. Each has its `changes`."""

    async def latest(self, id: str) -> AsyncDataset:
        """Return the newest version that stems from this one, or else this one. Another branch does not count."""

    async def download(
        self, id: str, folder: str | os.PathLike[str], *, xlsx: bool = False, progress: bool = False
    ) -> Path:
        """Save the images and a `labels.csv`, and return that file's path. The folder uploads as the same dataset.

        With `xlsx` the table is `labels.xlsx`, which is the one to edit in a spreadsheet. A dataset with boxes has a
        COCO file, `annotations.json`, in place of the table.
        """

    async def review(self, id: str, **options: Any) -> AsyncJob:
        """Find likely wrong labels. The finished job's `metrics()`, `review.csv` and `review.xlsx` have them."""

    async def get(self, id: str) -> AsyncDataset: ...
    def list(self, *, search: str | None = None) -> AsyncIterator[AsyncDataset]:
        """Newest first. Pages are fetched as they are needed."""

    async def delete(self, id: str) -> None: ...

class AsyncEndpoints:
    """The calls on endpoints. Each takes an endpoint's name."""

    async def put(
        self,
        name: str,
        model: str | None = None,
        *,
        origins: Sequence[str] | None = None,
        inbox: str | Unset | None = UNSET,
        shadow: str | Unset | None = UNSET,
        webhook: Mapping[str, Any] | Unset | None = UNSET,
        retrain_after: int | Unset | None = UNSET,
        capture_per_hour: int | None = None,
        capture_mb: float | None = None,
        capture_days: float | None = None,
        capture_share: float | None = None,
    ) -> Endpoint:
        """Make an endpoint, change its settings, or point it at any model with no comparison.

        What is left out stays. None turns off `inbox`, `shadow`, `webhook` or `retrain_after`.
        `origins` are the sites that may call it, and `webhook` is `{"url": …, "secret": …}`.
        """

    async def predict(
        self, name: str, image: Image, *, capture: bool | None = None, **options: Unpack[PredictOptions]
    ) -> Predictions:
        """Classify an image with the live model. The answer's `id` is for `feedback`.

        With `capture=False` the photo is never kept. With True it is, if the endpoint has an inbox and its caps allow.
        """

    async def feedback(
        self,
        name: str,
        prediction: str | Predictions,
        label: str | Sequence[str] | None = None,
        random: bool = False,
        *,
        boxes: Iterable[Box] | None = None,
    ) -> Feedback:
        """Give the true label, or labels, of a prediction or its id. It replaces earlier feedback on that prediction.

        For a detector, give all the true `boxes` instead.
        Set `random` if the prediction was picked without regard to its answer.
        """

    async def health(self, name: str) -> EndpointHealth:
        """Return the live model's status, with its reasons, counts and accuracy, and how any shadow has done."""

    async def traffic(self, name: str, *, by: str = "hour", last: int | None = None) -> builtins.list[Period]:
        """Return each model's counts `by` hour or day, the oldest first, for the `last` so many hours or days."""

    async def accept(self, name: str) -> EndpointHealth:
        """Accept the latest traffic as normal too, until another model goes live.

        It is not repeated after an outage, as each call adds to what is normal. `health` has `accepted_at`.
        """

    async def forget_accepted(self, name: str) -> None:
        """Undo every `accept`, so that traffic is compared with the model's own images alone."""

    async def retrain(self, name: str, **options: Any) -> AsyncJob:
        """Commit the inbox, and train as the live model was trained, but for `options`.

        The finished job's `result.promotion` is the job that moves the endpoint if the new model is better.
        """

    def deliveries(self, name: str) -> AsyncIterator[Delivery]:
        """Return the messages to its webhook, newest first."""

    async def promote(self, name: str, model: str, *, if_better: bool = False, **options: Any) -> AsyncJob:
        """Move to a model that has the live one's classes. The finished job's `result.promoted` says if it moved.

        With `expected_model`, raise `Conflict` if another model is live.
        """

    async def rollback(
        self,
        name: str,
        *,
        expected_model: str | None = None,
        expected_previous: str | None = None,
        idempotency_key: str | None = None,
    ) -> Endpoint:
        """Go back to the model before. A second rollback undoes the first.

        Raise `Conflict` if the live model is not `expected_model`, or the one before it is not `expected_previous`.
        """

    def history(self, name: str, *, refusals: bool = False) -> AsyncIterator[Move]:
        """Return who moved it, and on what evidence, newest first.

        With `refusals`, the promotions that left another model live are among them, with the `action` refuse.
        """

    async def get(self, name: str) -> Endpoint:
        """Return an endpoint."""

    def list(self, *, search: str | None = None) -> AsyncIterator[Endpoint]:
        """Return the endpoints, newest first."""

    async def delete(self, name: str) -> None:
        """Delete an endpoint and its history. Its models stay."""

class AsyncInboxes:
    """The calls on inboxes. An image is given by its name or its id, unless a call says otherwise."""

    async def create(self, name: str, *, classes: Sequence[str] | None = None, **options: Any) -> Inbox:
        """Make an empty inbox. `options` are the other fields of `POST /v1/inboxes`, such as `dataset`."""

    async def get(self, id: str) -> Inbox:
        """Return an inbox. Its `progress` has the counts by class, the suggestions' accuracy and advice."""

    def list(self, *, search: str | None = None) -> AsyncIterator[Inbox]:
        """Return the inboxes, newest first, without their `progress`."""

    async def update(self, id: str, **changes: Any) -> Inbox:
        """Change an inbox's `name`, `classes`, `descriptions`, `fixed_classes` or `task`, or `rename_classes`.

        `detector` names the model that suggests boxes, and None goes back to the default one.
        """

    async def delete(self, id: str) -> None:
        """Delete an inbox with its images and labels. Its dataset stays whole."""

    async def add(
        self,
        id: str,
        source: str | os.PathLike[str],
        *,
        progress: bool = False,
        resume: str | None = None,
        **options: Any,
    ) -> AsyncJob:
        """Add a folder, an archive, an s3:// address or an upload. The job ends when all have their suggestions.

        Given a dataset's id, add the images that it left unused, which are all of them if it failed.
        """

    def images(
        self,
        id: str,
        *,
        status: str | None = None,
        label: str | None = None,
        name_contains: str | None = None,
        fits_no_class: bool | None = None,
        suggested: str | None = None,
        group: int | None = None,
        like: str | None = None,
        words: str | None = None,
        captured: str | None = None,
        timeout: float | None = None,
        progress: bool = False,
    ) -> AsyncIterator[InboxImage]:
        """Return images by name. `suggested`, `group`, `like` and `words` put the best match first instead.

        `captured` is a reason for which an endpoint kept a photo, or `any`.
        A worker must read new `words` first. This waits for that, for up to `timeout` seconds.
        """

    async def groups(self, id: str) -> builtins.list[InboxGroup]:
        """Return the groups of similar images, the largest first, each with some examples."""

    async def next(
        self,
        id: str,
        count: int | None = None,
        *,
        labeller: str | None = None,
        suggested: str | None = None,
        random: bool = False,
    ) -> builtins.list[InboxImage]:
        """Return the images that are most worth a person's label. No other caller gets them for a while.

        `labeller` is any text that is the caller's own. The images that it got before and left are given back.
        """

    async def label(
        self,
        id: str,
        labels: Mapping[str, str | Sequence[str] | None] | None = None,
        *,
        boxes: Mapping[str, Iterable[Box] | None] | None = None,
        skip: Iterable[str] = (),
    ) -> Inbox:
        """Record a person's labels, all or none. None takes an answer back, and `skip` has images of no class.

        For detection, `boxes` has all of each image's boxes, in place of `labels`.
        """

    async def suggest(self, id: str, *, detector: str | None = None) -> AsyncJob:
        """Have the inbox's detector suggest boxes for the unlabelled images that it has not seen."""

    async def thumbnail(self, id: str, image_id: str, *, size: int = 256) -> bytes:
        """Return an upright JPEG of the image with this id, with at most `size` pixels on its longer side."""

    async def original(self, id: str, image_id: str) -> bytes:
        """Return the file of the image with this id, as it was added."""

    async def delete_images(self, id: str, images: Iterable[str]) -> None:
        """Delete some images and their bytes. Many take several requests, so an error may leave some deleted."""

    async def commit(self, id: str, *, accept_suggestions: bool = False, **options: Any) -> AsyncDataset:
        """Make a dataset of the labels, or a version of the inbox's dataset. Return it while it is still ingesting.

        `accept_suggestions` adds the unlabelled images for training, down to any `min_probability`.
        """

class AsyncJob(models.Job):
    """A job as it was when it was fetched. Methods that fetch it again return a new object."""

    async def refresh(self) -> AsyncJob: ...
    async def wait(self, timeout: float | None = None, progress: bool = False, *, mlflow: bool = False) -> AsyncJob:
        """Return the job once it has succeeded. Raises `JobFailed` with the cause, or `WaitTimeout`.

        With `mlflow`, keep the job's run in MLflow up to date, and log its model.
        """

    async def cancel(self) -> AsyncJob: ...
    async def pause(self) -> AsyncJob: ...
    async def resume(self) -> AsyncJob: ...
    async def retry(self, **options: Any) -> AsyncJob: ...
    async def deliveries(self) -> list[Delivery]:
        """The messages to its webhook, newest first."""

    def events(self, *, after: str | None = None, follow: bool = True) -> AsyncIterator[Event]:
        """Oldest first, until the job ends. With `follow=False`, only those that there already are."""

    async def metrics(self) -> Metrics: ...
    async def profile(self) -> models.Profile:
        """Of a profile or ship job: every point, the layers, the graph and the advice."""

    async def logs(self) -> list[str]: ...
    async def artifacts(self) -> list[Artifact]: ...
    async def download(
        self, folder: str | os.PathLike[str], *, names: Sequence[str] | None = None, progress: bool = False
    ) -> list[Path]:
        """Fetch the artifacts, or those named. Each is checked by SHA-256, and a broken download is resumed."""

class AsyncJobs:
    async def create(
        self,
        *,
        dataset: str,
        model: str | None = None,
        device: str | None = None,
        epochs: int | None = None,
        mlflow: bool = False,
        **options: Any,
    ) -> AsyncJob:
        """`options` are the other fields of `POST /v1/jobs`. One that is None is left to the service.

        Give an `idempotency_key` to make the call safe to repeat from another process too.
        With `mlflow`, no job is made unless MLflow answers, and the job's `wait` logs to it.
        """

    async def estimate(self, *, dataset: str, **options: Any) -> builtins.list[models.Estimate]:
        """Time, queue wait and memory on each worker that could run the job, the soonest first. Nothing is queued."""

    async def retry(self, id: str, **options: Any) -> AsyncJob:
        """A new job that goes on from a failed or cancelled one's last checkpoint."""

    async def get(self, id: str) -> AsyncJob: ...
    def list(
        self,
        *,
        status: JobStatus | None = None,
        kind: str | None = None,
        model: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        dataset: str | None = None,
        search: str | None = None,
    ) -> AsyncIterator[AsyncJob]:
        """Newest first. Pages are fetched as they are needed."""

    async def download(
        self, id: str, folder: str | os.PathLike[str], *, names: Sequence[str] | None = None, progress: bool = False
    ) -> builtins.list[Path]:
        """Fetch the artifacts of the job with this id, as `Job.download` does."""

    async def cancel(self, id: str) -> AsyncJob: ...
    async def delete(self, id: str) -> None: ...
    async def pause(self, id: str) -> AsyncJob: ...
    async def resume(self, id: str) -> AsyncJob: ...

class AsyncKeys:
    """Each call needs an admin key, and reaches only that key's project."""

    async def create(
        self, name: str, *, role: str | None = None, endpoint: str | None = None, idempotency_key: str | None = None
    ) -> NewKey:
        """Make a key. Keep its `secret`, which no later call returns.

        `role` is read_write (the default), admin, read_only, labeller, or predict_only with an `endpoint`.
        """

    def list(self) -> AsyncIterator[Key]:
        """Return the keys, newest first, without their secrets."""

    async def revoke(self, id: str) -> None:
        """Revoke another key, at once, and end its sessions."""

class AsyncModels:
    """Calls that return a `Job` take the fields of their route as `options`, and `wait` gives its result."""

    async def predict(self, id: str, image: Image, **options: Unpack[PredictOptions]) -> Predictions:
        """The likeliest classes first. `image` is a file's path or its bytes."""

    async def label(
        self,
        id: str,
        source: str | os.PathLike[str] | None = None,
        *,
        dataset: str | None = None,
        progress: bool = False,
        **options: Any,
    ) -> AsyncJob:
        """Classify many images on a worker. The finished job has `predictions.csv` and `.xlsx`, and `unreadable.csv`.

        `source` is a folder or an archive, which is uploaded, or else an s3:// address or an upload's id.
        """

    async def upload(self, path: str | os.PathLike[str], *, progress: bool = False, **options: Any) -> AsyncJob:
        """Send a model's file with those that belong beside it, a folder, or an archive, to be checked."""

    async def import_from(self, source: str, **options: Any) -> AsyncJob:
        """From `hf-hub:OWNER/NAME`, an upload's id, or a backbone's name for it with its ImageNet head."""

    async def evaluate(
        self, id: str, *, dataset: str | None = None, against: str | None = None, **options: Any
    ) -> AsyncJob:
        """The finished job's `metrics()` has the report."""

    async def optimize(self, id: str, *, precision: str | None = None, **options: Any) -> AsyncJob: ...
    async def export(self, id: str, format: str, *, precision: str | None = None, **options: Any) -> AsyncJob:
        """`format` is litert or coreml. The finished job has the artifact `model.tflite` or `model.mlpackage.zip`."""

    async def profile(self, id: str, **options: Any) -> AsyncJob:
        """The finished job's `profile()` has the detail."""

    async def ship(self, id: str, **options: Any) -> AsyncJob:
        """The finished job has the artifact `bundle.zip`."""

    async def line(self, id: str) -> LineScores:
        """The line between good parts and the rest, with the scores of the good and of the faulty images."""

    async def move_line(
        self,
        id: str,
        *,
        false_alarm_rate: float | None = None,
        miss_cost: float | None = None,
        threshold: float | None = None,
        **options: Any,
    ) -> AsyncJob:
        """Give one of the three. The finished job's `result.model` is a copy of the model, with that line."""

    async def profiles(self, *ids: str) -> builtins.list[ProfileRow]:
        """Side by side. Each id is a profile job's, or a model's for all of its profiles."""

    async def get(self, id: str) -> Model: ...
    def list(
        self, *, parent: str | None = None, dataset: str | None = None, search: str | None = None
    ) -> AsyncIterator[Model]:
        """Newest first. Pages are fetched as they are needed."""

    async def artifacts(self, id: str) -> builtins.list[Artifact]: ...
    async def download(
        self, id: str, folder: str | os.PathLike[str], *, names: Sequence[str] | None = None, progress: bool = False
    ) -> builtins.list[Path]: ...
    async def rename(self, id: str, name: str) -> Model:
        """Give a model another name. Its id stays."""

    async def prune(self, keep: int, *, dry_run: bool = True, ids: Sequence[str] | None = None) -> Pruning:
        """List all but the newest `keep` models of each line of dataset versions. With `dry_run=False`, delete them.

        `ids` limits it to some models, such as those that a dry run listed.
        """

    async def delete(self, id: str) -> None: ...

class AsyncOverviews:
    async def get(self, id: str) -> Overview:
        """Return the latest data, best model, endpoints, inboxes and next step. `id` is any version's or an inbox's."""

    def list(self, *, search: str | None = None) -> AsyncIterator[Overview]:
        """Return the overviews, the most recently begun first. `search` has words of their names."""

class AsyncSweep(models.Sweep):
    """A sweep as it was when it was fetched. Methods that fetch it again return a new object."""

    async def refresh(self) -> AsyncSweep:
        """Return the sweep as it is now."""

    async def wait(self, timeout: float | None = None, progress: bool = False) -> AsyncSweep:
        """Return the sweep once its best trial has a model. Raises `SweepFailed` with the cause, or `WaitTimeout`."""

    async def best_job(self) -> AsyncJob:
        """Return the job of the best trial so far. After a success, it has the test score and the files."""

    async def cancel(self) -> AsyncSweep:
        """Cancel the sweep and its unfinished trials."""

    async def deliveries(self) -> list[models.Delivery]:
        """Return the messages to its webhook."""

class AsyncSweeps:
    """The sweeps of the key's project."""

    async def create(
        self,
        *,
        dataset: str,
        trials: int | None = None,
        search: Mapping[str, Sequence[Any] | Mapping[str, Any]] | None = None,
        **options: Any,
    ) -> AsyncSweep:
        """Start a sweep. `search` gives options a list of values or a range, and `options` hold for every trial."""

    async def get(self, id: str) -> AsyncSweep:
        """Return a sweep with its trials so far."""

    def list(self, *, search: str | None = None) -> AsyncIterator[AsyncSweep]:
        """Return the sweeps, newest first."""

    async def cancel(self, id: str) -> AsyncSweep:
        """Cancel a sweep and its unfinished trials."""

    async def delete(self, id: str) -> None:
        """Delete a finished sweep and its trials. Its model stays."""
