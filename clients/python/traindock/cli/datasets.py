from pathlib import Path
from typing import Annotated, Any

import typer

from ..client import Client
from ..errors import UsageError
from . import versions
from .contact_sheet import check_can_draw
from .dataset_sheet import draw_samples
from .dataset_views import describe_boxes, print_relatives, print_roles, show_dataset
from .launching import service
from .options import with_options
from .output import (
    Json,
    Limit,
    Search,
    notes,
    out,
    print_deleted,
    print_fields,
    print_json,
    print_list,
    print_offers,
    print_section,
    print_table,
    up_to,
)

app = typer.Typer(help="Upload and manage datasets.", no_args_is_help=True)

_MOST_EXAMPLES = 1000  # of one warning, in a report

Wait = Annotated[bool, typer.Option(help="Wait until it has been ingested.")]
Resume = Annotated[str | None, typer.Option("--resume-upload", help="The id of an interrupted upload to go on with.")]
for _command in (versions.update, versions.history, versions.download, versions.review):
    app.command()(_command)


@app.command()
@with_options("dataset_options", "DatasetImport")
def upload(
    path: Path, *, resume: Resume = None, wait: Wait = True, as_json: Json = False, dataset_options: dict[str, Any]
) -> None:
    """Upload a folder, or a zip or tar archive."""
    dataset = Client().datasets.upload(path, progress=True, resume=resume, **dataset_options)
    show_dataset(dataset.wait(progress=True) if wait else dataset, as_json)


@app.command("import")
@with_options("dataset_options", "DatasetImport")
def import_from(source: str, *, wait: Wait = True, as_json: Json = False, dataset_options: dict[str, Any]) -> None:
    """Make a dataset from an s3:// address, a built-in's name, or an upload's id.

    Given a dataset's id, read its files again with only these options, as a new dataset.
    """
    with service() as (client, _):  # as `train` suggests it, and may have stopped its own stack
        dataset = client.datasets.import_from(source, **dataset_options)
        show_dataset(dataset.wait(progress=True) if wait else dataset, as_json)


@app.command("list")
def list_datasets(search: Search = None, limit: Limit = 50, as_json: Json = False) -> None:
    """List datasets, newest first."""
    found = up_to(limit, Client().datasets.list(search=search))
    rows = ((d.id, d.name, d.version, d.status, len(d.classes), sum(d.splits.values()), d.created_at) for d in found)
    print_list(found, as_json, ("ID", "NAME", "VERSION", "STATUS", "CLASSES", "IMAGES", "CREATED"), rows)


@app.command()
def get(id: str, as_json: Json = False) -> None:
    """Show a dataset, and name any newer version that stems from it."""
    datasets = Client().datasets
    show_dataset(datasets.get(id), as_json, datasets.latest(id))


@app.command()
def images(
    id: str,
    *,
    name_contains: Annotated[str | None, typer.Option(help="Only images with this in their name, in any case.")] = None,
    label: Annotated[str | None, typer.Option(help="Only images of this class.")] = None,
    split: Annotated[str | None, typer.Option(help="Only images in train, validation or test.")] = None,
    limit: Limit = 50,
    as_json: Json = False,
) -> None:
    """List a dataset's images, or find some by name."""
    found = up_to(limit, Client().datasets.get(id).images(name_contains=name_contains, label=label, split=split))
    rows = ((one.number, one.name, one.split, one.label) for one in found)
    print_list(found, as_json, ("NUMBER", "NAME", "SPLIT", "LABEL"), rows)


@app.command()
def report(
    id: str,
    *,
    sheet: Annotated[Path | None, typer.Option(help="A .png or .jpg to draw sample photos on, with any boxes.")] = None,
    as_json: Json = False,
) -> None:
    """Show what a dataset holds, and what is wrong with it."""
    if sheet:
        check_can_draw(sheet)
    dataset = Client().datasets.get(id)
    found = dataset.report()
    if sheet:
        notes.print(f"Drew {draw_samples(dataset, sheet)} photos in {sheet}.")
    if as_json:
        print_json(found)
        return
    sizes = {"widths": found.widths, "heights": found.heights}
    print_fields(
        {
            "layout": found.layout,
            **{name: f"{size.min} to {size.max} px, median {size.median}" for name, size in sizes.items()},
            "boxes": describe_boxes(dataset),
            "imbalance": f"{found.imbalance:.1f} to 1",
            "ignored": f"{found.ignored_files:,} system files" if found.ignored_files else None,
            "pixel range": " to ".join(f"{value:g}" for value in found.pixel_range or ()) or None,
        }
    )
    print_roles(found.roles)
    print_relatives(found.relatives)
    out.print()
    header = ("CLASS", "TRAIN", "VALIDATION", "TEST", *["BOXES"] * bool(dataset.box_sizes))
    print_table(header, ((c.label, c.train, c.validation, c.test, c.boxes)[: len(header)] for c in found.classes))
    for warning in found.warnings:
        total = warning.count if len(warning.examples) == _MOST_EXAMPLES else 0
        print_section((f"{warning.message} ({warning.count:,})",), ((one,) for one in warning.examples), total)
    print_offers(dataset)


@app.command()
def delete(
    id: str,
    *,
    upload_only: Annotated[
        bool, typer.Option("--upload-only", help="Delete only the upload, which is kept so that it can be read again.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Delete a dataset."""
    if not upload_only:
        Client().datasets.delete(id)
        return print_deleted(id, as_json)
    dataset = Client().datasets.get(id)
    if not dataset.upload:
        raise UsageError(f"{id} was not read from an upload.")
    dataset.delete_upload()
    return print_deleted(dataset.upload, as_json)
