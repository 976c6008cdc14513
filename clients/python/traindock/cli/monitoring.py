"""The commands of `traindock endpoints` that watch a live model, take feedback and retrain."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import UsageError
from ..tracking.connection import open_experiment
from .box_answers import read_boxes
from .deploying import Wait
from .endpoint_views import print_feedback, print_health, print_traffic
from .job_views import awaited, awaited_promotion, print_deliveries, show_job
from .launching import service
from .line_views import line_fields
from .options import with_options
from .output import Json, Limit, Mlflow, out, print_fields, print_json, up_to
from .promotions import FailIfRefused, check_can_refuse, exit_if_refused
from .tasks import view_of


def health(name: str, as_json: Json = False) -> None:
    """Say whether the photos have drifted, how accurate the live model is, and what to do next."""
    with service() as (client, _):
        found = client.endpoints.health(name)
        print_json(found) if as_json else print_health(client.endpoints.get(name), found)


def traffic(
    name: str,
    by: Annotated[str, typer.Option(help="The length of a period: hour or day.")] = "hour",
    last: Annotated[
        int | None, typer.Option(help="How many periods to look back. By default all that are kept.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List each model's counts by hour or by day, the oldest first."""
    with service() as (client, _):
        print_traffic(client.endpoints.traffic(name, by=by, last=last), by, as_json)


def accept(
    name: str,
    undo: Annotated[bool, typer.Option("--undo", help="Forget all the traffic that was accepted.")] = False,
    as_json: Json = False,
) -> None:
    """Accept the latest traffic as normal too, until another model goes live. Then show the health."""
    with service() as (client, _):
        if undo:
            client.endpoints.forget_accepted(name)
        found = client.endpoints.health(name) if undo else client.endpoints.accept(name)
        if as_json:
            return print_json(found)
        out.print("Forgot the accepted traffic." if undo else f"Accepted the latest {found.recent:,} predictions.")
        return print_health(client.endpoints.get(name), found)


@with_options("options", "FeedbackRequest", "label", "boxes")
def feedback(
    name: str,
    prediction: Annotated[str, typer.Argument(help="A prediction's id, which `predict --json` or `--csv` shows.")],
    labels: Annotated[
        list[str] | None, typer.Argument(help='The true label. With several labels, give each, or "" for none.')
    ] = None,
    *,
    boxes: Annotated[
        Path | None, typer.Option(help="For a detector: a JSON file with a list of the true boxes.")
    ] = None,
    as_json: Json = False,
    options: dict[str, Any],
) -> None:
    """Give a prediction's true label or boxes, in place of any earlier feedback on it."""
    if bool(labels) == bool(boxes):
        raise UsageError("Give either the true label or, for a detector, --boxes FILE.")
    label, drawn = labels[0] if labels and len(labels) == 1 else labels or None, read_boxes(boxes) if boxes else None
    with service() as (client, _):
        taken = client.endpoints.feedback(name, prediction, label, boxes=drawn, **options)
    print_json(taken) if as_json else print_feedback(taken, of_boxes=bool(boxes))


@with_options("job_options", "RetrainRequest")
def retrain(
    name: str,
    *,
    wait: Wait = True,
    fail_if_refused: FailIfRefused = False,
    mlflow: Mlflow = False,
    as_json: Json = False,
    job_options: dict[str, Any],
) -> None:
    """Commit the endpoint's inbox, train on it, and promote the model if it is better.

    An option that is left out is as in the live model's job. With --model or --preset, none of that job's is kept.
    """
    check_can_refuse(fail_if_refused, endpoint=name, wait=wait)
    if mlflow and not wait:
        raise UsageError("--mlflow follows the job, so it cannot go with --no-wait. Use `jobs wait ID --mlflow` later.")
    experiment = open_experiment() if mlflow else None
    with service() as (client, _):
        job = client.endpoints.retrain(name, **job_options)
        if not wait:
            return show_job(job, as_json)
        if (result := (job := awaited(job, experiment)).result) and not as_json:
            scores = view_of(result.task).describe_scores(result)
            out.print(f"Trained {result.model} on {job.spec.dataset}{f': {scores}' if scores else ''}.", style="bold")
            print_fields({**line_fields(result.line)})
        promotion = awaited_promotion(client, job, as_json)
    if as_json:
        print_json(job)
    return exit_if_refused(promotion, fail_if_refused)


def deliveries(name: str, limit: Limit = 50, as_json: Json = False) -> None:
    """Show each try at telling an endpoint's webhook, the newest message first."""
    with service() as (client, _):
        print_deliveries(up_to(limit, client.endpoints.deliveries(name)), as_json)
