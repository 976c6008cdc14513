"""Define the record of a comparison, which times one workload on several devices, runtimes and precisions."""

from dataclasses import dataclass

from .base import Record


@dataclass(frozen=True, kw_only=True)
class Row:
    """A row names one job of a comparison and its worker, as that worker was when the comparison was created."""

    job: str
    worker: str
    device: str
    device_name: str
    runtime: str
    precision: str


@dataclass(frozen=True, kw_only=True)
class Comparison(Record):
    """A comparison has one job for each row. The jobs are created with it and deleted with it."""

    noun = "comparison"
    id_prefix = "cmp"

    rows: tuple[Row, ...]
