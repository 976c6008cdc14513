from marshmallow import Schema
from marshmallow.fields import Boolean, Dict, Float, Integer, Nested, String

from traindock_core.entities.spec import Choice

from .derived import schema_of
from .outputs import maybe, out


class EstimateSchema(Schema):
    worker = out(String, at="worker.name")
    device = out(String, at="worker.device.id")
    device_name = out(String, at="worker.device.name")
    model = out(String, about="As asked for, or the preset's.")
    seconds = out(Float, about="From its start to its end.")
    queue_seconds = out(Float, about="Until it would start there.")
    memory_bytes = out(Integer, about="At its peak, on each device.")
    fits = out(Boolean, about="If not, each batch would be done in parts.")
    features_cached = out(Boolean, about="An earlier job has probably left its frozen layers' outputs there.")
    earlier_jobs = out(Integer, about="Whose speed it goes by. With none, it goes by the worker's self-test.")
    one_device_seconds = maybe(Float, about="With a `device_count` above 1: how long this worker would take alone.")
    advice = maybe(String, about="Says so if fewer devices would be about as quick, and how many.")
    plan = out(Dict, String(), Nested(schema_of(Choice)))
