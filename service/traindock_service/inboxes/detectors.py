"""Find the model that suggests an inbox's boxes."""

from dataclasses import replace

from traindock_core.entities import EXPORT_FORMATS, Inbox, Model
from traindock_core.errors import Invalid
from traindock_core.store.backend import Backend

from .classes import with_classes


def detector_of(backend: Backend, inbox: Inbox) -> Model | None:
    """Return the named detector while it exists, or else the newest that was trained on the inbox's dataset."""
    if not inbox.has_boxes:
        return None
    if named := backend.records.find(Model, inbox.detector or ""):
        return named
    models = backend.records.newest(Model, f"line:{inbox.line}") if inbox.line else ()
    return next((model for model in models if model.origin == "trained" and _can_suggest(model)), None)


def with_detector(backend: Backend, inbox: Inbox, id: str | None) -> Inbox:
    """Return the inbox with a named detector, or with none. Unless its classes are fixed, it gets the detector's."""
    if id is None:
        return replace(inbox, detector=None)
    if not (model := backend.records.find(Model, id)):
        raise Invalid("unknown_model", f"detector: There is no model {id!r}. Give a model's id.", field="detector")
    names = inbox.names_for(model).values()
    inbox = inbox if inbox.fixed_classes else with_classes(inbox, names, "detector")
    faults = {
        f"The inbox's task is {inbox.task}, which has no boxes. Set its task to detection": not inbox.has_boxes,
        f"{id} is no detector that a worker can run. Give another model": not _can_suggest(model),
        f"{id} has none of the inbox's classes. Add some of its own first": set(names).isdisjoint(inbox.classes),
    }
    if fault := next((words for words, applies in faults.items() if applies), None):
        raise Invalid("invalid_request", f"detector: {fault}.", field="detector")
    return replace(inbox, detector=id)


def _can_suggest(model: Model) -> bool:
    return model.has_boxes and EXPORT_FORMATS[model.engine].is_servable and not model.export_fault
