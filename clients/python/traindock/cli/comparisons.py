from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any

import typer

from ..client import Client
from ..comparisons import Comparison
from ..errors import TraindockError
from ..prechecks import precheck
from .datasets import Resume
from .launching import service
from .options import with_options
from .output import Json, Limit, notes, print_deleted, print_json, print_list, up_to
from .sourcing import SAMPLE, Source, interrupt_on_hangup, local_path, ready_dataset

app = typer.Typer(help="Read and manage comparisons. `traindock compare` makes one.", no_args_is_help=True)


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"
    markdown = "markdown"


Output = Annotated[Format, typer.Option("--format", help="How to print it.")]
Baseline = Annotated[int | None, typer.Option(min=1, help="The number of the row to measure speed against.")]


@with_options("comparison_options", "ComparisonRequest")
@with_options("dataset_options", "DatasetImport")
def compare(
    source: Source = SAMPLE,
    *,
    format: Output = Format.text,
    baseline: Baseline = None,
    resume: Resume = None,
    as_json: Json = False,
    comparison_options: dict[str, Any],
    dataset_options: dict[str, Any],
) -> None:
    """Run the same training steps on several devices, runtimes and precisions, by default on all that are online."""
    interrupt_on_hangup()
    local_path(source)
    with service() as (client, _):
        precheck(lambda dataset: client.comparisons.create(dataset=dataset, **comparison_options))
        dataset = ready_dataset(client, source, resume, dataset_options)
        comparison = client.comparisons.create(dataset=dataset.id, **comparison_options)
        _show(_awaited(client, comparison, baseline), Format.json if as_json else format)


@app.command()
def repeat(id: str, format: Output = Format.text, baseline: Baseline = None, as_json: Json = False) -> None:
    """Measure the same rows again, as a new comparison."""
    client = Client()
    _show(_awaited(client, client.comparisons.repeat(id), baseline), Format.json if as_json else format)


@app.command("list")
def list_comparisons(limit: Limit = 50, as_json: Json = False) -> None:
    """List comparisons, newest first."""
    found = up_to(limit, Client().comparisons.list())
    rows = ((one.id, one.status, one.model, len(one.rows), one.created_at) for one in found)
    print_list(found, as_json, ("ID", "STATUS", "MODEL", "ROWS", "CREATED"), rows)


@app.command()
def get(id: str, format: Output = Format.text, baseline: Baseline = None, as_json: Json = False) -> None:
    """Show a comparison."""
    _show(Client().comparisons.get(id, baseline=baseline), Format.json if as_json else format)


@app.command()
def cancel(id: str, as_json: Json = False) -> None:
    """Cancel the rows that have not ended."""
    _show(Client().comparisons.cancel(id), Format.json if as_json else Format.text)


@app.command()
def delete(id: str, as_json: Json = False) -> None:
    """Delete a finished comparison."""
    Client().comparisons.delete(id)
    print_deleted(id, as_json)


def _awaited(client: Client, comparison: Comparison, baseline: int | None) -> Comparison:
    """For a command that made the comparison itself. If that is interrupted, the comparison is cancelled."""
    try:
        notes.print(f"Comparison {comparison.id}, of {len(comparison.rows)} rows")
        if baseline and baseline > len(comparison.rows):
            notes.print(f"There is no row {baseline}, so speed will be against the reference.", style="yellow")
            baseline = None
        comparison.wait(progress=True)
    except (KeyboardInterrupt, OSError):
        with suppress(TraindockError, OSError):
            notes.print(f"{comparison.id} was {comparison.cancel().status}.")
        raise
    return client.comparisons.get(comparison.id, baseline=baseline)


def _show(comparison: Comparison, format: Format) -> None:
    if format is Format.json:
        print_json(comparison)
    else:
        name: Any = format.value
        print(comparison.table(name, baseline=comparison.baseline), end="")
