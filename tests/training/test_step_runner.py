"""Replaying a step as a graph, with no card. The conformance suite checks a real one."""

import math
from functools import cache
from types import SimpleNamespace

import pytest
import torch
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from tests.fitting import Keeping, run_trainer
from tests.training.layers import add_dropout
from traindock_core.entities.metrics import PARTS
from traindock_core.errors import Stopped
from traindock_core.kinds import TrainSpec
from traindock_core.planning import device_path
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import make_plan
from traindock_core.process.messages import JobWarning
from traindock_core.settings import Settings
from traindock_jobs.data.batch_augmentation import BatchAugmentation
from traindock_jobs.data.loaders import ResidentLoader
from traindock_jobs.data.sampler import shuffled_batches
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.devices import open_device
from traindock_jobs.devices.cpu import Cpu
from traindock_jobs.devices.interface import Runtime
from traindock_jobs.models.network import Network
from traindock_jobs.models.state import CheckpointState
from traindock_jobs.models.weights import find_weights
from traindock_jobs.reporting.monitor import Monitor
from traindock_jobs.tasks import objective_for
from traindock_jobs.training.checkpoints import Checkpointer
from traindock_jobs.training.optimizer import create_optimizer
from traindock_jobs.training.step import TrainStep
from traindock_jobs.training.step_runner import StepRunner

# 54 training images make three whole batches and a smaller one in each epoch.
OPTIONS = {"model": "cnn6", "image_size": 32, "batch_size": 15, "epochs": 5, "precision": "fp32", "learning_rate": 1e-3}
REPLAYED = [11, 13, 14, 15, 17, 18, 19]


class Recording(TorchDispatchMode):
    """Acts as a CUDA graph does: it runs the same kernels on the same tensors again, and none of the Python."""

    def __init__(self):
        super().__init__()
        self.calls = []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        if operation is torch.ops.aten._local_scalar_dense.default:
            raise RuntimeError("operation not permitted when stream is capturing")
        output = operation(*args, **(kwargs or {}))
        if operation.namespace == "aten" and torch.Tag.inplace_view not in operation.tags:
            self.calls.append((operation, args, kwargs or {}, output))
        return output

    @torch.no_grad()
    def replay(self, leave_out):
        for operation, args, kwargs, recorded in self.calls:
            if not leave_out or leave_out not in operation.name():
                for old, new in zip(tree_leaves(recorded), tree_leaves(operation(*args, **kwargs)), strict=True):
                    if torch.is_tensor(old) and old.data_ptr() != new.data_ptr():
                        old.copy_(new)


@pytest.fixture
def card(monkeypatch, runtime):
    """Gives a CPU that records graphs, whose replays leave out the kernels with a word in their name."""
    if runtime != "torch":
        pytest.skip("only stock torch records graphs")
    monkeypatch.setattr(device_path, "_FEWEST_STEPS_FOR_A_GRAPH", 1)

    def card(leave_out=None):
        def capture(step):
            step()
            with Recording() as recording:
                output = step()
            return lambda: recording.replay(leave_out) or output

        device = open_device("cpu", 1)
        device.captures_graphs, device.capture = True, capture
        return device

    return card


@pytest.fixture(scope="module")
def eager_run(tmp_path_factory, stored_shapes):
    folder, device = tmp_path_factory.mktemp("eager"), open_device("cpu", 1)
    return cache(lambda name: run_trainer(folder, "torch", stored_shapes, device=device, optimizer=name, **OPTIONS))


def replayed(trained):
    return [int(step["step"]) for step in trained.steps if step["graph_ms"]]


def warnings(trained):
    return [one.message for one in trained.events if isinstance(one, JobWarning)]


@pytest.mark.extended
@pytest.mark.parametrize("optimizer", ["adamw", "sgd"])
def test_a_graph_trains_as_eager_steps_do_and_is_timed_whole(fit, card, eager_run, optimizer):
    eager, graph = eager_run(optimizer), fit(device=card(), optimizer=optimizer, **OPTIONS)
    assert (graph.plan.step_mode, replayed(graph), warnings(graph), replayed(eager)) == ("graph", REPLAYED, [], [])
    assert graph.losses == pytest.approx(eager.losses, abs=2e-3)
    assert graph.metrics.evaluation.loss == pytest.approx(eager.metrics.evaluation.loss, abs=2e-3)
    for step in graph.steps:
        assert bool(step["forward_ms"]) != bool(step["graph_ms"])
        assert sum(float(step[part] or 0) for part in PARTS) == pytest.approx(float(step["step_ms"]), abs=0.01)
    steady = graph.metrics.timing.steady
    assert sum(getattr(steady, part).total for part in PARTS) == pytest.approx(steady.step_ms.total, abs=0.1)


@pytest.mark.extended
@pytest.mark.parametrize(("leave_out", "cause"), [("convolution", "its loss was"), ("fused_adam", "moved the weights")])
def test_a_graph_that_computes_wrongly_is_dropped_and_has_done_no_harm(fit, card, eager_run, leave_out, cause):
    eager, dropped = eager_run("adamw"), fit(device=card(leave_out), **OPTIONS)
    (warning,) = warnings(dropped)
    assert cause in warning
    assert (dropped.plan.step_mode, dropped.config["provenance"]["plan"]["step_mode"]) == ("eager", "eager")
    assert (dropped.losses, replayed(dropped)) == (pytest.approx(eager.losses, abs=2e-3), [])


def test_a_graph_is_checked_with_the_eager_steps_dropout(fit, card, monkeypatch):
    add_dropout(monkeypatch)
    trained = fit(device=card(), finish=False, **OPTIONS | {"model": "lenet5", "head": "mlp", "epochs": 3})
    assert (warnings(trained), replayed(trained)) == ([], [11])


@pytest.mark.extended
def test_a_compiler_that_fails_leaves_the_graph(fit, card, monkeypatch):
    def no_compiler(*_, **__):
        raise RuntimeError("Failed to find C compiler.")

    monkeypatch.setattr(device_path, "_FEWEST_SECONDS_FOR_COMPILING", 0)
    monkeypatch.setattr(torch, "compile", no_compiler)
    trained = fit(device=card(), finish=False, **OPTIONS)
    assert warnings(trained) == [
        "step_mode compiled_graph was not used, because Failed to find C compiler. The job goes on with graph."
    ]
    assert (trained.plan.step_mode, replayed(trained)) == ("graph", REPLAYED)


@pytest.mark.extended
def test_a_checkpoint_from_among_replays_goes_on(fit, card, tmp_path):
    path, stop_after_step_14 = tmp_path / "checkpoint", iter([False] * 16 + [True]).__next__
    with pytest.raises(Stopped):
        fit(device=card(), **OPTIONS, run={"checkpointer": Checkpointer(Keeping(path), 3600, stop_after_step_14)})
    pieced = fit(device=card(), finish=False, **OPTIONS, run={"earlier_state": lambda: CheckpointState.load(path)})
    assert replayed(pieced) == [11, 13, 14, 17, 18, 19]
    assert pieced.losses == pytest.approx(fit(device=card(), finish=False, **OPTIONS).losses, abs=2e-3)


@pytest.mark.parametrize("options", [{"strategy": "full", "class_weighting": "balanced"}, {"strategy": "top"}])
@pytest.mark.parametrize("data", ["stored_shapes", "stored_spots"])
def test_a_step_reads_nothing_back(request, data, options):
    """A tensor on the meta device has no values, so reading one raises."""
    device = Cpu(0, 1, Runtime())
    device.target, device.fused_optimizer = torch.device("meta"), False
    spec = TrainSpec(
        dataset="ds", model="resnet18", image_size=32, precision="fp32", augmentation="crop_flip", **options
    )
    with StoredDataset(request.getfixturevalue(data)) as dataset:
        plan = Plan.of(make_plan(spec, BACKBONES["resnet18"], dataset.manifest.stats, device.describe(), cache_room=0))
        split, monitor = dataset.split("train"), Monitor(device, lambda _: None)
    backbone = BACKBONES["resnet18"]
    network = Network(backbone, find_weights(backbone, Settings.from_env().weights_dir), 3, plan, device, seed=0)
    runner = StepRunner(
        TrainStep(network, objective_for(split), split.labels, plan, device),
        network,
        plan,
        device,
        monitor,
        plan.batch_size,
    )
    table = torch.empty(len(split), 37, 37, 3, dtype=torch.uint8, device="meta")
    loader = ResidentLoader(split, table, device, BatchAugmentation("crop_flip", 32, 0))
    for number, batch in enumerate(loader.batches(shuffled_batches(len(split), 32, 0, 1), 1)):
        loss = runner(number, batch, 1e-3, [])
    with pytest.raises((RuntimeError, NotImplementedError), match=r"(?i)meta"):
        loss.item()


def test_sgd_starts_from_rest_even_if_its_first_step_overflows():
    weight, device = nn.Linear(1000, 1, bias=False), open_device("cpu", 1)
    plan = SimpleNamespace(optimizer="sgd", learning_rate=0.1, weight_decay=0, head_rate_factor=1, fused_optimizer=True)
    optimizer = create_optimizer(SimpleNamespace(head=weight, body=nn.Identity()), plan, device)
    assert not optimizer.state[weight.weight]["momentum_buffer"].any()
    scaler, before = torch.GradScaler("cpu"), weight.weight.detach().clone()
    for gradient in (math.inf, 1):
        scaler.scale(weight.weight.sum() * gradient).backward()
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad()
    assert torch.allclose(weight.weight, before - 0.19)
