"""Define the record of an API key."""

from dataclasses import dataclass

from .base import Record


@dataclass(frozen=True, kw_only=True)
class Key(Record):
    """An API key is stored only as its hash. Deleting the record revokes the key."""

    noun = "key"
    id_prefix = "key"

    name: str
    sha256: str
    read_only: bool
    endpoint: str | None = None  # the name of the only one that a predict-only key may call
