"""Encode messages for the pipe between a child and its parent. Each is one line: its class name, then JSON."""

from typing import Any, get_args

import msgspec

from ..store.codec import decode_as
from .messages import ENDINGS, Ending, Finished, Report

STOP_LINE = b'"stop"\n'  # from the parent, which otherwise sends only handlers' paths and orders
FORK_ENDED_LINE = b"\0the fork has ended\n"  # on standard error, after all that the fork printed
_TYPES: dict[str, Any] = {kind.__name__: kind for kind in (*get_args(Report), *ENDINGS)}


def encode_message(message: Report | Ending[Any]) -> bytes:
    """Return the message as one line."""
    return type(message).__name__.encode() + b" " + msgspec.json.encode(message) + b"\n"


def is_ending(line: bytes) -> bool:
    """Return whether the line is a child's last message."""
    return _TYPES[line.partition(b" ")[0].decode()] in ENDINGS


def decode_message(line: bytes, returns: Any) -> Report | Ending[Any]:
    """Return the message in a line. `returns` is the type of the handler's result."""
    name, _, body = line.partition(b" ")
    kind = _TYPES[name.decode()]
    whole: Any = kind[returns] if kind is Finished else kind
    message: Report | Ending[Any] = decode_as(whole, body)
    return message
