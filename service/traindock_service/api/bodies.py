"""Streaming large bodies in and out."""

import hashlib

from flask import Response, redirect, request
from werkzeug.exceptions import RequestedRangeNotSatisfiable
from werkzeug.wrappers import Response as BaseResponse

from traindock_core.entities import StoredFile
from traindock_core.errors import Invalid
from traindock_core.store.storage.transfer import read_pieces

from .context import backend


class RawBody:
    """The request's body. gunicorn shows a dropped connection as an early end, which this makes an error."""

    def __init__(self, *, takes_forms: bool = False) -> None:
        if request.mimetype == "multipart/form-data" and not takes_forms:
            raise Invalid("form_upload", "Send the file itself as the body, not a form: `curl -X POST -T FILE`.")
        self._stream = request.stream
        self._expected = request.content_length
        self._received = 0

    def read(self, size: int, /) -> bytes:
        try:
            chunk = self._stream.read(size)
        except OSError:
            raise self._cut_off() from None
        self._received += len(chunk)
        if not chunk and self._received < (self._expected or 0):
            raise self._cut_off()
        if not self._received:
            raise Invalid("empty_body", "The file is empty, or the request has no body. Send the file as the body.")
        return chunk

    def _cut_off(self) -> Invalid:
        return Invalid("upload_cut_off", f"The upload broke off after {self._received} bytes.")


def send_content(name: str, content: bytes) -> BaseResponse:
    """Send a small file that is not stored, with the headers and the ranges of one that is."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    response = Response(content, headers=headers, mimetype="application/octet-stream")
    response.set_etag(hashlib.sha256(content).hexdigest())
    return response.make_conditional(request, accept_ranges=True, complete_length=len(content))


def send_file(file: StoredFile) -> BaseResponse:
    storage = backend().storage
    if not file.pieces and (url := storage.download_url(file.key, file.name)):
        return redirect(url, 307)
    start, stop, status = 0, file.size, 200
    headers = {
        "Accept-Ranges": "bytes",
        "ETag": f'"{file.sha256}"',
        "Content-Disposition": f'attachment; filename="{file.name}"',
    }
    wanted = None if file.pieces else request.range
    unchanged = request.headers.get("If-Range", headers["ETag"]) == headers["ETag"]
    if wanted and wanted.units == "bytes" and len(wanted.ranges) == 1 and unchanged:
        longer_than_the_file = wanted.ranges[0][0] < -file.size
        if (span := (0, file.size) if longer_than_the_file else wanted.range_for_length(file.size)) is None:
            raise RequestedRangeNotSatisfiable(file.size)
        (start, stop), status = span, 206
        headers["Content-Range"] = f"bytes {start}-{stop - 1}/{file.size}"
    headers["Content-Length"] = str(stop - start)
    chunks = read_pieces(storage, file) if file.pieces else storage.read(file.key, start, stop)
    return Response(chunks, status, headers, mimetype="application/octet-stream")
