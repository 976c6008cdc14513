from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="PrunedModel")


@_attrs_define(repr=False)
class PrunedModel(Showable):
    """
    Attributes:
        id (str):
        name (None | str):
        bytes_ (int):
        spared (None | str): Why it stays all the same.
    """

    id: str
    name: None | str
    bytes_: int
    spared: None | str

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        name: None | str
        name = self.name

        bytes_ = self.bytes_

        spared: None | str
        spared = self.spared

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "name": name,
                "bytes": bytes_,
                "spared": spared,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        def _parse_name(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        name = _parse_name(d.pop("name"))

        bytes_ = d.pop("bytes")

        def _parse_spared(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        spared = _parse_spared(d.pop("spared"))

        pruned_model = cls(
            id=id,
            name=name,
            bytes_=bytes_,
            spared=spared,
        )

        return pruned_model

    bytes = property(lambda self: self.bytes_)
