"""Build a model's whole profile, which is stored as `profile.json`."""

import openvino as ov

from traindock_core.entities import Advice, ProfileSummary
from traindock_core.entities.profiles import Profile
from traindock_core.errors import Invalid
from traindock_core.kinds import ProfileSpec
from traindock_core.process.messages import JobWarning

from ..exports.openvino import CORE
from ..host import wait_for_idle_cpu
from ..reporting.monitor import Monitor
from .advice import advise
from .graph import executed_graph, precision_shares
from .throughput_grid import ProfileTarget, best_point, latency, measure_grid


def profile(target: ProfileTarget, spec: ProfileSpec, monitor: Monitor, idle_wait_seconds: float) -> Profile:
    """Measure the grid of batch sizes and streams, time each layer at the best point, and add advice."""
    sizes, streams = sorted(set(spec.batch_sizes)), sorted(set(spec.streams or target.usual_streams()))
    done = iter(range(1, len(sizes) * len(streams) + 1))
    with monitor.phase("waiting_for_device"):
        busy = wait_for_idle_cpu(idle_wait_seconds, monitor.report)
    if busy:
        message = f"Other work kept {busy:g} cores busy, so the figures for {target.precision} are low."
        monitor.send(JobWarning("disturbed", message))
    with monitor.phase("measuring"):
        monitor.report(step=0, total_steps=len(sizes) * len(streams))
        points, skipped = measure_grid(
            target, sizes, streams, spec.seconds_per_point, lambda: monitor.report(step=next(done), now=True)
        )
        if not points:
            raise Invalid("cannot_profile", f"The model runs at no point of the grid on {target.device}. {skipped[0]}")
        summary = ProfileSummary(
            precision=target.precision,
            inference_device=target.device,
            device_name=str(CORE.get_property(target.device, "FULL_DEVICE_NAME")).strip(),
            max_latency_ms=spec.max_latency_ms,
            best=best_point(points, spec.max_latency_ms),
            quickest=min(points, key=latency),
            busy_cores=busy,
        )
        batch_size = (summary.best or summary.quickest).batch_size
        nodes, edges = executed_graph(target, batch_size, spec.seconds_per_point)
    shares = precision_shares(nodes)
    return Profile(
        summary=summary,
        openvino=ov.__version__,
        threads=target.threads,
        points=points,
        layer_batch_size=batch_size,
        nodes=nodes,
        edges=edges,
        precisions=shares,
        advice=[
            *advise(summary, points, nodes, shares),
            *(Advice("point_skipped", why) for why in skipped[:3]),
        ],
    )
