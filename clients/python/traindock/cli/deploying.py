"""Commands that run a job on a model, and wait for it."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..client import Client
from ..jobs import Job
from ..scores import validation_cell
from .evaluation_views import print_evaluation
from .findings import POINT_HEADER, point_cells
from .job_views import awaited, show_job
from .launching import service
from .line_views import print_lines
from .options import with_options
from .output import PROGRAM, Json, Out, check_can_write, notes, out, print_json, print_list

Wait = Annotated[bool, typer.Option(help="Wait for the job, and show what it found.")]


@with_options("options", "ModelImport")
def upload(path: Path, *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]) -> None:
    """Bring a classifier: an .onnx, an OpenVINO .xml, timm's .safetensors, or a folder or archive with one."""
    run_job(lambda client: client.models.upload(path, progress=True, **options), wait, as_json)


@with_options("options", "ModelImport")
def import_from(source: str, *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]) -> None:
    """Take hf-hub:OWNER/NAME from Hugging Face, a backbone with its ImageNet head, or an upload by its id."""
    run_job(lambda client: client.models.import_from(source, **options), wait, as_json)


@with_options("options", "EvaluateRequest")
def evaluate(id: str, *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]) -> None:
    """Measure a model's accuracy on a dataset, alone or against another model."""

    def show(job: Job) -> None:
        (print_json if as_json else print_evaluation)(job.metrics())

    run_job(lambda client: client.models.evaluate(id, **options), wait, as_json, show)


@with_options("options", "OptimizeRequest")
def optimize(id: str, *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]) -> None:
    """Export a model for OpenVINO or ONNX Runtime, by default in int8, within an accuracy bound."""
    run_job(lambda client: client.models.optimize(id, **options), wait, as_json)


@with_options("options", "ExportRequest")
def export(
    id: str,
    format: Annotated[str, typer.Option(help="litert for Android and small boards, or coreml for Apple's devices.")],
    folder: Out = Path("out"),
    *,
    wait: Wait = True,
    as_json: Json = False,
    options: dict[str, Any],
) -> None:
    """Make a file that a phone or a small board loads, score it if it can run here, and download it."""

    def create(client: Client) -> Job:
        check_can_write(folder)
        return client.models.export(id, format, **options)

    def fetch(job: Job) -> None:
        (path,) = job.download(folder, progress=True)
        show_job(job, as_json)
        (notes if as_json else out).print(f"\nThe file is {path}.")

    run_job(create, wait, as_json, fetch)


@with_options("options", "ProfileRequest")
def profile(id: str, *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]) -> None:
    """Measure a model's speed over batch sizes and streams, and layer by layer."""
    run_job(
        lambda client: client.models.profile(id, **options),
        wait,
        as_json,
        (lambda job: print_json(job.profile())) if as_json else None,
    )


@with_options("options", "ShipRequest")
def ship(
    id: str, folder: Out = Path("out"), *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]
) -> None:
    """Choose the best precision, batch and streams within both bounds, and download a bundle that runs by itself."""

    def fetch(job: Job) -> None:
        show_job(job, as_json)
        (path,) = job.download(folder, names=["bundle.zip"], progress=True)
        (notes if as_json else out).print(
            f"\nUnzip {path}, then: pip install -r requirements.txt; python predict.py PHOTO"
        )

    run_job(lambda client: client.models.ship(id, **options), wait, as_json, fetch)


@with_options("options", "LabelRequest", "source", "dataset")
def label(
    id: Annotated[str, typer.Argument(help="A model's id, or an endpoint's name for its live model.")],
    images: Annotated[str, typer.Argument(help="A folder, zip or tar; an s3:// address; or a dataset's id.")],
    folder: Out = Path("out"),
    *,
    wait: Wait = True,
    as_json: Json = False,
    options: dict[str, Any],
) -> None:
    """Classify many images on a worker, and download predictions.csv, predictions.xlsx and unreadable.csv."""

    def create(client: Client) -> Job:
        check_can_write(folder)
        is_dataset = images.startswith("ds_") and not Path(images).exists()
        model = id if id.startswith("model_") else client.endpoints.get(id).model
        return client.models.label(model, **{"dataset" if is_dataset else "source": images}, progress=True, **options)

    def fetch(job: Job) -> None:
        paths = job.download(folder, progress=True)
        show_job(job, as_json)
        (notes if as_json else out).print(f"In {folder}: {', '.join(path.name for path in paths)}")

    run_job(create, wait, as_json, fetch)


@with_options("options", "LineRequest")
def line(id: str, *, wait: Wait = True, as_json: Json = False, options: dict[str, Any]) -> None:
    """Show the line between good parts and the rest, and what others would give.

    With --false-alarm-rate, --miss-cost or --threshold, make a copy of the model with that line.
    """

    def show(job: Job) -> None:
        show_job(job, as_json)
        if job.result:
            serve = f"To serve it: {PROGRAM} endpoints promote ENDPOINT {job.result.model}"
            (notes if as_json else out).print(f"The new model is {job.result.model}. {serve}")

    if options:
        return run_job(lambda client: client.models.move_line(id, **options), wait, as_json, show)
    with service() as (client, _):
        found = client.models.line(id)
    if as_json:
        return print_json(found)
    print_lines(found)
    return out.print(f"\nTo move it: {PROGRAM} models line {id} --threshold T, or --false-alarm-rate, or --miss-cost")


def profiles(
    ids: Annotated[list[str], typer.Argument(help="Of models, or of profile jobs.")], as_json: Json = False
) -> None:
    """Set profiles side by side."""
    with service() as (client, _):
        found = client.models.profiles(*ids)
    for id in sorted(set(ids) - {name for one in found for name in (one.model, one.job)}):
        notes.print(f"{id} has no profile yet: `{PROGRAM} models profile {id}` makes one.", style="yellow")
    rows = (
        (
            one.model,
            one.summary.precision,
            one.worker,
            one.summary.inference_device,
            *point_cells(one.summary.best),
            "not reliable"
            if one.summary.busy_cores or found[0].summary.busy_cores
            else one.speedup and f"{one.speedup:.2f}×",
            one.size and f"{one.size / 1e6:.1f}",
            validation_cell(one),
        )
        for one in found
    )
    header = ("MODEL", "PRECISION", "WORKER", "DEVICE", *POINT_HEADER, "SPEED", "MB", "VALIDATION SCORE")
    print_list(found, as_json, header, rows)


def run_job(
    create: Callable[[Client], Job], wait: bool, as_json: bool, then: Callable[[Job], None] | None = None
) -> None:
    """Create a job and, if asked to, wait for it. `then` takes the place of showing the finished job."""
    with service() as (client, _):
        job = create(client)
        if wait:
            job = awaited(job)
        if wait and then:
            then(job)
        else:
            show_job(job, as_json)
