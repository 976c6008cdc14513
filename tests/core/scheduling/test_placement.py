from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import records
from tests.records import worker
from traindock_core.entities import Failure, Job
from traindock_core.kinds import TrainSpec
from traindock_core.scheduling import placement
from traindock_core.scheduling.dispatch import dispatch, settle_jobs_awaiting_data, worker_queue
from traindock_core.scheduling.matching import can_run
from traindock_core.scheduling.shares import Shares
from traindock_core.scheduling.waiting import waiting_for

FLEET = [worker("box", "cpu"), worker("small", "cuda:0", gflops=2000), worker("big", "cuda:1", gflops=9000)]


def place(waiting, fleet):
    return [(job, team[0]) for job, team in placement.place([[job] for job in waiting], fleet, Shares())]


def jobs(*devices, **options):
    return [
        Job(id=f"job_{n}", spec=TrainSpec(dataset="ds", device=device, **options)) for n, device in enumerate(devices)
    ]


@pytest.mark.parametrize(
    ("device", "name"), [("auto", "big"), ("cpu", "box"), ("cuda", "big"), ("cuda:0", "small"), ("worker:box", "box")]
)
def test_a_job_goes_to_the_device_that_it_names(device, name):
    assert [chosen.name for _, chosen in place(jobs(device), FLEET)] == [name]


def placed(waiting, fleet):
    return [chosen.name for _, chosen in place(waiting, fleet)]


def test_auto_goes_by_measured_speed_and_not_by_kind():
    assert placed(jobs("auto"), [worker("laptop", "directml:0", gflops=80), worker("xeon", gflops=700)]) == ["xeon"]


def test_auto_prefers_a_device_that_the_job_fits_but_waits_for_none():
    quick, roomy = worker("quick", "cuda:0", memory=2, gflops=900), worker("roomy", "cuda:1", gflops=500)
    assert placed(jobs("auto", batch_size=4), [quick, roomy]) == ["quick"]
    assert placed(jobs("auto", "auto", batch_size=64), [quick, roomy]) == ["roomy", "quick"]


def test_a_job_reaches_only_a_worker_of_its_runtime():
    fleet = [worker("tf", runtimes=("tensorflow",), gflops=999), worker("intel", runtimes=("ipex",)), worker("stock")]
    assert placed(jobs("auto", "auto"), fleet) == ["stock"]
    assert placed(jobs("auto", runtime="ipex"), fleet) == ["intel"]


def test_workers_that_share_a_device_get_one_job_between_them():
    twins = [worker(name, hardware="box/cpu", gflops=900) for name in "ab"]
    assert placed(jobs("auto", "auto", "auto"), [*twins, worker("far")]) == ["a", "far"]
    twins[0] = worker("a", hardware="box/cpu", job="other", runtimes=("ipex",))
    assert placed(jobs("auto"), [*twins, worker("far")]) == ["far"]
    assert waiting_for(jobs("worker:b")[0], twins) == "its turn on b, after other"


def test_a_job_for_an_absent_device_holds_up_no_other():
    assert [job.id for job, _ in place(jobs("xpu", "cpu"), FLEET)] == ["job_1"]


@given(st.lists(st.sampled_from(["auto", "cpu", "cuda", "cuda:1", "xpu"])), st.lists(st.booleans(), min_size=3))
def test_no_worker_gets_two_jobs_and_none_idles_beside_one_that_it_could_run(devices, busy):
    fleet = [worker(w.name, w.device.id, job="other" if b else None) for w, b in zip(FLEET, busy, strict=False)]
    waiting = jobs(*devices)
    pairs = list(place(waiting, fleet))
    taken = [chosen for _, chosen in pairs]
    assert len({chosen.name for chosen in taken}) == len(pairs)
    assert all(chosen.job is None and can_run(chosen, job.spec) for job, chosen in pairs)
    left = [job for job in waiting if job not in [placed for placed, _ in pairs]]
    assert not any(can_run(w, job.spec) for job in left for w in fleet if w.job is None and w not in taken)


def test_racing_dispatchers_offer_the_oldest_job_once(backend):
    first, _ = records.queued_job(backend), records.queued_job(backend)
    backend.fleet.heartbeat(worker("only"))
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: dispatch(backend), range(6)))
    assert [list(entry.args) for entry in worker_queue(backend.redis, "only").jobs] == [[first.id]]


def test_a_job_waits_for_its_dataset_and_fails_with_it(backend):
    backend.fleet.heartbeat(worker())
    waiting = records.queued_job(backend, dataset=records.dataset(backend, "ingesting").id)
    broken = records.dataset(backend, "failed", error=Failure("damaged_archive", "Cut off."))
    doomed = records.queued_job(backend, dataset=broken.id)
    dispatch(backend)
    settle_jobs_awaiting_data(backend)
    assert worker_queue(backend.redis, "w1").count == 0
    assert backend.records.get(Job, waiting.id).status == "queued"
    assert "Cut off." in backend.records.get(Job, doomed.id).error.message


def test_two_workers_cannot_share_a_name(backend):
    first, second = worker("same"), worker("same")
    assert [backend.fleet.heartbeat(one) for one in (first, second, first)] == [True, False, True]
    backend.fleet.leave(first)
    assert backend.fleet.heartbeat(second)
