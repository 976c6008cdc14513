"""Give a dataset with its images as one zip, which is written as it is sent."""

from collections.abc import Iterator
from io import SEEK_SET, BytesIO
from itertools import chain
from zipfile import ZipFile, ZipInfo

from traindock_core.entities import Dataset
from traindock_core.entities.datasets import ANNOTATIONS
from traindock_core.errors import TooLarge
from traindock_core.store.backend import Backend

from . import dataset_coco, dataset_table, datasets

MOST_IMAGES = 250_000  # a zip's directory stays in memory until its end
_SENT_AT_ONCE = 1 << 20


def as_zip(backend: Backend, id: str) -> Iterator[bytes]:
    """Return the files that `traindock datasets download` saves, in chunks. A refusal is raised at once."""
    dataset = datasets.ready(backend, id, "is nothing to download")
    if dataset.contents.images > MOST_IMAGES:
        message = f"A zip may have up to {MOST_IMAGES:,} images. Use `traindock datasets download {id}`."
        raise TooLarge("limit_exceeded", message)
    has_boxes = dataset.contents.has_boxes
    name, labels = (ANNOTATIONS, dataset_coco.as_coco) if has_boxes else ("labels.csv", dataset_table.as_csv)
    return _zipped(dataset, chain([(name, b"".join(labels(backend, id)))], dataset_table.image_files(backend, dataset)))


def _zipped(dataset: Dataset, files: Iterator[tuple[str, bytes]]) -> Iterator[bytes]:
    unsent = _Unsent()
    with ZipFile(unsent, "w") as archive:
        for path, content in files:
            entry = ZipInfo(path, dataset.created_at.timetuple()[:6])
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content)
            if unsent.tell() - unsent.sent >= _SENT_AT_ONCE:
                yield unsent.take()
    yield unsent.take()


class _Unsent(BytesIO):
    """The end of a long file. `ZipFile` can seek in it to put each size before its file, as some readers require."""

    sent = 0

    def tell(self) -> int:
        return self.sent + super().tell()

    def seek(self, position: int, whence: int = SEEK_SET) -> int:
        return self.sent + super().seek(position - self.sent * (whence == SEEK_SET), whence)

    def take(self) -> bytes:
        """Return what has been written since the last call, and forget it."""
        content = self.getvalue()
        self.sent += len(content)
        self.truncate(super().seek(0))
        return content
