"""Choose the rows of a comparison from the workers that are online."""

from collections.abc import Sequence

from traindock_core.entities.hardware import Worker
from traindock_core.entities.spec import RUNTIMES, TRAINING_RUNTIMES
from traindock_core.errors import Invalid
from traindock_core.options import AUTO
from traindock_core.planning.backbones import Backbone
from traindock_core.scheduling.matching import hardware_of
from traindock_core.scheduling.waiting import describe_workers

_MOST_ROWS = 64


def choose_rows(
    workers: Sequence[Worker],
    backbone: Backbone,
    devices: Sequence[str],
    runtimes: Sequence[str],
    precisions: Sequence[str],
    *,
    stored_model: bool,
) -> list[tuple[Worker, str]]:
    """Return a worker and a precision for each row that matches the request.

    Raise `Invalid` if a requested device, runtime or precision gives no row, so that none is left out unnoticed.
    """
    able = TRAINING_RUNTIMES if backbone.weights or stored_model else RUNTIMES
    if unable := [runtime for runtime in runtimes if runtime not in able]:
        message = f"runtimes: {unable[0]} runs only lenet5 and cnn6, from scratch. Set model to one of those."
        raise Invalid("invalid_request", message, field="runtimes")
    rows: dict[tuple[str, str, str], tuple[Worker, str]] = {}
    for worker in sorted(workers, key=_row_order):
        runtime, device = worker.runtimes[0], worker.device
        if runtime in (runtimes or able) and any(one in worker.offers("device") for one in devices or [AUTO]):
            # Two workers of one device would give the same figures, unless one was asked for by name.
            same = worker.name if f"worker:{worker.name}" in devices else hardware_of(worker)
            for precision in precisions or ("fp32", str(device.best_precision.value)):
                if precision in device.precisions:
                    rows.setdefault((same, runtime, precision), (worker, precision))
    chosen = list(rows.values())
    unmet = [
        *(("devices", one) for one in devices if not any(one in worker.offers("device") for worker, _ in chosen)),
        *(("runtimes", one) for one in runtimes if one not in {worker.runtimes[0] for worker, _ in chosen}),
        *(("precisions", one) for one in precisions if one not in {precision for _, precision in chosen}),
    ]
    if unmet or not chosen:
        field, value = unmet[0] if unmet else ("devices", backbone.name)
        message = f"{field}: No worker that is online gives a row for {value}. Online: {describe_workers(workers)}."
        raise Invalid("no_such_worker", message, field=field)
    if len(chosen) > _MOST_ROWS:
        message = f"devices: That makes {len(chosen)} rows. Allowed: up to {_MOST_ROWS}. Name the devices to compare."
        raise Invalid("invalid_request", message, field="devices")
    return chosen


def _row_order(worker: Worker) -> tuple[bool, int, str]:
    return worker.device.is_accelerator, RUNTIMES.index(worker.runtimes[0]), worker.name
