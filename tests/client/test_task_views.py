"""Scores in words, and the views that the commands and the dashboard have of each task."""

import re
from pathlib import Path

import pytest

import traindock
import traindock_service
from traindock.cli.tasks import TaskView, view_of
from traindock.generated.models import Score
from traindock.scores import describe_score, short_score
from traindock_core.tasks import TASKS

CLIENT = Path(traindock.__file__).parent
DASHBOARD = Path(traindock_service.__file__).parent / "dashboard/static/js"


@pytest.mark.parametrize(
    ("score", "in_full", "in_short"),
    [
        (
            ("top1", 0.911, [0.793, 0.965], "test", 45),
            "top-1 91.1% on 45 test images (95% interval 79.3 to 96.5%)",
            "top-1 91.1% of 45 (79 to 96)",
        ),
        (
            ("mean_average_precision", 0.9, [0.8512, 0.94], "all", 1200),
            "mAP 0.900 on all 1,200 images (95% interval 0.851 to 0.940)",
            "mAP 0.900 of 1,200 (0.85 to 0.94)",
        ),
        (("top1", 0.0, None, "validation", None), "top-1 0.0% on validation images", "top-1 0.0%"),
        (("later", 0.5, None, "test", 8), "later 0.500 on 8 test images", "later 0.500 of 8"),
    ],
)
def test_a_score_is_named_with_its_images_and_interval(score, in_full, in_short):
    score = Score(**dict(zip(("metric", "value", "interval", "split", "images"), score, strict=True)))
    assert (describe_score(score), short_score(score)) == (in_full, in_short)


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_each_task_has_a_view_and_its_metric_a_name(task):
    assert type(view_of(task.name)) is not TaskView
    assert task.metric not in short_score(Score(metric=task.metric, value=1, interval=None, split="test", images=1))
    assert re.search(rf"VIEWS = {{[^}}]*\b{task.name}\b", (DASHBOARD / "tasks/index.js").read_text())
    assert f"\n  {task.metric}: {{ short:" in (DASHBOARD / "parts/scores.js").read_text()


def test_a_task_of_a_later_service_gets_the_base_view():
    assert type(view_of("later")) is TaskView


def test_only_the_views_and_the_tables_of_metrics_name_a_task_or_its_metric():
    names = "|".join(name for task in TASKS.values() for name in (task.name, task.metric))
    naming = re.compile(rf"""(["'.]|, )(validation_|live_|parent_)?({names})\b""")
    files = [*CLIENT.rglob("*.py"), *DASHBOARD.rglob("*.js")]
    found = {
        one for one in files if not {"generated", "tasks"} & set(one.parts[-5:]) and naming.search(one.read_text())
    }
    assert found - {DASHBOARD / "parts/scores.js"} == {CLIENT / "scores.py"}
