"""The API's fields as flags: each one's type and help. The service judges their values."""

from typing import Any

JOB: dict[str, tuple[Any, str]] = {
    "model": (str, "resnet50 (default), another of `traindock backbones`, or a model's id to continue from."),
    "device": (str, "auto (default), cpu, cuda, xpu, directml, mps, a card such as cuda:1, or worker:NAME."),
    "runtime": (str, "torch (default) or ipex."),
    "preset": (str, "fast, balanced (default), accurate or plain."),
    "strategy": (str, "head, top, full or auto (default)."),
    "epochs": (int, "Passes over the training split."),
    "batch_size": (int, "Images in each step."),
    "learning_rate": (float, "The peak learning rate."),
    "optimizer": (str, "adamw, adam or sgd."),
    "image_size": (int, "The side of the square that images are resized to."),
    "augmentation": (str, "none, flip, crop, crop_flip or plain."),
    "head": (str, "linear or mlp."),
    "precision": (str, "fp32, bf16 or fp16."),
    "class_weighting": (str, "none (default), or balanced for imbalanced data."),
    "cache_features": (bool, "Run frozen layers once, and keep their outputs."),
    "skip_last_blocks": (bool, "Leave out resnet50's last two blocks."),
    "early_stopping": (int, "Stop after this many epochs with no better validation score."),
    "time_budget_seconds": (float, "Fit the plan and the schedule to run for this long."),
    "seed": (int, "The same seed on the same CPU gives the same weights."),
    "metadata": (list[str], "KEY=VALUE, stored with the job. May be repeated."),
    "priority": (int, "From -100 to 100. A higher one starts first."),
    "max_wait_seconds": (float, "Fail if it is queued for this long."),
    "max_run_seconds": (float, "Fail once it has run for this long."),
    "webhook": (str, "A URL to tell when the job ends, signed with TRAINDOCK_WEBHOOK_SECRET."),
}
RETRY = {name: JOB[name] for name in ("device", "learning_rate", "priority", "max_wait_seconds", "max_run_seconds")}
COMPARISON: dict[str, tuple[Any, str]] = {
    "model": JOB["model"],
    "devices": (str, "Such as cpu,cuda:1,worker:NAME. By default, all that are online."),
    "runtimes": (str, "Of torch,ipex,tensorflow,mindspore. By default, all that can run the model."),
    "precisions": (str, "Of fp32,bf16,fp16. By default, fp32 and each device's best."),
    "preset": (str, "plain makes each step one of the plain recipe."),
    "strategy": (str, "head, top or full (default)."),
    "steps": (int, "Default 30, or 1,500 for lenet5 and cnn6."),
    "evaluation_images": (int, "The most held-out images to measure accuracy on. Default 1,000."),
    **{name: JOB[name] for name in ("epochs", "batch_size", "image_size", "learning_rate", "seed", "priority")},
}
_ANY_JOB = {
    name: JOB[name] for name in ("device", "priority", "max_wait_seconds", "max_run_seconds", "metadata", "webhook")
}
_ITS_DATASET = {"dataset": (str, "A dataset's id. By default, the model's own.")}
_INFERENCE_DEVICE = {"inference_device": (str, "OpenVINO's device on that worker: CPU (default), GPU, GPU.1 or NPU.")}
_BOUNDED: dict[str, tuple[Any, str]] = {
    **_ITS_DATASET,
    "max_accuracy_drop": (float, "Of validation top-1. Default 0.01, which is one point."),
    "calibration_images": (int, "Training images to calibrate int8 on. Default 300."),
    "max_search_seconds": (float, "For finding an int8 model within the bound. Default 1,200."),
}
OPTIMIZE = {"precision": (str, "int8 (default), fp16 or fp32."), **_BOUNDED, **_INFERENCE_DEVICE, **_ANY_JOB}
PROFILE: dict[str, tuple[Any, str]] = {
    "max_latency_ms": (float, "A bound on the p95 latency of a batch."),
    "batch_sizes": (str, "Default 1,2,4,8."),
    "streams": (str, "Such as 1,2,4. By default, powers of two up to the cores."),
    "seconds_per_point": (float, "Default 3."),
    **_INFERENCE_DEVICE,
    **_ANY_JOB,
}
SHIP = {**_BOUNDED, "precisions": (str, "To choose among. Default fp32,fp16,int8."), **PROFILE}
EVALUATE = {
    **_ITS_DATASET,
    "split": (str, "train, validation, test or all. By default test, or else validation."),
    "against": (str, "The id of another model to compare it with."),
    **_ANY_JOB,
}
IMPORT: dict[str, tuple[Any, str]] = {
    "name": (str, "For people."),
    "classes": (str, "A text file with one on each line, or their names with commas between."),
    "architecture": (str, "timm's name for the network of a safetensors file."),
    "image_size": (int, "Where the model does not fix it."),
    "mean": (str, "For pixels from 0 to 1. ImageNet's is 0.485,0.456,0.406."),
    "std": (str, "ImageNet's is 0.229,0.224,0.225."),
    "interpolation": (str, "bicubic (default), bilinear, nearest or lanczos."),
    "crop_mode": (str, "squash (default), or center to keep the picture's shape."),
    "crop_pct": (float, "The share of each side that is kept after the resize."),
    "channels": (str, "rgb (default), bgr or grey."),
    "outputs": (str, "logits or probabilities. By default it is detected."),
    "dataset": (str, "A dataset's id, on whose validation split to check and calibrate it."),
    **_ANY_JOB,
}
DATASET: dict[str, tuple[Any, str]] = {
    "name": (str, "The dataset's name. By default, its source's."),
    "validation_fraction": (float, "The share to validate on, where there is no validation split."),
    "split_seed": (int, "Chooses the validation images."),
    "layout": (str, "folders, csv, list, coco, voc, stanford_cars or idx. By default it is detected."),
    "labels": (str, "The label files to use, with commas between."),
    "file_column": (str, "A table's column of file names."),
    "label_column": (str, "A table's column of labels."),
    "encoding": (str, "Of names and label files that are not Unicode, such as gbk."),
    "box_frame": (str, "upright or stored: whether boxes were drawn after or before an EXIF turn."),
    "strict": (bool, "Refuse the dataset if a file is damaged or missing."),
}
