"""Find an endpoint, check a move, and work out its records."""

from dataclasses import replace
from typing import Any

from ..entities import Endpoint, Model, Move
from ..entities.endpoints import REFUSE, name_index
from ..errors import Conflict, NotFound
from ..tasks import TASKS
from .ids import new_id
from .records import Records


def find_endpoint(records: Records, name: str) -> Endpoint | None:
    """Return a project's endpoint of that name, or None."""
    return next(records.scan(Endpoint, name_index(name)), None)


def get_endpoint(records: Records, name: str) -> Endpoint:
    """Return a project's endpoint of that name, or raise `NotFound`."""
    if not (endpoint := find_endpoint(records, name)):
        raise NotFound(f"There is no endpoint {name!r}.")
    return endpoint


def pointed_at(endpoint: Endpoint, model_id: str) -> Endpoint:
    """Return the endpoint with another live model, or the same object if it has that one."""
    if endpoint.model == model_id:
        return endpoint
    shadow = None if endpoint.shadow == model_id else endpoint.shadow
    return replace(endpoint, model=model_id, previous=endpoint.model, shadow=shadow)


def move_to(moved: Endpoint, action: str, **more: Any) -> Move:
    """Return the entry of history that tells how an endpoint came to its live model."""
    return Move(
        id=new_id(Move.id_prefix),
        project=moved.project,
        endpoint=moved.id,
        action=action,
        model=moved.model,
        previous=moved.previous,
        **more,
    )


def refusal_of(endpoint: Endpoint, model_id: str, **more: Any) -> Move:
    """Return the entry of history that tells why a promotion left an endpoint as it is."""
    return replace(move_to(endpoint, REFUSE, **more), model=model_id, previous=endpoint.model)


def require_expected(name: str, actual: str | None, expected: str | None, role: str = "live") -> None:
    """Raise `Conflict` if a request expects another model in an endpoint's role, live or previous."""
    if expected and actual != expected:
        raise Conflict(
            "endpoint_moved",
            f"The {role} model of the endpoint {name} is {actual or 'none'}, and not {expected}. "
            "This request has moved nothing. Look at the endpoint, and ask again.",
        )


def require_sound_export(model: Model) -> None:
    """Raise `Conflict` if the file that would be served disagrees with the model that was scored."""
    if fault := model.export_fault:
        raise Conflict(fault.code, fault.message)


def require_live_classes(model: Model, live: Model) -> None:
    """Raise `Conflict` unless a model has each of the live one's classes, spelled alike, as an app compares text.

    It must also be of the same task.
    """
    if model.task != live.task:
        own_kind, live_kind = (TASKS[one.task].answer_words for one in (model, live))
        raise Conflict(
            "label_kind_mismatch",
            f"{model.id} gives an image {own_kind}, and the live model {live_kind}. An app may depend on that. "
            "To promote it all the same, allow missing classes (`allow_missing_classes`) "
            "and ask for no comparison (no `if_better`).",
        )
    own = set(model.classes)
    if missing := [name for name in live.classes if name not in own]:
        shown = ", ".join(map(repr, missing[:5])) + ", …" * (len(missing) > 5)
        raise Conflict(
            "missing_classes",
            f"{model.id} lacks {len(missing):,} of the live model's classes: {shown}. An app may depend on them. "
            "To promote it all the same, allow missing classes (`allow_missing_classes`).",
        )
