"""Added files are read with what was detected for the first version, where they alone would not tell."""

from tests.datasets.made import files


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
