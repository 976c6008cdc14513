from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.export_request_format import (
    ExportRequestFormat,
    check_export_request_format,
)
from ..models.export_request_precision import (
    ExportRequestPrecision,
    check_export_request_precision,
)
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.export_request_metadata import ExportRequestMetadata
    from ..models.webhook_request import WebhookRequest


T = TypeVar("T", bound="ExportRequest")


@_attrs_define(repr=False)
class ExportRequest(Showable):
    """
    Attributes:
        format_ (ExportRequestFormat): litert for Android and small boards, or coreml for Apple's devices.
        dataset (str | Unset): A dataset's id. By default, the model's own.
        device (str | Unset): Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.
        precision (ExportRequestPrecision | Unset): auto takes the smallest within the accuracy bound. coreml has no
            int8. Default auto.
        max_accuracy_drop (float | Unset): The most validation top-1, or mAP, that may be lost. 0.01 is one point.
            Default 0.01.
        max_size_mb (float | None | Unset): The most that the result may weigh.
        calibration_images (int | Unset): Training images to calibrate int8 on. Default 300.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds (float | None | Unset): Fail if the job is queued for this long at a stretch.
        max_run_seconds (float | None | Unset): Fail once its attempts have run for this long in all.
        metadata (ExportRequestMetadata | Unset): Any JSON object, returned as given.
        webhook (WebhookRequest | Unset):
    """

    format_: ExportRequestFormat
    dataset: str | Unset = UNSET
    device: str | Unset = UNSET
    precision: ExportRequestPrecision | Unset = UNSET
    max_accuracy_drop: float | Unset = UNSET
    max_size_mb: float | None | Unset = UNSET
    calibration_images: int | Unset = UNSET
    priority: int | Unset = UNSET
    max_wait_seconds: float | None | Unset = UNSET
    max_run_seconds: float | None | Unset = UNSET
    metadata: ExportRequestMetadata | Unset = UNSET
    webhook: WebhookRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        format_: str = self.format_

        dataset = self.dataset

        device = self.device

        precision: str | Unset = UNSET
        if not isinstance(self.precision, Unset):
            precision = self.precision

        max_accuracy_drop = self.max_accuracy_drop

        max_size_mb: float | None | Unset
        if isinstance(self.max_size_mb, Unset):
            max_size_mb = UNSET
        else:
            max_size_mb = self.max_size_mb

        calibration_images = self.calibration_images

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

        field_dict.update(
            {
                "format": format_,
            }
        )
        if dataset is not UNSET:
            field_dict["dataset"] = dataset
        if device is not UNSET:
            field_dict["device"] = device
        if precision is not UNSET:
            field_dict["precision"] = precision
        if max_accuracy_drop is not UNSET:
            field_dict["max_accuracy_drop"] = max_accuracy_drop
        if max_size_mb is not UNSET:
            field_dict["max_size_mb"] = max_size_mb
        if calibration_images is not UNSET:
            field_dict["calibration_images"] = calibration_images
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
        from ..models.export_request_metadata import ExportRequestMetadata  # noqa: PLC0415
        from ..models.webhook_request import WebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        format_ = check_export_request_format(d.pop("format"))

        dataset = d.pop("dataset", UNSET)

        device = d.pop("device", UNSET)

        _precision = d.pop("precision", UNSET)
        precision: ExportRequestPrecision | Unset
        if isinstance(_precision, Unset):
            precision = UNSET
        else:
            precision = check_export_request_precision(_precision)

        max_accuracy_drop = d.pop("max_accuracy_drop", UNSET)

        def _parse_max_size_mb(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        max_size_mb = _parse_max_size_mb(d.pop("max_size_mb", UNSET))

        calibration_images = d.pop("calibration_images", UNSET)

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
        metadata: ExportRequestMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = ExportRequestMetadata.from_dict(_metadata)

        _webhook = d.pop("webhook", UNSET)
        webhook: WebhookRequest | Unset
        if isinstance(_webhook, Unset):
            webhook = UNSET
        else:
            webhook = WebhookRequest.from_dict(_webhook)

        export_request = cls(
            format_=format_,
            dataset=dataset,
            device=device,
            precision=precision,
            max_accuracy_drop=max_accuracy_drop,
            max_size_mb=max_size_mb,
            calibration_images=calibration_images,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            webhook=webhook,
        )

        return export_request

    format = property(lambda self: self.format_)
