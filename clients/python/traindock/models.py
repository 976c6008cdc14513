import builtins
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from .downloads import download_all
from .generated.api.artifacts import list_model_artifacts
from .generated.api.models import delete_model, get_model, list_models
from .generated.models import Artifact, ArtifactList, Model
from .transport import Transport


class Models:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def get(self, id: str) -> Model:
        return self._transport.call(get_model.sync, id)

    def list(self) -> Iterator[Model]:
        """Newest first. Pages are fetched as they are needed."""
        return self._transport.paged(list_models.sync)

    def artifacts(self, id: str) -> builtins.list[Artifact]:
        listing: ArtifactList = self._transport.call(list_model_artifacts.sync, id)
        return listing.data

    def download(
        self,
        id: str,
        folder: str | os.PathLike[str],
        *,
        names: Sequence[str] | None = None,
        progress: bool = False,
    ) -> builtins.list[Path]:
        return download_all(self._transport, f"/v1/models/{id}", self.artifacts(id), folder, names, progress)

    def delete(self, id: str) -> None:
        self._transport.call(delete_model.sync, id)
