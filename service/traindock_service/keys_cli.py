"""`traindock-server keys`. It talks to Redis and the bucket, so it needs an operator's access and no key."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from traindock_core.entities import DEFAULT_PROJECT, Key
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend

from .operations import keys

app = typer.Typer(help="Make, list and revoke API keys.", no_args_is_help=True)

DataDir = Annotated[Path | None, typer.Option(help="The folder of a running embedded stack.")]


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="Who or what it is for.")],
    project: Annotated[str, typer.Option(help="A key sees only its own project's things.")] = DEFAULT_PROJECT,
    read_only: bool = False,
    data_dir: DataDir = None,
) -> None:
    """Print a new key. It is shown only this once."""
    key, token = keys.create(_backend(data_dir), name, project, read_only=read_only)
    print(f"Made {key.id} in the project {project}. Keep it now, as only its hash is stored:", file=sys.stderr)
    print(token)


@app.command("list")
def list_keys(data_dir: DataDir = None) -> None:
    """List the stored keys."""
    for key in _backend(data_dir).records.scan(Key, "all"):
        access, name = "read-only" if key.read_only else "read-write", json.dumps(key.name, ensure_ascii=False)
        print(f"{key.id}  {key.created_at:%Y-%m-%d}  {access:10}  {key.project}  {name}")


@app.command()
def revoke(id: str, data_dir: DataDir = None) -> None:
    """Revoke a key, by the id that `list` shows."""
    _backend(data_dir).records.delete(Key, id)
    print(f"Revoked {id}.")


def _backend(data_dir: Path | None) -> Backend:
    settings = Settings.from_env()
    if data_dir or not settings.redis_url:
        settings = settings.joined_to_stack(data_dir or settings.data_dir)
    return Backend(settings)
