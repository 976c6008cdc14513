import sys
from pathlib import Path
from typing import Annotated

import typer

from ..client import Client
from ..generated.models import Model
from ..scores import describe_validation, validation_cell
from . import deploying
from .dataset_views import describe_classes, describe_task, describe_thresholds
from .findings import describe_agreement, print_cautions, print_optimization
from .line_views import line_fields
from .output import (
    Json,
    Limit,
    Names,
    OfDataset,
    Out,
    Search,
    megabytes,
    notes,
    out,
    print_deleted,
    print_fields,
    print_json,
    print_list,
    print_paths,
    print_table,
    printable,
    up_to,
)
from .tasks import view_of

app = typer.Typer(help="Bring, optimize, profile and fetch models.", no_args_is_help=True)
for _command in (
    deploying.upload,
    deploying.evaluate,
    deploying.export,
    deploying.label,
    deploying.line,
    deploying.optimize,
    deploying.profile,
    deploying.profiles,
    deploying.ship,
):
    app.command()(_command)
app.command("import")(deploying.import_from)


def _origin(model: Model) -> str:
    """The API calls a model from Hugging Face uploaded too."""
    return "imported" if model.origin == "uploaded" and model.source else model.origin


@app.command("list")
def list_models(
    parent: str | None = None,
    dataset: OfDataset = None,
    search: Search = None,
    limit: Limit = 50,
    as_json: Json = False,
) -> None:
    """List models, newest first."""
    found = up_to(limit, Client().models.list(parent=parent, dataset=dataset, search=search))
    rows = (
        (m.id, m.name, _origin(m), m.backbone, m.precision, len(m.classes), validation_cell(m), m.created_at)
        for m in found
    )
    header = ("ID", "NAME", "ORIGIN", "BACKBONE", "PRECISION", "CLASSES", "VALIDATION SCORE", "CREATED")
    print_list(found, as_json, header, rows)


@app.command()
def get(id: str, as_json: Json = False) -> None:
    """Show a model."""
    model = Client().models.get(id)
    if as_json:
        return print_json(model)
    view, threshold, width = view_of(model.task), model.unknown_threshold, model.preprocessing.width
    size = f"{width}×{model.image_size}" if width else model.image_size
    unknown = f"below a similarity of {threshold:.3f}" if threshold else "cannot tell"
    print_fields(
        {
            "id": model.id,
            "name": model.name,
            "task": describe_task(model),
            "backbone": model.backbone,
            "origin": _origin(model),
            "source": model.source and f"{model.source}, licence {model.license}",
            "runs on": f"{model.engine} in {model.precision}, at {size} px; {model.size / 1e6:.1f} MB",
            "classes": describe_classes(model),
            "thresholds": describe_thresholds(model),
            "score": view.describe_scores(model),
            "validation": describe_validation(model),
            **line_fields(model.line),
            "temperature": model.temperature,
            "agreement": model.agreement and describe_agreement(model.agreement),
            "unknown": unknown if view.tells_unknown else None,
            "created by": model.created_by,
            "job": model.job,
            "parent": model.parent,
        }
    )
    if model.optimization:
        print_optimization(model.optimization, model.task)
    return print_cautions(model.warnings)


@app.command()
def download(id: str, folder: Out = Path("out"), name: Names = None, as_json: Json = False) -> None:
    """Download a model's files."""
    print_paths(Client().models.download(id, folder, names=name, progress=True), as_json)


@app.command()
def delete(id: str, as_json: Json = False) -> None:
    """Delete a model and its files."""
    Client().models.delete(id)
    print_deleted(id, as_json)


@app.command()
def rename(id: str, name: str, as_json: Json = False) -> None:
    """Give a model another name. Its id stays."""
    model = Client().models.rename(id, name)
    return print_json(model) if as_json else out.print(printable(f"{id} is now called {model.name}."))


@app.command()
def prune(
    keep: Annotated[int, typer.Option(min=1, help="How many to keep of each line of versions, origin and precision.")],
    yes: Annotated[bool, typer.Option("--yes", help="Delete them without asking.")] = False,
    as_json: Json = False,
) -> None:
    """Show all but the newest models, and delete them once you agree."""
    models = Client().models
    found = models.prune(keep)
    doomed = [one.id for one in found.models if not one.spared]
    if found.models and not as_json:
        rows = ((one.id, one.name, megabytes(one.bytes_), one.spared or "") for one in found.models)
        print_table(("ID", "NAME", "SIZE", "STAYS BECAUSE"), rows)
    question = f"Delete {len(doomed):,} of these, and free {megabytes(found.bytes_)}?"
    if doomed and (yes or (not as_json and sys.stdin.isatty() and typer.confirm(question))):
        found = models.prune(keep, dry_run=False, ids=doomed)
    if as_json:
        print_json(found)
    elif found.dry_run:
        notes.print("Nothing was deleted. To delete them, add --yes." if doomed else "There is nothing to delete.")
    else:
        out.print(f"Deleted {sum(not one.spared for one in found.models):,}, which frees {megabytes(found.bytes_)}.")
