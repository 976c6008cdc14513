from dataclasses import replace

from traindock_core.child_main import Send
from traindock_core.errors import OUT_OF_MEMORY, TraindockError
from traindock_core.orders import JobOrder, Outcome, Planned
from traindock_core.plan import Plan
from traindock_core.settings import Settings
from traindock_core.spec import ComparisonSpec
from traindock_core.workload import workload_plan, workload_steps

from ..comparing.interface import Workload
from ..comparing.measuring import measure
from ..comparing.runtimes import open_engine
from ..host import await_calm
from ..training.monitor import Monitor
from .workspace import Workspace


def run(order: JobOrder, send: Send) -> Outcome:
    spec, settings = order.job.spec, Settings.from_env()
    assert isinstance(spec, ComparisonSpec)
    engine = open_engine(order.target, settings.threads)
    device, monitor = engine.describe(), Monitor(engine, send)
    with Workspace(order, settings, monitor) as space:
        space.take_turn("comparison")  # a row on the CPU would slow one on this host's card
        space.take_turn(engine.physical_id)
        dataset = space.dataset()
        backbone, weights = space.starting_point()
        choices = workload_plan(spec, backbone, dataset.manifest.facts, device)
        plan, train = Plan.of(choices), dataset.split("train")
        send("plan", Planned(plan=choices, environment=device.environment(order.target.runtime, plan.precision)))
        classes = len(dataset.manifest.classes)
        work = Workload(
            backbone=backbone, weights=weights, classes=classes, labels=train.labels, plan=plan, seed=spec.seed
        )
        steps = workload_steps(spec, backbone, len(train), plan.batch_size)
        held_out = dataset.held_out().sample(spec.evaluation_images)
        with monitor.phase("waiting_for_device"):
            busy_cores = await_calm(monitor.report)
        try:
            result = measure(engine, work, train, held_out, steps, monitor)
        except Exception as error:
            if engine.is_out_of_memory(error):
                message = f"{device.id} ran out of memory with batches of {plan.batch_size}. Lower batch_size."
                raise TraindockError(OUT_OF_MEMORY, message) from error
            raise
    assert result.measurement
    return Outcome(result=replace(result, measurement=replace(result.measurement, busy_cores=busy_cores)))
