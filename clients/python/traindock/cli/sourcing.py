"""From what the user named to a ready dataset, for commands that go from start to end by themselves."""

import signal
from pathlib import Path
from typing import Annotated, Any

import typer

from ..client import Client
from ..datasets import Dataset
from ..errors import UsageError
from .dataset_views import describe_boxes, describe_classes, describe_splits, print_warnings
from .output import notes, printable

SAMPLE = "sample-photos"  # not "photos", which a mistyped folder could be taken for
_BUILT_INS = (SAMPLE, "digits", "mnist", "fashion-mnist", "stanford-cars")
Source = Annotated[
    str, typer.Argument(help="A folder, zip or tar; an s3:// address; a dataset's id; or a built-in such as mnist.")
]


def local_path(source: str) -> Path | None:
    if Path(source).exists():
        return Path(source)
    if source.startswith(("s3://", "upload_", "ds_")) or source in _BUILT_INS:
        return None
    raise UsageError(f"There is no folder or archive at {source}.")


def ready_dataset(client: Client, source: str, resume: str | None, options: dict[str, Any]) -> Dataset:
    if path := local_path(source):
        dataset = client.datasets.upload(path, progress=True, resume=resume, **options)
    elif source.startswith("ds_"):
        dataset = client.datasets.get(source)
        if _needs_another_reading(dataset, options):
            notes.print(f"Reading the files of {dataset.id} again, as a new dataset.")
            dataset = client.datasets.import_from(source, **options)
    else:
        dataset = client.datasets.import_from(source, **options)
    dataset = dataset.wait(progress=True)
    if options.get("task", dataset.task) != dataset.task:  # it was still being read
        raise UsageError(f"The task of {dataset.id} is {dataset.task}. Run this again, to read it with the other.")
    notes.print(f"Dataset {dataset.name}: {describe_splits(dataset)}")
    count, normal = len(dataset.classes), f". Normal class: {dataset.normal_class}" * bool(dataset.normal_class)
    notes.print(printable(f"{count} class{'es' * (count != 1)}: {describe_classes(dataset)}{normal}"))
    if boxes := describe_boxes(dataset):
        notes.print(f"Boxes: {boxes}")
    for one in dataset.roles:
        if one.role == "set_aside":
            notes.print(printable(f"Set aside ({one.files:,}): {one.where}: {one.detail}"))
    print_warnings(dataset)
    return dataset


def _needs_another_reading(dataset: Dataset, options: dict[str, Any]) -> bool:
    if dataset.status == "failed":
        return not dataset.parent and any(value is not None for value in options.values())
    return dataset.status == "ready" and options.get("task", dataset.task) != dataset.task


def interrupt_on_hangup() -> None:
    """Or a closed terminal would leave a job that nobody waits for, ahead of the next."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
            signal.signal(getattr(signal, name), signal.default_int_handler)
