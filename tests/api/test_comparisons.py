import csv
import time
from dataclasses import replace

import pytest

from tests import records
from tests.records import worker
from traindock_core.entities import Failure, Job, Measurement
from traindock_core.entities.spec import Choice
from traindock_core.kinds.comparison import ComparisonResult
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_service.keeper.offline_workers import OfflineWorkerWatch
from traindock_service.keeper.purge import purge_deleted

CURVE = (2.0, 1.5, 1.0, 0.7, 0.5)


@pytest.fixture
def compare(api, backend):
    card = worker("card", "cuda:0", precisions=("fp32", "bf16", "fp16"))
    fleet = [
        replace(card, device=replace(card.device, best_precision=Choice("bf16", ""))),
        worker("cpu", hardware="box/cpu"),
        worker("cpu-twin", hardware="box/cpu"),
        worker("tf", hardware="box/cpu", runtimes=("tensorflow",), precisions=("fp32",)),
    ]
    for one in fleet:
        backend.fleet.heartbeat(one)
    dataset = records.dataset(backend).id
    return lambda headers=None, **body: api.post("/v1/comparisons", json={"dataset": dataset} | body, headers=headers)


def end(backend, row, rate=None, first=2.3, losses=CURVE, busy_cores=None):
    lifecycle.start(backend, row["job"], worker(), records.TOKEN)
    if rate is None:
        return lifecycle.requeue_smaller(backend, row["job"], records.TOKEN, Failure("out_of_memory", "No room."))
    times = dict.fromkeys(("warm_up_ms", "step_ms_p50", "step_ms_p95", "matrix_tflops"), 1.0) | {
        "busy_cores": busy_cores
    }
    measured = Measurement(
        steps=9, warm_up_steps=3, images_per_second=rate, peak_memory_bytes=1, first_loss=first, losses=losses, **times
    )
    return lifecycle.succeed(
        backend,
        row["job"],
        records.TOKEN,
        Outcome(result=ComparisonResult(score=records.score(0.5), measurement=measured)),
    )


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        ({}, ["cpu fp32", "card fp32", "card bf16"]),
        ({"model": "lenet5", "precisions": ["fp32"]}, ["cpu fp32", "tf fp32", "card fp32"]),
        ({"precisions": ["fp16", "bf16"]}, ["cpu bf16", "card fp16", "card bf16"]),
        ({"devices": ["worker:cpu-twin", "worker:cpu"]}, ["cpu fp32", "cpu-twin fp32"]),
    ],
)
def test_rows_are_those_that_can_run(compare, body, rows):
    assert [f"{row['worker']} {row['precision']}" for row in compare(**body).json["rows"]] == rows


@pytest.mark.parametrize(
    "body",
    [
        {"devices": ["cpu", "xpu"]},
        {"runtimes": ["torch", "ipex"]},
        {"runtimes": ["tensorflow"]},
        {"precisions": ["fp32", "fp16"], "devices": ["cpu"]},
        {"steps": 5, "epochs": 1},
        {"devices": "cpu"},
        {"preset": "plain", "model": "cnn6"},
    ],
)
def test_what_cannot_be_run_is_refused_by_field_and_queues_nothing(compare, backend, body):
    response = compare(**body)
    assert (response.status_code, response.json["errors"][0]["field"]) == (422, next(iter(body)))
    assert backend.records.count(Job, "all") == 0


@pytest.mark.parametrize("wrong", [{"first": 2.6}, {"losses": (2.0, 1.5, 1.5, 1.5, 1.5)}])
def test_a_fast_wrong_row_does_not_win_and_a_failed_one_sinks_no_other(compare, api, backend, wrong):
    made = compare(precisions=["fp32", "bf16"]).json
    url, (cpu, cpu_bf16, card, card_bf16) = f"/v1/comparisons/{made['id']}", made["rows"]
    end(backend, cpu, 10)
    end(backend, cpu_bf16)
    end(backend, card, 200, first=2.301, losses=tuple(1.05 * loss for loss in CURVE))
    assert api.get(url).json["status"] == "running"
    end(backend, card_bf16, 900, **wrong)

    found = api.get(url).json
    assert (found["status"], found["reference"], found["fastest"]) == ("succeeded", 1, 3)
    assert [(row["speedup"], row["loss_departs"]) for row in found["rows"]] == [
        (1, False),
        (None, False),
        (20, False),
        (90, True),
    ]
    assert api.get(f"{url}?baseline=3").json["rows"][0]["speedup"] == 0.05
    assert api.get(f"{url}?baseline=5").status_code == 422
    table = list(csv.DictReader(api.get(f"{url}/table?format=csv").text.splitlines()))
    assert [(row["status"], row["loss_departs"]) for row in table[1::2]] == [("failed", "false"), ("succeeded", "true")]
    for format in ("text", "markdown"):
        text = api.get(f"{url}/table?format={format}").text
        assert all(words in text for words in ("LOSS DEPARTS", "20.00×", "Row 2: No room."))


def test_a_comparison_is_made_once_and_goes_with_its_jobs(compare, api, backend):
    made, again = (compare({"Idempotency-Key": "k"}).json for _ in range(2))
    url = f"/v1/comparisons/{made['id']}"
    assert (again["id"], len(api.get("/v1/jobs?kind=comparison").json["data"])) == (made["id"], 3)
    assert api.delete(url).status_code == 409
    end(backend, made["rows"][0], 10)
    assert [row["status"] for row in api.post(f"{url}/cancel").json["rows"]] == ["succeeded", "cancelled", "cancelled"]
    assert api.delete(f"/v1/jobs/{made['rows'][0]['job']}").json["code"] == "job_in_comparison"
    assert api.delete(url).status_code == 204
    purge_deleted(backend)
    assert backend.records.count(Job, "all") == 0


def test_a_row_fails_once_its_worker_has_stayed_away(compare, api, backend):
    made = compare().json
    backend.redis.delete("td:worker:card")
    backend.settings = replace(backend.settings, lease_seconds=0.001)
    watch = OfflineWorkerWatch(backend)
    for _ in range(2):
        watch.fail_stranded_rows()
        time.sleep(0.01)
    rows = api.get(f"/v1/comparisons/{made['id']}").json["rows"]
    assert [row["error"] and row["error"]["code"] for row in rows] == [None, "worker_offline", "worker_offline"]


@pytest.mark.parametrize("busy_cores", [None, 1.5])
def test_no_row_is_called_the_fastest_if_any_was_disturbed(compare, api, backend, busy_cores):
    made = compare(precisions=["fp32"]).json
    end(backend, made["rows"][0], 10, busy_cores=busy_cores)
    end(backend, made["rows"][1], 11)
    url, is_disturbed = f"/v1/comparisons/{made['id']}", bool(busy_cores)
    table = api.get(f"{url}/table").text
    assert [api.get(url).json["disturbed"], "perhaps fastest" in table, "not reliable" in table] == [is_disturbed] * 3


def test_a_repeat_has_the_same_rows_and_workload_or_names_the_worker_that_is_gone(compare, api, backend):
    def described(comparison):
        specs = [api.get(f"/v1/jobs/{row['job']}").json["spec"] for row in comparison["rows"]]
        assert {spec.pop("comparison") for spec in specs} == {comparison["id"]}
        return specs

    made = compare(model="lenet5", steps=7, batch_size=40).json
    backend.fleet.heartbeat(worker("newcomer", "cuda:1"))
    url = f"/v1/comparisons/{made['id']}/repeat"
    again, twice = (api.post(url, headers={"Idempotency-Key": "k"}).json for _ in range(2))
    assert made["id"] != again["id"] == twice["id"]
    assert described(again) == described(made)
    backend.redis.delete("td:worker:card")  # as when its lease runs out
    refused = api.post(url).json
    assert (refused["code"], "worker:card" in refused["detail"]) == ("no_such_worker", True)
