"""`traindock train`: from a folder of images to a model on disk."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from ..client import Client
from ..errors import InvalidRequest, TraindockError, UsageError
from .datasets import describe_splits, print_warnings
from .jobs import Out, describe_result
from .launching import service
from .options import DATASET, JOB, with_options
from .output import Json, notes, out, print_json, reported

_SAMPLE = "digits"


@with_options("job_options", JOB)
@with_options("dataset_options", DATASET)
def train(
    path: Annotated[
        Path | None, typer.Argument(help="A folder, zip or tar. With none, a sample of handwritten digits.")
    ] = None,
    folder: Out = Path("out"),
    *,
    as_json: Json = False,
    job_options: dict[str, Any],
    dataset_options: dict[str, Any],
) -> None:
    """Upload images, train on them, and download the model.

    With no TRAINDOCK_URL and no stack up, it starts an embedded one and stops it afterwards.
    """
    with reported(as_json):
        _check_paths(path, folder)
        with service() as (client, launched):
            _check_options(client, job_options)
            if launched:
                _check_device(client, job_options)
            if path:
                dataset = client.datasets.upload(path, progress=True, **dataset_options)
            else:
                dataset = client.datasets.import_from(_SAMPLE, **dataset_options)
            with notes.status("Reading the images"):
                dataset = dataset.wait()
            notes.print(f"Dataset {dataset.name}: {len(dataset.classes)} classes; {describe_splits(dataset)}")
            print_warnings(dataset)
            job = client.jobs.create(dataset=dataset.id, **job_options)
            notes.print(f"Job {job.id}")
            try:
                job = job.wait(progress=True)
            except KeyboardInterrupt:
                with suppress(TraindockError):
                    notes.print(f"{job.id} was {job.cancel().status}.")
                raise
            paths = job.download(folder, progress=True)
            if as_json:
                print_json(job)
            elif job.result:
                out.print(f"Done: {describe_result(job.result)}.", style="bold")
                out.print(f"In {folder}: {', '.join(path.name for path in paths)}")


def _check_paths(path: Path | None, folder: Path) -> None:
    """Now, and not after an hour's training."""
    if path and not path.exists():
        raise UsageError(f"There is no folder or archive at {path}.")
    existing = next(one for one in (folder.absolute(), *folder.absolute().parents) if one.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise UsageError(f"Cannot write to {folder}: {existing} is not a folder that you may write in.")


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
