"""`traindock train`: from a folder of images to a model on disk."""

import os
import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from ..client import Client
from ..errors import InvalidRequest, TraindockError, UsageError
from .datasets import Resume, describe_classes, describe_splits, print_warnings
from .jobs import Out, describe_result
from .launching import service
from .options import DATASET, JOB, with_options
from .output import Json, notes, out, print_json, reported

_SAMPLE = "digits"
_BUILT_INS = (_SAMPLE, "mnist", "fashion-mnist", "stanford-cars")


@with_options("job_options", JOB)
@with_options("dataset_options", DATASET)
def train(
    source: Annotated[
        str, typer.Argument(help="A folder, zip or tar; an s3:// address; or a built-in such as mnist.")
    ] = _SAMPLE,
    folder: Out = Path("out"),
    *,
    resume: Resume = None,
    as_json: Json = False,
    job_options: dict[str, Any],
    dataset_options: dict[str, Any],
) -> None:
    """Upload images, train on them, and download the model.

    With no TRAINDOCK_URL and no stack up, it starts an embedded one and stops it afterwards.
    """
    # Or a closed terminal would leave a job that nobody waits for, ahead of the next.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with reported(as_json):
        is_remote = source.startswith(("s3://", "upload_")) or source in _BUILT_INS
        path = None if is_remote and not Path(source).exists() else Path(source)
        _check_paths(path, folder)
        with service() as (client, launched):
            _check_options(client, job_options)
            if launched:
                _check_device(client, job_options)
            if path:
                dataset = client.datasets.upload(path, progress=True, resume=resume, **dataset_options)
            else:
                dataset = client.datasets.import_from(source, **dataset_options)
            with notes.status("Reading the images"):
                dataset = dataset.wait()
            notes.print(f"Dataset {dataset.name}: {describe_splits(dataset)}")
            notes.print(f"{len(dataset.classes)} classes: {describe_classes(dataset)}")
            print_warnings(dataset)
            job = client.jobs.create(dataset=dataset.id, **job_options)
            try:
                notes.print(f"Job {job.id}")
                job = job.wait(progress=True)
            except (KeyboardInterrupt, OSError):  # drawing on a closed terminal raises the second
                with suppress(TraindockError, OSError):
                    notes.print(f"{job.id} was {job.cancel().status}.")
                raise
            paths = job.download(folder, progress=True)
            if as_json:
                print_json(job)
            elif job.result:
                out.print(f"Done: {describe_result(job.result)}.", style="bold")
                if any(warning.code == "imbalanced" for warning in dataset.warnings):
                    out.print(f"Balanced accuracy: {job.result.balanced_accuracy:.1%}.")
                if doubts := job.metrics().likely_wrong_labels:
                    out.print(f"{len(doubts)} training labels look doubtful: see likely_wrong_labels in metrics.json.")
                out.print(f"In {folder}: {', '.join(path.name for path in paths)}")


def _check_paths(path: Path | None, folder: Path) -> None:
    """Now, and not after an hour's training."""
    if path and not path.exists():
        raise UsageError(f"There is no folder or archive at {path}.")
    existing = next(one for one in (folder.absolute(), *folder.absolute().parents) if one.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise UsageError(f"Cannot write to {folder}: {existing} is not a folder that you may write in.")
    if (folder / "model.safetensors").exists():
        notes.print(f"The model in {folder} will be replaced, if this job succeeds.", style="yellow")


def _check_options(client: Client, options: dict[str, Any]) -> None:
    """The service looks at the dataset last, so asking with none has the rest judged before a long upload."""
    try:
        client.jobs.create(dataset="none", **options)
    except InvalidRequest as error:
        if error.code != "unknown_dataset":
            raise


def _check_device(client: Client, options: dict[str, Any]) -> None:
    """No other worker will join a stack that lives for one command, so the job would wait for ever."""
    device, precision = options.get("device", "auto"), options.get("precision", "auto")
    workers = client.workers.list()
    if not any(
        device in ("auto", w.device.kind, w.device.id, f"worker:{w.name}")
        and precision in ("auto", *w.device.precisions)
        for w in workers
    ):
        here = ", ".join(f"{w.device.id} ({', '.join(w.device.precisions)})" for w in workers)
        raise UsageError(f"Nothing on this machine offers device {device} at precision {precision}. It has: {here}.")
