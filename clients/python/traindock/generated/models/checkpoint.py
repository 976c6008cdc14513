from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Checkpoint")


@_attrs_define(repr=False)
class Checkpoint(Showable):
    """
    Attributes:
        step (int):
        created_at (datetime.datetime):
    """

    step: int
    created_at: datetime.datetime

    def to_dict(self) -> dict[str, Any]:
        step = self.step

        created_at = self.created_at.isoformat()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "step": step,
                "created_at": created_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        step = d.pop("step")

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        checkpoint = cls(
            step=step,
            created_at=created_at,
        )

        return checkpoint
