"""`traindock keys`."""

import sys
from typing import Annotated

import typer

from ..errors import UsageError
from .launching import service
from .output import Json, notes, print_json, print_list, printable

app = typer.Typer(help="Make, list and revoke this project's keys, with an admin key.", no_args_is_help=True)


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="Who or what it is for.")],
    admin: Annotated[bool, typer.Option("--admin", help="The key can also make and revoke keys.")] = False,
    read_only: Annotated[bool, typer.Option("--read-only", help="The key can change nothing.")] = False,
    labeller: Annotated[
        bool, typer.Option("--labeller", help="The key can label the images of inboxes, and do nothing else.")
    ] = False,
    predict_only: Annotated[
        str | None, typer.Option(metavar="ENDPOINT", help="The key can call this endpoint, and do nothing else.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print a new key. It is shown only this once."""
    flags = {"admin": admin, "read_only": read_only, "labeller": labeller, "predict_only": predict_only is not None}
    role, *others = [role for role, is_given in flags.items() if is_given] or ["read_write"]
    if others:
        raise UsageError("Give only one of --admin, --read-only, --labeller and --predict-only.")
    with service() as (client, _):
        key = client.keys.create(name, role=role, endpoint=predict_only)
    if as_json:
        return print_json(key)
    notes.print(f"Made {key.id} in the project {key.project}. Keep it now, as only its hash is stored:")
    return print(key.secret)


@app.command("list")
def list_keys(as_json: Json = False) -> None:
    """List the keys, newest first."""
    with service() as (client, _):
        found = list(client.keys.list())
    rows = ((one.id, one.name, one.role, one.endpoint, one.created_at, one.created_by) for one in found)
    print_list(found, as_json, ("ID", "NAME", "ROLE", "ENDPOINT", "MADE", "BY"), rows)


@app.command()
def revoke(
    id: Annotated[str, typer.Argument(help="The id that `list` shows.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    as_json: Json = False,
) -> None:
    """Revoke a key at once, and end its sessions."""
    with service() as (client, _):
        if not yes:
            if not sys.stdin.isatty():
                raise UsageError("Revoking cannot be undone, and there is no terminal to ask in. Give --yes.")
            # For an id that is not listed, the service says what is wrong.
            name = next((one.name for one in client.keys.list() if one.id == id), id)
            typer.confirm(f"Revoke {printable(name)}? Whatever uses it fails at once.", abort=True, err=True)
        client.keys.revoke(id)
    return print_json({"revoked": id}) if as_json else print(f"Revoked {id}.")
