from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.pruned_model import PrunedModel


T = TypeVar("T", bound="Pruning")


@_attrs_define(repr=False)
class Pruning(Showable):
    """
    Attributes:
        dry_run (bool): If true, nothing was deleted.
        models (list[PrunedModel]): Newest first.
        bytes_ (int): Of those that are not spared.
    """

    dry_run: bool
    models: list[PrunedModel]
    bytes_: int

    def to_dict(self) -> dict[str, Any]:
        dry_run = self.dry_run

        models = []
        for models_item_data in self.models:
            models_item = models_item_data.to_dict()
            models.append(models_item)

        bytes_ = self.bytes_

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dry_run": dry_run,
                "models": models,
                "bytes": bytes_,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.pruned_model import PrunedModel  # noqa: PLC0415

        d = dict(src_dict)
        dry_run = d.pop("dry_run")

        models = []
        _models = d.pop("models")
        for models_item_data in _models:
            models_item = PrunedModel.from_dict(models_item_data)

            models.append(models_item)

        bytes_ = d.pop("bytes")

        pruning = cls(
            dry_run=dry_run,
            models=models,
            bytes_=bytes_,
        )

        return pruning

    bytes = property(lambda self: self.bytes_)
