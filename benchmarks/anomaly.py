"""The task anomaly with its defaults: beside anomalib's PatchCore, on large photos, and at ten times the good parts."""

import json
import random
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from PIL import Image, ImageDraw, ImageEnhance

from traindock import Job

from .rig import Stack, TimedJob, model_of, new_stack, peak_memory, peer_python, print_table, run_peer

_PARTS = ("tiles", "int8", "anomalib", "fixed", "large", "growth")
_ANOMALIB = ("anomalib==2.9.0", "torch==2.14.1", "torchvision==0.29.1")
_LARGE_SIDE, _FAULT_SIDE = 2000, 40
Row = tuple[object, ...]


def main(
    tiles: Annotated[Path, typer.Argument(help="Parts in MVTec AD's layout.")],
    fixed_camera: Annotated[Path, typer.Argument(help="A zip with dataset/train/good, and dataset/test.")],
    part: Annotated[list[str], typer.Option(help=f"Only these, of {', '.join(_PARTS)}.")] = [*_PARTS],  # noqa: B006
    peer_backbone: Annotated[str, typer.Option(help="timm's name for anomalib's network.")] = "wide_resnet50_2",
) -> None:
    """AUROC, the faults caught, the false alarms, time, memory and size."""
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as scratch:
        with zipfile.ZipFile(fixed_camera) as archive:
            kept = [name for name in archive.namelist() if "/test/" in name or "/good/" in name]
            archive.extractall(scratch, kept)
        fixed = Path(scratch, "dataset")
        steps: dict[str, Callable[[], Iterator[Row]]] = {
            "tiles": lambda: _parts(tiles, int8="int8" in part),
            "anomalib": lambda: _anomalib(tiles, peer_backbone),
            "fixed": lambda: _parts(fixed),
            "large": lambda: _large(fixed, Path(scratch, "large")),
            "growth": lambda: _parts(_ten_times(tiles, Path(scratch, "ten times the good photos"))),
        }
        for row in (row for name, step in steps.items() if name in part for row in step()):
            print(row, file=sys.stderr)
            rows.append(row)
    print_table(("parts", "AUROC", "pixel AUROC", "caught", "false alarms", "seconds", "peak GB", "model MB"), rows)


def _parts(folder: Path, *, int8: bool = False) -> Iterator[Row]:
    with new_stack() as stack:
        timed = _train(stack, folder)
        yield folder.name, *_figures(stack, timed.job, timed)
        if int8:
            job = stack.client.models.optimize(model_of(timed.job)).wait()
            print(f"  {job.result and job.result.optimization}", file=sys.stderr)
            yield "in INT8", *_figures(stack, job, None)


def _train(stack: Stack, folder: Path) -> TimedJob:
    with peak_memory(stack.part("cpu")) as peak:
        dataset = stack.client.datasets.upload(folder)
        job = stack.client.jobs.create(dataset=dataset.id).wait()
    timing = job.metrics().timing
    assert timing
    assert job.finished_at
    print(
        "  "
        + ", ".join(f"{one.name} {one.seconds:.0f} s {one.peak_memory_bytes / 1e9:.1f} GB" for one in timing.phases),
        file=sys.stderr,
    )
    print("  " + ", ".join(f"{one.label} {one.recall:.0%}" for one in job.metrics().faults), file=sys.stderr)
    return TimedJob(job, timing, (job.finished_at - dataset.created_at).total_seconds(), peak.bytes)


def _figures(stack: Stack, job: Job, timed: TimedJob | None) -> Row:
    model = stack.client.models.get(model_of(job))
    assert model.score
    assert model.score.interval
    assert model.line
    test = model.line.test
    assert test
    return (
        "{:.3f} ({:.3f} to {:.3f})".format(model.score.value, *model.score.interval),
        f"{model.figures['pixel_auroc']:.3f}" if "pixel_auroc" in model.figures else "",
        f"{test.faulty - test.misses} of {test.faulty}",
        f"{test.false_alarms} of {test.good}",
        *((f"{timed.seconds:.0f}", f"{timed.peak_bytes / 1e9:.1f}") if timed else ("", "")),
        f"{model.size / 1e6:.0f}",
    )


def _anomalib(folder: Path, backbone: str) -> Iterator[Row]:
    python = peer_python("anomalib", *_ANOMALIB)
    found = json.loads(run_peer("anomalib_patchcore.py", str(folder), backbone, python=python))
    auroc, seconds, size = f"{found['auroc']:.3f}", f"{found['seconds']:.0f}", f"{found['bytes'] / 1e6:.0f}"
    yield f"{folder.name}, anomalib with {backbone}", auroc, "", "", "", seconds, "", size


def _large(source: Path, folder: Path) -> Iterator[Row]:
    """Enlarge the good photos, add a sensor's noise, and draw a scratch or a spot on some of the test's."""
    draw, centres = random.Random(0), {}
    photos = [(one, str(one.parent.relative_to(source))) for one in sorted(source.glob("*/good/*"))]
    for number, (path, place) in enumerate(
        [*photos, *((one, "test/faulty") for one, at in photos[:20] if at == "test/good")]
    ):
        with Image.open(path) as small:
            image = small.resize((_LARGE_SIDE, _LARGE_SIDE * small.height // small.width), Image.Resampling.BICUBIC)
        (target := folder / place / f"{number}.jpg").parent.mkdir(parents=True, exist_ok=True)
        if place == "test/faulty":
            x, y = (draw.randrange(side - _FAULT_SIDE) for side in image.size)
            box, colour = (x, y, x + _FAULT_SIDE, y + _FAULT_SIDE), tuple(draw.randrange(70) for _ in "rgb")
            ImageDraw.Draw(image).line(box, colour, 5) if number % 2 else ImageDraw.Draw(image).ellipse(box, colour)
            centres[target] = (x + _FAULT_SIDE / 2) / image.width, (y + _FAULT_SIDE / 2) / image.height
        noisy = np.asarray(image) + np.random.default_rng(number).normal(0, 3, (image.height, image.width, 1))
        Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(target, quality=90)
    with new_stack() as stack:
        timed, sides = _train(stack, folder), []
        for path, (across, down) in centres.items():
            regions = stack.client.models.predict(model_of(timed.job), path).regions
            left, top, right, bottom = regions[0].box if regions else (0, 0, 0, 0)
            sides += [_LARGE_SIDE * (right - left)] * (left <= across <= right and top <= down <= bottom)
        where = f"region on the fault in {len(sides)} of {len(centres)}, at most {max(sides, default=0):.0f} px wide"
        yield f"{_FAULT_SIDE} px faults in {_LARGE_SIDE} px: {where}", *_figures(stack, timed.job, timed)


def _ten_times(source: Path, folder: Path) -> Path:
    """Each good photo also comes cropped and lit in nine other ways."""
    shutil.copytree(source, folder, copy_function=shutil.copyfile)
    draw = random.Random(0)
    for path in sorted(source.glob("train/good/*")):
        with Image.open(path) as image:
            for number in range(9):
                left, top, right, bottom = (draw.uniform(0, 0.1) * side for side in 2 * image.size)
                cropped = image.crop((left, top, image.width - right, image.height - bottom))
                other = ImageEnhance.Brightness(cropped).enhance(draw.uniform(0.8, 1.2))
                other.save(folder / "train/good" / f"{draw.getrandbits(48):x}{number}.jpg", quality=95)
    return folder
