import csv
import os
import subprocess
import sys

import pytest

from harness.cluster import KEY

pytestmark = [pytest.mark.extended, pytest.mark.xdist_group("system")]


def run(module, *arguments, env):
    return subprocess.run(
        [sys.executable, "-m", module, *arguments], env=os.environ | env, capture_output=True, text=True
    )


def test_compare_prints_a_row_for_each_precision(cluster, shapes_id):
    options = ["--model", "resnet18", "--steps", "4", "--batch-size", "4", "--image-size", "32", "--strategy", "head"]
    options += ["--precisions", "fp32,bf16", "--format", "csv", "--baseline", "2", "--evaluation-images", "5"]
    done = run(
        "traindock", "compare", shapes_id, *options, env={"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY}
    )
    fp32, bf16 = csv.DictReader(done.stdout.splitlines())
    assert (fp32["precision"], bf16["speedup"], bf16["loss_departs"]) == ("fp32", "1.0", "false")
    assert fp32["final_loss"] != bf16["final_loss"]
    job = cluster.client.jobs.get(next(cluster.client.comparisons.list()).rows[1].job)
    assert (job.environment.precision, job.plan["cache_features"].value, job.result.images) == ("bf16", False, 5)


@pytest.mark.parametrize(
    ("options", "mend"),
    [(["--device", "directml"], "--runtime directml"), (["--runtime", "mindspore"], ".[mindspore]")],
)
def test_a_worker_refuses_to_start_without_what_it_needs_and_says_how_to_get_it(cluster, options, mend):
    done = run("traindock_jobs.worker", *options, env=cluster.env())
    assert (done.returncode, mend in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_the_doctor_tests_what_is_here_and_names_the_rest():
    done = run("traindock_jobs.worker", "doctor", env={})
    assert done.returncode == 0
    for words in ("works   cpu with torch", "whl/xpu", "absent  runtime ipex", "./run worker --runtime directml"):
        assert words in done.stdout
