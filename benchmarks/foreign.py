import json
import random
import tempfile
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

from traindock import Client

from .rig import new_stack, peer_python, print_table, run_peer

_MODELS = ("microsoft/resnet-50", "google/vit-base-patch16-224")
_REQUIREMENTS = ("transformers==5.27.1", "tokenizers<0.24", "torch", "torchvision", "pillow", "onnx")
_TOLERANCE = 1e-4


def main(
    folder: Annotated[Path, typer.Argument(help="With JPEG photos in it, at any depth.")],
    count: Annotated[int, typer.Option(help="How many of them to try.")] = 30,
    python: Annotated[str | None, typer.Option(help="A Python with transformers. By default, one is made.")] = None,
) -> None:
    """Imported exports of the transformers library, against its own answers with each of its two resizers."""
    photos, rows, worst = random.Random(0).sample(sorted(folder.rglob("*.jp*g")), count), [], 0.0
    python = python or peer_python("transformers", *_REQUIREMENTS)
    with new_stack() as stack:
        for name in _MODELS:
            with tempfile.TemporaryDirectory() as export:
                theirs = json.loads(run_peer("with_transformers.py", name, export, *map(str, photos), python=python))
                ours = _probabilities(stack.client, Path(export), photos)
            pillow, torchvision = np.array(theirs["pil"]), np.array(theirs["torchvision"])
            worst = max(worst, np.abs(ours - pillow).max())
            pairs = ((ours, pillow), (ours, torchvision), (pillow, torchvision))
            rows.append((name, *(_agreement(*pair) for pair in pairs)))
    print_table(("model", "ours, against its Pillow", "against its torchvision", "its own two"), rows)
    if worst > _TOLERANCE:
        raise SystemExit(f"A probability differs from the library's by {worst:.2g}.")


def _probabilities(client: Client, export: Path, photos: list[Path]) -> NDArray[np.float64]:
    result = client.models.upload(export).wait().result
    assert result
    assert result.model
    classes = client.models.get(result.model).classes
    answers = (client.models.predict(result.model, photo, top=len(classes)) for photo in photos)
    by_name = ({one.label: one.probability for one in answer} for answer in answers)
    return np.array([[one[name] for name in classes] for one in by_name])


def _agreement(first: NDArray[np.float64], second: NDArray[np.float64]) -> str:
    same = np.sum(first.argmax(1) == second.argmax(1))
    return f"{same} of {len(first)}, within {np.abs(first - second).max():.1g}"
