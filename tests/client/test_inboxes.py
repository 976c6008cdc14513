"""`client.inboxes` and `traindock inboxes`, on the real API with no worker."""

import csv
import json
import re
import shlex
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from harness.inboxes import fill
from harness.pictures import COLOURS, spots
from tests.library import Library
from tests.tiny_detector import RIGHT, box, tiny_detector
from traindock import Dataset, Job, WaitTimeout
from traindock.cli import app
from traindock.generated.models import PredictedBox

PHOTOS = {f"{colour}-{n}.png": spots([colour], f"{colour}{n}") for colour in COLOURS for n in range(6)}
FIRST = {name: name.partition("-")[0] for name in PHOTOS if name[-5] in "012"}


@pytest.fixture
def library(backend, tmp_path):
    return Library(backend, tmp_path)


@pytest.fixture
def inboxes(library):
    return library.client.inboxes


@pytest.fixture
def inbox(backend, inboxes):
    """The id of an inbox that has the photos, half of them labelled."""
    fill(backend, id := inboxes.create("spots", classes=COLOURS).id, PHOTOS)
    inboxes.label(id, FIRST)
    return id


@pytest.fixture
def run(library, monkeypatch, tmp_path):
    """Runs a command, checks its exit code, and returns all that it printed. Waiting for a dataset ingests it."""
    wait = Dataset.wait

    def ingest_and_wait(dataset, timeout=None, progress=False):
        return wait(dataset) if timeout == 0 else library.ingested(dataset)

    monkeypatch.setattr(Dataset, "wait", ingest_and_wait)
    monkeypatch.setattr(library.client, "close", lambda: None)
    for module in ("launching", "datasets", "models"):
        monkeypatch.setattr(f"traindock.cli.{module}.Client", lambda: library.client)
    monkeypatch.setenv("TRAINDOCK_URL", library.client.url)
    monkeypatch.chdir(tmp_path)

    def run(command, code=0):
        done = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done.output

    return run


def answers(inboxes, id):
    """Return the answers that were given after the first labels."""
    images = (one for one in inboxes.images(id) if one.name not in FIRST)
    return {one.name: one.label for one in images if one.skipped or one.label is not None}


def next_rows():
    return list(csv.DictReader(Path("out/next.csv").read_text("utf-8-sig").splitlines()))


def test_a_suggestion_becomes_a_label_only_when_it_is_accepted(run, inboxes, inbox):
    command = re.search(r"traindock (inboxes label .*)", run(f"inboxes next {inbox} --count 4"))[1]
    rows = next_rows()
    assert Image.open("out/next.png").size == (516, 464)
    assert "has no label" in run(command, 2)

    table = Path("out/next.csv")
    table.write_bytes(table.read_bytes().replace(b".png,,", b".png,(skip),", 1))
    run(command)
    assert answers(inboxes, inbox) == {rows[0]["file"]: None}

    other = next(one for one in COLOURS if one != rows[1]["suggestion"])
    run(f"{command} 2={other} --skip 3 --accept-suggestions")
    wanted = [None, other, None, rows[3]["suggestion"]]
    assert answers(inboxes, inbox) == {row["file"]: label for row, label in zip(rows, wanted, strict=True)}
    run(f"{command} --accept-suggestions --undo")
    assert answers(inboxes, inbox) == {}


def test_a_new_table_gives_back_the_images_of_the_last_and_another_folder_gets_others(run, inboxes, inbox):
    for _ in range(2):
        run(f"inboxes next {inbox}")
        assert len(next_rows()) == len(PHOTOS) - len(FIRST)
    assert "No such image" in run(f"inboxes next {inbox} --out other")


def test_a_group_is_named_without_changing_its_labelled_images(run, inboxes, inbox):
    assert "GROUP" in run(f"inboxes groups {inbox} --sheet groups.png")
    group = next(one for one in inboxes.groups(inbox) if 0 < one.unlabelled < one.images)
    run(f"inboxes update {inbox} --add-class 'a=b' --rename {COLOURS[0]}=first --describe 'first=a spot'")
    run(f"""inboxes label {inbox} --group '{group.number}=["a=b"]'""")
    assert [*answers(inboxes, inbox).values()] == ["a=b"] * group.unlabelled
    run(f"""inboxes label {inbox} --group '{group.number}=["a=b"]' --undo""")
    found = inboxes.get(inbox)
    assert (found.labelled, found.descriptions) == (len(FIRST), {"first": "a spot"})
    assert found.classes == ["first", *COLOURS[1:], "a=b"]


def test_wrong_commands_change_nothing(run, inboxes, inbox):
    name, (one, other, *_) = f"{COLOURS[0]}-5.png", COLOURS
    assert "two different answers" in run(f"inboxes label {inbox} {name}={one} {name}={other}", 2)
    assert "use --table" in run(f"inboxes label {inbox} next.csv", 2)
    assert "no class 'pink'" in run(f"inboxes label {inbox} {name}=pink", 2)
    assert "no folder or archive" in run("inboxes create other --add missing", 2)
    assert (answers(inboxes, inbox), len([*inboxes.list()])) == ({}, 1)


def test_a_commit_and_its_download_keep_who_gave_each_label(run, library, inboxes, inbox):
    told = run(f"inboxes commit {inbox} --accept-suggestions")
    dataset = library.client.datasets.get(re.search(r"traindock train (\S+)", told)[1])
    assert dataset.model_labelled
    run(f"datasets download {dataset.id} --out copy")
    for output in (told, run("datasets upload copy")):
        assert f"a model labelled {dataset.model_labelled} of the training images" in output


@pytest.mark.parametrize("has_classes", [False, True])
def test_the_printed_command_sends_a_datasets_unlabelled_photos_to_an_inbox(run, library, monkeypatch, has_classes):
    monkeypatch.setattr(Job, "wait", lambda job, **_: job)
    folders = [f"{FIRST.get(name, 'no_label')}/" * has_classes for name in PHOTOS]
    files = {f"{folders[at]}{at}.png": content for at, content in enumerate(PHOTOS.values())}
    told = run(f"datasets upload {library.write(files)} --name 'my photos'", 0 if has_classes else 1)
    run(re.search(r"^  traindock (inboxes create .*)", told, re.MULTILINE)[1])
    (dataset,), (job,), (made,) = (
        library.client.datasets.list(),
        library.client.jobs.list(),
        library.client.inboxes.list(),
    )
    assert (made.name, job.spec.inbox, job.spec.source) == ("my photos", made.id, dataset.upload)
    assert made.dataset == (dataset.id if has_classes else None)


def test_new_words_are_read_once_and_then_searched_by(backend, library, inboxes, inbox, monkeypatch):
    with pytest.raises(WaitTimeout):
        next(inboxes.images(inbox, words="a smudge", timeout=0))
    assert next(library.client.jobs.list()).spec.words == "a smudge"
    picture = spots([COLOURS[1]], "new")
    monkeypatch.setattr(Job, "wait", lambda *_: fill(backend, inbox, {"new.png": picture}, {"a spot": picture}))
    assert [one.name for one in islice(inboxes.images(inbox, words="a spot"), 1)] == ["new.png"]


def test_many_images_are_listed_read_and_deleted(backend, library, inboxes):
    files = {f"{'é' * 30}/{n}.png": spots([], n) for n in range(110)}
    fill(backend, id := inboxes.create("many").id, files)
    first, *others = inboxes.images(id)
    assert inboxes.original(id, first.id) == files[first.name]
    lengths = []
    library.client._transport.event_hooks["request"].append(lambda request: lengths.append(len(request.url.raw_path)))
    inboxes.delete_images(id, [one.name for one in others] * 2)
    assert len(others) == 109
    assert max(lengths) < 8000 < sum(lengths)
    assert [one.name for one in inboxes.images(id)] == [first.name]


def test_boxes_are_given_in_a_file_as_a_terminal_cannot_draw_them(run, backend, inboxes):
    fill(backend, id := inboxes.create("spots", task="detection").id, PHOTOS)
    assert "cannot draw boxes" in run(f"inboxes next {id} --count 2")
    assert [one.name for one in Path("out").glob("next.*")] == ["next.png"]
    assert "--boxes" in run(f"inboxes label {id} red-0.png=red", 2)
    for wrong, words in (("[]", "by its name"), ("{", "not JSON"), ('{"a": [], "a": [1]}', "twice")):
        Path("b.json").write_text(wrong)
        assert words in run(f"inboxes label {id} --boxes b.json", 2)
    Path("b.json").write_text(json.dumps({"red-0.png": [box("red"), box("red", RIGHT)], "red-1.png": []}))
    assert "Answers recorded: 3" in run(f"inboxes label {id} --boxes b.json --skip red-2.png")
    assert "2 red" in run(f"inboxes images {id} --status labelled")
    inboxes.label(id, boxes={"red-3.png": [PredictedBox(label="red", probability=0.9, box=RIGHT)]})
    run(f"inboxes label {id} --boxes b.json --undo")
    assert [(one.name, one.boxes[0].box) for one in inboxes.images(id, status="labelled")] == [("red-3.png", RIGHT)]

    detector = tiny_detector(backend).id
    run(f"inboxes suggest {id} --detector {detector} --no-wait")
    assert detector in run(f"inboxes show {id}")
    assert detector not in run(f"inboxes update {id} --no-detector")
