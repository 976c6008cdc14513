"""`traindock overview`: where each thing that is being built stands, and what to do next."""

import re
from typing import Annotated

import typer

from ..client import Client
from ..errors import UsageError
from ..generated.models import Overview
from ..scores import describe_score, short_score
from .dataset_views import describe_splits
from .launching import service
from .output import (
    PROGRAM,
    Json,
    Limit,
    Search,
    out,
    print_fields,
    print_json,
    print_list,
    print_offers,
    print_retries,
    print_section,
    printable,
    up_to,
)

# By action. One that a later service adds is shown with its reason alone.
_COMMANDS = {
    "follow": "jobs wait {target}",
    "commit": "inboxes commit {target}",
    "choose_task": "train {target}",
    "see_failure": "jobs get {target}",
    "train": "train {target}",
    "improve": "datasets update {target} --add FOLDER",
    "serve": "endpoints create {name} {target}",
    "promote": "endpoints promote {target} {model} --if-better",
    "see_drift": "endpoints health {target}",
    "label": "inboxes next {target}",
    "add_photos": "inboxes add {target} FOLDER",
    "review": "datasets review {dataset}",
}


def overview(
    id: Annotated[str | None, typer.Argument(help="The id of any version of a dataset, or of an inbox.")] = None,
    *,
    search: Search = None,
    limit: Limit = 50,
    as_json: Json = False,
) -> None:
    """List what is being built, or show one thing's latest data, best model, endpoints, inboxes and next step."""
    if id and search:
        raise UsageError("Give an id or --search, and not both.")
    with service() as (client, _):
        if id:
            one = client.overviews.get(id)
            return print_json(one) if as_json else _show(client, one)
        found = up_to(limit, client.overviews.list(search=search))
    header = ("ID", "NAME", "VERSIONS", "TRIES", "BEST ON VALIDATION", "ENDPOINTS", "NEXT STEP")
    return print_list(found, as_json, header, map(_row, found))


def _row(one: Overview) -> tuple[object, ...]:
    score = one.best_model and one.best_model.validation_score
    best = f"{short_score(score) if score else 'no score'}, {_version(one)}" if one.best_model else "-"
    endpoints = ", ".join(f"{each.name} ({each.status})" for each in one.endpoints) or "-"
    return one.id, one.name, one.version_count, len(one.tries), best, endpoints, one.next_step.reason


def _version(one: Overview) -> str:
    return f"v{one.best_model_version}" if one.best_model_version else "a deleted version"


def _show(client: Client, one: Overview) -> None:
    data, model = one.dataset, one.best_model
    among = f"the best of {one.models_compared:,} " * (one.models_compared > 1)
    score = model and model.validation_score
    print_fields(
        {
            "name": one.name,
            "task": one.task,
            "latest data": data and f"{data.id} (v{data.version}): {describe_splits(data)}",
            "best model": model and f"{model.id}, {among}trained on {_version(one)}",
            "its score": score and describe_score(score),
        }
    )
    print_section(("ENDPOINT", "HEALTH", "LIVE MODEL"), ((e.name, e.status, e.model) for e in one.endpoints))
    inboxes = ((i.id, i.images, i.labelled, i.uncommitted) for i in one.inboxes)
    print_section(("INBOX", "IMAGES", "LABELLED", "TO COMMIT"), inboxes)
    print_section(("UNDER WAY", "KIND", "STATUS"), ((job.id, job.kind, job.status) for job in one.jobs))
    header = ("NUMBER", "STATUS", "IMAGES", "CREATED")
    for title, rows, total in (("VERSION", one.versions, one.version_count), ("EARLIER TRY", one.tries, 0)):
        print_section((title, *header), ((d.id, d.version, d.status, d.images, d.created_at) for d in rows), total)
    if data and not model:
        print_offers(data)
    out.print(f"\nNext: {printable(one.next_step.reason)}", style="bold")
    if one.next_step.action == "mend" and (refused := client.datasets.get(str(one.next_step.target))).error:
        out.print(printable(refused.error.message))
        print_retries(refused)
        print_offers(refused)
    if command := _COMMANDS.get(one.next_step.action):
        name = re.sub(r"[^a-z0-9]+", "-", one.name.lower()).strip("-")[:63].rstrip("-") or "NAME"
        ids = {"target": one.next_step.target, "model": model and model.id, "dataset": data and data.id}
        out.print(f"  {PROGRAM} {command.format(name=name, **ids)}")
