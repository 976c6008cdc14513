"""Keep a job's run in MLflow up to date. A job has one run in an experiment, however often it is followed."""

import logging
import math
import tempfile
import time
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..polling import FINAL
from . import entries
from .connection import Experiment, cause_of, mlflow_defaults
from .signature import model_signature

if TYPE_CHECKING:
    from ..jobs import Job

log = logging.getLogger(__name__)

_JOB_TAG, _MODEL = "traindock.job", "model"
_STATUSES = {"succeeded": "FINISHED", "failed": "FAILED", "cancelled": "KILLED"}
_MODEL_FILES = ("classifier.onnx", "config.json")
_REQUIREMENTS = ["numpy", "onnxruntime>=1.14", "pandas", "pi-heif", "pillow>=11.3"]
_UPDATE_SECONDS, _RETRY_SECONDS = 1, 15


class Run:
    """A job's run. It writes only what the server lacks, so a repeat after any failure adds no duplicate."""

    def __init__(self, experiment: Experiment) -> None:
        self._client, self._experiment = experiment.client, experiment.id
        self._id = ""  # until the server has been asked what it holds
        self._params: dict[str, str] = {}
        self._points: set[tuple[str, int]] = set()  # each metric's key and step
        self._last_event: str | None = None
        self._prefix = ""  # of the metrics of a candidate that may not be kept

    def following(self, answers: Iterator["Job"]) -> Iterator["Job"]:
        """Pass each answer on, after logging it. A failure to log is only a warning."""
        due, is_failing = -math.inf, False
        for job in answers:
            if job.status in FINAL or time.monotonic() >= due:
                try:
                    with mlflow_defaults():
                        self._update(job)
                    is_failing = False
                except Exception as error:  # whatever goes wrong there, the job and its download must go on
                    if job.status in FINAL or not is_failing:
                        again = f"To complete its run: traindock jobs wait {job.id} --mlflow"
                        mend = again if job.status in FINAL else "The job goes on, and its run will catch up."
                        log.warning("Could not log to MLflow: %s. %s", cause_of(error), mend)
                    self._id, is_failing = "", True
                due = time.monotonic() + (_RETRY_SECONDS if is_failing else _UPDATE_SECONDS)
            yield job

    def _update(self, job: "Job") -> None:
        if not self._id:
            self._attach(job)
        for event in job.events(after=self._last_event, follow=False):
            if event.type == "candidate":
                self._prefix = "" if event.data["kept"] else f"{event.data['name']}/"
            elif event.type == "epoch":
                self._log_epoch(event.data, event.time, self._prefix)
            self._last_event = event.id
        if job.status in FINAL:
            self._finish(job)
        elif ("train_loss", 1) in self._points:  # until then, a probe may change the plan
            self._log_params(entries.planned_params(job))

    def _attach(self, job: "Job") -> None:
        client, tags = self._client, {_JOB_TAG: job.id}
        found = client.search_runs([self._experiment], f"tags.`{_JOB_TAG}` = '{job.id}'", max_results=1)
        run = found[0] if found else client.create_run(self._experiment, _milliseconds(job.created_at), tags, job.id)
        self._id, self._params = run.info.run_id, dict(run.data.params)
        self._points = {(key, one.step) for key in run.data.metrics for one in client.get_metric_history(self._id, key)}
        self._log_params(entries.requested_params(job))

    def _finish(self, job: "Job") -> None:
        ended, tags = job.finished_at or job.created_at, {"traindock.error": job.error and job.error.message[:1000]}
        self._log_params(entries.planned_params(job), changed_as="final.")
        if job.result:
            for epoch in job.metrics().epochs:  # with those that the kept candidate had under its own name
                self._log_epoch(epoch.to_dict(), ended)
            self._log_metrics(entries.final_metrics(job.result), 0, ended)
            tags |= {"traindock.model": job.result.model, "traindock.task": job.result.task}
            if set(_MODEL_FILES) <= {one.name for one in job.artifacts()}:
                self._log_model(job)
        for name, value in tags.items():
            if value:
                self._client.set_tag(self._id, name, value)
        self._client.set_terminated(self._id, _STATUSES[job.status], _milliseconds(ended))

    def _log_params(self, params: Mapping[str, str], changed_as: str | None = None) -> None:
        """MLflow lets no parameter change. A new value is left out, or gets the prefix `changed_as`."""
        from mlflow.entities import Param

        if changed_as:
            params = {changed_as * (self._params.get(name, one) != one) + name: one for name, one in params.items()}
        if new := {name: value for name, value in params.items() if name not in self._params}:
            self._client.log_batch(self._id, params=[Param(*pair) for pair in new.items()], synchronous=True)
            self._params |= new

    def _log_epoch(self, epoch: Mapping[str, Any], when: datetime, prefix: str = "") -> None:
        figures = {prefix + name: value for name, value in entries.epoch_metrics(epoch).items()}
        self._log_metrics(figures, epoch["epoch"], when)

    def _log_metrics(self, figures: Mapping[str, float], step: int, when: datetime) -> None:
        from mlflow.entities import Metric

        if new := [key for key in figures if (key, step) not in self._points]:
            metrics = [Metric(key, figures[key], _milliseconds(when), step) for key in new]
            self._client.log_batch(self._id, metrics, synchronous=True)
            self._points.update((key, step) for key in new)

    def _log_model(self, job: "Job") -> None:
        from mlflow import pyfunc
        from mlflow.entities import LoggedModelOutput
        from mlflow.models import Model

        client = self._client
        if not (outputs := getattr(client.get_run(self._id).outputs, "model_outputs", None)):
            made = client.create_logged_model(self._experiment, _MODEL, self._id, params=self._params)
            client.log_outputs(self._id, outputs := [LoggedModelOutput(made.model_id, step=0)])
        if (model := client.get_logged_model(outputs[0].model_id)).status == "READY":
            return
        with tempfile.TemporaryDirectory() as folder:
            pyfunc.save_model(
                saved := str(Path(folder, _MODEL)),
                mlflow_model=Model(
                    model.artifact_location, self._id, signature=model_signature(), model_id=model.model_id
                ),
                python_model=str(Path(__file__).parent / "bundled/image_model.py"),
                artifacts={path.name: str(path) for path in job.download(folder, names=_MODEL_FILES)},
                pip_requirements=_REQUIREMENTS,
            )
            client.log_model_artifacts(model.model_id, saved)
        client.finalize_logged_model(model.model_id, "READY")


def _milliseconds(when: datetime) -> int:
    return round(when.timestamp() * 1000)
