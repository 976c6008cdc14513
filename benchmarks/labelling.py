"""The speed and the memory of a label job."""

import shutil
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from traindock_core.entities import ONNX
from traindock_core.host.cpus import usable_cores
from traindock_jobs.exports.onnx import onnx_runner
from traindock_jobs.models.runners import Inputs, Runner

from .rig import await_idle, model_of, new_stack, peak_memory, print_table

_BARE_SECONDS = 10


def main(folder: Path, images: int = 200) -> None:
    """A label job against ONNX Runtime alone, on some of a dataset's photos and on ten times as many."""
    rows = []
    with new_stack() as stack:
        client = stack.client
        model = client.models.get(model_of(client.jobs.create(dataset=client.datasets.upload(folder).id)))
        (path,) = client.models.download(model.id, stack.folder / "out", names=[ONNX])
        runner, inputs = onnx_runner(path, usable_cores()), np.ones((8, 3, *2 * [model.image_size]), np.float32)
        for count in (images, 10 * images):
            (source := stack.folder / str(count)).mkdir()
            for number, photo in enumerate(islice(cycle(sorted(folder.rglob("*.jpg"))), count)):
                shutil.copyfile(photo, source / f"{number}.jpg")
            await_idle(stack.process)
            before = _bare_rate(runner, inputs)
            with peak_memory(stack.part("cpu")) as peak:
                job = client.models.label(model.id, source).wait()
            await_idle(stack.process)
            bare = (before + _bare_rate(runner, inputs)) / 2
            phases = {one.data["phase"]: one.time for one in job.events(follow=False) if one.type == "phase"}
            assert job.started_at
            assert job.finished_at
            spans = (phases["uploading"] - phases["labelling"], job.finished_at - job.started_at)
            rates = (f"{(rate := count / one.total_seconds()):.1f} ({rate / bare:.0%})" for one in spans)
            rows.append((f"{count:,}", f"{bare:.1f}", *rates, f"{peak.bytes / 1e6:,.0f}"))
    print_table(("images", "bare, a second", "while labelling", "over the whole job", "worker's peak MB"), rows)


def _bare_rate(runner: Runner, inputs: Inputs) -> float:
    """Return the better rate of single images and of batches, with no decoding."""
    rates = []
    for batch in (inputs[:1], inputs):
        started, count = time.perf_counter(), 0
        while (seconds := time.perf_counter() - started) < _BARE_SECONDS / 2:
            count += len(runner(batch))
        rates.append(count / seconds)
    return max(rates)
