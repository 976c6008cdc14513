"""Run an optimize job: export a model to OpenVINO in one precision, within an accuracy bound."""

import shutil
from dataclasses import asdict, replace
from functools import partial

from traindock_core.entities import CONFIG, IR, Model, Optimization, Result, now
from traindock_core.kinds import OptimizeSpec
from traindock_core.process.messages import Send
from traindock_core.process.tasks import JobOrder, Outcome
from traindock_core.store.ids import new_id

from ..deploy.optimization import Exported, SourceModel, export_within_bound, report
from ..evaluation.samples import covers_half_of_classes, filter_to_known_classes
from ..models.config import read_config, write_config
from ..models.openvino_models import read_model
from ..objectives.single_label import fit_temperature
from .deploy_context import DeployContext, deploy_context

_MOST_IMAGES = 5000  # of a split; enough to show a change of half a point


def run(spec: OptimizeSpec, order: JobOrder, send: Send) -> Outcome:
    """Export the model in the spec's precision, and store the result as a new model."""
    with deploy_context(spec, order, send) as context:
        parent = load_source_model(context, order.models[spec.model], spec)
        exported = export_within_bound(parent, spec.precision, spec, context.space.output, context.monitor)
        return publish_model(context, order, parent, exported, report(parent, exported, spec, context.monitor))


def load_source_model(context: DeployContext, model: Model, spec: OptimizeSpec) -> SourceModel:
    """Fetch the model to optimize, and sample its calibration, validation and test images."""
    dataset = context.space.dataset()
    known = {
        name: filter_to_known_classes(dataset.split(name), model.classes)
        for name in dataset.manifest.splits
        if name != "train"
    }
    held_out = {name: context.samples(split.sample(_MOST_IMAGES), model.preprocessing) for name, split in known.items()}
    return SourceModel(
        model=read_model(context.files_of(model) / model.main_file),
        outputs=model.outputs,
        size=model.size,
        engine="torch" if model.has_weights else model.engine,
        reference=partial(context.reference_logits, model),
        calibration=context.samples(dataset.split("train").sample(spec.calibration_images), model.preprocessing),
        unmatched_images=dataset.manifest.splits["validation"] - len(known["validation"]),
        validation=held_out["validation"],
        test=held_out.get("test"),
    )


def publish_model(
    context: DeployContext,
    order: JobOrder,
    parent: SourceModel,
    exported: Exported,
    found: Optimization,
    **more: object,
) -> Outcome:
    """Store an export as a new model, and return the job's outcome.

    The model's files also stay in the output folder. `more` adds keys to its config.
    """
    job, space, id = order.job, context.space, new_id("model")
    old, shown = order.models[job.spec.model], found.test or found.validation
    split, temperature = parent.validation.split, old.temperature
    if covers_half_of_classes(split, len(old.classes)):
        temperature = fit_temperature(exported.logits, split.labels)
    for name in IR:
        shutil.copy(exported.folder / name, space.output)
    config = read_config(context.files_of(old))
    provenance = {"model": id, "job": job.id, "dataset": job.spec.dataset, "parent": config.get("provenance", old.id)}
    more |= {"precision": found.precision, "temperature": temperature, "agreement": asdict(found.agreement)}
    write_config(space.output, old.classes, old.preprocessing, base=config, provenance=provenance, **more)
    with context.monitor.phase("uploading"):
        files = space.store((*IR, CONFIG), Model.prefix(id))
    model = replace(
        old,
        id=id,
        created_at=now(),
        origin="optimized",
        engine="openvino",
        precision=found.precision,
        temperature=temperature,
        agreement=found.agreement,
        top1=shown.top1,
        split=shown.split,
        job=job.id,
        dataset=job.spec.dataset,
        parent=old.id,
        files=files,
    )
    return Outcome(
        result=Result(model=id, top1=shown.top1, split=shown.split, images=shown.images, optimization=found),
        model=model,
    )
