from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.label_request_metadata import LabelRequestMetadata
    from ..models.webhook_request import WebhookRequest


T = TypeVar("T", bound="LabelRequest")


@_attrs_define(repr=False)
class LabelRequest(Showable):
    """
    Attributes:
        dataset (str | Unset): A dataset's id, in place of a source.
        device (str | Unset): Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.
        source (str | Unset): An upload's id, or an s3:// archive or prefix.
        source_name (str | Unset): What to call the source, such as its folder's name.
        unknown_rate (float | None | Unset): The share of real images to call unknown. A higher rate flags more
            unrelated images. By default 0.05.
        min_probability (float | None | Unset): Of a detector: keep the boxes that reach this, in place of each class's
            threshold.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds (float | None | Unset): Fail if the job is queued for this long at a stretch.
        max_run_seconds (float | None | Unset): Fail once its attempts have run for this long in all.
        metadata (LabelRequestMetadata | Unset): Any JSON object, returned as given.
        webhook (WebhookRequest | Unset):
    """

    dataset: str | Unset = UNSET
    device: str | Unset = UNSET
    source: str | Unset = UNSET
    source_name: str | Unset = UNSET
    unknown_rate: float | None | Unset = UNSET
    min_probability: float | None | Unset = UNSET
    priority: int | Unset = UNSET
    max_wait_seconds: float | None | Unset = UNSET
    max_run_seconds: float | None | Unset = UNSET
    metadata: LabelRequestMetadata | Unset = UNSET
    webhook: WebhookRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        dataset = self.dataset

        device = self.device

        source = self.source

        source_name = self.source_name

        unknown_rate: float | None | Unset
        if isinstance(self.unknown_rate, Unset):
            unknown_rate = UNSET
        else:
            unknown_rate = self.unknown_rate

        min_probability: float | None | Unset
        if isinstance(self.min_probability, Unset):
            min_probability = UNSET
        else:
            min_probability = self.min_probability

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
        if source is not UNSET:
            field_dict["source"] = source
        if source_name is not UNSET:
            field_dict["source_name"] = source_name
        if unknown_rate is not UNSET:
            field_dict["unknown_rate"] = unknown_rate
        if min_probability is not UNSET:
            field_dict["min_probability"] = min_probability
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
        from ..models.label_request_metadata import LabelRequestMetadata  # noqa: PLC0415
        from ..models.webhook_request import WebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        dataset = d.pop("dataset", UNSET)

        device = d.pop("device", UNSET)

        source = d.pop("source", UNSET)

        source_name = d.pop("source_name", UNSET)

        def _parse_unknown_rate(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        unknown_rate = _parse_unknown_rate(d.pop("unknown_rate", UNSET))

        def _parse_min_probability(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        min_probability = _parse_min_probability(d.pop("min_probability", UNSET))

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
        metadata: LabelRequestMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = LabelRequestMetadata.from_dict(_metadata)

        _webhook = d.pop("webhook", UNSET)
        webhook: WebhookRequest | Unset
        if isinstance(_webhook, Unset):
            webhook = UNSET
        else:
            webhook = WebhookRequest.from_dict(_webhook)

        label_request = cls(
            dataset=dataset,
            device=device,
            source=source,
            source_name=source_name,
            unknown_rate=unknown_rate,
            min_probability=min_probability,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            webhook=webhook,
        )

        return label_request
