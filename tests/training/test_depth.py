import pytest

from traindock_core.planning.planner import awaits_probe
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.training import depth

pytestmark = pytest.mark.extended


@pytest.mark.parametrize(("scores", "skips", "rate"), [((0.89, 0.9), True, 0.01), ((0.87, 0.9), False, 0.003)])
def test_the_probe_decides_and_the_job_is_then_the_one_that_asked_for_that(
    fit, tmp_path, monkeypatch, scores, skips, rate
):
    seen, answers = [], iter(scores)
    monkeypatch.setattr(depth, "leave_one_out_score", lambda features, *_: seen.append(features) or next(answers))
    options = {"model": "resnet50", "image_size": 32, "epochs": 1, "finish": False}
    options["cache"] = DiskCache(tmp_path / "shared", 10**9)
    probed = fit(**options)
    assert [one.shape for one in seen] == [(54, 2048)] * 2
    assert (seen[0] != seen[1]).any()
    before, after = probed.plans
    assert (awaits_probe(before), awaits_probe(after)) == (True, False)
    assert (
        f"{scores[0]:.1%} without layer4.1 and layer4.2, and {scores[1]:.1%} with" in after["skip_last_blocks"].reason
    )
    assert (probed.plan.skip_last_blocks, probed.plan.learning_rate) == (skips, rate)
    # Neither of these probes again, or it would run out of answers.
    assert fit(**options, skip_last_blocks=skips).digest == probed.digest
    assert fit(**options, run={"earlier_plan": after}).plan == probed.plan


def test_an_attempt_that_ended_before_its_probe_leaves_it_to_the_next(fit, tmp_path):
    options = {"model": "resnet50", "image_size": 32, "epochs": 1, "finish": False}
    options["cache"] = DiskCache(tmp_path / "shared", 10**9)
    before, after = fit(**options).plans
    assert before != after == fit(**options, run={"earlier_plan": before}).plans[-1]


def test_cropped_features_learn(fit):
    trained = fit(model="resnet50", image_size=160, epochs=3, batch_size=16, skip_last_blocks=True)
    assert trained.plan.feature_crop == 0.8
    assert "cropped images keep every class" in trained.plans[-1]["feature_crop"].reason
    assert trained.metrics.evaluation.top1 >= 0.9
    assert trained.metrics.agreement.largest_difference < 1e-3
