from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="FileRole")


@_attrs_define(repr=False)
class FileRole(Showable):
    """
    Attributes:
        role (str): images, labels, splits, names, groups or set_aside.
        where (str): The files, or their folders.
        files (int):
        detail (str): How they were read, or why they were set aside.
    """

    role: str
    where: str
    files: int
    detail: str

    def to_dict(self) -> dict[str, Any]:
        role = self.role

        where = self.where

        files = self.files

        detail = self.detail

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "role": role,
                "where": where,
                "files": files,
                "detail": detail,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        role = d.pop("role")

        where = d.pop("where")

        files = d.pop("files")

        detail = d.pop("detail")

        file_role = cls(
            role=role,
            where=where,
            files=files,
            detail=detail,
        )

        return file_role
