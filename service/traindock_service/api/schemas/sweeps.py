"""The request that makes a sweep, and a sweep as the API shows it."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validates_schema
from marshmallow.fields import Boolean, DateTime, Dict, Integer, Nested, String

from traindock_core.entities import Failure, JobStatus
from traindock_core.entities.sweeps import Range, Space
from traindock_core.kinds import TrainSpec
from traindock_core.wording import plain_number

from ...operations.sweeps import MOST_TRIALS, USUAL_TRIALS, SweepBest, SweepTrial
from ...sweeps.space import SEARCHABLE
from .derived import option_fields, schema_of
from .inputs import Input, flag, several, whole
from .job_request import job_request
from .jobs import JobSpecSchema
from .outputs import created_by, many, maybe, out, status

_OPTIONS = Input.from_dict(option_fields(TrainSpec, *SEARCHABLE))()
for _field in _OPTIONS.fields.values():
    _field.allow_none = False
_FORMS = 'a list of values, or {"low": …, "high": …} with an optional "log": true'


class _Search(fields.Dict):
    """Each value is checked as the option itself would be."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not isinstance(value, dict) or not value:
            raise ValidationError(f"Must be an object that gives at least one option {_FORMS}.")
        space: Space = {}
        for name, values in value.items():
            try:
                space[name] = _read_values(name, values)
            except ValidationError as error:
                raise ValidationError({name[:100]: error.messages}) from None
        return space


def _read_values(name: str, values: Any) -> Range | list[Any]:
    if name not in SEARCHABLE:
        raise ValidationError(f"It cannot be searched. Allowed: {', '.join(SEARCHABLE)}.")
    option: Any = _OPTIONS.fields[name]
    if isinstance(values, list):
        return list(dict.fromkeys(several(option, "", most=MOST_TRIALS).deserialize(values)))
    if SEARCHABLE[name].type not in (int, float):
        raise ValidationError("Must be a list of values.")
    if not isinstance(values, dict) or values.keys() - {"log"} != {"low", "high"} or None in values.values():
        raise ValidationError(f"Must be {_FORMS}.")
    span = Range(
        option.deserialize(values["low"]),
        option.deserialize(values["high"]),
        bool(flag("").deserialize(values.get("log", False))),
    )
    if not span.low < span.high:
        low, high = plain_number(span.low), plain_number(span.high)
        raise ValidationError(f"low is {low}, and must be below high, which is {high}.")
    if span.log and not span.low:
        raise ValidationError("With log, low must be above 0.")
    return span


_Fields: Any = job_request(
    "SweepFields",
    TrainSpec,
    trials=whole(1, MOST_TRIALS, f"How many jobs to train. By default {USUAL_TRIALS}, or each combination of lists."),
    search=_Search(
        metadata={"description": f"For each option to search, {_FORMS}. By default, a space around the defaults."}
    ),
    prune=flag("Stop a trial early if it is behind the others. Default true."),
)


class SweepRequestSchema(_Fields):  # type: ignore[misc]
    @validates_schema
    def _refuse_fixed_and_searched(self, data: dict[str, Any], **_: Any) -> None:
        for name in data.get("search", ()):
            if data.get(name) is not None:
                raise ValidationError("It is also in search. Give it in only one place.", name)


class SweepSchema(Schema):
    id = out(String, at="sweep.id")
    status = status(get_args(JobStatus))
    spec = out(Nested, JobSpecSchema, at="sweep.spec", about="What was asked for, apart from the search.")
    search = out(Dict, null=True, about="The default space is null until the first trial has its plan.")
    total_trials = out(Integer, at="sweep.trials")
    prune = out(Boolean, at="sweep.prune")
    trials = many(schema_of(SweepTrial), about="Those that have been made so far.")
    best = maybe(Nested, schema_of(SweepBest), about="On validation. Until the sweep ends, the best so far.")
    error = maybe(Nested, schema_of(Failure), at="sweep.error")
    metadata = out(Dict, at="sweep.metadata")
    created_at = out(DateTime, at="sweep.created_at")
    created_by = created_by("sweep.created_by")
    finished_at = maybe(DateTime, at="sweep.finished_at")
