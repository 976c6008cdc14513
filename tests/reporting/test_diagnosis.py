from dataclasses import replace

import pytest

from tests.training.test_budget import CPU, planned
from traindock_core.entities import Score
from traindock_core.entities.metrics import EpochMetrics, PhaseMetrics, Spread, StepTimes, Timing
from traindock_core.entities.spec import Choice
from traindock_jobs.reporting.diagnosis import RunSummary, diagnose

CARD = replace(CPU, kind="cuda", best_precision=Choice("bf16", "it has the units"))


def diagnosis(phases, *, waited=0, device=CPU, accuracies=(0.5, 0.9), of_peak=0.4, **plan):
    parts = dict.fromkeys(("step_ms", "copy_ms", "forward_ms", "backward_ms", "optimizer_ms", "images_per_second"))
    steady = StepTimes(steps=1, data_ms=Spread(0, 0, 1000 * waited), **parts)
    spent = [
        PhaseMetrics(name=name, seconds=seconds, peak_memory_bytes=0, images=0, batch_ms=None)
        for name, seconds in phases.items()
    ]
    same = {"train_loss": 0, "validation_loss": 0, "seconds": 0, "peak_memory_bytes": 0, "timing": steady}
    epochs = [
        EpochMetrics(epoch=n, validation_score=Score.of_share("top1", top1, "validation", 100), **same)
        for n, top1 in enumerate(accuracies, 1)
    ]
    timing = Timing(warm_up_steps=0, warm_up_ms=0, steady=steady, phases=spent)
    gflop = 1000 * of_peak * (phases["training"] - waited)
    return diagnose(
        RunSummary(
            plan=replace(planned(None), **{"image_size": 128} | plan),
            device=device,
            timing=timing,
            epochs=epochs,
            size_step=32,
            gflop=gflop,
            peak_tflops=1,
        )
    )


@pytest.mark.parametrize(
    ("evidence", "code"),
    [
        ({}, "nothing"),
        (
            {"waited": 70, "device": CARD, "precision": "bf16", "strategy": "full", "cache_features": False},
            "input_bound",
        ),
        ({"device": CARD}, "precision"),
        ({"device": CARD, "precision": "bf16", "of_peak": 0.05}, "batch_size"),
        ({"strategy": "head", "cache_features": False}, "cache_features"),
        ({"accuracies": (0.5, 0.9, 0.9, 0.89)}, "fewer_epochs"),
        ({"of_peak": 0.8}, "hardware"),
        ({"image_size": 224}, "image_size"),
    ],
)
def test_the_advice_follows_the_timings(evidence, code):
    found = diagnosis({"training": 100, "loading": 1}, **evidence)
    assert (found.advice.code, found.seconds) == (code, 101)
    assert found.share_of_peak == evidence.get("of_peak", 0.4)


def test_no_advice_is_given_that_would_save_under_a_second():
    assert diagnosis({"training": 3.6, "starting": 0.4}).advice.code == "nothing"


def test_a_real_run_is_diagnosed_and_tensorboard_reads_it(fit):
    trained = fit(strategy="top", epochs=2, image_size=32)
    found = trained.metrics.diagnosis
    assert found.seconds == pytest.approx(sum(phase.seconds for phase in trained.metrics.timing.phases), abs=0.02)
    assert {"frozen layers", "training steps"} <= {part.name for part in found.parts}
    reader = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")  # of the dev extra
    board = reader.EventAccumulator(str(trained.folder)).Reload()
    assert [one.value for one in board.Scalars("train/loss")] == pytest.approx(
        [float(s["loss"]) for s in trained.steps]
    )
    assert [(one.step, one.value) for one in board.Scalars("validation/top1")] == [
        (2 * one.epoch, pytest.approx(one.validation_top1)) for one in trained.metrics.epochs
    ]
