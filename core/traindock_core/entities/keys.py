from dataclasses import dataclass

from .base import Record


@dataclass(frozen=True, kw_only=True)
class Key(Record):
    """An API key. Revoking it is deleting it."""

    noun = "key"
    id_prefix = "key"

    name: str
    sha256: str
    read_only: bool
