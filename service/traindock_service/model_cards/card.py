"""Write a model's card. It is meant to be published, so it names no image, dataset, key or path."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import yaml

from traindock_core.entities import CONFIG, Model, Score
from traindock_core.hub_names import HubName
from traindock_core.planning.backbones import BACKBONES
from traindock_core.tasks import TASKS

from .recipes import recipes_for

CARD = "README.md"

_CLASSES_SHOWN = 100
# The hub refuses a card whose licence is not on its list. Any but these goes in as `other`, with its name.
_HUB_LICENSES = re.compile(
    r"apache-2\.0|mit|bsd-[23]-clause|a?gpl-3\.0|cc0-1\.0|cc-by(-nc)?(-sa|-nd)?-4\.0|openrail|unknown"
)
# The warnings that never name an image. Of any other, the card gives only the code.
_PUBLIC_WARNINGS = {
    *("catching_unmeasured", "classes_never_right", "export_disagrees", "false_alarms_unmeasured", "few_groups"),
    *("few_labels", "hard_labels", "line_flags_most", "no_better_than_chance", "optimization", "seen_images"),
    *("no_better_than_largest_class", "thresholds_fitted_here", "too_few_faults", "too_few_good_parts"),
    *("too_few_unseen_images", "unknown_training_images", "unscored_classes", "validation_above_test"),
}


def write_card(model: Model, config: Mapping[str, Any]) -> str:
    """Return the card of a model that has this `config.json`."""
    name, recipes = _on_one_line(model.name or model.id), recipes_for(model, config)
    base, license = _base_model(model, config), config.get("pretrained_cfg", {}).get("license")
    license = _on_one_line(license) if license and license != "none" else None
    pipeline = "object-detection" if model.has_boxes else "image-classification"
    results = [_as_result(score, pipeline) for score in _scores(model)]
    header = {
        "library_name": recipes[0].library,
        "pipeline_tag": pipeline,
        "tags": ["traindock", model.task],
        "base_model": base,
        **_license_fields(license),
        "model-index": results and [{"name": name, "results": results}],
    }
    answer = TASKS[model.task].answer_words
    parts = [
        f"# {_as_text(name)}",
        f"This model gives an image {answer}. It comes from Traindock, and its precision is {model.precision}."
        + (f" Its weights began as {_as_text(base)}." if base else "")
        + (f" The licence of those weights is {_as_text(license)}, and it applies to this model." if license else ""),
        "## Scores",
        *_score_section(model),
        "## How to run it",
        *(f"{one.introduction}\n\n```python\n" + "\n".join(one.lines) + "\n```" for one in recipes),
        "## Classes",
        *_class_section(model),
        "## Preprocessing",
        _as_list(_preprocessing_steps(model)),
        "## Limits",
        _as_list(_limits(model)),
    ]
    stated = {key: value for key, value in header.items() if value}
    return f"---\n{yaml.safe_dump(stated, sort_keys=False, allow_unicode=True)}---\n\n" + "\n\n".join(parts) + "\n"


def _base_model(model: Model, config: Mapping[str, Any]) -> str | None:
    if model.source:
        return HubName.parse(model.source).repository
    provenance = config.get("provenance")
    while isinstance(provenance, dict) and "parent" in provenance:  # an optimized model's
        provenance = provenance["parent"]
    if not isinstance(provenance, dict) or (model.unknown_ancestors and model.parent):  # perhaps an upload's weights
        return None
    backbone = BACKBONES.get(provenance.get("source", ""))
    return backbone.hub_repository if backbone else provenance.get("pretrained_weights")


def _license_fields(license: str | None) -> dict[str, str | None]:
    if not license or _HUB_LICENSES.fullmatch(license):
        return {"license": license}
    return {"license": "other", "license_name": "-".join(re.findall(r"[a-z0-9.]+", license.lower()))[:100] or "other"}


def _scores(model: Model) -> list[Score]:
    return list({one.split: one for one in (model.score, model.validation_score) if one}.values())


def _as_result(score: Score, pipeline: str) -> dict[str, Any]:
    facts = {"images": score.images, "interval_95": score.interval and list(score.interval)}
    return {
        "task": {"type": pipeline},
        "dataset": {"name": "The author's own images", "type": "custom", "split": score.split},
        "metrics": [{"type": score.metric, "value": score.value, "args": {k: v for k, v in facts.items() if v}}],
    }


def _score_section(model: Model) -> Iterator[str]:
    task, rows = TASKS[model.task], []
    for score in _scores(model):
        interval = " to ".join(format(one, task.metric_format) for one in score.interval or ())
        cells = score.split, score.images or "not recorded", format(score.value, task.metric_format), interval or "none"
        rows.append(cells)
    yield _as_table(("split", "images", task.metric_words, "95% interval"), rows) if rows else "It has no score."
    if line := model.line:
        split, counts = ("test", line.test) if line.test else ("validation", line.validation)
        yield (
            f"On the {split} split, it flags {counts.false_alarms:,} of {counts.good:,} good images, "
            f"and misses {counts.misses:,} of {counts.faulty:,} faulty ones."
        )


def _class_section(model: Model) -> Iterator[str]:
    rows: list[tuple[object, ...]] = list(enumerate(map(_as_text, model.classes[:_CLASSES_SHOWN])))
    if model.thresholds:
        yield "A class applies where its probability reaches its threshold."
        rows = [(*row, f"{threshold:.4g}") for row, threshold in zip(rows, model.thresholds, strict=False)]
    yield _as_table(("output", "class", "threshold")[: len(rows[0])], rows)
    if len(model.classes) > _CLASSES_SHOWN:
        yield f"`{CONFIG}` lists all {len(model.classes):,}."


def _preprocessing_steps(model: Model) -> Iterator[str]:
    own, (height, width) = model.preprocessing, model.preprocessing.shape
    yield "Turn the photo upright by its EXIF data, and put a transparent image on white."
    if own.pixel_range:
        low, high = own.pixel_range
        yield f"In an image of over 8 bits, map {low:g} to {high:g} onto 0 to 255. The code above does not."
    if own.convert_to_srgb:
        yield "Convert a photo that has another colour profile to sRGB. The code above does not."
    if own.crop_mode == "center" or own.crop_pct < 1:
        sides = "the shorter side" if own.crop_mode == "center" else "both sides"
        yield f"Resize {sides} to {own.resized_side} px ({own.interpolation}), and keep the middle {width}×{height} px."
    else:
        yield f"Resize to {width}×{height} px ({own.interpolation}), with no crop."
    mean, std = (", ".join(f"{one:g}" for one in values) for values in (own.mean, own.std))
    yield f"Scale the {own.channels.upper()} values to 0–1, subtract {mean}, and divide by {std}."


def _limits(model: Model) -> Iterator[str]:
    yield "A score holds only for images like those that it was measured on. Test the model on your own."
    if not model.temperature and not model.has_boxes:
        yield "Its probabilities are not calibrated."
    for one in model.warnings:
        yield _as_text(one.message) if one.code in _PUBLIC_WARNINGS else f"Traindock warned of `{one.code}`."


def _as_table(header: tuple[str, ...], rows: Sequence[tuple[object, ...]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ("---",) * len(header), *rows))


def _as_list(items: Iterator[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _on_one_line(text: str) -> str:
    return " ".join("".join(one if one.isprintable() else " " for one in text).split())


def _as_text(text: str) -> str:
    """Escape all that Markdown could read as markup, HTML, a formula or a link."""
    return re.sub(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)|(?<=[wW]{3})\.", r"\\\g<0>", _on_one_line(text))
