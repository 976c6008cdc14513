"""Define the record in which an adapter for another service's API keeps what Traindock has no record for."""

from dataclasses import dataclass
from typing import Any

from .base import Record, StoredFile


@dataclass(frozen=True, kw_only=True)
class AdapterRecord(Record):
    """Only its adapter reads `data`. Traindock stores it, counts its file, and deletes it with its parent."""

    noun = "adapter_record"
    id_prefix = "ar"

    data: dict[str, Any]
    parent: str | None = None  # another such record
    index_names: tuple[str, ...] = ()  # no second record of the project may be created with the first
    file: StoredFile | None = None  # of an older release. An inbox that the parent owns has taken it over

    def _indexes(self) -> set[str]:
        return {*self.index_names, *([f"parent:{self.parent}"] if self.parent else [])}

    @property
    def unique_index(self) -> str | None:
        """Return the first of its indexes."""
        return self.index_names[0] if self.index_names else None
