"""Export an iteration as ONNX, TensorFlow Lite or Core ML, in the zip that programs for Custom Vision's exports expect.

An ONNX file is made when its link is followed. The others are the artifacts of export jobs.
"""

import hashlib
import json
import shutil
import tempfile
import threading
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Response, send_file

from traindock_core.entities import FINAL, MLPACKAGE, ONNX, TFLITE, Job, Model, now
from traindock_core.store.storage.transfer import download

from ..api.context import backend
from ..operations import artifacts, deploying
from . import inputs, links, records
from .domains import DOMAINS, PLATFORMS
from .errors import Refusal
from .iterations import ITERATION
from .predicting import tags_of
from .records import Changes, Iteration, Project
from .serving import operation
from .training_state import trained_model

_UNSUPPORTED = "BadRequestProjectUnsupportedExportPlatform"
_FORMATS = {"TensorFlow": "litert", "CoreML": "coreml"}
_building = threading.Lock()  # as each holds a few copies of the weights in the API's memory


@operation("POST", f"{ITERATION}/export")
def export_iteration(project: Project, iteration: Iteration) -> dict[str, Any]:
    """Note an export, and queue its job unless it needs none or has one that has not failed."""
    platform = inputs.choice("platform", inputs.text("platform") or "none", tuple(PLATFORMS), _UNSUPPORTED)
    assert platform
    flavor = inputs.text("flavor") or ("none" if None not in PLATFORMS[platform] else None)
    flavor = inputs.choice("flavor", flavor, tuple(filter(None, PLATFORMS[platform])), _UNSUPPORTED)
    model, key, jobs = trained_model(iteration), f"{platform}.{flavor or ''}", iteration.export_jobs
    if platform in _FORMATS and _status(backend().records.find(Job, jobs.get(key, ""))) == "Failed":
        options = {"format": _FORMATS[platform], "precision": "fp16" if "16" in key else "fp32"}
        options |= {"float_pixels": _channels(iteration, platform)} if platform == "TensorFlow" else {}
        jobs = {key: deploying.export(backend(), None, model.id, options).job.id}

    def note(current: Project) -> Changes:
        stored = records.get_iteration(current, iteration.id)
        flavors = tuple(dict.fromkeys([*stored.export_flavors, *[flavor] * (platform not in _FORMATS)]))
        changed = replace(stored, export_flavors=flavors, export_jobs=stored.export_jobs | jobs)
        yield from [changed] * (changed != stored)

    project = records.change(project, note)
    return _show(project, records.get_iteration(project, iteration.id), platform, flavor)


@operation("GET", f"{ITERATION}/export")
def get_exports(project: Project, iteration: Iteration) -> list[dict[str, Any]]:
    """List an iteration's exports, each with a new link."""
    made = [*(f"ONNX.{flavor or ''}" for flavor in iteration.export_flavors), *iteration.export_jobs]
    return [
        _show(project, iteration, platform, flavor or None) for platform, flavor in (key.split(".") for key in made)
    ]


def _show(project: Project, iteration: Iteration, platform: str, flavor: str | None) -> dict[str, Any]:
    status = _status(_job_of(iteration, platform, flavor)) if platform in _FORMATS else "Done"
    name = ".".join(filter(None, ("model", platform, flavor, "zip")))
    link = links.sign(project, "exports", iteration.id, name) if status == "Done" else None
    return {
        "platform": platform,
        "status": status,
        "downloadUri": link,
        "flavor": flavor,
        "newerVersionAvailable": False,
    }


def _job_of(iteration: Iteration, platform: str, flavor: str | None) -> Job | None:
    return backend().records.find(Job, iteration.export_jobs[f"{platform}.{flavor or ''}"])


def _status(job: Job | None) -> str:
    return "Exporting" if job and job.status not in FINAL else "Done" if job and job.result else "Failed"


def _channels(iteration: Iteration, platform: str) -> str:
    """Microsoft's samples send TensorFlow Lite RGB in the domain S1, and BGR in the others."""
    is_rgb = platform == "CoreML" or (platform == "TensorFlow" and "S1" in DOMAINS[iteration.domain].name)
    return "rgb" if is_rgb else "bgr"


def _serve_zip(project: Project, iteration_id: str, name: str) -> Response:
    from .onnx_file import SIDE, describe  # the onnx package is slow to import, and most API processes never need it

    iteration, (platform, *flavors) = records.get_iteration(project, iteration_id), name.split(".")[1:-1]
    flavor = flavors[0] if flavors else None
    model, file = trained_model(iteration), tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    with _building, tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(file, "w") as archive:
        path, digest = (
            _model_file(iteration, model, platform, flavor, Path(folder)),
            hashlib.sha1(usedforsecurity=False),
        )
        for part in sorted(one for one in [path, *path.rglob("*")] if one.is_file()):
            archive.write(part, part.relative_to(folder))
            digest.update(part.read_bytes())
        tags = tags_of(project, iteration, model.classes)
        archive.writestr("labels.txt", "\n".join(tag.name for tag in tags.values()))
        side = model.preprocessing.image_size if platform in _FORMATS else SIDE
        properties = describe(model, side, _channels(iteration, platform))
        archive.writestr("metadata_properties.json", json.dumps(properties, indent=2))
        manifest = {
            "DomainType": "Classification",
            "Platform": platform,
            "Flavor": flavor,
            "ExporterVersion": "2.0",
            "ExportedDate": now().isoformat(),
            "IterationId": iteration.id,
            "ModelFileName": path.name,
            "LabelFileName": "labels.txt",
            "MetadataPropsFileName": "metadata_properties.json",
            "ModelFileSHA1": digest.hexdigest(),
            "SchemaVersion": "1.0",
        }
        archive.writestr("cvexport.manifest", json.dumps(manifest, indent=2))
    size = file.tell()
    file.seek(0)
    response = send_file(file, "application/zip", as_attachment=True, download_name=name)
    response.content_length = size
    return response


def _model_file(iteration: Iteration, model: Model, platform: str, flavor: str | None, folder: Path) -> Path:
    """Put the model's file in the folder. That of Core ML is a folder itself."""
    from .onnx_file import wrap

    if platform not in _FORMATS:
        path = download(backend().storage, artifacts.named(model.files, ONNX), folder)
        path.write_bytes(wrap(path, model, flavor))
        return path
    if not ((job := _job_of(iteration, platform, flavor)) and job.files):
        raise Refusal("NotFound", "The export's job has been deleted. Export the iteration again.")
    if (path := download(backend().storage, job.files[0], folder)).name == TFLITE:
        return path
    shutil.unpack_archive(path, folder)
    return folder / Path(MLPACKAGE).stem


links.TARGETS["exports"] = _serve_zip
