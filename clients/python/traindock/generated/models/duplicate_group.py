from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.duplicate_file import DuplicateFile


T = TypeVar("T", bound="DuplicateGroup")


@_attrs_define(repr=False)
class DuplicateGroup(Showable):
    """
    Attributes:
        kind (str): exact, if all are the same bytes, or near.
        in_two_splits (bool):
        under_two_labels (bool): Or with different boxes.
        count (int):
        files (list[DuplicateFile]): The first 20.
    """

    kind: str
    in_two_splits: bool
    under_two_labels: bool
    count: int
    files: list[DuplicateFile]

    def to_dict(self) -> dict[str, Any]:
        kind = self.kind

        in_two_splits = self.in_two_splits

        under_two_labels = self.under_two_labels

        count = self.count

        files = []
        for files_item_data in self.files:
            files_item = files_item_data.to_dict()
            files.append(files_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "kind": kind,
                "in_two_splits": in_two_splits,
                "under_two_labels": under_two_labels,
                "count": count,
                "files": files,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.duplicate_file import DuplicateFile  # noqa: PLC0415

        d = dict(src_dict)
        kind = d.pop("kind")

        in_two_splits = d.pop("in_two_splits")

        under_two_labels = d.pop("under_two_labels")

        count = d.pop("count")

        files = []
        _files = d.pop("files")
        for files_item_data in _files:
            files_item = DuplicateFile.from_dict(files_item_data)

            files.append(files_item)

        duplicate_group = cls(
            kind=kind,
            in_two_splits=in_two_splits,
            under_two_labels=under_two_labels,
            count=count,
            files=files,
        )

        return duplicate_group
