"""Fetch the files that a job's `source` names."""

from contextlib import ExitStack

from traindock_core.settings import Settings
from traindock_core.store.storage.retries import retry_during_outage
from traindock_core.store.uploads import read_upload

from ..datasets.findings import Findings
from ..datasets.sources.archives import unpack_chunks
from ..datasets.sources.locations import read_s3
from ..datasets.tree import Tree
from ..reporting.monitor import Monitor
from .workspace import Workspace


def fetch_source(
    source: str, space: Workspace, settings: Settings, monitor: Monitor, findings: Findings, held: ExitStack
) -> Tree:
    """Return the files of an upload or an S3 address. They stay readable, from any thread, until `held` closes."""

    def fetch() -> Tree:
        tree = held.enter_context(Tree(space.output / "spool", settings, findings, advanced=monitor.report))
        if source.startswith("s3://"):
            read_s3(source, tree, space.output)
        else:
            unpack_chunks(read_upload(space.storage, source), tree, space.output)
        return tree

    with monitor.phase("fetching_dataset"):
        return retry_during_outage(fetch, monitor.report)
