from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.line_request_metadata import LineRequestMetadata
    from ..models.webhook_request import WebhookRequest


T = TypeVar("T", bound="LineRequest")


@_attrs_define(repr=False)
class LineRequest(Showable):
    """
    Attributes:
        device (str | Unset): Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.
        threshold (float | None | Unset): Flag the images whose score is above this.
        false_alarm_rate (float | None | Unset): The share of good parts to flag. For the task anomaly, 0.05 by default.
        miss_cost (float | None | Unset): How many false alarms are as bad as one missed fault. It fits the line.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds (float | None | Unset): Fail if the job is queued for this long at a stretch.
        max_run_seconds (float | None | Unset): Fail once its attempts have run for this long in all.
        metadata (LineRequestMetadata | Unset): Any JSON object, returned as given.
        webhook (WebhookRequest | Unset):
    """

    device: str | Unset = UNSET
    threshold: float | None | Unset = UNSET
    false_alarm_rate: float | None | Unset = UNSET
    miss_cost: float | None | Unset = UNSET
    priority: int | Unset = UNSET
    max_wait_seconds: float | None | Unset = UNSET
    max_run_seconds: float | None | Unset = UNSET
    metadata: LineRequestMetadata | Unset = UNSET
    webhook: WebhookRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        device = self.device

        threshold: float | None | Unset
        if isinstance(self.threshold, Unset):
            threshold = UNSET
        else:
            threshold = self.threshold

        false_alarm_rate: float | None | Unset
        if isinstance(self.false_alarm_rate, Unset):
            false_alarm_rate = UNSET
        else:
            false_alarm_rate = self.false_alarm_rate

        miss_cost: float | None | Unset
        if isinstance(self.miss_cost, Unset):
            miss_cost = UNSET
        else:
            miss_cost = self.miss_cost

        priority = self.priority

        max_wait_seconds: float | None | Unset
        if isinstance(self.max_wait_seconds, Unset):
            max_wait_seconds = UNSET
        else:
            max_wait_seconds = self.max_wait_seconds

        max_run_seconds: float | None | Unset
        if isinstance(self.max_run_seconds, Unset):
            max_run_seconds = UNSET
        else:
            max_run_seconds = self.max_run_seconds

        metadata: dict[str, Any] | Unset = UNSET
        if not isinstance(self.metadata, Unset):
            metadata = self.metadata.to_dict()

        webhook: dict[str, Any] | Unset = UNSET
        if not isinstance(self.webhook, Unset):
            webhook = self.webhook.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if device is not UNSET:
            field_dict["device"] = device
        if threshold is not UNSET:
            field_dict["threshold"] = threshold
        if false_alarm_rate is not UNSET:
            field_dict["false_alarm_rate"] = false_alarm_rate
        if miss_cost is not UNSET:
            field_dict["miss_cost"] = miss_cost
        if priority is not UNSET:
            field_dict["priority"] = priority
        if max_wait_seconds is not UNSET:
            field_dict["max_wait_seconds"] = max_wait_seconds
        if max_run_seconds is not UNSET:
            field_dict["max_run_seconds"] = max_run_seconds
        if metadata is not UNSET:
            field_dict["metadata"] = metadata
        if webhook is not UNSET:
            field_dict["webhook"] = webhook

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.line_request_metadata import LineRequestMetadata  # noqa: PLC0415
        from ..models.webhook_request import WebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        device = d.pop("device", UNSET)

        def _parse_threshold(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        threshold = _parse_threshold(d.pop("threshold", UNSET))

        def _parse_false_alarm_rate(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        false_alarm_rate = _parse_false_alarm_rate(d.pop("false_alarm_rate", UNSET))

        def _parse_miss_cost(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        miss_cost = _parse_miss_cost(d.pop("miss_cost", UNSET))

        priority = d.pop("priority", UNSET)

        def _parse_max_wait_seconds(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        max_wait_seconds = _parse_max_wait_seconds(d.pop("max_wait_seconds", UNSET))

        def _parse_max_run_seconds(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        max_run_seconds = _parse_max_run_seconds(d.pop("max_run_seconds", UNSET))

        _metadata = d.pop("metadata", UNSET)
        metadata: LineRequestMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = LineRequestMetadata.from_dict(_metadata)

        _webhook = d.pop("webhook", UNSET)
        webhook: WebhookRequest | Unset
        if isinstance(_webhook, Unset):
            webhook = UNSET
        else:
            webhook = WebhookRequest.from_dict(_webhook)

        line_request = cls(
            device=device,
            threshold=threshold,
            false_alarm_rate=false_alarm_rate,
            miss_cost=miss_cost,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            webhook=webhook,
        )

        return line_request
