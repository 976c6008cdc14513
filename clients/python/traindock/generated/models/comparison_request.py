from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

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


@_attrs_define
class ComparisonRequest:
    """
    Attributes:
        dataset (str): A dataset's id.
        model (str | Unset): A backbone's name, or a model's id. Default resnet50.
        devices (list[str] | Unset): By default, all online.
        runtimes (list[ComparisonRequestRuntimesItem] | Unset): By default, all online that can run the model.
        precisions (list[ComparisonRequestPrecisionsItem] | Unset): By default, fp32 and each device's best.
        preset (ComparisonRequestPreset | Unset): With plain, each step is one of the plain recipe.
        strategy (ComparisonRequestStrategy | Unset): Default full.
        steps (int | Unset): Default 30, or 1,500 for a network that trains from scratch.
        epochs (int | Unset): In place of steps.
        batch_size (int | Unset): Default 32.
        image_size (int | Unset): By default, as for a job.
        learning_rate (float | Unset): The peak rate.
        seed (int | Unset): Default 0.
        evaluation_images (int | Unset): The most held-out images to measure accuracy on. Default 1,000.
        priority (int | Unset): Of its rows among other jobs. Default 0.
    """

    dataset: str
    model: str | Unset = UNSET
    devices: list[str] | Unset = UNSET
    runtimes: list[ComparisonRequestRuntimesItem] | Unset = UNSET
    precisions: list[ComparisonRequestPrecisionsItem] | Unset = UNSET
    preset: ComparisonRequestPreset | Unset = UNSET
    strategy: ComparisonRequestStrategy | Unset = UNSET
    steps: int | Unset = UNSET
    epochs: int | Unset = UNSET
    batch_size: int | Unset = UNSET
    image_size: int | Unset = UNSET
    learning_rate: float | Unset = UNSET
    seed: int | Unset = UNSET
    evaluation_images: int | Unset = UNSET
    priority: int | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        dataset = self.dataset

        model = self.model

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

        preset: str | Unset = UNSET
        if not isinstance(self.preset, Unset):
            preset = self.preset

        strategy: str | Unset = UNSET
        if not isinstance(self.strategy, Unset):
            strategy = self.strategy

        steps = self.steps

        epochs = self.epochs

        batch_size = self.batch_size

        image_size = self.image_size

        learning_rate = self.learning_rate

        seed = self.seed

        evaluation_images = self.evaluation_images

        priority = self.priority

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dataset": dataset,
            }
        )
        if model is not UNSET:
            field_dict["model"] = model
        if devices is not UNSET:
            field_dict["devices"] = devices
        if runtimes is not UNSET:
            field_dict["runtimes"] = runtimes
        if precisions is not UNSET:
            field_dict["precisions"] = precisions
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
        if priority is not UNSET:
            field_dict["priority"] = priority

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        dataset = d.pop("dataset")

        model = d.pop("model", UNSET)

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

        steps = d.pop("steps", UNSET)

        epochs = d.pop("epochs", UNSET)

        batch_size = d.pop("batch_size", UNSET)

        image_size = d.pop("image_size", UNSET)

        learning_rate = d.pop("learning_rate", UNSET)

        seed = d.pop("seed", UNSET)

        evaluation_images = d.pop("evaluation_images", UNSET)

        priority = d.pop("priority", UNSET)

        comparison_request = cls(
            dataset=dataset,
            model=model,
            devices=devices,
            runtimes=runtimes,
            precisions=precisions,
            preset=preset,
            strategy=strategy,
            steps=steps,
            epochs=epochs,
            batch_size=batch_size,
            image_size=image_size,
            learning_rate=learning_rate,
            seed=seed,
            evaluation_images=evaluation_images,
            priority=priority,
        )

        return comparison_request
