"""`traindock train`: from a folder of images to a model on disk."""

from collections import Counter
from pathlib import Path
from typing import Any

from .. import local
from ..client import Client
from ..datasets import Dataset
from ..errors import UsageError
from ..jobs import Job
from ..prechecks import precheck
from ..scores import describe_validation
from ..tracking.connection import open_experiment
from .datasets import Resume
from .findings import describe_diagnosis, describe_file, describe_teacher
from .job_views import awaited, awaited_promotion
from .launching import service
from .line_views import line_fields
from .options import with_options
from .output import PROGRAM, Json, Mlflow, Out, check_can_write, notes, out, print_json, printable
from .promotions import FailIfRefused, check_can_refuse, exit_if_refused
from .sourcing import SAMPLE, Source, interrupt_on_hangup, local_path, ready_dataset
from .tasks import view_of

_MODEL_FILES = ("model.safetensors", "model.tflite", "model.mlpackage.zip")  # that only some jobs make


@with_options("job_options", "JobRequest")
@with_options("dataset_options", "DatasetImport", "normal_class")
def train(
    source: Source = SAMPLE,
    folder: Out = Path("out"),
    *,
    resume: Resume = None,
    fail_if_refused: FailIfRefused = False,
    mlflow: Mlflow = False,
    as_json: Json = False,
    job_options: dict[str, Any],
    dataset_options: dict[str, Any],
) -> None:
    """Upload images, train on them, and download the model.

    With no TRAINDOCK_URL and no stack up, it starts an embedded one and stops it afterwards.
    """
    interrupt_on_hangup()
    check_can_refuse(fail_if_refused, endpoint=job_options.get("endpoint"))
    check_places(source, folder)
    if view_of(dataset_options.get("task")).finds_faults:  # any other dataset refuses it
        dataset_options["normal_class"] = job_options.get("normal_class")
    experiment = open_experiment() if mlflow else None
    with service() as (client, launched):
        precheck(lambda dataset: client.jobs.create(dataset=dataset, **job_options))
        if launched:
            check_device(client, job_options)
        else:  # a stack that was launched here has just said it
            for warning in local.unused_cards(client.url):
                notes.print(f"Warning: {warning}")
        dataset = ready_dataset(client, source, resume, dataset_options)
        job = awaited(client.jobs.create(dataset=dataset.id, **job_options), experiment)
        promotion = deliver(client, job, dataset, folder, as_json)
        if as_json:
            print_json(job)
    exit_if_refused(promotion, fail_if_refused)


def check_places(source: str, folder: Path) -> None:
    """Refuse a missing source, or a folder that cannot take the model, before any work is done."""
    local_path(source)
    check_can_write(folder)
    if any((folder / name).exists() for name in ("model.safetensors", "model.onnx")):
        notes.print(f"The model in {folder} will be replaced, if this job succeeds.", style="yellow")


def deliver(client: Client, job: Job, dataset: Dataset, folder: Path, as_json: bool) -> Job | None:
    """Download a finished job's files, say how its model did, and return any promotion once it has ended."""
    paths = job.download(folder, progress=True)
    if job.result and not as_json:
        view, model = view_of(job.result.task), job.result.model
        out.print(
            f"Done: {view.describe_scores(job.result) or 'the model has no score, as it has met no fault'}.",
            style="bold",
        )
        for name, words in line_fields(job.result.line).items():
            out.print(printable(f"{name.capitalize()}: {words}."))
        if job.result.distillation:
            out.print(f"Its teacher, {describe_teacher(job.result.distillation)}.")
        if validation := describe_validation(job.result):
            out.print(f"To choose among models: {validation}.")
        if job.result.balanced_accuracy is not None and any(one.code == "imbalanced" for one in dataset.warnings):
            out.print(f"Balanced accuracy: {job.result.balanced_accuracy:.1%}.")
        if doubts := job.metrics().likely_wrong_labels:
            out.print(f"Doubtful labels: {len(doubts)}. To list them: {PROGRAM} datasets review {dataset.id}")
        if model and view.tells_unknown and client.models.get(model).unknown_threshold is None:
            out.print("This model cannot tell unknown images. A larger --image-size or --model may help.")
        if job.result.diagnosis and not job.sweep:  # whose advice would be about one trial alone
            out.print(describe_diagnosis(job.result.diagnosis))
        out.print(f"Try it: {PROGRAM} predict {model} PHOTO{' --sheet where.png' * view.finds_faults}")
        if job.result.line:
            out.print(f"To see what other lines would give: {PROGRAM} models line {model}")
        out.print(f"In {folder}: {', '.join(path.name for path in paths)}")
    promotion = awaited_promotion(client, job, as_json)
    try:
        if job.result and job.result.export:
            paths += _deliver_export(awaited(client.jobs.get(job.result.export)), folder, as_json)
    finally:
        for old in (one for name in _MODEL_FILES if (one := folder / name).exists()):
            if old.name not in (path.name for path in paths):
                notes.print(f"Warning: {old} is of an earlier model.", style="yellow")
    return promotion


def _deliver_export(job: Job, folder: Path, as_json: bool) -> list[Path]:
    paths = job.download(folder, progress=True)
    if job.result and job.result.file:
        scores = view_of(job.result.task).describe_scores(job.result)
        (notes if as_json else out).print(f"For phones, in {folder}: {describe_file(job.result.file)}, with {scores}.")
    return paths


def check_device(client: Client, options: dict[str, Any]) -> None:
    """No other worker will join a stack that lives for one command, so the job would wait for ever."""
    device, precision = options.get("device", "auto"), options.get("precision", "auto")
    workers = client.workers.list()
    if (runtime := options.get("runtime", "torch")) != "torch":
        raise UsageError(f"{runtime} needs a worker of its own, beside a stack that is up. See docs/devices.md.")
    kinds = Counter(
        w.device.kind
        for w in workers
        if device in ("auto", w.device.kind, w.device.id, f"worker:{w.name}")
        and precision in ("auto", *w.device.precisions)
    )
    if kinds and max(kinds.values()) < (count := options.get("device_count", 1)):
        here = ", ".join(w.device.id for w in workers)
        raise UsageError(f"This machine has no {count} such devices of one kind. It has: {here}. See docs/devices.md.")
    if not kinds:
        here = ", ".join(f"{w.device.id} ({', '.join(w.device.precisions)})" for w in workers)
        raise UsageError(f"Nothing on this machine offers device {device} at precision {precision}. It has: {here}.")
