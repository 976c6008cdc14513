from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from ..client import Client
from ..datasets import Dataset
from .options import DATASET, with_options
from .output import Json, Limit, notes, print_fields, print_json, print_table, reported

app = typer.Typer(help="Upload and manage datasets.", no_args_is_help=True)

Wait = Annotated[bool, typer.Option(help="Wait until it has been ingested.")]
_CLASSES_SHOWN = 12


@app.command()
@with_options("dataset_options", DATASET)
def upload(path: Path, *, wait: Wait = True, as_json: Json = False, dataset_options: dict[str, Any]) -> None:
    """Upload a folder, or a zip or tar archive."""
    with reported(as_json):
        dataset = Client().datasets.upload(path, progress=True, **dataset_options)
        _show(dataset.wait() if wait else dataset, as_json)


@app.command("import")
@with_options("dataset_options", DATASET)
def import_from(source: str, *, wait: Wait = True, as_json: Json = False, dataset_options: dict[str, Any]) -> None:
    """Make a dataset from a built-in's name."""
    with reported(as_json):
        dataset = Client().datasets.import_from(source, **dataset_options)
        _show(dataset.wait() if wait else dataset, as_json)


@app.command("list")
def list_datasets(limit: Limit = 50, as_json: Json = False) -> None:
    """List datasets, newest first."""
    with reported(as_json):
        found = list(islice(Client().datasets.list(), limit))
    if as_json:
        return print_json(found)
    rows = ((d.id, d.name, d.status, len(d.classes), sum(d.splits.values()), d.created_at) for d in found)
    return print_table(("ID", "NAME", "STATUS", "CLASSES", "IMAGES", "CREATED"), rows)


@app.command()
def get(id: str, as_json: Json = False) -> None:
    """Show a dataset."""
    with reported(as_json):
        _show(Client().datasets.get(id), as_json)


@app.command()
def delete(id: str, as_json: Json = False) -> None:
    """Delete a dataset."""
    with reported(as_json):
        Client().datasets.delete(id)


def describe_splits(dataset: Dataset) -> str:
    return ", ".join(f"{count:,} {split}" for split, count in dataset.splits.items())


def print_warnings(dataset: Dataset) -> None:
    for warning in dataset.warnings:
        notes.print(f"Warning ({warning.count:,}): {warning.message}", style="yellow")
        for example in warning.examples:
            notes.print(f"  {example}")


def _show(dataset: Dataset, as_json: bool) -> None:
    if as_json:
        print_json(dataset)
        return
    more = len(dataset.classes) - _CLASSES_SHOWN
    classes = ", ".join(dataset.classes[:_CLASSES_SHOWN]) + (f" and {more} more" if more > 0 else "")
    print_fields(
        {
            "id": dataset.id,
            "name": dataset.name,
            "status": dataset.status,
            "classes": classes or None,
            "images": describe_splits(dataset) or None,
            "error": dataset.error and dataset.error.message,
        }
    )
    print_warnings(dataset)
