import pytest

from tests.fitting import Keeping
from traindock_core.entities.spec import Choice
from traindock_core.errors import Stopped
from traindock_core.process.messages import Planned, Resumed
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.models.state import CheckpointState
from traindock_jobs.training.checkpoints import Checkpointer

extended = pytest.mark.extended


def interrupted(fit, path, stops, options):
    """Each run is stopped at its nth chance, of which there is one after every step and every validation."""
    earlier, plans, cache = {}, [], DiskCache(path.with_name("cache"), 10**9)  # which the last run lacks

    def on_event(report):
        if isinstance(report, Planned):
            plans.append(report.plan)

    for chances in stops:
        answers = iter([False] * (chances - 1) + [True])
        checkpointer = Checkpointer(Keeping(path), 3600, answers.__next__)
        with pytest.raises(Stopped):
            fit(**options, cache=cache, on_event=on_event, run=earlier | {"checkpointer": checkpointer})
        earlier = {"earlier_state": lambda: CheckpointState.load(path), "earlier_plan": plans[-1]}
    return fit(**options, run=earlier)


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({"strategy": "head", "early_stopping": 5}, marks=extended),
        {"strategy": "top"},
        pytest.param({"strategy": "full", "optimizer": "sgd", "class_weighting": "balanced"}, marks=extended),
        pytest.param({"preset": "plain"}, marks=extended),
    ],
    ids=lambda options: next(iter(options.values())),
)
@pytest.mark.parametrize("data", ["stored_shapes", pytest.param("stored_spots", marks=extended)])
def test_an_interrupted_run_ends_bit_for_bit_as_an_uninterrupted_one(fit, tmp_path, options, data, request):
    size = 20 if data == "stored_shapes" else 32  # for three steps an epoch
    options = options | {"epochs": 2, "batch_size": size, "image_size": 32, "data": request.getfixturevalue(data)}
    whole = fit(**options)
    # In mid-epoch; at an epoch's end, before its validation; and after it.
    pieced = interrupted(fit, tmp_path / "checkpoint", (2, 1, 1), options)
    assert [one.step for one in pieced.events if isinstance(one, Resumed)] == [3]
    assert pieced.weight_bytes == whole.weight_bytes

    def figures(trained):
        steps = [[step[name] for name in ("step", "epoch", "loss", "mean_loss")] for step in trained.steps]
        epochs = [(one.epoch, one.train_loss, one.validation_loss) for one in trained.metrics.epochs]
        return steps, epochs, trained.metrics.evaluation, trained.metrics.likely_wrong_labels

    assert figures(pieced) == figures(whole)


def test_a_checkpoint_goes_on_in_another_layout_and_optimizer_variant(fit, tmp_path, monkeypatch):
    """As it does on another kind of device."""
    options = {"strategy": "top", "epochs": 2, "batch_size": 20, "finish": False}
    path, answers = tmp_path / "checkpoint", iter([False, True])
    with pytest.raises(Stopped):
        fit(**options, run={"checkpointer": Checkpointer(Keeping(path), 3600, answers.__next__)})
    same = fit(**options, run={"earlier_state": lambda: CheckpointState.load(path)})
    for trait in ("channels_last", "fused_optimizer"):
        monkeypatch.setattr(f"traindock_jobs.devices.cpu.Cpu.{trait}", False)
    other = fit(**options, run={"earlier_state": lambda: CheckpointState.load(path)})
    assert not other.plan.fused_optimizer
    assert [one.step for one in other.events if isinstance(one, Resumed)] == [2]
    assert other.losses == pytest.approx(same.losses, abs=0.02)


def test_micro_batches_keep_the_effective_batch(fit):
    options = {"strategy": "head", "epochs": 3, "optimizer": "sgd", "precision": "fp32"}  # bf16 rounds each part
    whole, parts = (
        fit(**options, finish=False, run={"earlier_plan": plan})
        for plan in (None, {"micro_batch_size": Choice(5, "memory")})
    )
    assert (whole.plan.micro_batch_size, parts.plan.micro_batch_size) == (32, 5)
    assert [step["images"] for step in parts.steps] == [step["images"] for step in whole.steps]
    assert parts.learned["2.weight"].numpy() == pytest.approx(whole.learned["2.weight"].numpy(), abs=1e-3)  # the head
