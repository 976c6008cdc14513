import builtins
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from .downloads import download_all
from .errors import JobCancelled, JobFailed, UsageError
from .event_stream import follow_events
from .generated import models
from .generated.api.artifacts import list_job_artifacts
from .generated.api.deploying import get_profile
from .generated.api.jobs import cancel_job, delete_job, get_job, list_job_deliveries, list_jobs, pause_job, resume_job
from .generated.api.reports import get_job_logs, get_job_metrics, list_job_events
from .generated.models import Artifact, Delivery, Event, JobStatus, Metrics
from .listings import Records
from .polling import FINAL, poll
from .tracking.connection import Experiment, open_experiment
from .tracking.run import Run
from .transport import Transport, record_url


class Job(models.Job):
    """A job as it was when it was fetched. Methods that fetch it again return a new object."""

    _jobs: "Jobs"
    _warnings_shown: set[str]  # by `wait` or by a command, so that none is printed twice
    _experiment: Experiment | None = None  # of MLflow, if that was opened before the job was made

    def refresh(self) -> "Job":
        return self._jobs.get(self.id)

    def wait(self, timeout: float | None = None, progress: bool = False, *, mlflow: bool = False) -> "Job":
        """Return the job once it has succeeded. Raises `JobFailed` with the cause, or `WaitTimeout`.

        With `mlflow`, keep the job's run in MLflow up to date, and log its model.
        """
        answers, shown = poll(self.refresh, self.id, timeout), set[str]()
        if mlflow or self._experiment:
            answers = Run(self._experiment or open_experiment()).following(answers)
        if progress:
            from .job_display import displayed  # Rich is slow to import

            answers = displayed(answers, lambda after: self.events(after=after, follow=False), shown)
        job = next(job for job in answers if job.status in FINAL)
        job._warnings_shown = shown
        if job.status != "succeeded":
            raise (JobCancelled if job.status == "cancelled" else JobFailed)(job)
        return job

    def cancel(self) -> "Job":
        return self._jobs.cancel(self.id)

    def pause(self) -> "Job":
        return self._jobs.pause(self.id)

    def resume(self) -> "Job":
        return self._jobs.resume(self.id)

    def retry(self, **options: Any) -> "Job":
        return self._jobs.retry(self.id, **options)

    def deliveries(self) -> list[Delivery]:
        """The messages to its webhook, newest first."""
        return Records(self._jobs._transport.paged(list_job_deliveries.sync, self.id))

    def events(self, *, after: str | None = None, follow: bool = True) -> Iterator[Event]:
        """Oldest first, until the job ends. With `follow=False`, only those that there already are."""
        if follow:
            return follow_events(self._jobs._transport, self.id, after)
        return self._jobs._transport.paged(list_job_events.sync, self.id, after=after)

    def metrics(self) -> Metrics:
        return self._jobs._transport.call(get_job_metrics.sync, self.id)

    def profile(self) -> models.Profile:
        """Of a profile or ship job: every point, the layers, the graph and the advice."""
        return self._jobs._transport.call(get_profile.sync, self.id)

    def logs(self) -> list[str]:
        log: models.Log = self._jobs._transport.call(get_job_logs.sync, self.id)
        return log.lines

    def artifacts(self) -> list[Artifact]:
        listing: models.ArtifactList = self._jobs._transport.call(list_job_artifacts.sync, self.id)
        return Records(listing.data)

    def download(
        self, folder: str | os.PathLike[str], *, names: Sequence[str] | None = None, progress: bool = False
    ) -> list[Path]:
        """Fetch the artifacts, or those named. Each is checked by SHA-256, and a broken download is resumed."""
        if not (artifacts := self.artifacts()):
            raise UsageError(f"{self.id} has no files to download: it is {self.refresh().status}.")
        if self.result and not names and not any(one.name.startswith("model.") for one in artifacts):
            if self.result.model:
                raise UsageError(f"The model of {self.id} was deleted. Ask for the files that remain by name.")
            if self.sweep:
                where = f"Once {self.sweep} has succeeded, its `best.job` has one. The trial's steps.csv is kept."
                raise UsageError(f"{self.id} is a trial, and has no model. {where}")
        return download_all(self._jobs._transport, f"/v1/jobs/{self.id}/artifacts", artifacts, folder, names, progress)


class Jobs:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def create(
        self,
        *,
        dataset: str,
        model: str | None = None,
        device: str | None = None,
        epochs: int | None = None,
        mlflow: bool = False,
        **options: Any,
    ) -> Job:
        """`options` are the other fields of `POST /v1/jobs`. One that is None is left to the service.

        Give an `idempotency_key` to make the call safe to repeat from another process too.
        With `mlflow`, no job is made unless MLflow answers, and the job's `wait` logs to it.
        """
        experiment = open_experiment() if mlflow else None
        job = self._post("/v1/jobs", dataset=dataset, model=model, device=device, epochs=epochs, **options)
        job._experiment = experiment
        return job

    def estimate(self, *, dataset: str, **options: Any) -> builtins.list[models.Estimate]:
        """Time, queue wait and memory on each worker that could run the job, the soonest first. Nothing is queued."""
        return Records(
            self._transport.create(models.EstimateList.from_dict, "/v1/estimates", dataset=dataset, **options).data
        )

    def retry(self, id: str, **options: Any) -> Job:
        """A new job that goes on from a failed or cancelled one's last checkpoint."""
        return self._post(record_url("jobs", id, "retry"), **options)

    def get(self, id: str) -> Job:
        return self._bound(self._transport.call(get_job.sync, id))

    def list(
        self,
        *,
        status: JobStatus | None = None,
        kind: str | None = None,
        model: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        dataset: str | None = None,
        search: str | None = None,
    ) -> Iterator[Job]:
        """Newest first. Pages are fetched as they are needed."""
        pairs = [
            f"{key}={value if isinstance(value, str) else json.dumps(value)}" for key, value in (metadata or {}).items()
        ]
        wanted: dict[str, Any] = {"status": status, "kind": kind, "model": model, "dataset": dataset, "search": search}
        return self._transport.paged(list_jobs.sync, metadata=pairs, **wanted).map(self._bound)

    def download(
        self, id: str, folder: str | os.PathLike[str], *, names: Sequence[str] | None = None, progress: bool = False
    ) -> builtins.list[Path]:
        """Fetch the artifacts of the job with this id, as `Job.download` does."""
        return self.get(id).download(folder, names=names, progress=progress)

    def cancel(self, id: str) -> Job:
        return self._bound(self._transport.call(cancel_job.sync, id))

    def delete(self, id: str) -> None:
        self._transport.call(delete_job.sync, id)

    def pause(self, id: str) -> Job:
        return self._bound(self._transport.call(pause_job.sync, id))

    def resume(self, id: str) -> Job:
        return self._bound(self._transport.call(resume_job.sync, id))

    def _post(self, url: str, **fields: Any) -> Job:
        return self._bound(self._transport.create(models.Job.from_dict, url, **fields))

    def _bound(self, plain: models.Job) -> Job:
        job = Job(**attrs.asdict(plain, recurse=False))
        job._jobs, job._warnings_shown = self, set()
        return job
