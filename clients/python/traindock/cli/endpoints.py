"""`traindock endpoints`."""

from contextlib import suppress
from typing import Annotated, Any

import typer

from ..client import Client
from ..errors import Conflict, InvalidRequest, NotFound, UsageError
from ..generated.models import Endpoint
from ..jobs import Job
from . import monitoring
from .deploying import Wait, run_job
from .endpoint_views import show_endpoint
from .job_warnings import print_result_warnings
from .launching import service
from .options import as_webhook, with_options
from .output import PROGRAM, Json, Limit, Search, out, print_deleted, print_json, print_list, up_to
from .promotions import FailIfRefused, check_can_refuse, describe_move, exit_if_refused, print_promotion

app = typer.Typer(help="Give an app one address for its model, and move it safely.", no_args_is_help=True)

Origins = Annotated[
    list[str] | None,
    typer.Option("--origin", help="A site whose pages may call it, such as https://app.example.com. May be repeated."),
]
Capture = Annotated[
    bool, typer.Option("--capture", help="Keep photos that are worth a label, in a new inbox if it has none.")
]
InboxId = Annotated[str | None, typer.Option(help="The id of an inbox to capture photos in.")]
Shadow = Annotated[str | None, typer.Option(help="The id of a model that answers the same photos, unseen by the app.")]
Webhook = Annotated[
    str | None, typer.Option(help="A URL to tell when the status changes, signed with TRAINDOCK_WEBHOOK_SECRET.")
]
_with_settings = with_options("settings", "EndpointRequest", "model", "origins", "inbox", "shadow", "webhook")


@app.command()
@_with_settings
def create(
    name: str,
    model: str,
    *,
    origins: Origins = None,
    capture: Capture = False,
    inbox: InboxId = None,
    shadow: Shadow = None,
    webhook: Webhook = None,
    as_json: Json = False,
    settings: dict[str, Any],
) -> None:
    """Make an endpoint that points at a model."""
    settings |= _given(origins, inbox, shadow, webhook)
    with service() as (client, _):
        old = None
        with suppress(NotFound):
            if (old := client.endpoints.get(name)).model != model:
                raise UsageError(f"{name} exists, and points at {old.model}. To move it: {PROGRAM} endpoints promote")
        show_endpoint(_put(client, name, old, capture, settings | {"model": model}), as_json)


@app.command()
@_with_settings
def update(
    name: str,
    *,
    origins: Origins = None,
    no_origins: Annotated[bool, typer.Option("--no-origins", help="Let no other site's pages call it.")] = False,
    capture: Capture = False,
    inbox: InboxId = None,
    no_inbox: Annotated[bool, typer.Option("--no-inbox", help="Capture no more photos. The inbox stays.")] = False,
    shadow: Shadow = None,
    no_shadow: Annotated[bool, typer.Option("--no-shadow", help="Stop the shadow.")] = False,
    webhook: Webhook = None,
    no_webhook: Annotated[bool, typer.Option("--no-webhook", help="Send no more messages.")] = False,
    no_retraining: Annotated[bool, typer.Option("--no-retraining", help="Turn --retrain-after off.")] = False,
    as_json: Json = False,
    settings: dict[str, Any],
) -> None:
    """Change an endpoint's settings. Those that are left out stay, and --origin replaces the whole list."""
    settings |= _given(origins, inbox, shadow, webhook)
    for setting, flags, is_off in (
        ("origins", "--origin or --no-origins", no_origins),
        ("inbox", "--inbox or --no-inbox", no_inbox),
        ("shadow", "--shadow or --no-shadow", no_shadow),
        ("webhook", "--webhook or --no-webhook", no_webhook),
        ("retrain_after", "--retrain-after or --no-retraining", no_retraining),
    ):
        if is_off and setting in settings:
            raise UsageError(f"Give either {flags}.")
        if is_off:
            settings[setting] = [] if setting == "origins" else None
    if capture and no_inbox:
        raise UsageError("Give either --capture or --no-inbox.")
    if not (settings or capture):
        raise UsageError("Give a setting to change, such as --capture or --origin. --help lists them.")
    with service() as (client, _):
        show_endpoint(_put(client, name, client.endpoints.get(name), capture, settings), as_json)


@app.command()
@with_options("options", "PromoteRequest")
def promote(
    name: str,
    model: str,
    *,
    wait: Wait = True,
    fail_if_refused: FailIfRefused = False,
    as_json: Json = False,
    options: dict[str, Any],
) -> None:
    """Move an endpoint to a model. With --if-better, only if that beats the live one."""

    def show(job: Job) -> None:
        if as_json:
            print_json(job)
        else:
            print_result_warnings(job)
            print_promotion(job, out)
        exit_if_refused(job, fail_if_refused)

    check_can_refuse(fail_if_refused, endpoint=name, wait=wait)
    run_job(lambda client: client.endpoints.promote(name, model, **options), wait, as_json, show)


@app.command()
def rollback(
    name: str,
    expected_model: Annotated[str | None, typer.Option(help="Refuse unless this model is live.")] = None,
    expected_previous: Annotated[str | None, typer.Option(help="Refuse unless it would go back to this model.")] = None,
    as_json: Json = False,
) -> None:
    """Go back to the model before. A second rollback undoes the first."""
    with service() as (client, _):
        moved = client.endpoints.rollback(name, expected_model=expected_model, expected_previous=expected_previous)
    if as_json:
        return print_json(moved)
    out.print(f"The endpoint {name} is back at {moved.model}, in place of {moved.previous}.", style="bold")
    return out.print(f"To undo that: {PROGRAM} endpoints rollback {name}")


@app.command()
def history(
    name: str,
    limit: Limit = 50,
    refusals: Annotated[
        bool | None, typer.Option(help="Also list refused promotions. By default the table does, and JSON does not.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List who moved an endpoint, and on what evidence, newest first."""
    with service() as (client, _):
        found = up_to(limit, client.endpoints.history(name, refusals=not as_json if refusals is None else refusals))
    rows = ((one.created_at, one.created_by, one.action, one.model, describe_move(one)) for one in found)
    print_list(found, as_json, ("TIME", "BY", "ACTION", "MODEL", "EVIDENCE"), rows)


@app.command("list")
def list_endpoints(search: Search = None, limit: Limit = 50, as_json: Json = False) -> None:
    """List endpoints, newest first."""
    with service() as (client, _):
        found = up_to(limit, client.endpoints.list(search=search))
    rows = ((one.name, one.status, one.model, one.previous, one.created_at) for one in found)
    print_list(found, as_json, ("NAME", "STATUS", "MODEL", "PREVIOUS", "CREATED"), rows)


@app.command()
def get(name: str, as_json: Json = False) -> None:
    """Show an endpoint."""
    with service() as (client, _):
        show_endpoint(client.endpoints.get(name), as_json)


@app.command()
def delete(name: str, as_json: Json = False) -> None:
    """Delete an endpoint and its history. Its models stay."""
    with service() as (client, _):
        client.endpoints.delete(name)
    print_deleted(name, as_json)


app.command()(monitoring.health)
app.command()(monitoring.traffic)
app.command()(monitoring.accept)
app.command()(monitoring.feedback)
app.command()(monitoring.retrain)
app.command()(monitoring.deliveries)


def _given(origins: list[str] | None, inbox: str | None, shadow: str | None, webhook: str | None) -> dict[str, Any]:
    hook = None if webhook is None else as_webhook(webhook)
    settings = {"origins": origins or None, "inbox": inbox, "shadow": shadow, "webhook": hook}
    return {name: value for name, value in settings.items() if value is not None}


def _put(client: Client, name: str, old: Endpoint | None, capture: bool, settings: dict[str, Any]) -> Endpoint:
    """Store the settings, with a new inbox if `capture` needs one. A refusal leaves no such inbox behind."""
    if not capture or "inbox" in settings or (old and old.inbox):
        return client.endpoints.put(name, **settings)
    live = settings.get("model") or (old and old.model)
    inbox = client.inboxes.create(name, task=client.models.get(live).task if live else None)  # which picks its network
    try:
        return client.endpoints.put(name, inbox=inbox.id, **settings)
    except (InvalidRequest, Conflict):
        with suppress(Conflict):  # the endpoint took it before the refusal
            client.inboxes.delete(inbox.id)
        raise
