"""fastai as its tutorial has it: the learning-rate finder, and then `fine_tune(3)`, which alone is timed.

python with_fastai.py FOLDER DEVICE [RATE]    (with train/ and test/ in it, each with a folder for every class)

The finder takes about as long as the training. RATE is what it suggested in an earlier run.
"""

import json
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

import torch
from fastai.vision.all import ImageDataLoaders, Resize, accuracy, aug_transforms, set_seed, vision_learner


def main(root: Path, device: torch.device, rate: float | None) -> None:
    set_seed(0)
    with redirect_stdout(sys.stderr), tempfile.TemporaryDirectory() as scratch:
        loaders = ImageDataLoaders.from_folder(
            root, valid="test", item_tfms=Resize(224, "squish"), batch_tfms=aug_transforms(), device=device
        )
        learner = vision_learner(loaders, "resnet50.a1_in1k", metrics=accuracy, path=scratch)
        if device.type == "cuda":
            learner.to_fp16()
        rate = rate or learner.lr_find(show_plot=False).valley
        print(f"The learning rate is {rate:.2g}.")
        started = time.perf_counter()
        learner.fine_tune(3, rate)
    top1 = float(learner.recorder.values[-1][-1])
    precision = "fp16" if device.type == "cuda" else "fp32"
    print(json.dumps({"seconds": time.perf_counter() - started, "top1": top1, "precision": precision}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), torch.device(sys.argv[2]), float(sys.argv[3]) if sys.argv[3:] else None)
