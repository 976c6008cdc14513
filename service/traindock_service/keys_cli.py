"""`traindock-server keys`. It talks to Redis and the bucket, so it needs an operator's access and no key."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from traindock_core.entities import DEFAULT_PROJECT, Key
from traindock_core.entities.keys import signature_of
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_core.store.endpoints import find_endpoint

from .api.schemas.keys import KeySchema
from .operations import keys

app = typer.Typer(help="Make, list and revoke API keys.", no_args_is_help=True)

DataDir = Annotated[Path | None, typer.Option(help="The folder of a running embedded stack.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="Who or what it is for.")],
    project: Annotated[str, typer.Option(help="A key sees only its own project's things.")] = DEFAULT_PROJECT,
    read_only: bool = False,
    data_dir: DataDir = None,
    predict_only: Annotated[
        str | None, typer.Option(metavar="ENDPOINT", help="The key can call this endpoint, and do nothing else.")
    ] = None,
    labeller: Annotated[
        bool, typer.Option("--labeller", help="The key can label the images of inboxes, and do nothing else.")
    ] = False,
    admin: Annotated[
        bool, typer.Option("--admin", help="The key can also make and revoke its project's keys.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Print a new key. It is shown only this once."""
    backend = _backend(data_dir)
    key, token = keys.create(
        backend, name, project, read_only=read_only, endpoint=predict_only, labeller=labeller, admin=admin
    )
    if predict_only and not find_endpoint(backend.for_project(project).records, predict_only):
        print(f"The project {project} has no endpoint {predict_only} yet.", file=sys.stderr)
    if as_json:
        return _print_json(_fields(key) | {"secret": token})
    print(f"Made {key.id} in the project {project}. Keep it now, as only its hash is stored:", file=sys.stderr)
    return print(token)


@app.command("list")
def list_keys(data_dir: DataDir = None, as_json: Json = False) -> None:
    """List the stored keys."""
    found = _backend(data_dir).records.scan(Key, "all")
    if as_json:
        _print_json(list(map(_fields, found)))
        return
    for key in found:
        access = key.role.replace("_", "-") + f":{key.endpoint}" * bool(key.endpoint)
        name = json.dumps(signature_of(key.name), ensure_ascii=False)
        print(f"{key.id}  {key.created_at:%Y-%m-%d}  {access:10}  {key.project}  {name}")


@app.command()
def revoke(id: str, data_dir: DataDir = None, as_json: Json = False) -> None:
    """Revoke a key, by the id that `list` shows."""
    keys.revoke(_backend(data_dir), id)
    return _print_json({"revoked": id}) if as_json else print(f"Revoked {id}.")


def _fields(key: Key) -> dict[str, object]:
    return dict(KeySchema().dump(key))


def _print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def _backend(data_dir: Path | None) -> Backend:
    settings = Settings.from_env()
    if data_dir or not settings.redis_url:
        settings = settings.joined_to_stack(data_dir or settings.data_dir)
    return Backend(settings)
