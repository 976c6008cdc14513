"""anomalib's PatchCore with its defaults, on a folder in MVTec AD's layout. It runs in an environment of its own.

python anomalib_patchcore.py FOLDER BACKBONE
"""

import ctypes
import json
import os
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"

import torch
from anomalib.data import Folder
from anomalib.engine import Engine
from anomalib.models import Patchcore
from sklearn.metrics import roc_auc_score

ctypes.CDLL(None).mallopt(-4, 0)  # keep freed memory. Or else most of its time goes to page faults
ctypes.CDLL(None).mallopt(-1, 2**31 - 1)
root, backbone = Path(sys.argv[1]), sys.argv[2]
faults = [f"test/{one.name}" for one in sorted((root / "test").iterdir()) if one.name != "good"]
with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
    started = time.perf_counter()
    data = Folder(
        "parts", "train/good", root, faults, normal_test_dir="test/good", num_workers=0, val_split_mode="same_as_test"
    )
    model = Patchcore(backbone=backbone, visualizer=False, evaluator=False, post_processor=False)
    engine = Engine(default_root_dir=scratch, logger=False, enable_progress_bar=False, limit_val_batches=0)
    engine.fit(model, datamodule=data)
    batches = engine.predict(model, datamodule=data)
    seconds = time.perf_counter() - started
labels, scores = (torch.cat([getattr(one, name) for one in batches]) for name in ("gt_label", "pred_score"))
size = sum(one.numel() * one.element_size() for one in model.model.state_dict().values())
print(json.dumps({"auroc": roc_auc_score(labels, scores), "seconds": seconds, "bytes": size, "images": len(labels)}))
print(f"  {time.process_time():.0f} s of CPU", file=sys.stderr)
