"""Data in the shape of formats 1 and 2 gets its task and its scores."""

import json

import pytest

from traindock_core.entities import Dataset, Job, Model, Move
from traindock_core.kinds import JOB_KINDS
from traindock_core.migrations import migrated
from traindock_core.store import codec

MAP = "mean_average_precision"
OLD = {"format": 2, "id": "x_1", "revision": 1}
MODEL = {"backbone": None, "classes": ["a", "b"], "preprocessing": {"image_size": 64}, "job": "job_1", "files": []}
SEVERAL = {"top1": None, "split": "test", "images": 40, MAP: 0.8, f"{MAP}_interval": [0.7, 0.9], "macro_f1": 0.6}


def opened(kind, **fields):
    record = codec.decode(kind, json.dumps(OLD | fields).encode())
    assert codec.decode(kind, codec.encode(record)) == record
    return record


def test_a_models_task_follows_from_its_thresholds_even_if_it_has_no_score():
    assert (opened(Model, **MODEL).task, opened(Model, **MODEL, thresholds=[0.5, 0.4]).task) == (
        "classification",
        "multi_label",
    )


def test_a_model_of_format_1_keeps_its_score_and_claims_no_interval():
    score = opened(Model, **MODEL, format=1, top1=0.75, split="test").score
    assert (score.metric, score.value, score.split, score.images, score.interval) == ("top1", 0.75, "test", None, None)


def test_a_model_with_several_labels_keeps_every_figure():
    more = {"thresholds": [0.5, 0.4], f"validation_{MAP}": 0.85, "validation_images": 20}
    model = opened(Model, **MODEL, **SEVERAL, **more)
    assert (model.score.metric, model.score.value, model.score.interval) == (MAP, 0.8, (0.7, 0.9))
    assert (model.validation_score.value, model.validation_images, model.validation_interval) == (0.85, 20, None)
    assert (model.mean_average_precision, model.macro_f1, model.top1, model.validation_top1) == (0.8, 0.6, None, None)


@pytest.mark.parametrize(("contents", "task"), [({}, "classification"), ({"multi_label": True}, "multi_label")])
def test_a_dataset_gets_its_task(contents, task):
    assert opened(Dataset, name="pets", source="upload", contents=contents).contents.task == task


def test_an_optimization_loses_precision_at_1_and_nothing_else():
    change = SEVERAL | {"top1": 0.9, "parent_top1": 0.95, f"parent_{MAP}": 0.82, "parent_macro_f1": 0.65}
    change |= {"drop": 0.02, "margin": 0.1, "changed_predictions": 3}
    agreement = {"reference": "torch", "images": 8, "same_top1": 1, "largest_difference": 0.01}
    optimization = {"precision": "int8", "recipe": "every layer", "max_accuracy_drop": 0.03, "agreement": agreement}
    optimization |= {"validation": change, "test": None, "size": 1, "parent_size": 4, "trials": [], "warnings": []}
    spec = {"kind": "optimize", "model": "model_1"}
    result = opened(Job, spec=spec, status="succeeded", result=SEVERAL | {"optimization": optimization}).result
    assert (type(result), result.task) == (JOB_KINDS["optimize"].result_type, "multi_label")
    found = result.optimization.validation
    assert (found.score.value, found.parent_score.value, found.macro_f1, found.parent_macro_f1) == (
        0.8,
        0.82,
        0.6,
        0.65,
    )
    assert (found.top1, found.parent_top1) == (None, None)


@pytest.mark.parametrize(
    ("scores", "metric"),
    [({"top1": 0.9, "live_top1": 0.0}, "top1"), ({"top1": None, MAP: 0.9, f"live_{MAP}": 0.0}, MAP)],
)
def test_a_moves_evidence_gets_both_scores(scores, metric):
    evidence = {"dataset": "ds_1", "split": "all", "images": 9, "live_model": "m", "verdict": "better", "p_value": 0.01}
    found = opened(Move, endpoint="e", action="promote", model="n", previous="m", evidence=evidence | scores).evidence
    assert [(one.metric, one.value, one.split) for one in (found.score, found.live_score)] == [
        (metric, 0.9, "all"),
        (metric, 0.0, "all"),
    ]


@pytest.mark.parametrize("kind", ["metrics.json", "journal", "checkpoint"])
def test_epochs_with_several_labels_are_scored_by_map(kind):
    epoch = {"validation_top1": 0.9, f"validation_{MAP}": 0.5, "validation_images": 20}
    (found,) = migrated(kind, {"format": 2, "epochs": [epoch]}, kind)["epochs"]
    assert (found["validation_score"]["metric"], found["validation_score"]["value"]) == (MAP, 0.5)
    assert found["validation_top1"] is None


def test_an_evaluation_with_several_labels_has_no_figure_of_one_label():
    old = {"format": 2, "evaluation": SEVERAL | {"top1": 0.9, "balanced_accuracy": 0.7, "micro_f1": 0.65}}
    found = migrated("metrics.json", old, "metrics.json")["evaluation"]
    assert (found["task"], found["top1"], found["balanced_accuracy"]) == ("multi_label", None, None)
    assert found["figures"] == {"macro_f1": 0.6, "micro_f1": 0.65}
