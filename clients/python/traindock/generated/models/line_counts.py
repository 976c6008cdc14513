from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="LineCounts")


@_attrs_define(repr=False)
class LineCounts(Showable):
    """
    Attributes:
        good (int):
        faulty (int):
        false_alarms (int): Good images that are flagged.
        misses (int): Faulty images that pass.
        false_alarm_rate (float | None): Null with no good image.
        false_alarm_rate_interval (list[float] | None):
        caught (float | None): The share of the faulty. Null with none.
        caught_interval (list[float] | None):
    """

    good: int
    faulty: int
    false_alarms: int
    misses: int
    false_alarm_rate: float | None
    false_alarm_rate_interval: list[float] | None
    caught: float | None
    caught_interval: list[float] | None

    def to_dict(self) -> dict[str, Any]:
        good = self.good

        faulty = self.faulty

        false_alarms = self.false_alarms

        misses = self.misses

        false_alarm_rate: float | None
        false_alarm_rate = self.false_alarm_rate

        false_alarm_rate_interval: list[float] | None
        if isinstance(self.false_alarm_rate_interval, list):
            false_alarm_rate_interval = self.false_alarm_rate_interval

        else:
            false_alarm_rate_interval = self.false_alarm_rate_interval

        caught: float | None
        caught = self.caught

        caught_interval: list[float] | None
        if isinstance(self.caught_interval, list):
            caught_interval = self.caught_interval

        else:
            caught_interval = self.caught_interval

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "good": good,
                "faulty": faulty,
                "false_alarms": false_alarms,
                "misses": misses,
                "false_alarm_rate": false_alarm_rate,
                "false_alarm_rate_interval": false_alarm_rate_interval,
                "caught": caught,
                "caught_interval": caught_interval,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        good = d.pop("good")

        faulty = d.pop("faulty")

        false_alarms = d.pop("false_alarms")

        misses = d.pop("misses")

        def _parse_false_alarm_rate(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        false_alarm_rate = _parse_false_alarm_rate(d.pop("false_alarm_rate"))

        def _parse_false_alarm_rate_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                false_alarm_rate_interval_type_0 = cast(list[float], data)

                return false_alarm_rate_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        false_alarm_rate_interval = _parse_false_alarm_rate_interval(d.pop("false_alarm_rate_interval"))

        def _parse_caught(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        caught = _parse_caught(d.pop("caught"))

        def _parse_caught_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                caught_interval_type_0 = cast(list[float], data)

                return caught_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        caught_interval = _parse_caught_interval(d.pop("caught_interval"))

        line_counts = cls(
            good=good,
            faulty=faulty,
            false_alarms=false_alarms,
            misses=misses,
            false_alarm_rate=false_alarm_rate,
            false_alarm_rate_interval=false_alarm_rate_interval,
            caught=caught,
            caught_interval=caught_interval,
        )

        return line_counts
