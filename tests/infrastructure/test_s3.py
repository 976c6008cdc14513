"""S3 as other people run it: older servers, narrow policies, versions, and credentials that change."""

import io
import json
import socket

import pytest

from harness.embedded import EmbeddedStack
from harness.manual import example
from harness.minio import REGION
from harness.servers import AWS, free_port
from tests import records
from tests.serving import app_for
from traindock_core.entities import Job, Model
from traindock_core.errors import Unavailable
from traindock_core.store.storage.ownership import new_probe_key
from traindock_core.store.storage.s3 import S3Storage
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.keeper.purge import purge_deleted

pytestmark = pytest.mark.extended


@pytest.fixture(autouse=True)
def _region(monkeypatch):
    """The server refuses a signature for any other, such as the one in AWS_DEFAULT_REGION."""
    monkeypatch.setenv("AWS_REGION", REGION)


@pytest.fixture
def allow(minio, monkeypatch):
    """Switches to credentials that have the manual's policy, without some actions or with one denied."""

    def allow(bucket, *, without=(), denied=None):
        policy = json.loads(example("docs/infrastructure.md", "json", "Statement").replace("BUCKET", bucket))
        for statement in policy["Statement"]:
            statement["Action"] = [one for one in statement["Action"] if not any(word in one for word in without)]
        policy["Statement"] = [one for one in policy["Statement"] if one["Action"]]
        if denied:
            policy["Statement"].append({"Effect": "Deny", "Action": [denied], "Resource": f"arn:aws:s3:::{bucket}/*"})
        for name, value in minio.credentials(policy).items():
            monkeypatch.setenv(name, value)
        return {"storage_url": f"s3://{bucket}/traindock", "s3_endpoint": minio.endpoint}

    return allow


def versions(minio, bucket, id):
    found = minio.s3.list_object_versions(Bucket=bucket)
    return [one["Key"] for one in found.get("Versions", []) + found.get("DeleteMarkers", []) if id in one["Key"]]


def test_listing_and_object_rights_are_enough(minio, allow, start, server, tmp_path, caplog):
    place = allow(minio.new_bucket(), without=("Multipart", "Version"))
    assert server("make-bucket", **place)[0] == 0
    backend = start(**place)
    backend.check_writes()
    job = records.succeeded_job(backend, tmp_path)
    backend.records.delete(Model, job.result.model)
    purge_deleted(backend)
    collect_garbage(backend)
    collect_garbage(backend)
    assert list(backend.storage.list("models/")) == []
    assert caplog.text.count("s3:ListBucketMultipartUploads") == 1
    code, output = server("doctor", **place)
    assert (code, output.count("warning")) == (0, 1), output


def test_make_bucket_makes_one_in_the_region(minio, server):
    assert server("make-bucket", storage_url="s3://brand-new/prefix", s3_endpoint=minio.endpoint)[0] == 0
    assert minio.s3.get_bucket_location(Bucket="brand-new")["LocationConstraint"] == REGION


def test_a_versioned_bucket_keeps_all_that_is_deleted_but_the_probes(minio, allow, start, tmp_path, caplog):
    backend = start(**allow(bucket := minio.new_bucket(versioned=True)))
    job = records.succeeded_job(backend, tmp_path)
    (weights,) = backend.records.get(Model, job.result.model).files

    def stored():
        return {(one["Key"], one["VersionId"]) for one in minio.s3.list_object_versions(Bucket=bucket)["Versions"]}

    before = stored()
    backend.records.delete(Model, job.result.model)
    backend.records.delete(Job, job.id)
    for _ in range(2):
        purge_deleted(backend)
        collect_garbage(backend)
        backend.check_writes()
    assert [*backend.storage.list("models/"), *backend.storage.list("jobs/")] == []
    assert before <= stored()
    ((key, version),) = (one for one in before if one[0].endswith(weights.key))
    assert minio.s3.get_object(Bucket=bucket, Key=key, VersionId=version)["Body"].read() == records.WEIGHTS
    assert (versions(minio, bucket, "probes"), "old versions" in caplog.text) == ([], False)


def test_deleting_in_a_versioned_bucket_leaves_no_version_if_so_set(minio, allow, start, server, tmp_path):
    place = allow(bucket := minio.new_bucket(versioned=True)) | {"purge_old_versions": True}
    backend = start(**place)
    job = records.succeeded_job(backend, tmp_path)
    for _ in range(2):
        minio.s3.put_object(Bucket=bucket, Key=(notes := f"traindock/jobs/{job.id}/notes.txt"), Body=b"theirs")
    backend.records.delete(Job, job.id)
    purge_deleted(backend)
    assert sorted(versions(minio, bucket, job.id)) == [notes, notes, f"traindock/records/job/{job.id}/00000004.json"]
    code, output = server("doctor", **place)
    assert (code, "warning" in output, versions(minio, bucket, "probes")) == (0, False, []), output


def test_versions_that_may_not_be_deleted_are_warned_of(minio, allow, start, server, caplog):
    place = allow(bucket := minio.new_bucket(versioned=True), denied="s3:DeleteObjectVersion")
    start(**place).check_writes()
    assert "old versions" not in caplog.text  # as nobody has asked for them to go
    place["purge_old_versions"] = True
    storage = start(**place).storage
    storage.write(key := new_probe_key(), b"x")
    storage.delete(key)
    assert list(storage.list(key)) == []
    assert len(versions(minio, bucket, key)) == 2  # the object, and the marker that hides it
    assert "keeps old versions" in caplog.text
    assert "keeps old versions" in server("doctor", **place)[1]


@pytest.mark.parametrize("purges", [False, True])
def test_a_bucket_with_object_lock_takes_writes_and_hides_what_is_deleted(
    minio, allow, start, server, tmp_path, caplog, purges
):
    place = allow(bucket := minio.new_bucket(locked=True)) | {"purge_old_versions": purges}
    backend = start(**place)
    job = records.succeeded_job(backend, tmp_path)
    backend.records.delete(Model, job.result.model)
    purge_deleted(backend)
    collect_garbage(backend)
    assert list(backend.storage.list("models/")) == []
    assert versions(minio, bucket, f"models/{job.result.model}")
    assert ("Object Lock" in caplog.text) == purges
    code, output = server("doctor", **place)  # which also writes in parts
    assert (code, "Object Lock" in output) == (0, purges), output


@pytest.mark.parametrize(("size", "operation"), [(0, "PutObject"), (5, "PutObject"), (9 << 20, "UploadPart")])
def test_every_write_has_a_checksum_that_the_server_compares(minio, size, operation):
    """Under Object Lock, Amazon refuses a write or a part that has none. MinIO does not."""
    storage = S3Storage(f"s3://{minio.new_bucket()}", minio.endpoint)
    storage._client.meta.events.register(
        f"before-parameter-build.s3.{operation}", lambda params, **_: params.update(Body=b"damaged")
    )
    with pytest.raises(Unavailable, match="BadDigest"):
        storage.write("key", bytes(size))
    assert list(storage.list("key")) == []


def test_a_bucket_that_refuses_writes_is_not_ready_and_the_doctor_says_why(minio, allow, start, server):
    start(**allow(bucket := minio.new_bucket()))
    place = allow(bucket, without=("PutObject",))
    assert app_for(start(**place)).test_client().get("/readyz").status_code == 503
    code, output = server("doctor", **place)
    assert (code, "Allow s3:PutObject" in output) == (1, True), output


def test_credentials_that_appear_or_change_later_are_picked_up(minio, tmp_path, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(file := tmp_path / "credentials"))
    storage = S3Storage(f"s3://{minio.new_bucket()}", minio.endpoint)
    for cause, secret in (("locate credentials", "wrong"), ("SignatureDoesNotMatch", AWS["AWS_SECRET_ACCESS_KEY"])):
        with pytest.raises(Unavailable, match=cause):
            storage.check()
        file.write_text(f"[default]\naws_access_key_id={AWS['AWS_ACCESS_KEY_ID']}\naws_secret_access_key={secret}\n")
    storage.write("key", b"stored")
    assert b"".join(storage.read("key")) == b"stored"


@pytest.mark.parametrize(("max_bytes", "part_size"), [(0, 8 << 20), (100 * 10**9, 10**7)])
def test_parts_are_of_one_size_and_large_enough_for_the_whole(minio, max_bytes, part_size):
    storage = S3Storage(f"s3://{(bucket := minio.new_bucket())}", minio.endpoint)
    storage.write("key", io.BytesIO(bytes(2 * part_size + 5)), max_bytes=max_bytes)
    sizes = [minio.s3.head_object(Bucket=bucket, Key="key", PartNumber=n)["ContentLength"] for n in (1, 2, 3)]
    assert sizes == [part_size, part_size, 5]


def test_a_server_on_loopback_is_not_reached_through_a_proxy(minio, monkeypatch):
    bucket = minio.new_bucket()
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        S3Storage(f"s3://{bucket}", minio.endpoint).check()
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()


def test_an_endpoint_with_no_scheme_is_named(server):
    code, output = server("make-bucket", storage_url="s3://bucket", s3_endpoint="127.0.0.1:1")
    assert (code, "https://host:port" in output) == (1, True), output


def test_the_doctor_finds_the_bucket_of_an_embedded_stack(minio, server, tmp_path, monkeypatch):
    place = {"TRAINDOCK_STORAGE_URL": f"s3://{minio.new_bucket()}", "TRAINDOCK_S3_ENDPOINT": minio.endpoint}
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{free_port()}")  # in place of Amazon's
    with EmbeddedStack(tmp_path / "stack", "--no-worker", env=place):
        for storage_url in (None, place["TRAINDOCK_STORAGE_URL"]):
            code, output = server("doctor", data_dir=tmp_path / "stack", redis_url=None, storage_url=storage_url)
            assert code == 0, output
