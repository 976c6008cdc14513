"""Offers, overviews and searches, through the SDK and the commands, on the real API with no worker."""

import json
import re
from dataclasses import replace
from unittest import mock

import pytest

from harness.inboxes import fill
from harness.pictures import shape, shape_files
from tests import records
from tests.client import test_inboxes
from traindock import DatasetFailed, InvalidRequest, NotFound
from traindock_core.entities import Endpoint, Failure, Job, Model
from traindock_core.entities.endpoints import Watch
from traindock_core.entities.results import Advice
from traindock_core.kinds import PromoteSpec
from traindock_core.kinds.promote import PromoteResult
from traindock_core.kinds.train import TrainResult
from traindock_core.preprocessing import Preprocessing
from traindock_core.store import codec
from traindock_core.store.ids import new_id

library, run = test_inboxes.library, test_inboxes.run  # fixtures

HEAP = {f"{n}.png": shape("cross", n) for n in range(6)}
BOXES = {
    "images": [{"id": n, "file_name": f"{n}.png"} for n in range(6)],
    "categories": [{"id": 0, "name": "a"}, {"id": 1, "name": "b"}],
}


def boxed(classes):
    found = [{"id": n, "image_id": n, "category_id": n % classes, "bbox": [4, 4, 40, 30]} for n in range(6)]
    return HEAP | {"coco.json": json.dumps(BOXES | {"annotations": found}).encode()}


def version(backend, parent, **fields):
    return records.dataset(
        backend, parent=parent.id, first_version=parent.files_owner, version=parent.version + 1, **fields
    )


def model(backend, dataset, validation, test=0.5, images=20, **fields):
    same = {"backbone": "resnet18", "classes": ("a", "b"), "preprocessing": Preprocessing(image_size=64), "files": ()}
    scores = {"score": records.score(test), "validation_score": records.score(validation, "validation", images)}
    links = {"dataset": dataset.id, "first_version": dataset.files_owner, "job": new_id("job")}
    return backend.records.create(Model(id=new_id("model"), **same | scores | links | fields))


def change(backend, record, **fields):
    return backend.records.update(type(record), record.id, lambda old: replace(old, **fields))


@pytest.fixture
def overviews(library):
    return library.client.overviews


@pytest.mark.parametrize(
    ("files", "titles", "task"),
    [
        (HEAP, ["Label them in an inbox", "Learn from good parts"], "anomaly"),
        (
            shape_files(6, kinds=["cross"]) | {f"ok/{n}.png": shape("circle", n) for n in range(6)},
            ["Learn from good parts"],
            "anomaly",
        ),
        (boxed(2), ["Find objects"], "detection"),
        (boxed(1), ["Find objects"], "detection"),
        (shape_files(4), [], None),
    ],
    ids=["one heap", "a class of good parts", "boxes", "boxes of one class", "classes"],
)
def test_train_prints_the_command_for_each_offer_and_leaves_one_thing(library, run, files, titles, task):
    stop = InvalidRequest(422, "stop", "The job is left out.", {})
    with (
        mock.patch("traindock.cli.train.precheck"),
        mock.patch.object(library.client.jobs, "create", side_effect=stop) as create,
    ):
        told = run(f"train {library.write(files)}", 1 if files in (HEAP, boxed(1)) else 2)
        (first,) = library.client.datasets.list()
        assert [one.title for one in first.offers] == titles
        commands = re.findall(r"^  traindock (.*)", told, re.MULTILINE)
        assert len(commands) == len(titles)
        if not task:
            return
        run(commands[-1], 2)
    second = library.client.datasets.get(create.call_args.kwargs["dataset"])
    assert (second.task, second.upload, second.offers) == (task, first.upload, [])
    (one,) = library.client.overviews.list()
    assert (one.id, [tried.id for tried in one.tries], one.next_step.action) == (second.id, [first.id], "train")


def test_a_heap_goes_from_its_refusal_through_an_inbox_to_a_dataset_as_one_thing(library, backend, overviews, run):
    def only():
        (one,) = overviews.list()
        return one

    with pytest.raises(DatasetFailed) as refusal:
        library.upload(HEAP, name="heap")
    assert only().next_step.action == "mend"
    told = run(f"overview {only().id}")
    assert (refusal.value.dataset.error.message[:30] in told, "traindock inboxes create heap" in told) == (True, True)
    inboxes = library.client.inboxes
    inbox = inboxes.create(**refusal.value.dataset.offers[0].options).id
    assert (only().id, only().next_step.action) == (inbox, "add_photos")
    fill(backend, inbox, photos := {name.replace("/", "-"): data for name, data in shape_files(4).items()})
    labels = {name: name.partition("-")[0] for name in photos}
    inboxes.label(inbox, dict(list(labels.items())[:2]))
    assert only().next_step.reason == "The inbox has 10 photos with no label."
    inboxes.label(inbox, labels)
    assert only().next_step.action == "commit"
    dataset = library.ingested(inboxes.commit(inbox))
    inboxes.get(inbox)
    one = only()
    assert (one.id, one.next_step.action, [each.id for each in one.inboxes]) == (dataset.id, "train", [inbox])
    assert [each.id for each in one.tries] == [refusal.value.dataset.id]
    assert overviews.get(inbox).id == dataset.id


def test_the_best_model_is_chosen_on_validation_among_those_of_the_latest_version_that_has_any(backend, overviews, run):
    first = records.dataset(backend)
    second = version(backend, first)
    best = model(backend, second, 0.8, test=0.1)
    model(backend, second, 0.7, test=1.0)
    model(backend, second, 1.0, images=3)  # on other images
    of_hub = model(backend, second, 0.9, origin="uploaded", source="hf-hub:lab/net@1")
    assert all("imported" in run(f"models {command}") for command in ("list", f"get {of_hub.id}"))
    model(backend, first, 0.99)
    model(backend, records.dataset(backend), 1.0)
    third = version(backend, second)
    version(backend, third, status="failed")
    one = overviews.get(second.id)
    assert (one.id, one.dataset.id, one.version_count) == (first.id, third.id, 4)
    assert (one.best_model.id, one.best_model_version, one.models_compared) == (best.id, 2, 2)
    assert (one.next_step.action, one.next_step.target) == ("train", third.id)
    branch = version(backend, first)  # which lacks what the best model has learned from
    assert overviews.get(branch.id).dataset.id == third.id
    model(backend, branch, 0.5)
    assert overviews.get(first.id).dataset.id == branch.id


def test_the_next_step_follows_a_models_life(backend, overviews, run):
    def step():
        found = overviews.get(first.id).next_step
        return found.action, found.target

    first = records.dataset(backend, status="ingesting")
    assert step() == ("wait", first.id)
    change(backend, first, status="ready")
    assert step() == ("train", first.id)
    second = version(backend, first)
    job = records.queued_job(backend, dataset=second.id)
    assert step() == ("follow", job.id)
    change(backend, job, status="failed", error=Failure("x", "x"))
    assert step() == ("see_failure", job.id)
    model(backend, second, 0.5, warnings=(Advice("no_better_than_largest_class", "It guesses."),))
    assert step() == ("improve", second.id)
    live = model(backend, second, 0.7)
    assert step() == ("serve", live.id)
    assert f"traindock endpoints create pets {live.id}" in run(f"overview {second.id}")
    endpoint = backend.records.create(Endpoint(id=new_id("ep"), name="pets", model=live.id))
    for name in ("b", "c", "d"):
        backend.records.create(
            Endpoint(id=new_id("ep"), name=name, model=model(backend, records.dataset(backend), 1).id)
        )
        assert [one.name for one in overviews.get(first.id).endpoints] == ["pets"]
    assert step() == ("none", None)
    better = model(backend, second, 0.8, job=job.id)
    assert step() == ("promote", "pets")
    spec, refusal = PromoteSpec(endpoint="pets", model=better.id), PromoteResult(promoted=False)
    failed = backend.records.create(Job(id=new_id("job"), spec=spec, status="failed", error=Failure("x", "x")))
    assert step() == ("see_failure", failed.id)
    backend.records.create(Job(id=new_id("job"), spec=spec, status="succeeded", result=refusal))
    change(backend, job, result=TrainResult(likely_wrong_labels=2))
    assert step() == ("review", job.id)
    change(backend, endpoint, watch=Watch(model=live.id, status="drifting"))
    assert step() == ("see_drift", "pets")
    assert re.search(r"top-1 80.0% of 20 .*, v2 +pets \(drifting\) +The photos that pets", run("overview"))


def test_another_upload_for_an_endpoint_is_not_told_to_make_one(backend, overviews):
    old, new, refused = (model(backend, records.dataset(backend), 0.7) for _ in range(3))
    backend.records.create(Endpoint(id=new_id("ep"), name="bins", model=new.id, previous=old.id))
    assert overviews.get(refused.dataset).next_step.action == "serve"
    spec, result = PromoteSpec(endpoint="bins", model=refused.id), PromoteResult(promoted=False)
    backend.records.create(Job(id=new_id("job"), spec=spec, status="succeeded", result=result))
    for one in (overviews.get(each.dataset) for each in (old, new, refused)):
        assert ([endpoint.name for endpoint in one.endpoints], one.next_step.action) == (["bins"], "none")


def test_a_line_outlasts_its_first_version_and_other_projects_do_not_see_it(library, backend, overviews):
    first = library.upload(shape_files(4))
    second = library.update(first, rename_classes={"cross": "plus"})
    theirs = records.dataset(backend, project="other")
    assert [one.id for one in overviews.list()] == [first.id]
    library.delete(first)
    (one,) = overviews.list()
    assert (one.id, one.dataset.id, one.version_count, overviews.get(first.id).id) == (first.id, second.id, 1, first.id)
    library.delete(second)
    assert list(overviews.list()) == []
    for id in (first.id, theirs.id, "nonsense"):
        with pytest.raises(NotFound):
            overviews.get(id)


def test_an_overview_reads_no_more_records_as_the_project_and_its_versions_grow(backend, overviews):
    def records_read():
        with mock.patch.object(codec, "decode", wraps=codec.decode) as decode:
            assert overviews.get(first.id).best_model.id == best.id
        return decode.call_count

    first = latest = records.dataset(backend)
    counts = []
    for _ in range(2):
        for _ in range(25):
            latest = version(backend, latest)
            best = model(backend, latest, 0.5)
            model(backend, other := records.dataset(backend), 0.5)
            records.queued_job(backend, dataset=other.id)
        counts.append(records_read())
    assert counts[0] == counts[1]


def test_a_search_finds_across_pages_by_names_and_ends_of_ids(library, backend, overviews):
    client = library.client
    wanted = change(backend, records.dataset(backend), name="Bottle caps")
    later = version(backend, wanted)
    later = change(backend, later, name="Bottle caps")
    made, job = (
        model(backend, later, 0.5, name="spring"),
        records.queued_job(backend, dataset=later.id, model="resnet18"),
    )
    inbox = client.inboxes.create("more caps").id
    for _ in range(3):
        model(backend, other := records.dataset(backend), 0.5)
        records.queued_job(backend, dataset=other.id)

    def ids(found):
        return [one.id for one in found]

    assert ids(client.datasets.list(search="CAPS bott")) == [later.id, wanted.id]
    assert ids(client.datasets.list(search=f"…{wanted.id[-6:]}")) == [wanted.id]
    assert ids(client.datasets.list(search="ds")) == []
    assert ids(client.inboxes.list(search="caps")) == [inbox]
    assert ids(client.inboxes.list(search="bottle")) == []
    for filters in ({"search": "caps ResNet-18"}, {"dataset": wanted.id}):
        assert (ids(client.models.list(**filters)), ids(client.jobs.list(**filters))) == ([made.id], [job.id])
    with pytest.raises(InvalidRequest, match="no dataset"):
        list(client.jobs.list(dataset="caps"))
    query = {"search": "caps", "limit": "1"}
    pages = [client._transport.get("/v1/overviews", params=query | more).json() for more in ({}, {"after": inbox})]
    assert [(page["data"][0]["id"], page["has_more"]) for page in pages] == [(inbox, True), (wanted.id, False)]
    assert len(list(overviews.list())) == 5
