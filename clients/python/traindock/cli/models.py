from itertools import islice
from pathlib import Path

import typer

from ..client import Client
from .jobs import Out, print_paths
from .output import Json, Limit, print_deleted, print_fields, print_json, print_table, reported

app = typer.Typer(help="List and fetch trained models.", no_args_is_help=True)


@app.command("list")
def list_models(limit: Limit = 50, as_json: Json = False) -> None:
    """List models, newest first."""
    with reported(as_json):
        found = list(islice(Client().models.list(), limit))
    if as_json:
        return print_json(found)
    rows = ((m.id, m.backbone, len(m.classes), f"{m.top1:.1%}", m.split, m.created_at) for m in found)
    return print_table(("ID", "BACKBONE", "CLASSES", "TOP-1", "ON", "CREATED"), rows)


@app.command()
def get(id: str, as_json: Json = False) -> None:
    """Show a model."""
    with reported(as_json):
        model = Client().models.get(id)
    if as_json:
        return print_json(model)
    return print_fields(
        {
            "id": model.id,
            "backbone": model.backbone,
            "classes": ", ".join(model.classes),
            "top-1": f"{model.top1:.1%} on {model.split}",
            "job": model.job,
            "parent": model.parent,
        }
    )


@app.command()
def download(id: str, folder: Out = Path("out"), as_json: Json = False) -> None:
    """Download a model's files."""
    with reported(as_json):
        print_paths(Client().models.download(id, folder, progress=True), as_json)


@app.command()
def delete(id: str, as_json: Json = False) -> None:
    """Delete a model and its files."""
    with reported(as_json):
        Client().models.delete(id)
    print_deleted(id, as_json)
