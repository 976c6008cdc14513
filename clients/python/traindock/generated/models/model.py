from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.agreement import Agreement
    from ..models.preprocessing import Preprocessing


T = TypeVar("T", bound="Model")


@_attrs_define
class Model:
    """
    Attributes:
        id (str):
        name (None | str):
        origin (str): trained, optimized, uploaded or pretrained.
        backbone (None | str): Null for an upload that is none of the listed ones.
        classes (list[str]): In the order of its outputs.
        image_size (int):
        preprocessing (Preprocessing):
        engine (str): onnxruntime or openvino.
        precision (str):
        size (int): Of the files that its engine loads, in bytes.
        temperature (float | None): Which calibrates its probabilities. Null if it has had no validation split.
        agreement (Agreement | None): With the model that it was exported from.
        top1 (float | None):
        split (None | str): Where top1 was measured.
        job (str): The job that made it, which may since have been deleted.
        dataset (None | str):
        parent (None | str): The model that it was continued or optimized from.
        created_at (datetime.datetime):
    """

    id: str
    name: None | str
    origin: str
    backbone: None | str
    classes: list[str]
    image_size: int
    preprocessing: Preprocessing
    engine: str
    precision: str
    size: int
    temperature: float | None
    agreement: Agreement | None
    top1: float | None
    split: None | str
    job: str
    dataset: None | str
    parent: None | str
    created_at: datetime.datetime

    def to_dict(self) -> dict[str, Any]:
        from ..models.agreement import Agreement  # noqa: PLC0415

        id = self.id

        name: None | str
        name = self.name

        origin = self.origin

        backbone: None | str
        backbone = self.backbone

        classes = self.classes

        image_size = self.image_size

        preprocessing = self.preprocessing.to_dict()

        engine = self.engine

        precision = self.precision

        size = self.size

        temperature: float | None
        temperature = self.temperature

        agreement: dict[str, Any] | None
        if isinstance(self.agreement, Agreement):
            agreement = self.agreement.to_dict()
        else:
            agreement = self.agreement

        top1: float | None
        top1 = self.top1

        split: None | str
        split = self.split

        job = self.job

        dataset: None | str
        dataset = self.dataset

        parent: None | str
        parent = self.parent

        created_at = self.created_at.isoformat()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "name": name,
                "origin": origin,
                "backbone": backbone,
                "classes": classes,
                "image_size": image_size,
                "preprocessing": preprocessing,
                "engine": engine,
                "precision": precision,
                "size": size,
                "temperature": temperature,
                "agreement": agreement,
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
        from ..models.agreement import Agreement  # noqa: PLC0415
        from ..models.preprocessing import Preprocessing  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        def _parse_name(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        name = _parse_name(d.pop("name"))

        origin = d.pop("origin")

        def _parse_backbone(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        backbone = _parse_backbone(d.pop("backbone"))

        classes = cast(list[str], d.pop("classes"))

        image_size = d.pop("image_size")

        preprocessing = Preprocessing.from_dict(d.pop("preprocessing"))

        engine = d.pop("engine")

        precision = d.pop("precision")

        size = d.pop("size")

        def _parse_temperature(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        temperature = _parse_temperature(d.pop("temperature"))

        def _parse_agreement(data: object) -> Agreement | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                agreement_type_0 = Agreement.from_dict(data)

                return agreement_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Agreement | None, data)

        agreement = _parse_agreement(d.pop("agreement"))

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

        def _parse_split(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        split = _parse_split(d.pop("split"))

        job = d.pop("job")

        def _parse_dataset(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        dataset = _parse_dataset(d.pop("dataset"))

        def _parse_parent(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        parent = _parse_parent(d.pop("parent"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        model = cls(
            id=id,
            name=name,
            origin=origin,
            backbone=backbone,
            classes=classes,
            image_size=image_size,
            preprocessing=preprocessing,
            engine=engine,
            precision=precision,
            size=size,
            temperature=temperature,
            agreement=agreement,
            top1=top1,
            split=split,
            job=job,
            dataset=dataset,
            parent=parent,
            created_at=created_at,
        )

        return model
