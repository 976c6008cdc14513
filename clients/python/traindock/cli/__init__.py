"""`traindock`."""

import functools
from collections.abc import Callable
from typing import Annotated, Any

import typer

from .. import __version__
from . import (
    accounts,
    catalogue,
    comparisons,
    datasets,
    endpoints,
    inboxes,
    jobs,
    keys,
    migrating,
    models,
    overview,
    predicting,
    sweeps,
    train,
)
from .output import reported

app = typer.Typer(
    help="Fine-tune image classifiers on a Traindock service.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(train.train)
app.command()(overview.overview)
app.command()(sweeps.sweep)
app.command()(predicting.predict)
app.command()(comparisons.compare)
app.add_typer(datasets.app, name="datasets")
app.add_typer(inboxes.app, name="inboxes")
app.add_typer(jobs.app, name="jobs")
app.add_typer(sweeps.app, name="sweeps")
app.add_typer(models.app, name="models")
app.add_typer(endpoints.app, name="endpoints")
app.add_typer(comparisons.app, name="comparisons")
app.add_typer(keys.app, name="keys")
app.add_typer(migrating.app, name="migrate")
app.command()(catalogue.backbones)
app.command()(catalogue.workers)
app.command()(accounts.usage)
app.command()(accounts.audit)


def _reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(**given: Any) -> None:
        with reported(given.get("as_json") or given.get("format") == "json"):
            command(**given)

    return run


for _group in filter(None, (app, *(one.typer_instance for one in app.registered_groups))):
    for _command in _group.registered_commands:
        _command.callback = _command.callback and _reporting_errors(_command.callback)


@app.callback(invoke_without_command=True)
def _root(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if version:
        print(__version__)
        raise typer.Exit


def main() -> None:
    app(prog_name="traindock")
