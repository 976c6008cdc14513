import pytest

from traindock_core.entities.hardware import DeviceInfo
from traindock_core.entities.spec import Choice
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.budgets import plan_job
from traindock_core.planning.planner import DatasetStats


def device(kind, gigabytes):
    return DeviceInfo(
        id=kind,
        kind=kind,
        name="",
        memory_bytes=gigabytes and gigabytes * 10**9,
        precisions=("fp32",),
        versions={},
        fused_optimizer=True,
        captures_graphs=kind == "cuda",
        threads=4,
    )


def path(on, images=1500, room=10**11, earlier=None, **options):
    stats = DatasetStats(classes=10, splits={"train": images, "validation": images // 10}, median_side=500)
    spec = TrainSpec(dataset="ds", **{"strategy": "full"} | options)
    plan = plan_job(
        spec, BACKBONES["resnet50"], stats, device(*on), measured_gflops=5000, cache_room=room, earlier=earlier
    )
    assert plan["data_location"].reason
    return plan["data_location"].value, plan["step_mode"].value


@pytest.mark.parametrize(
    ("on", "given", "expected"),
    [
        (("cuda", 24), {}, ("device", "graph")),
        (("cuda", 24), {"strategy": "top"}, ("device", "graph")),
        (("cuda", 24), {"strategy": "top", "images": 50_000}, ("disk", "graph")),
        (("cuda", 24), {"images": 200_000}, ("disk", "compiled_graph")),
        (("cuda", 24), {"images": 200_000, "room": 10**9}, ("source", "compiled_graph")),
        (("cuda", 24), {"images": 100_000, "epochs": 1}, ("source", "graph")),
        (("cuda", 24), {"images": 100, "epochs": 2}, ("device", "eager")),
        (("cuda", 24), {"preset": "plain", "strategy": "auto"}, ("source", "eager")),
        (("cuda", 24), {"earlier": {"micro_batch_size": Choice(16, "memory ran out")}}, ("disk", "eager")),
        (("cuda", 4), {}, ("host", "eager")),
        (("directml", None), {}, ("host", "eager")),
        (("cpu", 64), {}, ("device", "eager")),
        (("cpu", 64), {"images": 20_000}, ("disk", "eager")),
        (("cpu", 64), {"strategy": "top"}, ("disk", "eager")),
    ],
)
def test_data_lies_where_it_fits_and_steps_are_recorded_where_that_pays(on, given, expected):
    assert path(on, **given) == expected
