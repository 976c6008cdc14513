"""Pack a model, its figures and a script that runs it into one zip."""

import json
import zipfile
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from traindock_core.entities import BUNDLE, CONFIG, IR


def write_bundle(folder: Path, figures: Mapping[str, object]) -> None:
    """Zip the folder's OpenVINO model and config with `figures.json`, `predict.py` and its requirements."""
    with zipfile.ZipFile(folder / BUNDLE, "w") as bundle:
        for name in (*IR, CONFIG):
            bundle.write(folder / name, name)
        bundle.writestr("figures.json", json.dumps(figures, indent=2) + "\n")
        bundle.writestr("predict.py", files(__package__).joinpath("bundled/predict.py").read_bytes())
        bundle.writestr("requirements.txt", "numpy\nopenvino>=2026.0\nopenvino-telemetry>=2026.5.1\npillow>=11.3\n")
