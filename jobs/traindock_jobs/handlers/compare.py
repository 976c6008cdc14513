"""Run one row of a comparison: a fixed training workload, timed on one device and runtime."""

from dataclasses import replace

from traindock_core.errors import OUT_OF_MEMORY, TraindockError
from traindock_core.kinds import ComparisonSpec
from traindock_core.planning.plan import Plan
from traindock_core.planning.workload import workload_plan, workload_steps
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Planned, Send
from traindock_core.settings import Settings

from ..comparing.interface import Workload
from ..comparing.measurement import measure
from ..comparing.runtimes import open_engine
from ..evaluation.seen import Seen, are_enough_unseen, unseen
from ..host import wait_for_idle_cpu
from ..reporting.monitor import Monitor
from ..tasks import objective_for
from .workspace import Workspace


def run(spec: ComparisonSpec, order: JobOrder, send: Send) -> Outcome:
    """Time the workload with the device locked, and return the measurement."""
    settings = Settings.from_env()
    engine = open_engine(order.target, settings.threads)
    device, monitor = engine.describe(), Monitor(engine, send)
    with Workspace(order, settings, monitor) as space:
        space.lock_device("comparison")  # a row on the CPU would slow one on this host's card
        space.lock_device(engine.physical_id)
        dataset = space.dataset()
        backbone, weights = space.backbone_and_weights()
        choices = workload_plan(spec, backbone, dataset.manifest.stats, device)
        plan, train = Plan.of(choices), dataset.split("train")
        send(Planned(plan=choices, environment=device.environment(order.target.runtime, plan.precision)))
        # A step takes as long with any kind of label. So every framework trains on one an image, with no score.
        labels, multi_label = objective_for(train).strata(train.labels), dataset.manifest.multi_label
        classes = len(dataset.manifest.classes) + multi_label
        work = Workload(backbone=backbone, weights=weights, classes=classes, labels=labels, plan=plan, seed=spec.seed)
        steps = workload_steps(spec, backbone, len(train), plan.batch_size)
        held_out, is_seen = dataset.held_out(), Seen().plus_training_split(dataset).among(dataset)
        can_score = are_enough_unseen(held_out, is_seen) and not multi_label
        scored = unseen(held_out, is_seen).sample(spec.evaluation_images) if can_score else None
        with monitor.phase("waiting_for_device"):
            busy_cores = wait_for_idle_cpu(settings.idle_wait_seconds, monitor.report)
        try:
            result = measure(engine, work, train, scored, steps, monitor)
        except Exception as error:
            if engine.is_out_of_memory(error):
                message = f"{device.id} ran out of memory with batches of {plan.batch_size}. Lower batch_size."
                raise TraindockError(OUT_OF_MEMORY, message) from error
            raise
    return Outcome(
        result=replace(result, task=train.task, measurement=replace(result.measurement, busy_cores=busy_cores))
    )
