from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="EndpointRequest")


@_attrs_define
class EndpointRequest:
    """
    Attributes:
        model (str | Unset): The id of the model to point at. It may be left out to change only the origins.
        origins (list[str] | Unset): The sites whose pages may call it. If left out, they stay as they are.
    """

    model: str | Unset = UNSET
    origins: list[str] | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        model = self.model

        origins: list[str] | Unset = UNSET
        if not isinstance(self.origins, Unset):
            origins = self.origins

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if model is not UNSET:
            field_dict["model"] = model
        if origins is not UNSET:
            field_dict["origins"] = origins

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        model = d.pop("model", UNSET)

        origins = cast(list[str], d.pop("origins", UNSET))

        endpoint_request = cls(
            model=model,
            origins=origins,
        )

        return endpoint_request
