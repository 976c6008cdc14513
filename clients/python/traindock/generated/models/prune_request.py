from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

T = TypeVar("T", bound="PruneRequest")


@_attrs_define(repr=False)
class PruneRequest(Showable):
    """
    Attributes:
        keep (int): Models to keep of each line of dataset versions, origin and precision.
        dry_run (bool | Unset): Only list them. Default true.
        ids (list[str] | Unset): Delete no model but these, such as a dry run listed.
    """

    keep: int
    dry_run: bool | Unset = UNSET
    ids: list[str] | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        keep = self.keep

        dry_run = self.dry_run

        ids: list[str] | Unset = UNSET
        if not isinstance(self.ids, Unset):
            ids = self.ids

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "keep": keep,
            }
        )
        if dry_run is not UNSET:
            field_dict["dry_run"] = dry_run
        if ids is not UNSET:
            field_dict["ids"] = ids

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        keep = d.pop("keep")

        dry_run = d.pop("dry_run", UNSET)

        ids = cast(list[str], d.pop("ids", UNSET))

        prune_request = cls(
            keep=keep,
            dry_run=dry_run,
            ids=ids,
        )

        return prune_request
