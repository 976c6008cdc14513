from marshmallow import Schema
from marshmallow.fields import Boolean, DateTime, Dict, Float, Integer, List, Nested, String

from traindock_core.entities.hardware import Speed

from .derived import schema_of
from .outputs import out


class BackboneSchema(Schema):
    name = out(String)
    description = out(String)
    weights = out(String, null=True, about="timm's name for them. Null for a network that trains from scratch.")
    license = out(String, about="Of the weights.")
    image_size = out(Integer)
    parameters = out(Integer, at="structure.parameters", about="Without the classifier.")
    gflop = out(Float, at="structure.gflop", about="Of one image's forward pass.")
    download_bytes = out(Integer, about="Roughly.")


class DeviceSchema(Schema):
    id = out(String, about="As a job's `device` names it.")
    kind = out(String)
    name = out(String)
    memory_bytes = out(Integer, null=True, about="Null where the device does not tell.")
    precisions = out(List, String())
    best_precision = out(String, at="best_precision.value", about="What `auto` becomes.")
    versions = out(Dict, String(), String())


class WorkerSchema(Schema):
    name = out(String, at="worker.name")
    host = out(String, at="worker.host")
    device = out(Nested, DeviceSchema, at="worker.device")
    runtimes = out(List, String(), at="worker.runtimes")
    inference_devices = out(
        Dict, String(), String(), at="worker.inference_devices", about="OpenVINO's, with their full names."
    )
    speed = out(Nested, schema_of(Speed), at="worker.speed", about="Measured as it started, in its best precision.")
    busy = out(Boolean, at="worker.busy")
    job = out(String, null=True, at="worker.job", about="The job that it has in hand, if that is of your project.")
    queue = out(List, String(), about="The next 20 of your queued jobs that it could take.")
    started_at = out(DateTime, at="worker.started_at")
    queue_length = out(Integer, about="How many of your queued jobs it could take.")


class HealthSchema(Schema):
    status = out(String)
    version = out(String)
