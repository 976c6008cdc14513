"""A dataset's source is read again with other options, for as long as it is kept."""

from dataclasses import replace

import pytest

import traindock
from harness.pictures import shape
from tests.ingesting import as_zip
from traindock_service.operations import uploads

PHOTOS = {f"{n}.png": shape("cross", f"again{n}") for n in range(13)}
TABLE = "file,label,size\n" + "".join(f"{n}.png,{'ab'[n % 2]},{('big', 'small')[n // 6]}\n" for n in range(12))
FILES = PHOTOS | {"labels.csv": TABLE.encode()}
UNLABELLED = PHOTOS["12.png"]


@pytest.fixture(params=["in parts", "directly"])
def first(request, library, api, monkeypatch):
    monkeypatch.setattr(uploads, "_SMALLEST_PART", 20_000)
    if request.param == "in parts":
        return library.upload(FILES, name="pets", split_seed=3, keep=True)
    made = api.post("/v1/datasets?name=pets&split_seed=3", data=as_zip(FILES, compression=0)).json
    return library.ingested(library.client.datasets.get(made["id"]))


def again(library, source, **options):
    return library.ingested(library.client.datasets.import_from(source, **options))


def stored(api):
    return api.get("/v1/usage").json["bytes_by_kind"]["uploads"]


def test_it_gives_a_new_dataset_and_changes_nothing_of_the_old(library, first, api):
    before = library.rows(first)
    second = again(library, first.id, label_column="size")
    assert (second.classes, second.name, second.read_from, second.version) == (["big", "small"], "pets", first.id, 1)
    assert (first.options, second.options) == ({"split_seed": 3}, {"label_column": "size"})
    assert {second.id, first.id, first.upload} == set(api.get("/v1/audit").json["data"][0]["records"])
    assert again(library, first.upload, label_column="size").classes == second.classes
    assert library.content_hash(again(library, second.id, **first.options)) == library.content_hash(first)
    with pytest.raises(traindock.DatasetFailed):
        again(library, first.id, label_column="absent")
    library.delete(second)
    assert (first.refresh().to_dict(), library.rows(first)) == (first.to_dict(), before)
    assert stored(api) == first.kept_upload().size > sum(map(len, FILES.values()))


def test_a_second_reading_need_not_wait_for_the_first(library):
    datasets = library.client.datasets
    with pytest.raises(traindock.DatasetFailed) as caught:
        library.upload(FILES, label_column="absent", keep=True)
    queued = [datasets.import_from(caught.value.dataset.id, label_column=name) for name in ("label", "size")]
    first, second = map(library.ingested, queued)
    assert first.classes != second.classes == ["big", "small"]


def test_deleting_the_first_version_deletes_its_upload(library, first, api):
    other, version = (
        again(library, first.id, exclude="0.png,2.png", max_loss=1),
        library.update(first, remove=["0.png"]),
    )
    assert library.copies(UNLABELLED[:200]) == 1
    library.delete(first)
    assert (library.copies(PHOTOS["0.png"][:200]), library.copies(UNLABELLED[:200]), stored(api)) == (0, 0, 0)
    assert len(library.rows(other)) == 10
    for dataset, mend in ((other, "Upload them again"), (version, f"first version, {first.id}")):
        with pytest.raises(traindock.Conflict, match=mend) as caught:
            again(library, dataset.id)
        assert caught.value.code == "source_gone"


def test_an_upload_expires_but_not_while_it_is_read(library, first, backend, api):
    assert (first.kept_upload().expires_at - first.created_at).total_seconds() == 72 * 3600
    backend.settings = replace(backend.settings, abandoned_hours=0)
    library.tidy()
    queued = library.client.datasets.import_from(first.id, label_column="size")
    backend.settings = replace(backend.settings, keep_uploads_hours=0)
    library.tidy()
    refused = [api.delete(path).json["code"] for path in (f"/v1/uploads/{first.upload}", f"/v1/datasets/{first.id}")]
    assert (refused, library.ingested(queued).classes) == (["upload_in_use", "dataset_in_use"], ["big", "small"])
    library.tidy()
    library.tidy()
    assert (first.kept_upload(), stored(api), library.copies(UNLABELLED[:200])) == (None, 0, 0)
    assert len(library.rows(first)) == 12
    with pytest.raises(traindock.Conflict, match="TRAINDOCK_KEEP_UPLOADS_HOURS"):
        again(library, first.id)


def test_a_direct_upload_that_fails_passes_to_the_dataset_that_reads_it(library, api):
    failed = api.post("/v1/datasets?label_column=absent", data=as_zip(FILES)).json["id"]
    assert api.post("/v1/datasets/import", json={"source": failed}).json["code"] == "upload_in_use"
    with pytest.raises(traindock.DatasetFailed):
        library.ingested(library.client.datasets.get(failed))
    mended = again(library, failed)
    library.client.datasets.delete(failed)
    assert stored(api) > 0
    library.delete(mended)
    assert stored(api) == 0


def test_other_sources_are_read_where_they_are_and_only_while_that_is_allowed(backend, api):
    def imported(source):
        return api.post("/v1/datasets/import", json={"source": source}).json

    backend.settings = replace(backend.settings, import_roots="s3://lab")
    for source in ("digits", "s3://lab/pets.zip"):
        first = imported(source)
        assert imported(first["id"]).items() >= {("source", source), ("upload", None), ("read_from", first["id"])}
    backend.settings = replace(backend.settings, import_roots=None)
    assert imported(first["id"])["code"] == "source_not_allowed"
