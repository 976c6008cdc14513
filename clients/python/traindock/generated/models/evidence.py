from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="Evidence")


@_attrs_define
class Evidence:
    """
    Attributes:
        dataset (str):
        split (str):
        images (int):
        top1 (float | None): Null with several labels.
        top1_interval (list[float] | None):
        live_model (str):
        live_top1 (float | None): Each model is wrong on an image whose label it does not serve.
        live_top1_interval (list[float] | None):
        verdict (str): better, worse or undecided.
        p_value (float):
        caution (None | str): Set if it is not known what a model trained on, as for an upload.
        mean_average_precision (float | None): With several labels.
        live_mean_average_precision (float | None): A label that it lacks counts as 0.
        warnings (list[str]): What else to know of the new model, and of how the two were scored.
    """

    dataset: str
    split: str
    images: int
    top1: float | None
    top1_interval: list[float] | None
    live_model: str
    live_top1: float | None
    live_top1_interval: list[float] | None
    verdict: str
    p_value: float
    caution: None | str
    mean_average_precision: float | None
    live_mean_average_precision: float | None
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        dataset = self.dataset

        split = self.split

        images = self.images

        top1: float | None
        top1 = self.top1

        top1_interval: list[float] | None
        if isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

        live_model = self.live_model

        live_top1: float | None
        live_top1 = self.live_top1

        live_top1_interval: list[float] | None
        if isinstance(self.live_top1_interval, list):
            live_top1_interval = self.live_top1_interval

        else:
            live_top1_interval = self.live_top1_interval

        verdict = self.verdict

        p_value = self.p_value

        caution: None | str
        caution = self.caution

        mean_average_precision: float | None
        mean_average_precision = self.mean_average_precision

        live_mean_average_precision: float | None
        live_mean_average_precision = self.live_mean_average_precision

        warnings = self.warnings

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dataset": dataset,
                "split": split,
                "images": images,
                "top1": top1,
                "top1_interval": top1_interval,
                "live_model": live_model,
                "live_top1": live_top1,
                "live_top1_interval": live_top1_interval,
                "verdict": verdict,
                "p_value": p_value,
                "caution": caution,
                "mean_average_precision": mean_average_precision,
                "live_mean_average_precision": live_mean_average_precision,
                "warnings": warnings,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        dataset = d.pop("dataset")

        split = d.pop("split")

        images = d.pop("images")

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

        def _parse_top1_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                top1_interval_type_0 = cast(list[float], data)

                return top1_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        top1_interval = _parse_top1_interval(d.pop("top1_interval"))

        live_model = d.pop("live_model")

        def _parse_live_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        live_top1 = _parse_live_top1(d.pop("live_top1"))

        def _parse_live_top1_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                live_top1_interval_type_0 = cast(list[float], data)

                return live_top1_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        live_top1_interval = _parse_live_top1_interval(d.pop("live_top1_interval"))

        verdict = d.pop("verdict")

        p_value = d.pop("p_value")

        def _parse_caution(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        caution = _parse_caution(d.pop("caution"))

        def _parse_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        mean_average_precision = _parse_mean_average_precision(d.pop("mean_average_precision"))

        def _parse_live_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        live_mean_average_precision = _parse_live_mean_average_precision(d.pop("live_mean_average_precision"))

        warnings = cast(list[str], d.pop("warnings"))

        evidence = cls(
            dataset=dataset,
            split=split,
            images=images,
            top1=top1,
            top1_interval=top1_interval,
            live_model=live_model,
            live_top1=live_top1,
            live_top1_interval=live_top1_interval,
            verdict=verdict,
            p_value=p_value,
            caution=caution,
            mean_average_precision=mean_average_precision,
            live_mean_average_precision=live_mean_average_precision,
            warnings=warnings,
        )

        return evidence
