"""Two people who change one version never lose each other's work."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest import mock

import pytest
from typer.testing import CliRunner

import traindock
from harness.pictures import shape, spot_files, spot_labels
from traindock.cli import datasets as commands
from traindock.sources import Source
from traindock.uploads import send_in_parts
from traindock_core.entities import Change, Dataset
from traindock_core.errors import Conflict
from traindock_service.operations import versions

FIX = {"labels": {"cross/000.png": "circle"}}
OTHER_FIX = {"labels": {"cross/001.png": "stripes"}}


def labels(dataset):
    return {one.name: one.label for one in dataset.images()}


def warned(dataset):
    return {one.code: one.examples for one in dataset.warnings}


def command(library, *arguments):
    with mock.patch.object(commands, "Client", return_value=library.client):
        return CliRunner().invoke(commands.app, arguments, catch_exceptions=False).output


@pytest.fixture
def post(api):
    return lambda dataset, **body: api.post(f"/v1/datasets/{dataset.id}/versions", json=OTHER_FIX | body)


def test_a_version_that_has_a_later_one_takes_a_change_only_as_a_branch(library, first, post):
    second = library.client.datasets.update(first.id, **FIX)
    for state in ("which is still being made", "(v2)."):
        refused = post(first)
        assert (refused.status_code, refused.json["code"]) == (409, "newer_version")
        assert (second.id in refused.json["detail"], state in refused.json["detail"]) == (True, True)
        library.ingested(second)
    assert post(first, branch=True, latest=True).status_code == 422
    branch = library.ingested(library.client.datasets.update(first.id, branch=True, **OTHER_FIX))
    assert labels(branch) == labels(first) | OTHER_FIX["labels"]
    for end in (second, branch, branch):  # each branch goes on, however long the other is
        answer = post(end, latest=end is branch)
        assert answer.status_code == 202
        library.ingested(library.client.datasets.get(answer.json["id"]))


def test_the_latest_version_goes_by_descent_and_not_by_time(library, first):
    datasets = library.client.datasets
    third = library.update(second := library.update(first, **FIX), **OTHER_FIX)
    branch = library.update(first, branch=True, **OTHER_FIX)
    assert [datasets.latest(one.id).id for one in (second, third, branch)] == [third.id, third.id, branch.id]
    assert f"{third.id} (v3)" in command(library, "get", second.id)
    assert "newer version" not in command(library, "get", third.id)


def test_the_commands_find_images_by_name_and_say_when_a_list_is_cut(library, first):
    found = command(library, "images", first.id, "--name-contains=CROSS/00", "--limit=9")
    assert (found.count(".png"), found.count("cross/00"), "Only the first 9" in found) == (9, 9, True)
    assert "Only the first" not in command(library, "images", first.id, "--label=cross", "--limit=10")
    second = library.update(first, remove=[f"cross/00{n}.png" for n in range(7)])
    assert "and 2 more" in command(library, "get", second.id)


def test_the_refusal_names_the_latest_version_and_comes_before_any_upload(library, first):
    second = library.update(first, **FIX)
    third = library.update(second, **OTHER_FIX)
    library.delete(second)
    with pytest.raises(traindock.Conflict, match=third.id):
        library.client.datasets.update(first.id, add=library.write({"cross/new.png": shape("cross", "new")}))
    assert not list((library.bucket / "uploads").rglob("*"))


def test_a_version_that_failed_or_was_deleted_does_not_block(library, first, post):
    with pytest.raises(traindock.DatasetFailed):
        library.update(first, remove=["nothing.png"])
    library.delete(library.update(first, branch=False, **FIX))
    assert post(first).status_code == 202


def test_a_later_version_is_seen_though_its_hosts_clock_was_behind(library, first, post):
    second = library.update(first, **FIX)
    stored = library.backend.records.get(Dataset, second.id)
    library.backend.records.create(replace(stored, id=first.id[:-1] + "_", parent=second.id, version=3, request=None))
    assert post(second).json["code"] == "newer_version"


@pytest.mark.parametrize("with_uploads", [False, True])
def test_of_changes_at_the_same_moment_only_one_is_taken(library, first, monkeypatch, with_uploads):
    backend, transport = library.backend, library.client._transport
    source = Source(library.write({"cross/new.png": shape("cross", "new")}))
    uploads = [send_in_parts(transport, source, None, lambda _: None) if with_uploads else None for _ in range(4)]
    barrier, looks, look = threading.Barrier(len(uploads), timeout=60), threading.local(), versions.latest_after

    def look_together(*arguments):
        """All have found no later version, before and inside their transactions, when the first one commits."""
        found, looks.count = look(*arguments), getattr(looks, "count", 0) + 1
        if looks.count <= 2:
            barrier.wait()
        return found

    def save(upload):
        try:
            return versions.create(backend, first.id, None, upload, Change(**FIX), None).version
        except Conflict as error:
            return error.code

    monkeypatch.setattr(versions, "latest_after", look_together)
    with ThreadPoolExecutor(len(uploads)) as pool:
        assert sorted(map(str, pool.map(save, uploads))) == ["2", *["newer_version"] * 3]


def test_the_sdk_waits_for_the_latest_version_and_applies_the_change_to_it(library, first, monkeypatch):
    datasets = library.client.datasets
    second = datasets.update(first.id, **FIX)
    monkeypatch.setattr("traindock.polling.time.sleep", lambda _: library.ingested(second))
    third = library.update(first, add={"cross/new.png": shape("cross", "new")}, latest=True, **OTHER_FIX)
    assert (third.parent, third.version) == (second.id, 3)
    assert labels(third) == labels(first) | FIX["labels"] | OTHER_FIX["labels"] | {"cross/new.png": "cross"}


def test_a_change_that_is_saved_again_on_the_latest_version_changes_nothing(library, first):
    change = FIX | {"remove": ["stripes/000.png"], "rename_classes": {"circle": "cross", "cross": "circle"}}
    second = library.update(first, **change)
    assert labels(library.update(first, latest=True, **change)) == labels(second)


def test_a_change_follows_its_images_and_classes_to_the_latest_version(library, first, files):
    moved = {"stripes/moved.png": files["cross/002.png"]}
    second = library.update(first, add=moved, remove=["cross/001.png"], rename_classes={"circle": "disc"}, **FIX)
    edits = {"cross/001.png": "circle", "cross/002.png": "circle", "stripes/003.png": "Circle"}
    whole_table = "file,label\n" + "".join(f"{name},{label}\n" for name, label in (labels(first) | edits).items())
    third = library.update(first, table=whole_table, latest=True)
    assert labels(third) == labels(second) | {"stripes/moved.png": "disc", "stripes/003.png": "disc"}
    assert warned(third)["removed_meanwhile"] == ["cross/001.png"]
    assert warned(third)["relabelled_twice"] == ["stripes/moved.png had been given stripes"]
    with pytest.raises(traindock.DatasetFailed, match="nothing"):
        library.update(first, remove=["nothing.png"], latest=True)


def test_two_peoples_labels_on_one_image_are_both_kept(library):
    first = library.upload(spot_files(spot_labels(24)))
    assert labels(first)["005.png"] == "blue;red"
    library.update(first, labels={"005.png": ["blue", "red", "lime"]})
    assert labels(library.update(first, labels={"005.png": ["blue"]}, latest=True))["005.png"] == "blue;lime"
