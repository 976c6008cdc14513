"""Read and write `config.json`: a model's classes, preprocessing, calibration and provenance, in timm's own layout."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from traindock_core.entities import CONFIG
from traindock_core.formats import FORMAT
from traindock_core.preprocessing import DECODING_SETTINGS, Preprocessing

from ..tasks import Objective


def write_config(
    folder: Path,
    classes: Sequence[str],
    preprocessing: Preprocessing,
    objective: Objective,
    *,
    base: Mapping[str, Any],
    **more: Any,
) -> None:
    """Write `config.json` into the folder. It extends `base`, which may be empty, and `more` adds top-level keys."""
    config = {"format": FORMAT, **base, "num_classes": len(classes), "label_names": list(classes), **more}
    config |= {"task": objective.traits.name, "temperature": objective.temperature}
    if objective.thresholds:
        config |= {"multi_label": objective.traits.multi_label, "thresholds": list(objective.thresholds)}
    settings = {**base.get("pretrained_cfg", {}), **preprocessing.as_config(), "num_classes": len(classes)}
    # timm refuses to load a model whose `pretrained_cfg` has a key that it does not know.
    config |= {name: settings.pop(name) for name in DECODING_SETTINGS if name in settings}
    config["pretrained_cfg"] = settings
    (folder / CONFIG).write_text(json.dumps(config, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_config(folder: Path) -> dict[str, Any]:
    """Return the parsed `config.json` of a model's folder."""
    config: dict[str, Any] = json.loads((folder / CONFIG).read_bytes())
    return config
