"""The device `simulated:0`. Importing this adds it to the product's kinds of device.

`./run test --runtime torch --device simulated:0` runs the conformance suite on it. It has bf16, fp16 and graphs. It
says nothing of a real card's speed, kernels, driver or pinned memory, or of the code that `torch.compile` generates.
"""

import time
from contextlib import nullcontext
from types import SimpleNamespace

import torch

from tests.devices.simulated_backend import NAME, card
from traindock_core.entities.spec import Choice
from traindock_jobs.devices import KINDS
from traindock_jobs.devices.streams import StreamDevice


class Event:
    """Takes its time when the card's queue reaches it."""

    def __init__(self, enable_timing):
        self.time = None

    def record(self):
        self.time = None
        if card.queue:
            card.queue.append(self._stamp)
        else:
            self._stamp()

    def synchronize(self):
        while self.time is None:
            card.queue.popleft()()

    def elapsed_time(self, end):
        if None in (self.time, end.time):
            raise RuntimeError("Both events must be completed before calculating elapsed time.")
        return 1000 * (end.time - self.time)

    def _stamp(self):
        self.time = time.perf_counter()


_API = SimpleNamespace(
    Event=Event,
    device=lambda target: nullcontext(),
    set_device=lambda index: None,
    manual_seed=lambda seed: None,  # its kernels draw from the CPU's generator
    get_device_properties=lambda index: SimpleNamespace(name="Simulated card", total_memory=4 << 30),
    synchronize=lambda target: card.synchronize(),
    max_memory_allocated=lambda target: card.peak,
    reset_peak_memory_stats=lambda target: setattr(card, "peak", card.used),
)


class SimulatedCard(StreamDevice):
    kind = NAME
    precisions = ("fp32", "bf16", "fp16")
    captures_graphs = True

    def __init__(self, index, threads, runtime):
        super().__init__(_API, index, threads, runtime)

    @classmethod
    def discover(cls):
        return [f"{NAME}:0"]

    @classmethod
    def advice(cls):
        return ""

    def mend(self, error):
        return ""

    def best_precision(self):
        return Choice("bf16", "as on most cards")

    def is_out_of_memory(self, error):
        return isinstance(error, torch.OutOfMemoryError)

    def usual_batch_size(self, image_size):
        return 16  # batches of features are filled up, and the CPU does the work

    def pin(self, tensor):
        if not tensor.is_cpu:
            raise RuntimeError("only dense CPU tensors can be pinned")
        return tensor  # a backend in Python cannot allocate pinned memory

    def copy_in(self, tensor):
        return self.pin(tensor).to(self.target)

    def grad_scaler(self, precision):
        card.has_float64 = precision == "fp16"  # the scaler needs it, so only cards that have it offer fp16
        return super().grad_scaler(precision)

    def capture(self, step):
        step()  # as lazy set-up cannot be recorded
        with card.recording() as kernels:
            output = step()

        def replay():
            for kernel in kernels:
                kernel()
            return output

        return replay


KINDS[NAME] = SimulatedCard
