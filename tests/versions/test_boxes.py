"""Versions of a dataset with boxes, its download, and how the commands show it."""

import json
from unittest import mock

import pytest
from PIL import Image
from typer.testing import CliRunner

from tests.datasets.drawn import TRUTH, coco, in_pixels, photo, photos, shares, voc, yolo
from traindock import DatasetFailed, InvalidRequest
from traindock.cli import datasets as commands
from traindock.cli.sourcing import ready_dataset

NO, FOX = TRUTH["p0"]
MOVED, OWL = ("red fox", (26, 20, 45, 36)), ("owl", (1, 20, 9, 30))


def encoded(files):
    return {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}


def folder(truth=TRUTH):
    return encoded(photos(truth=truth) | coco(truth))


def given(*boxes, **flags):
    return [{"label": label, "box": shares(edges), **flags} for label, edges in boxes]


def boxes(dataset):
    return in_pixels({one.name.removeprefix("images/").removesuffix(".png"): one.boxes for one in dataset.images()})


def warned(dataset):
    return {one.code for one in dataset.warnings} - {"negative_images", "imbalanced", "class_not_in_validation"}


@pytest.fixture
def drawn(library):
    return library.upload(folder(), task="detection")


def test_boxes_are_replaced_renamed_and_counted(library, drawn):
    change = {"p0.png": given(("No", NO[1]), MOVED), "p1.png": [], "p5.png": given(OWL), "new.png": given(FOX)}
    second = library.update(drawn, add={"new.png": photo("new")}, boxes=change, remove=["p2.png"])
    wanted = TRUTH | {"p0": [NO, MOVED], "p1": [], "p5": [OWL], "new": [FOX]}
    assert boxes(second) == {name: own for name, own in wanted.items() if name != "p2"}
    changes = second.changes
    assert (changes.relabelled, changes.added_boxes, changes.removed_boxes, changes.new_classes) == (3, 3, 5, ["owl"])
    merged = library.update(second, rename_classes={"no": "owl", "red fox": "owl"})
    assert (merged.classes, merged.changes.relabelled) == (["owl"], 0)
    assert boxes(merged)["p0"] == [("owl", NO[1]), ("owl", MOVED[1])]
    library.delete(drawn, second, merged)
    assert not list((library.bucket / "datasets").rglob("*.*"))


def test_photos_are_added_in_another_format_or_as_negatives(library, drawn):
    more = {"q": [FOX]}
    files = encoded(photos(truth=more) | yolo(truth=more))
    with pytest.raises(DatasetFailed, match=r"data\.yaml"):
        library.update(drawn, add=files)
    second = library.update(drawn, add=files | {"classes.txt": b"no\nRed_Fox"})
    third = library.update(second, add={"r.png": photo("r")}, add_to="")
    fourth = library.update(third, add=encoded(photos(truth=["s"]) | voc({"s": []})))
    assert boxes(fourth) == TRUTH | more | {"r": [], "s": []}


def test_a_folder_that_is_given_again_changes_only_what_changed_in_it(library, drawn):
    second = library.update(drawn, boxes={"p1.png": given(FOX)}, remove=["p2.png"], rename_classes={"no": "yes"})
    third = library.update(second, add=folder(TRUTH | {"p0": [NO, MOVED]}))
    assert boxes(third) == boxes(second) | {"p0": [MOVED, ("yes", NO[1])]}
    assert warned(third) == {"kept_label", "kept_out", "former_class_name"}
    assert boxes(library.update(third, add=folder())) == boxes(second)
    assert len(boxes(library.update(third, add=folder(), known_images="overwrite"))["p1"]) == 2


def test_a_class_that_is_renamed_in_the_folder_undoes_no_correction(library, drawn):
    second = library.update(drawn, boxes={"p0.png": given(NO, MOVED)})
    renamed = {name: [(label.replace("no", "a"), edges) for label, edges in own] for name, own in TRUTH.items()}
    assert boxes(library.update(second, add=folder(renamed))) == renamed | {"p0": [("a", NO[1]), MOVED]}


def test_a_change_to_an_earlier_version_keeps_the_later_boxes(library, drawn):
    library.update(drawn, boxes={"p0.png": given(NO, MOVED, OWL), "p1.png": []}, rename_classes={"no": "yes"})
    mine = ("red fox", (24, 20, 45, 36))
    third = library.update(drawn, boxes={"p0.png": given(NO, mine), "p1.png": given(*TRUTH["p1"])}, latest=True)
    assert (boxes(third)["p0"], boxes(third)["p1"]) == ([OWL, mine, ("yes", NO[1])], [])
    assert warned(third) == {"redrawn_twice"}


def test_nothing_loses_boxes_or_gives_a_class_without_one(library, drawn):
    for change, words in (
        ({"labels": {"p5.png": "no"}}, "no box"),
        ({"labels": {"p0.png": "no"}}, "would delete its boxes"),
        ({"add": {"q.png": photo("q")}, "labels": {"q.png": "no"}}, "no box"),
        ({"add": {"no/q.png": photo("q")}}, "No readable image has a usable box"),
        ({"add": folder({"q": [FOX]}), "add_to": []}, "gives images/q.png a box"),
        ({"boxes": {"gone.png": []}}, "no image here"),
    ):
        with pytest.raises(DatasetFailed, match=words):
            library.update(drawn, **change)
    for change, words in (
        ({"add": {"q.png": photo("q")}, "add_to": "no"}, "needs a box"),
        ({"options": {"task": "multi_label"}}, "lose its boxes"),
        ({"boxes": {"p0.png": [{"label": "no", "box": [0.5, 0, 0.2, 1]}]}}, "less than right"),
    ):
        with pytest.raises(InvalidRequest, match=words):
            library.update(drawn, **change)


def test_a_dataset_becomes_one_of_boxes_once_every_label_has_them(library):
    whole = library.upload(folder(), task="multi_label")
    every = {f"{name}.png": given(*own) for name, own in TRUTH.items()}
    with pytest.raises(InvalidRequest, match="has no boxes"):
        library.update(whole, boxes=every)
    with pytest.raises(DatasetFailed, match="no box"):
        library.update(whole, boxes={"p0.png": every["p0.png"]}, options={"task": "detection"})
    assert boxes(library.update(whole, add=folder(), options={"task": "detection"})) == TRUTH


def test_a_download_is_coco_and_uploads_as_the_same_dataset(library, drawn, tmp_path):
    odd = [{"label": "no", "box": [1 / 3, 1 / 7, 0.3334, 0.143], "crowd": True}, *given(FOX, difficult=True)]
    second = library.update(drawn, add={"what?.png": photo("q", 6)}, boxes={"what?.png": odd})
    path = library.client.datasets.download(second.id, tmp_path / "out")
    document = json.loads(path.read_text())
    images = {one["file_name"]: one for one in document["images"]}
    assert (images["what_.png"]["width"], images["what_.png"]["height"]) == (40, 50)
    first = [one["bbox"] for one in document["annotations"] if one["image_id"] == images["images/p0.png"]["id"]]
    assert first == [[0, 2, 20, 10], [25, 20, 20, 16]]
    again = library.ingested(library.client.datasets.upload(path.parent))
    assert (again.task, library.content_hash(again)) == ("detection", library.content_hash(second))
    assert list(again.images()) == list(second.images())
    third = library.update(second, boxes={"p0.png": given(MOVED)})
    assert boxes(library.ingested(library.client.datasets.update(third.id, add=path.parent))) == boxes(third)


def test_the_commands_draw_boxes_and_name_the_choice(library, drawn, tmp_path, capsys):
    with mock.patch.object(commands, "Client", return_value=library.client):
        shown = CliRunner().invoke(commands.app, ["report", drawn.id, "--sheet", str(tmp_path / "s.png")])
    assert "8 to train on, up to 2 an image" in shown.output
    with Image.open(tmp_path / "s.png") as sheet:
        assert {(255, 214, 10), (76, 201, 240)} <= {colour for count, colour in sheet.getcolors(1 << 24) if count > 999}
    for dataset, is_asked in ((drawn, False), (library.upload(folder()), True)):
        ready_dataset(library.client, dataset.id, None, {})
        assert (f"train {dataset.id} --task" in capsys.readouterr().err) == is_asked
