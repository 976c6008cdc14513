from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Speed")


@_attrs_define(repr=False)
class Speed(Showable):
    """
    Attributes:
        training_gflops (float): In training steps of a small network. `auto` prefers the highest.
        matrix_tflops (float):
    """

    training_gflops: float
    matrix_tflops: float

    def to_dict(self) -> dict[str, Any]:
        training_gflops = self.training_gflops

        matrix_tflops = self.matrix_tflops

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "training_gflops": training_gflops,
                "matrix_tflops": matrix_tflops,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        training_gflops = d.pop("training_gflops")

        matrix_tflops = d.pop("matrix_tflops")

        speed = cls(
            training_gflops=training_gflops,
            matrix_tflops=matrix_tflops,
        )

        return speed
