"""Questions about devices, asked in a child so that the asker never loads torch."""

from traindock_core.child_main import Send
from traindock_core.hardware import DeviceInfo

from .. import devices


def discover(order: None, send: Send) -> list[str]:
    return devices.discover()


def describe(device: str, send: Send) -> DeviceInfo:
    return devices.open_device(device).describe()
