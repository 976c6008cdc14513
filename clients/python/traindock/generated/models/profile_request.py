from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.profile_request_metadata import ProfileRequestMetadata
    from ..models.webhook_request import WebhookRequest


T = TypeVar("T", bound="ProfileRequest")


@_attrs_define(repr=False)
class ProfileRequest(Showable):
    """
    Attributes:
        device (str | Unset): Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.
        inference_device (str | Unset): OpenVINO's name for the worker's device that runs the model: CPU, GPU, GPU.1 or
            NPU. Default CPU.
        batch_sizes (list[int] | Unset): The batch sizes to try. Default 1, 2, 4, 8.
        streams (list[int] | Unset): The numbers of streams to try. By default, powers of two up to the cores.
        seconds_per_point (float | Unset): How long each setting is measured. Default 3.
        max_latency_ms (float | None | Unset): A bound on a batch's p95 latency, for choosing the best point.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds (float | None | Unset): Fail if the job is queued for this long at a stretch.
        max_run_seconds (float | None | Unset): Fail once its attempts have run for this long in all.
        metadata (ProfileRequestMetadata | Unset): Any JSON object, returned as given.
        webhook (WebhookRequest | Unset):
    """

    device: str | Unset = UNSET
    inference_device: str | Unset = UNSET
    batch_sizes: list[int] | Unset = UNSET
    streams: list[int] | Unset = UNSET
    seconds_per_point: float | Unset = UNSET
    max_latency_ms: float | None | Unset = UNSET
    priority: int | Unset = UNSET
    max_wait_seconds: float | None | Unset = UNSET
    max_run_seconds: float | None | Unset = UNSET
    metadata: ProfileRequestMetadata | Unset = UNSET
    webhook: WebhookRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        device = self.device

        inference_device = self.inference_device

        batch_sizes: list[int] | Unset = UNSET
        if not isinstance(self.batch_sizes, Unset):
            batch_sizes = self.batch_sizes

        streams: list[int] | Unset = UNSET
        if not isinstance(self.streams, Unset):
            streams = self.streams

        seconds_per_point = self.seconds_per_point

        max_latency_ms: float | None | Unset
        if isinstance(self.max_latency_ms, Unset):
            max_latency_ms = UNSET
        else:
            max_latency_ms = self.max_latency_ms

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
        if inference_device is not UNSET:
            field_dict["inference_device"] = inference_device
        if batch_sizes is not UNSET:
            field_dict["batch_sizes"] = batch_sizes
        if streams is not UNSET:
            field_dict["streams"] = streams
        if seconds_per_point is not UNSET:
            field_dict["seconds_per_point"] = seconds_per_point
        if max_latency_ms is not UNSET:
            field_dict["max_latency_ms"] = max_latency_ms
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
        from ..models.profile_request_metadata import ProfileRequestMetadata  # noqa: PLC0415
        from ..models.webhook_request import WebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        device = d.pop("device", UNSET)

        inference_device = d.pop("inference_device", UNSET)

        batch_sizes = cast(list[int], d.pop("batch_sizes", UNSET))

        streams = cast(list[int], d.pop("streams", UNSET))

        seconds_per_point = d.pop("seconds_per_point", UNSET)

        def _parse_max_latency_ms(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        max_latency_ms = _parse_max_latency_ms(d.pop("max_latency_ms", UNSET))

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
        metadata: ProfileRequestMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = ProfileRequestMetadata.from_dict(_metadata)

        _webhook = d.pop("webhook", UNSET)
        webhook: WebhookRequest | Unset
        if isinstance(_webhook, Unset):
            webhook = UNSET
        else:
            webhook = WebhookRequest.from_dict(_webhook)

        profile_request = cls(
            device=device,
            inference_device=inference_device,
            batch_sizes=batch_sizes,
            streams=streams,
            seconds_per_point=seconds_per_point,
            max_latency_ms=max_latency_ms,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            webhook=webhook,
        )

        return profile_request
