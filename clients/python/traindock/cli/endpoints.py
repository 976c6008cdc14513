"""`traindock endpoints`."""

from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

import typer

from ..errors import NotFound, UsageError
from ..generated.models import Endpoint, Evidence
from ..scores import describe_value, short_score
from .deploying import Wait, run_job
from .launching import service
from .options import with_options
from .output import PROGRAM, Json, Limit, print_deleted, print_fields, print_json, print_list

app = typer.Typer(help="Give an app one address for its model, and move it safely.", no_args_is_help=True)

Origins = Annotated[
    list[str] | None,
    typer.Option("--origin", help="A site whose pages may call it, such as https://app.example.com. May be repeated."),
]


@app.command()
def create(name: str, model: str, origins: Origins = None, as_json: Json = False) -> None:
    """Make an endpoint that points at a model."""
    with service() as (client, _):
        with suppress(NotFound):
            if (live := client.endpoints.get(name).model) != model:
                raise UsageError(f"{name} exists, and points at {live}. To move it: {PROGRAM} endpoints promote")
        _show(client.endpoints.put(name, model, origins=origins), as_json)


@app.command()
def update(
    name: str,
    origins: Origins = None,
    no_origins: Annotated[bool, typer.Option("--no-origins", help="Let no other site's pages call it.")] = False,
    as_json: Json = False,
) -> None:
    """Replace the list of sites whose pages may call an endpoint."""
    if bool(origins) == no_origins:
        raise UsageError("Give either --origin or --no-origins.")
    with service() as (client, _):
        _show(client.endpoints.put(client.endpoints.get(name).name, origins=origins or []), as_json)


@app.command()
@with_options("options", "PromoteRequest")
def promote(name: str, model: str, *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]) -> None:
    """Move an endpoint to a model. With --if-better, only if that beats the live one."""
    run_job(lambda client: client.endpoints.promote(name, model, **options), wait, as_json)


@app.command()
def rollback(
    name: str,
    expected_model: Annotated[str | None, typer.Option(help="Refuse unless this model is live.")] = None,
    expected_previous: Annotated[str | None, typer.Option(help="Refuse unless it would go back to this model.")] = None,
    as_json: Json = False,
) -> None:
    """Go back to the model before. A second rollback undoes the first."""
    with service() as (client, _):
        _show(
            client.endpoints.rollback(name, expected_model=expected_model, expected_previous=expected_previous), as_json
        )


@app.command()
def history(name: str, limit: Limit = 50, as_json: Json = False) -> None:
    """List who moved an endpoint, and on what evidence, newest first."""
    with service() as (client, _):
        found = list(islice(client.endpoints.history(name), limit))
    rows = ((one.created_at, one.created_by, one.action, one.model, _describe(one.evidence)) for one in found)
    print_list(found, as_json, ("TIME", "BY", "ACTION", "TO", "EVIDENCE"), rows)


@app.command("list")
def list_endpoints(limit: Limit = 50, as_json: Json = False) -> None:
    """List endpoints, newest first."""
    with service() as (client, _):
        found = list(islice(client.endpoints.list(), limit))
    rows = ((one.name, one.model, one.previous, one.created_at) for one in found)
    print_list(found, as_json, ("NAME", "MODEL", "PREVIOUS", "CREATED"), rows)


@app.command()
def get(name: str, as_json: Json = False) -> None:
    """Show an endpoint."""
    with service() as (client, _):
        _show(client.endpoints.get(name), as_json)


@app.command()
def delete(name: str, as_json: Json = False) -> None:
    """Delete an endpoint and its history. Its models stay."""
    with service() as (client, _):
        client.endpoints.delete(name)
    print_deleted(name, as_json)


def _describe(one: Evidence | None) -> str | None:
    if not one:
        return None
    own, live = short_score(one.score), describe_value(one.score.metric, one.live_score.value)
    words = f"{one.verdict}: {own} against {live}, p = {one.p_value:.2g}, {one.score.split} of {one.dataset}"
    words += "; a model may have trained on these images" * bool(one.caution)
    return ". ".join([words, *(text.removesuffix(".") for text in one.warnings)])


def _show(endpoint: Endpoint, as_json: bool) -> None:
    if as_json:
        return print_json(endpoint)
    return print_fields(
        {
            "name": endpoint.name,
            "model": endpoint.model,
            "previous": endpoint.previous,
            "origins": ", ".join(endpoint.origins) or None,
            "route": f"POST /v1/endpoints/{endpoint.name}/predictions",
        }
    )
