import pytest

from tests.fitting import Keeping
from traindock_core.entities.spec import Choice
from traindock_core.errors import Stopped
from traindock_jobs.models.state import CheckpointState
from traindock_jobs.training.checkpoints import Checkpointer

pytestmark = pytest.mark.slow


def interrupted(fit, path, stops, options):
    """Each run is stopped at its nth chance, of which there is one after every step and every validation."""
    earlier = {}
    for chances in stops:
        answers = iter([False] * (chances - 1) + [True])
        with pytest.raises(Stopped):
            fit(**options, run=earlier | {"checkpointer": Checkpointer(Keeping(path), 3600, answers.__next__)})
        earlier = {"earlier_state": lambda: CheckpointState.load(path)}
    return fit(**options, run=earlier)


@pytest.mark.parametrize(
    "options",
    [
        {"strategy": "head", "early_stopping": 5},
        {"strategy": "top"},
        {"strategy": "full", "optimizer": "sgd", "class_weighting": "balanced"},
        {"preset": "plain"},
    ],
    ids=lambda options: next(iter(options.values())),
)
@pytest.mark.parametrize("data", ["stored_shapes", "stored_spots"])
def test_an_interrupted_run_ends_bit_for_bit_as_an_uninterrupted_one(fit, tmp_path, options, data, request):
    size = 20 if data == "stored_shapes" else 32  # for three steps an epoch
    options = options | {"epochs": 2, "batch_size": size, "image_size": 32, "data": request.getfixturevalue(data)}
    whole = fit(**options)
    # In mid-epoch; at an epoch's end, before its validation; and after it.
    pieced = interrupted(fit, tmp_path / "checkpoint", (2, 1, 1), options)
    assert pieced.weight_bytes == whole.weight_bytes

    def figures(trained):
        steps = [[step[name] for name in ("step", "epoch", "loss", "mean_loss")] for step in trained.steps]
        epochs = [(one.epoch, one.train_loss, one.validation_loss) for one in trained.metrics.epochs]
        return steps, epochs, trained.metrics.evaluation, trained.metrics.likely_wrong_labels

    assert figures(pieced) == figures(whole)


def test_a_checkpoint_goes_on_in_another_layout_and_optimizer_variant(fit, tmp_path, monkeypatch):
    """As it does on another kind of device."""
    options = {"strategy": "top", "epochs": 2, "batch_size": 20}
    path, answers = tmp_path / "checkpoint", iter([False, True])
    with pytest.raises(Stopped):
        fit(**options, run={"checkpointer": Checkpointer(Keeping(path), 3600, answers.__next__)})
    same = fit(**options, run={"earlier_state": lambda: CheckpointState.load(path)})
    for trait in ("channels_last", "fused_optimizer"):
        monkeypatch.setattr(f"traindock_jobs.devices.cpu.Cpu.{trait}", False)
    other = fit(**options, run={"earlier_state": lambda: CheckpointState.load(path)})
    assert not other.plan.fused_optimizer
    assert [float(s["loss"]) for s in other.steps] == pytest.approx([float(s["loss"]) for s in same.steps], abs=0.02)


def test_micro_batches_keep_the_effective_batch(fit):
    options = {"strategy": "head", "epochs": 3, "optimizer": "sgd", "precision": "fp32"}  # bf16 rounds each part
    whole, parts = fit(**options), fit(**options, run={"earlier_plan": {"micro_batch_size": Choice(5, "memory")}})
    assert [step["images"] for step in parts.steps] == [step["images"] for step in whole.steps]
    assert parts.weights["fc.weight"].numpy() == pytest.approx(whole.weights["fc.weight"].numpy(), abs=1e-3)
