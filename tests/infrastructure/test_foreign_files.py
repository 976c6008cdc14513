"""Traindock deletes only what it wrote, in the bucket and on the disk."""

import secrets
from dataclasses import replace

import pytest

from tests import records
from tests.serving import app_for
from traindock_core.entities import Dataset, Job, Model
from traindock_core.errors import Invalid, Unavailable
from traindock_core.host.scratch import scratch_folder
from traindock_core.process.health import HealthFile
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.storage import open_storage
from traindock_core.store.storage.ownership import is_own
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.keeper.purge import purge_deleted
from traindock_service.keeper.restore import restore_if_untrusted

FOREIGN = [
    "datasets/imagenet/train/a.jpg",
    "datasets/ds_2025/upload",
    "models/prod/v3/model.onnx",
    f"models/{new_id('model')}/model.onnx.bak",
    f"models/{new_id('model')}/model.onnx",
    "jobs/2025/report.csv",
    "jobs/video.mp4.0123abcd.partial",
    "uploads/a/b/c",
    "probes/cpu.probe",
    *(f"records/job/2025/0000000{n}.json" for n in range(1, 4)),
]
OWN_SHAPED = FOREIGN[4]


@pytest.fixture(params=["folder", "s3"])
def place(request, settings):
    if request.param == "folder":
        return {"storage_url": settings.storage_url}
    s3 = request.getfixturevalue("s3_server")
    return {"storage_url": f"s3://{s3.bucket}/{secrets.token_hex(4)}", "s3_endpoint": s3.endpoint}


def keys(backend):
    return {entry.key for entry in backend.storage.list("")}


def test_an_installation_keeps_foreign_files_through_sweeps_deletions_and_restores(start, place, tmp_path):
    backend = start(**place, abandoned_hours=-1)  # so that every file is old
    job = records.succeeded_job(backend, tmp_path)
    among_ours = [f"jobs/{job.id}/notes.txt", f"models/{job.result.model}/README.md", f"records/job/{job.id}/why.txt"]
    foreign = {*FOREIGN, *among_ours, "elsewhere/film.partial"} - {OWN_SHAPED}
    for key in foreign:
        backend.storage.write(key, b"theirs")
    collect_garbage(backend)
    for kind, id in ((Job, job.id), (Model, job.result.model), (Dataset, job.spec.dataset)):
        backend.records.delete(kind, id)
    purge_deleted(backend)
    collect_garbage(backend)
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert backend.records.was_deleted(Job, job.id)
    lasting = {key for key in keys(backend) if key.startswith("records/") and is_own(key)}  # tombstones and accounts
    assert keys(backend) - lasting == {"id", *foreign}
    assert sorted(key.split("/")[1] for key in lasting) == ["audit", "dataset", "devicetime", "job", "model"]


def test_a_new_installation_refuses_foreign_files_under_its_names_and_suggests_a_prefix(settings, place, backend):
    backend.redis.flushall()
    for number, key in enumerate([*FOREIGN, "id", "models"]):
        url = f"{place['storage_url']}/{number}"
        new = Backend(replace(settings, **place | {"storage_url": url}))
        new.storage.write(key, b"theirs")
        with pytest.raises(Unavailable, match=f"TRAINDOCK_STORAGE_URL={url}/traindock") as caught:
            restore_if_untrusted(new)
        assert (key in caught.value.message, keys(new)) == (True, {key})
    assert app_for(new).test_client().get("/readyz").json["code"] == "foreign_files"


def test_a_new_installation_shares_a_place_whose_files_have_other_names(settings, start, place):
    open_storage(replace(settings, **place)).write("models-old/a.onnx", b"theirs")
    assert keys(start(**place)) == {"id", "models-old/a.onnx"}


@pytest.mark.parametrize("command", ["up --port 0 --no-worker", "keeper", "api", "make-bucket", "doctor"])
def test_each_command_stops_at_foreign_files(server, settings, backend, tmp_path, command):
    backend.redis.flushall()
    open_storage(replace(settings, storage_url=str(tmp_path / "shared"))).write(FOREIGN[0], b"theirs")
    code, output = server(*command.split(), storage_url=str(tmp_path / "shared"))
    assert (code, "a.jpg" in output, "shared/traindock" in output) == (1, True, True), output


@pytest.mark.extended
def test_only_its_own_multipart_uploads_are_aborted(start, minio, monkeypatch):
    monkeypatch.setenv("AWS_REGION", "eu-north-1")
    bucket, ours = minio.new_bucket(), f"datasets/{new_id('ds')}/upload"
    backend = start(storage_url=f"s3://{bucket}", s3_endpoint=minio.endpoint, abandoned_hours=-1)
    for key in (ours, "datasets/big.tar", "backup.tar"):
        minio.s3.create_multipart_upload(Bucket=bucket, Key=key)
    collect_garbage(backend)
    left = minio.s3.list_multipart_uploads(Bucket=bucket)["Uploads"]
    assert sorted(one["Key"] for one in left) == ["backup.tar", "datasets/big.tar"]


def test_scratch_space_clears_only_its_own_abandoned_folders(tmp_path):
    for name in ("thesis", "tmpab12cd34", f"traindock-{0:016}"):
        (tmp_path / name).mkdir()
        (tmp_path / f"{name}.lock").write_text("held")
    with scratch_folder(tmp_path):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "thesis",
        "thesis.lock",
        "tmpab12cd34",
        "tmpab12cd34.lock",
    ]
    assert (tmp_path / "thesis.lock").read_text() == "held"


def test_a_health_file_that_holds_data_is_refused(settings, tmp_path):
    (tmp_path / "health.txt").write_text("theirs")
    with pytest.raises(Invalid, match="holds other data"):
        HealthFile(replace(settings, health_file=tmp_path / "health.txt"))
    assert (tmp_path / "health.txt").read_text() == "theirs"


@pytest.mark.parametrize("name", ["stack.json", "redis/redis.conf"])
def test_a_new_stack_refuses_a_data_folder_where_it_would_replace_a_file(server, tmp_path, name):
    (path := tmp_path / "project" / name).parent.mkdir(parents=True)
    path.write_text("theirs")
    code, output = server("up", "--port", "0", data_dir=tmp_path / "project")
    assert (code, f"already holds {name}" in output, path.read_text()) == (1, True, "theirs"), output
