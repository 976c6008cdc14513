import builtins
import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from .downloads import download_all
from .generated.api.artifacts import list_model_artifacts
from .generated.api.deploying import get_model_line, list_profiles
from .generated.api.models import delete_model, get_model, list_models, rename_model
from .generated.models import (
    Artifact,
    ArtifactList,
    LineScores,
    Model,
    ProfileRow,
    ProfileRowList,
    Pruning,
    RenameRequest,
)
from .jobs import Job, Jobs
from .listings import Records
from .prechecks import precheck
from .predictions import Image, Predictions, PredictOptions, predict
from .sources import Source
from .transport import Transport, record_url
from .uploads import send_in_parts

# What may lie beside a model's file and belong to it, after its stem or whole.
_COMPANIONS = ("{stem}.bin", "{name}.data", "{name}_data", "config.json", "classes.txt", "labels.txt")
_FORMATS = {".onnx": "onnx", ".xml": "openvino", ".safetensors": "safetensors"}

_url = partial(record_url, "models")


class Models:
    """Calls that return a `Job` take the fields of their route as `options`, and `wait` gives its result."""

    def __init__(self, transport: Transport, jobs: Jobs) -> None:
        self._transport = transport
        self._jobs = jobs

    def predict(self, id: str, image: Image, **options: Unpack[PredictOptions]) -> Predictions:
        """The likeliest classes first. `image` is a file's path or its bytes."""
        return predict(self._transport, _url(id, "predictions"), image, options)

    def label(
        self,
        id: str,
        source: str | os.PathLike[str] | None = None,
        *,
        dataset: str | None = None,
        progress: bool = False,
        **options: Any,
    ) -> Job:
        """Classify many images on a worker. The finished job has `predictions.csv` and `.xlsx`, and `unreadable.csv`.

        `source` is a folder or an archive, which is uploaded, or else an s3:// address or an upload's id.
        """

        def create(source: object, **changes: Any) -> Job:
            return self._jobs._post(_url(id, "label"), source=source, dataset=dataset, **options | changes)

        is_remote = isinstance(source, str) and source.startswith(("s3://", "upload_")) and not Path(source).exists()
        if source is None or is_remote:
            return create(source)
        files = Source(Path(source).expanduser())
        options.setdefault("source_name", files.name)
        precheck(lambda source: create(source, idempotency_key=None))
        return create(send_in_parts(self._transport, files, None, progress))

    def upload(self, path: str | os.PathLike[str], *, progress: bool = False, **options: Any) -> Job:
        """Send a model's file with those that belong beside it, a folder, or an archive, to be checked."""
        path = Path(path).expanduser()
        if path.suffix in _FORMATS and path.is_file():
            beside = (pattern.format(stem=path.stem, name=path.name) for pattern in _COMPANIONS)
            source = Source(path.parent, [path.name, *(name for name in beside if path.with_name(name).is_file())])
            options = {"format": _FORMATS[path.suffix]} | options
        else:
            source = Source(path)
        options = {"name": path.resolve().stem.encode(errors="replace").decode()[:200] or None} | options
        precheck(lambda source: self.import_from(source, **options | {"idempotency_key": None}))
        return self.import_from(send_in_parts(self._transport, source, None, progress), **options)

    def import_from(self, source: str, **options: Any) -> Job:
        """From `hf-hub:OWNER/NAME`, an upload's id, or a backbone's name for it with its ImageNet head."""
        return self._jobs._post("/v1/models", source=source, **options)

    def evaluate(self, id: str, *, dataset: str | None = None, against: str | None = None, **options: Any) -> Job:
        """The finished job's `metrics()` has the report."""
        return self._jobs._post(_url(id, "evaluate"), dataset=dataset, against=against, **options)

    def optimize(self, id: str, *, precision: str | None = None, **options: Any) -> Job:
        return self._jobs._post(_url(id, "optimize"), precision=precision, **options)

    def export(self, id: str, format: str, *, precision: str | None = None, **options: Any) -> Job:
        """`format` is litert or coreml. The finished job has the artifact `model.tflite` or `model.mlpackage.zip`."""
        return self._jobs._post(_url(id, "export"), format=format, precision=precision, **options)

    def profile(self, id: str, **options: Any) -> Job:
        """The finished job's `profile()` has the detail."""
        return self._jobs._post(_url(id, "profile"), **options)

    def ship(self, id: str, **options: Any) -> Job:
        """The finished job has the artifact `bundle.zip`."""
        return self._jobs._post(_url(id, "ship"), **options)

    def line(self, id: str) -> LineScores:
        """The line between good parts and the rest, with the scores of the good and of the faulty images."""
        return self._transport.call(get_model_line.sync, id)

    def move_line(
        self,
        id: str,
        *,
        false_alarm_rate: float | None = None,
        miss_cost: float | None = None,
        threshold: float | None = None,
        **options: Any,
    ) -> Job:
        """Give one of the three. The finished job's `result.model` is a copy of the model, with that line."""
        goals = {"false_alarm_rate": false_alarm_rate, "miss_cost": miss_cost, "threshold": threshold}
        return self._jobs._post(_url(id, "line"), **goals, **options)

    def profiles(self, *ids: str) -> builtins.list[ProfileRow]:
        """Side by side. Each id is a profile job's, or a model's for all of its profiles."""
        listing: ProfileRowList = self._transport.call(list_profiles.sync, id=list(ids))
        return Records(listing.data)

    def get(self, id: str) -> Model:
        return self._transport.call(get_model.sync, id)

    def list(
        self, *, parent: str | None = None, dataset: str | None = None, search: str | None = None
    ) -> Iterator[Model]:
        """Newest first. Pages are fetched as they are needed."""
        return self._transport.paged(list_models.sync, parent=parent, dataset=dataset, search=search)

    def artifacts(self, id: str) -> builtins.list[Artifact]:
        listing: ArtifactList = self._transport.call(list_model_artifacts.sync, id)
        return Records(listing.data)

    def download(
        self,
        id: str,
        folder: str | os.PathLike[str],
        *,
        names: Sequence[str] | None = None,
        progress: bool = False,
    ) -> builtins.list[Path]:
        return download_all(self._transport, _url(id, "artifacts"), self.artifacts(id), folder, names, progress)

    def rename(self, id: str, name: str) -> Model:
        """Give a model another name. Its id stays."""
        return self._transport.call(rename_model.sync, id, body=RenameRequest(name=name))

    def prune(self, keep: int, *, dry_run: bool = True, ids: Sequence[str] | None = None) -> Pruning:
        """List all but the newest `keep` models of each line of dataset versions. With `dry_run=False`, delete them.

        `ids` limits it to some models, such as those that a dry run listed.
        """
        some = None if ids is None else list(ids)
        return self._transport.create(Pruning.from_dict, "/v1/models/prune", keep=keep, dry_run=dry_run, ids=some)

    def delete(self, id: str) -> None:
        self._transport.call(delete_model.sync, id)
