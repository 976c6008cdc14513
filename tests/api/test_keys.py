"""An admin key makes, lists and revokes the keys of its own project."""

import json
import logging
from contextlib import nullcontext
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests import records
from tests.library import Library
from traindock.cli import app as client_app
from traindock_core.entities import Endpoint, Key
from traindock_core.store.ids import new_id
from traindock_service import keys_cli
from traindock_service.operations import keys


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


@pytest.fixture
def bins(backend, tmp_path):
    model = records.succeeded_job(backend, tmp_path).result.model
    return backend.records.create(Endpoint(id=new_id("ep"), name="bins", model=model))


@pytest.mark.parametrize(
    ("role", "statuses"),
    [
        ("admin", [200, 200, 201, 200, 201]),
        ("read_write", [200, 200, 201, 403, 403]),
        ("read_only", [200, 200, 403, 403, 403]),
        ("labeller", [200, 403, 403, 403, 403]),
        ("predict_only", [403] * 5),
    ],
)
def test_each_role_may_do_only_what_it_says(api, bins, role, statuses):
    asked = {"name": "kim", "role": role} | ({"endpoint": "bins"} if role == "predict_only" else {})
    made = api.post("/v1/keys", json=asked).json
    own = bearer(made.pop("secret"))
    assert (api.get("/v1/keys").json["data"], made["role"], made["created_by"]) == ([made], role, "first")
    answers = [
        api.get("/v1/inboxes", headers=own),
        api.get("/v1/jobs", headers=own),
        api.post("/v1/uploads", json={"size": 5}, headers=own),
        api.get("/v1/keys", headers=own),
        api.post("/v1/keys", json={"name": "more"}, headers=own),
    ]
    assert [one.status_code for one in answers] == statuses
    assert api.delete(f"/v1/keys/{made['id']}", headers=own).status_code == (409 if role == "admin" else 403)


def test_an_admin_reaches_only_its_own_project_and_the_audit_names_it(api, backend):
    other = api.post("/v1/keys", json={"name": "ours"}).json
    admin, secret = keys.create(backend, "ana", "shop", read_only=False, admin=True)
    ana = bearer(secret)
    made = api.post("/v1/keys", json={"name": "till", "role": "read_only"}, headers=ana).json
    assert made["project"] == "shop"
    assert [one["name"] for one in api.get("/v1/keys", headers=ana).json["data"]] == ["till", "ana"]
    assert api.delete(f"/v1/keys/{other['id']}", headers=ana).status_code == 404
    assert api.delete(f"/v1/keys/{admin.id}").status_code == 404
    assert api.delete("/v1/keys/first").json["code"] == "first_key"

    browser = api.application.test_client()
    browser.post("/session", json={"key": made["secret"]})
    assert browser.get("/v1/jobs").status_code == 200
    assert api.delete(f"/v1/keys/{made['id']}", headers=ana).status_code == 204
    assert browser.get("/v1/jobs").json["code"] == "session_ended"
    assert api.get("/v1/jobs", headers=bearer(made["secret"])).status_code == 401

    entries = api.get("/v1/audit?record=till", headers=ana).json["data"]
    told = [(one["action"], one["created_by"], one["mentions"][0]["name"], one["summary"]) for one in entries]
    assert told == [("revoke_key", "ana", "till", None), ("create_key", "ana", "till", "read-only")]
    assert api.get("/v1/audit?record=till").json["data"] == []


def test_the_secret_is_in_one_answer_and_nowhere_else(api, backend, caplog):
    caplog.set_level(logging.DEBUG)
    first, again = (api.post("/v1/keys", json={"name": "app"}, headers={"Idempotency-Key": "a"}) for _ in range(2))
    assert first.headers["Cache-Control"] == "no-store"
    assert (again.status_code, again.json["code"]) == (409, "secret_already_shown")
    assert backend.records.ids(Key, "all") == [first.json["id"]]
    places = {
        "repeat": again.text,
        "list": api.get("/v1/keys").text,
        "audit": api.get("/v1/audit").text,
        "redis": str([backend.redis.get(key) for key in backend.redis.scan_iter(_type="string")]),
        "bucket": "".join(one.read_text() for one in Path(backend.settings.storage_url).rglob("*.json")),
    }
    assert all(first.json["id"] in text for text in places.values())
    assert "/v1/keys" in caplog.text
    assert not any(first.json["secret"][-43:] in text for text in (*places.values(), caplog.text))


def test_a_bad_request_or_a_full_project_makes_no_key(api, backend, bins, monkeypatch):
    for body, field in [
        ({"name": "first"}, "name"),
        ({"name": "a", "role": "owner"}, "role"),
        ({"name": "a", "project": "shop"}, "project"),
        ({"name": "a", "role": "predict_only"}, "endpoint"),
        ({"name": "a", "role": "predict_only", "endpoint": "bims"}, "endpoint"),
        ({"name": "a", "endpoint": "bins"}, "endpoint"),
    ]:
        assert api.post("/v1/keys", json=body).json["errors"][0]["field"] == field
    monkeypatch.setattr(keys, "MOST_KEYS", 1)
    keys.create(backend, "elsewhere", "shop", read_only=False)
    assert [api.post("/v1/keys", json={"name": "a"}).json.get("code") for _ in range(2)] == [None, "too_many_keys"]


def test_both_commands_make_list_and_revoke_as_json(backend, tmp_path, monkeypatch):
    client = Library(backend, tmp_path).client
    monkeypatch.setattr("traindock.cli.keys.service", lambda: nullcontext((client, None)))
    monkeypatch.setattr(keys_cli, "_backend", lambda _: backend)

    def run(app, *words):
        return json.loads(CliRunner().invoke(app, [*words, "--json"]).stdout)

    for app, keys_word, yes in ((keys_cli.app, [], []), (client_app, ["keys"], ["--yes"])):
        assert CliRunner().invoke(app, [*keys_word, "create", "ana", "--admin", "--read-only"]).exit_code
        made = run(app, *keys_word, "create", "ana", "--admin")
        assert keys.identify(backend, made.pop("secret")).admin
        if yes:
            assert "--yes" in run(app, "keys", "revoke", made["id"])["error"]["message"]
        assert run(app, *keys_word, "list") == [made]
        assert run(app, *keys_word, "revoke", made["id"], *yes) == {"revoked": made["id"]}
        assert list(client.keys.list()) == []
