"""Split a multipart form into its parts."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import request
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData


class Part(NamedTuple):
    """One field or file of a form."""

    name: str
    content: bytes
    filename: str | None = None


def read_parts(body: bytes) -> Iterator[Part]:
    """Yield the parts of the request's body. Raise `ValueError` if it is malformed.

    Flask's own parser would decode a part as text if it has no file name, which is how many SDKs send bytes.
    """
    decoder = MultipartDecoder(request.mimetype_params.get("boundary", "").encode())
    decoder.receive_data(body)
    decoder.receive_data(None)
    while not isinstance(event := decoder.next_event(), Epilogue | NeedData):
        if isinstance(event, Field | File):
            header, chunks = event, []
        elif isinstance(event, Data):
            chunks.append(event.data)
            if not event.more_data:
                yield Part(header.name or "", b"".join(chunks), getattr(header, "filename", None))
