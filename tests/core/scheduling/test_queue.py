"""The queue's order, fair shares, teams of workers, and reads that do not grow with the queue."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import records
from tests.records import TOKEN, worker
from traindock_core.entities import Dataset, Handling, Job, Peer, now
from traindock_core.kinds import TrainSpec
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.dispatch import dispatch, settle_jobs_awaiting_data
from traindock_core.scheduling.placement import place
from traindock_core.scheduling.shares import Shares
from traindock_core.scheduling.waiting import waiting_for
from traindock_core.store import codec, recent_use
from traindock_core.store.ids import new_id
from traindock_service.keeper.deadlines import enforce_deadlines
from traindock_service.keeper.offline_workers import OfflineWorkerWatch
from traindock_service.operations import keys


def job(project="default", priority=0, dataset="ds", limit=None, **options):
    handling = Handling(priority=priority, max_wait_seconds=limit)
    return Job(id=new_id("job"), project=project, spec=TrainSpec(dataset=dataset, **options), handling=handling)


def lanes(jobs):
    ordered = sorted(jobs, key=lambda one: (-one.handling.priority, one.id))
    return [[one for one in ordered if one.lane.name == name] for name in {one.lane.name for one in jobs}]


def placed(jobs, fleet, shares=None):
    return {one.id: [w.name for w in team] for one, team in place(lanes(jobs), fleet, shares or Shares())}


def peers(*names, **more):
    return [worker(name, **{"peer_address": "192.0.2.1"} | more) for name in names]


def run_next(backend, name, seconds=0):
    """Dispatch, and let a worker run what it gets for so long. Return that job."""
    dispatch(backend)
    (id,) = backend.fleet.slots([name])
    started = lifecycle.start(backend, id, worker(name), TOKEN)
    attempts = (replace(started.attempts[0], started_at=now() - timedelta(seconds=seconds)),)
    backend.records.update(Job, id, lambda old: replace(old, attempts=attempts))
    backend.fleet.release(id, name)
    return lifecycle.cancel(backend, id)


def test_a_flood_with_the_highest_priority_gets_only_its_share_of_the_workers():
    waiting = [*(job("flood", 100) for _ in range(20)), *(job("small", -100) for _ in range(5))]
    chosen = placed(waiting, [worker(name) for name in "abcdef"])
    assert Counter(one.project for one in waiting if one.id in chosen) == {"flood": 3, "small": 3}


def test_one_worker_is_shared_by_time_and_priority_holds_inside_a_project(backend):
    dataset = records.dataset(backend).id
    backend.fleet.heartbeat(worker())
    for _ in range(6):
        lifecycle.submit(backend, job("flood", 100, dataset))
    small = [lifecycle.submit(backend, job("small", n, dataset, device=("auto", "cpu")[n % 2])) for n in range(5)]
    ran = []
    for _ in range(7):
        dispatch(backend)
        project = backend.records.get(Job, backend.fleet.slots(["w1"])[0]).project
        ran.append(run_next(backend, "w1", 35 if project == "flood" else 10))
    assert [one.project for one in ran] == ["flood", "small", "small", "small", "small", "flood", "small"]
    assert [one.id for one in ran if one.project == "small"] == [one.id for one in reversed(small)]


def test_use_of_one_kind_of_device_does_not_count_against_another():
    shares = Shares(Counter({("busy", "cpu"): 9}), {("busy", "cpu"): 1e6, ("other", "cuda"): 1})
    waiting = [job("other", device="cuda"), job("busy", device="cuda")]
    assert list(placed(waiting, [worker("card", "cuda:0")], shares)) == [waiting[1].id]


def test_recent_use_halves_with_time(backend, monkeypatch):
    backend.fleet.heartbeat(worker())
    records.queued_job(backend)
    run_next(backend, "w1", 6)
    assert recent_use.read(backend.redis) == {("default", "cpu"): pytest.approx(6, rel=0.2)}
    later = recent_use.time.time() + 2 * recent_use.HALF_LIFE_SECONDS
    monkeypatch.setattr(recent_use.time, "time", lambda: later)
    assert recent_use.read(backend.redis) == {("default", "cpu"): pytest.approx(1.5, rel=0.2)}


def test_a_job_for_several_devices_keeps_the_idle_ones_from_later_jobs():
    pair, later, elsewhere = job(device_count=2), job(device="cpu"), job(device="cuda")
    fleet = [*peers("a"), *peers("b", job="other"), worker("card", "cuda:0")]
    assert placed([pair, later, elsewhere], fleet) == {elsewhere.id: ["card"]}
    assert placed([pair, later], peers("a", "b")) == {pair.id: ["a", "b"]}


def test_no_worker_is_kept_idle_for_a_job_that_would_lose_the_next_turn():
    pair, own, flood = job("heavy", device_count=2), job("heavy"), job("light")
    fleet, held = [*peers("a"), *peers("b", job="other")], {("light", "cpu"): 1}
    for use, expected in (({("heavy", "cpu"): 9}, {flood.id: ["a"]}), ({("light", "cpu"): 9}, {})):
        assert placed([pair, own, flood], fleet, Shares(Counter(held), use)) == expected


def test_a_job_for_more_devices_than_exist_holds_up_no_other():
    crowd, later = job(device_count=3), job()
    assert list(placed([crowd, later], peers("a", "b"))) == [later.id]
    assert waiting_for(crowd, peers("a", "b")) == "3 workers that can train together; of those online, 2 can"


@pytest.mark.parametrize(
    ("fleet", "cause"),
    [
        ([*peers("a"), *peers("b", device="cuda:0")], "same kind of device"),
        (peers("a", "b", device="xpu:0"), "cpu or cuda"),
        (peers("a", "b", hardware="one"), "share a device"),
        ([replace(one, host=one.name) for one in peers("a", "b", peer_address="127.0.0.1")], "not loopback"),
        ([replace(w, device=replace(w.device, versions={"torch": w.name})) for w in peers("2.8", "2.9")], "versions"),
    ],
)
def test_workers_that_cannot_train_together_are_not_paired_and_the_job_says_why(fleet, cause):
    assert placed([pair := job(device_count=2)], fleet) == {}
    assert cause in waiting_for(pair, fleet)


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(1, 4)), min_size=1, max_size=8), st.randoms())
def test_under_a_steady_flood_every_job_gets_all_its_workers_in_the_end(wishes, random):
    wanted = [job(project, device_count=count) for project, count in wishes]
    waiting, running, use = list(wanted), {}, Counter()
    for _ in range(300):
        waiting += [job(project) for project in "abc" if sum(one.project == project for one in waiting) < 9]
        fleet = [one for name in "wxyz" for one in peers(name, job=name in running and running[name].id)]
        held = Counter((one.project, "cpu") for one in running.values())
        for one, team in place(lanes(waiting), fleet, Shares(held, dict(use))):
            assert len(team) == one.device_count
            assert not running.keys() & {w.name for w in team}
            running |= {w.name: one for w in team}
            waiting.remove(one)
        if not any(one in waiting for one in wanted):
            return
        use.update((one.project, "cpu") for one in running.values())
        ended = running[random.choice(sorted(running))]  # something always runs
        running = {name: one for name, one in running.items() if one is not ended}
    pytest.fail("A job starved.")


def test_a_reservation_takes_all_its_workers_or_none(backend):
    fleet = backend.fleet
    assert fleet.reserve("job_1", "c")
    assert not fleet.reserve("job_2", "a", [Peer("b", "cpu"), Peer("c", "cpu")])
    assert (fleet.slots(["a", "b", "c"]), fleet.holders(["job_2"])) == ([None, None, "job_1"], [None])


def test_a_job_is_released_when_its_dataset_is_ready_and_keeps_its_place(backend):
    dataset = records.dataset(backend, "ingesting")
    first, _ = records.queued_job(backend, dataset=dataset.id), records.queued_job(backend)
    backend.records.update(Dataset, dataset.id, lambda old: replace(old, status="ready"))
    settle_jobs_awaiting_data(backend)
    assert [size for _, size in backend.queue.lanes()] == [2]
    backend.fleet.heartbeat(worker())
    assert run_next(backend, "w1").id == first.id


def test_a_job_that_an_earlier_release_queued_still_waits_for_its_dataset(backend):
    old = backend.records.create(job(dataset=records.dataset(backend, "ingesting").id))
    later = records.queued_job(backend)
    backend.fleet.heartbeat(worker())
    assert run_next(backend, "w1").id == later.id
    assert backend.records.get(Job, old.id).awaits_dataset


def test_nothing_reads_more_jobs_from_a_longer_queue(backend, api, monkeypatch):
    dataset, decoded = records.dataset(backend).id, []
    backend.fleet.heartbeat(worker("card", "cuda:0"))
    monkeypatch.setattr(
        codec, "decode_as", lambda kind, body, real=codec.decode_as: decoded.append(kind) or real(kind, body)
    )

    def jobs_read(more):
        for number in range(more):
            lifecycle.submit(backend, job(priority=number % 7, dataset=dataset, device="cpu", limit=9999))
        decoded.clear()
        api.post("/v1/jobs", json={"dataset": dataset, "device": "cpu"})
        assert [api.get(path).status_code for path in ("/metrics", "/v1/workers")] == [200, 200]
        for duty in (dispatch, settle_jobs_awaiting_data, enforce_deadlines):
            duty(backend)
        OfflineWorkerWatch(backend).fail_stranded_rows()
        assert Dataset in decoded  # so the count sees what is read
        return decoded.count(Job)

    assert jobs_read(3) == jobs_read(100)


def test_workers_and_metrics_show_the_whole_queue(backend, api):
    dataset = records.dataset(backend).id
    backend.fleet.heartbeat(worker())
    backend.fleet.reserve("job_elsewhere", "w1")
    usual = [lifecycle.submit(backend, job(dataset=dataset)) for _ in range(230)]
    urgent = lifecycle.submit(backend, job(priority=5, dataset=dataset, device="cpu", device_count=2))
    lifecycle.submit(backend, job("other", dataset=dataset, device="cuda:1"))
    (shown,) = api.get("/v1/workers").json["data"]
    assert (shown["queue"][:2], shown["queue_length"]) == ([urgent.id, usual[0].id], 231)
    stranger = {"Authorization": f"Bearer {keys.create(backend, 'k', 'other', read_only=True)[1]}"}
    assert api.get("/v1/workers", headers=stranger).json["data"][0]["queue"] == []
    assert {
        'traindock_queue_depth{device="auto"} 230.0',
        'traindock_wanted_devices{kind="cpu",runtime="torch"} 2.0',
        'traindock_wanted_devices{kind="cuda",runtime="torch"} 1.0',
        'traindock_busy_devices{kind="cpu",runtime="torch"} 1.0',
    } <= set(api.get("/metrics").text.splitlines())
