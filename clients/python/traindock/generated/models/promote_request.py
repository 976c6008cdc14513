from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.promote_request_split import (
    PromoteRequestSplit,
    check_promote_request_split,
)
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.promote_request_metadata import PromoteRequestMetadata
    from ..models.webhook_request import WebhookRequest


T = TypeVar("T", bound="PromoteRequest")


@_attrs_define(repr=False)
class PromoteRequest(Showable):
    """
    Attributes:
        model (str): The id of the model to move to.
        dataset (str | Unset): The dataset to compare them on. By default, the new model's, or the live model's later
            version of it.
        device (str | Unset): Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.
        if_better (bool | Unset): Move only if it beats the live model in a paired test.
        split (PromoteRequestSplit | Unset): The split to compare on, less the images that either trained on. Default
            all.
        allow_missing_classes (bool | Unset): Take a model that lacks some of the live model's classes.
        expected_model (str | Unset): The id of the model that must be live. If another is, the endpoint does not move.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds (float | None | Unset): Fail if the job is queued for this long at a stretch.
        max_run_seconds (float | None | Unset): Fail once its attempts have run for this long in all.
        metadata (PromoteRequestMetadata | Unset): Any JSON object, returned as given.
        webhook (WebhookRequest | Unset):
    """

    model: str
    dataset: str | Unset = UNSET
    device: str | Unset = UNSET
    if_better: bool | Unset = UNSET
    split: PromoteRequestSplit | Unset = UNSET
    allow_missing_classes: bool | Unset = UNSET
    expected_model: str | Unset = UNSET
    priority: int | Unset = UNSET
    max_wait_seconds: float | None | Unset = UNSET
    max_run_seconds: float | None | Unset = UNSET
    metadata: PromoteRequestMetadata | Unset = UNSET
    webhook: WebhookRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        model = self.model

        dataset = self.dataset

        device = self.device

        if_better = self.if_better

        split: str | Unset = UNSET
        if not isinstance(self.split, Unset):
            split = self.split

        allow_missing_classes = self.allow_missing_classes

        expected_model = self.expected_model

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
                "model": model,
            }
        )
        if dataset is not UNSET:
            field_dict["dataset"] = dataset
        if device is not UNSET:
            field_dict["device"] = device
        if if_better is not UNSET:
            field_dict["if_better"] = if_better
        if split is not UNSET:
            field_dict["split"] = split
        if allow_missing_classes is not UNSET:
            field_dict["allow_missing_classes"] = allow_missing_classes
        if expected_model is not UNSET:
            field_dict["expected_model"] = expected_model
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
        from ..models.promote_request_metadata import PromoteRequestMetadata  # noqa: PLC0415
        from ..models.webhook_request import WebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        model = d.pop("model")

        dataset = d.pop("dataset", UNSET)

        device = d.pop("device", UNSET)

        if_better = d.pop("if_better", UNSET)

        _split = d.pop("split", UNSET)
        split: PromoteRequestSplit | Unset
        if isinstance(_split, Unset):
            split = UNSET
        else:
            split = check_promote_request_split(_split)

        allow_missing_classes = d.pop("allow_missing_classes", UNSET)

        expected_model = d.pop("expected_model", UNSET)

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
        metadata: PromoteRequestMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = PromoteRequestMetadata.from_dict(_metadata)

        _webhook = d.pop("webhook", UNSET)
        webhook: WebhookRequest | Unset
        if isinstance(_webhook, Unset):
            webhook = UNSET
        else:
            webhook = WebhookRequest.from_dict(_webhook)

        promote_request = cls(
            model=model,
            dataset=dataset,
            device=device,
            if_better=if_better,
            split=split,
            allow_missing_classes=allow_missing_classes,
            expected_model=expected_model,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            webhook=webhook,
        )

        return promote_request
