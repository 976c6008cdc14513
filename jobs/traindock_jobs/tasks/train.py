import hashlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from traindock_core.backbones import BACKBONES
from traindock_core.child_main import Send
from traindock_core.children import STOP
from traindock_core.entities import Job, Model, StoredFile, TrainResult
from traindock_core.ids import new_id
from traindock_core.orders import Trained, TrainOrder
from traindock_core.scratch import scratch_folder
from traindock_core.settings import GB, Settings
from traindock_core.storage import Storage, open_storage
from traindock_core.storage.patient import patiently
from traindock_core.storage.transfer import download, upload

from ..datasets.stored import StoredDataset
from ..devices import Device, open_device
from ..disk_cache import DiskCache
from ..training.checkpoints import Checkpointer
from ..training.export import MODEL_FILES, WEIGHTS
from ..training.metrics import Evaluation
from ..training.monitor import Monitor
from ..training.trainer import METRICS, STEPS, Run, train
from ..training.weights import find_weights
from .checkpoint_store import CheckpointStore


def run(order: TrainOrder, send: Send) -> Trained:
    settings = Settings.from_env()
    storage = open_storage(settings)
    cache = DiskCache(settings.cache_dir, int(settings.cache_gb * GB))
    device = open_device(order.device, settings.threads)
    monitor = Monitor(device, send)
    job, parent = order.job, order.parent
    backbone = BACKBONES[parent.backbone if parent else job.spec.model]
    checkpoints = CheckpointStore(storage, job, send, monitor.report)
    model_id = new_id("model")
    fetch = partial(_fetch, storage, cache, monitor)

    with ExitStack() as held:
        held.callback(_lock_device(device, settings.lock_dir, monitor).release)
        output = held.enter_context(scratch_folder(settings.scratch_dir))
        with monitor.phase("fetching_dataset"):
            dataset = held.enter_context(StoredDataset(fetch(order.dataset.contents.files)))
        with monitor.phase("fetching_weights"):
            if parent:
                weights = fetch([one for one in parent.files if one.name == WEIGHTS]) / WEIGHTS
            else:
                weights = find_weights(backbone, settings.weights_dir)
        request = Run(
            spec=job.spec,
            backbone=backbone,
            weights=weights,
            weights_classes=parent.classes if parent else (),
            dataset=dataset,
            cache=cache,
            output=output,
            earlier_plan=job.plan,
            earlier_state=lambda: checkpoints.latest(output),
            checkpointer=Checkpointer(checkpoints, settings.checkpoint_seconds, STOP.is_set),
            provenance={"model": model_id, "job": job.id, "dataset": job.spec.dataset, "started_from": job.spec.model},
        )
        plan, metrics = train(request, device, monitor)

        def store(names: Sequence[str], prefix: str) -> tuple[StoredFile, ...]:
            return tuple(patiently(partial(upload, storage, output / name, prefix), monitor.report) for name in names)

        with monitor.phase("uploading"):
            model_files = store(MODEL_FILES, Model.prefix(model_id))
            job_files = store((METRICS, STEPS), f"{Job.prefix(job.id)}{job.token}/")
            checkpoints.finish()  # so that it is pruned, and not left for the sweep

    model = Model(
        id=model_id,
        backbone=backbone.name,
        classes=dataset.manifest.classes,
        image_size=plan.image_size,
        top1=metrics.evaluation.top1,
        split=metrics.evaluation.split,
        job=job.id,
        dataset=job.spec.dataset,
        parent=parent.id if parent else None,
        files=model_files,
    )
    return Trained(result=_result(model_id, metrics.evaluation), files=job_files, model=model)


def _lock_device(device: Device, folder: Path, monitor: Monitor) -> FileLock:
    """Two workers on one host may offer the same hardware. Their jobs take turns."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / f"traindock-{device.physical_id.replace(':', '-')}.lock", mode=0o666)
    with suppress(Timeout):
        lock.acquire(blocking=False)
    while not lock.is_locked:
        with monitor.phase("waiting_for_device"), suppress(Timeout):
            lock.acquire(timeout=1)
    return lock


def _fetch(storage: Storage, cache: DiskCache, monitor: Monitor, files: Sequence[StoredFile]) -> Path:
    def build(folder: Path) -> None:
        for file in files:
            patiently(partial(download, storage, file, folder, monitor.report), monitor.report)

    key = hashlib.sha256("".join(file.sha256 for file in files).encode()).hexdigest()
    return cache.take(f"files-{key[:32]}", sum(file.size for file in files), build)


def _result(model_id: str, evaluation: Evaluation) -> TrainResult:
    return TrainResult(
        model=model_id,
        top1=evaluation.top1,
        top5=evaluation.top5,
        balanced_accuracy=evaluation.balanced_accuracy,
        split=evaluation.split,
        images=evaluation.images,
    )
