"""Run a ship job: optimize and profile a model in several precisions, and bundle the best one."""

from dataclasses import asdict, fields, replace

from traindock_core.entities import BUNDLE, IR, PROFILE, WeighedPrecision
from traindock_core.entities.profiles import Profile
from traindock_core.errors import TraindockError
from traindock_core.kinds.deploy import EXPORT_PRECISIONS
from traindock_core.kinds.optimize import OptimizeResult
from traindock_core.kinds.ship import ShipResult, ShipSpec
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send

from ..deploy.bundle import write_bundle
from ..deploy.optimization import WORTHWHILE_SPEED_UP, BoundMissed, Exported, export_within_bound
from ..deploy.profiling import profile
from ..deploy.throughput_grid import ProfileTarget
from ..exports.openvino import read_model
from .deploy_context import deploy_context
from .optimize import load_source_model, publish_model


def run(spec: ShipSpec, order: JobOrder, send: Send) -> Outcome:
    """Choose the fastest precision that meets every bound, and store its model and bundle."""
    model = order.models[spec.model]
    with deploy_context(spec, order, send) as context:
        parent = load_source_model(context, order, spec)
        candidates: dict[str, WeighedPrecision] = {}
        chosen: tuple[Exported, ProfileTarget, Profile] | None = None
        best_fps = 0.0
        for precision in (one for one in EXPORT_PRECISIONS if one in spec.precisions):
            try:
                in_precision = replace(spec, precision=precision)
                exported = export_within_bound(parent, in_precision, context.space.output, context.monitor)
            except BoundMissed as missed:
                candidates[precision] = WeighedPrecision(precision=precision, verdict=missed.message)
                continue
            graph = read_model(exported.folder / IR[0])
            target = ProfileTarget(graph, precision, model.preprocessing, spec.inference_device, context.threads)
            measured = profile(target, spec, context.monitor, context.settings.idle_wait_seconds)
            best, quickest = measured.summary.best, measured.summary.quickest.latency_ms_p95
            verdict = (
                "Another is faster, or as fast and more exact."
                if best
                else f"{precision} has a p95 of {quickest:.1f} ms at best."
            )
            candidates[precision] = WeighedPrecision(
                precision=precision,
                best=best,
                validation_drop=exported.validation.change.drop,
                busy_cores=measured.summary.busy_cores,
                verdict=verdict,
            )
            if best and best.fps > WORTHWHILE_SPEED_UP * best_fps:
                chosen, best_fps = (exported, target, measured), best.fps
        if chosen is None:
            raise TraindockError(
                "bounds_missed",
                f"No precision meets the bounds. {' '.join(one.verdict for one in candidates.values())}",
            )

        exported, target, measured = chosen
        point = measured.summary.best
        assert point
        candidates[target.precision] = replace(candidates[target.precision], verdict="Chosen.")
        deployment = {
            "device": target.device,
            "batch_size": point.batch_size,
            "input_shape": target.shape(point.batch_size),
            "settings": target.settings(point.streams),
        }
        outcome = publish_model(context, order, parent, exported, deployment=deployment)
        optimized = {one.name: getattr(outcome.result, one.name) for one in fields(OptimizeResult) if one.init}
        optimized["kind"] = spec.kind
        result = ShipResult(**optimized, profile=measured.summary, candidates=tuple(candidates.values()))
        write_bundle(context.space.output, {name: value for name, value in asdict(result).items() if value is not None})
        context.space.write_json(PROFILE, measured)
        return replace(outcome, result=result, files=context.space.store((BUNDLE, PROFILE)))
