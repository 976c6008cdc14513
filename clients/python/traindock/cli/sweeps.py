"""`traindock sweep`, from a folder of images to the best of several models, and `traindock sweeps`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import typer

from ..client import Client
from ..errors import TraindockError
from ..generated.models import SweepTrial
from ..prechecks import precheck
from ..scores import validation_cell
from ..sweeps import Sweep
from ..tracking.connection import open_experiment
from .datasets import Resume
from .launching import service
from .options import with_options
from .output import (
    PROGRAM,
    Json,
    Limit,
    Mlflow,
    Out,
    Search,
    notes,
    out,
    print_deleted,
    print_fields,
    print_json,
    print_list,
    print_table,
    up_to,
)
from .promotions import FailIfRefused, check_can_refuse, exit_if_refused
from .search_flags import SEARCH_FLAGS, with_search
from .sourcing import SAMPLE, Source, interrupt_on_hangup, ready_dataset
from .train import check_device, check_places, deliver

app = typer.Typer(help="Read and manage sweeps. `traindock sweep` makes one.", no_args_is_help=True)


@with_options("sweep_options", "SweepRequest", "search", as_text=SEARCH_FLAGS)
@with_options("dataset_options", "DatasetImport", "normal_class")
def sweep(
    source: Source = SAMPLE,
    folder: Out = Path("out"),
    *,
    resume: Resume = None,
    fail_if_refused: FailIfRefused = False,
    mlflow: Mlflow = False,
    as_json: Json = False,
    sweep_options: dict[str, Any],
    dataset_options: dict[str, Any],
) -> None:
    """Train with several sets of options, and download the model that is best on validation.

    To search an option, give it a list, as in --learning-rate 0.001,0.003,0.01, or a range, as in --epochs 3..8.
    With none, it searches the learning rate, epochs, weight decay and label smoothing around their defaults.
    """
    interrupt_on_hangup()
    options = with_search(sweep_options)
    check_can_refuse(fail_if_refused, endpoint=options.get("endpoint"))
    check_places(source, folder)
    experiment = open_experiment() if mlflow else None
    with service() as (client, launched):
        precheck(lambda dataset: client.sweeps.create(dataset=dataset, **options))
        if launched:
            check_device(client, options)
        dataset = ready_dataset(client, source, resume, dataset_options)
        made = client.sweeps.create(dataset=dataset.id, **options)
        try:
            notes.print(f"Sweep {made.id}, of {made.total_trials} trials")
            made = made.wait(progress=True)
        except (KeyboardInterrupt, OSError):
            with suppress(TraindockError, OSError):
                _print_cancelled(made.cancel())
            raise
        if not as_json:
            _print_trials(made)
            out.print()
        best = made.best_job()
        if experiment:
            best._experiment = experiment
            best.wait()  # it has ended, so this only logs it
        promotion = deliver(client, best, dataset, folder, as_json)
        if as_json:
            print_json(made)
    exit_if_refused(promotion, fail_if_refused)


@app.command("list")
def list_sweeps(search: Search = None, limit: Limit = 50, as_json: Json = False) -> None:
    """List sweeps, newest first."""
    found = up_to(limit, Client().sweeps.list(search=search))
    rows = (
        (one.id, one.status, f"{len(one.trials)} of {one.total_trials}", validation_cell(_best(one)), one.created_at)
        for one in found
    )
    print_list(found, as_json, ("ID", "STATUS", "TRIALS", "BEST ON VALIDATION", "CREATED"), rows)


@app.command()
def get(id: str, as_json: Json = False) -> None:
    """Show a sweep and its trials."""
    _show(Client().sweeps.get(id), as_json)


@app.command()
def cancel(id: str, as_json: Json = False) -> None:
    """Cancel a sweep and its unfinished trials."""
    cancelled = Client().sweeps.cancel(id)
    _show(cancelled, as_json)
    _print_cancelled(cancelled)


@app.command()
def delete(id: str, as_json: Json = False) -> None:
    """Delete a finished sweep and its trials. Its model stays."""
    Client().sweeps.delete(id)
    print_deleted(id, as_json)


def _best(sweep: Sweep) -> SweepTrial | None:
    return next((trial for trial in sweep.trials if sweep.best and trial.job == sweep.best.job), None)


def _show(sweep: Sweep, as_json: bool) -> None:
    if as_json:
        print_json(sweep)
        return
    fields: dict[str, object] = {"id": sweep.id, "status": sweep.status, "dataset": sweep.spec.dataset}
    print_fields(fields | {"model": sweep.best and sweep.best.model, "error": sweep.error and sweep.error.message})
    out.print()
    _print_trials(sweep)


def _print_cancelled(sweep: Sweep) -> None:
    finish = f" To finish its best trial so far: {PROGRAM} jobs retry {sweep.best.job}" if sweep.best else ""
    notes.print(f"{sweep.id} was cancelled.{finish}" if sweep.status == "cancelled" else f"{sweep.id} had ended.")


def _print_trials(sweep: Sweep) -> None:
    names, best = list(sweep.search.to_dict() if sweep.search else ()), _best(sweep)
    if "model" not in names and any(trial.model != sweep.spec.model for trial in sweep.trials):
        names.insert(0, "model")
    rows = (
        (
            trial.number,
            *map(({"model": trial.model} | trial.options.to_dict()).get, names),
            validation_cell(trial),
            f"{trial.validation_loss:.3f}" if isinstance(trial.validation_loss, float) else "-",
            _outcome(trial, trial is best, sweep.status == "succeeded"),
            trial.job,
        )
        for trial in sweep.trials
    )
    print_table(("TRIAL", *(name.upper() for name in names), "VALIDATION", "LOSS", "OUTCOME", "JOB"), rows)


def _outcome(trial: SweepTrial, is_best: bool, is_over: bool) -> str:
    if trial.error:
        return f"failed: {trial.error.code}"
    if is_best:
        return "best" if is_over else "best so far"
    return f"stopped after epoch {trial.epochs}" if trial.pruned else "trained" if trial.epochs else trial.status
