import pytest
import torch

from tests.devices import stand_ins
from traindock_core.entities.spec import DEVICE_KINDS
from traindock_core.errors import Invalid, TraindockError
from traindock_core.process.handlers import Target
from traindock_jobs.comparing.runtimes import open_engine
from traindock_jobs.comparing.self_test import _made_up, self_test
from traindock_jobs.comparing.torch_engine import TorchEngine, TorchLearner
from traindock_jobs.data.loaders import Batch
from traindock_jobs.devices import KINDS, discover, open_device
from traindock_jobs.models.network import Network
from traindock_jobs.tasks.classification.objective import SingleLabel
from traindock_jobs.training.step import TrainStep
from traindock_jobs.worker.fallbacks import parse_cpu_fallback

ARC = {"driver_version": "1", "has_fp16": True, "has_fp64": False, "has_bfloat16_conversions": True}


def test_every_kind_that_the_api_accepts_has_a_module():
    assert set(KINDS) == set(DEVICE_KINDS)


@pytest.mark.parametrize(
    ("hip", "card", "best", "channels_last"),
    [
        (None, {"name": "GeForce GTX 1060", "major": 6}, "fp32", False),
        (None, {"name": "GeForce GTX 1660 Ti", "major": 7}, "fp32", False),
        (None, {"name": "Tesla T4", "major": 7}, "fp16", True),
        (None, {"name": "GeForce RTX 4090", "major": 8}, "bf16", True),
        ("7.2", {"gcnArchName": "gfx906:sramecc+", "major": 9}, "fp32", False),
        ("7.2", {"gcnArchName": "gfx1030", "major": 10}, "fp32", False),
        ("7.2", {"gcnArchName": "gfx90a:xnack-", "major": 9}, "bf16", False),
        ("7.2", {"gcnArchName": "gfx1100", "major": 11}, "bf16", False),
    ],
)
def test_cuda_takes_the_precision_that_the_card_has_units_for(monkeypatch, hip, card, best, channels_last):
    monkeypatch.setattr(torch.version, "hip", hip)
    stand_ins.cards(monkeypatch, torch.cuda, card)
    info = open_device("cuda").describe()
    assert (info.best_precision.value, info.channels_last) == (best, channels_last)
    assert ("bf16" in info.precisions) == (best == "bf16")


@pytest.mark.parametrize(("kind", "card"), [("cuda", {"major": 8}), ("xpu", ARC)])
def test_the_chosen_card_of_several_is_the_one_used_timed_and_measured(monkeypatch, kind, card):
    api = getattr(torch, kind)
    stand_ins.cards(monkeypatch, api, card, card | {"name": "second"})
    assert discover()[:2] == [f"{kind}:0", f"{kind}:1"]
    device = open_device(f"{kind}:1")
    api.set_device.assert_called_once_with(1)
    assert (device.name, device.physical_id, device.target) == ("second", "uuid-1", torch.device(kind, 1))
    assert device.clock.milliseconds(device.clock.mark(), device.clock.mark()) > 0
    api.synchronize.assert_not_called()
    device.seed(7)
    api.manual_seed.assert_called_once_with(7)
    assert device.take_peak_memory() == 1234
    api.reset_peak_memory_stats.assert_called_once_with(device.target)
    assert device.is_out_of_memory(torch.OutOfMemoryError(f"{kind.upper()} out of memory. Tried to allocate 2 GiB"))
    with pytest.raises(Invalid, match=f"It has: {kind}:0, {kind}:1"):
        open_device(f"{kind}:2")


@pytest.mark.skipif((torch.backends.cudnn.version() or 0) < 91100, reason="this torch's cuDNN refuses no card")
def test_an_old_display_card_does_not_disable_the_new_one_beside_it(monkeypatch):
    stand_ins.cards(monkeypatch, torch.cuda, {"major": 8})
    assert open_device("cuda:0").versions["cudnn"].isdigit()
    monkeypatch.undo()
    stand_ins.cards(monkeypatch, torch.cuda, {"name": "RTX 4090", "major": 8}, {"name": "GT 1030", "major": 6})
    device = open_device("cuda:0")
    assert (device.name, "cudnn" in device.versions) == ("RTX 4090", False)


@pytest.mark.parametrize("has_fp64", [False, True])
def test_an_arc_without_float64_gets_neither_the_scaler_nor_the_fused_optimizer(monkeypatch, has_fp64):
    stand_ins.cards(monkeypatch, torch.xpu, ARC | {"has_fp64": has_fp64})
    info = open_device("xpu").describe()
    assert (info.best_precision.value, "fp16" in info.precisions, info.fused_optimizer) == ("bf16", has_fp64, has_fp64)


@pytest.mark.parametrize("new_macos", [False, True])
def test_mps_waits_at_each_mark_and_keeps_the_highest_memory_that_it_saw(monkeypatch, new_macos):
    stand_ins.apple(monkeypatch, new_macos=new_macos)
    device = open_device("mps")
    for _ in range(3):
        device.clock.mark()
    assert torch.mps.synchronize.call_count == 3
    assert (device.take_peak_memory(), device.take_peak_memory()) == (900, 200)
    assert ("bf16" in device.precisions) == new_macos


@pytest.mark.parametrize("optimizer", ["adamw", "adam", "sgd"])
def test_directml_skips_the_software_adapter_and_trains_as_torchs_own_optimizers_do(monkeypatch, fit, optimizer):
    stand_ins.directml(monkeypatch, "Microsoft Basic Render Driver", "AMD Radeon 780M")
    device = open_device("directml", 1)
    assert (device.id, device.name, device.take_peak_memory()) == ("directml:1", "AMD Radeon 780M", 96 << 20)
    options = {"model": "lenet5", "image_size": 32, "epochs": 4, "optimizer": optimizer, "precision": "fp32"}
    ours, stock = fit(device=device, finish=False, **options), fit(finish=False, **options)
    assert ours.losses == pytest.approx(stock.losses, rel=1e-3)


def test_a_step_leaves_no_tensor_on_the_host():
    """The meta device computes nothing, but refuses to mix with the CPU as a card does."""
    device = open_device("cpu", 1)
    device.target, device.fused_optimizer = torch.device("meta"), False
    work, pixels = _made_up(TorchEngine(device), 4, 32, "fp32")
    train_step = TrainStep(
        Network(work.backbone, None, work.classes, work.plan, device, seed=0),
        SingleLabel(),
        work.labels,
        work.plan,
        device,
    )
    batch = Batch(*(device.copy_in(torch.from_numpy(one)) for one in (pixels, work.labels, work.labels)))
    train_step.prepare(0, 1e-3)
    assert train_step.run(batch, lambda part: None).is_meta


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda self, *_: 0.7, "its first loss is 0.7000, and should be"),
        (lambda self, pixels, positions, rate, step=TorchLearner.step: step(self, pixels, positions, 0), "have fallen"),
    ],
)
def test_a_device_that_computes_wrongly_fails_its_self_test(monkeypatch, fault, words):
    monkeypatch.setattr(TorchLearner, "step", fault)
    with pytest.raises(TraindockError, match=words):
        self_test(open_engine(Target("cpu"), 1))


def test_a_card_too_old_for_this_torch_is_refused_with_the_build_to_take(monkeypatch, tmp_path):
    monkeypatch.setattr(torch.version, "cuda", "13.0")
    stand_ins.nvidia_smi(monkeypatch, tmp_path, 580, "GeForce GTX 970, 5.2")
    stand_ins.cards(monkeypatch, torch.cuda, {"name": "GeForce GTX 970", "major": 5, "minor": 2})
    engine = open_engine(Target("cuda"), None)

    def no_kernel(work):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    engine.learner = no_kernel
    with pytest.raises(TraindockError, match=r"GTX 970.*capability 5\.2.*whl/cu126"):
        self_test(engine)


@pytest.mark.parametrize(
    ("line", "operation"),
    [
        (
            "adam.py:379: UserWarning: The operator 'aten::lerp.Scalar_out' is not currently supported "
            "on the DML backend and will fall back to run on the CPU.",
            "aten::lerp.Scalar_out",
        ),
        (
            "Warning: The operator 'aten::linalg_svdon the XPU backend and will fall back to run on the CPU.",
            "aten::linalg_svd",
        ),
        ("The operator 'aten::frac on the XPU backend is falling back to run on the CPU.", "aten::frac"),
        ("Warning: Aten Op fallback from XPU to CPU happends.", "an unnamed operation"),
        ("The operator 'aten::add' is deprecated.", None),
    ],
)
def test_a_fallback_is_read_from_each_librarys_warning(line, operation):
    assert parse_cpu_fallback(line) == operation
