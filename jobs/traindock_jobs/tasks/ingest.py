"""Import a dataset: read its source, convert it to the stored form, and upload that."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from traindock_core.entities import DatasetContents
from traindock_core.entities.progress import Progress
from traindock_core.host.scratch import scratch_folder
from traindock_core.process.messages import Send, Suggested
from traindock_core.process.tasks import IngestOrder
from traindock_core.settings import GB, Settings
from traindock_core.store.storage import open_storage
from traindock_core.store.storage.transfer import upload

from ..datasets.findings import Findings
from ..datasets.ingest import ingest
from ..datasets.limits import past_limit
from ..datasets.refusal import Refusal
from ..datasets.sources import fill
from ..datasets.tree import Tree
from ..host import limit_memory

_UPLOADS = 4  # at once, so that one is hashed while another waits for the disk or the network


def run_confined(order: IngestOrder, send: Send) -> DatasetContents:
    """Call `run` under a memory limit, so that whatever the other limits miss fails here and spares the host."""
    settings = Settings.from_env()
    limit_memory(int(settings.ingest_memory_gb * GB))
    try:
        return run(order, send)
    except MemoryError:
        raise past_limit(settings, "ingest_memory_gb", "Reading the dataset takes too much memory") from None


def run(order: IngestOrder, send: Send) -> DatasetContents:
    """Read and convert the dataset in a scratch folder, upload its files, and return what it holds."""
    settings = Settings.from_env()
    storage = open_storage(settings)
    dataset, findings = order.dataset, Findings()
    advanced = _at_most_every(settings.stall_seconds / 100, lambda: send(Progress(phase="reading")))
    with (
        scratch_folder(settings.scratch_dir) as scratch,
        Tree(scratch / "spool", settings, findings, dataset.options.encoding, advanced) as tree,
    ):
        fill(tree, dataset, storage, scratch)
        output = scratch / "output"
        output.mkdir()
        try:
            report, manifest = ingest(tree, dataset.options, output)
        except Refusal as refusal:
            send(Suggested(refusal.suggestions))
            raise
        send(Progress(phase="storing"))
        with ThreadPoolExecutor(_UPLOADS) as pool:
            files = tuple(pool.map(lambda path: upload(storage, path, order.prefix), sorted(output.iterdir())))
        return DatasetContents(
            layout=report.layout,
            classes=manifest.classes,
            splits=manifest.splits,
            warnings=findings.warnings(),
            median_side=manifest.median_side,
            content_hash=manifest.content_hash,
            pixel_range=manifest.pixel_range,
            roles=report.roles,
            files=files,
        )


def _at_most_every(seconds: float, call: Callable[[], None]) -> Callable[[], None]:
    due = 0.0

    def if_due() -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + seconds
            call()

    return if_due
