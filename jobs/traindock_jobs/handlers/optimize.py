"""Run an optimize job: export a model in one precision, within an accuracy bound."""

import shutil
from collections import Counter
from dataclasses import asdict, replace
from functools import partial

import numpy as np

from traindock_core.entities import CLASSIFIER, CONFIG, EXPORT_FORMATS, LINE, ONNX, REFERENCES, Advice, Model, now
from traindock_core.entities.models import OPTIMIZATION
from traindock_core.errors import TraindockError
from traindock_core.kinds.optimize import OptimizeResult, OptimizeSpec
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send
from traindock_core.store.ids import new_id

from ..deploy.optimization import Exported, SourceModel, export_within_bound, report
from ..evaluation.cautions import cautions_of_fitted
from ..evaluation.classes import filter_to_known_classes, present_names
from ..evaluation.line import Judged, Outputs
from ..evaluation.seen import are_enough_unseen, unseen
from ..exports import open_runner, open_tapped_runner
from ..exports.classifier_file import write_classifier
from ..exports.onnx import onnx_session
from ..models.config import read_config, write_config
from ..models.references import References
from ..models.runners import FEATURES
from ..models.strangers import stranger_features
from ..tasks import Objective, objective_of, task_of
from .deploy_context import DeployContext, deploy_context

_IMAGES_TO_REFIT_ON = 64
_MOST_IMAGES = 5000  # of a split; enough to show a change of half a point


def run(spec: OptimizeSpec, order: JobOrder, send: Send) -> Outcome:
    """Export the model in the spec's precision, and store the result as a new model."""
    with deploy_context(spec, order, send) as context:
        parent = load_source_model(context, order, spec)
        exported = export_within_bound(parent, spec, context.space.output, context.monitor)
        return publish_model(context, order, parent, exported)


def load_source_model(context: DeployContext, order: JobOrder, spec: OptimizeSpec) -> SourceModel:
    """Fetch the model to optimize, and sample its calibration, validation and test images."""
    model, dataset, seen = order.models[spec.model], context.space.dataset(), context.space.seen()
    is_seen, classes = seen.among(dataset), present_names(model, order.dataset, dataset.manifest)
    parts = Counter(classes)  # the images of a merged class have no one right answer among the model's classes
    classes = [name if parts[name] == 1 else "" for name in classes]
    known = {
        name: filter_to_known_classes(dataset.split(name), objective_of(model), classes)
        for name in dataset.manifest.splits
        if name != "train"
    }
    held_out = {
        name: context.samples(unseen(split, is_seen).sample(_MOST_IMAGES), model.preprocessing)
        for name, split in known.items()
        if name == "validation" or are_enough_unseen(split, is_seen)
    }
    return SourceModel(
        record=model,
        file=context.file_to_export(model, spec.engine),
        objective=objective_of(model),
        open=partial(
            open_runner, context.files_of(model), model.engine, model.precision, model.outputs, context.threads
        ),
        reference=partial(context.reference_logits, model),
        calibration=context.samples(dataset.split("train").sample(spec.calibration_images), model.preprocessing),
        unmatched_images=dataset.manifest.splits["validation"] - len(known["validation"]),
        validation=held_out["validation"],
        test=held_out.get("test"),
        seen=seen,
        judged=Judged.load(context.space.fetch([model.line_scores]) / LINE) if model.line_scores else None,
        seen_images=sum(int(is_seen[split.rows].sum()) for split in known.values()),
    )


def publish_model(
    context: DeployContext, order: JobOrder, parent: SourceModel, exported: Exported, **more: object
) -> Outcome:
    """Store an export as a new model, and return the job's outcome.

    The model's files also stay in the output folder. `more` adds keys to its config.
    """
    job, space, id, found = order.job, context.space, new_id("model"), report(parent, exported)
    old, objective, split = parent.record, exported.objective, (parent.test or parent.validation).split
    scored = (exported.test or exported.validation).scores.summarise(split.name, old.classes, split.names)
    names = EXPORT_FORMATS[exported.spec.engine].files
    for name in names:
        shutil.copy(exported.folder / name, space.output)
    if references := _refitted_references(context, parent, exported):
        references.save(space.output / REFERENCES)
    if line := old.line:
        assert parent.judged
        test = Outputs(exported.test.logits, split.labels) if exported.test else None
        validation = Outputs(exported.validation.logits, parent.validation.split.labels)
        (judged := replace(parent.judged, validation=validation, test=test)).save(space.output / LINE)
        more |= {"line": asdict(line := judged.counted(line))}
    if ONNX in names:
        _write_checked_classifier(context, old, objective, references)
    config = read_config(context.files_of(old))
    provenance = {"model": id, "job": job.id, "dataset": job.spec.dataset, "parent": config.get("provenance", old.id)}
    more |= {"precision": found.precision, "agreement": asdict(found.agreement)}
    write_config(space.output, old.classes, old.preprocessing, objective, base=config, provenance=provenance, **more)
    with context.monitor.phase("uploading"):
        files = space.store_model((*names, CONFIG), id)
        seen = space.store_seen(parent.seen, id)
    result = OptimizeResult(
        **scored.scores,
        validation_score=found.validation.score,
        model=id,
        seen_images=parent.seen_images,
        optimization=found,
        line=line,
        warnings=(*parent.seen.warnings(parent.seen_images), *cautions_of_fitted(scored, found.validation.score)),
    )
    model = replace(
        old,
        id=id,
        created_at=now(),
        origin="optimized",
        name=old.name and f"{old.name[:190]}-{found.precision}",
        engine=exported.spec.engine,
        precision=found.precision,
        temperature=objective.temperature,
        thresholds=objective.thresholds,
        line=line,
        agreement=found.agreement,
        optimization=found,
        job=job.id,
        dataset=job.spec.dataset,
        first_version=old.first_version or old.dataset,
        parent=old.id,
        unknown_threshold=references.threshold() if references and task_of(old).tells_unknown else None,
        **files,
        # Those of the optimization are about the model, and so must outlast the job.
        warnings=(*result.warnings, *(Advice(OPTIMIZATION, text) for text in found.warnings)),
        **result.scores,
        **seen,
    )
    return Outcome(result=result, model=model)


def _refitted_references(context: DeployContext, parent: SourceModel, exported: Exported) -> References | None:
    """Return the parent's references, with the threshold moved as far as rounding moves real images' similarity."""
    old, spec = parent.record, exported.spec
    if not old.references:
        return None
    samples = replace(parent.validation, split=parent.validation.split.sample(_IMAGES_TO_REFIT_ON))
    runners = (
        open_tapped_runner(parent.file.parent, old.engine, old.precision, context.threads, [FEATURES]),
        open_tapped_runner(exported.folder, spec.engine, spec.precision, context.threads, [FEATURES]),
    )
    with context.monitor.phase("calibrating"):
        before, after = (np.concatenate([run(batch)[1] for batch in samples.batches()]) for run in runners)
        references = References.load(context.space.fetch([old.references]) / REFERENCES).refitted(before, after)
        if not task_of(old).tells_unknown:
            return references
        return references.tried_on(stranger_features(runners[1], old.preprocessing))


def _write_checked_classifier(
    context: DeployContext, old: Model, objective: Objective, references: References | None
) -> None:
    """Write `classifier.onnx` and run it once, since an uploaded graph may be of any kind."""
    folder = context.space.output
    try:
        write_classifier(folder, old.classes, old.preprocessing, objective, references, old.outputs, old.line)
        session = onnx_session(folder / CLASSIFIER, context.threads)
        batch = session.get_inputs()[0].shape[0]
        session.run(None, {"images": np.zeros((batch if isinstance(batch, int) else 1, 48, 64, 3), np.uint8)})
    except (OSError, MemoryError):
        raise
    except Exception as error:  # those of onnx and ONNX Runtime share no base
        cause = " ".join(str(error).split())[:300]
        raise TraindockError("bad_model", f"No {CLASSIFIER} can be made of {old.id}: {cause}") from None
