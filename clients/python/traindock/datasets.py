import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import attrs

from .bars import transfer_bar
from .errors import DatasetFailed
from .generated import models
from .generated.api.datasets import delete_dataset, get_dataset, list_datasets
from .polling import poll
from .sources import Source
from .transport import Transport


class Dataset(models.Dataset):
    """A dataset as it was when it was fetched."""

    _datasets: "Datasets"

    def wait(self, timeout: float | None = None) -> "Dataset":
        """Return the dataset once it is ready. Raises `DatasetFailed` or `WaitTimeout`."""
        answers = poll(lambda: self._datasets.get(self.id), self.id, timeout)
        dataset = next(dataset for dataset in answers if dataset.status != "ingesting")
        if dataset.error:
            raise DatasetFailed(dataset)
        return dataset


class Datasets:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def upload(
        self, path: str | os.PathLike[str], *, name: str | None = None, progress: bool = False, **options: Any
    ) -> Dataset:
        """Stream a folder or an archive to the service. Jobs can be created while it is still ingesting."""
        path = Path(path).expanduser()
        source = Source(path)
        name = name or path.resolve().name.encode(errors="replace").decode()[:200] or None
        with transfer_bar("Uploading", source.size, shown=progress) as show:
            response = self._transport.post(
                "/v1/datasets",
                params=_given(name=name, **options),
                content=_Body(source, show),
                headers={"Content-Type": "application/octet-stream", "Content-Length": str(source.size)},
            )
        return self._bound(models.Dataset.from_dict(response.json()))

    def import_from(self, source: str, *, name: str | None = None, **options: Any) -> Dataset:
        """Make a dataset from a built-in's name."""
        response = self._transport.post("/v1/datasets/import", json=_given(source=source, name=name, **options))
        return self._bound(models.Dataset.from_dict(response.json()))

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


class _Body:
    """Starts afresh each time that it is iterated, so the request can be sent again."""

    def __init__(self, source: Source, show: Callable[[int], None]) -> None:
        self._source = source
        self._show = show

    def __iter__(self) -> Iterator[bytes]:
        sent = 0
        for chunk in self._source.chunks():
            yield chunk
            sent += len(chunk)
            self._show(sent)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
