"""`traindock-server`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from traindock_core.process.commands import Version, run_command
from traindock_core.settings import STACK_FILE, Settings
from traindock_core.store.backend import Backend
from traindock_core.store.bucket_identity import refuse_foreign_files
from traindock_core.store.storage import open_storage

from . import keys_cli

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)

app.add_typer(keys_cli.app, name="keys")

DEFAULT_PORT = 8722
Host = Annotated[str, typer.Option(help="The address to listen on.")]


@app.callback()
def root(version: Version = False) -> None:
    """Run a Traindock service, whole or in parts."""


@app.command()
def up(
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    data_dir: Annotated[Path | None, typer.Option(help="Where everything is kept.")] = None,
    worker: Annotated[bool, typer.Option(help="Start a worker for each device found.")] = True,
    stop_with_stdin: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Run Redis, the API, the keeper and workers on this machine, until Ctrl-C or SIGTERM."""
    from .stack.embedded import run_stack

    settings = Settings.from_env()
    if data_dir:
        settings = replace(settings, data_dir=data_dir.expanduser().resolve())
    run_stack(settings, host, port, workers=worker, stop_with_stdin=stop_with_stdin)


@app.command()
def api(
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = DEFAULT_PORT,
    fd: Annotated[int | None, typer.Option(hidden=True, help="An inherited socket to serve on.")] = None,
) -> None:
    """Serve the HTTP API."""
    from .api.server import serve

    settings = Settings.from_env()
    Backend(settings).check_at_start()
    serve(settings, f"fd://{fd}" if fd else f"[{host}]:{port}" if ":" in host else f"{host}:{port}")


@app.command()
def keeper() -> None:
    """Ingest datasets, place jobs, recover lost ones and remove deleted files."""
    # After each look for drift, NumPy's idle threads would spin for ten times as long, and slow the predictions.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from .keeper.loop import run_keeper

    run_keeper(Settings.from_env())


@app.command()
def make_bucket() -> None:
    """Make the bucket that TRAINDOCK_STORAGE_URL names, unless it is there."""
    settings = Settings.from_env()
    storage = open_storage(settings)
    storage.create()
    refuse_foreign_files(storage, settings)
    print(f"{settings.storage_url} is ready.")


@app.command()
def doctor(data_dir: keys_cli.DataDir = None) -> None:
    """Try each operation that Traindock needs of Redis and the bucket. The exit code is 1 if one fails."""
    from .doctor import examine

    settings = Settings.from_env()
    stack_runs = (settings.data_dir / STACK_FILE).exists()
    if data_dir or (not settings.redis_url and (stack_runs or not settings.storage_url)):
        settings = settings.joined_to_stack(data_dir or settings.data_dir)
    raise typer.Exit(0 if examine(settings) else 1)


def main() -> None:
    run_command(app)
