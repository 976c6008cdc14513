"""The options `label_pattern`, `exclude` and `group_column`, and classes in files' names."""

import pytest

from tests.datasets.made import FLAT, IN_CLASSES, PETS, UNSPLIT, files, read, refusal
from tests.ingesting import ingest
from traindock_core.path_patterns import PathPattern, check_label_pattern, literal

TWO_LEVELS = " ".join(
    f"set/{split}/{kind}/{n}.jpg"
    for split in ("train", "val")
    for kind in ("apple/healthy", "apple/scab", "pear/healthy")
    for n in range(2)
)


@pytest.mark.parametrize(
    ("pattern", "path", "fields"),
    [
        ("{split}/{label}.*.jpg", "x/Train/cat.12.JPG", {"split": "Train", "label": "cat"}),
        ("{label}_*.jpg", "images/shiba_inu_3.jpg", {"label": "shiba_inu"}),
        ("{label}/{label}/*", "a/b/c/1.png", {"label": "b/c"}),
        ("/{label}/**", "a/b/c/1.png", {"label": "a"}),
        ("data\\{label}\\**\\{group}-?.png", "data/a/b/c/p-1.png", {"label": "a", "group": "p"}),
        ("{label} (*).png", "benign (1).png", {"label": "benign"}),
        ("{label}_[0-9].png", "cat_x.png", None),
    ],
)
def test_a_pattern_matches_the_end_of_a_path(pattern, path, fields):
    assert PathPattern(pattern, with_fields=True).fields(path) == fields


@pytest.mark.parametrize("name", ["a[1]", "a,b", "what?", "*", "{x}", "[!", "[z-a]"])
def test_any_name_can_be_written_as_a_glob(name):
    glob = PathPattern(literal(f"top/{name}"), with_fields=False)
    assert (glob.matches(f"top/{name}/1.png"), glob.matches("top/other/1.png")) == (True, False)
    assert not PathPattern(name, with_fields=False).matches("") or name == "*"


@pytest.mark.parametrize(("pattern", "words"), [("*/*.jpg", "needs {label}"), ("{class}/*", "{class} is not a field")])
def test_a_pattern_that_cannot_work_says_why(pattern, words):
    with pytest.raises(ValueError, match=words):
        check_label_pattern(pattern)


@pytest.mark.parametrize("form", ["train/{}.{}.jpg", "{}_{}.jpg", "all/{}{}.jpg", "all/{} ({}).jpg"])
def test_a_plain_class_in_the_name_is_found(tmp_path, form):
    archive = {form.format(label, n): data for label in ("cat", "sea_lion") for n, data in enumerate(files(
        " ".join(f"{label}{n}" for n in range(3))).values())}  # fmt: skip
    found = ingest(tmp_path, archive)
    assert (found.contents.classes, found.warnings) == (("cat", "sea_lion"), {"labels_from_names": 1})


def test_cameras_are_not_classes_and_an_unmatched_table_is_not_guessed_around(tmp_path):
    assert refusal(tmp_path, files("IMG_1.jpg IMG_2.jpg DSC_1.jpg DSC_2.jpg")).code == "no_labels"
    error = refusal(tmp_path, files("east_1.jpg east_2.jpg west_1.jpg west_2.jpg", {"l.csv": "east1.jpg,cat"}))
    assert "The nearest file is east_1.jpg" in error.message


def test_a_class_that_is_less_plain_is_offered_as_a_pattern(tmp_path):
    error = refusal(tmp_path, files(" ".join(f"all/{n}f{n}_{label}.jpg" for n, label in enumerate(PETS.values()))))
    assert [(one.options, one.classes) for one in error.suggestions] == [
        ({"label_pattern": "*_{label}.*"}, ("cat", "dog"))
    ]


def test_two_levels_of_folders_are_asked_about_with_a_pattern_for_each_reading(tmp_path):
    error = refusal(tmp_path, files(TWO_LEVELS))
    assert {one.options["label_pattern"]: one.classes for one in error.suggestions} == {
        "{split}/{label}/{label}/*": ("apple/healthy", "apple/scab", "pear/healthy"),
        "{split}/{label}/*/*": ("apple", "pear"),
        "{split}/*/{label}/*": ("healthy", "scab"),
    }
    assert ingest(tmp_path, files(TWO_LEVELS), layout="folders").contents.classes == ("apple", "pear")


def test_a_pattern_with_no_split_keeps_the_folders_splits(tmp_path):
    assert ingest(tmp_path, files(TWO_LEVELS), label_pattern="{label}/*").contents.splits == {
        "train": 6,
        "validation": 6,
    }


def test_a_pattern_that_matches_nothing_is_shown_beside_a_path(tmp_path):
    assert "One is cat/a.jpg" in refusal(tmp_path, files(IN_CLASSES), label_pattern="{label}/*.png").message


def test_globs_leave_out_folders_and_files_and_one_that_matches_nothing_is_named(tmp_path):
    archive = files(f"{IN_CLASSES} old/x.jpg old/y.jpg cat/a_aug.jpg", {"wrong.csv": "a.jpg,fox"})
    found = ingest(tmp_path, archive, exclude="old/, *_AUG.jpg,*.csv,typo", strict=True)
    assert (read(found), found.warnings, found.examples("unmatched_glob")) == (
        UNSPLIT,
        {"unmatched_glob": 1},
        ("typo",),
    )


def test_a_listed_image_that_is_excluded_is_neither_missing_nor_replaced_by_its_namesake(tmp_path):
    table = " / ".join(f"img/{name}.jpg,{label}" for name, label in PETS.items()) + " / old/a.jpg,dog"
    found = ingest(tmp_path, files(f"{FLAT} old/a.jpg", {"l.csv": table}), exclude="old", strict=True)
    assert (read(found), found.warnings) == (UNSPLIT, {})


VISITS = [
    (f"{label}{patient}v{visit}", label, f"{label}{patient}")
    for label in "xy"
    for patient in range(5)
    for visit in range(3)
]
IN_TABLE = files(
    " ".join(f"img/{name}.jpg" for name, *_ in VISITS),
    {"m.csv": "image,kind,patient_id / " + " / ".join(map(",".join, VISITS))},
)
IN_FOLDERS = files(
    " ".join(f"{label}/{name}.jpg" for name, label, _ in VISITS),
    {"m.csv": "image,patient_id / " + " / ".join(f"{name},{patient}" for name, _, patient in VISITS)},
)
IN_PATHS = files(" ".join(f"{label}/{patient}/{name}.jpg" for name, label, patient in VISITS))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("archive", "options"),
    [
        (IN_TABLE, {"group_column": "Patient ID"}),
        (IN_FOLDERS, {"group_column": "patient_id"}),
        (IN_TABLE, {}),
        (IN_FOLDERS, {}),
        (IN_PATHS, {"label_pattern": "{label}/{group}/*"}),
    ],
    ids=["table", "folders", "table, unstated", "folders, unstated", "pattern"],
)
def test_a_made_split_keeps_each_group_whole(tmp_path, archive, options, seed):
    found = ingest(tmp_path, archive, split_seed=seed, **options)
    held = [name.rpartition("/")[2][:2] for name in found.names("validation")]
    assert (found.contents.classes, len(held), len(set(held)), found.warnings) == (("x", "y"), 6, 2, {})


def test_a_folder_for_each_patient_is_offered_as_a_group(tmp_path):
    assert refusal(tmp_path, IN_PATHS).suggestions[0].options == {"label_pattern": "{label}/{group}/*"}


def test_a_wrong_group_column_is_refused(tmp_path):
    error = refusal(tmp_path, IN_TABLE, label_column="kind", group_column="patient")
    assert "They have: image, kind, patient_id" in error.message


def test_a_given_split_that_divides_a_group_is_kept_with_a_warning(tmp_path):
    rows = (f"{name},{label},{patient},{'test' if name == 'x0v0' else 'train'}" for name, label, patient in VISITS)
    archive = IN_TABLE | files(texts={"m.csv": "image,label,patient,split / " + " / ".join(rows)})
    found = ingest(tmp_path, archive, group_column="patient")
    assert found.examples("group_in_two_splits") == (f"x0 (test, {found.rows()['img/x0v1.jpg'][0]})",)
