"""The races of screening, on made-up results. `test_screening_jobs` has the jobs that run them."""

import numpy as np
import pytest

from harness.pictures import shape_files
from tests.ingesting import ingest
from traindock_core.entities.candidates import Standings
from traindock_core.planning.screening import count_folds
from traindock_jobs.datasets.folds import deal_folds, find_groups
from traindock_jobs.datasets.stored import Split, StoredDataset
from traindock_jobs.tasks import objective_for
from traindock_jobs.training.screening import Measurement, race_folds, race_probes


@pytest.fixture
def train(stored_shapes):
    with StoredDataset(stored_shapes) as dataset:
        yield Split("train", np.arange(800), np.arange(800) % 2, dataset)


def measuring(mistakes, calls):
    """In each round, a candidate gets that many of the first images wrong, or is left out with None."""

    def measure(name, place, scorer):
        scored = [one for one in scorer.args if isinstance(one, Split)][-1]
        calls.append((name, len(scored)))
        if mistakes[name] is None:
            return None
        answers = scored.labels ^ (np.arange(len(scored)) < mistakes[name])
        return Measurement(name, objective_for(scored).score([np.eye(2, dtype=np.float32)[answers]], scored.labels), 1)

    return measure


def test_a_clear_loser_is_dropped_at_once_and_a_close_one_gets_more_images(train):
    mistakes, calls = {"poor": 20, "close": 1, "missing": None, "best": 0}, []
    rows = race_probes(list(mistakes), train, train.rows, measuring(mistakes, calls))
    assert [(one.name, one.score.images, one.seconds) for one in rows] == [
        ("best", 192, 2),
        ("close", 192, 2),
        ("poor", 96, 1),
    ]
    assert len(calls) == 6


@pytest.mark.parametrize(
    ("mistakes", "folds", "winner"),
    [
        ({"defaults": 10, "head": 0}, 1, "head"),
        ({"defaults": 0, "head": 10}, 1, "defaults"),
        ({"defaults": 1, "head": 0}, 3, "head"),
        ({"defaults": 2, "head": 2}, 4, "defaults"),
        ({"defaults": None, "head": 2}, 1, "head"),
    ],
)
def test_folds_go_on_only_while_the_race_is_close(train, mistakes, folds, winner):
    *_, rows = race_folds(list(mistakes), (), train, train.rows, measuring(mistakes, []))
    first = Standings(folded=rows).screening[0]
    assert (first.name, first.chosen, first.rounds, first.score.images) == (winner, True, folds, 200 * folds)
    assert first.score.value == pytest.approx(1 - mistakes[winner] / 200)


def test_a_lead_of_one_image_does_not_replace_the_defaults(train):
    names = ["defaults", "head"]
    first = next(race_folds(names, (), train, train.rows, measuring({"defaults": 1, "head": 0}, [])))
    *_, rows = race_folds(names, first, train, train.rows, measuring({"defaults": 0, "head": 0}, calls := []))
    assert (len(calls), rows[1].score.value > rows[0].score.value) == (6, True)
    assert Standings(folded=rows).ranking[0].name == "defaults"


def test_one_group_cannot_be_cut_into_folds(train):
    assert not list(race_folds(["defaults", "head"], (), train, np.zeros(800, int), None))


def test_a_large_dataset_holds_out_only_one_small_fold():
    assert [count_folds(images) for images in (2, 1000, 2000, 100_000)] == [(4, 4), (4, 4), (4, 2), (100, 1)]


def test_related_images_share_a_fold_and_each_fold_has_every_class(tmp_path):
    files = shape_files(24, "")
    rows = (f"{name},{name.split('/')[0]},patient{at // 3}" for at, name in enumerate(sorted(files)))
    table = "\n".join(("file,label,patient", *rows)).encode()
    with StoredDataset(ingest(tmp_path, files | {"labels.csv": table}, group_column="patient").folder) as dataset:
        split = dataset.split("train")
        folds = deal_folds(find_groups(split, lambda: None, searches=True), split.labels, 4)
        patients = np.array(dataset.groups())[split.rows]
    assert len(set(zip(patients, folds, strict=True))) == len(set(patients)) < len(split)
    assert len(set(zip(split.labels, folds, strict=True))) == 3 * 4
