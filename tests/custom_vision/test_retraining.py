"""The dataset of each training, after any change to a project. The ingest is real, and there is no worker."""

from collections import Counter

import pytest

from harness.pictures import shape
from tests.library import Library
from traindock_core.entities import Job
from traindock_core.scheduling import lifecycle


class Project:
    """Ten images of each of two tags, which have been trained on once."""

    def __init__(self, vision, library):
        self.vision, self.library = vision, library
        self.tags = {name: vision.tag(name) for name in ("circle", "cross")}
        for name, id in self.tags.items():
            vision.add([shape(name, n) for n in range(10)], id)
        self.first = self.train()

    def train(self):
        self.vision("POST", "train")
        (job,) = self.library.backend.records.scan(Job, "queued")
        dataset = self.library.ingested(self.library.client.datasets.get(job.spec.dataset))
        lifecycle.cancel(self.library.backend, job.id)
        return dataset

    def ids(self, split, *labels):
        return [one.name.partition(".")[0] for one in self.first.images() if one.split == split and one.label in labels]


def counts(dataset):
    return Counter((one.label, one.split) for one in dataset.images())


@pytest.fixture
def project(vision, backend, tmp_path):
    return Project(vision, Library(backend, tmp_path))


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
    assert project.train().parent == dataset.id


def test_an_image_that_is_tagged_again_comes_back_with_its_new_tag(project, vision):
    id = project.ids("train", "circle")[0]
    vision("DELETE", "images/tags", imageIds=id, tagIds=project.tags["circle"])
    assert counts(project.train()).total() == 19
    vision("POST", "images/tags", {"tags": [{"imageId": id, "tagId": project.tags["cross"]}]})
    assert [one.label for one in project.train().images() if one.name.startswith(id)] == ["cross"]


def test_a_version_that_someone_else_has_made_neither_stops_a_training_nor_is_changed(project, vision):
    name = next(one.name for one in project.first.images() if one.split == "train")
    theirs = project.library.update(project.first, remove=[name])
    vision.add([shape("cross", "later")], project.tags["cross"])
    dataset = project.train()
    assert (dataset.parent, counts(dataset).total(), counts(theirs).total()) == (project.first.id, 21, 19)
