"""AutoGluon MultiModal on ResNet-50's weights, within a time limit.

python with_autogluon.py FOLDER DEVICE SECONDS

The folder has train/ and test/ in it, each with a folder for every class.

The limit is for training alone. The seconds that it prints also have the averaging of checkpoints, and the test.
"""

import json
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

import pandas as pd
from autogluon.multimodal import MultiModalPredictor


def table(folder: Path) -> pd.DataFrame:
    return pd.DataFrame([{"image": str(file), "label": file.parent.name} for file in sorted(folder.glob("*/*"))])


def main(root: Path, device: str, limit: int) -> None:
    settings = {
        "model.names": ["timm_image"],
        "model.timm_image.checkpoint_name": "resnet50.a1_in1k",
        "env.num_gpus": int(device != "cpu"),
    }
    started = time.perf_counter()
    with redirect_stdout(sys.stderr), tempfile.TemporaryDirectory() as scratch:
        predictor = MultiModalPredictor(label="label", problem_type="multiclass", path=f"{scratch}/model")
        predictor.fit(table(root / "train"), time_limit=limit, hyperparameters=settings, seed=0)
        top1 = predictor.evaluate(table(root / "test"), metrics=["accuracy"])["accuracy"]
    print(json.dumps({"seconds": time.perf_counter() - started, "top1": top1}))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2], int(sys.argv[3]))
