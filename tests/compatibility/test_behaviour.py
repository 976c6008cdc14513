"""Exit codes, response headers and webhook messages, against those that each release gave."""

import json
import re

import pytest

from harness.behaviour import differences, observe
from harness.manual import ROOT
from tests.compatibility.conftest import RELEASES


@pytest.fixture(scope="module")
def observed(tmp_path_factory):
    return observe(RELEASES[-1] / "data", tmp_path_factory.mktemp("behaviour"))


@pytest.mark.extended
def test_exit_codes_headers_and_webhooks_are_as_they_were(behaviour, downloads, observed):
    for name in downloads:  # test_stored_data.py compares these, on each release's own files
        del behaviour["headers"][name]
    assert differences(behaviour, observed) == []


def test_each_recorded_exit_code_is_documented(behaviour):
    documented = {int(code) for code in re.findall(r"^\| (\d+) \|", (ROOT / "docs/cli.md").read_text(), re.MULTILINE)}
    codes = {one["exit_code"] if isinstance(one, dict) else one for one in behaviour["exit_codes"].values()}
    assert {0, 1, 2, 3, 4, 5, 6, 130} <= codes <= documented


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("exit_codes > there is no such id", 1),
        ("headers > a range > status", 200),
        ("headers > a full queue > retry-after", "soon"),
        ("webhooks > job.succeeded > body > data > model", None),
        ("webhooks > job.succeeded > body > data > attempt", True),
        ("webhooks > job.failed > body > data", "<job id>"),
    ],
)
def test_the_comparison_sees_a_change_and_a_loss_but_allows_an_addition(behaviour, path, value):
    changed = node = json.loads(json.dumps(behaviour))
    *above, last = path.split(" > ")
    for name in above:
        node = node[name]
    node["added"] = 1
    assert differences(behaviour, changed) == []
    old, node[last] = node[last], value
    assert differences(behaviour, changed) == [f"{path} was {old!r}, and is {value!r}"]
    del node[last]
    assert differences(behaviour, changed) == [f"{path} is gone"]
