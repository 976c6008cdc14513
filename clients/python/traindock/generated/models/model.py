from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="Model")


@_attrs_define
class Model:
    """
    Attributes:
        id (str):
        backbone (str):
        classes (list[str]): In the order of its outputs.
        image_size (int):
        top1 (float):
        split (str): Where top1 was measured.
        job (str): The job that made it, which may since have been deleted.
        dataset (str):
        parent (None | str): The model that it was continued from.
        created_at (datetime.datetime):
    """

    id: str
    backbone: str
    classes: list[str]
    image_size: int
    top1: float
    split: str
    job: str
    dataset: str
    parent: None | str
    created_at: datetime.datetime

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        backbone = self.backbone

        classes = self.classes

        image_size = self.image_size

        top1 = self.top1

        split = self.split

        job = self.job

        dataset = self.dataset

        parent: None | str
        parent = self.parent

        created_at = self.created_at.isoformat()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "backbone": backbone,
                "classes": classes,
                "image_size": image_size,
                "top1": top1,
                "split": split,
                "job": job,
                "dataset": dataset,
                "parent": parent,
                "created_at": created_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        backbone = d.pop("backbone")

        classes = cast(list[str], d.pop("classes"))

        image_size = d.pop("image_size")

        top1 = d.pop("top1")

        split = d.pop("split")

        job = d.pop("job")

        dataset = d.pop("dataset")

        def _parse_parent(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        parent = _parse_parent(d.pop("parent"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        model = cls(
            id=id,
            backbone=backbone,
            classes=classes,
            image_size=image_size,
            top1=top1,
            split=split,
            job=job,
            dataset=dataset,
            parent=parent,
            created_at=created_at,
        )

        return model
