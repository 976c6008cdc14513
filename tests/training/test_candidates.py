"""Jobs with candidates, run in this process as a worker's child would run them, on real Redis and a folder bucket."""

import csv
import json
import threading
from dataclasses import asdict, replace

import msgspec
import numpy as np
import pytest

from tests import records
from tests.fitting import open_cpu
from tests.records import TOKEN
from traindock_core.entities import Checkpoint, Dataset, DatasetContents, Failure, Job
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.entities.progress import Progress
from traindock_core.errors import OUT_OF_MEMORY, Stopped, TraindockError
from traindock_core.kinds import TrainSpec
from traindock_core.planning.candidates import candidate_spec
from traindock_core.planning.plan import Plan
from traindock_core.process.messages import CandidateChanged, JobWarning, Planned, Resumed
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.news import News
from traindock_core.scheduling.orders import order_for
from traindock_core.settings import GB, Settings
from traindock_core.store.dataset_files import SPLITS
from traindock_core.store.ids import new_id
from traindock_core.store.storage.transfer import download, upload
from traindock_jobs.datasets.stored import Split, StoredDataset
from traindock_jobs.handlers import train, workspace
from traindock_jobs.handlers.checkpoint_store import CheckpointStore
from traindock_jobs.models.network import Network
from traindock_jobs.models.state import CheckpointState
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.sweeps.driving import drive_sweeps

# The defaults, and ResNet-18's head and top. Each takes three steps an epoch.
QUICK = {"model": "resnet18", "epochs": 2, "batch_size": 20, "image_size": 32}
ALONE = {"defaults": {"model": "lenet5"}, "head": {"strategy": "head"}, "top": {"strategy": "top"}}


class Bench:
    """Plays the worker. `events` has the reports of all attempts."""

    def __init__(self, api, backend, folder):
        self.api, self.backend, self.events, self.stop = api, backend, [], threading.Event()
        self.use(folder)

    def use(self, folder):
        id = new_id("ds")
        files = tuple(upload(self.backend.storage, path, Dataset.prefix(id)) for path in sorted(folder.iterdir()))
        with StoredDataset(folder) as stored:
            said = stored.manifest
        contents = DatasetContents(classes=said.classes, splits=said.splits, task=said.task, files=files)
        self.backend.records.create(Dataset(id=id, name="shapes", source="upload", status="ready", contents=contents))
        self.dataset = id

    def post(self, route="jobs", **options):
        answer = self.api.post(f"/v1/{route}", json={"dataset": self.dataset, "try_candidates": True} | QUICK | options)
        assert answer.status_code == 202, answer.json
        return answer.json["id"]

    def post_trial(self, **options):
        """A trial chooses among its candidates as any job does, and is spared the export."""
        sweep = self.post("sweeps", search={"seed": [0]}, **options)
        return self.get(f"sweeps/{sweep}")["trials"][0]["job"]

    def get(self, path):
        return self.api.get(f"/v1/{path}").json

    def file(self, id, name):
        return self.api.get(f"/v1/jobs/{id}/artifacts/{name}").data

    def losses(self, id):
        return [step["loss"] for step in csv.DictReader(self.file(id, "steps.csv").decode().splitlines())]

    def of_kind(self, kind):
        return [one for one in self.events if isinstance(one, kind)]

    def attempt(self, id, on_event=lambda report: None):
        backend, held = self.backend, (self.backend, id, TOKEN)

        def send(report):
            self.events.append(report)
            if isinstance(report, News):
                lifecycle.record(*held, report)
            on_event(report)

        self.stop.clear()
        job = lifecycle.start(backend, id, records.worker(), TOKEN)
        try:
            return lifecycle.succeed(*held, train.run(job.spec, order_for(backend, job, records.worker()), send))
        except Stopped:
            return lifecycle.requeue(*held, None, counted=False)
        except TraindockError as error:
            end = lifecycle.requeue_smaller if error.code == OUT_OF_MEMORY else lifecycle.fail
            return end(*held, Failure(error.code, error.message))

    def stop_in(self, name):
        """Return the `on_event` that has a candidate stop after its first step."""
        return lambda report: self.stop.set() if turns_to(name, report) else None


def turns_to(name, report):
    """None stands for the one that is kept."""
    return isinstance(report, CandidateChanged) and (report.name if report.place else None) == name


def crash_at(name):
    def on_event(report):
        if turns_to(name, report):
            raise Stopped

    return on_event


def names(job):
    return [one.name for one in job.standings.candidates]


def without_times(job):
    return [replace(one, seconds=0) for one in job.standings.candidates]


@pytest.fixture
def bench(api, backend, stored_shapes, tmp_path, monkeypatch):
    bench = Bench(api, backend, stored_shapes)
    bench.settings = replace(backend.settings, weights_dir=Settings.from_env().weights_dir, lock_dir=tmp_path)
    bench.settings = replace(bench.settings, threads=Settings.from_env().threads)
    monkeypatch.setattr(Settings, "from_env", lambda: bench.settings)
    monkeypatch.setattr(TrainSpec, "model", "lenet5")  # that of the defaults
    monkeypatch.setattr(train, "open_device", lambda *_: open_cpu())
    monkeypatch.setattr(train, "STOP", bench.stop)
    return bench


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
