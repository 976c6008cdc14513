import pytest

from tests import records
from tests.records import worker
from traindock_core.entities import Advice, DatasetContents, Diagnosis, Job
from traindock_core.entities.spec import Choice
from traindock_core.kinds.train import TrainResult
from traindock_core.process.handlers import Outcome
from traindock_core.process.messages import Planned
from traindock_core.scheduling import lifecycle


@pytest.fixture
def dataset(backend):
    contents = DatasetContents(classes=tuple("abcd"), splits={"train": 2000, "validation": 200}, median_side=300)
    return records.dataset(backend, contents=contents).id


@pytest.fixture
def quotes(api, backend, dataset):
    for one in (worker("slow", gflops=100), worker("quick", gflops=400), worker("tiny", "cuda:0", memory=1, gflops=50)):
        backend.fleet.heartbeat(one)
    return lambda **body: {
        one["worker"]: one for one in api.post("/v1/estimates", json={"dataset": dataset} | body).json["data"]
    }


def test_each_worker_is_quoted_by_its_speed_and_its_own_plan_and_nothing_is_queued(quotes, backend):
    found = quotes()
    assert list(found) == ["quick", "slow", "tiny"]
    assert found["slow"]["seconds"] / found["quick"]["seconds"] == pytest.approx(4, rel=0.25)
    assert [(one["plan"]["strategy"]["value"], one["fits"]) for one in found.values()] == [
        ("top", True),
        ("top", True),
        ("full", False),
    ]
    assert list(quotes(device="cuda")) == ["tiny"]
    assert backend.records.count(Job, "all") == 0


def test_the_wait_is_for_the_jobs_that_would_go_first(quotes, backend, dataset):
    for _ in range(2):
        records.queued_job(backend, dataset=dataset, device="worker:quick")
    found = quotes()
    assert (found["quick"]["queue_seconds"], found["slow"]["queue_seconds"]) == (
        pytest.approx(2 * found["quick"]["seconds"]),
        0,
    )
    assert quotes(priority=1)["quick"]["queue_seconds"] == 0


def test_a_finished_job_corrects_the_speed_and_leaves_its_features(quotes, backend, dataset):
    before, others = quotes()["slow"], quotes(model="resnet18")["slow"]
    job = lifecycle.start(backend, records.queued_job(backend, dataset=dataset).id, worker("slow"), records.TOKEN)
    plan = {name: Choice(**choice) for name, choice in before["plan"].items()}
    lifecycle.record(
        backend, job.id, records.TOKEN, Planned(plan=plan, environment=worker().device.environment("torch", "fp32"))
    )
    found = Diagnosis(
        seconds=1, parts=(), achieved_tflops=0.02, peak_tflops=0.1, share_of_peak=0.2, advice=Advice("", "")
    )
    lifecycle.succeed(backend, job.id, records.TOKEN, Outcome(result=TrainResult(diagnosis=found)))
    after = quotes()["slow"]
    assert (after["earlier_jobs"], after["features_cached"], quotes(strategy="head")["slow"]["features_cached"]) == (
        1,
        True,
        False,
    )
    assert after["seconds"] > 2 * before["seconds"]
    # Another network's quote goes by that job too, or the two could not be compared. Another size says too little.
    other, smaller = (quotes(model="resnet18", **more)["slow"] for more in ({}, {"image_size": 64}))
    assert (other["earlier_jobs"], other["features_cached"], smaller["earlier_jobs"]) == (1, False, 0)
    assert other["seconds"] / others["seconds"] == pytest.approx(100 * 1.4 / 20, rel=0.1)


def test_a_dataset_that_is_not_ready_cannot_be_quoted(api, backend):
    assert api.post("/v1/estimates", json={"dataset": records.dataset(backend, "ingesting").id}).status_code == 409


def test_the_accurate_preset_brings_its_own_backbone_unless_one_is_named(api, dataset):
    made = [
        api.post("/v1/jobs", json={"dataset": dataset, "preset": "accurate"} | more).json
        for more in ({}, {"model": "resnet18"}, {"try_candidates": False}, {"time_budget_seconds": 60})
    ]
    assert [(job["spec"]["model"], bool(job["spec"]["try_candidates"])) for job in made] == [
        ("dinov2_base", True),
        ("resnet18", False),
        ("dinov2_small", False),
        ("dinov2_small", False),
    ]


def test_candidates_cannot_share_a_time_budget(api, dataset):
    answer = api.post("/v1/jobs", json={"dataset": dataset, "try_candidates": True, "time_budget_seconds": 60})
    assert answer.status_code == 422
    assert "time_budget_seconds" in answer.text


def test_the_quote_for_candidates_is_that_of_all_of_them_and_of_any_screening(quotes):
    small, base = ({"preset": "accurate", "model": name} for name in ("dinov2_small", "dinov2_base"))
    both, first, second, screened, winner = (
        quotes(**body)["slow"]["seconds"]
        for body in (small | {"try_candidates": True}, {}, small, {"preset": "accurate"}, base)
    )
    assert both == pytest.approx(first + second)
    assert first + winner < screened < 4 * (first + winner)


def test_the_wait_counts_a_queue_of_any_length_and_only_the_share_of_other_projects(quotes, backend, dataset):
    for _ in range(600):
        records.queued_job(backend.for_project("flood"), dataset=dataset, device="worker:quick")
    found = quotes()["quick"]
    assert found["queue_seconds"] == pytest.approx(found["seconds"])
    for _ in range(250):
        records.queued_job(backend, dataset=dataset, device="worker:quick")
    assert quotes()["quick"]["queue_seconds"] == pytest.approx(500 * found["seconds"], rel=0.01)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"device": "directml"}, "kind directml cannot"),
        ({"device": "mps:0"}, "kind mps cannot"),
        ({"device": "xpu"}, "kind xpu cannot"),
        ({"device": "worker:a"}, "is one worker"),
        ({"runtime": "ipex"}, "runtime ipex"),
        ({"batch_size": 3}, "batch_size to 4"),
        ({"time_budget_seconds": 60}, "time_budget_seconds"),
        ({"try_candidates": True}, "try_candidates"),
    ],
)
def test_what_cannot_train_on_several_devices_is_refused_at_submit(api, dataset, options, cause):
    answer = api.post("/v1/jobs", json={"dataset": dataset, "device_count": 2} | options)
    assert (answer.status_code, answer.json["code"]) == (422, "cannot_distribute")
    assert cause in answer.json["detail"]


@pytest.fixture
def cards(api, backend):
    """Return the quote of the first of some cards on one host, given each one's GFLOP/s."""

    def quote(speeds, images, **body):
        for at, gflops in enumerate(speeds):
            backend.fleet.heartbeat(worker(f"card{at}", f"cuda:{at}", gflops=gflops, peer_address="127.0.0.1"))
        contents = DatasetContents(classes=tuple("abcd"), splits={"train": images, "validation": 200}, median_side=300)
        body = {"dataset": records.dataset(backend, contents=contents).id, "device_count": len(speeds)} | body
        return next(one for one in api.post("/v1/estimates", json=body).json["data"] if one["worker"] == "card0")

    return quote


def test_a_long_job_gains_from_a_second_card(cards):
    team, alone = cards([20_000] * 2, 18_000), cards([20_000], 18_000)
    assert (team["advice"], team["one_device_seconds"]) == (None, alone["seconds"])
    assert 1.2 < alone["seconds"] / team["seconds"] < 2
    assert (alone["advice"], alone["one_device_seconds"]) == (None, None)


@pytest.mark.parametrize(
    ("speeds", "images", "options", "enough"),
    [
        ([20_000] * 2, 500, {}, 1),
        ([20_000] * 2, 18_000, {"batch_size": 16}, 1),
        ([20_000] * 2, 18_000, {"strategy": "head"}, 1),
        ([20_000, 5000], 18_000, {}, 1),
        ([20_000, 20_000, 12_000], 18_000, {}, 2),
    ],
)
def test_the_quote_says_when_more_devices_will_not_help(cards, speeds, images, options, enough):
    advice = cards(speeds, images, **options)["advice"]
    assert advice.startswith("More devices will not help")
    assert advice.endswith(f"Set device_count to {enough}.")


def test_any_number_of_devices_is_taken_with_the_default_batch(api, dataset):
    body = {"dataset": dataset, "device_count": 64}
    assert [api.post("/v1/jobs", json=body | more).status_code for more in ({}, {"preset": "plain"})] == [202, 422]
