from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

T = TypeVar("T", bound="ClassCounts")


@_attrs_define
class ClassCounts:
    """
    Attributes:
        label (str):
        train (int):
        validation (int):
        test (int):
    """

    label: str
    train: int
    validation: int
    test: int

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        train = self.train

        validation = self.validation

        test = self.test

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "train": train,
                "validation": validation,
                "test": test,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        label = d.pop("label")

        train = d.pop("train")

        validation = d.pop("validation")

        test = d.pop("test")

        class_counts = cls(
            label=label,
            train=train,
            validation=validation,
            test=test,
        )

        return class_counts
