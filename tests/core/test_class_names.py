"""One rule says when two spellings name the same class."""

import json
import shutil
import subprocess
from importlib.resources import files

import pytest

from traindock.cli import folder_scores
from traindock_core.class_names import ClassNames, match_classes, normalize_name

SPELLINGS = [  # each row is one name, and no two rows are
    ["sea lion", "Sea_Lion", "sea-lion", " SEA \t lion_", "sea\u00a0lion", "sea\u200b lion", "ｓｅａ ｌｉｏｎ"],
    ["sealion"],
    ["7", "007", "7.0", "７"],
    ["0", "000", "0.0"],
    ["-7", "-07", "-7.0"],
    ["7.5"],
    ["70"],
    ["a"],
    ["A-"],
    ["A+"],
    ["tilt 10", "tilt-10"],
    ["tilt -10", "tilt_-10"],
    ["café", "CAFE\u0301"],
    ["cafe"],
    ["straße", "STRASSE", "STRAẞE"],
    ["οδός", "ΟΔΌΣ"],
    ["kır"],
    ["kir", "KIR"],
]
NAMES = [name for row in SPELLINGS for name in row]


def test_spellings_of_one_name_are_alike_and_no_others():
    classes = ClassNames(NAMES)
    assert [classes.like(row[0]) for row in SPELLINGS] == list(map(sorted, SPELLINGS))


def test_a_name_means_the_class_that_is_spelled_so_or_the_only_one_like_it():
    classes = ClassNames(["a-b", "a b", "Cat"])
    assert list(map(classes.find, ["a-b", "a b", "A_B", "cat", "dog"])) == ["a-b", "a b", None, "Cat", None]


@pytest.mark.parametrize(
    ("wanted", "offered", "positions"),
    [
        (["Cat", "a-b", "x"], ["a_b", "cat"], [1, 0, -1]),
        (["a", "a", "B", "B"], ["a", "b"], [0, 0, 1, 1]),
        (["A", "a"], ["a"], [-1, 0]),
        (["a-b", "a_b"], ["a b"], [-1, -1]),
        (["a b"], ["a-b", "a_b"], [-1]),
    ],
)
def test_two_classes_are_never_matched_with_one(wanted, offered, positions):
    assert match_classes(wanted, offered) == positions


def test_the_command_line_has_the_same_rule():
    assert list(map(folder_scores.normalize_name, NAMES)) == list(map(normalize_name, NAMES))


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_dashboard_has_the_same_rule():
    module = (files("traindock_service.dashboard") / "static/js/lib/labels.js").read_text()
    script = f"{module}\nconsole.log(JSON.stringify({json.dumps(NAMES)}.map(normalizeName)));"
    printed = subprocess.run(["node", "--input-type=module"], input=script.encode(), capture_output=True, check=True)
    assert json.loads(printed.stdout) == list(map(normalize_name, NAMES))
