"""A card that torch cannot use is never passed over in silence."""

import subprocess
import sys

import pytest

from harness.embedded import EmbeddedStack
from tests.devices.stand_ins import nvidia_smi


@pytest.mark.extended
def test_up_and_train_say_that_a_card_is_unused(monkeypatch, tmp_path, shapes):
    monkeypatch.setenv("TRAINDOCK_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")  # for a machine that has a real card
    nvidia_smi(monkeypatch, tmp_path, 570, "NVIDIA GeForce RTX 5090, 12.0")
    options = ["--model", "lenet5", "--image-size", "32", "--epochs", "1", "--out", tmp_path / "out"]
    with EmbeddedStack(tmp_path / "data") as stack:
        done = subprocess.run(
            [sys.executable, "-m", "traindock", "train", shapes, *options], capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        for output in (stack.log.read_text(), done.stderr):
            assert output.count("Warning: A card is present but unused (NVIDIA GeForce RTX 5090).") == 1
            assert "driver 580 or later" in output
