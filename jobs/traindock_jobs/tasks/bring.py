"""A model from an upload, or a backbone with its ImageNet head."""

import shutil
from dataclasses import asdict, replace

from traindock_core.backbones import BACKBONES
from traindock_core.child_main import Send
from traindock_core.entities import WEIGHTS, Model, Result
from traindock_core.ids import new_id
from traindock_core.orders import JobOrder, Outcome
from traindock_core.preprocessing import MEAN, STD
from traindock_core.spec import ImportSpec
from traindock_core.storage.patient import patiently
from traindock_core.uploads import read_upload

from ..datasets.findings import Findings
from ..datasets.tree import Tree
from ..deploy.config import write_config
from ..deploy.importing.checking import Brought, from_upload, from_weights, sample_photos, try_out
from ..deploy.importing.files import read_upload_into
from ..deploy.importing.timm_defaults import imagenet_config
from ..deploy.samples import covers_most, of_known_classes
from ..training.calibration import MOST_IMAGES, fit_temperature
from .deploying import Desk, desk_for


def run(order: JobOrder, send: Send) -> Outcome:
    job, spec, id = order.job, order.job.spec, new_id("model")
    assert isinstance(spec, ImportSpec)
    with desk_for(order, send) as desk:
        folder = desk.space.output
        brought = _pretrained(desk, spec) if spec.model in BACKBONES else _uploaded(desk, spec)
        validation, temperature, result = None, brought.temperature, Result(model=id)
        if spec.dataset:
            split = of_known_classes(desk.space.dataset().split("validation"), brought.classes)
            validation = desk.samples(split.sample(MOST_IMAGES), brought.how)
        with desk.monitor.phase("evaluating"):
            inputs = next(validation.batches()) if validation else sample_photos(brought.how)
            runner, outputs, agreed = try_out(brought, spec.outputs, inputs, folder, desk.threads)
            if validation:
                logits, labels = validation.logits(runner), validation.split.labels
                if covers_most(validation.split, len(brought.classes)):
                    temperature = fit_temperature(logits, labels)
                else:
                    message = "The dataset has under half of the model's classes, so it was not calibrated on it."
                    send("warning", {"code": "unmatched_classes", "message": message})
                result = replace(
                    result, top1=float((logits.argmax(1) == labels).mean()), split="validation", images=len(labels)
                )
        facts = {"precision": brought.graph.precision, "outputs": outputs, "temperature": temperature}
        provenance = {"model": id, "job": job.id, "source": spec.model}
        write_config(
            folder,
            brought.classes,
            brought.how,
            base=brought.config,
            agreement=agreed and asdict(agreed),
            provenance=provenance,
            **facts,
        )
        with desk.monitor.phase("uploading"):
            files = desk.space.store(brought.files, Model.prefix(id))
    model = Model(
        id=id,
        name=spec.name or brought.config.get("architecture"),
        origin="pretrained" if spec.model in BACKBONES else "uploaded",
        backbone=_backbone(brought),
        classes=brought.classes,
        preprocessing=brought.how,
        engine=brought.graph.engine,
        precision=brought.graph.precision,
        outputs=outputs,
        temperature=temperature,
        agreement=agreed,
        top1=result.top1,
        split=result.split,
        job=job.id,
        dataset=spec.dataset,
        files=files,
    )
    return Outcome(result=result, model=model)


def _pretrained(desk: Desk, spec: ImportSpec) -> Brought:
    backbone, weights = desk.space.starting_point()
    assert weights
    with desk.monitor.phase("exporting"):
        shutil.copyfile(weights, desk.space.output / WEIGHTS)
        return from_weights(imagenet_config(str(backbone.weights)), spec, desk.space.output)


def _uploaded(desk: Desk, spec: ImportSpec) -> Brought:
    folder, gigabytes = desk.space.output, desk.settings.max_model_gb
    limits = replace(desk.settings, max_expanded_gb=min(3 * gigabytes, desk.settings.max_expanded_gb))
    with desk.monitor.phase("loading"), Tree(folder / "spool", limits, Findings()) as tree:
        patiently(
            lambda: read_upload_into(tree, read_upload(desk.space.storage, spec.model), folder), desk.monitor.report
        )
        return from_upload(tree, spec, folder)


def _backbone(brought: Brought) -> str | None:
    """Set where a job could go on training it."""
    how, name = brought.how, brought.config.get("architecture")
    usual = brought.original and (how.mean, how.std, how.channels) == (MEAN, STD, "rgb")
    return next((one.name for one in BACKBONES.values() if usual and one.architecture == name), None)
