"""Where a worker's child begins."""

import pkgutil

from traindock_core.child_main import Send
from traindock_core.orders import JobOrder, Outcome

# By name, so that a child loads only the framework that its job needs.
TASKS = {
    "train": "train",
    "comparison": "compare",
    "import": "bring",
    "evaluate": "evaluate",
    "optimize": "optimize",
    "profile": "profile",
    "ship": "ship",
}


def run(order: JobOrder, send: Send) -> Outcome:
    outcome: Outcome = pkgutil.resolve_name(f"{__package__}.{TASKS[order.job.kind]}:run")(order, send)
    return outcome
