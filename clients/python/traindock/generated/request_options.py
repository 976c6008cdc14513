"""The type and the help of each optional field of a request, for the flags of the CLI."""

from typing import Any

REQUEST_OPTIONS: dict[str, dict[str, tuple[Any, str]]] = {
    "DatasetImport": {
        "name": (str, "The dataset's name, for people. It need not be unique."),
        "validation_fraction": (
            float,
            "The share of each class to validate on, where there is no validation split. Allowed: 0.001 to 0.9.",
        ),
        "split_seed": (int, "Chooses the validation images. Default 0. Allowed: 0 to 4,294,967,295."),
        "layout": (
            str,
            "How the labels are given. By default it is detected. Allowed: folders, csv, list, coco, voc, stanford_cars, idx, json, cvat, parquet, file_names, traindock.",
        ),
        "labels": (str, "The label files to use, with commas between. By default, all that name images."),
        "file_column": (str, "The table's column of file names: its header, or its number from 1."),
        "label_column": (str, "The table's column of labels, or its one-hot columns with commas between."),
        "label_separator": (
            str,
            "What stands between the labels in one cell. By default, detected. Allowed: semicolon, comma, space, none.",
        ),
        "no_label": (
            str,
            "Words that mean that an image has no label, such as nan, with commas between. `blank` means none do.",
        ),
        "blank_rows": (
            str,
            "With several labels, whether a row with no label is an example of no class, or is left out. Allowed: negative, skip.",
        ),
        "uncertain": (
            str,
            "What -1 or ? means in columns of 1 and 0: the label applies, it does not, or the image is left out. Allowed: positive, negative, skip.",
        ),
        "annotators": (
            str,
            "Where annotators disagree: take the majority's labels, take all their labels, or leave the image out. Allowed: majority, union, skip.",
        ),
        "class_names": (str, "The file that names numbered or coded classes. By default, detected."),
        "encoding": (str, "The encoding of names and label files that are not Unicode, such as gbk."),
        "box_frame": (str, "Whether boxes were drawn after or before an image's EXIF turn. Allowed: upright, stored."),
        "strict": (bool, "Refuse the dataset, where otherwise a damaged or missing file would be skipped."),
        "label_pattern": (str, "Where each image's path has its class, such as {split}/{label}.*.jpg."),
        "exclude": (str, "Files and folders to leave out, as globs with commas between. A leading ! keeps them."),
        "group_column": (str, "A table's column, such as a patient's id, whose groups a made split keeps whole."),
        "pixel_range": (str, "The values that become black and white in images of over 8 bits, such as 0,4095."),
        "task": (
            str,
            "What a model is to learn from the dataset. By default, detected. Allowed: classification, multi_label.",
        ),
        "multi_label": (
            bool,
            "Whether an image may have several labels, or none. Boxes then label whole images. By default, detected.",
        ),
        "max_loss": (
            float,
            "The largest share of the labelled images that may be missing or damaged. Default 0.05. Allowed: 0 to 1.",
        ),
        "find_relatives": (
            bool,
            "Find related images, such as a clip's frames, from tables, file names and the pictures. Default True.",
        ),
    },
    "ReviewRequest": {
        "model": (str, "The pretrained backbone that looks at the images. Default dinov2_small."),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "InboxRequest": {
        "classes": (list[str], "The classes' names. With them, there are suggestions before any label."),
        "descriptions": (dict, "What some classes look like, by their names, such as `a dented can` for NG3."),
        "fixed_classes": (bool, "Whether a label must be one of `classes`. By default, if the inbox is made with any."),
        "task": (
            str,
            "By default the dataset's, or else classification until an image gets two labels. Allowed: classification, multi_label.",
        ),
        "multi_label": (bool, "Another way to give `task`: whether an image may have several labels, or none."),
        "dataset": (
            str,
            "The id of a dataset that it belongs to. Its classes and its labels then teach the suggestions.",
        ),
        "model": (
            str,
            "The network. dinov2_small is faster, and cannot read words. Allowed: siglip2_base, dinov2_small.",
        ),
    },
    "InboxUpdateRequest": {
        "classes": (list[str], "The classes' names. With them, there are suggestions before any label."),
        "descriptions": (dict, "What some classes look like, by their names, such as `a dented can` for NG3."),
        "fixed_classes": (bool, "Whether a label must be one of `classes`. By default, if the inbox is made with any."),
        "task": (
            str,
            "By default the dataset's, or else classification until an image gets two labels. Allowed: classification, multi_label.",
        ),
        "multi_label": (bool, "Another way to give `task`: whether an image may have several labels, or none."),
        "name": (str, "The inbox's name, for people. A dataset that it starts gets it too."),
        "rename_classes": (dict, "New names by old ones, applied first. Equal names merge classes."),
    },
    "InboxImagesRequest": {
        "exclude": (str, "Files and folders to leave out, as globs with commas between."),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "InboxCommitRequest": {
        "accept_suggestions": (
            bool,
            "Give the unlabelled images too, with a model's labels. They are only trained on.",
        ),
        "min_probability": (float, "Accept only the suggestions that are at least so probable. Allowed: 0 to 1."),
        "name": (str, "The dataset's name. By default that of the version before, or else the inbox's."),
    },
    "JobRequest": {
        "model": (
            str,
            "A backbone's name, or a model's id to continue from. Preset accurate changes the default. Default resnet50.",
        ),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "runtime": (str, "The framework that trains. Default torch. Allowed: torch, ipex."),
        "preset": (
            str,
            "Fills in the options that are left out. Default balanced. Allowed: fast, balanced, accurate, plain.",
        ),
        "strategy": (
            str,
            "What trains: the head, the last stage too, or every layer. Default auto. Allowed: auto, head, top, full.",
        ),
        "epochs": (int, "Passes over the training split. Allowed: 1 to 10,000."),
        "batch_size": (int, "Images in each step. Allowed: 1 to 4,096."),
        "learning_rate": (float, "The peak learning rate. Allowed: 1e-08 to 10."),
        "optimizer": (str, "The optimizer. sgd has Nesterov momentum. Default auto. Allowed: auto, adamw, adam, sgd."),
        "weight_decay": (float, "Pulls the weights towards zero, against overfitting. Allowed: 0 to 1."),
        "label_smoothing": (
            float,
            "The share of each label that is spread over all classes. By default 0.1. Allowed: 0 to 0.9.",
        ),
        "image_size": (int, "The side of the square that images are resized to. Allowed: 32 to 1,024."),
        "convert_to_srgb": (
            bool,
            "Apply each image's colour profile. True by default, or as in the model that is continued.",
        ),
        "augmentation": (
            str,
            "Random changes to the images. With any but none, frozen layers run in every epoch. Default auto. Allowed: auto, none, flip, crop, crop_flip, plain.",
        ),
        "head": (str, "One linear layer, or the plain recipe's two. Default auto. Allowed: auto, linear, mlp."),
        "precision": (
            str,
            "The number format to train in. auto takes the fastest that the device has. Default auto. Allowed: auto, fp32, bf16, fp16.",
        ),
        "class_weighting": (
            str,
            "With balanced, each class counts alike in the loss. Default auto. Allowed: auto, none, balanced.",
        ),
        "cache_features": (bool, "Run frozen layers once, and keep their outputs."),
        "skip_last_blocks": (
            bool,
            "Leave out resnet50's last two blocks. With top, a probe of the data decides by default.",
        ),
        "early_stopping": (
            int,
            "Stop after this many epochs with no better validation score, and keep the best. Allowed: 1 to 1,000.",
        ),
        "time_budget_seconds": (float, "Fit the plan and the schedule to run for this long. Allowed: 5 to 31,536,000."),
        "seed": (int, "The same seed on the same CPU gives the same weights. Default 0. Allowed: 0 to 4,294,967,295."),
        "try_candidates": (bool, "Try the defaults, and the model with each strategy, and keep the best."),
        "endpoint": (str, "An endpoint to promote the model to, if it is better. A new name makes one."),
        "allow_missing_classes": (bool, "Promote it even if it lacks some of the live model's classes."),
        "device_count": (
            int,
            "How many devices train it together, each on a part of every batch. Default 1. Allowed: 1 to 256.",
        ),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "SweepRequest": {
        "trials": (int, "How many jobs to train. By default 12, or each combination of lists. Allowed: 1 to 200."),
        "search": (
            dict,
            'For each option to search, a list of values, or {"low": …, "high": …} with an optional "log": true. By default, a space around the defaults.',
        ),
        "prune": (bool, "Stop a trial early if it is behind the others. Default true."),
        "model": (
            str,
            "A backbone's name, or a model's id to continue from. Preset accurate changes the default. Default resnet50.",
        ),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "runtime": (str, "The framework that trains. Default torch. Allowed: torch, ipex."),
        "preset": (
            str,
            "Fills in the options that are left out. Default balanced. Allowed: fast, balanced, accurate, plain.",
        ),
        "strategy": (
            str,
            "What trains: the head, the last stage too, or every layer. Default auto. Allowed: auto, head, top, full.",
        ),
        "epochs": (int, "Passes over the training split. Allowed: 1 to 10,000."),
        "batch_size": (int, "Images in each step. Allowed: 1 to 4,096."),
        "learning_rate": (float, "The peak learning rate. Allowed: 1e-08 to 10."),
        "optimizer": (str, "The optimizer. sgd has Nesterov momentum. Default auto. Allowed: auto, adamw, adam, sgd."),
        "weight_decay": (float, "Pulls the weights towards zero, against overfitting. Allowed: 0 to 1."),
        "label_smoothing": (
            float,
            "The share of each label that is spread over all classes. By default 0.1. Allowed: 0 to 0.9.",
        ),
        "image_size": (int, "The side of the square that images are resized to. Allowed: 32 to 1,024."),
        "convert_to_srgb": (
            bool,
            "Apply each image's colour profile. True by default, or as in the model that is continued.",
        ),
        "augmentation": (
            str,
            "Random changes to the images. With any but none, frozen layers run in every epoch. Default auto. Allowed: auto, none, flip, crop, crop_flip, plain.",
        ),
        "head": (str, "One linear layer, or the plain recipe's two. Default auto. Allowed: auto, linear, mlp."),
        "precision": (
            str,
            "The number format to train in. auto takes the fastest that the device has. Default auto. Allowed: auto, fp32, bf16, fp16.",
        ),
        "class_weighting": (
            str,
            "With balanced, each class counts alike in the loss. Default auto. Allowed: auto, none, balanced.",
        ),
        "cache_features": (bool, "Run frozen layers once, and keep their outputs."),
        "skip_last_blocks": (
            bool,
            "Leave out resnet50's last two blocks. With top, a probe of the data decides by default.",
        ),
        "early_stopping": (
            int,
            "Stop after this many epochs with no better validation score, and keep the best. Allowed: 1 to 1,000.",
        ),
        "time_budget_seconds": (float, "Fit the plan and the schedule to run for this long. Allowed: 5 to 31,536,000."),
        "seed": (int, "The same seed on the same CPU gives the same weights. Default 0. Allowed: 0 to 4,294,967,295."),
        "try_candidates": (bool, "Try the defaults, and the model with each strategy, and keep the best."),
        "endpoint": (str, "An endpoint to promote the model to, if it is better. A new name makes one."),
        "allow_missing_classes": (bool, "Promote it even if it lacks some of the live model's classes."),
        "device_count": (
            int,
            "How many devices train it together, each on a part of every batch. Default 1. Allowed: 1 to 256.",
        ),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "RetryRequest": {
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "learning_rate": (float, "The peak learning rate. Allowed: 1e-08 to 10."),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
    },
    "ComparisonRequest": {
        "model": (str, "A backbone's name, or a model's id. Default resnet50."),
        "preset": (
            str,
            "With plain, each step is one of the plain recipe. Default balanced. Allowed: balanced, plain.",
        ),
        "strategy": (str, "What trains. By default, every layer. Allowed: head, top, full."),
        "steps": (int, "The steps to time. By default 30, or 1,500 from scratch. Allowed: 1 to 1,000,000."),
        "epochs": (int, "Passes over the training split, in place of steps. Allowed: 1 to 1,000."),
        "batch_size": (int, "Images in each step. Allowed: 1 to 4,096."),
        "image_size": (int, "The side of the square that images are resized to. Allowed: 32 to 1,024."),
        "learning_rate": (float, "The peak learning rate. Allowed: 1e-08 to 10."),
        "seed": (int, "The same seed on the same CPU gives the same weights. Default 0. Allowed: 0 to 4,294,967,295."),
        "evaluation_images": (
            int,
            "The most held-out images to measure accuracy on. Default 1000. Allowed: 1 to 1,000,000.",
        ),
        "devices": (
            list[str],
            "Each is auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Each worker that it names gets rows. By default, all.",
        ),
        "runtimes": (
            list[str],
            "By default, all online that can run the model. Allowed: torch, ipex, tensorflow, tensorflow-directml, mindspore.",
        ),
        "precisions": (list[str], "By default, fp32 and each device's best. Allowed: fp32, bf16, fp16."),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
    },
    "ModelImport": {
        "format": (
            str,
            "With openvino, the job waits for a worker that has OpenVINO. Allowed: onnx, openvino, safetensors.",
        ),
        "dataset": (str, "A dataset's id. The model is scored and calibrated on its validation split."),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "name": (str, "The model's name, for people."),
        "architecture": (str, "timm's name for the network of a safetensors file. By default, from config.json."),
        "classes": (list[str], "The classes, in the order of the model's outputs."),
        "outputs": (str, "What the model gives. By default it is detected. Allowed: logits, probabilities, sigmoid."),
        "image_size": (int, "The side of its input. By default, from the model or config.json. Allowed: 8 to 2,048."),
        "interpolation": (
            str,
            "How images are resized. By default, from config.json, or else bicubic. Allowed: bicubic, bilinear, nearest, lanczos.",
        ),
        "crop_mode": (
            str,
            "center keeps the image's shape. By default, from config.json, or else squash. Allowed: squash, center.",
        ),
        "crop_pct": (
            float,
            "The share of each side that is kept. By default, from config.json, or else 1. Allowed: 0.1 to 1.",
        ),
        "mean": (
            list[float],
            "Each channel's mean, for pixels from 0 to 1. By default, from config.json. Allowed: -1,000 to 1,000.",
        ),
        "std": (
            list[float],
            "Each channel's deviation, for pixels from 0 to 1. By default, from config.json. Allowed: 1e-06 to 1,000.",
        ),
        "channels": (str, "By default rgb, or grey for a model with one channel. Allowed: rgb, bgr, grey."),
        "convert_to_srgb": (bool, "Apply each image's colour profile. By default, from config.json, or else false."),
        "multi_label": (bool, "Whether it gives an image several labels. By default, from its files or the dataset."),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "EvaluateRequest": {
        "dataset": (str, "A dataset's id. By default, the model's own."),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "split": (
            str,
            "By default test, or validation where there is no test split. Allowed: train, validation, test, all.",
        ),
        "against": (str, "The id of another model to compare it with."),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "OptimizeRequest": {
        "dataset": (str, "A dataset's id. By default, the model's own."),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "precision": (str, "The precision of the new model. Default int8. Allowed: fp32, fp16, int8."),
        "inference_device": (
            str,
            "OpenVINO's name for the worker's device that runs the model: CPU, GPU, GPU.1 or NPU. Default CPU.",
        ),
        "max_accuracy_drop": (
            float,
            "The most validation top-1, or mAP, that may be lost. 0.01 is one point. Default 0.01. Allowed: 0 to 0.5.",
        ),
        "calibration_images": (int, "Training images to calibrate int8 on. Default 300. Allowed: 1 to 10,000."),
        "max_search_seconds": (
            float,
            "The time allowed for finding an int8 model within the bound. Default 1200. Allowed: 1 to 86,400.",
        ),
        "engine": (
            str,
            "What runs the new model. onnxruntime also gives a classifier.onnx, and has no fp16. Default openvino. Allowed: openvino, onnxruntime.",
        ),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "ProfileRequest": {
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "inference_device": (
            str,
            "OpenVINO's name for the worker's device that runs the model: CPU, GPU, GPU.1 or NPU. Default CPU.",
        ),
        "batch_sizes": (list[int], "The batch sizes to try. Default 1, 2, 4, 8. Allowed: 1 to 1,024."),
        "streams": (
            list[int],
            "The numbers of streams to try. By default, powers of two up to the cores. Allowed: 1 to 256.",
        ),
        "seconds_per_point": (float, "How long each setting is measured. Default 3. Allowed: 0.05 to 300."),
        "max_latency_ms": (
            float,
            "A bound on a batch's p95 latency, for choosing the best point. Allowed: 0.001 to 3,600,000.",
        ),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "ShipRequest": {
        "dataset": (str, "A dataset's id. By default, the model's own."),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "inference_device": (
            str,
            "OpenVINO's name for the worker's device that runs the model: CPU, GPU, GPU.1 or NPU. Default CPU.",
        ),
        "batch_sizes": (list[int], "The batch sizes to try. Default 1, 2, 4, 8. Allowed: 1 to 1,024."),
        "streams": (
            list[int],
            "The numbers of streams to try. By default, powers of two up to the cores. Allowed: 1 to 256.",
        ),
        "seconds_per_point": (float, "How long each setting is measured. Default 3. Allowed: 0.05 to 300."),
        "max_latency_ms": (
            float,
            "A bound on a batch's p95 latency, for choosing the best point. Allowed: 0.001 to 3,600,000.",
        ),
        "max_accuracy_drop": (
            float,
            "The most validation top-1, or mAP, that may be lost. 0.01 is one point. Default 0.01. Allowed: 0 to 0.5.",
        ),
        "calibration_images": (int, "Training images to calibrate int8 on. Default 300. Allowed: 1 to 10,000."),
        "max_search_seconds": (
            float,
            "The time allowed for finding an int8 model within the bound. Default 1200. Allowed: 1 to 86,400.",
        ),
        "precisions": (
            list[str],
            "The precisions to choose among. Default fp32, fp16, int8. Allowed: fp32, fp16, int8.",
        ),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "LabelRequest": {
        "dataset": (str, "A dataset's id, in place of a source."),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "source": (str, "An upload's id, or an s3:// archive or prefix."),
        "unknown_rate": (
            float,
            "The share of real images to call unknown. A higher rate flags more unrelated images. By default 0.05. Allowed: 0 to 0.5.",
        ),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
    "PromoteRequest": {
        "dataset": (
            str,
            "The dataset to compare them on. By default, the new model's, or the live model's later version of it.",
        ),
        "device": (
            str,
            "Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME. Default auto.",
        ),
        "if_better": (bool, "Move only if it beats the live model in a paired test."),
        "split": (
            str,
            "The split to compare on, less the images that either trained on. Default all. Allowed: all, validation, test.",
        ),
        "allow_missing_classes": (bool, "Take a model that lacks some of the live model's classes."),
        "expected_model": (str, "The id of the model that must be live. If another is, the endpoint does not move."),
        "priority": (int, "A higher one starts first, but stops no running job. Default 0. Allowed: -100 to 100."),
        "max_wait_seconds": (float, "Fail if the job is queued for this long at a stretch. Allowed: 1 to 31,536,000."),
        "max_run_seconds": (float, "Fail once its attempts have run for this long in all. Allowed: 1 to 31,536,000."),
        "metadata": (dict, "Any JSON object, returned as given."),
        "webhook": (dict, "A `url` to tell when the job ends, and a `secret`."),
    },
}
