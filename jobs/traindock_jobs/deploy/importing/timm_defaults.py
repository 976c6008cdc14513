"""What timm knows of its own pretrained models."""

from collections import Counter
from typing import Any

import timm
from timm.data.imagenet_info import ImageNetInfo


def imagenet_config(weights: str) -> dict[str, Any]:
    return {"architecture": weights, "label_names": imagenet_classes()} | usual_config(weights)


def usual_config(architecture: object) -> dict[str, Any]:
    """The preprocessing that goes with a name such as resnet50.a1_in1k."""
    try:
        known = timm.models.get_pretrained_cfg(architecture) if isinstance(architecture, str) else None
    except RuntimeError:  # a tag that it does not have
        known = None
    names = (
        "input_size",
        "interpolation",
        "crop_mode",
        "crop_pct",
        "mean",
        "std",
        "classifier",
        "first_conv",
        "license",
    )
    return {"pretrained_cfg": {name: getattr(known, name) for name in names}} if known else {}


def imagenet_classes() -> list[str]:
    """Each by its first name. The few that share one have their WordNet id too."""
    info = ImageNetInfo()
    ids = info.label_names()
    names = [info.label_name_to_description(id).split(",")[0] for id in ids]
    counts = Counter(names)
    return [f"{name} ({id})" if counts[name] > 1 else name for name, id in zip(names, ids, strict=True)]
