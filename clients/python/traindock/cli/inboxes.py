"""`traindock inboxes`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..client import Client
from ..errors import UsageError
from . import labelling
from .dataset_views import show_dataset
from .datasets import Resume
from .inbox_views import show_inbox
from .job_views import awaited, print_additions, show_job
from .launching import service
from .options import parse_pairs, with_options
from .output import PROGRAM, Json, Limit, Search, notes, out, print_deleted, print_json, print_list, up_to
from .versions import Wait

app = typer.Typer(help="Label photos with the help of suggestions, and make a dataset of them.", no_args_is_help=True)

_SOURCE = "A folder, zip or tar; an s3:// address; an upload's id; or a dataset's id, for the images it left unused."
Describe = Annotated[
    list[str] | None, typer.Option(help="CLASS=WORDS, to say what a class looks like. May be repeated.")
]


@app.command()
@with_options("settings", "InboxRequest", "descriptions")
def create(
    name: str,
    *,
    source: Annotated[str | None, typer.Option("--add", help=_SOURCE)] = None,
    describe: Describe = None,
    as_json: Json = False,
    settings: dict[str, Any],
) -> None:
    """Make an inbox, and add some photos to it."""
    descriptions = parse_pairs(describe, "--describe", "CLASS=WORDS")
    is_dataset = source and _is_dataset(source)
    with service() as (client, _):
        if source and is_dataset and client.datasets.get(source).status == "ready":
            settings.setdefault("dataset", source)
        inbox = client.inboxes.create(name, descriptions=descriptions, **settings)
        if source:
            notes.print(f"Inbox {inbox.id}")
            return _add(client, inbox.id, source, as_json)
        return show_inbox(inbox, as_json)


@app.command("list")
def list_inboxes(search: Search = None, limit: Limit = 50, as_json: Json = False) -> None:
    """List inboxes, newest first."""
    with service() as (client, _):
        found = up_to(limit, client.inboxes.list(search=search))
    rows = ((one.id, one.name, one.images, one.labelled, one.dataset, one.created_at) for one in found)
    print_list(found, as_json, ("ID", "NAME", "IMAGES", "LABELLED", "DATASET", "CREATED"), rows)


@app.command()
def show(id: str, as_json: Json = False) -> None:
    """Show the counts by class, how accurate the suggestions are, and what to do next."""
    with service() as (client, _):
        show_inbox(client.inboxes.get(id), as_json)


@app.command()
@with_options("settings", "InboxUpdateRequest", "descriptions", "rename_classes")
def update(
    id: str,
    *,
    add_class: Annotated[list[str] | None, typer.Option(help="One more class. May be repeated.")] = None,
    rename: Annotated[
        list[str] | None, typer.Option(help="OLD=NEW, to rename or merge a class. May be repeated.")
    ] = None,
    describe: Describe = None,
    no_detector: Annotated[bool, typer.Option("--no-detector", help="Go back to the default detector.")] = False,
    as_json: Json = False,
    settings: dict[str, Any],
) -> None:
    """Change an inbox's name, classes, task or detector."""
    if no_detector and settings.setdefault("detector", None):
        raise UsageError("Give either --detector or --no-detector.")
    names = parse_pairs(rename, "--rename", "OLD=NEW")
    descriptions = parse_pairs(describe, "--describe", "CLASS=WORDS")
    with service() as (client, _):
        if add_class:
            kept = settings.get("classes") or (names.get(one, one) for one in client.inboxes.get(id).classes)
            settings["classes"] = list(dict.fromkeys([*kept, *add_class]))
        show_inbox(client.inboxes.update(id, rename_classes=names, descriptions=descriptions, **settings), as_json)


@app.command()
@with_options("options", "InboxImagesRequest")
def add(
    id: str,
    source: Annotated[str, typer.Argument(help=_SOURCE)],
    *,
    resume: Resume = None,
    wait: Wait = True,
    as_json: Json = False,
    options: dict[str, Any],
) -> None:
    """Add photos. Their folders' names give no labels."""
    with service() as (client, _):
        if wait:
            return _add(client, id, source, as_json, resume=resume, **options)
        return show_job(client.inboxes.add(id, source, progress=True, resume=resume, **options), as_json)


@app.command()
def suggest(
    id: str,
    *,
    detector: Annotated[str | None, typer.Option(help="A model to name as its detector first.")] = None,
    wait: Wait = True,
    as_json: Json = False,
) -> None:
    """Have the inbox's detector suggest boxes for the unlabelled photos that it has not seen."""
    with service() as (client, _):
        job = client.inboxes.suggest(id, detector=detector)
        if not wait:
            return show_job(job, as_json)
        awaited(job)
        return show_inbox(client.inboxes.get(id), as_json)


app.command()(labelling.images)
app.command()(labelling.groups)
app.command("next")(labelling.next_images)
app.command()(labelling.label)


@app.command()
@with_options("options", "InboxCommitRequest")
def commit(id: str, *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]) -> None:
    """Make a dataset of the labelled images, or the next version of the inbox's dataset."""
    with service() as (client, _):
        dataset = client.inboxes.commit(id, **options)
        show_dataset(dataset.wait(progress=True) if wait else dataset, as_json)
    if not as_json:
        out.print(f"\nTo train on it:\n  {PROGRAM} train {dataset.id}")


@app.command()
def remove(
    id: str, names: Annotated[list[str], typer.Argument(help="The images' names or ids.")], as_json: Json = False
) -> None:
    """Delete some images and their bytes. A dataset that they were committed to keeps them."""
    with service() as (client, _):
        client.inboxes.delete_images(id, names)
    print_json({"deleted": names}) if as_json else out.print(f"Images deleted: {len(set(names)):,}.")


@app.command()
def delete(id: str, as_json: Json = False) -> None:
    """Delete an inbox with its images and labels. Its dataset stays whole."""
    with service() as (client, _):
        client.inboxes.delete(id)
    print_deleted(id, as_json)


def _is_dataset(source: str) -> bool:
    """Return whether a source is a dataset's id. A missing path is refused here, before an inbox is made for it."""
    if Path(source).expanduser().exists():
        return False
    if not source.startswith(("s3://", "upload_", "ds_")):
        raise UsageError(f"There is no folder or archive at {source}.")
    return source.startswith("ds_")


def _add(client: Client, id: str, source: str, as_json: bool, **options: Any) -> None:
    print_additions(awaited(client.inboxes.add(id, source, progress=True, **options)))
    show_inbox(client.inboxes.get(id), as_json)
