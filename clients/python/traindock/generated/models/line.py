from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.line_counts import LineCounts


T = TypeVar("T", bound="Line")


@_attrs_define(repr=False)
class Line(Showable):
    """
    Attributes:
        normal_class (str): The dataset's class of good parts.
        threshold (float): Of the anomaly score or, for a classifier, of the likeliest fault's log-odds.
        false_alarm_rate (float | None): That it was drawn for, if any.
        miss_cost (float | None): That it was drawn for, if any.
        validation (LineCounts):
        test (LineCounts | None): Null with no test split.
    """

    normal_class: str
    threshold: float
    false_alarm_rate: float | None
    miss_cost: float | None
    validation: LineCounts
    test: LineCounts | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.line_counts import LineCounts  # noqa: PLC0415

        normal_class = self.normal_class

        threshold = self.threshold

        false_alarm_rate: float | None
        false_alarm_rate = self.false_alarm_rate

        miss_cost: float | None
        miss_cost = self.miss_cost

        validation = self.validation.to_dict()

        test: dict[str, Any] | None
        if isinstance(self.test, LineCounts):
            test = self.test.to_dict()
        else:
            test = self.test

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "normal_class": normal_class,
                "threshold": threshold,
                "false_alarm_rate": false_alarm_rate,
                "miss_cost": miss_cost,
                "validation": validation,
                "test": test,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.line_counts import LineCounts  # noqa: PLC0415

        d = dict(src_dict)
        normal_class = d.pop("normal_class")

        threshold = d.pop("threshold")

        def _parse_false_alarm_rate(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        false_alarm_rate = _parse_false_alarm_rate(d.pop("false_alarm_rate"))

        def _parse_miss_cost(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        miss_cost = _parse_miss_cost(d.pop("miss_cost"))

        validation = LineCounts.from_dict(d.pop("validation"))

        def _parse_test(data: object) -> LineCounts | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                test_type_0 = LineCounts.from_dict(data)

                return test_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(LineCounts | None, data)

        test = _parse_test(d.pop("test"))

        line = cls(
            normal_class=normal_class,
            threshold=threshold,
            false_alarm_rate=false_alarm_rate,
            miss_cost=miss_cost,
            validation=validation,
            test=test,
        )

        return line
