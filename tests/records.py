"""Records in known states, for tests that need no worker."""

import numpy as np

from traindock_core.entities import Dataset, Job, Model, Score, now
from traindock_core.entities.hardware import DeviceInfo, Speed, Worker
from traindock_core.kinds import TrainSpec
from traindock_core.kinds.train import TrainResult
from traindock_core.preprocessing import Preprocessing
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_core.store.ids import new_id
from traindock_core.store.storage.transfer import upload

WEIGHTS = bytes(range(256)) * 4
TOKEN, OLD_TOKEN = "a" * 24, "b" * 24


def worker(name="w1", device="cpu", memory=24, job=None, precisions=("fp32", "bf16"), gflops=100, **more):
    kind = device.partition(":")[0]
    info = DeviceInfo(id=device, kind=kind, name=kind, memory_bytes=memory * 10**9, precisions=precisions, versions={})
    return Worker(
        name=name,
        instance=new_id("run"),
        host="host",
        device=info,
        started_at=now(),
        busy=bool(job),
        job=job,
        speed=Speed(training_gflops=gflops),
        **more,
    )


def score(top1, split="test", images=4):
    return Score.of_share("top1", top1, split, images)


def dataset(backend, status="ready", **fields):
    return backend.records.create(Dataset(id=new_id("ds"), name="pets", source="upload", status=status, **fields))


def queued_job(backend, **options):
    options = {"dataset": options.get("dataset") or dataset(backend).id} | options
    return lifecycle.submit(backend, Job(id=new_id("job"), spec=TrainSpec(**options)))


def running_job(backend, token=TOKEN, **options):
    return lifecycle.start(backend, queued_job(backend, **options).id, worker(), token)


def finish(backend, job, token, folder):
    """Its model has whatever files named model.* lie in the folder."""
    id = new_id("model")
    (folder / "model.safetensors").write_bytes(WEIGHTS)
    (folder / "steps.csv").write_text("step\n")
    model = Model(
        id=id,
        backbone="resnet18",
        classes=("cat", "dog"),
        preprocessing=Preprocessing(image_size=64),
        score=score(0.5),
        job=job.id,
        dataset=job.spec.dataset,
        files=tuple(upload(backend.storage, path, Model.prefix(id)) for path in sorted(folder.glob("model.*"))),
    )
    result = TrainResult(task=model.task, model=id, score=model.score)
    files = [upload(backend.storage, folder / "steps.csv", f"{Job.prefix(job.id)}{token}/")]
    return lifecycle.succeed(backend, job.id, token, Outcome(result=result, files=tuple(files), model=model))


def succeeded_job(backend, folder, **options):
    return finish(backend, running_job(backend, **options), TOKEN, folder)


def write_tiny_model(folder):
    """Write a model.onnx that suits `finish`: the class with the brighter channel wins."""
    from onnx import TensorProto, helper, numpy_helper, save

    nodes = [
        helper.make_node("ReduceMean", ["images"], ["means"], axes=[2, 3], keepdims=0),
        helper.make_node("MatMul", ["means", "pick"], ["logits"]),
    ]
    shapes = {"images": ["batch", 3, 64, 64], "logits": ["batch", 2]}
    images, logits = ([helper.make_tensor_value_info(name, TensorProto.FLOAT, one)] for name, one in shapes.items())
    graph = helper.make_graph(nodes, "tiny", images, logits, [numpy_helper.from_array(np.eye(3, 2, dtype="f"), "pick")])
    save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), folder / "model.onnx")
