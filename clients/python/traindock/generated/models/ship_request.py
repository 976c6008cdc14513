from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.ship_request_precisions_item import (
    ShipRequestPrecisionsItem,
    check_ship_request_precisions_item,
)
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.ship_request_metadata import ShipRequestMetadata
    from ..models.webhook_request import WebhookRequest


T = TypeVar("T", bound="ShipRequest")


@_attrs_define(repr=False)
class ShipRequest(Showable):
    """
    Attributes:
        dataset (str | Unset): A dataset's id. By default, the model's own.
        device (str | Unset): Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.
        inference_device (str | Unset): OpenVINO's name for the worker's device that runs the model: CPU, GPU, GPU.1 or
            NPU. Default CPU.
        batch_sizes (list[int] | Unset): The batch sizes to try. Default 1, 2, 4, 8.
        streams (list[int] | Unset): The numbers of streams to try. By default, powers of two up to the cores.
        seconds_per_point (float | Unset): How long each setting is measured. Default 3.
        max_latency_ms (float | None | Unset): A bound on a batch's p95 latency, for choosing the best point.
        max_accuracy_drop (float | Unset): The most validation top-1, or mAP, that may be lost. 0.01 is one point.
            Default 0.01.
        max_size_mb (float | None | Unset): The most that the result may weigh.
        calibration_images (int | Unset): Training images to calibrate int8 on. Default 300.
        max_search_seconds (float | Unset): The time allowed for finding an int8 model within the bound. Default 1200.
        precisions (list[ShipRequestPrecisionsItem] | Unset): The precisions to choose among. Default fp32, fp16, int8.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds (float | None | Unset): Fail if the job is queued for this long at a stretch.
        max_run_seconds (float | None | Unset): Fail once its attempts have run for this long in all.
        metadata (ShipRequestMetadata | Unset): Any JSON object, returned as given.
        webhook (WebhookRequest | Unset):
    """

    dataset: str | Unset = UNSET
    device: str | Unset = UNSET
    inference_device: str | Unset = UNSET
    batch_sizes: list[int] | Unset = UNSET
    streams: list[int] | Unset = UNSET
    seconds_per_point: float | Unset = UNSET
    max_latency_ms: float | None | Unset = UNSET
    max_accuracy_drop: float | Unset = UNSET
    max_size_mb: float | None | Unset = UNSET
    calibration_images: int | Unset = UNSET
    max_search_seconds: float | Unset = UNSET
    precisions: list[ShipRequestPrecisionsItem] | Unset = UNSET
    priority: int | Unset = UNSET
    max_wait_seconds: float | None | Unset = UNSET
    max_run_seconds: float | None | Unset = UNSET
    metadata: ShipRequestMetadata | Unset = UNSET
    webhook: WebhookRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        dataset = self.dataset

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

        max_accuracy_drop = self.max_accuracy_drop

        max_size_mb: float | None | Unset
        if isinstance(self.max_size_mb, Unset):
            max_size_mb = UNSET
        else:
            max_size_mb = self.max_size_mb

        calibration_images = self.calibration_images

        max_search_seconds = self.max_search_seconds

        precisions: list[str] | Unset = UNSET
        if not isinstance(self.precisions, Unset):
            precisions = []
            for precisions_item_data in self.precisions:
                precisions_item: str = precisions_item_data
                precisions.append(precisions_item)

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
        if dataset is not UNSET:
            field_dict["dataset"] = dataset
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
        if max_accuracy_drop is not UNSET:
            field_dict["max_accuracy_drop"] = max_accuracy_drop
        if max_size_mb is not UNSET:
            field_dict["max_size_mb"] = max_size_mb
        if calibration_images is not UNSET:
            field_dict["calibration_images"] = calibration_images
        if max_search_seconds is not UNSET:
            field_dict["max_search_seconds"] = max_search_seconds
        if precisions is not UNSET:
            field_dict["precisions"] = precisions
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
        from ..models.ship_request_metadata import ShipRequestMetadata  # noqa: PLC0415
        from ..models.webhook_request import WebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        dataset = d.pop("dataset", UNSET)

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

        max_accuracy_drop = d.pop("max_accuracy_drop", UNSET)

        def _parse_max_size_mb(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        max_size_mb = _parse_max_size_mb(d.pop("max_size_mb", UNSET))

        calibration_images = d.pop("calibration_images", UNSET)

        max_search_seconds = d.pop("max_search_seconds", UNSET)

        _precisions = d.pop("precisions", UNSET)
        precisions: list[ShipRequestPrecisionsItem] | Unset = UNSET
        if _precisions is not UNSET:
            precisions = []
            for precisions_item_data in _precisions:
                precisions_item = check_ship_request_precisions_item(precisions_item_data)

                precisions.append(precisions_item)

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
        metadata: ShipRequestMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = ShipRequestMetadata.from_dict(_metadata)

        _webhook = d.pop("webhook", UNSET)
        webhook: WebhookRequest | Unset
        if isinstance(_webhook, Unset):
            webhook = UNSET
        else:
            webhook = WebhookRequest.from_dict(_webhook)

        ship_request = cls(
            dataset=dataset,
            device=device,
            inference_device=inference_device,
            batch_sizes=batch_sizes,
            streams=streams,
            seconds_per_point=seconds_per_point,
            max_latency_ms=max_latency_ms,
            max_accuracy_drop=max_accuracy_drop,
            max_size_mb=max_size_mb,
            calibration_images=calibration_images,
            max_search_seconds=max_search_seconds,
            precisions=precisions,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            webhook=webhook,
        )

        return ship_request
