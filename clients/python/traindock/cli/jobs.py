import json
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from ..client import Client
from ..scores import validation_cell
from .evaluation_views import print_doubtful_labels, print_evaluation
from .findings import print_screening
from .job_views import describe_source, describe_status, print_change, print_deliveries, show_job
from .options import as_metadata, with_options
from .output import (
    Json,
    Limit,
    Mlflow,
    Names,
    OfDataset,
    Out,
    Search,
    notes,
    out,
    print_deleted,
    print_json,
    print_list,
    print_paths,
    print_section,
    printable,
    up_to,
)

app = typer.Typer(help="Create, watch and fetch jobs.", no_args_is_help=True)

Pairs = Annotated[list[str] | None, typer.Option(help="KEY=VALUE. May be repeated.")]


@app.command()
@with_options("job_options", "JobRequest")
def create(dataset: str, *, as_json: Json = False, job_options: dict[str, Any]) -> None:
    """Queue a job on a dataset's id, and return at once."""
    show_job(Client().jobs.create(dataset=dataset, **job_options), as_json)


@app.command()
@with_options("job_options", "JobRequest")
def estimate(dataset: str, *, as_json: Json = False, job_options: dict[str, Any]) -> None:
    """Say how long a job would take on each worker, and queue nothing."""
    found = Client().jobs.estimate(dataset=dataset, **job_options)
    if not found and not as_json:
        return print("No worker that could run it is online, or too few for its --device-count.")
    rows = (
        (
            one.worker,
            one.device_name,
            *(timedelta(seconds=round(seconds)) for seconds in (one.queue_seconds, one.seconds)),
            f"{one.memory_bytes / 1e9:.1f} GB{'' if one.fits else ', too much'}",
            "candidates" if "candidate" in one.plan else one.model,
            *(
                one.plan[name].value if name in one.plan else "-"
                for name in ("strategy", "image_size", "epochs", "precision")
            ),
        )
        for one in found
    )
    header = ("WORKER", "DEVICE", "WAIT", "RUN", "MEMORY", "MODEL", "STRATEGY", "PX", "EPOCHS", "PRECISION")
    print_list(found, as_json, header, rows)
    if not as_json and found[0].advice:
        notes.print(found[0].advice, style="yellow")
    return None


@app.command("list")
def list_jobs(
    status: str | None = None,
    kind: str | None = None,
    model: str | None = None,
    metadata: Pairs = None,
    dataset: OfDataset = None,
    search: Search = None,
    limit: Limit = 50,
    as_json: Json = False,
) -> None:
    """List jobs, newest first."""
    wanted: Any = status
    jobs = Client().jobs.list(
        status=wanted, kind=kind, model=model, metadata=as_metadata(metadata or []), dataset=dataset, search=search
    )
    found = up_to(limit, jobs)
    rows = (
        (
            j.id,
            j.kind,
            describe_status(j),
            "candidates" if j.spec.try_candidates else j.spec.model,
            validation_cell(j.result),
            j.worker,
            j.created_at,
            describe_source(j),
        )
        for j in found
    )
    print_list(
        found, as_json, ("ID", "KIND", "STATUS", "MODEL", "VALIDATION SCORE", "WORKER", "CREATED", "SOURCE"), rows
    )


@app.command()
def get(id: str, as_json: Json = False) -> None:
    """Show a job and its plan."""
    show_job(Client().jobs.get(id), as_json)


@app.command()
def wait(
    id: str,
    timeout: Annotated[float | None, typer.Option(help="Seconds.")] = None,
    mlflow: Mlflow = False,
    as_json: Json = False,
) -> None:
    """Watch a job until it ends. The exit code is 0 only if it succeeded."""
    show_job(Client().jobs.get(id).wait(timeout, progress=True, mlflow=mlflow), as_json)


@app.command()
def cancel(id: str, as_json: Json = False) -> None:
    """Cancel a job."""
    print_change(Client().jobs.cancel(id), as_json)


@app.command()
def pause(id: str, as_json: Json = False) -> None:
    """Store a checkpoint and free the job's device."""
    print_change(Client().jobs.pause(id), as_json)


@app.command()
def resume(id: str, as_json: Json = False) -> None:
    """Queue a paused job again."""
    print_change(Client().jobs.resume(id), as_json)


@app.command()
@with_options("changes", "RetryRequest")
def retry(id: str, *, as_json: Json = False, changes: dict[str, Any]) -> None:
    """Queue a new job that goes on from a failed or cancelled one's last checkpoint."""
    show_job(Client().jobs.retry(id, **changes), as_json)


@app.command()
def deliveries(id: str, as_json: Json = False) -> None:
    """Show each try at telling a job's webhook."""
    print_deliveries(Client().jobs.get(id).deliveries(), as_json)


@app.command()
def delete(id: str, as_json: Json = False) -> None:
    """Delete a finished job. Its model stays."""
    Client().jobs.delete(id)
    print_deleted(id, as_json)


@app.command()
def events(id: str, follow: bool = False, as_json: Json = False) -> None:
    """Print a job's events, one on each line."""
    for event in Client().jobs.get(id).events(follow=follow):
        plain = f"{event.time.astimezone():%H:%M:%S} {event.type} {json.dumps(event.data)}"
        print(json.dumps(event.to_dict()) if as_json else plain, flush=True)


@app.command()
def metrics(id: str, as_json: Json = False) -> None:
    """Show a job's epochs, where its time went, and its scores by class or by kind of fault."""
    found = Client().jobs.get(id).metrics()
    if as_json:
        print_json(found)
        return
    epochs = (
        (e.epoch, f"{e.train_loss:.3f}", f"{e.validation_loss:.3f}", validation_cell(e), f"{e.seconds:.1f}")
        for e in found.epochs
    )
    print_section(("EPOCH", "TRAIN LOSS", "VALIDATION LOSS", "VALIDATION SCORE", "SECONDS"), epochs)
    if found.timing:
        print_section(
            ("PHASE", "SECONDS", "BATCH P50 MS", "BATCH P95 MS", "PEAK MB"),
            (
                (
                    p.name,
                    f"{p.seconds:.1f}",
                    p.batch_ms and f"{p.batch_ms.p50:.1f}",
                    p.batch_ms and f"{p.batch_ms.p95:.1f}",
                    round(p.peak_memory_bytes / 1e6),
                )
                for p in found.timing.phases
            ),
        )
    print_screening(found.screening or ())
    if found.candidates:
        print_section(
            ("CANDIDATE", "MODEL", "STRATEGY", "PX", "VAL SCORE", "VAL LOSS", "SECONDS", "KEPT"),
            (
                (
                    c.name,
                    c.model,
                    c.strategy,
                    c.image_size,
                    validation_cell(c),
                    f"{c.validation_loss:.3f}",
                    f"{c.seconds:.0f}",
                    "yes" if c.kept else "no",
                )
                for c in found.candidates
            ),
        )
    print_evaluation(found)
    print_doubtful_labels(found)


@app.command()
def logs(id: str, as_json: Json = False) -> None:
    """Print what a job's process has printed."""
    lines = Client().jobs.get(id).logs()
    if as_json:
        return print_json(lines)
    return out.print("\n".join(map(printable, lines)))


@app.command()
def download(id: str, folder: Out = Path("out"), name: Names = None, as_json: Json = False) -> None:
    """Download a job's model and metrics."""
    print_paths(Client().jobs.get(id).download(folder, names=name, progress=True), as_json)
