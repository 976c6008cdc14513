"""Write a finished run as a TensorBoard event file."""

import csv
import math
import time
from collections.abc import Sequence
from pathlib import Path

from tensorboardX.proto.event_pb2 import Event
from tensorboardX.proto.summary_pb2 import Summary
from tensorboardX.record_writer import RecordWriter

from traindock_core.entities.metrics import EpochMetrics

_MOST_STEPS = 2000  # TensorBoard itself keeps a thousand
_OF_STEPS = {
    "train/loss": "loss",
    "train/learning_rate": "learning_rate",
    "speed/step_ms": "step_ms",
    "speed/images_per_second": "images_per_second",
}


def write_events(path: Path, steps_csv: Path, steps: int, epochs: Sequence[EpochMetrics]) -> None:
    """Write a sample of the steps and every epoch's figures to `path`. Each epoch is placed at its last step."""
    clock = time.time() - sum(epoch.seconds for epoch in epochs)
    writer, ends = RecordWriter(str(path)), {}

    def write(time: float, step: int, values: dict[str, float]) -> None:
        summary = Summary(value=[Summary.Value(tag=tag, simple_value=value) for tag, value in values.items()])
        writer.write(Event(wall_time=time, step=step, summary=summary).SerializeToString())

    writer.write(Event(wall_time=clock, file_version="brain.Event:2").SerializeToString())
    with steps_csv.open(newline="") as file:
        for row in csv.DictReader(file):
            clock += float(row["step_ms"]) / 1000
            ends[int(row["epoch"])] = moment = clock, int(row["step"])
            if moment[1] % math.ceil(steps / _MOST_STEPS) == 0:
                write(*moment, {tag: float(row[column]) for tag, column in _OF_STEPS.items()})
    for one in epochs:
        write(
            *ends[one.epoch],
            {
                "train/epoch_loss": one.train_loss,
                "validation/loss": one.validation_loss,
                f"validation/{one.validation_score.metric}": one.validation_score.value,
            },
        )
    writer.close()
