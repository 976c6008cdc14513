"""The dataset of each training, after any change to a project. The ingest is real, and there is no worker."""

from collections import Counter
from dataclasses import replace

import pytest

from harness.pictures import shape
from tests.custom_vision.projects import FIRST, Project
from tests.inboxes.test_filling import run
from tests.library import Library
from traindock_core.entities import Inbox, Job


def counts(dataset):
    return Counter((one.label, one.split) for one in dataset.images())


@pytest.fixture
def project(vision, backend, tmp_path):
    """Ten images of each of two tags, which have been trained on once."""
    project = Project(vision, Library(backend, tmp_path))
    vision.add(FIRST[:10], project.tags["circle"])
    vision.add(FIRST[10:], project.tags["cross"])
    project.first = project.train()
    return project


@pytest.mark.parametrize("labels", [["circle", "cross"], ["cross"]], ids=["all", "one-tag"])
@pytest.mark.parametrize("path", ["images", "images/tags"], ids=["deleted", "untagged"])
def test_a_project_that_loses_its_validation_images_gets_new_ones(project, vision, path, labels):
    gone = project.ids("validation", *labels)
    vision("DELETE", path, imageIds=",".join(gone), tagIds=",".join(project.tags.values()))
    dataset = project.train()
    found = counts(dataset)
    assert (dataset.parent, found.total()) == (project.first.id, 20 - 2 * len(labels))
    assert [(found[label, "train"], found[label, "validation"]) for label in labels] == [(6, 2)] * len(labels)


def test_a_tag_that_loses_its_training_images_is_split_anew(project, vision):
    vision.add([shape("cross", n) for n in range(10, 30)], project.tags["cross"])
    project.first = project.train()
    vision("DELETE", "images", imageIds=",".join(project.ids("train", "cross")))
    found = counts(dataset := project.train())
    assert (found["cross", "train"], found["cross", "validation"], found.total()) == (5, 1, 16)
    vision.add([shape("cross", "later")], project.tags["cross"])
    assert (project.train().parent, len(set(project.served()))) == (dataset.id, 17)


def test_an_image_that_is_tagged_again_comes_back_with_its_new_tag(project, vision):
    id = project.ids("train", "circle")[0]
    vision("DELETE", "images/tags", imageIds=id, tagIds=project.tags["circle"])
    assert counts(project.train()).total() == 19
    vision("POST", "images/tags", {"tags": [{"imageId": id, "tagId": project.tags["cross"]}]})
    assert [one.label for one in project.train().images() if one.name.startswith(id)] == ["cross"]
    assert (project.copies(FIRST), project.served()) == ({1}, sorted(FIRST))


def test_a_version_that_someone_else_has_made_neither_stops_a_training_nor_is_changed(project, vision):
    name = next(one.name for one in project.first.images() if one.split == "train")
    theirs = project.library.update(project.first, remove=[name])
    vision.add([shape("cross", "later")], project.tags["cross"])
    dataset = project.train()
    assert (dataset.parent, counts(dataset).total(), counts(theirs).total()) == (project.first.id, 21, 19)


def test_the_bucket_holds_each_image_once_and_none_is_lost_with_a_dataset(project, vision):
    later = [shape("cross", "later"), shape("circle", "untagged")]
    vision.add(later[:1], project.tags["cross"])
    vision.add([later[1], FIRST[0]])
    everything = sorted([*FIRST, *later])
    assert project.copies(everything) == {1}
    second = project.train()
    assert (project.copies(everything), project.served()) == ({1}, everything)
    assert vision.native("GET").json["uncommitted"] == 0
    for iteration in vision("GET", "iterations"):
        vision("DELETE", f"iterations/{iteration['id']}")
    assert (project.copies(everything), project.served()) == ({1}, everything)
    project.library.delete(second)
    assert (project.copies(everything), project.served()) == ({1}, everything)
    assert counts(project.train()).total() == 21
    vision("DELETE", f"/projects/{vision.project}")
    assert project.copies(everything) == {0}


def test_an_image_that_is_deleted_from_all_iterations_is_the_only_one_to_go(project, vision):
    vision.add([shape("cross", "later")], project.tags["cross"])
    project.train()
    (oldest,) = vision("GET", "images", orderBy="Oldest", take=1)
    vision("POST", "train", forceTrain="true")
    assert vision.refusal("DELETE", "images", imageIds=oldest["id"], allIterations="true")[0] == 409
    vision("DELETE", f"iterations/{vision('GET', 'iterations')[0]['id']}")
    assert vision("GET", "images/count") == 21
    vision("DELETE", "images", imageIds=oldest["id"], allIterations="true")
    assert (project.copies(FIRST[:1]), project.copies(FIRST[1:]), len(set(project.served()))) == ({0}, {1}, 20)
    project.train()
    vision("DELETE", "images", allImages="true", allIterations="true")
    assert project.copies(FIRST) == {0}


def test_a_label_from_the_inbox_reaches_the_next_training(project, vision):
    id = project.ids("train", "circle")[0]
    name = next(one.name for one in project.first.images() if one.name.startswith(id))
    assert vision.native("POST", "/labels", {"labels": {name: "cross"}}).status_code == 200
    assert [one.label for one in project.train().images() if one.name == name] == ["cross"]


@pytest.mark.extended
def test_a_worker_computes_the_features_of_images_that_datasets_hold(project, vision, backend):
    backend.records.update(Inbox, vision.inbox, lambda inbox: replace(inbox, model="dinov2_small"))
    vision("DELETE", "images/tags", imageIds=project.ids("train", "circle")[0], tagIds=project.tags["circle"])
    second = project.train()  # which leaves one image to the first version
    read = []
    while (answer := vision.open("POST", "images/suggested/count")).status_code == 409:
        (job,) = backend.records.scan(Job, "queued")
        assert (job.id in answer.json["message"], len(read) < 2) == (True, True)
        read.append(job.spec.dataset)
        run(project.library, job.id)
    assert (read, sum(answer.json.values())) == ([second.id, project.first.id], 1)
