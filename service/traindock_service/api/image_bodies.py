"""Take the image out of a prediction's body: the file itself, a form, base64, a data URL or JSON."""

import base64
import binascii
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from json import detect_encoding

import msgspec
from flask import request

from traindock_core.errors import Invalid
from traindock_core.images import has_image_signature

from ..operations.predictions import image_too_large
from .bodies import RawBody
from .context import BINARY
from .multipart import Part, read_parts
from .schemas.endpoints import EndpointPredictionQuery

_IMAGE_FIELDS = ("image", "file", "data", "base64", "url")
_OPTIONS = tuple(EndpointPredictionQuery().fields)
_Json = msgspec.defstruct("_Json", [(name, msgspec.Raw, msgspec.Raw()) for name in (*_IMAGE_FIELDS, *_OPTIONS)])
_GROWTH, _ENVELOPE_BYTES = 1.5, 100_000  # base64 with line breaks or escapes, and a form's headers and other fields
_MOST_FORM_PARTS = 100
_DATA_URL = re.compile(rb"data:[^,]{0,200},", re.IGNORECASE)
_URL = re.compile(rb"[a-z][a-z0-9+.-]{0,20}://", re.IGNORECASE)
_URL_ENCODED_FORM = re.compile(rb"[\w%.-]{1,100}=[^=\s]")
_SEND_ONE = f"Send one image: as the body, as a form's file, or in base64 as the field {', '.join(_IMAGE_FIELDS[:-1])}."

_RED_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
_TEXT = {"type": "string", "description": "The image in base64, or as a data URL."}
_FILE = {"type": "string", "format": "binary", "description": "The field may have any name."}
IMAGE_BODY = {
    "required": True,
    "content": {
        **BINARY,
        "multipart/form-data": {"schema": {"type": "object", "properties": {"image": _FILE}}},
        "application/x-www-form-urlencoded": {"schema": {"type": "object", "properties": {"image": _TEXT}}},
        "application/json": {
            "schema": {"type": "object", "properties": dict.fromkeys(_IMAGE_FIELDS[:-1], _TEXT)},
            "example": {"image": _RED_PIXEL},
        },
        "text/plain": {"schema": _TEXT},
    },
}


def read_image(most_mb: float) -> bytes:
    """Return the bytes of the request's image. The content decides, as curl and browsers name any body a form."""
    stream, content = RawBody(takes_forms=True), bytearray()
    while chunk := stream.read(1 << 20):
        content += chunk
        if len(content) > most_mb * 1e6 * _GROWTH + _ENVELOPE_BYTES:
            raise image_too_large(most_mb)
    if _is_image(body := bytes(content)):
        return body
    if request.mimetype == "multipart/form-data":
        return _only_image(read_parts(body), "form")
    text = body.decode(detect_encoding(body), "replace").strip().encode()  # Windows writes a BOM, and often UTF-16
    if text[:1] in (b"{", b"[", b'"'):
        return _only_image(_json_fields(text), "JSON")
    if _URL_ENCODED_FORM.match(text):
        return _only_image(_url_encoded_fields(text), "form")
    return _from_text(text) or body


def _only_image(fields: Iterable[Part], where: str) -> bytes:
    """Return the one image among some fields. The others may say anything, such as the file's name."""
    try:
        parts = list(islice(fields, _MOST_FORM_PARTS + 1))
    except ValueError:
        raise Invalid("bad_image", "The form is malformed. Let your HTTP library set Content-Type.") from None
    if len(parts) > _MOST_FORM_PARTS:
        raise Invalid("bad_image", f"The form has over {_MOST_FORM_PARTS} parts.")
    images, causes = [], []
    for name, content, _ in parts:
        if name in _OPTIONS:
            raise Invalid("invalid_request", f"{name}: Give it in the query, and not in the body.", field=name)
        try:
            if image := content if _is_image(content) else _from_text(content):
                images.append(image)
            elif name in _IMAGE_FIELDS:
                causes.append(f"Its field {name[:100]} is not an image in a known format, nor one in base64. ")
        except Invalid as error:
            causes.append(f"{error.message} ")
    images = images or [part.content for part in parts if part.filename and part.content]  # for the decoder to judge
    if len(images) != 1:
        cause = causes[0] if causes and not images else ""
        raise Invalid("bad_image", f"The {where} has {len(images) or 'no'} images. {cause}{_SEND_ONE}")
    return images[0]


def _json_fields(body: bytes) -> Iterator[Part]:
    try:
        document = msgspec.json.decode(body, type=_Json | str)
        if isinstance(document, str):
            yield Part("image", document.encode())
            return
        for name, raw in msgspec.structs.asdict(document).items():
            if raw and (text := name if name in _OPTIONS else msgspec.json.decode(raw, type=str | None)):
                yield Part(name, text.encode())
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Invalid("bad_image", f"The body's JSON cannot be used: {error}. {_SEND_ONE}") from None


def _url_encoded_fields(body: bytes) -> Iterator[Part]:
    """A plus stays a plus, as `curl -d` does not escape those of base64."""
    for field in body.split(b"&", _MOST_FORM_PARTS):
        name, _, value = field.partition(b"=")
        yield Part(name.decode(), _unescaped(value))


def _from_text(content: bytes) -> bytes | None:
    """Return the image in base64 or in a data URL, or None if the text is neither. Refuse any other URL."""
    text = content.strip().strip(b'"')
    if _URL.match(text):
        raise Invalid("bad_image", "That is a URL, and Traindock fetches none. Send the image's bytes.")
    if prefix := _DATA_URL.match(text):
        text = _unescaped(text[prefix.end() :])
    letters = text.translate(bytes.maketrans(b"-_", b"+/"), b" \t\r\n=")
    try:
        image = base64.b64decode(letters + b"=" * (-len(letters) % 4), validate=True)
    except binascii.Error:
        if prefix:
            raise Invalid("bad_image", "The data URL's base64 is damaged.") from None
        return None
    return image if _is_image(image) else None


def _unescaped(text: bytes) -> bytes:
    """Undo the percent-encoding of base64 or a data URL. `urllib` would take 50 bytes of memory for each escape."""
    for letter in b"+/=:;,\r\n" if b"%" in text else b"":
        text = text.replace(b"%%%02X" % letter, bytes([letter])).replace(b"%%%02x" % letter, bytes([letter]))
    return text


def _is_image(content: bytes) -> bool:
    return has_image_signature(content[:64])
