"""Reach MLflow where its own variables and settings say."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from ..errors import ConnectionFailed, UsageError

if TYPE_CHECKING:
    from mlflow import MlflowClient

_EXPERIMENT = "traindock"
_DEFAULTS = {
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "1",  # its own seven take four minutes
    "MLFLOW_HTTP_REQUEST_TIMEOUT": "30",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",  # where --json writes
    "MLFLOW_UV_AUTO_DETECT": "false",  # or it would log the files of the project in the working folder
}


@dataclass(frozen=True)
class Experiment:
    """An experiment that exists, and a client of its server."""

    client: "MlflowClient"
    id: str


def open_experiment() -> Experiment:
    """Return the user's experiment, and make it if it is new. Raise if MLflow is missing or does not answer."""
    os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
    try:
        import mlflow

        import_module("mlflow.pyfunc")  # which needs more than mlflow-skinny brings
    except ImportError as error:
        mend = 'In Traindock\'s folder, run: pip install "./clients/python[mlflow]"'
        raise UsageError(f"Logging to MLflow needs the package {error.name}. {mend}") from None
    try:
        with mlflow_defaults():
            client, name = mlflow.MlflowClient(), os.environ.get("MLFLOW_EXPERIMENT_NAME") or _EXPERIMENT
            id = os.environ.get("MLFLOW_EXPERIMENT_ID")  # which `mlflow.set_experiment` sets
            found = client.get_experiment(id) if id else client.get_experiment_by_name(name)
            found = found or client.get_experiment(client.create_experiment(name))
    except Exception as error:  # each of its stores raises its own kinds
        where, mend = _without_password(mlflow.get_tracking_uri()), "Start its server, or correct MLFLOW_TRACKING_URI."
        raise ConnectionFailed(f"MLflow cannot be used at {where}: {cause_of(error)}. {mend}") from error
    if found.lifecycle_stage != "active":
        raise UsageError(f"MLflow's experiment {found.name!r} is deleted. Restore it, or set MLFLOW_EXPERIMENT_NAME.")
    return Experiment(client, found.experiment_id)


@contextmanager
def mlflow_defaults() -> Iterator[None]:
    """Give MLflow our values for the variables that the user has not set. It has no arguments for them."""
    unset = {name: value for name, value in _DEFAULTS.items() if name not in os.environ}
    os.environ.update(unset)
    try:
        yield
    finally:
        for name in unset:
            os.environ.pop(name, None)


def cause_of(error: BaseException) -> str:
    """Return the system's own words for a failure if it has any, as MLflow wraps them in several lines."""
    causes = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    said = getattr(causes[-1], "strerror", None) or str(error) or type(error).__name__
    return _without_password(" ".join(said.split()))[:300].rstrip(".")


def _without_password(text: str) -> str:
    return re.sub(r"//[^/\s]*@", "//", text)
