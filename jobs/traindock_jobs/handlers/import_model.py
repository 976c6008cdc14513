"""Run an import job: make a model from an upload, from the hub, or from a backbone with its ImageNet head."""

import shutil
from dataclasses import asdict, replace

import numpy as np

from traindock_core import hub_names
from traindock_core.entities import WEIGHTS, Model
from traindock_core.images import to_model_input
from traindock_core.kinds.import_model import ImportResult, ImportSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.preprocessing import MEAN, STD
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import JobWarning, Send
from traindock_core.store.ids import new_id
from traindock_core.store.storage.retries import retry_during_outage
from traindock_core.store.uploads import read_upload

from ..datasets.findings import Findings
from ..datasets.tree import Tree
from ..deploy.importing.checks import ImportedModel, check_outputs, from_upload, from_weights
from ..deploy.importing.files import read_upload_into
from ..deploy.importing.hub import read_hub_model_into
from ..deploy.importing.outputs import import_objective
from ..deploy.importing.timm_defaults import imagenet_config
from ..evaluation.cautions import cautions_of_fitted, lacking_classes
from ..evaluation.classes import covers_half_of_classes, filter_to_known_classes, with_every_class
from ..evaluation.seen import Seen
from ..models.config import write_config
from ..models.strangers import stranger_pixels
from .deploy_context import DeployContext, deploy_context
from .downloads import reporting_growth


def run(spec: ImportSpec, order: JobOrder, send: Send) -> Outcome:
    """Check the model, calibrate it if the job names a suitable dataset, and store its files."""
    job, id = order.job, new_id("model")
    with deploy_context(spec, order, send) as context:
        folder = context.space.output
        read = _from_hub if spec.model.startswith(hub_names.PREFIX) else _uploaded
        imported = _pretrained(context, spec) if spec.model in BACKBONES else read(context, spec)
        if imported.graph.outputs:
            spec = replace(spec, outputs=imported.graph.outputs, multi_label=False)
        validation, dataset = None, context.space.dataset() if spec.dataset else None
        objective = import_objective(
            spec,
            imported.uploaded_config,
            len(imported.classes),
            ends_in_sigmoid=imported.graph.ends_in_sigmoid,
            dataset_has_several=dataset.manifest.multi_label if dataset else None,
        )
        result = ImportResult(task=objective.traits.name, model=id)
        if dataset:
            images = dataset.split("validation").sample(objective.most_calibration_images)
            known = filter_to_known_classes(images, objective, imported.classes)
            split, lacking = with_every_class(images, objective, imported.classes)
            validation = context.samples(split, imported.preprocessing)
        with context.monitor.phase("evaluating"):
            drawn = to_model_input(stranger_pixels(imported.preprocessing, 2), imported.preprocessing)
            inputs = next(validation.batches()) if validation else drawn
            runner, outputs, agreed = check_outputs(imported, objective, spec.outputs, inputs, folder, context.threads)
            if validation:
                logits = validation.logits(runner)
                if covers_half_of_classes(known, objective, len(imported.classes)):
                    objective = objective.calibrated(logits[np.isin(split.rows, known.rows)], known.labels)
                else:
                    message = "The dataset has under half of the model's classes, so it was not calibrated on it."
                    send(JobWarning("unmatched_classes", message))
                scores = objective.score([logits], split.labels, lacking=len(lacking))
                scored = scores.summarise("validation", (*imported.classes, *lacking), split.names)
                unknown = Seen(unknown=() if spec.model in BACKBONES else (id,))
                cautions = (*lacking_classes(scored, lacking), *cautions_of_fitted(scored, scored.score, lacking))
                result = ImportResult(**scored.scores, model=id, warnings=(*unknown.warnings(0), *cautions))
        facts = {"precision": imported.graph.precision, "outputs": outputs}
        provenance = {"model": id, "job": job.id, "source": str(imported.source or spec.model)}
        write_config(
            folder,
            imported.classes,
            imported.preprocessing,
            objective,
            base=imported.config,
            agreement=agreed and asdict(agreed),
            provenance=provenance,
            **facts,
        )
        with context.monitor.phase("uploading"):
            files = context.space.store(imported.files, Model.prefix(id))
    model = Model(
        id=id,
        name=spec.name or (imported.source.repository if imported.source else imported.config.get("architecture")),
        origin="pretrained" if spec.model in BACKBONES else "uploaded",
        backbone=_backbone(imported),
        classes=imported.classes,
        preprocessing=imported.preprocessing,
        engine=imported.graph.engine,
        precision=imported.graph.precision,
        outputs=outputs,
        temperature=objective.temperature,
        thresholds=objective.thresholds,
        agreement=agreed,
        job=job.id,
        dataset=spec.dataset,
        source=str(imported.source) if imported.source else None,
        license=imported.config["pretrained_cfg"]["license"] if imported.source else None,
        files=files,
        warnings=result.warnings,
        **result.scores,
    )
    return Outcome(result=result, model=model)


def _pretrained(context: DeployContext, spec: ImportSpec) -> ImportedModel:
    backbone, weights = context.space.backbone_and_weights()
    assert weights
    with context.monitor.phase("exporting"):
        shutil.copyfile(weights, context.space.output / WEIGHTS)
        return from_weights(imagenet_config(str(backbone.weights)), spec, context.space.output)


def _uploaded(context: DeployContext, spec: ImportSpec) -> ImportedModel:
    folder, gigabytes = context.space.output, context.settings.max_model_gb
    limits = replace(context.settings, max_expanded_gb=min(3 * gigabytes, context.settings.max_expanded_gb))
    with context.monitor.phase("loading"), Tree(folder / "spool", limits, Findings()) as tree:
        retry_during_outage(
            lambda: read_upload_into(tree, read_upload(context.space.storage, spec.model), folder),
            context.monitor.report,
        )
        return from_upload(tree, spec, folder)


def _from_hub(context: DeployContext, spec: ImportSpec) -> ImportedModel:
    folder, report = context.space.output, context.monitor.report
    with Tree(folder / "spool", context.settings, Findings(), advanced=report) as tree:
        with context.monitor.phase("fetching_weights"), reporting_growth(folder / "hub", report):
            origin = read_hub_model_into(tree, spec, folder / "hub")
        with context.monitor.phase("loading"):
            imported = from_upload(tree, spec, folder)
    config = imported.config | {"pretrained_cfg": imported.config["pretrained_cfg"] | {"license": origin.license}}
    return replace(imported, config=config, source=origin.name)


def _backbone(imported: ImportedModel) -> str | None:
    """Return the name of the model's backbone if a job could go on training the model, and otherwise None."""
    preprocessing, name = imported.preprocessing, imported.config.get("architecture")
    usual = imported.original and (preprocessing.mean, preprocessing.std, preprocessing.channels) == (MEAN, STD, "rgb")
    return next((one.name for one in BACKBONES.values() if usual and one.architecture == name), None)
