"""Look up the classes and preprocessing of timm's own pretrained models."""

from collections import Counter
from typing import Any

import timm
from timm.data.imagenet_info import ImageNetInfo


def imagenet_config(weights: str) -> dict[str, Any]:
    """Return the `config.json` contents for timm's pretrained weights with their ImageNet head."""
    return {"architecture": weights, "label_names": imagenet_classes()} | timm_default_config(weights)


def timm_default_config(architecture: object) -> dict[str, Any]:
    """Return a config with timm's preprocessing for a name such as resnet50.a1_in1k, or an empty one if unknown."""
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
    """Return the first name of each ImageNet class. The few that share a name have their WordNet id added."""
    info = ImageNetInfo()
    ids = info.label_names()
    names = [info.label_name_to_description(id).split(",")[0] for id in ids]
    counts = Counter(names)
    return [f"{name} ({id})" if counts[name] > 1 else name for name, id in zip(names, ids, strict=True)]
