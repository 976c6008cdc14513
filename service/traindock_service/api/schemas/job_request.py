import json
from typing import Any

from marshmallow import ValidationError, fields

from traindock_core import spec
from traindock_core.hardware import WORKER_NAME
from traindock_core.spec import AUTO

from .inputs import Input, choice, flag, matching, number, text, whole
from .webhooks import WebhookRequestSchema

_INDEXED = "|".join(kind for kind in spec.DEVICE_KINDS if kind != "cpu")
_DEVICE = rf"^({AUTO}|cpu|({_INDEXED})(:(0|[1-9][0-9]?))?|worker:{WORKER_NAME})$"
_DEVICE_RULE = f"{AUTO}, a kind ({', '.join(spec.DEVICE_KINDS)}), a card such as cuda:1, or worker:NAME"
_METADATA_BYTES = 16_384


def _check_metadata(metadata: dict[str, Any]) -> None:
    try:
        size = len(json.dumps(metadata, allow_nan=False))
    except ValueError:
        raise ValidationError("A number in it is too large.") from None
    if size > _METADATA_BYTES:
        raise ValidationError(f"It is {size} bytes of JSON. Allowed: up to {_METADATA_BYTES}.")


_YEAR = 365 * 86_400


def device_field(description: str) -> fields.String:
    return matching(_DEVICE, f"is not a device. Allowed: {_DEVICE_RULE}.", f"{_DEVICE_RULE}. {description}")


class _Placing(Input):
    device = device_field("Default auto.")
    priority = whole(-100, 100, "A higher one starts first, but stops no running job. Default 0.")
    max_wait_seconds = number(1, _YEAR, "Fail if it is queued for this long at a stretch.", nullable=True)
    max_run_seconds = number(1, _YEAR, "Fail once its attempts have run for this long in all.", nullable=True)


class RetryRequestSchema(_Placing):
    """What a retry may change."""

    learning_rate = number(1e-8, 10, "The peak rate.", nullable=True)


class AnyJobRequest(_Placing):
    metadata = fields.Dict(validate=_check_metadata, metadata={"description": "Any JSON object, returned as given."})
    webhook = fields.Nested(WebhookRequestSchema)


class JobRequestSchema(AnyJobRequest, RetryRequestSchema):
    """Defaults are told in words: a schema's default would be frozen into every generated client."""

    dataset = text("A dataset's id.", required=True)
    model = text(
        "A backbone's name, or a model's id to continue from. Default resnet50; with preset accurate, dinov2_small."
    )
    runtime = choice(spec.TRAINING_RUNTIMES, "Default torch.")
    preset = choice(spec.PRESETS, "Fills in the options that are left out. Default balanced.")
    strategy = choice((AUTO, *spec.STRATEGIES), "What trains: the head, the last stage too, or every layer.")
    epochs = whole(1, 10_000, "Passes over the training split.", nullable=True)
    batch_size = whole(1, 4096, "Images in each step.", nullable=True)
    optimizer = choice((AUTO, *spec.OPTIMIZERS), "Default auto.")
    image_size = whole(32, 1024, "The side of the square that images are resized to.", nullable=True)
    augmentation = choice((AUTO, *spec.AUGMENTATIONS), "Any but none makes frozen layers run in every epoch.")
    head = choice((AUTO, *spec.HEADS), "One linear layer, or the plain recipe's two.")
    precision = choice((AUTO, *spec.PRECISIONS), "By default, the fastest that the device has.")
    class_weighting = choice((AUTO, *spec.CLASS_WEIGHTINGS), "With balanced, each class counts alike in the loss.")
    cache_features = flag("Run frozen layers once, and keep their outputs.", nullable=True)
    skip_last_blocks = flag(
        "Leave out resnet50's last two blocks. By default, unless every layer trains.", nullable=True
    )
    early_stopping = whole(
        1,
        1000,
        "Stop after this many epochs with no better validation score, and keep the best.",
        nullable=True,
    )
    time_budget_seconds = number(5, _YEAR, "Fit the plan and the schedule to run for this long.", nullable=True)
    seed = whole(0, 2**32 - 1, "Default 0.")
