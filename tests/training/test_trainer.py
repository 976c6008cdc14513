import re

import pytest
import torch

from harness.pictures import SHAPES, shape_files
from tests.ingesting import ingest
from tests.training.layers import changed_layers, pretrained
from traindock_core.entities.metrics import PARTS, EpochMetrics
from traindock_core.errors import TraindockError
from traindock_core.planning.backbones import BACKBONES
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.datasets.stored import Split
from traindock_jobs.models.small_networks import SMALL_NETWORKS
from traindock_jobs.models.weights import find_weights


@pytest.mark.parametrize("strategy", ["head", "top", "full"])
def test_the_seed_alone_decides_the_weights(fit, strategy):
    options = {"strategy": strategy, "epochs": 1, "image_size": 32, "finish": False}
    first, again, other = (fit(**options, seed=seed).digest for seed in (5, 5, 6))
    assert first == again
    assert first != other


def test_the_plain_preset_is_the_plain_recipe_and_options_override_it(fit):
    trained = fit(preset="plain", image_size=32)
    plan = trained.plan
    assert (plan.epochs, plan.batch_size, plan.optimizer, plan.precision, plan.image_size) == (
        3,
        32,
        "adam",
        "fp32",
        32,
    )
    assert {step["learning_rate"] for step in trained.steps} == {"0.001"}
    assert trained.weights["fc.0.weight"].shape == (256, 512)
    assert changed_layers(trained, "weight") == {"fc"}
    assert "layer1" in changed_layers(trained, "running_mean")  # frozen, but left in train mode


@pytest.mark.extended
@pytest.mark.parametrize(
    "options",
    [
        {"optimizer": "sgd", "strategy": "top"},
        {"optimizer": "adam", "strategy": "head", "head": "mlp"},
        {"augmentation": "crop_flip", "strategy": "head"},
        {"precision": "bf16", "strategy": "head", "image_size": 32},
    ],
    ids=lambda options: next(iter(options.values())),
)
def test_other_options_learn_too(fit, options):
    trained = fit(epochs=4, batch_size=16, **options)
    assert trained.metrics.evaluation.top1 >= 0.8
    assert options.items() <= trained.config["provenance"]["plan"].items()


@pytest.mark.extended
def test_two_classes_and_a_dozen_images_work_with_all_defaults(fit, tmp_path):
    data = ingest(tmp_path, shape_files(6, kinds=["circle", "stripes"])).folder
    evaluation = fit(data, image_size=None).metrics.evaluation
    assert (evaluation.split, evaluation.images, evaluation.top1, evaluation.top5) == ("validation", 2, 1.0, None)


@pytest.mark.parametrize(("batch_size", "steps"), [(53, [54]), (4096, [54]), (26, [26, 14, 14]), (1, [1] * 54)])
def test_every_image_trains_once_an_epoch_even_where_a_batch_of_one_would_break_batch_norm(fit, batch_size, steps):
    trained = fit(strategy="top", epochs=1, image_size=32, batch_size=batch_size, finish=False)  # 1×1 at the end
    assert [int(step["images"]) for step in trained.steps] == steps


def test_a_non_finite_loss_fails_with_its_cause(fit):
    with pytest.raises(TraindockError, match=r"loss became (nan|inf).*sgd at a learning rate of 10 ") as caught:
        fit(strategy="top", optimizer="sgd", learning_rate=10, batch_size=2, epochs=5, image_size=32)
    assert caught.value.code == "non_finite_loss"


def test_early_stopping_keeps_the_best_epochs_weights(fit, tmp_path):
    swapped = {
        name.replace("circle", "x").replace("cross", "circle").replace("x/", "cross/"): data
        for name, data in shape_files(4, "val/").items()
    }
    data = ingest(tmp_path, shape_files(12, "train/") | swapped).folder  # so that learning makes validation worse
    metrics = fit(data, strategy="head", image_size=32, epochs=50, early_stopping=2).metrics
    best = max(metrics.epochs, key=lambda epoch: (epoch.validation_top1, -epoch.validation_loss))
    assert len(metrics.epochs) == best.epoch + 2 < 50
    assert (metrics.kept_epoch, metrics.evaluation.loss) == (best.epoch, best.validation_loss)


def test_the_test_split_is_read_once_and_after_the_last_epoch(fit, monkeypatch):
    order, read = [], Split.read
    monkeypatch.setattr(Split, "read", lambda split, at: order.append(split.name) or read(split, at))
    fit(
        strategy="top",
        image_size=32,
        epochs=2,
        early_stopping=1,
        on_event=lambda one: isinstance(one, EpochMetrics) and order.append("epoch"),
    )
    # The export is then checked on validation images.
    assert order[order.index("test") - 1 :] == ["epoch"] + ["test"] * 30 + ["validation"] * 6
    assert order.count("train") == 54  # frozen layers ran once


def test_every_step_is_timed_in_parts_with_warm_up_apart(fit):
    trained = fit(strategy="full", epochs=2, batch_size=16, image_size=32)
    timing = trained.metrics.timing
    assert [step["warm_up"] for step in trained.steps] == list("11000000")
    assert (timing.warm_up_steps, timing.steady.steps, [e.timing.steps for e in trained.metrics.epochs]) == (
        2,
        6,
        [2, 4],
    )
    for step in trained.steps:
        assert sum(float(step[part] or 0) for part in PARTS) == pytest.approx(float(step["step_ms"]), abs=0.01)
    assert timing.steady.step_ms.total == pytest.approx(sum(float(s["step_ms"]) for s in trained.steps[2:]), abs=0.1)
    assert min(phase.peak_memory_bytes for phase in timing.phases) > 10**7
    assert trained.metrics.environment.versions["torch"] == torch.__version__


def test_cached_features_are_reused_only_where_they_are_the_same(fit, tmp_path):
    cache = DiskCache(tmp_path / "shared", 10**9)
    cold, warm = (fit(strategy="head", cache=cache, finish=False) for _ in range(2))
    assert (cold.images_through_frozen_layers, warm.images_through_frozen_layers) == (60, 0)
    assert cold.digest == warm.digest
    for change in ({"image_size": 32}, {"strategy": "top"}):
        other = fit(**{"strategy": "head", "epochs": 1} | change, cache=cache, finish=False)
        assert other.images_through_frozen_layers == 60


@pytest.mark.extended
def test_caching_does_not_change_what_is_learned(fit):
    options = {"strategy": "head", "epochs": 2, "image_size": 32, "augmentation": "none"}
    cached, fresh = (fit(**options, cache_features=on) for on in (True, False))
    assert (cached.plan.cache_features, fresh.plan.cache_features) == (True, False)
    assert cached.metrics.evaluation.loss == pytest.approx(fresh.metrics.evaluation.loss, abs=0.02)


@pytest.mark.extended
def test_features_that_the_cache_has_no_room_for_are_streamed(fit, tmp_path):
    trained = fit(strategy="top", epochs=4, batch_size=16, cache=DiskCache(tmp_path / "small", 10_000))
    assert (trained.plan.cache_features, trained.images_through_frozen_layers) == (False, 0)
    assert trained.metrics.evaluation.top1 >= 0.9


@pytest.mark.extended
def test_skipped_blocks_leave_the_onnx_file_and_add_nothing_in_the_weights_that_timm_loads(fit, tmp_path):
    options = {"strategy": "head", "image_size": 32, "cache": DiskCache(tmp_path / "shared", 10**9)}
    short, whole = (fit(**options, model="resnet50", skip_last_blocks=on) for on in (True, False))
    assert short.weights.keys() == whole.weights.keys()
    assert short.metrics.agreement.largest_difference < 1e-3  # with the whole network, on those weights
    assert (short.folder / "model.onnx").stat().st_size < 0.7 * (whole.folder / "model.onnx").stat().st_size
    assert whole.images_through_frozen_layers == 60
    start = {"backbone": BACKBONES["resnet50"].continued(32), "weights": short.folder / "model.safetensors"}
    child = fit(strategy="head", image_size=32, epochs=1, learning_rate=1e-8, run=start | {"weights_classes": SHAPES})
    assert child.metrics.evaluation.loss == pytest.approx(short.metrics.evaluation.loss, abs=0.02)


def test_continuing_from_a_model_keeps_its_head(fit):
    parent = fit(strategy="head", image_size=32)
    start = {"weights": parent.folder / "model.safetensors", "weights_classes": SHAPES}
    child = fit(strategy="head", image_size=32, epochs=1, learning_rate=1e-8, seed=9, run=start)
    assert child.metrics.evaluation.loss == pytest.approx(parent.metrics.evaluation.loss, abs=1e-3)


def test_weights_come_from_a_local_folder_or_the_error_says_where_to_put_them(fit, tmp_path):
    with pytest.raises(TraindockError, match=r"resnet18\.a1_in1k/model\.safetensors does not exist"):
        find_weights(BACKBONES["resnet18"], tmp_path)
    (tmp_path / "resnet18.a1_in1k").mkdir()
    (tmp_path / "resnet18.a1_in1k/model.safetensors").symlink_to(pretrained("resnet50"))
    with pytest.raises(TraindockError, match="does not hold this backbone's weights"):
        fit(run={"weights": find_weights(BACKBONES["resnet18"], tmp_path)})


@pytest.mark.extended
@pytest.mark.parametrize("name", SMALL_NETWORKS)
def test_a_network_from_scratch_learns_and_can_be_continued(fit, name):
    first = fit(model=name, image_size=32, epochs=25, augmentation="none")
    assert first.metrics.epochs[-1].train_loss < 0.6 * first.metrics.epochs[0].train_loss
    backbone = BACKBONES[name]
    assert (
        sum(t.numel() for key, t in first.weights.items() if re.search(r"^(?!fc).*(weight|bias)$", key))
        == backbone.structure.parameters
    )
    start = {"backbone": backbone, "weights": first.folder / "model.safetensors", "weights_classes": SHAPES}
    child = fit(strategy="head", image_size=32, epochs=1, learning_rate=1e-8, run=start)
    assert child.metrics.evaluation.loss == pytest.approx(first.metrics.evaluation.loss, abs=5e-3)


@pytest.mark.parametrize(("option", "usual", "other"), [("weight_decay", 0.01, 0), ("label_smoothing", 0.1, 0)])
def test_regularisation_is_used_as_it_is_given(fit, option, usual, other):
    default, same, changed = (
        fit(model="lenet5", image_size=None, epochs=1, finish=False, **{option: one}) for one in (None, usual, other)
    )
    assert (getattr(default.plan, option), getattr(changed.plan, option)) == (usual, other)
    assert default.digest == same.digest != changed.digest
