import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

from .bars import spinner, transfer_bar
from .errors import DatasetFailed, UploadInterrupted
from .generated import models
from .generated.api.datasets import delete_dataset, get_dataset, get_dataset_report, list_datasets
from .generated.api.images import list_dataset_images
from .polling import poll
from .prechecks import precheck
from .sources import Source
from .transport import TRANSIENT, Transport
from .uploads import send_in_parts


class Dataset(models.Dataset):
    """A dataset as it was when it was fetched."""

    _datasets: "Datasets"

    def refresh(self) -> "Dataset":
        return self._datasets.get(self.id)

    def wait(self, timeout: float | None = None, progress: bool = False) -> "Dataset":
        """Return the dataset once it is ready. Raises `DatasetFailed` or `WaitTimeout`."""
        answers = poll(self.refresh, self.id, timeout)
        with spinner("Reading the images", shown=progress):
            dataset = next(dataset for dataset in answers if dataset.status != "ingesting")
        if dataset.error:
            raise DatasetFailed(dataset)
        return dataset

    def report(self) -> models.DatasetReport:
        return self._datasets._transport.call(get_dataset_report.sync, self.id)

    def images(
        self,
        *,
        label: str | None = None,
        split: str | None = None,
        names: Sequence[str] = (),
        per_class: int | None = None,
    ) -> Iterator[models.DatasetImage]:
        """By number. `names` are files as reports and metrics name them."""
        wanted = {"label": label, "split": split, "name": list(names), "per_class": per_class}
        return self._datasets._transport.paged(list_dataset_images.sync, self.id, cursor="number", **wanted)

    def thumbnail(self, number: int, *, size: int = 256) -> bytes:
        """A JPEG of one image, with at most `size` pixels on its longer side."""
        url = f"/v1/datasets/{self.id}/images/{number}/thumbnail"
        return self._datasets._transport.get(url, params={"size": size}).content


class Datasets:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def upload(
        self,
        path: str | os.PathLike[str],
        *,
        name: str | None = None,
        progress: bool = False,
        resume: str | None = None,
        **options: Any,
    ) -> Dataset:
        """Stream a folder or an archive to the service. Jobs can be created while it is still ingesting.

        It goes in parts, which are sent again after a dropped connection. `options` are those of `import_from`.
        """
        path = Path(path).expanduser()
        source = Source(path)
        name = name or path.resolve().name.encode(errors="replace").decode()[:200] or None
        precheck(lambda source: self.import_from(source, name=name, **options | {"idempotency_key": None}))
        with transfer_bar("Uploading", source.size, shown=progress) as show:
            upload = send_in_parts(self._transport, source, resume, show)
        try:
            return self.import_from(upload, name=name, **options)
        except TRANSIENT as error:
            raise UploadInterrupted(upload, error) from error

    def import_from(self, source: str, *, name: str | None = None, **options: Any) -> Dataset:
        """Make a dataset from an s3:// address, a built-in's name, or an upload's id."""
        if isinstance(options.get("exclude"), list | tuple):
            options["exclude"] = ",".join(options["exclude"])
        made = self._transport.create("/v1/datasets/import", source=source, name=name, **options)
        return self._bound(models.Dataset.from_dict(made))

    def get(self, id: str) -> Dataset:
        return self._bound(self._transport.call(get_dataset.sync, id))

    def list(self) -> Iterator[Dataset]:
        """Newest first. Pages are fetched as they are needed."""
        return map(self._bound, self._transport.paged(list_datasets.sync))

    def delete(self, id: str) -> None:
        self._transport.call(delete_dataset.sync, id)

    def _bound(self, plain: models.Dataset) -> Dataset:
        dataset = Dataset(**attrs.asdict(plain, recurse=False))
        dataset._datasets = self
        return dataset
