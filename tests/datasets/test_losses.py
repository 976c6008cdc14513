"""A dataset that would lose more than a small share of its images is refused."""

import re

import pytest

from tests.datasets.made import files, refusal
from tests.ingesting import ingest


def listed(present, missing=0, damaged=0):
    rows = (f"{n}.jpg,{'xy'[n % 2]}" for n in range(present + missing + damaged))
    archive = files(
        " ".join(f"{n}.jpg" for n in range(present + damaged)), {"l.csv": " / ".join(["file,label", *rows])}
    )
    return archive | {f"{n}.jpg": archive[f"{n}.jpg"][:300] for n in range(damaged)}


@pytest.mark.parametrize(
    ("counts", "words"),
    [((20, 980, 0), "980 of 1,000"), ((10, 0, 90), "90 of 100"), ((94, 3, 3), "6 of 100"), ((6, 4, 0), "4 of 10")],
)
def test_it_is_refused_and_the_option_in_the_message_accepts_the_loss(tmp_path, counts, words):
    error = refusal(tmp_path, listed(*counts))
    assert (error.code, words in error.message) == ("too_much_lost", True)
    share = float(re.search(r"`max_loss` to ([\d.]*\d)", error.message)[1])
    assert ingest(tmp_path, listed(*counts), max_loss=share).contents.images == counts[0]


@pytest.mark.parametrize("counts", [(190, 5, 5), (12, 1, 1)])
def test_a_small_share_or_a_few_files_only_give_a_warning(tmp_path, counts):
    assert ingest(tmp_path, listed(*counts)).warnings == {"unreadable_image": counts[2], "missing_file": counts[1]}


def test_a_class_whose_files_are_all_missing_is_named(tmp_path):
    archive = listed(40)
    found = ingest(tmp_path, archive | {"l.csv": archive["l.csv"] + b"\n40.jpg,rare\n41.jpg,rare"})
    assert (found.warnings, found.examples("empty_class")) == ({"missing_file": 2, "empty_class": 1}, ("rare",))
