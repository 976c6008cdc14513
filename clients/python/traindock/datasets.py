import base64
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import attrs

from .bars import spinner
from .dataset_files import dataset_url, download_dataset, held_checksums
from .errors import Conflict, DatasetFailed, NotFound, UploadInterrupted, UsageError, file_errors
from .generated import models
from .generated.api.datasets import delete_dataset, get_dataset, get_dataset_report, list_datasets
from .generated.api.images import list_dataset_images
from .generated.api.uploads import delete_upload, get_upload
from .generated.api.versions import get_latest_dataset_version, list_dataset_versions
from .jobs import Job, Jobs
from .polling import poll
from .prechecks import precheck
from .retrying import TRANSIENT
from .sources import Source
from .transport import Transport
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

    def kept_upload(self) -> models.Upload | None:
        """Return the upload that it was read from, with its `size` and `expires_at`, or None if none is kept."""
        with suppress(NotFound):
            return self._datasets._transport.call(get_upload.sync, self.upload) if self.upload else None
        return None

    def delete_upload(self) -> None:
        """Free the storage that its upload takes. The dataset stays whole, but cannot be read again."""
        with suppress(NotFound):
            if self.upload:
                self._datasets._transport.call(delete_upload.sync, self.upload)

    def images(
        self,
        *,
        label: str | None = None,
        split: str | None = None,
        names: Sequence[str] = (),
        name_contains: str | None = None,
        per_class: int | None = None,
        unlabelled: bool = False,
    ) -> Iterator[models.DatasetImage]:
        """By number. `names` are files as reports and metrics name them. `unlabelled` lists those with no label."""
        wanted = {"label": label, "split": split, "name": list(names), "per_class": per_class}
        wanted |= {"name_contains": name_contains} if name_contains else {}
        wanted |= {"unlabelled": True} if unlabelled else {}
        return self._datasets._transport.paged(list_dataset_images.sync, self.id, cursor="number", **wanted)

    def thumbnail(self, number: int, *, size: int = 256) -> bytes:
        """A JPEG of one image, with at most `size` pixels on its longer side."""
        url = f"/v1/datasets/{self.id}/images/{number}/thumbnail"
        return self._datasets._transport.get(url, params={"size": size}).content


class Datasets:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._jobs = Jobs(transport)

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
        upload = send_in_parts(self._transport, source, resume, progress)
        try:
            return self.import_from(upload, name=name, **options)
        except TRANSIENT as error:
            raise UploadInterrupted(upload, error) from error

    def import_from(self, source: str, *, name: str | None = None, **options: Any) -> Dataset:
        """Make a dataset from an s3:// address, a built-in's name, or an upload's id.

        Given a dataset's id, this reads its source again with only these options. If the source is no longer kept, it
        raises `Conflict` with the code `source_gone`.
        """
        if isinstance(options.get("exclude"), list | tuple):
            options["exclude"] = ",".join(options["exclude"])
        made = self._transport.create(
            models.Dataset.from_dict, "/v1/datasets/import", source=source, name=name, **options
        )
        return self._bound(made)

    def update(
        self,
        id: str,
        *,
        add: str | os.PathLike[str] | None = None,
        add_to: str | Sequence[str] | None = None,
        labels: Mapping[str, str | Sequence[str]] | str | os.PathLike[str] | None = None,
        boxes: Mapping[str, Sequence[Mapping[str, Any] | models.LabelledBox]] | None = None,
        remove: Sequence[str] = (),
        rename_classes: Mapping[str, str] | None = None,
        name: str | None = None,
        options: Mapping[str, Any] | None = None,
        known_images: str | None = None,
        latest: bool = False,
        branch: bool = False,
        progress: bool = False,
        idempotency_key: str | None = None,
    ) -> Dataset:
        """Make a new version of a dataset, and return it while it is still ingesting.

        `add` is a folder, an archive or an upload's id. Of a folder, only the images that the dataset lacks are sent.
        `add_to` is the class of all those images, or a list of their labels.
        `labels` maps images' names to a label or a list of them, or is a CSV or .xlsx table of file,label.
        `boxes` maps images' names to all their boxes, such as `[{"label": "cat", "box": [0.1, 0.2, 0.5, 0.9]}]`.
        `options` say how to read `add`.

        Only what has changed in a folder since it was last given counts, unless `known_images` is "keep" or
        "overwrite".

        If the version has a later one, this raises `Conflict` with the code `newer_version`. With `latest`, it applies
        the change to the latest version, and first waits if that is still being made. With `branch`, it starts from
        `id` all the same.
        """
        url = dataset_url(id, "versions")
        change = {
            **_label_fields(labels),
            **_box_fields(boxes),
            "add_to": add_to,
            "remove": [*map(os.fspath, [remove] if isinstance(remove, str | os.PathLike) else remove)],
            "rename_classes": dict(rename_classes or {}),
            "name": name,
            "options": dict(options or {}),
            "known_images": known_images,
            "latest": latest or None,
            "branch": branch or None,
        }

        def send(source: object, key: str | None = None) -> models.Dataset:
            while True:
                try:
                    return self._transport.create(models.Dataset.from_dict, url, key, add=source, **change)
                except Conflict as error:
                    if not latest or error.code != "newer_version":
                        raise
                with spinner("Waiting for the latest version", shown=progress):
                    next(one for one in poll(lambda: self.latest(id), id, None) if one.status != "ingesting")

        if add is not None and (Path(add).expanduser().exists() or not str(add).startswith("upload_")):
            path = Path(add).expanduser()
            precheck(send)
            holder = self._latest_ready(id) if latest else id
            source = Source(path, held=held_checksums(self._transport, holder) if path.is_dir() else ())
            add = send_in_parts(self._transport, source, None, progress)
        return self._bound(send(add, idempotency_key))

    def history(self, id: str) -> Iterator[Dataset]:
        """Every version of the dataset that this is a version of, newest first. Each has its `changes`."""
        return self._transport.paged(list_dataset_versions.sync, id).map(self._bound)

    def latest(self, id: str) -> Dataset:
        """Return the newest version that stems from this one, or else this one. Another branch does not count."""
        return self._bound(self._transport.call(get_latest_dataset_version.sync, id))

    def download(self, id: str, folder: str | os.PathLike[str], *, xlsx: bool = False, progress: bool = False) -> Path:
        """Save the images and a `labels.csv`, and return that file's path. The folder uploads as the same dataset.

        With `xlsx` the table is `labels.xlsx`, which is the one to edit in a spreadsheet. A dataset with boxes has a
        COCO file, `annotations.json`, in place of the table.
        """
        folder, has_boxes = Path(folder).expanduser(), self.get(id).box_sizes is not None
        return download_dataset(self._transport, id, folder, xlsx=xlsx, progress=progress, has_boxes=has_boxes)

    def review(self, id: str, **options: Any) -> Job:
        """Find likely wrong labels. The finished job's `metrics()`, `review.csv` and `review.xlsx` have them."""
        return self._jobs._post(dataset_url(id, "review"), **options)

    def get(self, id: str) -> Dataset:
        return self._bound(self._transport.call(get_dataset.sync, id))

    def list(self, *, search: str | None = None) -> Iterator[Dataset]:
        """Newest first. Pages are fetched as they are needed."""
        return self._transport.paged(list_datasets.sync, search=search).map(self._bound)

    def delete(self, id: str) -> None:
        self._transport.call(delete_dataset.sync, id)

    def _latest_ready(self, id: str) -> str:
        newest = self.latest(id)
        return newest.id if newest.status == "ready" else newest.parent or id

    def _bound(self, plain: models.Dataset) -> Dataset:
        dataset = Dataset(**attrs.asdict(plain, recurse=False))
        dataset._datasets = self
        return dataset


def _box_fields(boxes: Mapping[str, Sequence[Mapping[str, Any] | models.LabelledBox]] | None) -> dict[str, Any]:
    def plain(box: Mapping[str, Any] | models.LabelledBox) -> Mapping[str, Any]:
        return box.to_dict() if isinstance(box, models.LabelledBox) else box

    return {"boxes": {os.fspath(name): [*map(plain, own)] for name, own in boxes.items()}} if boxes else {}


def _label_fields(labels: Mapping[str, str | Sequence[str]] | str | os.PathLike[str] | None) -> dict[str, Any]:
    if labels is None or isinstance(labels, Mapping):
        return {"labels": {os.fspath(name): label for name, label in (labels or {}).items()}}
    with file_errors("read", labels):
        if table := Path(labels).expanduser().read_bytes():
            return {"labels_table": base64.b64encode(table).decode()}
    raise UsageError(f"The file {labels} is empty.")
