"""The manual's examples, run as they are written, but on a free port and a temporary data folder."""

import pytest

from harness.manual import example, examples

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def test_the_readmes_first_commands(newcomer):
    *commands, last = example("README.md", "sh", "./run train").splitlines()
    assert last.startswith("./run up ")  # which the other tests run
    told = newcomer.shell("\n".join([*commands, example("README.md", "sh", "./run compare")]))
    assert "Done: top-1" in told
    assert "fastest" in told
    assert (newcomer.folder / "out/model.safetensors").exists()
    assert newcomer.python(example("docs/training.md", "python", "timm.create_model")) == "circle\n"


def test_the_readmes_curl_and_python(served):
    served.shell(example("README.md", "sh", "curl"))
    assert (served.folder / "model.onnx").stat().st_size > 10e6
    assert 0.8 < float(served.python(example("README.md", "python", "Client"))) <= 1
    assert (served.folder / "out/model.onnx").exists()


def test_the_api_page(served):
    told = served.shell("\n".join(examples("docs/api.md", "sh")))
    assert "event: end" in told
    assert '"label":"circle"' in told
    assert (served.folder / "model.safetensors").stat().st_size > 10e6


def test_the_sdk_page(served):
    told = served.python("\n".join(examples("docs/sdk.md", "python")))
    for expected in ("['circle', 'cross', 'stripes']", "epoch 3", "circle", "invalid_request", "fastest"):
        assert expected in told
    assert (served.folder / "out/config.json").exists()
