"""Jobs that screen their candidates before they train one."""

import numpy as np
import pytest

from tests.training.bench import names
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.kinds import TrainSpec
from traindock_core.planning.candidates import candidate_spec
from traindock_core.process.messages import CandidateChanged, JobWarning
from traindock_core.store.dataset_files import SPLITS
from traindock_jobs.datasets.stored import Split, StoredDataset
from traindock_jobs.models.network import Network


@pytest.fixture
def accurate(monkeypatch):
    """Return the options of a job that screens two ResNets."""
    for module in ("candidates", "screening"):
        monkeypatch.setattr(f"traindock_core.planning.{module}.SCREENED", ("resnet18", "resnet50"))
    return {"preset": "accurate", "epochs": 3}


@pytest.mark.extended
def test_screening_survives_pauses_and_trains_only_the_winner(bench, accurate, stored_shapes, monkeypatch):
    monkeypatch.setattr(TrainSpec, "model", "resnet18")
    order, read = [], Split.read

    def noting(split, at):
        order.append(stored.index["split"][split.rows[at]])
        return read(split, at)

    with StoredDataset(stored_shapes) as stored, monkeypatch.context() as patch:
        patch.setattr(Split, "read", noting)
        whole = bench.attempt(bench.post(**accurate), lambda one: order.append(getattr(one, "place", None)))
    assert {SPLITS[one] for one in order[: order.index("chosen by screening")] if isinstance(one, np.integer)} == {
        "train"
    }
    bench.events.clear()
    id = bench.post(**accurate)

    def stop_at(words):
        return lambda report: isinstance(report, CandidateChanged) and words in report.place and bench.stop.set()

    assert bench.attempt(id, stop_at("probe")).status == "queued"
    assert bench.attempt(id, lambda report: getattr(report, "folded", ()) and bench.stop.set()).status == "queued"
    pieced = bench.attempt(id)
    metrics, expected = (bench.get(f"jobs/{one.id}/metrics") for one in (pieced, whole))
    assert [one | {"seconds": 0} for one in metrics["screening"]] == [
        one | {"seconds": 0} for one in expected["screening"]
    ]
    assert bench.file(id, "model.safetensors") == bench.file(whole.id, "model.safetensors")
    rounds = [(one.name, one.place) for one in bench.of_kind(CandidateChanged) if "fold 1" in (one.place or "")]
    assert len(rounds) == len(set(rounds)) > 1

    backbone, winner = (one for one in metrics["screening"] if one["chosen"])
    assert [one["name"] for one in metrics["candidates"]] == [winner["name"]] == [pieced.plan["candidate"].value]
    assert winner["model"] == backbone["model"] or winner["name"] == "defaults"
    assert len(bench.of_kind(EpochMetrics)) == 3
    assert "screening candidates" in [part.name for part in pieced.result.diagnosis.parts]
    kept = candidate_spec(pieced.spec, winner["name"])
    same = {"model": kept.model, "strategy": kept.strategy, "preset": kept.preset, "try_candidates": False}
    alone = bench.attempt(bench.post(**accurate | same))
    assert bench.file(id, "model.safetensors") == bench.file(alone.id, "model.safetensors")


@pytest.mark.extended
def test_a_sweep_screens_several_labels_and_goes_on_without_a_backbone_that_has_no_memory(
    bench, accurate, stored_spots, monkeypatch
):
    def network(backbone, *args, **options):
        if backbone.name == "resnet18":
            raise MemoryError
        return Network(backbone, *args, **options)

    monkeypatch.setattr("traindock_jobs.training.screening.Network", network)
    bench.use(stored_spots)
    id = bench.post_trial(**accurate, batch_size=4)
    assert bench.attempt(id).plan["micro_batch_size"].value == 2
    job = bench.attempt(id)
    assert [one.code for one in bench.of_kind(JobWarning)] == ["candidate_left_out"]
    assert [one.name for one in job.standings.probed] == ["resnet50:head"]
    assert {one.name for one in job.standings.folded} == {"defaults", "resnet50:head", "resnet50:top"}
    assert {one.score.metric for one in job.standings.screening} == {"mean_average_precision"}
    assert names(job) == [job.standings.ranking[0].name]
