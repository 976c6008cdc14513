"""The embedded stack on a disk that really fills."""

import shutil

import httpx
import pytest
from redis import Redis, ResponseError

from harness.disks import can_make_disks, fill, small_disk
from harness.embedded import EmbeddedStack
from harness.pictures import shape_files
from harness.servers import until
from tests.ingesting import ingest
from traindock import Client
from traindock_core.errors import Unavailable as NoRoom

pytestmark = [
    pytest.mark.extended,
    pytest.mark.skipif(not can_make_disks(), reason="needs root, to mount a small disk"),
]


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    with small_disk(tmp_path_factory.mktemp("disk"), 200) as disk:
        yield disk


@pytest.fixture(scope="module")
def stack(disk):
    with EmbeddedStack(disk / "data", env={"TRAINDOCK_API_KEY": "key", "TRAINDOCK_CHECKPOINT_SECONDS": "1"}) as stack:
        stack.client = Client(stack.url, "key", retries=0)
        stack.api = httpx.Client(base_url=stack.url, headers={"Authorization": "Bearer key"}, timeout=60)
        yield stack


@pytest.fixture(autouse=True)
def _emptied_afterwards(disk, stack):
    yield
    (disk / "filler").unlink(missing_ok=True)
    until(lambda: stack.api.get("/readyz").is_success)


def refusal(response):
    return response.status_code, response.json().get("code")


def test_an_upload_is_stopped_while_there_is_room_left(stack, disk):
    answer = stack.api.post("/v1/datasets", content=(bytes(10**6) for _ in range(200)))
    assert (refusal(answer), str(disk) in answer.json()["detail"]) == ((503, "disk_full"), True)
    assert (stack.api.get("/readyz").status_code, shutil.disk_usage(disk).free > 150e6) == (200, True)


@pytest.mark.parametrize("free", [5_000_000, 0], ids=["nearly", "to-the-last-byte"])
def test_a_full_disk_is_named_takes_no_data_and_lets_deleting_make_room(stack, disk, shapes, free):
    dataset = stack.client.datasets.upload(shapes).wait(120).id
    fill(disk, leaving=free)
    if not free:
        with pytest.raises(ResponseError, match="MISCONF"):
            until(lambda: not Redis.from_url(stack.redis_url).set("more", bytes(10_000)))
    for answer in (stack.api.get("/readyz"), stack.api.post("/v1/jobs", json={"dataset": dataset})):
        assert (refusal(answer), str(disk) in answer.json()["detail"]) == ((503, "disk_full"), True)
    assert [one.id for one in stack.client.datasets.list()] == [dataset]
    assert (disk / "data/bucket/datasets" / dataset).is_dir()
    assert stack.api.delete(f"/v1/datasets/{dataset}").status_code == 204
    until(lambda: not (disk / "data/bucket/datasets" / dataset).exists())


def test_a_job_that_meets_a_full_disk_waits_for_room_and_then_succeeds(stack, disk, shapes):
    client = stack.client
    job = client.jobs.create(dataset=client.datasets.upload(shapes).id, model="lenet5", epochs=150)
    until(lambda: job.refresh().progress.step)
    fill(disk, leaving=5_000_000)
    until(lambda: job.refresh().status == "queued" and not client.workers.list(), 200)
    assert (job.refresh().attempts[0].error.code, str(disk) in job.refresh().waiting_for) == ("disk_full", True)
    (disk / "filler").unlink()
    assert job.wait(200).result.images == 18


def test_a_stack_starts_on_a_full_disk_so_that_data_can_be_deleted(tmp_path, shapes):
    with small_disk(tmp_path / "disk", 100) as disk:
        with EmbeddedStack(disk / "data", "--no-worker", env={"TRAINDOCK_API_KEY": "key"}) as stack:
            dataset = Client(stack.url, "key").datasets.upload(shapes).wait(120).id
        fill(disk)
        with EmbeddedStack(disk / "data", "--no-worker", env={"TRAINDOCK_API_KEY": "key"}) as stack:
            assert (disk / "data/bucket/datasets" / dataset).is_dir()
            Client(stack.url, "key", retries=0).datasets.delete(dataset)
            until(lambda: not (disk / "data/bucket/datasets" / dataset).exists())
        assert f"Warning: The disk that holds {disk}" in stack.log.read_text()


def test_ingest_needs_no_more_room_than_readiness_does(tmp_path):
    with small_disk(tmp_path / "small", 100) as small:
        assert len(ingest(small, shape_files(5)).contents.classes) == 3
        with pytest.raises(NoRoom, match="is full"):
            ingest(small, shape_files(5), env={"TRAINDOCK_MIN_FREE_MB": "100"})
