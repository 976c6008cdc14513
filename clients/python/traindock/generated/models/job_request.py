from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.job_request_augmentation import (
    JobRequestAugmentation,
    check_job_request_augmentation,
)
from ..models.job_request_class_weighting import (
    JobRequestClassWeighting,
    check_job_request_class_weighting,
)
from ..models.job_request_head import JobRequestHead, check_job_request_head
from ..models.job_request_optimizer import (
    JobRequestOptimizer,
    check_job_request_optimizer,
)
from ..models.job_request_precision import (
    JobRequestPrecision,
    check_job_request_precision,
)
from ..models.job_request_preset import JobRequestPreset, check_job_request_preset
from ..models.job_request_runtime import JobRequestRuntime, check_job_request_runtime
from ..models.job_request_strategy import JobRequestStrategy, check_job_request_strategy
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.job_request_metadata import JobRequestMetadata
    from ..models.webhook_request import WebhookRequest


T = TypeVar("T", bound="JobRequest")


@_attrs_define(repr=False)
class JobRequest(Showable):
    """
    Attributes:
        dataset (str): A dataset's id.
        model (str | Unset): A backbone's name, or a model's id to continue from. A task or a preset may change the
            default. Default resnet50.
        device (str | Unset): Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.
        runtime (JobRequestRuntime | Unset): The framework that trains. Default torch.
        preset (JobRequestPreset | Unset): Fills in the options that are left out. Default balanced.
        teacher (str | Unset): A model of the same classes, whose answers this one learns too.
        inbox (str | Unset): With a teacher: the inbox whose unlabelled photos it answers. By default, the dataset's.
        unlabelled_images (int | None | Unset): The most of those to learn from. By default 5,000.
        strategy (JobRequestStrategy | Unset): What trains: the head, the last stage too, or every layer. Default auto.
        epochs (int | None | Unset): Passes over the training split.
        batch_size (int | None | Unset): Images in each step.
        learning_rate (float | None | Unset): The peak learning rate.
        optimizer (JobRequestOptimizer | Unset): The optimizer. sgd has Nesterov momentum. Default auto.
        weight_decay (float | None | Unset): Pulls the weights towards zero, against overfitting.
        label_smoothing (float | None | Unset): The share of each label that is spread over all classes. By default 0.1.
        image_size (int | None | Unset): The side of the square that images are resized to.
        tile_size (int | None | Unset): For anomaly and detection: a tile's side, in the photo's pixels, or 0 for no
            tiles. By default, auto.
        normal_class (str | Unset): The class of good parts. All others are faults. By default, the dataset's.
        false_alarm_rate (float | None | Unset): The share of good parts to flag. For the task anomaly, 0.05 by default.
        miss_cost (float | None | Unset): How many false alarms are as bad as one missed fault. It fits the line.
        convert_to_srgb (bool | None | Unset): Apply each image's colour profile. True by default, or as in the model
            that is continued.
        augmentation (JobRequestAugmentation | Unset): Random changes to the images. With any but none, frozen layers
            run in every epoch. Default auto.
        head (JobRequestHead | Unset): One linear layer, or the plain recipe's two. Default auto.
        precision (JobRequestPrecision | Unset): The number format to train in. auto takes the fastest that the device
            has. Default auto.
        class_weighting (JobRequestClassWeighting | Unset): With balanced, each class counts alike in the loss. Default
            auto.
        cache_features (bool | None | Unset): Run frozen layers once, and keep their outputs.
        skip_last_blocks (bool | None | Unset): Leave out resnet50's last two blocks. With top, a probe of the data
            decides by default.
        early_stopping (int | None | Unset): Stop after this many epochs with no better validation score, and keep the
            best.
        time_budget_seconds (float | None | Unset): Fit the plan and the schedule to run for this long.
        seed (int | Unset): The same seed on the same CPU gives the same weights. Default 0.
        try_candidates (bool | None | Unset): Try the defaults, and the model with each strategy, and keep the best.
        endpoint (str | Unset): An endpoint to promote the model to, if it is better. A new name makes one.
        allow_missing_classes (bool | Unset): Promote it even if it lacks some of the live model's classes.
        device_count (int | Unset): How many devices train it together, each on a part of every batch. Default 1.
        priority (int | Unset): A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds (float | None | Unset): Fail if the job is queued for this long at a stretch.
        max_run_seconds (float | None | Unset): Fail once its attempts have run for this long in all.
        metadata (JobRequestMetadata | Unset): Any JSON object, returned as given.
        webhook (WebhookRequest | Unset):
    """

    dataset: str
    model: str | Unset = UNSET
    device: str | Unset = UNSET
    runtime: JobRequestRuntime | Unset = UNSET
    preset: JobRequestPreset | Unset = UNSET
    teacher: str | Unset = UNSET
    inbox: str | Unset = UNSET
    unlabelled_images: int | None | Unset = UNSET
    strategy: JobRequestStrategy | Unset = UNSET
    epochs: int | None | Unset = UNSET
    batch_size: int | None | Unset = UNSET
    learning_rate: float | None | Unset = UNSET
    optimizer: JobRequestOptimizer | Unset = UNSET
    weight_decay: float | None | Unset = UNSET
    label_smoothing: float | None | Unset = UNSET
    image_size: int | None | Unset = UNSET
    tile_size: int | None | Unset = UNSET
    normal_class: str | Unset = UNSET
    false_alarm_rate: float | None | Unset = UNSET
    miss_cost: float | None | Unset = UNSET
    convert_to_srgb: bool | None | Unset = UNSET
    augmentation: JobRequestAugmentation | Unset = UNSET
    head: JobRequestHead | Unset = UNSET
    precision: JobRequestPrecision | Unset = UNSET
    class_weighting: JobRequestClassWeighting | Unset = UNSET
    cache_features: bool | None | Unset = UNSET
    skip_last_blocks: bool | None | Unset = UNSET
    early_stopping: int | None | Unset = UNSET
    time_budget_seconds: float | None | Unset = UNSET
    seed: int | Unset = UNSET
    try_candidates: bool | None | Unset = UNSET
    endpoint: str | Unset = UNSET
    allow_missing_classes: bool | Unset = UNSET
    device_count: int | Unset = UNSET
    priority: int | Unset = UNSET
    max_wait_seconds: float | None | Unset = UNSET
    max_run_seconds: float | None | Unset = UNSET
    metadata: JobRequestMetadata | Unset = UNSET
    webhook: WebhookRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        dataset = self.dataset

        model = self.model

        device = self.device

        runtime: str | Unset = UNSET
        if not isinstance(self.runtime, Unset):
            runtime = self.runtime

        preset: str | Unset = UNSET
        if not isinstance(self.preset, Unset):
            preset = self.preset

        teacher = self.teacher

        inbox = self.inbox

        unlabelled_images: int | None | Unset
        if isinstance(self.unlabelled_images, Unset):
            unlabelled_images = UNSET
        else:
            unlabelled_images = self.unlabelled_images

        strategy: str | Unset = UNSET
        if not isinstance(self.strategy, Unset):
            strategy = self.strategy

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

        learning_rate: float | None | Unset
        if isinstance(self.learning_rate, Unset):
            learning_rate = UNSET
        else:
            learning_rate = self.learning_rate

        optimizer: str | Unset = UNSET
        if not isinstance(self.optimizer, Unset):
            optimizer = self.optimizer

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

        image_size: int | None | Unset
        if isinstance(self.image_size, Unset):
            image_size = UNSET
        else:
            image_size = self.image_size

        tile_size: int | None | Unset
        if isinstance(self.tile_size, Unset):
            tile_size = UNSET
        else:
            tile_size = self.tile_size

        normal_class = self.normal_class

        false_alarm_rate: float | None | Unset
        if isinstance(self.false_alarm_rate, Unset):
            false_alarm_rate = UNSET
        else:
            false_alarm_rate = self.false_alarm_rate

        miss_cost: float | None | Unset
        if isinstance(self.miss_cost, Unset):
            miss_cost = UNSET
        else:
            miss_cost = self.miss_cost

        convert_to_srgb: bool | None | Unset
        if isinstance(self.convert_to_srgb, Unset):
            convert_to_srgb = UNSET
        else:
            convert_to_srgb = self.convert_to_srgb

        augmentation: str | Unset = UNSET
        if not isinstance(self.augmentation, Unset):
            augmentation = self.augmentation

        head: str | Unset = UNSET
        if not isinstance(self.head, Unset):
            head = self.head

        precision: str | Unset = UNSET
        if not isinstance(self.precision, Unset):
            precision = self.precision

        class_weighting: str | Unset = UNSET
        if not isinstance(self.class_weighting, Unset):
            class_weighting = self.class_weighting

        cache_features: bool | None | Unset
        if isinstance(self.cache_features, Unset):
            cache_features = UNSET
        else:
            cache_features = self.cache_features

        skip_last_blocks: bool | None | Unset
        if isinstance(self.skip_last_blocks, Unset):
            skip_last_blocks = UNSET
        else:
            skip_last_blocks = self.skip_last_blocks

        early_stopping: int | None | Unset
        if isinstance(self.early_stopping, Unset):
            early_stopping = UNSET
        else:
            early_stopping = self.early_stopping

        time_budget_seconds: float | None | Unset
        if isinstance(self.time_budget_seconds, Unset):
            time_budget_seconds = UNSET
        else:
            time_budget_seconds = self.time_budget_seconds

        seed = self.seed

        try_candidates: bool | None | Unset
        if isinstance(self.try_candidates, Unset):
            try_candidates = UNSET
        else:
            try_candidates = self.try_candidates

        endpoint = self.endpoint

        allow_missing_classes = self.allow_missing_classes

        device_count = self.device_count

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
                "dataset": dataset,
            }
        )
        if model is not UNSET:
            field_dict["model"] = model
        if device is not UNSET:
            field_dict["device"] = device
        if runtime is not UNSET:
            field_dict["runtime"] = runtime
        if preset is not UNSET:
            field_dict["preset"] = preset
        if teacher is not UNSET:
            field_dict["teacher"] = teacher
        if inbox is not UNSET:
            field_dict["inbox"] = inbox
        if unlabelled_images is not UNSET:
            field_dict["unlabelled_images"] = unlabelled_images
        if strategy is not UNSET:
            field_dict["strategy"] = strategy
        if epochs is not UNSET:
            field_dict["epochs"] = epochs
        if batch_size is not UNSET:
            field_dict["batch_size"] = batch_size
        if learning_rate is not UNSET:
            field_dict["learning_rate"] = learning_rate
        if optimizer is not UNSET:
            field_dict["optimizer"] = optimizer
        if weight_decay is not UNSET:
            field_dict["weight_decay"] = weight_decay
        if label_smoothing is not UNSET:
            field_dict["label_smoothing"] = label_smoothing
        if image_size is not UNSET:
            field_dict["image_size"] = image_size
        if tile_size is not UNSET:
            field_dict["tile_size"] = tile_size
        if normal_class is not UNSET:
            field_dict["normal_class"] = normal_class
        if false_alarm_rate is not UNSET:
            field_dict["false_alarm_rate"] = false_alarm_rate
        if miss_cost is not UNSET:
            field_dict["miss_cost"] = miss_cost
        if convert_to_srgb is not UNSET:
            field_dict["convert_to_srgb"] = convert_to_srgb
        if augmentation is not UNSET:
            field_dict["augmentation"] = augmentation
        if head is not UNSET:
            field_dict["head"] = head
        if precision is not UNSET:
            field_dict["precision"] = precision
        if class_weighting is not UNSET:
            field_dict["class_weighting"] = class_weighting
        if cache_features is not UNSET:
            field_dict["cache_features"] = cache_features
        if skip_last_blocks is not UNSET:
            field_dict["skip_last_blocks"] = skip_last_blocks
        if early_stopping is not UNSET:
            field_dict["early_stopping"] = early_stopping
        if time_budget_seconds is not UNSET:
            field_dict["time_budget_seconds"] = time_budget_seconds
        if seed is not UNSET:
            field_dict["seed"] = seed
        if try_candidates is not UNSET:
            field_dict["try_candidates"] = try_candidates
        if endpoint is not UNSET:
            field_dict["endpoint"] = endpoint
        if allow_missing_classes is not UNSET:
            field_dict["allow_missing_classes"] = allow_missing_classes
        if device_count is not UNSET:
            field_dict["device_count"] = device_count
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
        from ..models.job_request_metadata import JobRequestMetadata  # noqa: PLC0415
        from ..models.webhook_request import WebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        dataset = d.pop("dataset")

        model = d.pop("model", UNSET)

        device = d.pop("device", UNSET)

        _runtime = d.pop("runtime", UNSET)
        runtime: JobRequestRuntime | Unset
        if isinstance(_runtime, Unset):
            runtime = UNSET
        else:
            runtime = check_job_request_runtime(_runtime)

        _preset = d.pop("preset", UNSET)
        preset: JobRequestPreset | Unset
        if isinstance(_preset, Unset):
            preset = UNSET
        else:
            preset = check_job_request_preset(_preset)

        teacher = d.pop("teacher", UNSET)

        inbox = d.pop("inbox", UNSET)

        def _parse_unlabelled_images(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        unlabelled_images = _parse_unlabelled_images(d.pop("unlabelled_images", UNSET))

        _strategy = d.pop("strategy", UNSET)
        strategy: JobRequestStrategy | Unset
        if isinstance(_strategy, Unset):
            strategy = UNSET
        else:
            strategy = check_job_request_strategy(_strategy)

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

        def _parse_learning_rate(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        learning_rate = _parse_learning_rate(d.pop("learning_rate", UNSET))

        _optimizer = d.pop("optimizer", UNSET)
        optimizer: JobRequestOptimizer | Unset
        if isinstance(_optimizer, Unset):
            optimizer = UNSET
        else:
            optimizer = check_job_request_optimizer(_optimizer)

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

        def _parse_image_size(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        image_size = _parse_image_size(d.pop("image_size", UNSET))

        def _parse_tile_size(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        tile_size = _parse_tile_size(d.pop("tile_size", UNSET))

        normal_class = d.pop("normal_class", UNSET)

        def _parse_false_alarm_rate(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        false_alarm_rate = _parse_false_alarm_rate(d.pop("false_alarm_rate", UNSET))

        def _parse_miss_cost(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        miss_cost = _parse_miss_cost(d.pop("miss_cost", UNSET))

        def _parse_convert_to_srgb(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        convert_to_srgb = _parse_convert_to_srgb(d.pop("convert_to_srgb", UNSET))

        _augmentation = d.pop("augmentation", UNSET)
        augmentation: JobRequestAugmentation | Unset
        if isinstance(_augmentation, Unset):
            augmentation = UNSET
        else:
            augmentation = check_job_request_augmentation(_augmentation)

        _head = d.pop("head", UNSET)
        head: JobRequestHead | Unset
        if isinstance(_head, Unset):
            head = UNSET
        else:
            head = check_job_request_head(_head)

        _precision = d.pop("precision", UNSET)
        precision: JobRequestPrecision | Unset
        if isinstance(_precision, Unset):
            precision = UNSET
        else:
            precision = check_job_request_precision(_precision)

        _class_weighting = d.pop("class_weighting", UNSET)
        class_weighting: JobRequestClassWeighting | Unset
        if isinstance(_class_weighting, Unset):
            class_weighting = UNSET
        else:
            class_weighting = check_job_request_class_weighting(_class_weighting)

        def _parse_cache_features(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        cache_features = _parse_cache_features(d.pop("cache_features", UNSET))

        def _parse_skip_last_blocks(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        skip_last_blocks = _parse_skip_last_blocks(d.pop("skip_last_blocks", UNSET))

        def _parse_early_stopping(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        early_stopping = _parse_early_stopping(d.pop("early_stopping", UNSET))

        def _parse_time_budget_seconds(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        time_budget_seconds = _parse_time_budget_seconds(d.pop("time_budget_seconds", UNSET))

        seed = d.pop("seed", UNSET)

        def _parse_try_candidates(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        try_candidates = _parse_try_candidates(d.pop("try_candidates", UNSET))

        endpoint = d.pop("endpoint", UNSET)

        allow_missing_classes = d.pop("allow_missing_classes", UNSET)

        device_count = d.pop("device_count", UNSET)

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
        metadata: JobRequestMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = JobRequestMetadata.from_dict(_metadata)

        _webhook = d.pop("webhook", UNSET)
        webhook: WebhookRequest | Unset
        if isinstance(_webhook, Unset):
            webhook = UNSET
        else:
            webhook = WebhookRequest.from_dict(_webhook)

        job_request = cls(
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
            device_count=device_count,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            webhook=webhook,
        )

        return job_request
