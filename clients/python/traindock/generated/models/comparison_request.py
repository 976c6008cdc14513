from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.comparison_request_precisions_item import (
    ComparisonRequestPrecisionsItem,
    check_comparison_request_precisions_item,
)
from ..models.comparison_request_preset import (
    ComparisonRequestPreset,
    check_comparison_request_preset,
)
from ..models.comparison_request_runtimes_item import (
    ComparisonRequestRuntimesItem,
    check_comparison_request_runtimes_item,
)
from ..models.comparison_request_strategy import (
    ComparisonRequestStrategy,
    check_comparison_request_strategy,
)
from ..types import UNSET, Unset

T = TypeVar("T", bound="ComparisonRequest")


@_attrs_define(repr=False)
class ComparisonRequest(Showable):
    """
    Attributes:
        dataset (str): A dataset's id.
        model (str | Unset): A backbone's name, or a model's id. Default resnet50.
        preset (ComparisonRequestPreset | Unset): With plain, each step is one of the plain recipe. Default balanced.
        strategy (ComparisonRequestStrategy | Unset): What trains. By default, every layer.
        steps (int | None | Unset): The steps to time. By default 30, or 1,500 from scratch.
        epochs (int | None | Unset): Passes over the training split, in place of steps.
        batch_size (int | None | Unset): Images in each step.
        image_size (int | None | Unset): The side of the square that images are resized to.
        learning_rate (float | None | Unset): The peak learning rate.
        seed (int | Unset): The same seed on the same CPU gives the same weights. Default 0.
        evaluation_images (int | Unset): The most held-out images to measure accuracy on. Default 1000.
        devices (list[str] | Unset): Each is auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or
            worker:NAME. Each worker that it names gets rows. By default, all.
        runtimes (list[ComparisonRequestRuntimesItem] | Unset): By default, all online that can run the model.
        precisions (list[ComparisonRequestPrecisionsItem] | Unset): By default, fp32 and each device's best.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
    """

    dataset: str
    model: str | Unset = UNSET
    preset: ComparisonRequestPreset | Unset = UNSET
    strategy: ComparisonRequestStrategy | Unset = UNSET
    steps: int | None | Unset = UNSET
    epochs: int | None | Unset = UNSET
    batch_size: int | None | Unset = UNSET
    image_size: int | None | Unset = UNSET
    learning_rate: float | None | Unset = UNSET
    seed: int | Unset = UNSET
    evaluation_images: int | Unset = UNSET
    devices: list[str] | Unset = UNSET
    runtimes: list[ComparisonRequestRuntimesItem] | Unset = UNSET
    precisions: list[ComparisonRequestPrecisionsItem] | Unset = UNSET
    priority: int | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        dataset = self.dataset

        model = self.model

        preset: str | Unset = UNSET
        if not isinstance(self.preset, Unset):
            preset = self.preset

        strategy: str | Unset = UNSET
        if not isinstance(self.strategy, Unset):
            strategy = self.strategy

        steps: int | None | Unset
        if isinstance(self.steps, Unset):
            steps = UNSET
        else:
            steps = self.steps

        epochs: int | None | Unset
        if isinstance(self.epochs, Unset):
            epochs = UNSET
        else:
            epochs = self.epochs

        batch_size: int | None | Unset
        if isinstance(self.batch_size, Unset):
            batch_size = UNSET
        else:
            batch_size = self.batch_size

        image_size: int | None | Unset
        if isinstance(self.image_size, Unset):
            image_size = UNSET
        else:
            image_size = self.image_size

        learning_rate: float | None | Unset
        if isinstance(self.learning_rate, Unset):
            learning_rate = UNSET
        else:
            learning_rate = self.learning_rate

        seed = self.seed

        evaluation_images = self.evaluation_images

        devices: list[str] | Unset = UNSET
        if not isinstance(self.devices, Unset):
            devices = self.devices

        runtimes: list[str] | Unset = UNSET
        if not isinstance(self.runtimes, Unset):
            runtimes = []
            for runtimes_item_data in self.runtimes:
                runtimes_item: str = runtimes_item_data
                runtimes.append(runtimes_item)

        precisions: list[str] | Unset = UNSET
        if not isinstance(self.precisions, Unset):
            precisions = []
            for precisions_item_data in self.precisions:
                precisions_item: str = precisions_item_data
                precisions.append(precisions_item)

        priority = self.priority

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dataset": dataset,
            }
        )
        if model is not UNSET:
            field_dict["model"] = model
        if preset is not UNSET:
            field_dict["preset"] = preset
        if strategy is not UNSET:
            field_dict["strategy"] = strategy
        if steps is not UNSET:
            field_dict["steps"] = steps
        if epochs is not UNSET:
            field_dict["epochs"] = epochs
        if batch_size is not UNSET:
            field_dict["batch_size"] = batch_size
        if image_size is not UNSET:
            field_dict["image_size"] = image_size
        if learning_rate is not UNSET:
            field_dict["learning_rate"] = learning_rate
        if seed is not UNSET:
            field_dict["seed"] = seed
        if evaluation_images is not UNSET:
            field_dict["evaluation_images"] = evaluation_images
        if devices is not UNSET:
            field_dict["devices"] = devices
        if runtimes is not UNSET:
            field_dict["runtimes"] = runtimes
        if precisions is not UNSET:
            field_dict["precisions"] = precisions
        if priority is not UNSET:
            field_dict["priority"] = priority

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        dataset = d.pop("dataset")

        model = d.pop("model", UNSET)

        _preset = d.pop("preset", UNSET)
        preset: ComparisonRequestPreset | Unset
        if isinstance(_preset, Unset):
            preset = UNSET
        else:
            preset = check_comparison_request_preset(_preset)

        _strategy = d.pop("strategy", UNSET)
        strategy: ComparisonRequestStrategy | Unset
        if isinstance(_strategy, Unset):
            strategy = UNSET
        else:
            strategy = check_comparison_request_strategy(_strategy)

        def _parse_steps(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        steps = _parse_steps(d.pop("steps", UNSET))

        def _parse_epochs(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        epochs = _parse_epochs(d.pop("epochs", UNSET))

        def _parse_batch_size(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        batch_size = _parse_batch_size(d.pop("batch_size", UNSET))

        def _parse_image_size(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        image_size = _parse_image_size(d.pop("image_size", UNSET))

        def _parse_learning_rate(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        learning_rate = _parse_learning_rate(d.pop("learning_rate", UNSET))

        seed = d.pop("seed", UNSET)

        evaluation_images = d.pop("evaluation_images", UNSET)

        devices = cast(list[str], d.pop("devices", UNSET))

        _runtimes = d.pop("runtimes", UNSET)
        runtimes: list[ComparisonRequestRuntimesItem] | Unset = UNSET
        if _runtimes is not UNSET:
            runtimes = []
            for runtimes_item_data in _runtimes:
                runtimes_item = check_comparison_request_runtimes_item(runtimes_item_data)

                runtimes.append(runtimes_item)

        _precisions = d.pop("precisions", UNSET)
        precisions: list[ComparisonRequestPrecisionsItem] | Unset = UNSET
        if _precisions is not UNSET:
            precisions = []
            for precisions_item_data in _precisions:
                precisions_item = check_comparison_request_precisions_item(precisions_item_data)

                precisions.append(precisions_item)

        priority = d.pop("priority", UNSET)

        comparison_request = cls(
            dataset=dataset,
            model=model,
            preset=preset,
            strategy=strategy,
            steps=steps,
            epochs=epochs,
            batch_size=batch_size,
            image_size=image_size,
            learning_rate=learning_rate,
            seed=seed,
            evaluation_images=evaluation_images,
            devices=devices,
            runtimes=runtimes,
            precisions=precisions,
            priority=priority,
        )

        return comparison_request
