from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Score")


@_attrs_define(repr=False)
class Score(Showable):
    """
    Attributes:
        metric (str): top1, mean_average_precision, auroc or ap50. With no faulty image, specificity.
        value (float): From 0 to 1.
        interval (list[float] | None): Low and high, at 95% confidence. Null if it was not computed.
        split (str): Where it was measured.
        images (int | None): How many it was measured on. Null if that was not recorded.
    """

    metric: str
    value: float
    interval: list[float] | None
    split: str
    images: int | None

    def to_dict(self) -> dict[str, Any]:
        metric = self.metric

        value = self.value

        interval: list[float] | None
        if isinstance(self.interval, list):
            interval = self.interval

        else:
            interval = self.interval

        split = self.split

        images: int | None
        images = self.images

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "metric": metric,
                "value": value,
                "interval": interval,
                "split": split,
                "images": images,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        metric = d.pop("metric")

        value = d.pop("value")

        def _parse_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                interval_type_0 = cast(list[float], data)

                return interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        interval = _parse_interval(d.pop("interval"))

        split = d.pop("split")

        def _parse_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        images = _parse_images(d.pop("images"))

        score = cls(
            metric=metric,
            value=value,
            interval=interval,
            split=split,
            images=images,
        )

        return score
