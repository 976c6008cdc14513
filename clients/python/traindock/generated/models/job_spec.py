from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="JobSpec")


@_attrs_define
class JobSpec:
    """
    Attributes:
        dataset (str):
        model (str):
        device (str):
        preset (str):
        strategy (str):
        epochs (int | None):
        batch_size (int | None):
        learning_rate (float | None):
        optimizer (str):
        image_size (int | None):
        augmentation (str):
        head (str):
        precision (str):
        class_weighting (str):
        cache_features (bool | None):
        early_stopping (int | None):
        seed (int):
    """

    dataset: str
    model: str
    device: str
    preset: str
    strategy: str
    epochs: int | None
    batch_size: int | None
    learning_rate: float | None
    optimizer: str
    image_size: int | None
    augmentation: str
    head: str
    precision: str
    class_weighting: str
    cache_features: bool | None
    early_stopping: int | None
    seed: int

    def to_dict(self) -> dict[str, Any]:
        dataset = self.dataset

        model = self.model

        device = self.device

        preset = self.preset

        strategy = self.strategy

        epochs: int | None
        epochs = self.epochs

        batch_size: int | None
        batch_size = self.batch_size

        learning_rate: float | None
        learning_rate = self.learning_rate

        optimizer = self.optimizer

        image_size: int | None
        image_size = self.image_size

        augmentation = self.augmentation

        head = self.head

        precision = self.precision

        class_weighting = self.class_weighting

        cache_features: bool | None
        cache_features = self.cache_features

        early_stopping: int | None
        early_stopping = self.early_stopping

        seed = self.seed

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dataset": dataset,
                "model": model,
                "device": device,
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
                "early_stopping": early_stopping,
                "seed": seed,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        dataset = d.pop("dataset")

        model = d.pop("model")

        device = d.pop("device")

        preset = d.pop("preset")

        strategy = d.pop("strategy")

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

        optimizer = d.pop("optimizer")

        def _parse_image_size(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        image_size = _parse_image_size(d.pop("image_size"))

        augmentation = d.pop("augmentation")

        head = d.pop("head")

        precision = d.pop("precision")

        class_weighting = d.pop("class_weighting")

        def _parse_cache_features(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        cache_features = _parse_cache_features(d.pop("cache_features"))

        def _parse_early_stopping(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        early_stopping = _parse_early_stopping(d.pop("early_stopping"))

        seed = d.pop("seed")

        job_spec = cls(
            dataset=dataset,
            model=model,
            device=device,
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
            early_stopping=early_stopping,
            seed=seed,
        )

        return job_spec
