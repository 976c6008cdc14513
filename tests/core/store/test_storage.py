"""One suite for both back ends."""

import io
import random
import secrets
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from harness.servers import free_port
from traindock_core.errors import NotFound, TraindockError, Unavailable
from traindock_core.store.ids import new_id
from traindock_core.store.storage.folder import FolderStorage
from traindock_core.store.storage.ownership import new_probe_key
from traindock_core.store.storage.s3 import S3Storage
from traindock_core.store.storage.transfer import download, upload

LARGE = random.Random(0).randbytes(17 << 20)  # three parts of an S3 upload


@pytest.fixture(params=["folder", "s3"])
def storage(request, tmp_path):
    if request.param == "folder":
        return FolderStorage(tmp_path / "bucket")
    server = request.getfixturevalue("s3_server")
    return S3Storage(f"s3://{server.bucket}/{secrets.token_hex(4)}", server.endpoint)


def content(storage, key, *span):
    return b"".join(storage.read(key, *span))


def keys(storage, prefix):
    return sorted(entry.key for entry in storage.list(prefix))


@pytest.mark.parametrize("data", [b"", b"small", LARGE], ids=["empty", "small", "large"])
def test_a_stream_comes_back_whole(storage, data):
    storage.write("a/b", io.BytesIO(data))
    assert content(storage, "a/b") == data
    assert [(entry.key, entry.size) for entry in storage.list("a/")] == [("a/b", len(data))]


def test_ranges_are_half_open(storage):
    storage.write("k", b"0123456789")
    assert [content(storage, "k", *span) for span in [(2, 5), (7, None), (0, 1)]] == [b"234", b"789", b"0"]


def test_a_missing_key_raises_before_any_chunk(storage):
    storage.check()
    with pytest.raises(NotFound):
        storage.read("absent")


@pytest.mark.parametrize("sent", [10, len(LARGE)])
def test_a_broken_write_leaves_the_old_object(storage, sent):
    class Breaking(io.BytesIO):
        def read(self, size):
            return super().read(size) or 1 / 0

    storage.write("d/k", b"old")
    with pytest.raises(ZeroDivisionError):
        storage.write("d/k", Breaking(LARGE[:sent]))
    assert content(storage, "d/k") == b"old"
    assert keys(storage, "d/") == ["d/k"]


def test_deleting_a_prefix_spares_its_neighbours_and_passes_a_thousand_keys(storage):
    doomed, kept = (f"uploads/{new_id('upload')}/" for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: storage.write(f"{doomed}00001/{n:064}", b""), range(1005)))
    storage.write(kept := f"{kept}00001/{0:064}", b"x")
    assert len(keys(storage, doomed)) == 1005
    storage.delete(doomed)
    assert keys(storage, "uploads/") == [kept]


def test_a_listing_can_start_in_the_middle_of_a_name(storage):
    for key in ("jobs/job_1/a", "jobs/job_2", "jobs/2025/job_3", "jobs.txt"):
        storage.write(key, b"x")
    assert keys(storage, "jobs/job_") == ["jobs/job_1/a", "jobs/job_2"]


def test_absence_is_no_error_to_list_or_delete(storage):
    storage.check()
    storage.delete("none/")
    storage.delete("none")
    storage.delete(new_probe_key())
    assert keys(storage, "none/") == []


def test_a_download_that_fails_its_checksum_leaves_no_file(storage, tmp_path):
    (tmp_path / "f").write_bytes(b"right")
    stored = upload(storage, tmp_path / "f", "files/")
    storage.write(stored.key, b"wrong")
    with pytest.raises(TraindockError, match="checksum"):
        download(storage, stored, tmp_path)
    assert not (tmp_path / "f").exists()


def test_a_link_is_signed_for_the_public_endpoint(s3_server):
    public = s3_server.endpoint.replace("127.0.0.1", "localhost")
    storage = S3Storage(f"s3://{s3_server.bucket}/links", s3_server.endpoint, public)
    storage.write("k", b"linked")
    url = storage.download_url("k", "k.bin")
    assert url.startswith(public)
    assert httpx.get(url).content == b"linked"
    assert httpx.get(url.partition("?")[0]).status_code == 403


def test_an_unreachable_server_or_missing_bucket_is_an_outage(s3_server):
    with pytest.raises(Unavailable):
        S3Storage("s3://bucket", f"http://127.0.0.1:{free_port()}").write("k", b"")
    with pytest.raises(Unavailable, match="no-such-bucket"):
        S3Storage("s3://no-such-bucket", s3_server.endpoint).check()
