"""What a version costs does not depend on how many came before it."""

import hashlib
import itertools
from collections import Counter
from contextlib import contextmanager

import psutil
import pytest

from harness.pictures import shape, shape_files
from tests import records
from tests.versions.format_2 import images_of, opened, store_line
from traindock_core.entities import Dataset
from traindock_core.store import codec
from traindock_core.store.image_pools import dataset_bytes, with_pool
from traindock_core.store.storage.folder import FolderStorage
from traindock_jobs.datasets import stored as stored_module
from traindock_service.keeper.purge import purge_deleted, purge_versions
from traindock_service.keeper.restore import restore_if_untrusted

resource = pytest.importorskip("resource")


class Killed(BaseException):
    pass


@contextmanager
def counted():
    """Counts the datasets' records that are decoded, and the files that are read or listed."""
    counts, decode, read, list_ = Counter(), codec.decode, FolderStorage.read, FolderStorage.list
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(codec, "decode", lambda kind, body: counts.update([kind.noun]) or decode(kind, body))
        patch.setattr(FolderStorage, "read", lambda *given: counts.update(["read"]) or read(*given))
        patch.setattr(FolderStorage, "list", lambda *given: (counts.update(["listed"]) or one for one in list_(*given)))
        yield counts


@contextmanager
def open_files_limited_to(spare):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + spare, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def purge(backend):
    purge_deleted(backend)
    purge_versions(backend)


def current(backend, dataset):
    return with_pool(backend.records, backend.records.get(Dataset, dataset.id))


def test_the_fortieth_version_costs_what_the_eighth_did(library, first, files, backend):
    versions, making, deleting = [first], {}, {}
    removable = [name for name, (_, split, _) in library.rows(first).items() if split == "train"][-3:]
    with open_files_limited_to(30):
        for number in range(1, 41):
            name = f"cross/day{number}.png"
            files[name] = shape("cross", name)
            removable.append(name)
            del files[gone := removable.pop(0)]
            with counted() as making[number]:
                versions.append(library.update(versions[-1], add={name: files[name]}, remove=[gone]))
            if number in (8, 40):
                spare = library.update(versions[-1], add={"cross/spare.png": shape("cross", "spare")})
                purge(backend)  # of the uploads
                library.client.datasets.delete(spare.id)
                with counted() as deleting[number]:
                    purge(backend)
                assert library.copies(shape("cross", "spare")) == 0
    for costs in (making, deleting):
        assert costs[40]["dataset"] == costs[8]["dataset"] > 0
        assert costs[8]["read"] > 0
        assert all(costs[40][kind] <= 1.5 * costs[8][kind] for kind in ("read", "listed")), costs
    eighth, last = (backend.records.get(Dataset, versions[number].id) for number in (8, 40))
    assert len(last.contents.files) == len(eighth.contents.files)
    assert images_of(library, current(backend, last)) == set(files.values())
    assert len(list(library.bucket.rglob("shard-?????"))) <= 6
    assert all(any(folder.iterdir()) for folder in (library.bucket / "datasets" / first.id).iterdir())
    on_disk = sum(path.stat().st_size for path in (library.bucket / "datasets").rglob("*") if path.is_file())
    assert dataset_bytes(backend.records) == on_disk

    # While a job runs, the deleted versions wait for it at no cost, and hold up no other dataset's deletion.
    other = library.upload(shape_files(4, "other/"))
    records.running_job(backend, dataset=last.id)
    for dataset in (*versions[:30], other):
        library.client.datasets.delete(dataset.id)
    purge(backend)
    assert not (library.bucket / "datasets" / other.id).exists()
    with counted() as waiting:
        purge(backend)
    assert (waiting["dataset"] <= 3, waiting["read"], waiting["listed"]) == (True, 0, 0)


def test_a_line_of_138_versions_from_format_2_goes_on(library, backend, monkeypatch):
    base, daily = shape_files(6), {f"cross/day{number}.png": shape("cross", f"day{number}") for number in range(177)}
    names = [[*base, *itertools.islice(daily, start, start + 40)] for start in range(138)]
    old, files = store_line(library, base | daily, names), base | daily
    monkeypatch.setattr(stored_module, "_MOST_OPEN_SHARDS", 8)
    with open_files_limited_to(30):
        assert images_of(library, old[-1]) == {files[name] for name in names[-1]}
        new = {"cross/new.png": shape("cross", "new"), "cross/back.png": daily["cross/day0.png"]}
        latest = library.update(old[-1], add=new, known_images="overwrite")
    assert {name: row[2] for name, row in library.rows(latest).items()} == {one: files[one] for one in names[-1]} | new
    purge(backend)  # of the upload
    assert (len(list(library.bucket.rglob("shard-?????"))) <= 8, library.copies(new["cross/back.png"])) == (True, 1)

    library.delete(*old[:30])
    assert [library.copies(daily[f"cross/day{number}.png"]) for number in (0, 1, 29, 30)] == [1, 0, 0, 1]
    for version, wanted in zip(old[30:], names[30:], strict=True):
        with opened(library, current(backend, version)) as stored:
            found = list(map(stored.read, range(len(wanted))))
            assert found == [files[name] for name in wanted]
            assert stored.fingerprints()["sha256"].tolist() == [hashlib.sha256(data).digest() for data in found]
    library.delete(*old[30:], latest)
    assert list((library.bucket / "datasets").iterdir()) == []


def test_a_kill_at_any_write_while_format_2_is_pooled_loses_nothing(library, backend):
    files = shape_files(4)
    names = [list(files), list(files)[1:], list(files)[2:]]
    old = store_line(library, files, names)
    library.client.datasets.delete(old[0].id)
    for number in itertools.count():
        count, write = itertools.count(), FolderStorage.write

        def write_or_die(*arguments, count=count, number=number, write=write, **options):
            if next(count) >= number:
                raise Killed
            write(*arguments, **options)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(FolderStorage, "write", write_or_die)
            try:
                library.tidy()
                break
            except Killed:
                backend.redis.flushall()
        restore_if_untrusted(backend)
        for version, wanted in zip(old[1:], names[1:], strict=True):
            assert images_of(library, current(backend, version)) == {files[name] for name in wanted}
    assert number > 10
    assert [library.copies(files[name]) for name in names[0]] == [0] + [1] * len(names[1])
    assert len(library.rows(library.client.datasets.get(old[-1].id))) == len(names[-1])
