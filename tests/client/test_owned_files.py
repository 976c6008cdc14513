"""The client deletes or replaces only what it wrote."""

import json

import attrs
import pytest
from PIL import Image

import traindock
from harness.pictures import shape, write_files
from tests.client.scripted import Answer, fetch
from traindock.cli import launching
from traindock.cli.contact_sheet import Tile, draw_contact_sheet
from traindock.generated.models import Classification, Prediction
from traindock.owned_files import LEDGER
from traindock.predictions import Predictions


@pytest.fixture
def download(serve, tmp_path):
    return lambda content: fetch(serve(Answer(206, content)).url, tmp_path, content)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != LEDGER}


def test_a_download_replaces_an_earlier_one_and_keeps_no_copy(download, tmp_path, caplog):
    for content in (b"first", b"second", b"second", b"third"):
        assert download(content) == tmp_path / "config.json"
    assert (contents(tmp_path), caplog.messages) == ({"config.json": b"third"}, [])


def test_the_users_files_are_kept_and_the_one_that_was_moved_is_named(download, tmp_path, caplog):
    bystanders = {"config.json.partial": b"draft", "config.json.backup-1": b"older"}
    write_files(tmp_path, bystanders | {"config.json": b"mine"})
    download(b"model")
    assert contents(tmp_path) == bystanders | {"config.json": b"model", "config.json.backup-2": b"mine"}
    assert "is kept as config.json.backup-2" in caplog.text


def test_a_download_that_the_user_has_edited_is_kept(download, tmp_path):
    download(b"first").write_bytes(b"edited")
    download(b"second")
    assert contents(tmp_path) == {"config.json": b"second", "config.json.backup-1": b"edited"}


@pytest.mark.parametrize("target", ["real", "dangling"])
def test_a_link_is_kept_and_never_written_through(download, tmp_path, target):
    download(b"first").rename(tmp_path / "real")
    (tmp_path / "config.json").symlink_to(target)
    download(b"second")
    assert (tmp_path / "config.json.backup-1").readlink().name == target
    assert [(tmp_path / name).read_bytes() for name in ("real", "config.json")] == [b"first", b"second"]


def test_a_folder_in_the_way_is_refused(download, tmp_path):
    write_files(tmp_path, {"config.json/notes": b"mine"})
    with pytest.raises(traindock.UsageError, match=r"config\.json: Is a directory"):
        download(b"model")
    assert (tmp_path / "config.json/notes").read_bytes() == b"mine"


def test_a_download_resumes_from_its_own_partial_file(serve, tmp_path):
    write_files(tmp_path, {".config.json.traindock-partial": b"0123"})
    fetch((server := serve(Answer(206, b"456789"))).url, tmp_path)
    assert (contents(tmp_path), server.header("Range")) == ({"config.json": b"0123456789"}, ["bytes=4-"])


def test_a_failed_download_moves_nothing(serve, tmp_path):
    write_files(tmp_path, {"config.json": b"mine"})
    with pytest.raises(traindock.ChecksumMismatch):
        fetch(serve(*[Answer(206, b"9876543210")] * 2).url, tmp_path)
    assert contents(tmp_path) == {"config.json": b"mine"}


@pytest.mark.parametrize(("name", "format"), [("photo.png", "PNG"), ("photo.JPG", "JPEG")])
def test_a_contact_sheet_keeps_a_photo_in_its_way_and_replaces_an_earlier_sheet(tmp_path, name, format):
    photo = shape("circle", "mine")
    path = write_files(tmp_path, {name: photo}) / name
    for label in ("circle", "cross"):
        nothing_more = dict.fromkeys(field.name for field in attrs.fields(Classification))
        answer = Classification(**nothing_more | {"predictions": [Prediction(label=label, probability=0.9)]})
        draw_contact_sheet([Tile(path, Predictions(answer), None)], path)
    assert contents(tmp_path) == {name: path.read_bytes(), f"{name}.backup-1": photo}
    with Image.open(path) as sheet:
        assert (sheet.format, sheet.size) == (format, (264, 238))


@pytest.mark.parametrize("content", [b'{"url": "https://mine.test"}', b"[1]", b"notes"])
def test_another_programs_stack_file_is_refused_and_kept(tmp_path, monkeypatch, content):
    monkeypatch.setenv("TRAINDOCK_DATA_DIR", str(write_files(tmp_path, {"stack.json": content})))
    with pytest.raises(traindock.UsageError, match="Traindock did not write"), launching.service():
        pass
    assert (tmp_path / "stack.json").read_bytes() == content


def test_a_killed_stacks_address_is_removed(tmp_path, monkeypatch):
    stack = {"url": "http://127.0.0.1:1", "pid": 1, "redis_url": "redis://127.0.0.1:2", "storage_url": "bucket"}
    monkeypatch.setenv("TRAINDOCK_DATA_DIR", str(write_files(tmp_path, {"stack.json": json.dumps(stack).encode()})))
    assert (launching._is_up(), (tmp_path / "stack.json").exists()) == (False, False)
