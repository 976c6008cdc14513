"""Cards that this machine lacks. Calls into torch are held to the real functions' signatures."""

import sys
import time
from types import SimpleNamespace
from unittest.mock import create_autospec

import torch


class Event:
    def __init__(self, enable_timing):
        self.reached = False

    def record(self):
        self.time = time.perf_counter()

    def synchronize(self):
        self.reached = True

    def elapsed_time(self, end):
        assert end.reached, "the real one raises for an event that has not completed"
        return 1000 * (end.time - self.time)


def answer(monkeypatch, module, **answers):
    for name, value in answers.items():
        behaviour = {"side_effect": value} if callable(value) else {"return_value": value}
        monkeypatch.setattr(module, name, create_autospec(getattr(module, name), **behaviour))


def cards(monkeypatch, api, *properties):
    """For torch.cuda or torch.xpu."""
    described = [
        SimpleNamespace(**{"name": "card", "total_memory": 8 << 30, "uuid": f"uuid-{index}"} | one)
        for index, one in enumerate(properties)
    ]
    answer(
        monkeypatch,
        api,
        is_available=True,
        device_count=len(described),
        get_device_properties=lambda index: described[index],
        set_device=None,
        synchronize=None,
        max_memory_allocated=1234,
        reset_peak_memory_stats=None,
    )
    monkeypatch.setattr(api, "Event", Event)
    monkeypatch.setattr(torch.backends.cudnn, "version", lambda: 9)


def apple(monkeypatch, *, new_macos=True):
    answer(monkeypatch, torch.backends.mps, is_available=True, is_macos_or_newer=new_macos, get_name="Apple M2")
    in_use = iter([100, 900, 300, 300, 200])
    answer(
        monkeypatch,
        torch.mps,
        synchronize=None,
        recommended_max_memory=10 << 30,
        driver_allocated_memory=lambda: next(in_use),
    )


def directml(monkeypatch, *names):
    library = SimpleNamespace(
        device_count=lambda: len(names),
        device_name=lambda device_id: names[device_id] + "\0",
        device=lambda device_id: torch.device("cpu"),
        gpu_memory=lambda device_id, mb_per_tile: [1.0, 0.5, 0.0],
    )
    monkeypatch.setitem(sys.modules, "torch_directml", library)
