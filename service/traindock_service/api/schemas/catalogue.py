from marshmallow import Schema
from marshmallow.fields import Boolean, DateTime, Dict, Float, Integer, List, Nested, String

from .outputs import out
from .paging import list_of


class BackboneSchema(Schema):
    name = out(String)
    description = out(String)
    weights = out(String, null=True, about="timm's name for them. Null for a network that trains from scratch.")
    license = out(String, about="Of the weights.")
    image_size = out(Integer)
    parameters = out(Integer, at="anatomy.parameters", about="Without the classifier.")
    gflop = out(Float, at="anatomy.gflop", about="Of one image's forward pass.")
    download_bytes = out(Integer, about="Roughly.")


class DeviceSchema(Schema):
    id = out(String, about="As a job's `device` names it.")
    kind = out(String)
    name = out(String)
    memory_bytes = out(Integer, null=True, about="Null where the device does not tell.")
    precisions = out(List, String())
    best_precision = out(String, at="best_precision.value", about="What `auto` becomes.")
    versions = out(Dict, String(), String())


class SpeedSchema(Schema):
    training_gflops = out(Float, about="In training steps of a small network. `auto` prefers the highest.")
    matrix_tflops = out(Float)


class WorkerSchema(Schema):
    name = out(String)
    host = out(String)
    device = out(Nested, DeviceSchema)
    runtimes = out(List, String())
    inference_devices = out(Dict, String(), String(), about="OpenVINO's, with their full names.")
    speed = out(Nested, SpeedSchema, about="Measured as it started, in its best precision.")
    busy = out(Boolean)
    job = out(String, null=True, about="The job that it has in hand, if that is of your project.")
    started_at = out(DateTime)


class HealthSchema(Schema):
    status = out(String)
    version = out(String)


BackboneListSchema = list_of(BackboneSchema)
WorkerListSchema = list_of(WorkerSchema)
