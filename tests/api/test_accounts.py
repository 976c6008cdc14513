"""Who made what, usage, and the names and pruning of models."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests import records
from traindock_core.entities import Actor, AuditEntry, Endpoint, Job, Key, Model, Peer
from traindock_core.entities.jobs import DeviceWait
from traindock_core.errors import Invalid
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_core.store.ids import new_id
from traindock_core.store.layout import mirror_key
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.operations import endpoints, keys


def trained(backend, folder, name, **changes):
    """A model that a job has just made, from a dataset of that name. By default, the name is also its line's id."""
    first = records.succeeded_job(backend, folder)
    model = replace(backend.records.get(Model, first.result.model), id=new_id("model"), name=name, first_version=name)
    backend.records.delete(Model, first.result.model)
    outcome = Outcome(result=first.result, model=replace(model, **changes))
    lifecycle.succeed(backend, records.running_job(backend).id, records.TOKEN, outcome)
    return model.id


def test_the_audit_has_each_change_and_its_key_but_no_refusal_and_no_other_project(api, backend):
    key, token = keys.create(backend, "shop", "default", read_only=False)
    own = {"Authorization": f"Bearer {token}"}
    job = api.post("/v1/jobs", json={"dataset": records.dataset(backend).id}, headers=own).json
    assert job["created_by"] == "shop"
    assert api.delete(f"/v1/jobs/{job['id']}").status_code == 409
    api.post(f"/v1/jobs/{job['id']}/cancel")
    api.delete(f"/v1/jobs/{job['id']}", headers=own)
    keys.revoke(backend, key.id)
    stranger = {"Authorization": f"Bearer {keys.create(backend, 'x', 'other', read_only=False)[1]}"}
    assert api.post("/v1/uploads", json={"size": 5}, headers=stranger).json["created_by"] == "x"

    backend.redis.flushall()
    restore_if_untrusted(backend)

    def actions(query=""):
        return [(one["action"], one["created_by"]) for one in api.get(f"/v1/audit{query}").json["data"]]

    of_job = [("delete_job", "shop"), ("cancel_job", "first"), ("create_job", "shop")]
    assert actions() == [("revoke_key", "operator"), *of_job, ("create_key", "operator")]
    assert actions("?key=shop") == actions(f"?key={key.id}")
    assert (actions(f"?record={job['id']}"), actions(f"?key={key.id}")) == (of_job, of_job[::2])


def audit(api, **query):
    return [(one["action"], one["created_by"]) for one in api.get("/v1/audit", query_string=query).json["data"]]


def store_format_2_entry(backend, action, by, key=None, path=None, records=()):
    entry = {"format": 2, "id": (id := new_id("audit")), "revision": 1, "created_by": by, "key": key}
    entry |= {"action": action, "path": path, "records": records}
    backend.storage.write(mirror_key(AuditEntry.noun, id, 1), json.dumps(entry).encode())
    backend.redis.flushall()
    restore_if_untrusted(backend)


@pytest.mark.parametrize("name", ["operator", " Operator", "first", "key_" + "0" * 26, "", "a\nb", "x" * 201])
def test_no_key_gets_a_name_that_the_audit_would_confuse(backend, name):
    with pytest.raises(Invalid, match=r"A key (cannot be named|needs a name)"):
        keys.create(backend, name, "default", read_only=False)
    assert backend.records.count(Key, "all") == 0


@pytest.mark.parametrize("name", ["operator", "first"])
def test_a_key_that_has_a_reserved_name_already_works_and_is_told_apart(api, backend, name):
    key, token = keys.create(backend, "None", "default", read_only=False)
    backend.records.update(Key, key.id, lambda key: replace(key, name=name))
    store_format_2_entry(backend, "cancel_job", name, key.id)
    store_format_2_entry(backend, "create_model", "operator")  # by the job of a key
    api.post("/v1/uploads", json={"size": 5})
    made = api.post("/v1/uploads", json={"size": 5}, headers={"Authorization": f"Bearer {token}"}).json
    assert made["created_by"] == (signed := f"{name} (key)")
    assert audit(api, key="operator") == [("create_key", "operator")]
    assert audit(api, key="first") == [("create_upload", "first")]
    assert audit(api, key=key.id) == [("create_upload", signed), ("cancel_job", signed)]
    assert set(audit(api, key=signed)) >= set(audit(api, key=key.id))
    assert audit(api, key="None") == []


def test_an_endpoints_name_finds_the_audit_of_each_endpoint_that_had_it(api, backend, tmp_path):
    records.write_tiny_model(tmp_path)
    model = records.succeeded_job(backend, tmp_path).result.model
    store_format_2_entry(backend, "move_endpoint", "old", records=[new_id("job"), id := new_id("ep")])
    store_format_2_entry(backend, "delete_endpoint", "old", new_id("key"), "/v1/endpoints/bins", [id])
    for name in ("bins", "other"):
        assert api.put(f"/v1/endpoints/{name}", json={"model": model}).status_code == 200
    endpoints.delete(backend.for_project("default", Actor(name="app", action="unpublish")), "bins")
    earlier = [("unpublish", "app"), ("put_endpoint", "first"), ("delete_endpoint", "old"), ("move_endpoint", "old")]
    assert audit(api, record="bins") == earlier
    api.put("/v1/endpoints/bins", json={"model": model})
    assert audit(api, record="bins", key="first") == [("put_endpoint", "first")] * 2

    pages = [api.get("/v1/audit?record=bins&limit=2").json]
    while pages[-1]["has_more"]:
        pages.append(api.get(f"/v1/audit?record=bins&limit=2&after={pages[-1]['data'][-1]['id']}").json)
    paged = [(one["action"], one["created_by"]) for page in pages for one in page["data"]]
    assert paged == [("put_endpoint", "first"), *earlier]
    stranger = {"Authorization": f"Bearer {keys.create(backend, 'x', 'other', read_only=True)[1]}"}
    assert api.get("/v1/audit?record=bins", headers=stranger).json["data"] == []


def test_usage_leaves_out_the_time_in_which_any_of_a_jobs_workers_waited(api, backend, tmp_path):
    job = records.succeeded_job(backend, tmp_path)

    def at(second):
        return datetime(2026, 1, 1, 12, tzinfo=UTC) + timedelta(seconds=second)

    waits = (DeviceWait("w2", at(20), at(50)), DeviceWait("w1", at(0), at(30)), DeviceWait("w1", at(90)))
    times = {"started_at": at(0), "peers_left_at": at(60), "finished_at": at(100)}
    attempt = replace(job.attempts[0], device="cuda:0", peers=(Peer("w2", "cuda:1"),), waits=waits, **times)
    backend.records.update(Job, job.id, lambda job: replace(job, attempts=(attempt,)))
    assert api.get("/v1/usage").json["seconds_by_device"] == {"cuda:0": 40, "cuda:1": 10}
    api.delete(f"/v1/jobs/{job.id}")
    assert api.get("/v1/usage?until=2026-01-01T12:00:55").json["seconds_by_device"] == {"cuda:0": 5, "cuda:1": 5}


def test_usage_counts_the_buckets_bytes_and_keeps_a_deleted_jobs_time(api, backend, tmp_path):
    job, noon = records.succeeded_job(backend, tmp_path), datetime(2026, 1, 1, 12, tzinfo=UTC)
    attempt = replace(job.attempts[0], started_at=noon, finished_at=noon + timedelta(seconds=100))
    backend.records.update(Job, job.id, lambda job: replace(job, attempts=(attempt,)))
    usage = api.get("/v1/usage").json
    stored = sum(entry.size for prefix in ("models/", "jobs/") for entry in backend.storage.list(prefix))
    assert (usage["bytes"], usage["bytes_by_kind"]["models"]) == (stored, len(records.WEIGHTS))
    api.delete(f"/v1/jobs/{job.id}")
    assert api.get("/v1/usage").json["seconds_by_device"] == usage["seconds_by_device"] == {"cpu": 100}
    assert api.get("/v1/usage?since=2026-01-01T12:01:00&until=2026-01-01T12:01:30Z").json["device_seconds"] == 30
    stranger = {"Authorization": f"Bearer {keys.create(backend, 'x', 'other', read_only=True)[1]}"}
    assert [api.get("/v1/usage", headers=stranger).json[name] for name in ("bytes", "device_seconds")] == [0, 0]


def test_models_of_one_dataset_get_different_names_and_can_be_renamed(api, backend, tmp_path):
    ids = [trained(backend, tmp_path, "pets") for _ in range(3)]
    assert [api.get(f"/v1/models/{id}").json["name"] for id in ids] == ["pets", "pets-2", "pets-3"]
    assert api.patch(f"/v1/models/{ids[0]}", json={"name": "=best"}).json["name"] == "=best"
    assert api.get(f"/v1/models/{trained(backend, tmp_path, 'pets')}").json["name"] == "pets-4"
    assert api.patch(f"/v1/models/{ids[0]}", json={"name": ""}).status_code == 422


def test_pruning_shows_first_and_spares_what_is_needed(api, backend, tmp_path):
    uploaded = [trained(backend, tmp_path, "pets", origin="uploaded") for _ in range(2)]
    oldest, old, live, parent, newest = (trained(backend, tmp_path, "pets") for _ in range(5))
    int8 = trained(backend, tmp_path, "pets", origin="optimized", precision="int8", parent=parent)
    other = trained(backend, tmp_path, "cars")
    backend.records.create(Endpoint(id=new_id("ep"), name="bins", model=live))
    api.patch(f"/v1/models/{old}", json={"name": "renamed"})

    def left():
        return {model.id for model in backend.records.scan(Model, "all")}

    before, shown = left(), api.post("/v1/models/prune", json={"keep": 1}).json
    assert {one["id"]: bool(one["spared"]) for one in shown["models"]} == (
        {parent: True, live: True, old: False, oldest: False}
    )
    assert (shown["dry_run"], shown["bytes"], left()) == (True, 2 * len(records.WEIGHTS), before)
    api.post("/v1/models/prune", json={"keep": 1, "dry_run": False, "ids": [oldest, newest]})
    assert left() == before - {oldest}
    api.post("/v1/models/prune", json={"keep": 1, "dry_run": False})
    assert left() == {*uploaded, live, parent, newest, int8, other}


def test_pruning_goes_by_the_line_of_versions_and_never_by_a_name(api, backend, tmp_path):
    def model(line, name="photos", **changes):
        return trained(backend, tmp_path, name, first_version=line, **changes)

    def int8(parent):
        return model("ds_birds", origin="optimized", precision="int8", parent=parent, dataset="ds_birds")

    superseded = [model(None, dataset="ds_birds"), model("ds_birds", dataset="ds_birds_2")]  # format 1 has no line
    birds, bolts = model("ds_birds", "renamed", dataset="ds_birds_3"), model("ds_bolts")
    model(None, dataset="ds_old"), model(None, dataset="ds_older")
    superseded.append(int8(superseded[0]))
    uploads = [model(None, origin="uploaded", dataset="ds_birds") for _ in range(3)]
    for parent in (birds, bolts, *uploads):
        int8(parent)
    for id in uploads[1:]:
        api.delete(f"/v1/models/{id}")
    before = set(backend.records.ids(Model, "all"))
    api.post("/v1/models/prune", json={"keep": 1, "dry_run": False})
    assert before - set(backend.records.ids(Model, "all")) == set(superseded)
