"""Jobs that train several candidates, and keep the best."""

import json
from dataclasses import asdict, replace

import msgspec
import numpy as np
import pytest

from tests.training.bench import crash_at, names
from traindock_core.entities import Checkpoint, Dataset, Job
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.entities.progress import Progress
from traindock_core.errors import TraindockError
from traindock_core.kinds import TrainSpec
from traindock_core.planning.plan import Plan
from traindock_core.process.messages import CandidateChanged, JobWarning, Planned, Resumed
from traindock_core.scheduling import lifecycle
from traindock_core.settings import GB
from traindock_core.store.storage.transfer import download
from traindock_jobs.datasets.stored import Split
from traindock_jobs.handlers import workspace
from traindock_jobs.handlers.checkpoint_store import CheckpointStore
from traindock_jobs.models.state import CheckpointState
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.sweeps.driving import drive_sweeps

ALONE = {"defaults": {"model": "lenet5"}, "head": {"strategy": "head"}, "top": {"strategy": "top"}}


def without_times(job):
    return [replace(one, seconds=0) for one in job.standings.candidates]


def test_the_best_on_validation_is_kept_as_it_would_be_alone_and_only_it_sees_the_test(bench, monkeypatch):
    order, read = [], Split.read
    monkeypatch.setattr(Split, "read", lambda split, at: order.append(split.name) or read(split, at))
    job = bench.attempt(bench.post(), order.append)
    metrics = bench.get(f"jobs/{job.id}/metrics")
    candidates = metrics["candidates"]
    assert [(one["name"], one["model"]) for one in candidates] == [
        ("defaults", "lenet5"),
        ("head", "resnet18"),
        ("top", "resnet18"),
    ]
    (kept,) = (one for one in candidates if one["kept"])
    assert kept == min(candidates, key=lambda one: (-one["validation_top1"], one["validation_loss"]))
    assert order.count("test") == 30
    assert not any(isinstance(one, EpochMetrics) for one in order[order.index("test") :])

    changes = bench.of_kind(CandidateChanged)
    assert [one.place for one in changes] == ["1 of 3", "2 of 3", "3 of 3", None]
    assert changes[-1].name == job.plan["candidate"].value == kept["name"]
    assert changes[-1].epochs == [*map(EpochMetrics.from_json, metrics["epochs"])]
    assert not bench.of_kind(Resumed)
    assert {one.first_step for one in bench.of_kind(Planned)} == {0}
    assert ([one.step for one in bench.of_kind(Checkpoint)], job.checkpoints) == ([6, 12, 18], ())
    assert json.loads(bench.file(job.id, "config.json"))["provenance"]["started_from"] == kept["model"]
    spent = {part.name: part.seconds for part in job.result.diagnosis.parts}
    others = sum(one["seconds"] for one in candidates if not one["kept"])
    assert spent["other candidates"] == pytest.approx(others, abs=0.02)

    ours = bench.of_kind(Progress)[-1]
    alone = bench.attempt(bench.post(try_candidates=False, **ALONE[kept["name"]]))
    its = bench.of_kind(Progress)[-1]
    assert (ours.epoch, ours.step, ours.loss) == (its.epoch, its.step, its.loss)
    assert bench.file(job.id, "model.safetensors") == bench.file(alone.id, "model.safetensors")
    assert bench.losses(job.id) == bench.losses(alone.id)
    assert metrics["evaluation"] == bench.get(f"jobs/{alone.id}/metrics")["evaluation"]


def weights_of_best(bench, job, folder):
    (checkpoint,) = job.best_checkpoints
    tensors = CheckpointState.load(download(bench.backend.storage, checkpoint.file, folder)).tensors["network"]
    return {name: one.numpy().tobytes() for name, one in tensors.items()}


def test_interrupted_candidates_end_as_uninterrupted_ones_and_none_trains_twice(bench, tmp_path):
    whole, id = bench.attempt(bench.post_trial()), bench.post_trial()
    bench.events.clear()
    for interruption in (bench.stop_in("head"), crash_at("top"), crash_at(None)):
        assert bench.attempt(id, interruption).status == "queued"
    pieced = bench.attempt(id)
    assert weights_of_best(bench, pieced, tmp_path) == weights_of_best(bench, whole, tmp_path)
    assert without_times(pieced) == without_times(whole)
    assert len(bench.of_kind(EpochMetrics)) == 6
    assert [one.step for one in bench.of_kind(Resumed)] == [7]
    assert [one.first_step for one in pieced.attempts] == [0, 7, 12, 18]


def test_a_retry_has_the_best_so_far_and_its_rate_and_tries_what_was_left_out(bench, backend, monkeypatch):
    id = bench.post()
    with monkeypatch.context() as patch:
        patch.setattr(Plan, "learning_rate_at", lambda plan, *_: 0.01 if plan.strategy != "full" else 1e30)
        first = bench.attempt(id, bench.stop_in("top"))
    assert (names(first), [one.step for one in first.checkpoints]) == (["head"], [7, 6])
    lifecycle.cancel(backend, id)
    retried = bench.api.post(f"/v1/jobs/{id}/retry", json={"learning_rate": 1e-8}).json["id"]
    assert bench.api.delete(f"/v1/jobs/{id}").status_code == 204
    collect_garbage(backend)
    bench.events.clear()
    again = bench.attempt(retried)
    assert (names(again), again.plan["candidate"].value) == (["head", "top", "defaults"], "head")
    assert again.plan["learning_rate"].value == first.standings.plans["head"]["learning_rate"].value
    assert len(bench.of_kind(EpochMetrics)) == 4


def test_the_best_trains_again_if_its_last_state_is_lost(bench, backend):
    id = bench.post_trial(model="lenet5")
    stopped = bench.attempt(id, crash_at(None))
    backend.storage.delete(stopped.best_checkpoints[0].file.key)
    job = bench.attempt(id)
    assert job.result.validation_score == stopped.standings.best.validation_score
    assert (len(bench.losses(id)), bench.of_kind(JobWarning)[-1].code) == (6, "checkpoint_damaged")


def test_one_candidates_features_leave_room_for_the_next_and_for_the_winners_end(bench, monkeypatch):
    monkeypatch.setattr(TrainSpec, "model", "resnet50")  # whose features take 0.74 MB
    files = sum(one.size for one in bench.backend.records.get(Dataset, bench.dataset).contents.files)
    bench.settings = replace(bench.settings, cache_gb=(files + 1_000_000) / GB)
    assert len(names(bench.attempt(bench.post_trial(model="resnet50", cache_features=True)))) == 2
    assert all(one.plan["cache_features"].value for one in bench.of_kind(Planned))


@pytest.mark.parametrize("too_large", [{"defaults"}, {"defaults", "head"}], ids=["one", "all"])
def test_a_candidate_gets_smaller_batches_and_is_left_out_only_once_they_cannot_shrink(bench, too_large, monkeypatch):
    monkeypatch.setattr(TrainSpec, "model", "resnet50")
    tried = []

    def fail(report):
        if isinstance(report, Planned):
            tried.append((name := report.plan["candidate"].value, report.plan["micro_batch_size"].value))
            if name in too_large:
                raise MemoryError

    id = bench.post_trial(strategy="head", batch_size=8)
    for _ in range(6):
        if (job := bench.attempt(id, fail)).status != "queued":
            break
    sizes = [8, 4, 2] if "head" in too_large else [8]
    assert list(dict.fromkeys(tried)) == [("defaults", 8), ("defaults", 4), ("defaults", 2)] + [
        ("head", size) for size in sizes
    ]
    ending = ("failed", []) if "head" in too_large else ("succeeded", ["head"])
    assert (job.status, names(job)) == ending


def test_a_candidate_without_weights_is_left_out_with_a_warning(bench, monkeypatch):
    def find(backbone, folder, found=workspace.find_weights):
        if backbone.name == "resnet50":
            raise TraindockError("weights_unavailable", "There is no such file.")
        return found(backbone, folder)

    monkeypatch.setattr(TrainSpec, "model", "resnet50")
    monkeypatch.setattr(workspace, "find_weights", find)
    assert names(bench.attempt(bench.post_trial(strategy="head"))) == ["head"]
    assert bench.of_kind(JobWarning) == [
        JobWarning("candidate_left_out", "The candidate defaults was left out. There is no such file.")
    ]


def test_the_job_fails_with_the_cause_if_every_candidate_diverges(bench, monkeypatch):
    monkeypatch.setattr(TrainSpec, "model", "resnet50")
    monkeypatch.setattr(Plan, "learning_rate_at", lambda *_: 1e30)
    assert "diverged" in bench.attempt(bench.post(strategy="top", optimizer="sgd")).error.message


def test_a_sweep_searches_around_the_candidate_that_its_first_trial_keeps(bench, backend):
    sweep = bench.post("sweeps", trials=2)
    for _ in range(3):  # two trials, and the final
        drive_sweeps(backend)
        (id,) = backend.records.ids(Job, "queued")
        bench.events.clear()
        final = bench.attempt(id, lambda report: drive_sweeps(backend) if isinstance(report, Planned) else None)
    drive_sweeps(backend)
    first, second = (backend.records.get(Job, id) for id in backend.records.ids(Job, f"sweep:{sweep}")[:2])
    kept = first.standings.best
    assert (len(names(first)), second.spec.try_candidates) == (3, False)
    assert (second.spec.model, second.plan["strategy"].value) == (kept.model, kept.strategy)
    best = max(first, second, key=lambda job: job.standings.best.merit)
    assert (final.trial.number, bench.losses(final.id)) == (best.trial.number, bench.losses(best.id))
    assert not bench.of_kind(EpochMetrics)
    assert [one["model"] for one in bench.get(f"sweeps/{sweep}")["trials"]] == [kept.model] * 2
    assert bench.get(f"sweeps/{sweep}")["best"] == {"job": final.id, "model": final.result.model}


def test_a_final_keeps_the_best_mean_average_precision(bench, backend, stored_spots, monkeypatch):
    monkeypatch.setattr(TrainSpec, "model", "resnet50")
    bench.use(stored_spots)
    trial = bench.attempt(bench.post_trial(strategy="head", epochs=4, image_size=64, batch_size=None))
    drive_sweeps(backend)
    bench.events.clear()
    final = bench.attempt(*backend.records.ids(Job, "queued"))
    metrics = bench.get(f"jobs/{final.id}/metrics")
    best = max(one["validation_mean_average_precision"] for one in metrics["candidates"])
    kept = [one for one in metrics["candidates"] if one["kept"]]
    assert [(one["validation_mean_average_precision"], one["validation_top1"]) for one in kept] == [(best, None)]
    assert len(metrics["candidates"]) == 2
    assert (trial.result.validation_score.value, trial.result.score, trial.result.model) == (best, None, None)
    assert final.result.score.value > 0.9
    assert not bench.of_kind(EpochMetrics)


def as_format_2(state):
    """Give the scores in a checkpoint as release 0.2.0 did, in flat fields alone."""
    state.values["format"] = 2
    del state.values["candidate"]
    for one in state.values["epochs"]:
        del one["validation_score"]
    return state


@pytest.mark.parametrize("in_training", ["top", None])
def test_a_job_goes_on_from_a_checkpoint_that_has_its_best_candidate_nested_in_it(
    bench, backend, tmp_path, in_training
):
    id = bench.post_trial()
    job = bench.attempt(id, bench.stop_in("top") if in_training else crash_at("top"))
    copy = bench.post_trial()
    store = CheckpointStore(backend.storage, job, bench.events.append, lambda: None)
    state = as_format_2(store.latest(tmp_path)) if in_training else CheckpointState(values={"format": 2})
    leader = as_format_2(store.latest(tmp_path, job.standings.best.step))
    state.put_arrays("leader", {"file": np.frombuffer(bytearray(leader.to_bytes()), np.uint8)})
    old_fields = ("name", "model", "strategy", "image_size", "validation_top1", "validation_loss", "seconds")
    state.values["standings"] = {
        "in_training": in_training,
        "finished": {
            one.name: {key: asdict(one)[key] for key in (*old_fields, "validation_images")}
            for one in job.standings.candidates
        },
        "plans": msgspec.to_builtins(job.standings.plans),
        "steps": 12,
        "left_out_seconds": 0,
    }
    store.store(job.checkpoints[0].step, state.to_bytes(), wait=True)
    backend.records.update(Job, copy, lambda old: replace(old, plan=job.plan, checkpoints=(bench.events[-1],)))

    whole = bench.attempt(id)
    bench.events.clear()
    bench.attempt(copy, crash_at("top"))  # which must lose nothing that the one checkpoint held
    migrated = bench.attempt(copy)
    assert [one.merit for one in migrated.standings.candidates] == [one.merit for one in whole.standings.candidates]
    assert weights_of_best(bench, migrated, tmp_path) == weights_of_best(bench, whole, tmp_path)
    assert (len(bench.of_kind(EpochMetrics)), migrated.attempts[-1].first_step) == (2, 13 if in_training else 12)
