"""Versions share their bytes, and each stays whole whatever becomes of the others."""

import itertools
import shutil
from random import Random

import pytest

from harness.manual import ROOT
from harness.pictures import shape
from tests import records
from tests.library import Library
from traindock_core.entities import Dataset
from traindock_core.scheduling import lifecycle
from traindock_core.store.backend import Backend
from traindock_core.store.storage.folder import FolderStorage
from traindock_jobs.datasets import writing
from traindock_service.keeper import compaction
from traindock_service.keeper.restore import restore_if_untrusted

GONE = "cross/003.png"


class Killed(BaseException):
    pass


@pytest.mark.parametrize("seed", range(4))
def test_the_bucket_holds_once_exactly_the_images_that_some_version_has(library, files, monkeypatch, seed):
    monkeypatch.setattr(writing, "_SHARD_BYTES", 3000)
    random, first = Random(seed), library.upload(files)
    alive, every = {first.id: (first, library.rows(first))}, set(files.values())
    for step in range(10):
        dataset, rows = alive[random.choice(sorted(alive))]
        if len(alive) > 1 and random.random() < 0.45:
            library.delete(alive.pop(dataset.id)[0])
        else:
            add = {f"cross/{step}-{n}.png": shape("cross", f"{step}-{n}") for n in range(random.randrange(3))}
            removable = sorted(name for name, (_, split, _) in rows.items() if split == "train")
            version = library.update(dataset, add=add or None, remove=random.sample(removable, 2))
            alive[version.id] = version, library.rows(version)
            every |= set(add.values())
        held = {data for _, rows in alive.values() for *_, data in rows.values()}
        shards = b"".join(path.read_bytes() for path in library.bucket.rglob("shard-?????"))
        assert ({data for data in every if data in shards}, len(shards)) == (held, sum(map(len, held)))
    for dataset, rows in alive.values():
        assert library.rows(dataset) == rows
        library.client.datasets.download(dataset.id, library.write({}))  # which checks the fingerprints' checksums
    library.delete(*(dataset for dataset, _ in alive.values()))
    assert list((library.bucket / "datasets").iterdir()) == []


def test_the_old_shard_stays_while_a_job_may_still_fetch_it(library, first, files, backend):
    second = library.update(first, remove=[GONE])
    job = records.running_job(backend, dataset=second.id)
    library.delete(first)
    assert library.copies(files[GONE]) == 1
    lifecycle.cancel(backend, job.id)
    library.tidy()
    assert library.copies(files[GONE]) == 0


def test_a_version_that_is_made_during_a_compaction_is_whole(library, first, files, monkeypatch):
    second, made = library.update(first, remove=[GONE]), []
    rewrite = compaction._Compaction._rewrite

    def interrupted(self, holders):
        rewrite(self, holders)
        made.append(made[0] if made else library.update(second, rename_classes={"cross": "x"}))

    monkeypatch.setattr(compaction._Compaction, "_rewrite", interrupted)
    library.delete(first)
    library.tidy()
    assert len(made) == 2
    assert {name: row[2] for name, row in library.rows(made[0]).items()} == {
        name: data for name, data in files.items() if name != GONE
    }
    assert (library.copies(files[GONE]), library.copies(files["cross/004.png"])) == (0, 1)


@pytest.mark.parametrize("loses_redis", [False, True])
def test_a_kill_at_any_write_of_an_update_or_a_compaction_loses_nothing(library, files, backend, loses_redis):
    def killed_at(number, work):
        count = itertools.count()

        def counted(real):
            def call(*arguments, **options):
                if next(count) >= number:
                    raise Killed
                return real(*arguments, **options)

            return call

        with pytest.MonkeyPatch.context() as patch:
            for name in ("write", "delete"):
                patch.setattr(FolderStorage, name, counted(getattr(FolderStorage, name)))
            try:
                work()
            except Killed:
                if loses_redis:
                    backend.redis.flushall()
                    restore_if_untrusted(backend)
                return True
        return False

    new = {"cross/new.png": shape("cross", "new")}
    wanted = {name: data for name, data in files.items() if name != GONE} | new
    for number in itertools.count():
        first = library.upload(files)
        before, second = (
            library.rows(first),
            library.client.datasets.update(first.id, add=library.write(new), remove=[GONE]),
        )
        in_update = killed_at(number, lambda second=second: library.ingested(second))
        library.tidy()
        assert library.rows(first) == before
        third = library.update(library.ingested(second), rename_classes={"cross": "x"})
        library.client.datasets.delete(first.id)
        in_compaction = killed_at(number, library.tidy)
        for _ in range(2):  # as the kill left them, and then tidied
            for version in (second, third):
                assert {name: row[2] for name, row in library.rows(version).items()} == wanted
            library.tidy()
        assert library.copies(files[GONE]) == 0
        library.delete(second, third)
        if not (in_update or in_compaction):
            break
    assert number > 10


def test_a_dataset_of_format_1_has_versions_that_outlive_it(settings, tmp_path):
    shutil.copytree(ROOT / "tests/compatibility/releases/0.1.0/data/bucket", settings.storage_url)
    backend = Backend(settings)
    backend.redis.flushall()
    restore_if_untrusted(backend)
    library = Library(backend, tmp_path)
    for job in library.client.jobs.list():
        if job.status in ("queued", "paused"):
            job.cancel()
    (first,) = (one for one in library.client.datasets.list() if one.status == "ready")
    assert backend.records.get(Dataset, first.id).format == 1
    rows = library.rows(first)
    again = library.ingested(
        library.client.datasets.upload(library.client.datasets.download(first.id, tmp_path / "out").parent)
    )
    assert library.rows(again) == rows
    library.delete(again)

    gone = rows.pop(name := min(rows))[2]
    second = library.update(first, remove=[name])
    library.delete(first)
    assert library.rows(second) == rows
    assert [gone in shard.read_bytes() for shard in library.bucket.glob(f"*/{first.id}/*/shard-?????")] == [False]
