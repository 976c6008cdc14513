"""Read a sweep's search from flags such as `--learning-rate 0.001,0.01` and `--epochs 3..8`."""

import math
import re
from typing import Any

import typer

from ..generated.request_options import REQUEST_OPTIONS

# The flags that may have several values. The API can also search the options that are true or false.
SEARCH_FLAGS = (
    "model",
    "preset",
    "strategy",
    "epochs",
    "batch_size",
    "learning_rate",
    "optimizer",
    "weight_decay",
    "label_smoothing",
    "image_size",
    "augmentation",
    "head",
    "precision",
    "class_weighting",
    "early_stopping",
    "seed",
)
_WIDEST_LINEAR_RANGE = 10  # as the ratio of its ends


def with_search(typed: dict[str, Any]) -> dict[str, Any]:
    """Return the request's fields. A flag with a list or a range goes into `search`, and any other is fixed."""
    values = {name: _read(name, text) if name in SEARCH_FLAGS else text for name, text in typed.items()}
    search = {name: values.pop(name) for name in SEARCH_FLAGS if isinstance(values.get(name), list | dict)}
    return values | {"search": search or None}


def _read(name: str, text: str) -> Any:
    kind, flag = REQUEST_OPTIONS["SweepRequest"][name][0], f"--{name.replace('_', '-')}"
    if kind is float and re.search(r"(^|,|\.\.)\s*0\d|^0,\d+$", text):
        raise typer.BadParameter(
            f"{text!r} seems to have a decimal comma. Write numbers with a point.", param_hint=flag
        )
    try:
        if kind is not str and ".." in text:
            low, high = (_value(kind, end) for end in text.split(".."))
            return {"low": low, "high": high, "log": 0 < _WIDEST_LINEAR_RANGE * low <= high}
        items = [_value(kind, item) for item in text.strip().removesuffix(",").split(",")]
    except ValueError:
        wanted = "a whole number" if kind is int else "a number"
        message = f"{text!r} is not {wanted}, several with commas between, or a range such as 3..8."
        raise typer.BadParameter(message, param_hint=flag) from None
    return items if "," in text else items[0]


def _value(kind: Any, text: str) -> Any:
    if kind is float and not math.isfinite(float(text)):
        raise ValueError(text)
    return kind(text.strip())
