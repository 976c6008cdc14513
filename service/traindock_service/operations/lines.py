"""Show a model's line between good parts and the rest, and queue the job that moves it."""

from io import BytesIO
from typing import Any

import numpy as np

from traindock_core.entities import Model, Request, StoredFile
from traindock_core.entities.lines import FEWEST_FAULTS, Distribution, Line, LineScores
from traindock_core.errors import Conflict, Invalid
from traindock_core.kinds import LineSpec
from traindock_core.kinds.deploy import runtime_for
from traindock_core.store.backend import Backend
from traindock_core.store.storage.transfer import read_whole

from . import jobs
from .jobs import JobView

_GOALS = ("threshold", "false_alarm_rate", "miss_cost")


def scores(backend: Backend, id: str) -> LineScores:
    """Return a model's line, and the scores of the good and of the faulty images."""
    line, file = _line_of(backend.records.get(Model, id))
    with np.load(BytesIO(read_whole(backend.storage, file)), allow_pickle=False) as arrays:

        def distribution(split: str) -> Distribution:
            return Distribution(**{kind: arrays[f"{split}_{kind}"].round(5).tolist() for kind in ("good", "faulty")})

        return LineScores(
            line=line, validation=distribution("validation"), test=distribution("test") if line.test else None
        )


def move(backend: Backend, request: Request | None, id: str, options: dict[str, Any], **job: Any) -> JobView:
    """Queue the making of a copy of a model, with its line elsewhere."""
    line, _ = _line_of(model := backend.records.get(Model, id))
    if sum(options.get(name) is not None for name in _GOALS) != 1:
        raise Invalid("invalid_request", f"threshold: Give exactly one of {', '.join(_GOALS)}.", field="threshold")
    if options.get("miss_cost") and (faulty := line.validation.faulty) < FEWEST_FAULTS:
        cause = f"It takes {FEWEST_FAULTS} faulty validation images to fit, and the model had {faulty}."
        raise Invalid("too_few_faults", f"miss_cost: {cause} Give false_alarm_rate or threshold.", field="miss_cost")
    return jobs.submit(backend, request, spec=LineSpec(model=id, runtime=runtime_for(model), **options), **job)


def _line_of(model: Model) -> tuple[Line, StoredFile]:
    if not (model.line and model.line_scores):
        raise Conflict("no_line", f"{model.id} has no line between good parts and the rest. Train with `normal_class`.")
    return model.line, model.line_scores
