"""Added files are read with what was detected for the first version, where they alone would not tell."""

import pytest

from tests.datasets.made import files
from traindock import DatasetFailed


def table(header, cells, start):
    names = [f"{at}.jpg" for at in range(start, start + len(cells))]
    return files(" ".join(names), {"l.csv": " / ".join([header, *map(",".join, zip(names, cells, strict=True))])})


def added(library, first, second):
    return library.update(library.upload(first), add=second).classes


def test_the_column_of_labels_stays_the_same(library):
    first, second = table("file,animal", ["cat", "dog"] * 3, 0), table("file,animal,category", ["fox,wild"] * 2, 10)
    assert added(library, first, second) == ["cat", "dog", "fox"]


def test_the_separator_stays_the_same(library):
    first = table("file,label", ["cat", "dog", "fox", "cat dog", "cat fox", "dog fox"] * 2, 0)
    assert added(library, first, table("file,label", ["elk owl"] * 2, 20)) == ["cat", "dog", "elk", "fox", "owl"]


def test_a_guessed_encoding_stays_the_same(library):
    first, second = table("file,label", ["брак", "норма"] * 3, 0), table("file,label", ["её"] * 2, 10)
    for archive in (first, second):
        archive["l.csv"] = archive["l.csv"].decode().encode("cp1251")
    assert added(library, first, second) == ["брак", "её", "норма"]


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (table("file,breed", ["pug", "collie"] * 3, 0), table("file,label", ["dog"] * 2, 20), "the column 'breed'"),
        (
            table("file,label", ["0", "1"] * 3, 0) | {"classes.txt": b"cat\ndog"},
            table("file,label", ["0", "1"], 20),
            "classes.txt named",
        ),
        (table("file,label", ["1.1", "1.10"] * 3, 0), table("file,label", ["1.1"] * 2, 20), "writes '1.10'"),
        (table("file,label", ["a;b", "a", "b"] * 3, 0), table("file,label", ["a", "", ""], 20), "`blank_rows`"),
    ],
    ids=range(4),
)
def test_files_that_cannot_be_read_as_before_are_refused(library, first, second, words):
    with pytest.raises(DatasetFailed, match=words):
        added(library, first, second)


@pytest.mark.parametrize("label", ["nan", "1 0 1", '"{""a"": 1}"'])
def test_a_table_of_new_labels_makes_no_class_of_what_is_no_name(library, label):
    first = library.upload(table("file,label", ["cat", "dog"] * 3, 0))
    with pytest.raises(DatasetFailed, match="line 2 has the label"):
        library.update(first, table=f"file,label\n0.jpg,{label}")
