"""Take the image out of a prediction's body: the file itself, a multipart form, base64, a data URL or JSON."""

import base64
import binascii
import re
from io import BytesIO

import msgspec
from flask import request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import MultiPartParser

from traindock_core.errors import Invalid
from traindock_core.images import has_image_signature

from ..operations.predictions import image_too_large
from .bodies import RawBody
from .schemas.models import PredictionQuery

_IMAGE_FIELDS = ("image", "file", "data", "base64", "url")
_OPTIONS = tuple(PredictionQuery().fields)
_Json = msgspec.defstruct("_Json", [(name, msgspec.Raw, msgspec.Raw()) for name in (*_IMAGE_FIELDS, *_OPTIONS)])
_GROWTH, _ENVELOPE_BYTES = 1.4, 100_000  # base64 with line breaks, and a form's headers and other fields
_MOST_FORM_PARTS = 100
_DATA_URL = re.compile(rb"data:[^,]{0,200};base64,", re.IGNORECASE)
_URL = re.compile(rb"[a-z][a-z0-9+.-]{0,20}://", re.IGNORECASE)
_SEND_ONE = f"Send one image: as the body, as a form's file, or in base64 as the field {', '.join(_IMAGE_FIELDS[:-1])}."


def read_image(most_mb: float) -> bytes:
    """Return the bytes of the request's image. A body in no known form is returned as it is."""
    body, content = RawBody(takes_forms=True), bytearray()
    while chunk := body.read(1 << 20):
        content += chunk
        if len(content) > most_mb * 1e6 * _GROWTH + _ENVELOPE_BYTES:
            raise image_too_large(most_mb)
    image = bytes(content)
    # The content decides, as curl and browsers name any body a form or plain text.
    if request.mimetype == "multipart/form-data" and not has_image_signature(image[:64]):
        image = _from_form(image)
    elif image.lstrip()[:1] == b"{":
        image = _from_json(image)
    if not has_image_signature(image[:64]):
        image = _from_text(image)
    return image


def _from_form(body: bytes) -> bytes:
    parser = MultiPartParser(stream_factory=lambda *_, **__: BytesIO(), max_form_parts=_MOST_FORM_PARTS)
    try:
        fields, files = parser.parse(BytesIO(body), request.mimetype_params.get("boundary", "").encode(), len(body))
    except (ValueError, RequestEntityTooLarge):
        message = (
            f"The form is malformed, or has over {_MOST_FORM_PARTS} parts. Let your HTTP library set Content-Type."
        )
        raise Invalid("bad_image", message) from None
    _refuse_options(list(fields))
    images = [content for _, file in files.items(multi=True) if (content := file.read())]
    return _only(images or [text.encode() for name in _IMAGE_FIELDS for text in fields.getlist(name)], "form")


def _from_json(body: bytes) -> bytes:
    try:
        given = {
            name: raw for name, raw in msgspec.structs.asdict(msgspec.json.decode(body, type=_Json)).items() if raw
        }
        _refuse_options(list(given))
        texts = [msgspec.json.decode(raw, type=str | None) for raw in given.values()]
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Invalid("bad_image", f"The body's JSON cannot be used: {error}. {_SEND_ONE}") from None
    return _only([text.encode() for text in texts if text], "JSON")


def _from_text(content: bytes) -> bytes:
    """Return the image in base64 or in a data URL, or else the content as it is."""
    text = content.strip().strip(b'"')
    if _URL.match(text):
        raise Invalid("bad_image", "That is a URL, and Traindock fetches none. Send the image's bytes.")
    prefix = _DATA_URL.match(text)
    letters = text[prefix.end() if prefix else 0 :].translate(bytes.maketrans(b"-_", b"+/"), b" \t\r\n=")
    try:
        return base64.b64decode(letters + b"=" * (-len(letters) % 4), validate=True) or content
    except binascii.Error:
        if prefix:
            raise Invalid("bad_image", "The data URL's base64 is damaged.") from None
        return content


def _only(images: list[bytes], where: str) -> bytes:
    if len(images) != 1:
        raise Invalid("bad_image", f"The {where} has {len(images) or 'no'} images. {_SEND_ONE}")
    return images[0]


def _refuse_options(names: list[str]) -> None:
    if name := next((name for name in names if name in _OPTIONS), None):
        raise Invalid("invalid_request", f"{name}: Give it in the query, and not in the body.", field=name)
