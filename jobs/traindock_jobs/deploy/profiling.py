"""A whole profile: `profile.json`."""

from dataclasses import dataclass

import openvino as ov

from traindock_core.entities import Advice, Point, ProfileSummary
from traindock_core.errors import Invalid
from traindock_core.formats import FORMAT
from traindock_core.spec import ProfileSpec

from ..host import await_calm
from ..training.monitor import Monitor
from .advice import advise
from .graph import Edge, Node, PrecisionShare, executed_graph, precision_shares
from .openvino_models import CORE
from .sweeping import Subject, best_point, latency, sweep


@dataclass(frozen=True, kw_only=True)
class Profile:
    format: int = FORMAT
    summary: ProfileSummary
    openvino: str
    threads: int
    points: list[Point]
    layer_batch_size: int
    nodes: list[Node]
    edges: list[Edge]
    precisions: list[PrecisionShare]
    advice: list[Advice]


def profile(subject: Subject, spec: ProfileSpec, monitor: Monitor) -> Profile:
    sizes, streams = sorted(set(spec.batch_sizes)), sorted(set(spec.streams or subject.usual_streams()))
    done = iter(range(1, len(sizes) * len(streams) + 1))
    with monitor.phase("waiting_for_device"):
        busy = await_calm(monitor.report)
    if busy:
        message = f"Other work kept {busy:g} cores busy, so the figures for {subject.precision} are low."
        monitor.emit("warning", {"code": "disturbed", "message": message})
    with monitor.phase("measuring"):
        monitor.report(step=0, total_steps=len(sizes) * len(streams))
        points, skipped = sweep(
            subject, sizes, streams, spec.seconds_per_point, lambda: monitor.report(step=next(done), now=True)
        )
        if not points:
            raise Invalid("cannot_profile", f"The model runs at no point of the grid on {subject.device}. {skipped[0]}")
        summary = ProfileSummary(
            precision=subject.precision,
            inference_device=subject.device,
            device_name=str(CORE.get_property(subject.device, "FULL_DEVICE_NAME")).strip(),
            max_latency_ms=spec.max_latency_ms,
            best=best_point(points, spec.max_latency_ms),
            quickest=min(points, key=latency),
            busy_cores=busy,
        )
        batch_size = (summary.best or summary.quickest).batch_size
        nodes, edges = executed_graph(subject, batch_size, spec.seconds_per_point)
    shares = precision_shares(nodes)
    return Profile(
        summary=summary,
        openvino=ov.__version__,
        threads=subject.threads,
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
