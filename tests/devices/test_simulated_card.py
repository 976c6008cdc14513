"""The simulated card changes torch for a whole process, so each of these tests starts its own."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from traindock_jobs.datasets.stored import StoredDataset

pytestmark = pytest.mark.extended


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.timeout(900)
def test_it_passes_the_conformance_suite(tmp_path):
    """Its arithmetic is the CPU's, on which the long training on MNIST runs already."""
    options = "--device=simulated:0", "-k", "not mnist", f"--basetemp={tmp_path}", "--tb=short"
    python("-m", "pytest", "tests/conformance", *options)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_no_member_of_a_team_leaves_before_its_card_has_sent_what_the_leader_needs(tmp_path, stored_shapes):
    python("-m", "tests.devices.simulated_team", tmp_path, stored_shapes)
    results = json.loads((tmp_path / "results.json").read_text())
    with StoredDataset(stored_shapes) as dataset:
        images = len(dataset.split("train"))
    audited = {name: one if isinstance(one, str) else len(one["margins"]) for name, one in results.items()}
    assert audited == {"pause": 20, "peer_stopped": 20, "last_step": images, "many_checkpoints": images}
    assert (results["pause"]["step"], results["peer_stopped"]) == (2, results["pause"])
    assert results["many_checkpoints"]["margins"] == pytest.approx(results["last_step"]["margins"], abs=1e-5)
