"""The plan of a job on several devices."""

import pytest

from tests import records
from traindock_core.entities import Failure
from traindock_core.entities.jobs import Peer
from traindock_core.entities.spec import Choice
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.memory import estimate_plan_memory
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import DatasetStats, make_plan
from traindock_core.process.messages import Planned
from traindock_core.scheduling import lifecycle


def choices(images, device, earlier=None, **options):
    stats = DatasetStats(classes=10, splits={"train": images, "validation": 100}, median_side=400)
    spec, info = TrainSpec(dataset="ds", strategy="full", **options), records.worker(device=device).device
    return make_plan(spec, BACKBONES["resnet50"], stats, info, cache_room=0, earlier=earlier)


def plan(*arguments, **options):
    return Plan.of(choices(*arguments, **options))


@pytest.mark.parametrize(
    ("images", "device", "count", "batch_size", "rate"),
    [
        (8000, "cuda:0", 1, 32, 0.001),
        (8000, "cuda:0", 2, 128, 0.002),
        (8000, "cpu", 2, 64, 0.0014),
        (8000, "cuda:0", 8, 240, 0.0027),  # 200 steps
        (500, "cuda:0", 2, 32, 0.001),
        (10**6, "cuda:0", 16, 512, 0.004),
    ],
)
def test_the_batch_and_the_rate_grow_with_the_devices_while_enough_steps_are_left(
    images, device, count, batch_size, rate
):
    found = plan(images, device, device_count=count)
    assert (found.batch_size, found.learning_rate) == (batch_size, rate)
    assert found.epochs == plan(images, device).epochs


@pytest.mark.parametrize("count", [3, 7, 33, 256])
@pytest.mark.parametrize("images", [2000, 10**6])
def test_each_device_gets_an_equal_part_that_is_enough_for_batch_norm(images, count):
    found = plan(images, "cuda:0", device_count=count)
    assert (found.batch_size % count, found.batch_norm) == (0, "trainable_only")


def test_a_batch_that_was_asked_for_or_begun_with_stays():
    assert plan(8000, "cuda:0", device_count=2, batch_size=20).batch_size == 20
    assert plan(8000, "cuda:0", {"batch_size": Choice(32, "")}, device_count=2).batch_size == 32


def test_a_device_needs_memory_only_for_its_own_part():
    team, alone = plan(8000, "cuda:0", device_count=2), plan(8000, "cuda:0", batch_size=64)
    assert estimate_plan_memory(team, BACKBONES["resnet50"]) == estimate_plan_memory(alone, BACKBONES["resnet50"])


def test_running_out_of_memory_halves_what_a_device_really_takes(backend):
    leader, peer = records.worker("a", "cuda:0"), Peer("b", "cuda:1")
    job = lifecycle.start(backend, records.queued_job(backend, device_count=2).id, leader, records.TOKEN, (peer,))
    where = leader.device.environment("torch", "fp32")
    planned = Planned(plan=choices(8000, "cuda:0", device_count=2), environment=where)
    lifecycle.record(backend, job.id, records.TOKEN, planned)
    job = lifecycle.requeue_smaller(backend, job.id, records.TOKEN, Failure("out_of_memory", ""))
    assert (job.plan["batch_size"].value, job.plan["micro_batch_size"].value) == (128, 32)
