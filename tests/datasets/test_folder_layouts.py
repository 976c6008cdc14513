import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.pictures import SHAPES, shape, shape_files
from tests.ingesting import ingest
from traindock_core.errors import Invalid

CLEAN = shape_files(3, "train/") | shape_files(1, "validation/") | shape_files(1, "test/")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("layouts")


@pytest.fixture(scope="module")
def clean_hash(root):
    return ingest(root, CLEAN).contents.content_hash


@given(
    wrappers=st.lists(st.sampled_from(["export", "data", "My Photos", "test", "train_v2"]), max_size=3),
    names=st.fixed_dictionaries(
        {
            "train": st.sampled_from(["train", "Training", "seg_train", "TRAIN", "Training Set"]),
            "validation": st.sampled_from(["valid", "Val", "dev", "val2017"]),
            "test": st.sampled_from(["test", "Testing", "test_set"]),
        }
    ),
    form=st.sampled_from(["{split}/{label}", "{split}/{split}/{label}", "{split}/{label}/images"]),
    separator=st.sampled_from("/\\"),
    extension=st.sampled_from([".png", ".JPG", ".Jpeg", ""]),
)
def test_an_ordinary_layout_gives_the_clean_ones_result(root, clean_hash, wrappers, names, form, separator, extension):
    files = {}
    for path, data in CLEAN.items():
        split, label, name = path.split("/")
        parts = [*wrappers, form.format(split=names[split], label=label), f"IMG_{name[:3]}{extension}"]
        files["/".join(parts).replace("/", separator)] = data
    found = ingest(root, files)
    assert (found.contents.content_hash, found.warnings) == (clean_hash, {})


def test_splits_may_lie_inside_the_classes(root, clean_hash):
    files = {"{1}/{0}/{2}".format(*path.split("/")): data for path, data in CLEAN.items()}
    assert ingest(root, files).contents.content_hash == clean_hash


def pictures_in(*folders):
    return {f"{folder}/{n}.png": shape("cross", (folder, n)) for folder in folders for n in range(3)}


@pytest.mark.parametrize(
    ("folders", "classes", "warnings"),
    [
        (["bus", "car", "train"], ("bus", "car", "train"), {}),
        (["beaker", "test tube", "train"], ("beaker", "test tube", "train"), {}),
        (["train/bus", "train/train"], ("bus", "train"), {}),
        (["train/a", "train/b", "test"], ("a", "b"), {"unlabelled": 3}),
        (["train/a", "train/b", "test/unknown"], ("a", "b"), {"unlabelled": 3}),
        (["train/a", "train/b", "val/images"], ("a", "b"), {"unlabelled": 3}),
        (["train/a", "train/b", "val/x", "test/x"], ("a", "b"), {"unlabelled": 6}),
        (["train/a", "train/b", "holdout/a"], ("a", "b"), {"outside_splits": 3}),
        (["train_set/a", "train_set/b", "test_set/a", "samples"], ("a", "b"), {"outside_splits": 3}),
        (["a/train", "a/test", "a/extra", "b/train", "b/test"], ("a", "b"), {"outside_splits": 3}),
        (["test/a", "test/b"], ("a", "b"), {"only_split": 1}),
        (["a/day", "a/night", "b"], ("a", "b"), {"nested_folders": 6}),
        (["train/Cat", "train/dog", "val/cat", "val/dog "], ("Cat", "dog"), {"merged_classes": 1}),
        (["train/a-b", "train/01", "val/a b", "val/1"], ("01", "a-b"), {"merged_classes": 2}),
        (["a-b", "a b"], ("a b", "a-b"), {"similar_classes": 1}),
        (["A", "a"], ("A", "a"), {"similar_classes": 1}),
        (["train/a", "train/b", "val/a", "val/c"], ("a", "b", "c"), {"class_not_in_train": 1}),
    ],
)
def test_folders_that_could_mislead(root, folders, classes, warnings):
    found = ingest(root, pictures_in(*folders))
    assert (found.contents.classes, found.warnings) == (classes, warnings)


@pytest.mark.parametrize(
    ("folders", "code"),
    [
        (["train", "test"], "no_labels"),
        (["train/steam", "train/diesel", "bus", "car"], "ambiguous_layout"),
        (["val/a", "test/b"], "no_training_split"),
        (["val/a", "val/b", "test/a", "test/b"], "no_training_split"),
    ],
)
def test_folders_that_cannot_be_read_safely(root, folders, code):
    with pytest.raises(Invalid) as caught:
        ingest(root, pictures_in(*folders))
    assert caught.value.code == code


def test_a_table_may_give_only_the_splits(root):
    files = pictures_in("a", "b")
    table = "file,split\n" + "".join(f"{name},{('train', 'val', 'test')[int(name[2])]}\n" for name in files)
    found = ingest(root, files | {"splits.csv": table.encode()})
    assert (found.contents.classes, found.names("test"), found.warnings) == (("a", "b"), ["a/2.png", "b/2.png"], {})


def test_a_credits_file_that_lists_the_images_is_not_a_label_file(root):
    files = shape_files(5)
    credits = "\n".join(f"{name} CC-BY by photographer {n}" for n, name in enumerate(files)).encode()
    found = ingest(root, files | {"LICENSE.txt": credits, "sources.txt": credits})
    assert (found.contents.layout, found.contents.classes) == ("folders", SHAPES)
