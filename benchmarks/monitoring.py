"""What drift notices on real photos, how often its alarm is false, and what monitoring costs."""

import csv
import io
import random
import shutil
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from PIL import Image, ImageEnhance, ImageFilter

from traindock_core.entities import Model
from traindock_core.entities.endpoints import DRIFTING
from traindock_core.store.endpoints import get_endpoint
from traindock_service.monitoring.drift import Finding, judge
from traindock_service.monitoring.normal import normal_of
from traindock_service.monitoring.traffic import WINDOW, Observed, Traffic

from . import monitoring_costs
from .rig import Stack, model_of, new_stack, print_table

_DRAWS, _STEADY_DRAWS = 10, 20
_STEADY_PREDICTIONS = 1000
_BETWEEN_LOOKS = 20
_UNSEEN_SHARE = 0.3
_PARTS = ("drift", "latency", "growth")


@dataclass(frozen=True)
class _Photo:
    path: Path
    labels: tuple[str, ...]
    is_traffic: bool


def main(
    folders: Annotated[
        list[Path], typer.Argument(help="Class folders, with or without train/ and test/, or labels.csv.")
    ],
    part: Annotated[list[str], typer.Option(help=f"Only these, of {', '.join(_PARTS)}.")] = [*_PARTS],  # noqa: B006
    unseen: Annotated[
        int, typer.Option(help="How many classes of a set to leave out, each of a model of its own.")
    ] = 2,
    int8: Annotated[bool, typer.Option(help="Serve each model in INT8.")] = False,
    predictions: Annotated[int, typer.Option(help="How many to simulate, for growth.")] = 1_000_000,
) -> None:
    """Drift on each set, the time of a prediction with capture on, and the growth of Redis and the bucket."""
    rows = []
    for folder in folders if "drift" in part else ():
        photos = list(_photos_of(folder))
        for left_out in random.Random(0).sample(sorted({name for one in photos for name in one.labels}), unseen):
            with new_stack() as stack:
                rows.append((folder.name, left_out, *_drift(stack, photos, left_out, int8=int8)))
            print(rows[-1], file=sys.stderr)
    if rows:
        noticed = ("dark and blurred", "JPEG at quality 10", "30% of the unseen class")
        print_table(("set", "unseen class", "own photos", *noticed, "false alarms", "in a changed mix"), rows)
    if {"latency", "growth"} & set(part):
        photos = list(_photos_of(folders[0]))
        with new_stack() as stack:
            model = _trained(stack, [one for one in photos if not one.is_traffic])
            traffic = [one.path.read_bytes() for one in random.Random(0).sample(photos, len(photos)) if one.is_traffic]
            if "latency" in part:
                monitoring_costs.latency(stack, model, traffic)
            if "growth" in part:
                monitoring_costs.growth(stack, model, traffic, predictions)


def _photos_of(folder: Path) -> Iterator[_Photo]:
    """The test split is the traffic, and no part of the dataset. With none, every other photo is."""
    if (table := folder / "labels.csv").exists():
        paths = {path.name: path for path in folder.rglob("*.jpg")}
        for row in csv.DictReader(table.read_text().splitlines()):
            yield _Photo(paths[row["file"]], tuple(row["labels"].split(";")), row["split"] == "test")
        return
    for number, path in enumerate(sorted(folder.rglob("*.jpg"))):
        is_traffic = path.is_relative_to(folder / "test") if (folder / "test").exists() else number % 2 == 1
        yield _Photo(path, (path.parent.name,), is_traffic)


def _trained(stack: Stack, photos: Sequence[_Photo]) -> str:
    (folder := stack.folder / "photos").mkdir()
    for photo in photos:
        shutil.copyfile(photo.path, folder / photo.path.name)
    rows = "".join(f"{one.path.name},{';'.join(one.labels)}\n" for one in photos)
    (folder / "labels.csv").write_text(f"file,labels\n{rows}")
    return model_of(stack.client.jobs.create(dataset=stack.client.datasets.upload(folder).id))


def _drift(stack: Stack, photos: Sequence[_Photo], left_out: str, *, int8: bool) -> list[object]:
    """Send each photo through a real endpoint once. Then replay what was kept of them, in many orders."""
    known, draw = [one for one in photos if left_out not in one.labels], random.Random(0)
    id = _trained(stack, [one for one in known if not one.is_traffic])
    id = model_of(stack.client.models.optimize(id, max_accuracy_drop=0.05)) if int8 else id
    stack.client.endpoints.put("live", id)
    backend, model = stack.backend, stack.backend.records.get(Model, id)
    normal = normal_of(backend, endpoint := get_endpoint(backend.records, "live"), model)

    def observed(some: Sequence[_Photo], alter: Callable[[bytes], bytes] = bytes) -> list[Observed]:
        found = []
        for photo in some:
            stack.client.endpoints.predict("live", alter(photo.path.read_bytes()))
            found.append(Traffic(backend.redis, endpoint.id).recent(id)[-1])
        return found

    def alarm(stream: Sequence[Observed], start: int) -> tuple[int, Finding] | None:
        """Return the first look after `start` that finds a drift."""
        ends = range(start + _BETWEEN_LOOKS, len(stream) + 1, _BETWEEN_LOOKS)
        findings = ((end - start, judge(normal, model, stream[max(0, end - WINDOW) : end])) for end in ends)
        return next((pair for pair in findings if pair[1].status == DRIFTING), None)

    def taken(pool: Sequence[Observed], count: int) -> list[Observed]:
        """A photo comes again only when all have come."""
        return [one for _ in range(-(-count // len(pool))) for one in draw.sample(pool, len(pool))][:count]

    def noticed(changed: Sequence[Observed], share: float) -> str:
        alarms = []
        for _ in range(_DRAWS):
            later = taken(changed, count := round(share * WINDOW)) + taken(own, WINDOW - count)
            alarms.append(alarm(taken(own, WINDOW) + draw.sample(later, WINDOW), WINDOW))
        if not (found := [one for one in alarms if one]):
            return f"0 of {_DRAWS}"
        print(
            f"  {found[0][1].reasons} and then {judge(normal, model, draw.sample(later, WINDOW)).reasons}",
            file=sys.stderr,
        )
        return f"{len(found)} of {_DRAWS}, after {statistics.median(count for count, _ in found):.0f}"

    def in_another_mix() -> list[Observed]:
        classes = sorted({one.labels for one in traffic})
        shares = np.random.default_rng(draw.getrandbits(32)).dirichlet(np.full(len(classes), 0.3))
        return draw.choices(own, [shares[classes.index(one.labels)] for one in traffic], k=2 * WINDOW)

    traffic = [one for one in known if one.is_traffic]
    own, some = observed(traffic), draw.sample(traffic, min(len(traffic), WINDOW))
    strangers = [one for one in photos if one.labels == (left_out,)]
    return [
        len(own),
        noticed(observed(some, _dark_and_blurred), 1),
        noticed(observed(some, lambda data: _as_jpeg(Image.open(io.BytesIO(data)), 10)), 1),
        noticed(observed(draw.sample(strangers, min(len(strangers), 100))), _UNSEEN_SHARE),
        f"{sum(bool(alarm(taken(own, _STEADY_PREDICTIONS), 0)) for _ in range(_STEADY_DRAWS))} of {_STEADY_DRAWS}",
        f"{sum(bool(alarm(in_another_mix(), 0)) for _ in range(_STEADY_DRAWS))} of {_STEADY_DRAWS}",
    ]


def _dark_and_blurred(data: bytes) -> bytes:
    blurred = Image.open(io.BytesIO(data)).convert("RGB").filter(ImageFilter.GaussianBlur(1.5))
    return _as_jpeg(ImageEnhance.Brightness(blurred).enhance(0.6), 90)


def _as_jpeg(image: Image.Image, quality: int) -> bytes:
    image.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=quality)
    return file.getvalue()
