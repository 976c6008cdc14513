from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="DatasetImport")


@_attrs_define
class DatasetImport:
    """
    Attributes:
        source (str): A built-in dataset's name.
        name (str | Unset): For people. It need not be unique.
        validation_fraction (float | Unset): The share of each class to validate on, where the dataset has no validation
            split.
        seed (int | Unset): Chooses the validation images. Default 0.
    """

    source: str
    name: str | Unset = UNSET
    validation_fraction: float | Unset = UNSET
    seed: int | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        source = self.source

        name = self.name

        validation_fraction = self.validation_fraction

        seed = self.seed

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "source": source,
            }
        )
        if name is not UNSET:
            field_dict["name"] = name
        if validation_fraction is not UNSET:
            field_dict["validation_fraction"] = validation_fraction
        if seed is not UNSET:
            field_dict["seed"] = seed

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        source = d.pop("source")

        name = d.pop("name", UNSET)

        validation_fraction = d.pop("validation_fraction", UNSET)

        seed = d.pop("seed", UNSET)

        dataset_import = cls(
            source=source,
            name=name,
            validation_fraction=validation_fraction,
            seed=seed,
        )

        return dataset_import
