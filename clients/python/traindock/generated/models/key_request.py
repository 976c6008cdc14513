from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.key_request_role import KeyRequestRole, check_key_request_role
from ..types import UNSET, Unset

T = TypeVar("T", bound="KeyRequest")


@_attrs_define(repr=False)
class KeyRequest(Showable):
    """
    Attributes:
        name (str): Who or what it is for. The audit shows it.
        role (KeyRequestRole | Unset): What it may do. Default read_write.
        endpoint (str | Unset): The name of the one endpoint that a predict_only key may call.
    """

    name: str
    role: KeyRequestRole | Unset = UNSET
    endpoint: str | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        role: str | Unset = UNSET
        if not isinstance(self.role, Unset):
            role = self.role

        endpoint = self.endpoint

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
            }
        )
        if role is not UNSET:
            field_dict["role"] = role
        if endpoint is not UNSET:
            field_dict["endpoint"] = endpoint

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        _role = d.pop("role", UNSET)
        role: KeyRequestRole | Unset
        if isinstance(_role, Unset):
            role = UNSET
        else:
            role = check_key_request_role(_role)

        endpoint = d.pop("endpoint", UNSET)

        key_request = cls(
            name=name,
            role=role,
            endpoint=endpoint,
        )

        return key_request
