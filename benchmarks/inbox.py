"""From photos with no labels to a model, with the true labels standing in for the person."""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from traindock_core.entities import Inbox
from traindock_core.entities.inboxes import NETWORKS

from . import inbox_scale
from .inbox_curves import Point, batch_size, class_of, simulate, stored_features
from .rig import Stack, model_of, new_stack, print_table
from .suite import SETS

_LABELS_A_CLASS = (0, 1, 2, 4, 6, 9)
_TARGET = 6  # labels a class
_PARTS = ("curves", "commit", "speed", "scale")


@dataclass(frozen=True)
class _Set:
    name: str
    folder: Path  # with `train` and `test`

    @property
    def classes(self) -> list[str]:
        return sorted(one.name for one in (self.folder / "train").iterdir())


def main(
    folder: Annotated[Path, typer.Argument(help="It holds the public datasets.")],
    sets: Annotated[str, typer.Option(help="With commas between.")] = "flowers,cats,steel,grocery",
    seeds: Annotated[int, typer.Option(min=1)] = 3,
    parts: Annotated[str, typer.Option(help="With commas between.")] = ",".join(_PARTS),
    keep: Annotated[
        Path | None, typer.Option(help="A data folder, in which the features stay for the next run.")
    ] = None,
) -> None:
    """An inbox's accuracy by its labels, the model after a commit, and its time and memory."""
    wanted = parts.split(",")
    with tempfile.TemporaryDirectory() as scratch:
        found = [_Set(name, _with_test_split(folder / SETS[name], Path(scratch, name))) for name in sets.split(",")]
        if {"curves", "commit"} & {*wanted}:
            with new_stack(kept=keep) as stack:
                if "curves" in wanted:
                    _print_curves(stack, found, seeds)
                if "commit" in wanted:
                    header = (
                        "set",
                        "people's labels",
                        "those alone",
                        "with suggestions",
                        "the default job on all labels",
                    )
                    print_table(header, [_commit(stack, one, seeds) for one in found])
    if "speed" in wanted:
        print_table(
            ("network", "photos", "seconds", "for 1,000"),
            [_speed(folder / SETS["cats"] / "test", one) for one in NETWORKS],
        )
    if "scale" in wanted:
        small, large = inbox_scale.measure(10_000), inbox_scale.measure(100_000)
        rows = [
            (name, f"{small[name]:.2f}", f"{large[name]:.2f}", f"{large[name] / small[name]:.1f}×") for name in small
        ]
        print_table(("measure", "10,000 images", "100,000", "ratio"), rows)


def _with_test_split(folder: Path, scratch: Path) -> Path:
    """Hold out three photos in ten of a set that has no splits."""
    if (folder / "test").is_dir():
        return folder
    for at, path in enumerate(sorted(folder.glob("*/*"))):
        (target := scratch / ("test" if at % 10 < 3 else "train") / path.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)
    return scratch


def _filled(stack: Stack, one: _Set, split: str) -> str:
    """Return the id of an inbox with a split's photos. The test photos have one too, only for their features."""
    inboxes, name = stack.client.inboxes, f"{one.name} {split}"
    if not (inbox := next((kept for kept in inboxes.list() if kept.name == name), None)):
        inbox = inboxes.create(name, classes=one.classes if split == "train" else [])
        inboxes.add(inbox.id, one.folder / split).wait()
    return inbox.id


def _print_curves(stack: Stack, sets: Sequence[_Set], seeds: int) -> None:
    rows, stated = [], list[Point]()
    for one in sets:
        inbox = stack.backend.records.get(Inbox, _filled(stack, one, "train"))
        pool, words = stored_features(stack.backend, inbox.id)
        test, _ = stored_features(stack.backend, _filled(stack, one, "test"))
        stops = [each * len(inbox.classes) for each in _LABELS_A_CLASS]
        for names in (words, {}):
            curves = []
            for at_random in (False, True):
                runs = [simulate(inbox, pool, test, names, stops, seed, at_random=at_random) for seed in range(seeds)]
                curves.append(
                    {run[0].labels: statistics.mean(at.test_top1 for at in run) for run in zip(*runs, strict=True)}
                )
                stated += [] if at_random else [at for run in runs for at in run if at.interval_holds is not None]
            for how, curve in zip(("chosen", "random"), curves, strict=True):
                saving = _labels_to_match(curves[0], curves[1], _TARGET * len(inbox.classes)) if how == "chosen" else ""
                rows.append(
                    (one.name, "yes" if names else "no", how, *(f"{curve[stop]:.1%}" for stop in stops), saving)
                )
    print_table(
        ("set", "names", "photos", *map(str, _LABELS_A_CLASS), f"labels to match {_TARGET} random ones a class"), rows
    )
    holds, width = (
        np.mean([bool(one.interval_holds) for one in stated]),
        np.median([one.interval_width for one in stated]),
    )
    print(f"The interval held the true accuracy in {holds:.1%} of {len(stated)} states. Its median width: {width:.2f}.")


def _labels_to_match(chosen: dict[int, float], random: dict[int, float], count: int) -> str:
    needed = next((labels for labels, top1 in chosen.items() if top1 >= random[count]), None)
    return f"over {max(chosen)}, of {count}" if needed is None else f"{needed} of {count}"


def _commit(stack: Stack, one: _Set, seeds: int) -> tuple[str, ...]:
    """Label through the API, commit without suggestions and then with them, and train the default job on each."""
    client, id, classes = stack.client, _filled(stack, one, "train"), len(one.classes)
    labelled: list[str] = []
    while count := min(batch_size(classes), _TARGET * classes - len(labelled)):
        names = [image.name for image in client.inboxes.next(id, count)]
        client.inboxes.label(id, {name: class_of(name) for name in names})
        labelled += names
    whole = client.datasets.upload(one.folder).wait()
    made = [client.inboxes.commit(id).wait()]
    made.append(client.inboxes.commit(id, accept_suggestions=True).wait())
    cells = []
    for dataset in (*made, whole):
        models = [model_of(client.jobs.create(dataset=dataset.id, seed=seed)) for seed in range(seeds)]
        results = [client.models.evaluate(model, dataset=whole.id).wait().result for model in models]
        top1 = statistics.mean(result.top1 for result in results if result and result.top1 is not None)
        cells.append(f"{top1:.1%}" + f", {dataset.model_labelled} accepted" * bool(dataset.model_labelled))
        print(f"  {one.name}: {cells[-1]}, from {dataset.splits.to_dict()}", file=sys.stderr, flush=True)
    for dataset in (*made[::-1], whole):  # which leaves the inbox as it was
        client.datasets.delete(dataset.id)
    client.inboxes.label(id, dict.fromkeys(labelled))
    return one.name, str(len(labelled)), *cells


def _speed(photos: Path, network: str) -> tuple[object, ...]:
    """Time a new stack from the start of the upload until every photo has its suggestion."""
    with new_stack() as stack:
        inboxes, started = stack.client.inboxes, time.perf_counter()
        id = inboxes.create("photos", classes=sorted(one.name for one in photos.iterdir()), model=network).id
        inboxes.add(id, photos).wait()
        seconds, count = time.perf_counter() - started, inboxes.get(id).images
    return network, count, round(seconds), round(1000 * seconds / count)
