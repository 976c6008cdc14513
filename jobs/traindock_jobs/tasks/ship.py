from dataclasses import asdict, replace

from traindock_core.child_main import Send
from traindock_core.entities import BUNDLE, IR, PROFILE, Candidate
from traindock_core.errors import TraindockError
from traindock_core.orders import JobOrder, Outcome
from traindock_core.spec import EXPORT_PRECISIONS, ShipSpec

from ..deploy.bundling import write_bundle
from ..deploy.openvino_models import read_model
from ..deploy.optimizing import BOUND_MISSED, Exported, export_within_bound, report
from ..deploy.profiling import Profile, profile
from ..deploy.sweeping import Subject
from .deploying import desk_for
from .optimize import as_parent, published

# A lower precision must be this much faster to be worth its rounding.
_WORTHWHILE = 1.1


def run(order: JobOrder, send: Send) -> Outcome:
    spec = order.job.spec
    assert isinstance(spec, ShipSpec)
    model = order.models[spec.model]
    with desk_for(order, send) as desk:
        parent = as_parent(desk, model, spec)
        candidates: dict[str, Candidate] = {}
        chosen: tuple[Exported, Subject, Profile] | None = None
        best_fps = 0.0
        for precision in (one for one in EXPORT_PRECISIONS if one in spec.precisions):
            try:
                exported = export_within_bound(parent, precision, spec, desk.space.output, desk.monitor)
            except TraindockError as error:
                if error.code != BOUND_MISSED:
                    raise
                candidates[precision] = Candidate(
                    precision=precision, verdict=error.message.removesuffix(" No model was made.")
                )
                continue
            graph = read_model(exported.folder / IR[0])
            subject = Subject(
                model=graph,
                precision=precision,
                how=model.preprocessing,
                device=spec.inference_device,
                threads=desk.threads,
            )
            measured = profile(subject, spec, desk.monitor)
            best, quickest = measured.summary.best, measured.summary.quickest.latency_ms_p95
            verdict = (
                "Another is faster, or as fast and more exact."
                if best
                else f"{precision} has a p95 of {quickest:.1f} ms at best."
            )
            candidates[precision] = Candidate(
                precision=precision,
                best=best,
                validation_drop=exported.validation.drop,
                busy_cores=measured.summary.busy_cores,
                verdict=verdict,
            )
            if best and best.fps > _WORTHWHILE * best_fps:
                chosen, best_fps = (exported, subject, measured), best.fps
        if chosen is None:
            raise TraindockError(
                "bounds_missed",
                f"No precision meets the bounds. {' '.join(one.verdict for one in candidates.values())}",
            )

        exported, subject, measured = chosen
        point = measured.summary.best
        assert point
        candidates[exported.precision] = replace(candidates[exported.precision], verdict="Chosen.")
        deployment = {
            "device": subject.device,
            "batch_size": point.batch_size,
            "input_shape": subject.shape(point.batch_size),
            "settings": subject.settings(point.streams),
        }
        outcome = published(
            desk, order, parent, exported, report(parent, exported, spec, desk.monitor), deployment=deployment
        )
        result = replace(outcome.result, profile=measured.summary, candidates=tuple(candidates.values()))
        write_bundle(desk.space.output, {name: value for name, value in asdict(result).items() if value is not None})
        desk.space.write_json(PROFILE, measured)
        return replace(outcome, result=result, files=desk.space.store((BUNDLE, PROFILE)))
