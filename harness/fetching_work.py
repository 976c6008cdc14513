"""Work for a child that only fetches its weights, as a real job does."""

from types import SimpleNamespace
from typing import Any

from traindock_core.errors import Stopped
from traindock_core.process.handlers import JobOrder
from traindock_core.process.messages import Send
from traindock_core.settings import Settings
from traindock_jobs.handlers.workspace import Workspace
from traindock_jobs.reporting.monitor import Monitor


def warm_up(order: JobOrder, send: Send) -> bool:
    """Ends at once, so that the child's imports are not taken for a stall."""
    return True


def fetch_weights(order: JobOrder, send: Send) -> None:
    no_device: Any = SimpleNamespace(take_peak_memory=int)
    with Workspace(order, Settings.from_env(), Monitor(no_device, send)) as space:
        space.backbone_and_weights("resnet18")
    raise Stopped
