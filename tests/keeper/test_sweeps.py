"""The keeper's part in a sweep. The test plays the workers; tests/system has real ones."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import typer

from tests import records
from tests.records import TOKEN, worker
from traindock.cli.search_flags import with_search
from traindock.webhooks import new_secret
from traindock_core.entities import CHECKPOINT, Checkpoint, Dataset, DatasetContents, Failure, Job, Score, Sweep
from traindock_core.entities.candidates import Standings, TrainingCandidate
from traindock_core.entities.metrics import EpochMetrics, StepTimes
from traindock_core.entities.progress import Progress
from traindock_core.kinds.train import TrainResult
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.planner import DatasetStats, make_plan
from traindock_core.process.handlers import Outcome
from traindock_core.process.messages import Planned
from traindock_core.scheduling import lifecycle
from traindock_core.store import codec
from traindock_core.store.layout import mirror_key, record_key
from traindock_core.store.storage.transfer import upload
from traindock_core.store.trust import TRUSTED
from traindock_service.keeper.purge import purge_deleted
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.sweeps.driving import advance, drive_sweeps

STATS = DatasetStats(classes=4, splits={"train": 2000, "validation": 200}, median_side=300)
RATES = {"learning_rate": [0.001, 0.01, 0.1, 1]}


class Played:
    def __init__(self, api, backend, folder, **body):
        contents = DatasetContents(classes=tuple("abcd"), splits=STATS.splits, median_side=300)
        self.dataset = body.pop("dataset", None) or records.dataset(backend, contents=contents).id
        self.api, self.backend, self.folder = api, backend, folder
        model = {} if body.pop("searches_model", False) else {"model": "resnet18"}
        self.answer = api.post("/v1/sweeps", json={"dataset": self.dataset} | model | body)
        self.path = f"/v1/sweeps/{self.answer.json.get('id')}"

    @property
    def shown(self):
        return self.api.get(self.path).json

    def start_next(self):
        drive_sweeps(self.backend)
        if not (job := next(self.backend.records.scan(Job, "queued"), None)):
            return None
        lifecycle.start(self.backend, job.id, worker(), TOKEN)
        device = worker().device
        plan = make_plan(job.spec, BACKBONES[job.spec.model], STATS, device, cache_room=10**12)
        planned = Planned(plan=plan, environment=device.environment("torch", "fp32"))
        return lifecycle.record(self.backend, job.id, TOKEN, planned)

    def end(self, job, value, loss=1.0):
        if job.trial.final:
            records.finish(self.backend, job, TOKEN, self.folder)
        elif value is None:
            lifecycle.fail(self.backend, job.id, TOKEN, Failure("non_finite_loss", "It diverged."))
        else:
            score, held = records.score(value, "validation", 200), (self.backend, job.id, TOKEN)
            (path := self.folder / "checkpoint-10-abcdef.safetensors").write_text(job.id)
            file = upload(self.backend.storage, path, f"{Job.prefix(job.id)}{TOKEN}/")
            lifecycle.record(*held, Checkpoint(step=10, file=replace(file, name=CHECKPOINT)))
            candidate = TrainingCandidate(
                validation_score=score, validation_loss=loss, step=10, curve=(value,) * 10, total_epochs=10
            )
            lifecycle.succeed(
                *held, Outcome(result=TrainResult(validation_score=score), standings=Standings((candidate,)))
            )

    @property
    def states(self):
        """The ids of the jobs whose last states are in the bucket."""
        keys = [one.key for one in self.backend.storage.list("jobs/") if one.key.endswith(".safetensors")]
        return [b"".join(self.backend.storage.read(key)).decode() for key in keys]

    def run(self, score):
        while job := self.start_next():
            self.end(job, score(job.plan["learning_rate"].value))
        return self.shown


@pytest.fixture
def play(api, backend, tmp_path):
    return lambda **body: Played(api, backend, tmp_path, **body)


def test_each_listed_value_is_tried_once_and_only_the_best_gets_a_model(play, api):
    hook = {"url": "https://app.example/hook", "secret": new_secret()}
    sweep = play(search=RATES, trials=9, webhook=hook, metadata={"team": "a"})
    assert (sweep.answer.status_code, sweep.shown["status"], sweep.shown["total_trials"]) == (202, "queued", 4)
    shown = sweep.run({0.001: 0.7, 0.01: 0.9, 0.1: 0.8, 1: None}.get)
    assert [(one["options"]["learning_rate"], one["status"], one["validation_top1"]) for one in shown["trials"]] == [
        (0.001, "succeeded", 0.7),
        (0.01, "succeeded", 0.9),
        (0.1, "succeeded", 0.8),
        (1, "failed", None),
    ]
    assert (shown["status"], shown["best"]["job"]) == ("succeeded", shown["trials"][1]["job"])
    assert [model["id"] for model in api.get("/v1/models").json["data"]] == [shown["best"]["model"]]
    beaten = api.get(f"/v1/jobs/{shown['trials'][0]['job']}").json
    assert (beaten["result"]["top1"], beaten["result"]["validation_top1"]) == (None, 0.7)
    assert (beaten["sweep"], beaten["metadata"]) == (shown["id"], {"team": "a"})
    assert [one["type"] for one in api.get(f"{sweep.path}/deliveries").json["data"]] == ["sweep.succeeded"]
    assert (sweep.states, [job["checkpoint"] for job in api.get("/v1/jobs").json["data"]]) == ([], [None] * 5)


def test_the_default_space_begins_with_the_defaults_and_shares_their_features(play, backend):
    shown = play(weight_decay=0.05).run(lambda rate: 0.9 - abs(math.log(rate / 0.002)) / 10)
    assert list(shown["search"]) == ["learning_rate", "epochs", "label_smoothing"]
    first, *others = (backend.records.get(Job, one["job"]) for one in shown["trials"])
    assert (first.spec.learning_rate, shown["trials"][0]["options"]["learning_rate"]) == (None, 0.003)
    assert len({job.spec.learning_rate for job in others}) == 11
    assert {(job.spec.strategy, job.spec.image_size, job.spec.weight_decay) for job in others} == {
        (first.plan["strategy"].value, first.plan["image_size"].value, 0.05)
    }


def test_the_search_moves_towards_good_values_and_away_from_divergence(play):
    search = {"learning_rate": {"low": 1e-6, "high": 1, "log": True}}
    shown = play(search=search, trials=30).run(lambda r: None if r > 0.05 else 0.9 - abs(math.log10(r / 1e-4)) / 10)
    distances = sorted(abs(math.log10(one["options"]["learning_rate"] / 1e-4)) for one in shown["trials"][15:])
    assert distances[7] < 1  # at random, the median would be 1.5


def test_fewer_trials_than_combinations_are_all_different(play):
    shown = play(search=RATES | {"batch_size": [8, 16]}, trials=7).run(lambda rate: rate / 2)
    assert len({str(one["options"]) for one in shown["trials"]}) == 7


def test_the_lower_loss_breaks_a_tie(play):
    sweep = play(search=RATES)
    for loss in (0.5, 0.3, 0.4, 0.3):
        sweep.end(sweep.start_next(), 0.9, loss)
    assert sweep.shown["best"] == {"job": sweep.shown["trials"][1]["job"], "model": None}
    drive_sweeps(sweep.backend)
    assert sweep.states == [sweep.backend.records.ids(Job, "succeeded")[1]]


@pytest.mark.parametrize(
    ("prune", "value", "epochs", "is_pruned"),
    [
        (True, 0.3, 5, True),
        (True, 0.95, 5, False),
        (True, 0.875, 5, False),  # which ties with the median
        (True, 0.3, 2, False),
        (True, 0.3, 9, False),
        (False, 0.3, 5, False),
    ],
)
def test_a_trial_is_pruned_only_if_it_is_behind_in_mid_course(play, backend, prune, value, epochs, is_pruned):
    sweep = play(search=RATES, prune=prune)
    for earlier in (0.75, 1):
        sweep.end(sweep.start_next(), earlier)
    job = sweep.start_next()
    backend.journal.set_progress(job.id, Progress(total_epochs=10))
    timing = StepTimes(**dict.fromkeys(StepTimes.__dataclass_fields__))
    for epoch in range(1, epochs + 1):
        figures = {"train_loss": 1, "validation_loss": 1, "seconds": 1, "peak_memory_bytes": 1, "timing": timing}
        backend.journal.set_epoch(
            job.id,
            EpochMetrics(epoch=epoch, validation_score=Score.of_share("top1", value, "validation", 9), **figures),
        )
    drive_sweeps(backend)
    trial = sweep.shown["trials"][2]
    expected = ("succeeded", True, epochs, value) if is_pruned else ("running", False, None, None)
    assert (trial["status"], trial["pruned"], trial["epochs"], trial["validation_top1"]) == expected
    shown = sweep.api.get(f"/v1/jobs/{job.id}").json
    assert (shown["pruned"], (shown["result"] or {}).get("validation_top1")) == (is_pruned, expected[-1])
    assert sweep.api.post(f"/v1/jobs/{job.id}/retry").json["code"] == "job_not_retryable"


def test_racing_keepers_make_one_trial_for_each_worker_and_one_that_waits(play, backend):
    for name in "abc":
        backend.fleet.heartbeat(worker(name))
    sweep = play(search={"seed": list(range(9))})
    record = backend.records.get(Sweep, sweep.shown["id"])
    for _ in range(3):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: advance(backend, record), range(4)))
    assert [one["options"]["seed"] for one in sweep.shown["trials"]] == [0, 1, 2, 3]


def test_racing_keepers_make_one_final(play, backend):
    sweep = play(search={"seed": [0]})
    sweep.end(sweep.start_next(), 0.9)
    record = backend.records.get(Sweep, sweep.shown["id"])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: advance(backend, record), range(4)))
    assert [job.trial.final for job in backend.records.scan(Job, "all")] == [False, True]


@pytest.mark.parametrize(
    ("search", "expected"),
    [(None, ["dinov2_base", True]), (RATES, ["dinov2_base", True]), ({"model": ["resnet18"]}, ["resnet18", False])],
)
def test_a_trial_with_the_preset_accurate_is_the_job_that_its_options_make(play, api, search, expected):
    shown = play(preset="accurate", searches_model=True, **{"search": search} if search else {}).shown
    spec = api.get(f"/v1/jobs/{shown['trials'][0]['job']}").json["spec"]
    assert [spec["model"], spec["try_candidates"]] == expected


def store_as_format_2(sweep, job, status, **trial):
    """Rewrite a trial that has trained as release 0.2.0 had it, in the bucket and in Redis with its indexes."""
    backend = sweep.backend
    job = backend.records.update(Job, job.id, lambda job: replace(job, status=status, result=None, finished_at=None))
    one, old = job.standings.best, json.loads(codec.encode(job))
    score = {"metric": "top1", "value": one.merit[0], "loss": 1, "images": 200, "curve": one.curve, "total_epochs": 10}
    del old["standings"], old["trial"]["final"]
    old["trial"] |= {"score": score, "pruned": False, "chosen": False} | trial
    body = json.dumps(old | {"format": 2}).encode()
    backend.redis.set(record_key(Job, job.id), body)
    backend.storage.write(mirror_key("job", job.id, job.revision), body)


def upgrade(backend):
    backend.redis.delete(TRUSTED)  # as a new layout of the indexes does
    restore_if_untrusted(backend)


def test_a_sweep_of_release_0_2_goes_on_from_its_parked_and_pruned_trials(play, api, backend):
    sweep = play(search=RATES)
    jobs = [sweep.start_next() for _ in range(3)]
    for job, value in zip(jobs, (0.7, 0.9, 0.95), strict=True):
        sweep.end(job, value)
    store_as_format_2(sweep, jobs[0], "paused")
    store_as_format_2(sweep, jobs[1], "paused")
    store_as_format_2(sweep, jobs[2], "cancelled", pruned=True)
    upgrade(backend)
    assert [backend.records.count(Job, status) for status in ("paused", "cancelled", "succeeded")] == [0, 0, 3]
    pruned = api.get(f"/v1/jobs/{jobs[2].id}").json
    assert (pruned["pruned"], pruned["result"]["validation_score"]["value"]) == (True, 0.95)
    assert (pruned["result"]["task"], bool(pruned["finished_at"])) == ("classification", True)
    sweep.end(sweep.start_next(), 0.8)
    final = sweep.start_next()
    assert (final.checkpoints, sweep.states) == (backend.records.get(Job, jobs[1].id).checkpoints, [jobs[1].id])
    sweep.end(final, None)
    shown = sweep.run(None)
    assert (shown["status"], shown["best"]["job"], sweep.states) == ("succeeded", shown["trials"][1]["job"], [])


@pytest.mark.parametrize(("status", "chosen"), [("queued", True), ("cancelled", False)])
def test_the_best_trial_of_release_0_2_is_its_own_final_if_it_was_chosen_or_cancelled(play, backend, status, chosen):
    sweep = play(search={"seed": [0]})
    sweep.end(job := sweep.start_next(), 0.9)
    store_as_format_2(sweep, job, status, chosen=chosen)
    upgrade(backend)
    shown = sweep.run(lambda _: None)
    assert (shown["status"], shown["best"]["job"]) == ("succeeded" if chosen else "cancelled", job.id)
    assert (backend.records.count(Job, "all"), shown["trials"][0]["validation_top1"]) == (1, 0.9)
    if not chosen:
        assert sweep.api.post(f"/v1/jobs/{job.id}/retry").json["checkpoint"]["step"] == 10


def test_a_sweep_goes_on_after_redis_is_emptied_at_every_step(play, backend):
    def score(rate):
        backend.redis.flushall()
        restore_if_untrusted(backend)
        return rate / 2

    shown = play(search=RATES).run(score)
    assert (shown["status"], len(shown["trials"]), shown["best"]["job"]) == ("succeeded", 4, shown["trials"][3]["job"])


def test_a_cancel_ends_every_trial_and_the_best_so_far_can_be_retried(play, api, backend):
    sweep = play(search=RATES)
    sweep.end(best := sweep.start_next(), 0.9)
    sweep.start_next()
    for verb in ("resume", "cancel"):
        assert api.post(f"/v1/jobs/{best.id}/{verb}").json["code"] == "job_finished"
    assert api.delete(sweep.path).json["code"] == "sweep_not_finished"
    assert api.post(f"{sweep.path}/cancel").json["status"] == "cancelled"
    drive_sweeps(backend)
    assert [one["status"] for one in sweep.shown["trials"]] == ["succeeded", "cancelled"]
    retried = api.post(f"/v1/jobs/{sweep.shown['best']['job']}/retry").json
    assert (retried["sweep"], retried["spec"]["learning_rate"]) == (None, 0.001)
    assert api.delete(f"/v1/jobs/{best.id}").json["code"] == "job_in_sweep"
    assert api.delete(sweep.path).status_code == 204
    purge_deleted(backend)
    assert [job.id for job in backend.records.scan(Job, "all")] == [retried["id"]]
    purge_deleted(backend)
    assert (sweep.states, api.get(f"/v1/jobs/{retried['id']}/artifacts/{CHECKPOINT}").text) == ([best.id], best.id)


def test_a_sweep_fails_with_the_cause_if_no_trial_ends(play):
    shown = play(search=RATES).run(lambda _: None)
    assert (shown["status"], shown["best"], shown["error"]["code"]) == ("failed", None, "no_trial_finished")
    assert "It diverged." in shown["error"]["message"]


def test_only_the_wait_for_the_first_trial_is_limited(play, backend):
    started = play(search=RATES, max_wait_seconds=3).run(lambda rate: rate / 2)
    limits = [backend.records.get(Job, one["job"]).handling.max_wait_seconds for one in started["trials"]]
    assert limits == [3, None, None, None]
    stuck = play(search=RATES, max_wait_seconds=3)
    lifecycle.fail_waiting(backend, stuck.shown["trials"][0]["job"], Failure("wait_limit", "It waited."))
    for _ in range(2):
        drive_sweeps(backend)
    assert (stuck.shown["status"], stuck.shown["error"]["code"]) == ("failed", "wait_limit")


def test_a_sweep_fails_with_its_dataset(play, backend):
    sweep = play(dataset=records.dataset(backend, "ingesting").id)
    error = Failure("damaged_archive", "Cut off.")
    backend.records.update(Dataset, sweep.dataset, lambda old: replace(old, status="failed", error=error))
    for _ in range(2):
        drive_sweeps(backend)
    assert (sweep.shown["status"], sweep.shown["error"]["code"]) == ("failed", "dataset_failed")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"search": {}}, "at least one option"),
        ({"search": {"device": ["cpu"]}}, "search.device: It cannot be searched"),
        ({"search": {"learning_rate": []}}, "from 1 to 200 items"),
        ({"search": {"learning_rate": [0.1, 50]}}, "50 is out of range"),
        ({"search": {"learning_rate": [0.1, None]}}, "null"),
        ({"search": {"learning_rate": 0.1}}, "a list of values, or"),
        ({"search": {"epochs": {"low": 5, "high": 2}}}, "must be below high"),
        ({"search": {"epochs": {"low": 1.5, "high": 2}}}, "whole number"),
        ({"search": {"weight_decay": {"low": 0, "high": 1, "log": True}}}, "above 0"),
        ({"search": {"optimizer": {"low": "adam", "high": "sgd"}}}, "Must be a list"),
        ({"search": {"image_size": {"low": 64, "high": 128}}}, "List the values"),
        ({"search": {"model": ["resnet18", "lenet5"]}}, "also in search"),
        ({"search": {"strategy": ["top", "full"]}, "cache_features": True}, "cache_features"),
        ({"search": {"seed": list(range(20)), "epochs": list(range(1, 21))}}, "400 combinations"),
        ({"learning_rate": 0.1, "epochs": 2, "weight_decay": 0, "label_smoothing": 0}, "Name the options"),
        ({"try_candidates": True, "time_budget_seconds": 60}, "try_candidates"),
    ],
)
def test_a_bad_search_is_refused_with_its_cause(play, backend, body, cause):
    answer = play(**body).answer
    assert answer.status_code == 422
    assert cause in answer.json["detail"]
    assert backend.records.count(Job, "all") == 0


def test_flags_become_lists_ranges_and_fixed_values():
    typed = {"learning_rate": "1e-4..0.1", "epochs": "3..8", "optimizer": "sgd, adamw,", "batch_size": "8", "trials": 3}
    assert with_search(typed) == {
        "batch_size": 8,
        "trials": 3,
        "search": {
            "epochs": {"low": 3, "high": 8, "log": False},
            "learning_rate": {"low": 1e-4, "high": 0.1, "log": True},
            "optimizer": ["sgd", "adamw"],
        },
    }
    assert with_search({"label_smoothing": "0,0.1"})["search"] == {"label_smoothing": [0, 0.1]}
    assert with_search({"learning_rate": "0.1,"})["search"] == {"learning_rate": [0.1]}


@pytest.mark.parametrize("text", ["0,001", "0,1", "0,001,0,01", "1e-", "nan,1", "0.1;0.2", "1..2..3"])
def test_a_number_that_could_be_misread_is_refused(text):
    with pytest.raises(typer.BadParameter):
        with_search({"weight_decay": text})


def test_a_model_that_only_a_later_trial_needs_cannot_be_deleted_or_pruned(play, api, backend, tmp_path):
    data = records.dataset(backend).id
    old, new = (
        records.finish(backend, records.running_job(backend, dataset=data), TOKEN, tmp_path).result.model
        for _ in range(2)
    )
    sweep = play(search={"model": ["resnet18", "resnet50", old]}, searches_model=True)
    assert sweep.answer.status_code == 202, sweep.answer.json
    refusal = api.delete(f"/v1/models/{old}")
    assert (refusal.status_code, refusal.json["code"]) == (409, "model_in_use")
    assert sweep.shown["id"] in refusal.json["detail"]
    (pruned,) = api.post("/v1/models/prune", json={"keep": 1, "dry_run": False}).json["models"]
    assert (pruned["id"], pruned["spared"]) == (old, refusal.json["detail"])
    assert api.delete(f"/v1/models/{new}").status_code == 204

    for value in (0.5, 0.6, 0.7, 0.7):  # three trials, and the best one's export
        drive_sweeps(backend)
        job = lifecycle.start(backend, backend.records.ids(Job, "queued")[0], worker(), TOKEN)
        sweep.end(job, value)
    drive_sweeps(backend)
    assert (sweep.shown["status"], job.spec.model) == ("succeeded", old)
    assert api.delete(f"/v1/models/{old}").status_code == 204


def test_a_sweep_keeps_its_dataset_between_two_trials(play, api):
    sweep = play(search=RATES)
    api.post(f"/v1/jobs/{sweep.shown['trials'][0]['job']}/cancel")
    assert api.delete(f"/v1/datasets/{sweep.dataset}").json["code"] == "dataset_in_use"
    api.post(f"{sweep.path}/cancel")
    assert api.delete(f"/v1/datasets/{sweep.dataset}").status_code == 204
