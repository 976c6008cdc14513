from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="SweepBest")


@_attrs_define(repr=False)
class SweepBest(Showable):
    """
    Attributes:
        job (str):
        model (None | str): Null until the sweep has succeeded.
    """

    job: str
    model: None | str

    def to_dict(self) -> dict[str, Any]:
        job = self.job

        model: None | str
        model = self.model

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "job": job,
                "model": model,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        job = d.pop("job")

        def _parse_model(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        model = _parse_model(d.pop("model"))

        sweep_best = cls(
            job=job,
            model=model,
        )

        return sweep_best
