import pytest

from harness.pictures import spot_files, spot_labels, spots
from traindock import DatasetFailed, InvalidRequest

LABELS = spot_labels(24)


@pytest.fixture
def tagged(library):
    return library.upload(spot_files(LABELS))


def labels(dataset, **wanted):
    return {one.name: one.labels for one in dataset.images(**wanted)}


def test_images_are_listed_by_any_of_their_labels(tagged):
    assert (tagged.multi_label, labels(tagged)) == (True, LABELS)
    assert labels(tagged, label="red") == {name: own for name, own in LABELS.items() if "red" in own}
    assert labels(tagged, unlabelled=True) == {"000.png": [], "008.png": [], "016.png": []}
    assert [one.label for one in tagged.images(names=["000.png", "005.png"])] == ["", "blue;red"]
    assert {label for own in labels(tagged, per_class=1).values() for label in own} == set(tagged.classes)


@pytest.mark.parametrize(
    "change",
    [
        {"labels": {"000.png": ["red", "Blue"], "001.png": [], "002.png": "red"}},
        {"labels": {"000.png": "blue;red", "001.png": "", "002.png": ["red"]}},
        {"table": "file,label\n000.png,blue;red\n001.png,\n002.png,red"},
        {"table": 'file;labels\r\n000.png;"red, blue"\r\n001.png\r\n002.png;red'},
        {"table": "file,label\n000.png,red\n000.png,blue\n001.png,\n002.png,red"},
        {"table": "file,label,new_label\n000.png,,blue red\n001.png,blue,[]\n002.png,lime,red\n003.png,blue;lime,"},
    ],
    ids=range(6),
)
def test_new_labels_take_the_place_of_all_the_old_ones(library, tagged, change):
    second = library.update(tagged, **change)
    assert labels(second) == LABELS | {"000.png": ["blue", "red"], "001.png": [], "002.png": ["red"]}
    assert (second.changes.relabelled, second.classes) == (3, tagged.classes)
    assert {name: row[1:] for name, row in library.rows(second).items()} == {
        name: row[1:] for name, row in library.rows(tagged).items()
    }


def test_merged_labels_are_one_on_an_image_that_had_both(library, tagged):
    second = library.update(tagged, rename_classes={"lime": "blue"})
    assert (labels(second)["007.png"], second.changes.relabelled) == (["blue", "red"], 0)


def test_images_are_added_by_a_table_by_folders_or_by_the_request(library, tagged):
    second = library.update(tagged, add=spot_files({"a.png": ["red"], "b.png": []}))
    new, old = spots(["red", "gold"], "c"), spots(["blue"], "001.png")
    third = library.update(
        second, add={"red/c.png": new, "gold/c.png": new, "red/old.png": old, "no_label/d.png": spots([], "d")}
    )
    fourth = library.update(
        third, add={"e.png": spots([], "e"), "f.png": spots([], "f")}, table="file,label\ne.png,blue;red\nf.png,"
    )
    added = {
        "a.png": ["red"],
        "b.png": [],
        "gold/c.png": ["gold", "red"],
        "no_label/d.png": [],
        "e.png": ["blue", "red"],
        "f.png": [],
    }
    assert labels(fourth) == LABELS | added | {"001.png": ["blue", "red"]}


def test_a_download_uploads_as_the_same_dataset_whatever_the_names(library, tagged, tmp_path):
    odd = library.update(tagged, rename_classes={"blue": "=a;b", "lime": "sea green, light"})
    one_each = library.update(tagged, labels={name: own[:1] for name, own in LABELS.items()})
    for dataset in (tagged, odd, one_each):
        folder = library.client.datasets.download(dataset.id, tmp_path / dataset.id).parent
        again = library.ingested(library.client.datasets.upload(folder))
        assert (again.multi_label, library.content_hash(again)) == (True, library.content_hash(dataset))


def test_a_dataset_changes_its_kind_only_when_told_to(library, first, tagged):
    both = {"cross/000.png": ["cross", "circle"]}
    with pytest.raises(InvalidRequest, match="multi_label"):
        library.update(first, labels=both)
    for change in ({"table": "file,label\ncross/000.png,cross;circle"}, {"add": spot_files(LABELS)}):
        with pytest.raises(DatasetFailed, match="multi_label"):
            library.update(first, **change)
    with pytest.raises(DatasetFailed, match="would have 0 labels"):
        library.update(tagged, options={"multi_label": False})
    several = library.update(first, labels=both, options={"multi_label": True})
    assert (several.multi_label, labels(several)["cross/000.png"]) == (True, ["circle", "cross"])
    back = library.update(several, labels={"cross/000.png": "cross"}, options={"multi_label": False})
    assert (back.multi_label, library.content_hash(back)) == (False, library.content_hash(first))


def test_nothing_is_left_of_deleted_versions(library, tagged):
    second = library.update(tagged, remove=["003.png"])
    library.delete(tagged)
    assert labels(second) == {name: own for name, own in LABELS.items() if name != "003.png"}
    library.delete(second)
    assert not list((library.bucket / "datasets").rglob("*.*"))
