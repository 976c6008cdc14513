"""From an inbox to a dataset: who labelled what, what may score a model, and where the bytes lie."""

from io import BytesIO

import pytest
from PIL import Image

from harness.pictures import COLOURS, shape, shape_files, spot_labels, spots
from tests.ingesting import ingest
from traindock.errors import TraindockError
from traindock_core.entities import Dataset
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.evaluation.cautions import inbox_labels
from traindock_jobs.handlers.evaluate import split_named


def rows(dataset):
    return {one.name: (one.label, one.split, one.labelled_by) for one in dataset.images()}


def test_a_commit_takes_peoples_labels_and_each_image_is_stored_once(desk, first_labels, photos):
    desk.label(first_labels, skip=["red-19.png"])
    dataset = desk.commit()
    assert {name: row[0] for name, row in rows(dataset).items()} == first_labels
    assert (dataset.name, dataset.splits.to_dict(), dataset.model_labelled) == (
        "spots",
        {"train": 12, "validation": 3},
        0,
    )
    assert (desk.get()["dataset"], desk.get()["uncommitted"]) == (dataset.id, 0)
    assert {desk.library.copies(content) for content in photos.values()} == {1}
    image = desk.images()["red-00.png"]
    assert image["committed"]
    assert desk.api.get(f"{desk.url}/images/{image['id']}/file").data == photos["red-00.png"]
    assert desk.api.post(f"{desk.url}/commit").json["code"] == "nothing_to_commit"


def test_suggestions_are_marked_and_only_trained_on_until_a_person_confirms_them(desk, first_labels):
    desk.label(first_labels, skip=["red-19.png"])
    dataset = desk.commit(accept_suggestions=True)
    found = rows(dataset)
    suggested = {name: row for name, row in found.items() if name not in first_labels}
    assert "red-19.png" not in found
    assert len(suggested) == dataset.model_labelled > 30
    assert all(row == (name.partition("-")[0], "train", "model") for name, row in suggested.items())
    assert sum(row[1] == "validation" for row in found.values()) == 3

    confirmed = list(suggested)[::2][:20]
    desk.label({name: suggested[name][0] for name in confirmed})
    later = desk.commit()
    after = rows(later)
    assert later.parent == dataset.id
    assert {after[name][::2] for name in confirmed} == {(suggested[name][0], "person") for name in confirmed}
    assert all(after[name] == found[name] for name in first_labels)
    assert {row[1] for row in after.values() if row[2] == "model"} == {"train"}
    assert later.splits["validation"] in (6, 7, 8)  # a fifth of the people's 35

    # The inbox takes a correction over, and does not undo it.
    other = next(name for name, row in after.items() if row[2] == "model" and row[0] != "lime")
    corrected = desk.library.update(later, labels={other: "lime", "red-00.png": "lime"})
    assert rows(corrected)[other][::2] == ("lime", "person")
    assert desk.get()["uncommitted"] == 0
    assert [desk.images()[name]["label"] for name in (other, "red-00.png")] == ["lime", "lime"]


def test_a_rename_that_is_deleted_is_undone_in_the_inbox(desk, first_labels):
    desk.label(first_labels)
    first = desk.commit()
    swapped = desk.library.update(first, rename_classes={"red": "blue", "blue": "red"})
    assert desk.get()["dataset"] == swapped.id
    desk.label({"red-10.png": "blue"})
    desk.library.delete(swapped)
    found = rows(desk.commit())
    assert {name: row[0] for name, row in found.items()} == first_labels | {"red-10.png": "red"}


def test_a_label_does_not_change_a_datasets_task(desk, first_labels):
    desk.label(first_labels)
    desk.commit()
    assert desk.label({"red-10.png": ["red", "blue"]}, 422)["code"] == "multi_label"


def test_a_held_out_label_does_not_teach_the_accepted_suggestions(desk, first_labels, monkeypatch):
    from traindock_service.inboxes import committing

    made, real = [], committing.Suggestions
    monkeypatch.setattr(committing, "Suggestions", lambda *parts: made.append(real(*parts)) or made[-1])
    desk.label(first_labels)
    found = rows(desk.commit(accept_suggestions=True))
    taught = {made[0].heap.images[at].name for at in made[0].taught}
    assert taught == {name for name in first_labels if found[name][1] == "train"}


def test_a_copy_of_a_validation_image_is_not_trained_on(new_desk):
    def halved(content):
        Image.open(BytesIO(content)).reduce(2).save(file := BytesIO(), "JPEG", quality=90)
        return file.getvalue()

    files = {f"{kind}{n}.png": shape(kind, n, (200, 160)) for kind in ("circle", "cross") for n in range(5)}
    desk = new_desk().fill(files | {f"small {name}": halved(content) for name, content in files.items()})
    desk.label({name: name[:-5] for name in files})
    dataset = desk.commit(accept_suggestions=True)
    found = rows(dataset)
    held_out = [name for name in found if found[name][1] == "validation"]
    assert held_out
    assert not {f"small {name}" for name in held_out} & found.keys()
    assert dataset.model_labelled
    assert "suggestion_left_out" in [one.code for one in dataset.warnings]


def test_folders_and_odd_names_say_nothing_to_the_dataset(new_desk, photos):
    names = ["test/cat/=1.png", "train/dog/1.10", "masks/a_mask.png", "masks/a.png", 'val/é; "x".png', "007"]
    labels = dict(zip(names, ["1.10", "1.10", "1.10", "a;b", "a;b", "a;b"], strict=True))
    desk = new_desk().fill(dict(zip(names, list(photos.values())[::10], strict=True)))
    desk.label(labels)
    dataset = desk.commit()
    assert {name: row[0] for name, row in rows(dataset).items()} == labels
    assert "test" not in dataset.splits.to_dict()
    desk.fill({"test/b.png": photos["red-19.png"]}).label({"test/b.png": "1.10"})
    assert rows(desk.commit())["test/b.png"][:2] in [("1.10", "train"), ("1.10", "validation")]


def test_an_inbox_of_a_dataset_follows_its_changes_and_undoes_none(new_desk, library):
    first = library.upload(shape_files(10))
    more = shape_files(3, "new/")
    desk = new_desk(dataset=first.id).fill(more)
    assert (desk.get()["classes"], desk.get()["fixed_classes"]) == (["circle", "cross", "stripes"], True)
    desk.label({name: name.split("/")[1] for name in more if name.endswith(("0.png", "1.png"))})
    second = desk.commit()
    assert (second.parent, second.changes.added) == (first.id, 6)
    third = library.update(
        second,
        rename_classes={"circle": "disc"},
        labels={"new/circle/000.png": "stripes"},
        remove=["new/circle/001.png"],
    )
    desk.label({"new/circle/002.png": "circle"})
    assert (desk.get()["classes"], desk.get()["uncommitted"]) == (["disc", "cross", "stripes"], 1)
    assert desk.api.patch(desk.url, json={"rename_classes": {"cross": "x"}}).json["code"] == "class_in_dataset"
    fourth = desk.commit()
    assert (fourth.parent, fourth.classes) == (third.id, ["cross", "disc", "stripes"])
    assert {name: row[0] for name, row in rows(fourth).items()} == {
        name: row[0] for name, row in rows(third).items()
    } | {"new/circle/002.png": "disc"}


def test_an_inbox_does_not_follow_a_newer_version_on_another_branch(desk, library, first_labels):
    desk.label(first_labels)
    first = desk.commit()
    desk.label({"red-10.png": "red"})
    second = desk.commit()
    library.update(first, rename_classes={"red": "crimson"}, branch=True)
    desk.label({"red-11.png": "red"})
    third = desk.commit()
    assert (third.parent, third.classes) == (second.id, second.classes)
    assert {"red-10.png", "red-11.png"} <= rows(third).keys()


def test_deleting_the_dataset_loses_nothing_of_the_inbox(desk, first_labels, photos):
    desk.label(first_labels)
    first = desk.commit()
    desk.label({"red-10.png": "red"})
    second = desk.commit()
    for dataset, uncommitted in ((second, 1), (first, 16)):
        desk.library.delete(dataset)
        desk.tidy()
        assert desk.get()["uncommitted"] == uncommitted
        for name, image in desk.images(status="labelled").items():
            assert desk.api.get(f"{desk.url}/images/{image['id']}/file").data == photos[name]
            assert desk.library.copies(photos[name]) == 1
    assert len(rows(desk.commit())) == 16


def test_deleting_the_inbox_leaves_the_dataset_whole(desk, first_labels, photos):
    desk.label(first_labels)
    dataset = desk.commit()
    assert desk.api.delete(desk.url).status_code == 204
    desk.tidy()
    assert {name: row[2] for name, row in desk.library.rows(dataset).items()} == {
        one: photos[one] for one in first_labels
    }
    desk.library.delete(dataset)
    assert not any(map(desk.library.copies, photos.values()))


def test_one_commit_at_a_time_and_one_that_is_deleted_loses_nothing(desk, first_labels):
    desk.label(first_labels)
    key = {"Idempotency-Key": "once"}
    made = desk.api.post(f"{desk.url}/commit", headers=key).json["id"]
    assert desk.api.post(f"{desk.url}/commit", headers=key).json["id"] == made
    assert desk.api.post(f"{desk.url}/commit").json["code"] == "commit_in_progress"
    assert desk.api.delete(desk.url).json["code"] == "inbox_in_use"
    desk.backend.records.delete(Dataset, made)
    assert len(rows(desk.commit())) == 15


def test_a_label_that_changes_during_a_commit_is_in_the_next(desk, first_labels):
    desk.label(first_labels)
    made = desk.api.post(f"{desk.url}/commit").json["id"]
    desk.label({"red-00.png": "blue"})
    desk.library.ingested(desk.library.client.datasets.get(made))
    assert desk.get()["uncommitted"] == 1
    assert rows(desk.commit())["red-00.png"][0] == "blue"


def test_several_labels_are_committed(new_desk):
    truth = spot_labels(48)
    desk = new_desk(classes=list(COLOURS), multi_label=True).fill(
        {name: spots(own, name) for name, own in truth.items()}
    )
    desk.label(dict(list(truth.items())[:24]))
    dataset = desk.commit(accept_suggestions=True)
    assert (dataset.task, bool(dataset.model_labelled)) == ("multi_label", True)
    assert all(one.labels == truth[one.name] for one in dataset.images() if one.labelled_by != "model")


def test_a_download_keeps_who_labelled_and_scores_use_only_people(desk, first_labels, tmp_path):
    desk.label(first_labels)
    dataset = desk.commit(accept_suggestions=True)
    desk.library.client.datasets.download(dataset.id, folder := tmp_path / "download")
    files = {str(one.relative_to(folder)): one.read_bytes() for one in folder.rglob("*") if one.is_file()}
    assert rows(desk.library.upload(files)) == rows(dataset)

    files["labels.csv"] = files["labels.csv"].replace(b",person", b",person_hard")
    with StoredDataset(ingest(tmp_path, files).folder) as stored:
        assert [len(split_named(stored, name)) for name in ("all", "train", None)] == [15, 12, 3]
        assert [one.code for one in inbox_labels(stored.held_out())] == ["few_labels", "hard_labels"]
    with StoredDataset(ingest(tmp_path, shape_files(5)).folder) as stored:
        assert not list(inbox_labels(stored.held_out()))
    files["labels.csv"] = files["labels.csv"].replace(b",train,", b",test,")
    with pytest.raises(TraindockError, match="only be in the split train"):
        desk.library.upload(files)
