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
_FORMS = {"originalImageUri": "original", "resizedImageUri": "resized", "thumbnailUri": "thumbnail"}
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


def links_to(project: Project, *parts: str) -> dict[str, str]:
    """Return the links to an image in each size, by their fields. `parts` are a target, and the image's place there."""
    return {name: sign(project, *parts, form) for name, form in _FORMS.items()}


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
    """`place` is the image's record, or DATASET.NUMBER."""
    dataset, dot, number = place.partition(".")

    def read() -> tuple[bytes, str | None]:
        if dot:
            return b"".join(images.original(backend(), dataset, int(number))), None
        image = Image.of(backend().records.get(AdapterRecord, place))
        return original(backend(), with_inbox(project).inbox, image.sha256), image.format

    return _in_form(read, form)


def _serve_captured(_: Project, inbox: str, sha256: str, form: str) -> Response:
    return _in_form(lambda: (original(backend(), inbox, sha256), None), form)


def _in_form(read: Callable[[], tuple[bytes, str | None]], form: str) -> Response:
    """`read` returns the image's bytes, and its format if that is known."""
    try:
        content, format = read()
        if form in _SIDES:
            content, format = images.shrink([content], _SIDES[form]), "JPEG"
        format = format or images.inspect(content)[0]
    except (NotFound, Undecodable):
        raise Refusal("NotFoundImage", "The image has been deleted.") from None
    return Response(content, mimetype=_MEDIA_TYPES.get(format, "application/octet-stream"))


TARGETS.update(images=_serve_image, captured=_serve_captured)
