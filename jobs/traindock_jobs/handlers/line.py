"""Run a line job: make a copy of a model whose line between good parts and the rest lies elsewhere.

The line is a number that is added to the normal class's logit. `line.npz` has the model's validation and test logits,
so moving the line rewrites one constant in each file, and reads no image.
"""

import shutil
from dataclasses import asdict, replace
from typing import Any

from traindock_core.entities import CLASSIFIER, LINE, REFERENCES, now
from traindock_core.kinds.line import LineResult, LineSpec
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send
from traindock_core.store.ids import new_id

from ..evaluation.line import LINE_WARNINGS, Judged, line_cautions
from ..exports import exporter_for
from ..exports.classifier_file import write_classifier
from ..exports.weights_file import shift_head
from ..models.config import read_config, write_config
from ..models.references import References
from ..tasks import objective_of
from .deploy_context import deploy_context


def run(spec: LineSpec, order: JobOrder, send: Send) -> Outcome:
    """Draw the line on the outputs that the model has stored, and rewrite its files."""
    old, id = order.models[spec.model], new_id("model")
    assert old.line
    with deploy_context(spec, order, send) as context:
        space, folder, objective = context.space, context.space.output, objective_of(old)
        names = [file.name for file in old.files if file.name != CLASSIFIER]
        with context.monitor.phase("fetching_weights"):
            for file in (one for one in old.stored_files if one.name != CLASSIFIER):
                shutil.copyfile(space.fetch([file]) / file.name, folder / file.name)
        with context.monitor.phase("exporting"):
            before, config = Judged.load(folder / LINE), read_config(folder)
            goals = {
                "threshold": spec.threshold,
                "false_alarm_rate": spec.false_alarm_rate,
                "miss_cost": spec.miss_cost,
            }
            line = before.draw(old.line.normal_class, **goals)
            (judged := before.at(line.threshold)).save(folder / LINE)
            exporter_for(old.engine).shift_logits(folder, shift := before.shift_to(line.threshold))
            if old.has_weights:
                shift_head(folder, config["pretrained_cfg"]["classifier"], shift)
            if old.files_named(CLASSIFIER):
                references = References.load(folder / REFERENCES) if old.references else None
                write_classifier(folder, old.classes, old.preprocessing, objective, references, line=line)
            provenance = {"model": id, "job": order.job.id, "parent": config.get("provenance", old.id)}
            write_config(
                folder, old.classes, old.preprocessing, objective, base=config, provenance=provenance, line=asdict(line)
            )
        with context.monitor.phase("uploading"):
            files = space.store_model(names, id) | space.store_seen(space.seen(), id)
    validated = objective.score([judged.validation.logits], judged.validation.labels)
    reported = objective.score([judged.test.logits], judged.test.labels) if judged.test else validated
    result = LineResult(
        task=old.task,
        score=reported.as_score("test" if judged.test else "validation"),
        validation_score=validated.as_score("validation"),
        figures=old.figures | reported.figures(),
        model=id,
        line=line,
        warnings=(*(one for one in old.warnings if one.code not in LINE_WARNINGS), *line_cautions(line)),
    )
    parent = old.parent if old.origin == "optimized" else old.id  # an export's parent is the model in fp32
    changes: dict[str, Any] = {"job": order.job.id, "parent": parent, "line": line, "warnings": result.warnings}
    changes["optimization"] = None  # it was measured at the other line
    return Outcome(result=result, model=replace(old, id=id, created_at=now(), **changes | files | result.scores))
