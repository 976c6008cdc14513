"""Run an export job: turn a model into a file for a phone or a small board."""

from dataclasses import replace
from pathlib import Path

from traindock_core.entities import EXPORT_FORMATS, Advice, Model
from traindock_core.entities.models import OPTIMIZATION
from traindock_core.errors import TraindockError
from traindock_core.kinds import OptimizeSpec
from traindock_core.kinds.export import ExportedFile, ExportResult, ExportSpec
from traindock_core.options import AUTO
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send

from ..deploy.optimization import BoundMissed, export_within_bound, report
from ..evaluation.cautions import cautions_of_fitted
from ..exports import exporter_for
from ..exports.interface import CannotConvert, ExportSource
from ..tasks import objective_of
from .deploy_context import DeployContext, deploy_context
from .optimize import load_source_model


def run(spec: ExportSpec, order: JobOrder, send: Send) -> Outcome:
    """Store the file as the job's artifact. It is scored in its own runtime, if the job has a dataset for that."""
    with deploy_context(spec, order, send) as context:
        result = _scored(spec, order, context) if spec.dataset else _unscored(spec, order.models[spec.model], context)
        with context.monitor.phase("uploading"):
            return Outcome(result=result, files=context.space.store([result.file.name]))


def _scored(spec: ExportSpec, order: JobOrder, context: DeployContext) -> ExportResult:
    parent, failures = load_source_model(context, order, spec), list[TraindockError]()
    for precision in EXPORT_FORMATS[spec.format].precisions if spec.precision == AUTO else [spec.precision]:
        try:
            exported = export_within_bound(
                parent, replace(spec, precision=precision), context.space.output, context.monitor
            )
        except (BoundMissed, CannotConvert) as failure:
            failures.append(failure)
            continue
        found, split = report(parent, exported), (parent.test or parent.validation).split
        scored = (exported.test or exported.validation).scores.summarise(split.name, parent.record.classes, split.names)
        warnings = (*parent.seen.warnings(parent.seen_images), *cautions_of_fitted(scored, found.validation.score))
        return ExportResult(
            **scored.scores,
            validation_score=found.validation.score,
            file=_collect(exported.spec, exported.folder, context),
            optimization=found,
            warnings=(*warnings, *(Advice(OPTIMIZATION, one.message) for one in failures)),
        )
    raise TraindockError(failures[-1].code, " ".join(dict.fromkeys(one.message for one in failures)))


def _unscored(spec: ExportSpec, model: Model, context: DeployContext) -> ExportResult:
    format, file = EXPORT_FORMATS[spec.format], context.file_to_export(model, spec.engine)
    source = ExportSource(record=model, file=file, objective=objective_of(model))
    (folder := context.space.output / spec.precision).mkdir()
    with context.monitor.phase("exporting"):
        exporter_for(spec.engine).recipes(source, spec, context.monitor.report)[-1][1](folder)
    made = _collect(spec, folder, context)
    if spec.max_size_mb and made.size > spec.max_size_mb * 1e6:
        raise TraindockError("bounds_missed", f"The file weighs {made.size / 1e6:.1f} MB, which is over max_size_mb.")
    cause = "the job had no dataset" if format.runs_on_workers else "only Apple's systems can"
    warning = Advice(
        "not_run", f"This file has not been run, as {cause}. Try it on some photos whose classes you know."
    )
    return ExportResult(task=model.task, file=made, warnings=(warning,))


def _collect(spec: OptimizeSpec, folder: Path, context: DeployContext) -> ExportedFile:
    """Move the file to where the workspace stores it from."""
    (name,) = EXPORT_FORMATS[spec.engine].files
    size = (folder / name).rename(context.space.output / name).stat().st_size
    return ExportedFile(name=name, format=spec.engine, precision=spec.precision, size=size)
