"""Results go to standard output, and everything else to standard error."""

import json
import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console
from rich.table import Table

from .. import errors

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Limit = Annotated[int, typer.Option(min=1, help="The most rows to show.")]
Search = Annotated[str | None, typer.Option(help="Only those with these words in their names, or their datasets'.")]
OfDataset = Annotated[str | None, typer.Option("--dataset", help="Only those of this dataset, in any of its versions.")]
Mlflow = Annotated[bool, typer.Option("--mlflow", help="Log the job and its model to MLflow, at MLFLOW_TRACKING_URI.")]
Names = Annotated[list[str] | None, typer.Option("--artifact", help="Only this file. May be repeated.")]
Out = Annotated[Path, typer.Option("--out", help="The folder to download into.")]

# Names come from users' files, so none is read as markup.
# How the user starts this program, for the commands that it suggests. A clone's `./run` names itself here.
PROGRAM = os.environ.get("RUN_TRAINDOCK_AS", "traindock")

T = TypeVar("T")

ROWS_SHOWN = 10
NO_LABEL = "(none)"  # in place of the labels of an image that has none
REFUSED = 7  # the exit code of --fail-if-refused

out = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
notes = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)

_EXIT_CODES: list[tuple[Any, int]] = [
    (errors.UsageError | errors.InvalidRequest | errors.Conflict, 2),
    (errors.ConnectionFailed | errors.Unavailable, 3),
    (errors.Unauthorized, 4),
    (errors.NotFound, 5),
    (errors.WaitTimeout, 6),
]


@contextmanager
def reported(as_json: bool) -> Iterator[None]:
    """Turn an error into a message and an exit code."""
    try:
        yield
    except errors.TraindockError as error:
        notes.print(f"Error: {printable(error)}", style="red")
        if isinstance(error, errors.DatasetFailed):
            print_retries(error.dataset)
            print_offers(error.dataset)
        if as_json:
            print_json({"error": {"code": error.code, "message": str(error)}})
        raise typer.Exit(next((code for kinds, code in _EXIT_CODES if isinstance(error, kinds)), 1)) from None
    except KeyboardInterrupt:
        raise typer.Exit(130) from None


def print_retries(dataset: Any) -> None:
    """Print the command that takes each of a refused dataset's suggestions."""
    offered = [one.options.get("task") for one in dataset.offers if one.makes == "dataset"]
    for suggestion in (one for one in dataset.suggestions or () if one.options.get("task") not in offered):
        flags = describe_options({"name": dataset.name, **suggestion.options})
        command = f"{PROGRAM} datasets import {dataset.upload or dataset.id} {flags}"
        classes = ", ".join(suggestion.classes[:4]) + ", …" * (suggestion.class_count > 4)
        size = f"{sum(suggestion.splits.values()):,} images in {suggestion.class_count:,} classes"
        notes.print(printable(f"  {command}  # {size}: {classes}"))


def print_offers(dataset: Any) -> None:
    """Print each other use of a dataset's files, with the command that takes it."""
    for offer in dataset.offers:
        notes.print(printable(f"{offer.reason} {offer.title}, with no second upload:"), style="yellow")
        notes.print(printable(f"  {offer_command(dataset, offer)}"))


def offer_command(dataset: Any, offer: Any) -> str:
    """Return the command that takes an offer. It starts a stack if none is up."""
    options = dict(offer.options)
    if offer.makes == "inbox":
        name = shlex.quote(options.pop("name").lstrip("-") or dataset.id)  # a leading dash would make it a flag
        return f"{PROGRAM} inboxes create {name} --add {dataset.id} {describe_options(options)}".strip()
    return f"{PROGRAM} train {dataset.id} {describe_options(options)}"


def print_inbox_command(purpose: str, dataset: Any) -> None:
    """Print the command that sends a dataset's unused images to an inbox. Only a first version keeps their files."""
    source = f"--dataset {dataset.id} --add FOLDER" if dataset.parent else f"--add {dataset.id}"
    notes.print(f"{purpose}:")
    notes.print(printable(f"  {PROGRAM} inboxes create {shlex.quote(dataset.name)} {source}"))


def describe_options(options: dict[str, Any]) -> str:
    """Return a request's options as flags that a shell takes."""
    return shlex.join(_flag(name.replace("_", "-"), value) for name, value in options.items() if value is not None)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, default=lambda model: model.to_dict()))


def print_paths(paths: list[Path], as_json: bool) -> None:
    if as_json:
        print_json([str(path) for path in paths])
    else:
        out.print("\n".join(map(str, paths)))


def print_deleted(id: str, as_json: bool) -> None:
    print(json.dumps({"deleted": id}) if as_json else f"Deleted {id}.")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*header, box=None, pad_edge=False, header_style="bold")
    for row in rows:
        table.add_row(*map(printable, row))
    # Wide enough never to cut an id short; the terminal wraps what it must.
    Console(highlight=False, markup=False, emoji=False, width=1000).print(table)


def print_list(found: Sequence[object], as_json: bool, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print some records as JSON, or else their rows as a table."""
    return print_json(found) if as_json else print_table(header, rows)


def print_section(header: Sequence[str], rows: Iterable[Sequence[object]], total: int = 0) -> None:
    """Print a table after an empty line, or nothing if it has no rows. They may be only some of a `total`."""
    if rows := list(rows):
        out.print()
        print_table(header, rows)
        if total > len(rows):
            out.print(f"and {total - len(rows):,} more")


def up_to(limit: int, records: Iterable[T]) -> list[T]:
    """Return the records that --limit allows, and say so if there are more."""
    found = list(islice(records, limit + 1))
    if len(found) > limit:
        notes.print(f"Only the first {limit:,} are listed. Raise --limit for more.")
    return found[:limit]


def print_fields(fields: dict[str, object]) -> None:
    width = max(map(len, fields), default=0)
    for name, value in fields.items():
        if value is not None:
            out.print(f"{name:<{width}}  {printable(value)}")


def printable(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M:%S}"
    return "" if value is None else "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(value))


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def check_can_write(folder: Path) -> None:
    """Refuse a folder that cannot be downloaded into: now, and not after an hour's work."""
    existing = next(one for one in (folder.absolute(), *folder.absolute().parents) if one.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise errors.UsageError(f"Cannot write to {folder}: {existing} is not a folder that you may write in.")


def _flag(name: str, value: object) -> str:
    return f"--{'' if value else 'no-'}{name}" if isinstance(value, bool) else f"--{name}={value}"
