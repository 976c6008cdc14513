"""Sign and serve links to images and exports. They need no key, and expire."""

import hmac
import re
import time
from collections.abc import Callable

from flask import Response, g, request

from traindock_core.entities import AdapterRecord
from traindock_core.errors import NotFound
from traindock_core.images import Undecodable

from ..api.context import backend, service
from ..inboxes.images import original
from ..operations import images
from .errors import Refusal
from .project_inbox import with_inbox
from .records import PROJECTS, Image, Project
from .serving import routes

LINK_SECONDS = 24 * 3600
_SIDES = {"thumbnail": 256, "resized": 1024}
_MEDIA_TYPES = {"JPEG": "image/jpeg", "MPO": "image/jpeg", "PNG": "image/png", "GIF": "image/gif", "BMP": "image/bmp"}

# What a link can lead to, by its first part. Each takes the project, and the link's other parts.
TARGETS: dict[str, Callable[..., Response]] = {}


def sign(project: Project, *parts: str) -> str:
    """Return the whole URL of a target, as this request's client reaches the service."""
    path, expires = "/".join([project.record.id, *parts]), str(int(time.time()) + LINK_SECONDS)
    scheme = "https" if request.headers.get("X-Forwarded-Proto", request.scheme).startswith("https") else "http"
    prefix = request.headers.get("X-Forwarded-Prefix", request.root_path).rstrip("/")
    root = f"{scheme}://{request.host}{prefix if re.fullmatch('(/[A-Za-z0-9._~-]+)*', prefix) else ''}"
    return f"{root}/customvision/links/{path}?expires={expires}&signature={_signature(project, path, expires)}"


def image_link(project: Project, place: str, form: str) -> str:
    """Return a link to an image's `original`, `resized` or `thumbnail`. `place` is its record, or DATASET.NUMBER."""
    return sign(project, "images", place, form)


@routes.get("/links/<path:path>")
def follow(path: str) -> Response:
    """Serve a link that is signed and has not expired."""
    record_id, *parts = path.split("/")
    expires, record = request.args.get("expires", ""), service().backend.records.find(AdapterRecord, record_id)
    project = Project.of(record) if record and PROJECTS in record.index_names else None
    given = request.args.get("signature", "").encode()
    if not project or not hmac.compare_digest(given, _signature(project, path, expires).encode()):
        raise Refusal(
            "ForbiddenInvalid", "This link is not one that the service gave, or its project has been deleted."
        )
    if int(expires) < time.time():
        raise Refusal(
            "ForbiddenInvalid", "This link has expired. Ask for the image or the export again, for a new one."
        )
    service().throttle.admit(record_id)
    g.backend = service().backend.for_project(project.record.project)
    response = TARGETS[parts[0]](project, *parts[1:])
    response.headers["Cache-Control"] = "private"
    return response


def _signature(project: Project, path: str, expires: str) -> str:
    return hmac.new(project.secret.encode(), f"{expires}\n{path}".encode(errors="replace"), "sha256").hexdigest()


def _serve_image(project: Project, place: str, form: str) -> Response:
    dataset, dot, number = place.partition(".")
    try:
        if dot:
            content = b"".join(images.original(backend(), dataset, int(number)))
            format = images.inspect(content)[0]
        else:
            image = Image.of(backend().records.get(AdapterRecord, place))
            content, format = original(backend(), with_inbox(project).inbox, image.sha256), image.format
        if form in _SIDES:
            content, format = images.shrink([content], _SIDES[form]), "JPEG"
    except (NotFound, Undecodable):
        raise Refusal("NotFoundImage", "The image has been deleted.") from None
    return Response(content, mimetype=_MEDIA_TYPES.get(format, "application/octet-stream"))


TARGETS["images"] = _serve_image
