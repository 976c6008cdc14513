"""Cards that this machine lacks. Calls into torch are held to the real functions' signatures."""

import os
import sys
import time
from types import SimpleNamespace
from unittest.mock import create_autospec

import torch


class Event:
    def __init__(self, device=None, *, enable_timing):
        self.reached = False

    def record(self):
        self.time = time.perf_counter()

    def synchronize(self):
        self.reached = True

    def elapsed_time(self, end):
        assert end.reached, "the real one raises for an event that has not completed"
        return 1000 * (end.time - self.time)


class XpuEvent(Event):
    """The real one submits its first record twice, and then sometimes has no time stamp."""

    def elapsed_time(self, end):
        raise RuntimeError("level_zero backend failed with error: 17 (UR_RESULT_ERROR_PROFILING_INFO_NOT_AVAILABLE)")


def answer(monkeypatch, module, **answers):
    for name, value in answers.items():
        behaviour = {"side_effect": value} if callable(value) else {"return_value": value}
        monkeypatch.setattr(module, name, create_autospec(getattr(module, name), **behaviour))


def cards(monkeypatch, api, *properties):
    """For torch.cuda or torch.xpu."""
    described = [
        SimpleNamespace(**{"name": "card", "minor": 0, "total_memory": 8 << 30, "uuid": f"uuid-{index}"} | one)
        for index, one in enumerate(properties)
    ]
    answer(
        monkeypatch,
        api,
        is_available=True,
        device_count=len(described),
        get_device_properties=lambda index: described[index],
        set_device=None,
        manual_seed=None,
        synchronize=None,
        max_memory_allocated=1234,
        reset_peak_memory_stats=None,
    )
    monkeypatch.setattr(api, "Event", XpuEvent if api is torch.xpu else Event)
    monkeypatch.setattr(torch, "Event", Event)
    monkeypatch.setitem(vars(torch.backends.cudnn.m), "__cudnn_version", None)  # so that it examines these cards


def program(monkeypatch, folder, name, *lines, status=0):
    """Put a program on PATH that prints these lines."""
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines))
    (folder / name).write_text(f'#!/bin/sh\ncat "$0.txt"\nexit {status}\n')
    (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


def nvidia_smi(monkeypatch, tmp_path, driver, *cards):
    """Each card is its name and its compute capability, such as "Tesla T4, 7.5"."""
    program(monkeypatch, tmp_path / "bin", "nvidia-smi", *(f"{card}, {driver}.65.06" for card in cards))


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
