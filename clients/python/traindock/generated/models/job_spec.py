from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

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
        precision (str):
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
        comparison (None | str):
        weight_decay (float | None | Unset):
        label_smoothing (float | None | Unset):
        try_candidates (bool | None | Unset):
        endpoint (None | str | Unset):
        allow_missing_classes (bool | None | Unset):
        device_count (int | None | Unset):
        steps (int | None | Unset):
        evaluation_images (int | None | Unset):
        calibration_images (int | None | Unset):
        max_search_seconds (float | None | Unset):
        engine (None | str | Unset):
        batch_sizes (list[int] | None | Unset):
        streams (list[int] | None | Unset):
        seconds_per_point (float | None | Unset):
        precisions (list[str] | None | Unset):
        name (None | str | Unset):
        architecture (None | str | Unset):
        classes (list[str] | None | Unset):
        outputs (None | str | Unset):
        interpolation (None | str | Unset):
        crop_mode (None | str | Unset):
        crop_pct (float | None | Unset):
        mean (list[float] | None | Unset):
        std (list[float] | None | Unset):
        channels (None | str | Unset):
        multi_label (bool | None | Unset):
        if_better (bool | None | Unset):
        creates_endpoint (bool | None | Unset):
        source (None | str | Unset):
        unknown_rate (float | None | Unset):
        endpoint_id (None | str | Unset):
        expected_model (None | str | Unset):
        chooses_dataset (bool | None | Unset):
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
    precision: str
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
    weight_decay: float | None | Unset = UNSET
    label_smoothing: float | None | Unset = UNSET
    try_candidates: bool | None | Unset = UNSET
    endpoint: None | str | Unset = UNSET
    allow_missing_classes: bool | None | Unset = UNSET
    device_count: int | None | Unset = UNSET
    steps: int | None | Unset = UNSET
    evaluation_images: int | None | Unset = UNSET
    calibration_images: int | None | Unset = UNSET
    max_search_seconds: float | None | Unset = UNSET
    engine: None | str | Unset = UNSET
    batch_sizes: list[int] | None | Unset = UNSET
    streams: list[int] | None | Unset = UNSET
    seconds_per_point: float | None | Unset = UNSET
    precisions: list[str] | None | Unset = UNSET
    name: None | str | Unset = UNSET
    architecture: None | str | Unset = UNSET
    classes: list[str] | None | Unset = UNSET
    outputs: None | str | Unset = UNSET
    interpolation: None | str | Unset = UNSET
    crop_mode: None | str | Unset = UNSET
    crop_pct: float | None | Unset = UNSET
    mean: list[float] | None | Unset = UNSET
    std: list[float] | None | Unset = UNSET
    channels: None | str | Unset = UNSET
    multi_label: bool | None | Unset = UNSET
    if_better: bool | None | Unset = UNSET
    creates_endpoint: bool | None | Unset = UNSET
    source: None | str | Unset = UNSET
    unknown_rate: float | None | Unset = UNSET
    endpoint_id: None | str | Unset = UNSET
    expected_model: None | str | Unset = UNSET
    chooses_dataset: bool | None | Unset = UNSET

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

        weight_decay: float | None | Unset
        if isinstance(self.weight_decay, Unset):
            weight_decay = UNSET
        else:
            weight_decay = self.weight_decay

        label_smoothing: float | None | Unset
        if isinstance(self.label_smoothing, Unset):
            label_smoothing = UNSET
        else:
            label_smoothing = self.label_smoothing

        try_candidates: bool | None | Unset
        if isinstance(self.try_candidates, Unset):
            try_candidates = UNSET
        else:
            try_candidates = self.try_candidates

        endpoint: None | str | Unset
        if isinstance(self.endpoint, Unset):
            endpoint = UNSET
        else:
            endpoint = self.endpoint

        allow_missing_classes: bool | None | Unset
        if isinstance(self.allow_missing_classes, Unset):
            allow_missing_classes = UNSET
        else:
            allow_missing_classes = self.allow_missing_classes

        device_count: int | None | Unset
        if isinstance(self.device_count, Unset):
            device_count = UNSET
        else:
            device_count = self.device_count

        steps: int | None | Unset
        if isinstance(self.steps, Unset):
            steps = UNSET
        else:
            steps = self.steps

        evaluation_images: int | None | Unset
        if isinstance(self.evaluation_images, Unset):
            evaluation_images = UNSET
        else:
            evaluation_images = self.evaluation_images

        calibration_images: int | None | Unset
        if isinstance(self.calibration_images, Unset):
            calibration_images = UNSET
        else:
            calibration_images = self.calibration_images

        max_search_seconds: float | None | Unset
        if isinstance(self.max_search_seconds, Unset):
            max_search_seconds = UNSET
        else:
            max_search_seconds = self.max_search_seconds

        engine: None | str | Unset
        if isinstance(self.engine, Unset):
            engine = UNSET
        else:
            engine = self.engine

        batch_sizes: list[int] | None | Unset
        if isinstance(self.batch_sizes, Unset):
            batch_sizes = UNSET
        elif isinstance(self.batch_sizes, list):
            batch_sizes = self.batch_sizes

        else:
            batch_sizes = self.batch_sizes

        streams: list[int] | None | Unset
        if isinstance(self.streams, Unset):
            streams = UNSET
        elif isinstance(self.streams, list):
            streams = self.streams

        else:
            streams = self.streams

        seconds_per_point: float | None | Unset
        if isinstance(self.seconds_per_point, Unset):
            seconds_per_point = UNSET
        else:
            seconds_per_point = self.seconds_per_point

        precisions: list[str] | None | Unset
        if isinstance(self.precisions, Unset):
            precisions = UNSET
        elif isinstance(self.precisions, list):
            precisions = self.precisions

        else:
            precisions = self.precisions

        name: None | str | Unset
        if isinstance(self.name, Unset):
            name = UNSET
        else:
            name = self.name

        architecture: None | str | Unset
        if isinstance(self.architecture, Unset):
            architecture = UNSET
        else:
            architecture = self.architecture

        classes: list[str] | None | Unset
        if isinstance(self.classes, Unset):
            classes = UNSET
        elif isinstance(self.classes, list):
            classes = self.classes

        else:
            classes = self.classes

        outputs: None | str | Unset
        if isinstance(self.outputs, Unset):
            outputs = UNSET
        else:
            outputs = self.outputs

        interpolation: None | str | Unset
        if isinstance(self.interpolation, Unset):
            interpolation = UNSET
        else:
            interpolation = self.interpolation

        crop_mode: None | str | Unset
        if isinstance(self.crop_mode, Unset):
            crop_mode = UNSET
        else:
            crop_mode = self.crop_mode

        crop_pct: float | None | Unset
        if isinstance(self.crop_pct, Unset):
            crop_pct = UNSET
        else:
            crop_pct = self.crop_pct

        mean: list[float] | None | Unset
        if isinstance(self.mean, Unset):
            mean = UNSET
        elif isinstance(self.mean, list):
            mean = self.mean

        else:
            mean = self.mean

        std: list[float] | None | Unset
        if isinstance(self.std, Unset):
            std = UNSET
        elif isinstance(self.std, list):
            std = self.std

        else:
            std = self.std

        channels: None | str | Unset
        if isinstance(self.channels, Unset):
            channels = UNSET
        else:
            channels = self.channels

        multi_label: bool | None | Unset
        if isinstance(self.multi_label, Unset):
            multi_label = UNSET
        else:
            multi_label = self.multi_label

        if_better: bool | None | Unset
        if isinstance(self.if_better, Unset):
            if_better = UNSET
        else:
            if_better = self.if_better

        creates_endpoint: bool | None | Unset
        if isinstance(self.creates_endpoint, Unset):
            creates_endpoint = UNSET
        else:
            creates_endpoint = self.creates_endpoint

        source: None | str | Unset
        if isinstance(self.source, Unset):
            source = UNSET
        else:
            source = self.source

        unknown_rate: float | None | Unset
        if isinstance(self.unknown_rate, Unset):
            unknown_rate = UNSET
        else:
            unknown_rate = self.unknown_rate

        endpoint_id: None | str | Unset
        if isinstance(self.endpoint_id, Unset):
            endpoint_id = UNSET
        else:
            endpoint_id = self.endpoint_id

        expected_model: None | str | Unset
        if isinstance(self.expected_model, Unset):
            expected_model = UNSET
        else:
            expected_model = self.expected_model

        chooses_dataset: bool | None | Unset
        if isinstance(self.chooses_dataset, Unset):
            chooses_dataset = UNSET
        else:
            chooses_dataset = self.chooses_dataset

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
        if weight_decay is not UNSET:
            field_dict["weight_decay"] = weight_decay
        if label_smoothing is not UNSET:
            field_dict["label_smoothing"] = label_smoothing
        if try_candidates is not UNSET:
            field_dict["try_candidates"] = try_candidates
        if endpoint is not UNSET:
            field_dict["endpoint"] = endpoint
        if allow_missing_classes is not UNSET:
            field_dict["allow_missing_classes"] = allow_missing_classes
        if device_count is not UNSET:
            field_dict["device_count"] = device_count
        if steps is not UNSET:
            field_dict["steps"] = steps
        if evaluation_images is not UNSET:
            field_dict["evaluation_images"] = evaluation_images
        if calibration_images is not UNSET:
            field_dict["calibration_images"] = calibration_images
        if max_search_seconds is not UNSET:
            field_dict["max_search_seconds"] = max_search_seconds
        if engine is not UNSET:
            field_dict["engine"] = engine
        if batch_sizes is not UNSET:
            field_dict["batch_sizes"] = batch_sizes
        if streams is not UNSET:
            field_dict["streams"] = streams
        if seconds_per_point is not UNSET:
            field_dict["seconds_per_point"] = seconds_per_point
        if precisions is not UNSET:
            field_dict["precisions"] = precisions
        if name is not UNSET:
            field_dict["name"] = name
        if architecture is not UNSET:
            field_dict["architecture"] = architecture
        if classes is not UNSET:
            field_dict["classes"] = classes
        if outputs is not UNSET:
            field_dict["outputs"] = outputs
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
        if multi_label is not UNSET:
            field_dict["multi_label"] = multi_label
        if if_better is not UNSET:
            field_dict["if_better"] = if_better
        if creates_endpoint is not UNSET:
            field_dict["creates_endpoint"] = creates_endpoint
        if source is not UNSET:
            field_dict["source"] = source
        if unknown_rate is not UNSET:
            field_dict["unknown_rate"] = unknown_rate
        if endpoint_id is not UNSET:
            field_dict["endpoint_id"] = endpoint_id
        if expected_model is not UNSET:
            field_dict["expected_model"] = expected_model
        if chooses_dataset is not UNSET:
            field_dict["chooses_dataset"] = chooses_dataset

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

        precision = d.pop("precision")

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

        def _parse_weight_decay(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        weight_decay = _parse_weight_decay(d.pop("weight_decay", UNSET))

        def _parse_label_smoothing(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        label_smoothing = _parse_label_smoothing(d.pop("label_smoothing", UNSET))

        def _parse_try_candidates(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        try_candidates = _parse_try_candidates(d.pop("try_candidates", UNSET))

        def _parse_endpoint(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        endpoint = _parse_endpoint(d.pop("endpoint", UNSET))

        def _parse_allow_missing_classes(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        allow_missing_classes = _parse_allow_missing_classes(d.pop("allow_missing_classes", UNSET))

        def _parse_device_count(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        device_count = _parse_device_count(d.pop("device_count", UNSET))

        def _parse_steps(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        steps = _parse_steps(d.pop("steps", UNSET))

        def _parse_evaluation_images(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        evaluation_images = _parse_evaluation_images(d.pop("evaluation_images", UNSET))

        def _parse_calibration_images(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        calibration_images = _parse_calibration_images(d.pop("calibration_images", UNSET))

        def _parse_max_search_seconds(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        max_search_seconds = _parse_max_search_seconds(d.pop("max_search_seconds", UNSET))

        def _parse_engine(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        engine = _parse_engine(d.pop("engine", UNSET))

        def _parse_batch_sizes(data: object) -> list[int] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                batch_sizes_type_0 = cast(list[int], data)

                return batch_sizes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[int] | None | Unset, data)

        batch_sizes = _parse_batch_sizes(d.pop("batch_sizes", UNSET))

        def _parse_streams(data: object) -> list[int] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                streams_type_0 = cast(list[int], data)

                return streams_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[int] | None | Unset, data)

        streams = _parse_streams(d.pop("streams", UNSET))

        def _parse_seconds_per_point(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        seconds_per_point = _parse_seconds_per_point(d.pop("seconds_per_point", UNSET))

        def _parse_precisions(data: object) -> list[str] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                precisions_type_0 = cast(list[str], data)

                return precisions_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None | Unset, data)

        precisions = _parse_precisions(d.pop("precisions", UNSET))

        def _parse_name(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        name = _parse_name(d.pop("name", UNSET))

        def _parse_architecture(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        architecture = _parse_architecture(d.pop("architecture", UNSET))

        def _parse_classes(data: object) -> list[str] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                classes_type_0 = cast(list[str], data)

                return classes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None | Unset, data)

        classes = _parse_classes(d.pop("classes", UNSET))

        def _parse_outputs(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        outputs = _parse_outputs(d.pop("outputs", UNSET))

        def _parse_interpolation(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        interpolation = _parse_interpolation(d.pop("interpolation", UNSET))

        def _parse_crop_mode(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        crop_mode = _parse_crop_mode(d.pop("crop_mode", UNSET))

        def _parse_crop_pct(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        crop_pct = _parse_crop_pct(d.pop("crop_pct", UNSET))

        def _parse_mean(data: object) -> list[float] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                mean_type_0 = cast(list[float], data)

                return mean_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None | Unset, data)

        mean = _parse_mean(d.pop("mean", UNSET))

        def _parse_std(data: object) -> list[float] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                std_type_0 = cast(list[float], data)

                return std_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None | Unset, data)

        std = _parse_std(d.pop("std", UNSET))

        def _parse_channels(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        channels = _parse_channels(d.pop("channels", UNSET))

        def _parse_multi_label(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        multi_label = _parse_multi_label(d.pop("multi_label", UNSET))

        def _parse_if_better(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        if_better = _parse_if_better(d.pop("if_better", UNSET))

        def _parse_creates_endpoint(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        creates_endpoint = _parse_creates_endpoint(d.pop("creates_endpoint", UNSET))

        def _parse_source(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        source = _parse_source(d.pop("source", UNSET))

        def _parse_unknown_rate(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        unknown_rate = _parse_unknown_rate(d.pop("unknown_rate", UNSET))

        def _parse_endpoint_id(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        endpoint_id = _parse_endpoint_id(d.pop("endpoint_id", UNSET))

        def _parse_expected_model(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        expected_model = _parse_expected_model(d.pop("expected_model", UNSET))

        def _parse_chooses_dataset(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        chooses_dataset = _parse_chooses_dataset(d.pop("chooses_dataset", UNSET))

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
            weight_decay=weight_decay,
            label_smoothing=label_smoothing,
            try_candidates=try_candidates,
            endpoint=endpoint,
            allow_missing_classes=allow_missing_classes,
            device_count=device_count,
            steps=steps,
            evaluation_images=evaluation_images,
            calibration_images=calibration_images,
            max_search_seconds=max_search_seconds,
            engine=engine,
            batch_sizes=batch_sizes,
            streams=streams,
            seconds_per_point=seconds_per_point,
            precisions=precisions,
            name=name,
            architecture=architecture,
            classes=classes,
            outputs=outputs,
            interpolation=interpolation,
            crop_mode=crop_mode,
            crop_pct=crop_pct,
            mean=mean,
            std=std,
            channels=channels,
            multi_label=multi_label,
            if_better=if_better,
            creates_endpoint=creates_endpoint,
            source=source,
            unknown_rate=unknown_rate,
            endpoint_id=endpoint_id,
            expected_model=expected_model,
            chooses_dataset=chooses_dataset,
        )

        return job_spec
