from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.model_import_channels import (
    ModelImportChannels,
    check_model_import_channels,
)
from ..models.model_import_crop_mode import (
    ModelImportCropMode,
    check_model_import_crop_mode,
)
from ..models.model_import_format import ModelImportFormat, check_model_import_format
from ..models.model_import_interpolation import (
    ModelImportInterpolation,
    check_model_import_interpolation,
)
from ..models.model_import_outputs import ModelImportOutputs, check_model_import_outputs
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.model_import_metadata import ModelImportMetadata
    from ..models.webhook_request import WebhookRequest


T = TypeVar("T", bound="ModelImport")


@_attrs_define(repr=False)
class ModelImport(Showable):
    """
    Attributes:
        source (str): An upload's id, hf-hub:OWNER/NAME with or without @REVISION, or a backbone's name for its ImageNet
            model.
        format_ (ModelImportFormat | Unset): With openvino, the job waits for a worker that has OpenVINO.
        dataset (str | Unset): A dataset's id. The model is scored and calibrated on its validation split.
        device (str | Unset): Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.
        name (str | Unset): The model's name, for people.
        file (str | Unset): With an hf-hub: source, which of its safetensors or ONNX files to take.
        architecture (str | Unset): timm's name for the network of a safetensors file. By default, from config.json.
        classes (list[str] | Unset): The classes, in the order of the model's outputs.
        outputs (ModelImportOutputs | Unset): What the model gives. By default it is detected.
        image_size (int | None | Unset): The side of its input. By default, from the model or config.json.
        interpolation (ModelImportInterpolation | Unset): How images are resized. By default, from config.json, or else
            bicubic.
        crop_mode (ModelImportCropMode | Unset): center keeps the image's shape. By default, from config.json, or else
            squash.
        crop_pct (float | None | Unset): The share of each side that is kept. By default, from config.json, or else 1.
        mean (list[float] | Unset): Each channel's mean, for pixels from 0 to 1. By default, from config.json.
        std (list[float] | Unset): Each channel's deviation, for pixels from 0 to 1. By default, from config.json.
        channels (ModelImportChannels | Unset): By default rgb, or grey for a model with one channel.
        convert_to_srgb (bool | None | Unset): Apply each image's colour profile. By default, from config.json, or else
            false.
        multi_label (bool | None | Unset): Whether it gives an image several labels. By default, from its files or the
            dataset.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds (float | None | Unset): Fail if the job is queued for this long at a stretch.
        max_run_seconds (float | None | Unset): Fail once its attempts have run for this long in all.
        metadata (ModelImportMetadata | Unset): Any JSON object, returned as given.
        webhook (WebhookRequest | Unset):
    """

    source: str
    format_: ModelImportFormat | Unset = UNSET
    dataset: str | Unset = UNSET
    device: str | Unset = UNSET
    name: str | Unset = UNSET
    file: str | Unset = UNSET
    architecture: str | Unset = UNSET
    classes: list[str] | Unset = UNSET
    outputs: ModelImportOutputs | Unset = UNSET
    image_size: int | None | Unset = UNSET
    interpolation: ModelImportInterpolation | Unset = UNSET
    crop_mode: ModelImportCropMode | Unset = UNSET
    crop_pct: float | None | Unset = UNSET
    mean: list[float] | Unset = UNSET
    std: list[float] | Unset = UNSET
    channels: ModelImportChannels | Unset = UNSET
    convert_to_srgb: bool | None | Unset = UNSET
    multi_label: bool | None | Unset = UNSET
    priority: int | Unset = UNSET
    max_wait_seconds: float | None | Unset = UNSET
    max_run_seconds: float | None | Unset = UNSET
    metadata: ModelImportMetadata | Unset = UNSET
    webhook: WebhookRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        source = self.source

        format_: str | Unset = UNSET
        if not isinstance(self.format_, Unset):
            format_ = self.format_

        dataset = self.dataset

        device = self.device

        name = self.name

        file = self.file

        architecture = self.architecture

        classes: list[str] | Unset = UNSET
        if not isinstance(self.classes, Unset):
            classes = self.classes

        outputs: str | Unset = UNSET
        if not isinstance(self.outputs, Unset):
            outputs = self.outputs

        image_size: int | None | Unset
        if isinstance(self.image_size, Unset):
            image_size = UNSET
        else:
            image_size = self.image_size

        interpolation: str | Unset = UNSET
        if not isinstance(self.interpolation, Unset):
            interpolation = self.interpolation

        crop_mode: str | Unset = UNSET
        if not isinstance(self.crop_mode, Unset):
            crop_mode = self.crop_mode

        crop_pct: float | None | Unset
        if isinstance(self.crop_pct, Unset):
            crop_pct = UNSET
        else:
            crop_pct = self.crop_pct

        mean: list[float] | Unset = UNSET
        if not isinstance(self.mean, Unset):
            mean = self.mean

        std: list[float] | Unset = UNSET
        if not isinstance(self.std, Unset):
            std = self.std

        channels: str | Unset = UNSET
        if not isinstance(self.channels, Unset):
            channels = self.channels

        convert_to_srgb: bool | None | Unset
        if isinstance(self.convert_to_srgb, Unset):
            convert_to_srgb = UNSET
        else:
            convert_to_srgb = self.convert_to_srgb

        multi_label: bool | None | Unset
        if isinstance(self.multi_label, Unset):
            multi_label = UNSET
        else:
            multi_label = self.multi_label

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
                "source": source,
            }
        )
        if format_ is not UNSET:
            field_dict["format"] = format_
        if dataset is not UNSET:
            field_dict["dataset"] = dataset
        if device is not UNSET:
            field_dict["device"] = device
        if name is not UNSET:
            field_dict["name"] = name
        if file is not UNSET:
            field_dict["file"] = file
        if architecture is not UNSET:
            field_dict["architecture"] = architecture
        if classes is not UNSET:
            field_dict["classes"] = classes
        if outputs is not UNSET:
            field_dict["outputs"] = outputs
        if image_size is not UNSET:
            field_dict["image_size"] = image_size
        if interpolation is not UNSET:
            field_dict["interpolation"] = interpolation
        if crop_mode is not UNSET:
            field_dict["crop_mode"] = crop_mode
        if crop_pct is not UNSET:
            field_dict["crop_pct"] = crop_pct
        if mean is not UNSET:
            field_dict["mean"] = mean
        if std is not UNSET:
            field_dict["std"] = std
        if channels is not UNSET:
            field_dict["channels"] = channels
        if convert_to_srgb is not UNSET:
            field_dict["convert_to_srgb"] = convert_to_srgb
        if multi_label is not UNSET:
            field_dict["multi_label"] = multi_label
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
        from ..models.model_import_metadata import ModelImportMetadata  # noqa: PLC0415
        from ..models.webhook_request import WebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        source = d.pop("source")

        _format_ = d.pop("format", UNSET)
        format_: ModelImportFormat | Unset
        if isinstance(_format_, Unset):
            format_ = UNSET
        else:
            format_ = check_model_import_format(_format_)

        dataset = d.pop("dataset", UNSET)

        device = d.pop("device", UNSET)

        name = d.pop("name", UNSET)

        file = d.pop("file", UNSET)

        architecture = d.pop("architecture", UNSET)

        classes = cast(list[str], d.pop("classes", UNSET))

        _outputs = d.pop("outputs", UNSET)
        outputs: ModelImportOutputs | Unset
        if isinstance(_outputs, Unset):
            outputs = UNSET
        else:
            outputs = check_model_import_outputs(_outputs)

        def _parse_image_size(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        image_size = _parse_image_size(d.pop("image_size", UNSET))

        _interpolation = d.pop("interpolation", UNSET)
        interpolation: ModelImportInterpolation | Unset
        if isinstance(_interpolation, Unset):
            interpolation = UNSET
        else:
            interpolation = check_model_import_interpolation(_interpolation)

        _crop_mode = d.pop("crop_mode", UNSET)
        crop_mode: ModelImportCropMode | Unset
        if isinstance(_crop_mode, Unset):
            crop_mode = UNSET
        else:
            crop_mode = check_model_import_crop_mode(_crop_mode)

        def _parse_crop_pct(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        crop_pct = _parse_crop_pct(d.pop("crop_pct", UNSET))

        mean = cast(list[float], d.pop("mean", UNSET))

        std = cast(list[float], d.pop("std", UNSET))

        _channels = d.pop("channels", UNSET)
        channels: ModelImportChannels | Unset
        if isinstance(_channels, Unset):
            channels = UNSET
        else:
            channels = check_model_import_channels(_channels)

        def _parse_convert_to_srgb(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        convert_to_srgb = _parse_convert_to_srgb(d.pop("convert_to_srgb", UNSET))

        def _parse_multi_label(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        multi_label = _parse_multi_label(d.pop("multi_label", UNSET))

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
        metadata: ModelImportMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = ModelImportMetadata.from_dict(_metadata)

        _webhook = d.pop("webhook", UNSET)
        webhook: WebhookRequest | Unset
        if isinstance(_webhook, Unset):
            webhook = UNSET
        else:
            webhook = WebhookRequest.from_dict(_webhook)

        model_import = cls(
            source=source,
            format_=format_,
            dataset=dataset,
            device=device,
            name=name,
            file=file,
            architecture=architecture,
            classes=classes,
            outputs=outputs,
            image_size=image_size,
            interpolation=interpolation,
            crop_mode=crop_mode,
            crop_pct=crop_pct,
            mean=mean,
            std=std,
            channels=channels,
            convert_to_srgb=convert_to_srgb,
            multi_label=multi_label,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            webhook=webhook,
        )

        return model_import
