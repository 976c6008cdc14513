from traindock_core.child_main import Send
from traindock_core.entities import Dataset, DatasetContents
from traindock_core.orders import IngestOrder
from traindock_core.scratch import scratch_folder
from traindock_core.settings import Settings
from traindock_core.storage import open_storage
from traindock_core.storage.transfer import upload

from ..datasets.archives import unpack
from ..datasets.builtins import BUILT_INS
from ..datasets.findings import Findings
from ..datasets.ingest import ingest
from ..datasets.tree import Tree


def run(order: IngestOrder, send: Send) -> DatasetContents:
    settings = Settings.from_env()
    storage = open_storage(settings)
    dataset, findings = order.dataset, Findings()
    with scratch_folder(settings.scratch_dir) as scratch, (scratch / "spool").open("w+b") as spool:
        tree = Tree(spool)
        if dataset.source in BUILT_INS:
            BUILT_INS[dataset.source](tree)
        else:
            archive = scratch / "archive"
            with archive.open("wb") as file:
                file.writelines(storage.read(Dataset.upload_key(dataset.id)))
            unpack(archive, tree, findings)
            archive.unlink()
        output = scratch / "output"
        output.mkdir()
        manifest = ingest(tree, dataset.options, findings, output)
        return DatasetContents(
            classes=manifest.classes,
            splits=manifest.splits,
            warnings=findings.warnings(),
            content_hash=manifest.content_hash,
            files=tuple(upload(storage, path, order.prefix) for path in sorted(output.iterdir())),
        )
