"""A task is a folder and a line in each registry. No other code knows the tasks by name."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import traindock_core.tasks
import traindock_jobs.tasks
from traindock_jobs.tasks.classification.objective import SingleLabel, SingleLabelScores
from traindock_jobs.tasks.classification.task import Classification
from traindock_jobs.tasks.objective import Objective

ROOT = Path(__file__).parents[2]
SORTING = replace(traindock_core.tasks.CLASSIFICATION, name="sorting")


class Uncalibrated(SingleLabel):
    traits, calibrated = SORTING, Objective.calibrated


class Sorting(Classification):
    traits, objective, has_references, audits_labels = SORTING, Uncalibrated, False, False


def test_a_new_task_trains_with_its_own_metric_and_without_the_steps_that_it_leaves_out(
    fit, stored_shapes, tmp_path, monkeypatch
):
    monkeypatch.setitem(traindock_core.tasks.TASKS, "sorting", SORTING)
    monkeypatch.setitem(traindock_jobs.tasks.TASKS, "sorting", Sorting())
    monkeypatch.setattr(SingleLabelScores, "figures", lambda scores: {"errors": float(scores.errors().sum())})
    manifest = shutil.copytree(stored_shapes, tmp_path / "data") / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"task": "sorting"}))

    done = fit(manifest.parent, strategy="head", epochs=2)
    assert (done.config["task"], done.config["temperature"]) == ("sorting", None)
    assert done.metrics.evaluation.figures == {"errors": len(done.metrics.evaluation.mistakes)}
    assert "reviewing" not in {one.name for one in done.metrics.timing.phases}
    assert [(done.folder / name).exists() for name in ("classifier.onnx", "references.npz")] == [True, False]


def test_only_the_folders_of_tasks_compare_a_tasks_name():
    names = "|".join(traindock_core.tasks.TASKS)
    compared = re.compile(rf"""task\w*\s*(?:[!=]==?|\bin\b)[\s(\[]*["'](?:{names})["']""")
    assert all(map(compared.search, ('model.task == "multi_label"', "task !== 'classification'")))
    sources = [
        path
        for package in ("core", "service", "jobs", "clients")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".js") and not {"tasks", "generated", "vendor"} & set(path.relative_to(ROOT).parts)
    ]
    assert len(sources) > 300
    assert [path for path in sources if compared.search(path.read_text())] == []
