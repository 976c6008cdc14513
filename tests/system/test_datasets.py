import bz2
import re
import shlex
import tarfile
from io import BytesIO

import numpy as np
import pyarrow as pa
import pytest
from PIL import Image
from pyarrow import parquet

import traindock
from harness.cluster import KEY, Cluster
from harness.pictures import shape, shape_files, write_files
from harness.proxy import FlakyProxy
from tests.datasets.made import saved
from tests.system.test_devices import run
from traindock import uploads

pytestmark = pytest.mark.xdist_group("system")

PART = 16 << 20


@pytest.fixture
def large(tmp_path):
    """Three parts and a little."""
    return write_files(tmp_path / "large", shape_files(3) | {"padding.md": bytes(3 * PART)})


def through(cluster, should_drop):
    return FlakyProxy(int(cluster.url.rpartition(":")[2]), should_drop)


def test_an_upload_survives_dropped_connections_without_starting_over(cluster, large):
    drops = [1.5 * PART, 3 * PART]
    with through(cluster, lambda sent: bool(drops and sent > drops[0] and drops.pop(0))) as proxy:
        dataset = traindock.Client(proxy.url, KEY).datasets.upload(large).wait(120)
    assert (drops, sum(dataset.splits.values())) == ([], 9)
    assert proxy.sent < 4.2 * PART
    assert [(one.label, one.train) for one in dataset.report().classes] == [("circle", 2), ("cross", 2), ("stripes", 2)]
    assert 3 * PART < sum(part.size for part in dataset.kept_upload().parts) < 3.1 * PART  # no part is kept twice


def test_an_upload_that_was_given_up_is_resumed_by_another_process(cluster, large, monkeypatch):
    monkeypatch.setattr(uploads, "OUTAGE_SECONDS", 0)
    with (
        through(cluster, lambda sent: sent > 2.5 * PART) as proxy,
        pytest.raises(traindock.UploadInterrupted) as caught,
    ):
        traindock.Client(proxy.url, KEY, retries=0).datasets.upload(large)
    with through(cluster, lambda _: False) as proxy:
        traindock.Client(proxy.url, KEY).datasets.upload(large, resume=caught.value.upload_id).wait(120)
    assert proxy.sent < 1.1 * PART


def test_a_failed_dataset_is_mended_by_an_option_with_no_new_upload(cluster, tmp_path):
    folder = write_files(tmp_path, shape_files(3) | {"cross/empty.png": b"", ".private/a.png": b"secret"})
    with pytest.raises(traindock.DatasetFailed, match=r"cross/empty\.png") as caught:
        cluster.client.datasets.upload(folder, strict=True).wait(120)
    dataset = cluster.client.datasets.import_from(caught.value.dataset.upload).wait(120)
    assert [warning.code for warning in dataset.warnings] == ["unreadable_image", "hidden_file"]


def test_the_command_line_prints_a_command_for_each_reading_and_then_how_the_files_were_read(cluster, tmp_path):
    folder = write_files(tmp_path / "my plants", shape_files(3, "wild/") | shape_files(3, "sown/"))
    env = {"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY}
    refused = run("traindock", "datasets", "upload", str(folder), env=env)
    commands = [shlex.split(line, comments=True) for line in refused.stderr.splitlines() if line.startswith("  train")]
    assert (refused.returncode, len(commands)) == (1, 3), refused.stderr
    told = run(*commands[2], env=env).stdout
    assert re.search(r"my plants.*circle, cross, stripes.*images +18 +sown/, wild/ +train", told, re.DOTALL), told


@pytest.mark.extended
def test_the_command_line_reads_a_dataset_again_and_adds_photos_to_a_class(cluster, tmp_path):
    def datasets(*arguments):
        done = run("traindock", "datasets", *arguments, env={"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY})
        return done.stdout + done.stderr

    first = cluster.client.datasets.upload(write_files(tmp_path / "all", shape_files(3))).wait(120).id
    told = datasets("import", first, "--exclude", "stripes")
    assert re.search(rf"--exclude=stripes.*{first}.*kept until.*circle, cross\s", told, re.DOTALL), told
    loose = write_files(tmp_path / "loose", {"a.png": shape("cross", "loose")})
    assert "1 added; new classes ring" in datasets("update", first, "--add", str(loose), "--add-to", "ring")
    datasets("delete", first, "--upload-only")
    assert "longer kept" in " ".join(datasets("import", first).split())


def test_parquet_is_read_under_the_memory_limit_and_thumbnails_have_the_datasets_scale(cluster, tmp_path):
    ramp = np.arange(4000, dtype="<u2")
    images = [saved(np.roll(ramp, 600 * n).reshape(40, 100), "PNG") for n in range(6)]
    parquet.write_table(pa.table({"image": images, "label": list("aaabbb")}), tmp_path / "train.parquet")
    dataset = cluster.client.datasets.upload(tmp_path, exclude=["*.md"]).wait(120)
    assert (dataset.classes, dataset.report().pixel_range) == (["a", "b"], [0, 4095])
    assert np.asarray(Image.open(BytesIO(dataset.thumbnail(1)))).max() > 240


@pytest.mark.extended
def test_what_slips_past_the_other_limits_meets_the_memory_limit(tmp_path, shapes):
    header = tarfile.TarInfo("name")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 4 << 30  # tarfile reads a name whole
    (tmp_path / "bomb.tar.bz2").write_bytes(bz2.compress(header.tobuf()) + bz2.compress(bytes(1 << 24)) * 256)
    with Cluster(tmp_path, ingest_memory_gb=1) as cluster:
        with pytest.raises(traindock.DatasetFailed, match="TRAINDOCK_INGEST_MEMORY_GB"):
            cluster.client.datasets.upload(tmp_path / "bomb.tar.bz2").wait(120)
        assert cluster.client.datasets.upload(shapes).wait(120).status == "ready"


def test_the_sdk_lists_images_and_fetches_their_thumbnails(cluster, shapes_id):
    dataset = cluster.client.datasets.get(shapes_id)
    assert [one.number for one in dataset.images()] == list(range(1, 79))
    assert [one.label for one in dataset.images(split="test", per_class=1)] == dataset.classes
    (image,) = dataset.images(names=["train/cross/003.png"])
    assert Image.open(BytesIO(dataset.thumbnail(image.number, size=28))).size == (28, 20)
