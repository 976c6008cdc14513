"""Fetch an inbox's photos for a job that trains on them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from traindock_core.entities import StoredFile
from traindock_core.entities.inboxes import InboxChange
from traindock_core.errors import NotFound
from traindock_core.host.threads import map_ahead, thread_pool
from traindock_core.images import Undecodable
from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import FINGERPRINT
from traindock_core.store.inbox_contents import InboxContents, InboxImage
from traindock_core.store.storage.retries import retry_during_outage
from traindock_core.store.storage.transfer import read_whole

from ..datasets.extended import Photos
from ..datasets.fingerprints import Fingerprint, fingerprint_of_file
from ..reporting.monitor import Monitor
from .workspace import Workspace

_DOWNLOADS = 8  # at once


def own_images(changes: Sequence[InboxChange], space: Workspace, monitor: Monitor) -> list[InboxImage]:
    """Return the images whose bytes the inbox has, in the order of their checksums."""
    contents = InboxContents()
    for change in changes:
        retry_during_outage(partial(contents.apply, change, space.storage), monitor.report)
    return [one for _, one in sorted(contents.images.items()) if one.key]


def fetch_photos(
    images: Sequence[InboxImage], pixel_range: PixelRange | None, space: Workspace, monitor: Monitor
) -> Photos:
    """Download them into the job's folder, less any that has expired or has been committed meanwhile."""
    (folder := space.output / "photos").mkdir(exist_ok=True)

    def fetch(file: StoredFile) -> tuple[StoredFile, Fingerprint] | None:
        with suppress(NotFound, Undecodable):
            content = retry_during_outage(partial(read_whole, space.storage, file), monitor.report)
            (folder / file.sha256).write_bytes(content)
            return file, fingerprint_of_file(content, pixel_range)
        return None

    found: list[tuple[StoredFile, Fingerprint]] = []
    with monitor.phase("fetching_dataset"), thread_pool(_DOWNLOADS, "fetch") as pool:
        for one in map_ahead(pool, fetch, (image.file for image in images), 2 * _DOWNLOADS):
            found += filter(None, [one])
            monitor.report()
    return Photos(
        names=[file.name for file, _ in found],
        fingerprints=np.fromiter((fingerprint for _, fingerprint in found), FINGERPRINT),
        read=lambda at: (folder / found[at][0].sha256).read_bytes(),
    )
