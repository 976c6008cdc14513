"""Read how an iteration stands from Traindock's own job, model and endpoints, which its users can change too."""

from traindock_core.entities import FINAL, Endpoint, Job, Model

from ..api.context import backend
from . import records
from .errors import Refusal
from .records import Iteration, Project, Publication


def job_of(iteration: Iteration) -> Job | None:
    """Return an iteration's job, unless that has been deleted."""
    return backend().records.find(Job, iteration.job)


def is_training(iteration: Iteration) -> bool:
    """Return whether an iteration's job has yet to finish."""
    return bool((job := job_of(iteration)) and job.status not in FINAL)


def model_of(iteration: Iteration) -> Model | None:
    """Return the model that an iteration has made, which outlives its job."""
    if job := job_of(iteration):
        return backend().records.find(Model, job.result.model) if job.result and job.result.model else None
    return next((model for model in backend().records.scan(Model, "all") if model.job == iteration.job), None)


def trained_model(iteration: Iteration) -> Model:
    """Return an iteration's model, or refuse the request."""
    if not (model := model_of(iteration)):
        state = "is still training" if is_training(iteration) else "has failed, or its model has been deleted"
        raise Refusal("BadRequestIterationIsNotTrained", f"{iteration.name} {state}.")
    return model


def iteration_of(project: Project, model: Model) -> Iteration | None:
    """Return the iteration that made a model, or the model that it was optimized from."""
    parent = backend().records.find(Model, model.parent) if model.origin == "optimized" and model.parent else None
    return records.find(Iteration, f"{project.record.id}:{(parent or model).job}")


def live_publications(project: Project) -> list[tuple[Publication, Model]]:
    """Return the published names whose endpoints still exist, each with the model that is live there."""
    store = backend().records
    found = ((one, store.find(Endpoint, one.endpoint_id)) for one in project.published.values())
    return [(one, store.get(Model, endpoint.model)) for one, endpoint in found if endpoint]


def publications_of(project: Project, iteration: Iteration) -> list[Publication]:
    """Return the names under which an iteration is live."""
    live = ((one, iteration_of(project, model)) for one, model in live_publications(project))
    return [one for one, its in live if its and its.id == iteration.id]
