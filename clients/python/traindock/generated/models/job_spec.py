from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="JobSpec")


@_attrs_define
class JobSpec:
    """
    Attributes:
        dataset (None | str):
        model (str):
        device (str):
        runtime (str):
        preset (None | str):
        strategy (None | str):
        epochs (int | None):
        batch_size (int | None):
        learning_rate (float | None):
        optimizer (None | str):
        image_size (int | None):
        augmentation (None | str):
        head (None | str):
        precision (None | str):
        class_weighting (None | str):
        cache_features (bool | None):
        skip_last_blocks (bool | None):
        early_stopping (int | None):
        time_budget_seconds (float | None):
        seed (int | None):
        inference_device (None | str):
        max_accuracy_drop (float | None):
        max_latency_ms (float | None):
        split (None | str):
        against (None | str):
        comparison (None | str): The one that it is a row of.
    """

    dataset: None | str
    model: str
    device: str
    runtime: str
    preset: None | str
    strategy: None | str
    epochs: int | None
    batch_size: int | None
    learning_rate: float | None
    optimizer: None | str
    image_size: int | None
    augmentation: None | str
    head: None | str
    precision: None | str
    class_weighting: None | str
    cache_features: bool | None
    skip_last_blocks: bool | None
    early_stopping: int | None
    time_budget_seconds: float | None
    seed: int | None
    inference_device: None | str
    max_accuracy_drop: float | None
    max_latency_ms: float | None
    split: None | str
    against: None | str
    comparison: None | str

    def to_dict(self) -> dict[str, Any]:
        dataset: None | str
        dataset = self.dataset

        model = self.model

        device = self.device

        runtime = self.runtime

        preset: None | str
        preset = self.preset

        strategy: None | str
        strategy = self.strategy

        epochs: int | None
        epochs = self.epochs

        batch_size: int | None
        batch_size = self.batch_size

        learning_rate: float | None
        learning_rate = self.learning_rate

        optimizer: None | str
        optimizer = self.optimizer

        image_size: int | None
        image_size = self.image_size

        augmentation: None | str
        augmentation = self.augmentation

        head: None | str
        head = self.head

        precision: None | str
        precision = self.precision

        class_weighting: None | str
        class_weighting = self.class_weighting

        cache_features: bool | None
        cache_features = self.cache_features

        skip_last_blocks: bool | None
        skip_last_blocks = self.skip_last_blocks

        early_stopping: int | None
        early_stopping = self.early_stopping

        time_budget_seconds: float | None
        time_budget_seconds = self.time_budget_seconds

        seed: int | None
        seed = self.seed

        inference_device: None | str
        inference_device = self.inference_device

        max_accuracy_drop: float | None
        max_accuracy_drop = self.max_accuracy_drop

        max_latency_ms: float | None
        max_latency_ms = self.max_latency_ms

        split: None | str
        split = self.split

        against: None | str
        against = self.against

        comparison: None | str
        comparison = self.comparison

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dataset": dataset,
                "model": model,
                "device": device,
                "runtime": runtime,
                "preset": preset,
                "strategy": strategy,
                "epochs": epochs,
                "batch_size": batch_size,
                "learning_rate": learning_rate,
                "optimizer": optimizer,
                "image_size": image_size,
                "augmentation": augmentation,
                "head": head,
                "precision": precision,
                "class_weighting": class_weighting,
                "cache_features": cache_features,
                "skip_last_blocks": skip_last_blocks,
                "early_stopping": early_stopping,
                "time_budget_seconds": time_budget_seconds,
                "seed": seed,
                "inference_device": inference_device,
                "max_accuracy_drop": max_accuracy_drop,
                "max_latency_ms": max_latency_ms,
                "split": split,
                "against": against,
                "comparison": comparison,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_dataset(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        dataset = _parse_dataset(d.pop("dataset"))

        model = d.pop("model")

        device = d.pop("device")

        runtime = d.pop("runtime")

        def _parse_preset(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        preset = _parse_preset(d.pop("preset"))

        def _parse_strategy(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        strategy = _parse_strategy(d.pop("strategy"))

        def _parse_epochs(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        epochs = _parse_epochs(d.pop("epochs"))

        def _parse_batch_size(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        batch_size = _parse_batch_size(d.pop("batch_size"))

        def _parse_learning_rate(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        learning_rate = _parse_learning_rate(d.pop("learning_rate"))

        def _parse_optimizer(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        optimizer = _parse_optimizer(d.pop("optimizer"))

        def _parse_image_size(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        image_size = _parse_image_size(d.pop("image_size"))

        def _parse_augmentation(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        augmentation = _parse_augmentation(d.pop("augmentation"))

        def _parse_head(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        head = _parse_head(d.pop("head"))

        def _parse_precision(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        precision = _parse_precision(d.pop("precision"))

        def _parse_class_weighting(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        class_weighting = _parse_class_weighting(d.pop("class_weighting"))

        def _parse_cache_features(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        cache_features = _parse_cache_features(d.pop("cache_features"))

        def _parse_skip_last_blocks(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        skip_last_blocks = _parse_skip_last_blocks(d.pop("skip_last_blocks"))

        def _parse_early_stopping(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        early_stopping = _parse_early_stopping(d.pop("early_stopping"))

        def _parse_time_budget_seconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        time_budget_seconds = _parse_time_budget_seconds(d.pop("time_budget_seconds"))

        def _parse_seed(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        seed = _parse_seed(d.pop("seed"))

        def _parse_inference_device(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        inference_device = _parse_inference_device(d.pop("inference_device"))

        def _parse_max_accuracy_drop(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        max_accuracy_drop = _parse_max_accuracy_drop(d.pop("max_accuracy_drop"))

        def _parse_max_latency_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        max_latency_ms = _parse_max_latency_ms(d.pop("max_latency_ms"))

        def _parse_split(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        split = _parse_split(d.pop("split"))

        def _parse_against(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        against = _parse_against(d.pop("against"))

        def _parse_comparison(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        comparison = _parse_comparison(d.pop("comparison"))

        job_spec = cls(
            dataset=dataset,
            model=model,
            device=device,
            runtime=runtime,
            preset=preset,
            strategy=strategy,
            epochs=epochs,
            batch_size=batch_size,
            learning_rate=learning_rate,
            optimizer=optimizer,
            image_size=image_size,
            augmentation=augmentation,
            head=head,
            precision=precision,
            class_weighting=class_weighting,
            cache_features=cache_features,
            skip_last_blocks=skip_last_blocks,
            early_stopping=early_stopping,
            time_budget_seconds=time_budget_seconds,
            seed=seed,
            inference_device=inference_device,
            max_accuracy_drop=max_accuracy_drop,
            max_latency_ms=max_latency_ms,
            split=split,
            against=against,
            comparison=comparison,
        )

        return job_spec
