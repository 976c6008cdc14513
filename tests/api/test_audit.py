"""An entry of the audit names its records, says what changed and how that ended, and is found by a name."""

from contextlib import nullcontext

import pytest
from typer.testing import CliRunner

from harness.pictures import shape_files
from tests import records
from tests.api.test_accounts import store_format_2_entry, trained
from tests.library import Library
from traindock import DatasetFailed
from traindock.cli import app
from traindock_core.entities import Failure
from traindock_core.store.ids import new_id
from traindock_service.keeper.restore import restore_if_untrusted


def told(api, record):
    entries = api.get("/v1/audit", query_string={"record": record}).json["data"]
    return [(one["action"], one["outcome"], one["summary"]) for one in entries]


def test_a_datasets_changes_keep_their_names_and_outcomes_after_it_is_deleted(api, backend, tmp_path, monkeypatch):
    library = Library(backend, tmp_path)
    first = library.upload(shape_files(3), name="Shapes", keep=True)
    library.update(first, rename_classes={"cross": "plus"})
    with pytest.raises(DatasetFailed):
        library.update(first, remove=["missing.png"])
    made = [
        ("create_dataset_version", "failed", None),
        ("create_dataset_version", "succeeded", "“cross” renamed “plus”"),
        ("import_dataset", "succeeded", "images: 9; classes: 3"),
    ]
    assert told(api, "shapes") == made

    library.delete(*library.client.datasets.list())
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert told(api, "shapes")[-3:] == made
    assert (told(api, "Shapes v2")[-1], told(api, "shape")) == (made[1], [])
    failed = next(one for one in library.client.audit(record=first.id) if one.outcome == "failed")
    assert [(one.name, one.deleted) for one in failed.mentions] == [("Shapes v2", True), ("Shapes", True)]

    monkeypatch.setattr("traindock.cli.accounts.service", lambda: nullcontext((library.client, None)))
    lines = CliRunner().invoke(app, ["audit", "--record", "shapes"]).stdout.splitlines()
    assert all(text in lines[-3] for text in ("failed", f"Shapes ({first.id})", "missing.png"))


def test_a_renamed_model_is_found_by_each_name_that_it_has_had(api, backend, tmp_path):
    id = trained(backend, tmp_path, "birds")
    for name in ("gulls", "terns"):
        api.patch(f"/v1/models/{id}", json={"name": name})
    api.delete(f"/v1/models/{id}")
    summaries = [None, "“gulls” renamed “terns”", "“birds” renamed “gulls”", None]
    for name in ("birds", "gulls", "terns"):
        assert [summary for *_, summary in told(api, name)] == summaries
    assert api.get("/v1/audit?record=birds").json["data"][-1]["mentions"][-1]["name"] == "terns"


def test_a_job_gives_its_outcome_only_to_the_entry_that_made_it(api, backend):
    job = api.post("/v1/jobs", json={"dataset": records.dataset(backend).id}).json["id"]
    assert told(api, "pets") == [("create_job", "pending", None)]
    api.post(f"/v1/jobs/{job}/cancel")
    api.delete(f"/v1/jobs/{job}")
    assert [outcome for _, outcome, _ in told(api, job)] == ["succeeded", "succeeded", "cancelled"]
    unread = api.post("/v1/datasets?name=unread", data=b"PK").json["id"]
    assert api.delete(f"/v1/datasets/{unread}").status_code == 204
    assert told(api, "unread")[-1][1] == "cancelled"


def test_a_change_of_settings_names_them_and_gives_no_value(api, backend, tmp_path):
    records.write_tiny_model(tmp_path)
    api.put("/v1/endpoints/bins", json={"model": records.succeeded_job(backend, tmp_path).result.model})
    api.put("/v1/endpoints/bins", json={"origins": ["https://app.example.com"]})
    assert told(api, "bins")[0] == ("put_endpoint", "succeeded", "changed: origins")


def test_an_entry_of_an_earlier_release_gets_a_name_and_an_outcome_too(api, backend):
    failed = records.dataset(backend, status="failed", error=Failure("no_images", "It has no images."))
    store_format_2_entry(backend, "import_dataset", "old", records=[new_id("upload"), failed.id])
    store_format_2_entry(backend, "delete_dataset", "old", records=[gone := new_id("ds")])
    assert told(api, "pets") == [("import_dataset", "failed", None)]
    mentions = api.get("/v1/audit").json["data"][0]["mentions"]
    assert mentions == [{"id": gone, "kind": "dataset", "name": None, "deleted": True}]
