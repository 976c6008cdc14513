from dataclasses import dataclass

from .base import Record


@dataclass(frozen=True, kw_only=True)
class Row:
    """What a row runs on, as its worker described it when the comparison was made."""

    job: str
    worker: str
    device: str
    device_name: str
    runtime: str
    precision: str


@dataclass(frozen=True, kw_only=True)
class Comparison(Record):
    """Each row is a job. They are made with it, and deleted with it."""

    noun = "comparison"
    id_prefix = "cmp"

    rows: tuple[Row, ...]
