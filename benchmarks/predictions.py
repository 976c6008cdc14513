"""How good `unknown`, heat maps and `classifier.onnx` are on real photos."""

import csv
import io
import random
import shutil
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from PIL import Image

from traindock import Dataset
from traindock_core.entities import CLASSIFIER, PREDICTIONS, Model
from traindock_core.host.cpus import usable_cores
from traindock_core.images import decode
from traindock_core.process.handlers import ServedModel
from traindock_core.store.storage.transfer import download
from traindock_jobs.deploy.classifier import Classifier
from traindock_jobs.exports import open_runner
from traindock_jobs.exports.onnx import onnx_session

from .rig import Stack, model_of, new_stack, print_table

_STRANGERS_OF_A_SET = 40
_IMAGES_TO_AGREE_ON = 300
_IMAGES_TO_MASK = 50
_TIMED_CALLS = 100
Table = dict[str, dict[str, str]]  # the rows of predictions.csv, by file


def main(
    folders: Annotated[list[Path], typer.Argument(help="Datasets to train on, with their images as files.")],
    stranger: Annotated[list[Path], typer.Option(help="A folder of other photos. May be repeated.")] = [],  # noqa: B006
    model: str = "resnet50",
    seed: int = 0,
    int8: Annotated[bool, typer.Option(help="Also measure both engines' int8 models.")] = True,
) -> None:
    """Unknown images, their cost in latency, heat maps, and the agreement of classifier.onnx with the server."""
    rows, masks = [], []
    for folder in folders:
        with new_stack() as stack:
            client = stack.client
            dataset = client.datasets.upload(folder, split_seed=seed).wait()
            trained = model_of(client.jobs.create(dataset=dataset.id, model=model, seed=seed))
            split = "test" if "test" in dataset.splits else "validation"
            real = _gather(stack, "real", [folder / one.name for one in dataset.images(split=split)])
            others = [photo for one in (*folders, *stranger) if one != folder for photo in _sample(one)]
            strangers, models = _gather(stack, "strangers", others), [trained]
            for engine in ("openvino", "onnxruntime") if int8 else ():
                models.append(model_of(client.models.optimize(trained, engine=engine, max_accuracy_drop=0.03)))
            for id in models:
                record, answers = stack.backend.records.get(Model, id), _label(stack, id, real)
                refused = (_share_unknown(one) for one in (answers, _label(stack, id, strangers)))
                facts = (*refused, _latency(stack, record), _agreement(stack, record, real, answers))
                rows.append((folder.name, f"{record.engine}, {record.precision}", *facts))
                print(rows[-1], file=sys.stderr)
            masks.append((folder.name, *_masking(stack, trained, real), _unseen_classes(stack, dataset, folder, model)))
            print(masks[-1], file=sys.stderr)
    print_table(("set", "model", "real refused", "others refused", "latency", "classifier.onnx agrees"), rows)
    print_table(("set", "probability", "hottest fifth masked", "a random fifth", "unseen classes refused"), masks)


def _sample(folder: Path) -> list[Path]:
    return random.Random(1).sample(sorted(folder.rglob("*.jpg")), _STRANGERS_OF_A_SET)


def _gather(stack: Stack, name: str, photos: Sequence[Path]) -> Path:
    (folder := stack.folder / name).mkdir()
    for number, photo in enumerate(random.Random(0).sample(photos, len(photos))):
        shutil.copyfile(photo, folder / f"{number:05}{photo.suffix}")
    return folder


def _label(stack: Stack, model: str, folder: Path) -> Table:
    (path,) = stack.client.models.label(model, folder).wait().download(stack.folder / "out", names=[PREDICTIONS])
    return {row["file"]: row for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())}


def _share_unknown(table: Table) -> str:
    return f"{statistics.mean(row['unknown'] == 'true' for row in table.values()):.1%} of {len(table)}"


def _latency(stack: Stack, model: Model) -> str:
    """Time a forward pass with the unknown score and without, in turns."""
    served, threads = ServedModel.of(model), usable_cores()
    (folder := stack.folder / model.id).mkdir()
    for file in served.all_files:
        download(stack.backend.storage, file, folder)
    calls = (Classifier(served, folder, threads), open_runner(folder, model.engine, model.precision, "logits", threads))
    inputs = np.random.default_rng(0).normal(size=(1, 3, *2 * [model.preprocessing.image_size])).astype(np.float32)

    def turn() -> Iterator[float]:
        for call in calls:
            started = time.perf_counter()
            call(inputs)
            yield time.perf_counter() - started

    scored, bare = np.median([list(turn()) for _ in range(_TIMED_CALLS)], 0)
    return f"{scored / bare:.2f}× of {1000 * bare:.0f} ms"


def _agreement(stack: Stack, model: Model, folder: Path, answers: Table) -> str:
    if not model.files_named(CLASSIFIER):
        return ""
    (path,) = stack.client.models.download(model.id, stack.folder / "out", names=[CLASSIFIER])
    session, labels, unknowns = onnx_session(path, usable_cores()), [], []
    for name, row in list(answers.items())[:_IMAGES_TO_AGREE_ON]:
        pixels = np.asarray(decode((folder / name).read_bytes()).upright())
        output = "labels" if model.multi_label else "probabilities"
        outputs = [output] if model.unknown_threshold is None else [output, "unknown"]
        values, *unknown = session.run(outputs, {"images": pixels[None]})
        chosen = np.flatnonzero(values) if model.multi_label else [values.argmax()]
        labels.append({model.classes[at] for at in chosen} == set(row["label"].split(";")) - {""})
        unknowns.append(bool(np.any(unknown)) == (row["unknown"] == "true"))
    return f"{np.mean(labels):.1%} of {len(labels)}; unknown {np.mean(unknowns):.1%}"


def _masking(stack: Stack, model: str, folder: Path) -> list[str]:
    """Return the answer's mean probability: as it is, and under grey where the heat map, or a shuffle of it, is hot."""
    predict, generator, rows = stack.client.models.predict, np.random.default_rng(0), []
    for photo in sorted(folder.iterdir())[:_IMAGES_TO_MASK]:
        answer, picture = predict(model, photo, explain=True), decode(photo.read_bytes()).upright()
        assert answer.explanation
        heat, row = np.array(answer.explanation.heat_map, np.float32), [answer[0].probability]
        for one in (heat, generator.permutation(heat.ravel()).reshape(heat.shape)):
            levels, pixels = np.asarray(Image.fromarray(one).resize(picture.size)), np.array(picture)
            pixels[levels >= np.quantile(levels, 0.8)] = 128
            Image.fromarray(pixels).save(masked := io.BytesIO(), "BMP")
            chances = {one.label: one.probability for one in predict(model, masked.getvalue(), top=1000)}
            row.append(chances[answer[0].label])
        rows.append(row)
    return [f"{mean:.2f}" for mean in np.mean(rows, 0)]


def _unseen_classes(stack: Stack, dataset: Dataset, folder: Path, model: str) -> str:
    """Train without every fifth class, and return how many of their images are refused."""
    client, names = stack.client, [one.name for label in dataset.classes[::5] for one in dataset.images(label=label)]
    without = client.datasets.update(dataset.id, remove=names, branch=True).wait()
    trained = model_of(client.jobs.create(dataset=without.id, model=model))
    some = random.Random(0).sample(names, min(len(names), 150))
    return _share_unknown(_label(stack, trained, _gather(stack, "unseen", [folder / name for name in some])))
