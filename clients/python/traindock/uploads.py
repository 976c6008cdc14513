"""Sending a large source in parts, so that a dropped connection costs one part."""

import hashlib

from .bars import transfer_bar
from .errors import InvalidRequest, UploadInterrupted, UsageError
from .generated.api.uploads import create_upload, get_upload
from .generated.models import Upload, UploadRequest
from .retrying import OUTAGE_SECONDS, TRANSIENT, retrying
from .sources import Source
from .transport import Transport


def send_in_parts(transport: Transport, source: Source, resume: str | None, progress: bool) -> str:
    """Returns the upload's id. With `resume`, parts that the service has, byte for byte, are not sent again."""
    upload: Upload
    if resume:
        upload = transport.call(get_upload.sync, resume)
        if upload.size != source.size:
            raise UsageError(f"{resume} is of {upload.size:,} bytes, and this source of {source.size:,}. Start anew.")
    else:
        upload = transport.call(create_upload.sync, body=UploadRequest(size=source.size))
    arrived = {(part.number, part.sha256) for part in upload.parts}
    try:
        with transfer_bar("Uploading", source.size, shown=progress) as show:
            for number, part in enumerate(source.chunks(upload.part_size), 1):
                if (number, sha256 := hashlib.sha256(part).hexdigest()) not in arrived:
                    _send(transport, f"/v1/uploads/{upload.id}/parts/{number}", part, sha256)
                show(min(source.size, number * upload.part_size))
    except TRANSIENT as error:
        raise UploadInterrupted(upload.id, error) from error
    return upload.id


def _send(transport: Transport, url: str, part: bytes, sha256: str) -> None:
    """Send a part through an outage, and again if it arrives damaged."""
    patiently, until_whole = retrying(seconds=OUTAGE_SECONDS), retrying(times=transport.retries, when=_arrived_damaged)
    headers = {"Content-Type": "application/octet-stream"}
    patiently(until_whole, transport.put, url, params={"sha256": sha256}, content=part, headers=headers)


def _arrived_damaged(error: BaseException) -> bool:
    return isinstance(error, InvalidRequest) and error.code in ("bad_checksum", "upload_cut_off")
