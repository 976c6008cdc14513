import pytest

from traindock_jobs.datasets.renames import translate

SWAP, MERGE = {"v2": {"a": "b", "b": "a"}}, {"v3": {"a": "b", "b": "b"}}


@pytest.mark.parametrize(
    ("classes", "source", "target", "names"),
    [
        ("abc", {}, SWAP, ["b", "a", "c"]),
        ("abc", SWAP, SWAP, ["a", "b", "c"]),
        ("abc", {}, SWAP | {"v4": {"b": "x"}}, ["x", "a", "c"]),
        ("axc", SWAP | {"v4": {"b": "x"}}, {}, ["b", "a", "c"]),
        ("abc", SWAP, {"v5": {"a": "x"}}, ["b", "x", "c"]),
        ("abc", {}, MERGE, ["b", "b", "c"]),
        ("bc", MERGE, {}, ["b", "c"]),
        ("cd", {"v6": {"a": "c", "b": "c", "c": "d"}}, {}, ["a + b", "c"]),
    ],
)
def test_classes_are_followed_forwards_backwards_and_across_branches(classes, source, target, names):
    assert translate(classes, source, target) == names
