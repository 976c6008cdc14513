"""How busy an NVIDIA card is during a job's training steps, as its driver reports."""

import os
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from traindock import Job

_SAMPLE_MS = 50


@contextmanager
def utilization_during_steps(job: Job, device: str) -> Iterator[list[float]]:
    """Yield a list that fills with the card's utilization, from 0 to 1. For other devices it stays empty."""
    samples: list[float] = []
    if not (device.startswith("cuda") and shutil.which("nvidia-smi")):
        yield samples
        return
    index = int(device.partition(":")[2] or 0)
    card = os.environ["CUDA_VISIBLE_DEVICES"].split(",")[index] if "CUDA_VISIBLE_DEVICES" in os.environ else index
    query = f"nvidia-smi --id={card} --query-gpu=utilization.gpu --format=csv,noheader,nounits --loop-ms={_SAMPLE_MS}"
    with subprocess.Popen(query.split(), stdout=subprocess.PIPE, text=True) as sampler:

        def watch() -> None:
            for line in sampler.stdout or ():
                if line.strip().isdigit() and job.refresh().phase == "training":
                    samples.append(int(line) / 100)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield samples
        finally:
            sampler.terminate()
            watcher.join()
