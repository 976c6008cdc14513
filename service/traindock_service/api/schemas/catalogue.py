from marshmallow import Schema
from marshmallow.fields import Boolean, DateTime, Dict, Integer, List, Nested, String

from .outputs import out
from .paging import list_of


class BackboneSchema(Schema):
    name = out(String)
    description = out(String)
    weights = out(String, about="timm's name for them.")
    license = out(String, about="Of the weights.")
    image_size = out(Integer)
    parameters = out(Integer)
    download_bytes = out(Integer)


class DeviceSchema(Schema):
    id = out(String, about="As a job's `device` names it.")
    kind = out(String)
    name = out(String)
    memory_bytes = out(Integer)
    precisions = out(List, String())
    versions = out(Dict, String(), String())


class WorkerSchema(Schema):
    name = out(String)
    host = out(String)
    device = out(Nested, DeviceSchema)
    busy = out(Boolean)
    job = out(String, null=True, about="The job that it has in hand, if that is of your project.")
    started_at = out(DateTime)


class HealthSchema(Schema):
    status = out(String)
    version = out(String)


BackboneListSchema = list_of(BackboneSchema)
WorkerListSchema = list_of(WorkerSchema)
