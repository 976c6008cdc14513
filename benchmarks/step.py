import tempfile
from pathlib import Path
from typing import Annotated

import typer

from traindock_core.planning.backbones import BACKBONES

from .pictures import write_noise
from .rig import print_table, run_peer, timed_job

_BATCH = 32


def main(steps: Annotated[int, typer.Option(min=3)] = 8) -> None:
    """A step of every layer at 224 px, in stock torch and in the service, against the CPU's matrix rate."""
    stock = float(run_peer("stock_step.py", str(steps)))
    with tempfile.TemporaryDirectory() as folder:
        write_noise(Path(folder, "train"), steps * _BATCH, side=400)
        write_noise(Path(folder, "val"), 10, side=300)
        timed = timed_job(Path(folder), strategy="full", epochs=1, image_size=224, batch_size=_BATCH)
    job, step_ms = timed.job, timed.timing.steady.step_ms
    assert step_ms
    assert job.environment
    assert job.result
    assert job.result.diagnosis
    bound = 1000 * job.result.diagnosis.peak_tflops / (3 * BACKBONES["resnet50"].structure.gflop)
    rates = {"stock, fp32": stock, f"Traindock, {job.environment.precision}": 1000 * _BATCH / step_ms.p50}
    print_table(
        ("step", "images a second", "against stock", f"of the bound, {bound:.1f}"),
        ((name, f"{rate:.1f}", f"{rate / stock:.1f}×", f"{rate / bound:.0%}") for name, rate in rates.items()),
    )
