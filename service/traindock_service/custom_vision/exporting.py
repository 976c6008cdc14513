"""Export an iteration as ONNX, in the zip that programs for Custom Vision's exports expect."""

import hashlib
import json
import tempfile
import threading
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Response, send_file

from traindock_core.entities import ONNX, now
from traindock_core.store.storage.transfer import download

from ..api.context import backend
from ..operations import artifacts
from . import inputs, links, records
from .errors import Refusal
from .iterations import ITERATION
from .predicting import tags_of
from .records import Changes, Iteration, Project
from .serving import operation
from .training_state import trained_model

_building = threading.Lock()  # as each holds a few copies of the weights in the API's memory


@operation("POST", f"{ITERATION}/export")
def export_iteration(project: Project, iteration: Iteration) -> dict[str, Any]:
    """Note an export. It is done at once, as the zip is made when its link is followed."""
    code = "BadRequestProjectUnsupportedExportPlatform"
    if (platform := inputs.text("platform") or "").lower() != "onnx":
        raise Refusal(code, f"Traindock exports only to the platform ONNX, and not to {platform[:40]!r}.")
    flavor = inputs.choice("flavor", inputs.text("flavor"), ("ONNX10", "ONNX12"), code)
    trained_model(iteration)

    def note(current: Project) -> Changes:
        if flavor not in (stored := records.get_iteration(current, iteration.id)).export_flavors:
            yield replace(stored, export_flavors=(*stored.export_flavors, flavor))

    return _show(records.change(project, note), iteration, flavor)


@operation("GET", f"{ITERATION}/export")
def get_exports(project: Project, iteration: Iteration) -> list[dict[str, Any]]:
    """List an iteration's exports, each with a new link."""
    return [_show(project, iteration, flavor) for flavor in iteration.export_flavors]


def _show(project: Project, iteration: Iteration, flavor: str | None) -> dict[str, Any]:
    link = links.sign(project, "exports", iteration.id, "model.ONNX.zip")
    return {"platform": "ONNX", "status": "Done", "downloadUri": link, "flavor": flavor, "newerVersionAvailable": False}


def _serve_zip(project: Project, iteration_id: str, name: str) -> Response:
    from .onnx_file import describe, wrap  # the onnx package is slow to import, and most API processes never need it

    iteration = records.get_iteration(project, iteration_id)
    model, file = trained_model(iteration), tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    with _building, tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(file, "w") as archive:
        content = wrap(download(backend().storage, artifacts.named(model.files, ONNX), Path(folder)), model)
        archive.writestr("model.onnx", content)
        tags = tags_of(project, iteration, model.classes)
        archive.writestr("labels.txt", "\n".join(tag.name for tag in tags.values()))
        archive.writestr("metadata_properties.json", json.dumps(describe(model), indent=2))
        archive.writestr("cvexport.manifest", json.dumps(_manifest(iteration, content), indent=2))
    size = file.tell()
    file.seek(0)
    response = send_file(file, "application/zip", as_attachment=True, download_name=name)
    response.content_length = size
    return response


def _manifest(iteration: Iteration, content: bytes) -> dict[str, Any]:
    return {
        "DomainType": "Classification",
        "Platform": "ONNX",
        "Flavor": None,
        "ExporterVersion": "2.0",
        "ExportedDate": now().isoformat(),
        "IterationId": iteration.id,
        "ModelFileName": "model.onnx",
        "LabelFileName": "labels.txt",
        "MetadataPropsFileName": "metadata_properties.json",
        "ModelFileSHA1": hashlib.sha1(content, usedforsecurity=False).hexdigest(),
        "SchemaVersion": "1.0",
    }


links.TARGETS["exports"] = _serve_zip
