"""Which machines and Pythons have wheels for each environment's pins. It needs only the standard library.

Run as a program, it describes the Python that runs it. To check a limit, ask pip for the wheel, as in
`pip download --no-deps --only-binary :all: --platform macosx_13_0_arm64 --python-version 3.13 torch==2.8.0`.
"""

import json
import os
import platform
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

_OLDEST_PYTHON = (3, 11)
_NEWEST_PYTHON = {
    "torch": (3, 14),
    "ipex": (3, 13),
    "directml": (3, 12),
    "tensorflow": (3, 13),  # for h5py
    "mindspore": (3, 12),
}
# The runtimes that have wheels only for x86-64, with their systems.
_X86_ONLY = {"ipex": ("Linux",), "directml": ("Linux", "Windows"), "tensorflow": ("Linux", "Windows")}
# This ONNX Runtime is the last for macOS 13. Of the older torches, this one is tested, in the ipex environment.
_MACOS_13_PINS = {"onnxruntime": "1.23.2", "torch": "2.8.0", "torchvision": "0.23.0"}
_CONTAINERS = "run Traindock in containers (docs/containers.md)"
_CLIENT = "install only the client, for a service that runs elsewhere (docs/installing.md)"


@dataclass(frozen=True)
class Platform:
    system: str  # Linux, macOS, Windows, or another's own name
    machine: str  # x86-64, arm64, or another's own name. It is the Python's, which may be emulated
    release: tuple[int, ...]  # glibc's version on Linux, or empty with another C library; macOS's version on a Mac
    python: tuple[int, ...]
    build: str = "CPython"


@dataclass(frozen=True)
class Plan:
    """How an install differs from the tested one."""

    deploy: bool = True
    older_pins: Mapping[str, str] = field(default_factory=dict)
    note: str = ""


class Unsupported(Exception):
    """No install can work. The message gives the cause and the way out."""


def plan_install(found: Platform, runtime: str) -> Plan:
    """Return what to install for the runtime, or raise Unsupported."""
    _check_machine(found)
    if (systems := _X86_ONLY.get(runtime)) and (found.system not in systems or found.machine != "x86-64"):
        raise Unsupported(
            f"The {runtime} runtime has packages only for {' and '.join(systems)} on x86-64, and this is "
            f"{found.system} on {found.machine}. Leave out --runtime to train with torch."
        )
    if found.system == "macOS" and found.release < (14,):
        _check_python(found, min(_NEWEST_PYTHON[runtime], (3, 13)), f"On macOS 13, the {runtime} environment")
        note = "The tested torch and ONNX Runtime need macOS 14, so older versions are installed."
        return Plan(older_pins=_MACOS_13_PINS, note=note)
    _check_python(found, _NEWEST_PYTHON[runtime], f"The {runtime} environment")
    if runtime == "torch" and (found.system, found.machine) == ("Linux", "arm64") and found.release < (2, 35):
        note = (
            f"OpenVINO is left out: on Arm it needs glibc 2.35, and this system has {_dotted(found.release)}. "
            f"Training and predicting work. To optimize, profile or ship models, {_CONTAINERS}."
        )
        return Plan(deploy=False, note=note)
    return Plan()


def _check_machine(found: Platform) -> None:
    system, machine = found.system, found.machine
    if system not in ("Linux", "macOS", "Windows"):
        raise Unsupported(f"torch has no packages for {system}. You can {_CLIENT}.")
    if machine not in ("x86-64", "arm64"):
        raise Unsupported(
            f"torch has packages only for x86-64 and arm64, and this Python is built for {machine}. "
            f"Use a 64-bit system and Python on one of those, or {_CLIENT}."
        )
    if (system, machine) == ("macOS", "x86-64"):
        raise Unsupported(
            "torch 2.4 and later have no packages for Intel Macs, and this Python is built for Intel. "
            f"On Apple silicon, install an arm64 Python. On an Intel Mac, {_CONTAINERS}, or {_CLIENT}."
        )
    if (system, machine) == ("Windows", "arm64"):
        raise Unsupported(f"Some packages are missing for Windows on Arm. Use an x86-64 Python, or {_CONTAINERS}.")
    if system == "macOS" and found.release < (13,):
        raise Unsupported(
            f"ONNX Runtime needs macOS 13 or later, and this is {_dotted(found.release)}. Upgrade macOS, or {_CLIENT}."
        )
    if system == "Linux" and found.release < (2, 28):
        has = f"glibc {_dotted(found.release)}" if found.release else "another C library, such as Alpine's musl"
        raise Unsupported(
            f"torch and ONNX Runtime need glibc 2.28 or later, and this system has {has}. "
            f"You can {_CONTAINERS}, or {_CLIENT}."
        )


def _check_python(found: Platform, newest: tuple[int, int], subject: str) -> None:
    if found.build != "CPython" or not _OLDEST_PYTHON <= found.python <= newest:
        raise Unsupported(
            f"{subject} has packages only for CPython {_dotted(_OLDEST_PYTHON)} to {_dotted(newest)}, and this is "
            f"{found.build} {_dotted(found.python)}. Install Python {_dotted(newest)}, and put it on PATH or set "
            "PYTHON to it."
        )


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def inspect_python(python: str | Path) -> tuple[str, Platform] | None:
    """Return a Python's executable outside any virtual environment, and its platform, or None if it does not run."""
    with suppress(OSError, ValueError, subprocess.CalledProcessError):
        executable, found = json.loads(subprocess.check_output([python, "-I", __file__], stderr=subprocess.DEVNULL))
        return executable, Platform(**found | {name: tuple(found[name]) for name in ("release", "python")})
    return None


def _detect() -> Platform:
    system = {"Darwin": "macOS"}.get(platform.system(), platform.system())
    # On Windows, platform.machine() gives the hardware's even when Python is emulated.
    machine = sysconfig.get_platform().removeprefix("win-") if system == "Windows" else platform.machine()
    machine = {"x86_64": "x86-64", "amd64": "x86-64", "aarch64": "arm64"}.get(machine, machine)
    release = platform.mac_ver()[0]
    if sys.platform == "linux":
        with suppress(OSError, ValueError):  # which other C libraries raise
            release = (os.confstr("CS_GNU_LIBC_VERSION") or "").removeprefix("glibc ")
    return Platform(
        system,
        machine if sys.maxsize > 2**32 else f"32-bit {machine.removesuffix('64').rstrip('-')}",
        tuple(int(part) for part in release.split(".")[:2] if part.isdigit()),
        sys.version_info[:2],
        "free-threaded Python" if sysconfig.get_config_var("Py_GIL_DISABLED") else platform.python_implementation(),
    )


if __name__ == "__main__":
    print(json.dumps([getattr(sys, "_base_executable", sys.executable), asdict(_detect())]))
