from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="JobSpec")


@_attrs_define(repr=False)
class JobSpec(Showable):
    """
    Attributes:
        dataset (None | str):
        model (str):
        device (str):
        runtime (str):
        preset (None | str):
        teacher (None | str):
        inbox (None | str):
        unlabelled_images (int | None):
        strategy (None | str):
        epochs (int | None):
        batch_size (int | None):
        learning_rate (float | None):
        optimizer (None | str):
        weight_decay (float | None):
        label_smoothing (float | None):
        image_size (int | None):
        tile_size (int | None):
        normal_class (None | str):
        false_alarm_rate (float | None):
        miss_cost (float | None):
        convert_to_srgb (bool | None):
        augmentation (None | str):
        head (None | str):
        precision (str):
        class_weighting (None | str):
        cache_features (bool | None):
        skip_last_blocks (bool | None):
        early_stopping (int | None):
        time_budget_seconds (float | None):
        seed (int | None):
        try_candidates (bool | None):
        endpoint (None | str):
        allow_missing_classes (bool | None):
        chooses_model (bool | None):
        endpoint_id (None | str):
        device_count (int | None):
        comparison (None | str):
        steps (int | None):
        evaluation_images (int | None):
        inference_device (None | str):
        max_accuracy_drop (float | None):
        max_size_mb (float | None):
        calibration_images (int | None):
        max_search_seconds (float | None):
        engine (None | str):
        batch_sizes (list[int] | None):
        streams (list[int] | None):
        seconds_per_point (float | None):
        max_latency_ms (float | None):
        precisions (list[str] | None):
        split (None | str):
        against (None | str):
        name (None | str):
        file (None | str):
        architecture (None | str):
        classes (list[str] | None):
        outputs (None | str):
        interpolation (None | str):
        crop_mode (None | str):
        crop_pct (float | None):
        mean (list[float] | None):
        std (list[float] | None):
        channels (None | str):
        multi_label (bool | None):
        if_better (bool | None):
        expected_model (None | str):
        creates_endpoint (bool | None):
        chooses_dataset (bool | None):
        source (None | str):
        source_name (None | str):
        unknown_rate (float | None):
        min_probability (float | None):
        words (None | str):
        detector (None | str):
        refreshes (bool | None):
        exclude (None | str):
        threshold (float | None):
        format_ (None | str):
        float_pixels (None | str):
    """

    dataset: None | str
    model: str
    device: str
    runtime: str
    preset: None | str
    teacher: None | str
    inbox: None | str
    unlabelled_images: int | None
    strategy: None | str
    epochs: int | None
    batch_size: int | None
    learning_rate: float | None
    optimizer: None | str
    weight_decay: float | None
    label_smoothing: float | None
    image_size: int | None
    tile_size: int | None
    normal_class: None | str
    false_alarm_rate: float | None
    miss_cost: float | None
    convert_to_srgb: bool | None
    augmentation: None | str
    head: None | str
    precision: str
    class_weighting: None | str
    cache_features: bool | None
    skip_last_blocks: bool | None
    early_stopping: int | None
    time_budget_seconds: float | None
    seed: int | None
    try_candidates: bool | None
    endpoint: None | str
    allow_missing_classes: bool | None
    chooses_model: bool | None
    endpoint_id: None | str
    device_count: int | None
    comparison: None | str
    steps: int | None
    evaluation_images: int | None
    inference_device: None | str
    max_accuracy_drop: float | None
    max_size_mb: float | None
    calibration_images: int | None
    max_search_seconds: float | None
    engine: None | str
    batch_sizes: list[int] | None
    streams: list[int] | None
    seconds_per_point: float | None
    max_latency_ms: float | None
    precisions: list[str] | None
    split: None | str
    against: None | str
    name: None | str
    file: None | str
    architecture: None | str
    classes: list[str] | None
    outputs: None | str
    interpolation: None | str
    crop_mode: None | str
    crop_pct: float | None
    mean: list[float] | None
    std: list[float] | None
    channels: None | str
    multi_label: bool | None
    if_better: bool | None
    expected_model: None | str
    creates_endpoint: bool | None
    chooses_dataset: bool | None
    source: None | str
    source_name: None | str
    unknown_rate: float | None
    min_probability: float | None
    words: None | str
    detector: None | str
    refreshes: bool | None
    exclude: None | str
    threshold: float | None
    format_: None | str
    float_pixels: None | str

    def to_dict(self) -> dict[str, Any]:
        dataset: None | str
        dataset = self.dataset

        model = self.model

        device = self.device

        runtime = self.runtime

        preset: None | str
        preset = self.preset

        teacher: None | str
        teacher = self.teacher

        inbox: None | str
        inbox = self.inbox

        unlabelled_images: int | None
        unlabelled_images = self.unlabelled_images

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

        weight_decay: float | None
        weight_decay = self.weight_decay

        label_smoothing: float | None
        label_smoothing = self.label_smoothing

        image_size: int | None
        image_size = self.image_size

        tile_size: int | None
        tile_size = self.tile_size

        normal_class: None | str
        normal_class = self.normal_class

        false_alarm_rate: float | None
        false_alarm_rate = self.false_alarm_rate

        miss_cost: float | None
        miss_cost = self.miss_cost

        convert_to_srgb: bool | None
        convert_to_srgb = self.convert_to_srgb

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

        try_candidates: bool | None
        try_candidates = self.try_candidates

        endpoint: None | str
        endpoint = self.endpoint

        allow_missing_classes: bool | None
        allow_missing_classes = self.allow_missing_classes

        chooses_model: bool | None
        chooses_model = self.chooses_model

        endpoint_id: None | str
        endpoint_id = self.endpoint_id

        device_count: int | None
        device_count = self.device_count

        comparison: None | str
        comparison = self.comparison

        steps: int | None
        steps = self.steps

        evaluation_images: int | None
        evaluation_images = self.evaluation_images

        inference_device: None | str
        inference_device = self.inference_device

        max_accuracy_drop: float | None
        max_accuracy_drop = self.max_accuracy_drop

        max_size_mb: float | None
        max_size_mb = self.max_size_mb

        calibration_images: int | None
        calibration_images = self.calibration_images

        max_search_seconds: float | None
        max_search_seconds = self.max_search_seconds

        engine: None | str
        engine = self.engine

        batch_sizes: list[int] | None
        if isinstance(self.batch_sizes, list):
            batch_sizes = self.batch_sizes

        else:
            batch_sizes = self.batch_sizes

        streams: list[int] | None
        if isinstance(self.streams, list):
            streams = self.streams

        else:
            streams = self.streams

        seconds_per_point: float | None
        seconds_per_point = self.seconds_per_point

        max_latency_ms: float | None
        max_latency_ms = self.max_latency_ms

        precisions: list[str] | None
        if isinstance(self.precisions, list):
            precisions = self.precisions

        else:
            precisions = self.precisions

        split: None | str
        split = self.split

        against: None | str
        against = self.against

        name: None | str
        name = self.name

        file: None | str
        file = self.file

        architecture: None | str
        architecture = self.architecture

        classes: list[str] | None
        if isinstance(self.classes, list):
            classes = self.classes

        else:
            classes = self.classes

        outputs: None | str
        outputs = self.outputs

        interpolation: None | str
        interpolation = self.interpolation

        crop_mode: None | str
        crop_mode = self.crop_mode

        crop_pct: float | None
        crop_pct = self.crop_pct

        mean: list[float] | None
        if isinstance(self.mean, list):
            mean = self.mean

        else:
            mean = self.mean

        std: list[float] | None
        if isinstance(self.std, list):
            std = self.std

        else:
            std = self.std

        channels: None | str
        channels = self.channels

        multi_label: bool | None
        multi_label = self.multi_label

        if_better: bool | None
        if_better = self.if_better

        expected_model: None | str
        expected_model = self.expected_model

        creates_endpoint: bool | None
        creates_endpoint = self.creates_endpoint

        chooses_dataset: bool | None
        chooses_dataset = self.chooses_dataset

        source: None | str
        source = self.source

        source_name: None | str
        source_name = self.source_name

        unknown_rate: float | None
        unknown_rate = self.unknown_rate

        min_probability: float | None
        min_probability = self.min_probability

        words: None | str
        words = self.words

        detector: None | str
        detector = self.detector

        refreshes: bool | None
        refreshes = self.refreshes

        exclude: None | str
        exclude = self.exclude

        threshold: float | None
        threshold = self.threshold

        format_: None | str
        format_ = self.format_

        float_pixels: None | str
        float_pixels = self.float_pixels

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dataset": dataset,
                "model": model,
                "device": device,
                "runtime": runtime,
                "preset": preset,
                "teacher": teacher,
                "inbox": inbox,
                "unlabelled_images": unlabelled_images,
                "strategy": strategy,
                "epochs": epochs,
                "batch_size": batch_size,
                "learning_rate": learning_rate,
                "optimizer": optimizer,
                "weight_decay": weight_decay,
                "label_smoothing": label_smoothing,
                "image_size": image_size,
                "tile_size": tile_size,
                "normal_class": normal_class,
                "false_alarm_rate": false_alarm_rate,
                "miss_cost": miss_cost,
                "convert_to_srgb": convert_to_srgb,
                "augmentation": augmentation,
                "head": head,
                "precision": precision,
                "class_weighting": class_weighting,
                "cache_features": cache_features,
                "skip_last_blocks": skip_last_blocks,
                "early_stopping": early_stopping,
                "time_budget_seconds": time_budget_seconds,
                "seed": seed,
                "try_candidates": try_candidates,
                "endpoint": endpoint,
                "allow_missing_classes": allow_missing_classes,
                "chooses_model": chooses_model,
                "endpoint_id": endpoint_id,
                "device_count": device_count,
                "comparison": comparison,
                "steps": steps,
                "evaluation_images": evaluation_images,
                "inference_device": inference_device,
                "max_accuracy_drop": max_accuracy_drop,
                "max_size_mb": max_size_mb,
                "calibration_images": calibration_images,
                "max_search_seconds": max_search_seconds,
                "engine": engine,
                "batch_sizes": batch_sizes,
                "streams": streams,
                "seconds_per_point": seconds_per_point,
                "max_latency_ms": max_latency_ms,
                "precisions": precisions,
                "split": split,
                "against": against,
                "name": name,
                "file": file,
                "architecture": architecture,
                "classes": classes,
                "outputs": outputs,
                "interpolation": interpolation,
                "crop_mode": crop_mode,
                "crop_pct": crop_pct,
                "mean": mean,
                "std": std,
                "channels": channels,
                "multi_label": multi_label,
                "if_better": if_better,
                "expected_model": expected_model,
                "creates_endpoint": creates_endpoint,
                "chooses_dataset": chooses_dataset,
                "source": source,
                "source_name": source_name,
                "unknown_rate": unknown_rate,
                "min_probability": min_probability,
                "words": words,
                "detector": detector,
                "refreshes": refreshes,
                "exclude": exclude,
                "threshold": threshold,
                "format": format_,
                "float_pixels": float_pixels,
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

        def _parse_teacher(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        teacher = _parse_teacher(d.pop("teacher"))

        def _parse_inbox(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        inbox = _parse_inbox(d.pop("inbox"))

        def _parse_unlabelled_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        unlabelled_images = _parse_unlabelled_images(d.pop("unlabelled_images"))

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

        def _parse_weight_decay(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        weight_decay = _parse_weight_decay(d.pop("weight_decay"))

        def _parse_label_smoothing(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        label_smoothing = _parse_label_smoothing(d.pop("label_smoothing"))

        def _parse_image_size(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        image_size = _parse_image_size(d.pop("image_size"))

        def _parse_tile_size(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        tile_size = _parse_tile_size(d.pop("tile_size"))

        def _parse_normal_class(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        normal_class = _parse_normal_class(d.pop("normal_class"))

        def _parse_false_alarm_rate(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        false_alarm_rate = _parse_false_alarm_rate(d.pop("false_alarm_rate"))

        def _parse_miss_cost(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        miss_cost = _parse_miss_cost(d.pop("miss_cost"))

        def _parse_convert_to_srgb(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        convert_to_srgb = _parse_convert_to_srgb(d.pop("convert_to_srgb"))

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

        def _parse_try_candidates(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        try_candidates = _parse_try_candidates(d.pop("try_candidates"))

        def _parse_endpoint(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        endpoint = _parse_endpoint(d.pop("endpoint"))

        def _parse_allow_missing_classes(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        allow_missing_classes = _parse_allow_missing_classes(d.pop("allow_missing_classes"))

        def _parse_chooses_model(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        chooses_model = _parse_chooses_model(d.pop("chooses_model"))

        def _parse_endpoint_id(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        endpoint_id = _parse_endpoint_id(d.pop("endpoint_id"))

        def _parse_device_count(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        device_count = _parse_device_count(d.pop("device_count"))

        def _parse_comparison(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        comparison = _parse_comparison(d.pop("comparison"))

        def _parse_steps(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        steps = _parse_steps(d.pop("steps"))

        def _parse_evaluation_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        evaluation_images = _parse_evaluation_images(d.pop("evaluation_images"))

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

        def _parse_max_size_mb(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        max_size_mb = _parse_max_size_mb(d.pop("max_size_mb"))

        def _parse_calibration_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        calibration_images = _parse_calibration_images(d.pop("calibration_images"))

        def _parse_max_search_seconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        max_search_seconds = _parse_max_search_seconds(d.pop("max_search_seconds"))

        def _parse_engine(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        engine = _parse_engine(d.pop("engine"))

        def _parse_batch_sizes(data: object) -> list[int] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                batch_sizes_type_0 = cast(list[int], data)

                return batch_sizes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[int] | None, data)

        batch_sizes = _parse_batch_sizes(d.pop("batch_sizes"))

        def _parse_streams(data: object) -> list[int] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                streams_type_0 = cast(list[int], data)

                return streams_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[int] | None, data)

        streams = _parse_streams(d.pop("streams"))

        def _parse_seconds_per_point(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        seconds_per_point = _parse_seconds_per_point(d.pop("seconds_per_point"))

        def _parse_max_latency_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        max_latency_ms = _parse_max_latency_ms(d.pop("max_latency_ms"))

        def _parse_precisions(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                precisions_type_0 = cast(list[str], data)

                return precisions_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None, data)

        precisions = _parse_precisions(d.pop("precisions"))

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

        def _parse_name(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        name = _parse_name(d.pop("name"))

        def _parse_file(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        file = _parse_file(d.pop("file"))

        def _parse_architecture(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        architecture = _parse_architecture(d.pop("architecture"))

        def _parse_classes(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                classes_type_0 = cast(list[str], data)

                return classes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None, data)

        classes = _parse_classes(d.pop("classes"))

        def _parse_outputs(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        outputs = _parse_outputs(d.pop("outputs"))

        def _parse_interpolation(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        interpolation = _parse_interpolation(d.pop("interpolation"))

        def _parse_crop_mode(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        crop_mode = _parse_crop_mode(d.pop("crop_mode"))

        def _parse_crop_pct(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        crop_pct = _parse_crop_pct(d.pop("crop_pct"))

        def _parse_mean(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                mean_type_0 = cast(list[float], data)

                return mean_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        mean = _parse_mean(d.pop("mean"))

        def _parse_std(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                std_type_0 = cast(list[float], data)

                return std_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        std = _parse_std(d.pop("std"))

        def _parse_channels(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        channels = _parse_channels(d.pop("channels"))

        def _parse_multi_label(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        multi_label = _parse_multi_label(d.pop("multi_label"))

        def _parse_if_better(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        if_better = _parse_if_better(d.pop("if_better"))

        def _parse_expected_model(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        expected_model = _parse_expected_model(d.pop("expected_model"))

        def _parse_creates_endpoint(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        creates_endpoint = _parse_creates_endpoint(d.pop("creates_endpoint"))

        def _parse_chooses_dataset(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        chooses_dataset = _parse_chooses_dataset(d.pop("chooses_dataset"))

        def _parse_source(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        source = _parse_source(d.pop("source"))

        def _parse_source_name(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        source_name = _parse_source_name(d.pop("source_name"))

        def _parse_unknown_rate(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        unknown_rate = _parse_unknown_rate(d.pop("unknown_rate"))

        def _parse_min_probability(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        min_probability = _parse_min_probability(d.pop("min_probability"))

        def _parse_words(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        words = _parse_words(d.pop("words"))

        def _parse_detector(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        detector = _parse_detector(d.pop("detector"))

        def _parse_refreshes(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        refreshes = _parse_refreshes(d.pop("refreshes"))

        def _parse_exclude(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        exclude = _parse_exclude(d.pop("exclude"))

        def _parse_threshold(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        threshold = _parse_threshold(d.pop("threshold"))

        def _parse_format_(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        format_ = _parse_format_(d.pop("format"))

        def _parse_float_pixels(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        float_pixels = _parse_float_pixels(d.pop("float_pixels"))

        job_spec = cls(
            dataset=dataset,
            model=model,
            device=device,
            runtime=runtime,
            preset=preset,
            teacher=teacher,
            inbox=inbox,
            unlabelled_images=unlabelled_images,
            strategy=strategy,
            epochs=epochs,
            batch_size=batch_size,
            learning_rate=learning_rate,
            optimizer=optimizer,
            weight_decay=weight_decay,
            label_smoothing=label_smoothing,
            image_size=image_size,
            tile_size=tile_size,
            normal_class=normal_class,
            false_alarm_rate=false_alarm_rate,
            miss_cost=miss_cost,
            convert_to_srgb=convert_to_srgb,
            augmentation=augmentation,
            head=head,
            precision=precision,
            class_weighting=class_weighting,
            cache_features=cache_features,
            skip_last_blocks=skip_last_blocks,
            early_stopping=early_stopping,
            time_budget_seconds=time_budget_seconds,
            seed=seed,
            try_candidates=try_candidates,
            endpoint=endpoint,
            allow_missing_classes=allow_missing_classes,
            chooses_model=chooses_model,
            endpoint_id=endpoint_id,
            device_count=device_count,
            comparison=comparison,
            steps=steps,
            evaluation_images=evaluation_images,
            inference_device=inference_device,
            max_accuracy_drop=max_accuracy_drop,
            max_size_mb=max_size_mb,
            calibration_images=calibration_images,
            max_search_seconds=max_search_seconds,
            engine=engine,
            batch_sizes=batch_sizes,
            streams=streams,
            seconds_per_point=seconds_per_point,
            max_latency_ms=max_latency_ms,
            precisions=precisions,
            split=split,
            against=against,
            name=name,
            file=file,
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
            expected_model=expected_model,
            creates_endpoint=creates_endpoint,
            chooses_dataset=chooses_dataset,
            source=source,
            source_name=source_name,
            unknown_rate=unknown_rate,
            min_probability=min_probability,
            words=words,
            detector=detector,
            refreshes=refreshes,
            exclude=exclude,
            threshold=threshold,
            format_=format_,
            float_pixels=float_pixels,
        )

        return job_spec

    format = property(lambda self: self.format_)
