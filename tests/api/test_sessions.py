"""Cookies, their CSRF token, one-time links, and what confines the pages."""

from dataclasses import replace

import pytest

from harness.cluster import KEY
from tests import records
from tests.serving import app_for
from traindock_core.entities import Key
from traindock_service.operations import keys, sessions


@pytest.fixture
def browser(backend):
    return app_for(backend).test_client()


def sign_in(browser, **credentials):
    return {"X-CSRF-Token": browser.post("/session", json=credentials).json["session"]["csrf_token"]}


def test_the_cookie_is_kept_from_scripts_and_other_sites_and_is_secure_behind_tls(browser):
    plain, proxied = (
        browser.post("/session", json={"key": KEY}, headers={"Origin": origin}).headers["Set-Cookie"]
        for origin in ("http://localhost", "https://localhost")
    )
    assert {"HttpOnly", "SameSite=Strict"} <= set(plain.split("; "))
    assert ("Secure" in plain, "Secure" in proxied, KEY in plain) == (False, True, False)


def test_every_route_that_changes_something_needs_the_sessions_own_csrf_token(browser, backend):
    anothers, own = (sign_in(browser, key=KEY) for _ in range(2))
    for rule in (one for one in browser.application.url_map.iter_rules() if not one.rule.startswith("/customvision")):
        for method in rule.methods & {"POST", "PUT", "PATCH", "DELETE"} if rule.endpoint != "session.sign_in" else ():
            for headers in ({}, anothers):
                answer = browser.open(rule.rule.replace("<int:number>", "1"), method=method, headers=headers)
                assert answer.json["code"] == "bad_csrf_token", rule
    assert browser.post("/v1/jobs", json={"dataset": records.dataset(backend).id}, headers=own).status_code == 202


@pytest.mark.parametrize("method", ["GET", "POST", "PATCH", "DELETE"])
@pytest.mark.parametrize("path", ["v3.3/training/projects", "v3.0/prediction/any/classify/iterations/any/image"])
def test_a_session_opens_nothing_of_custom_visions_api(browser, method, path):
    answer = browser.open(f"/customvision/{path}", method=method, headers=sign_in(browser, key=KEY))
    assert answer.status_code == 401


def test_a_form_from_another_site_cannot_sign_in(browser):
    assert browser.post("/session", data=f'{{"key": "{KEY}"}}', content_type="text/plain").status_code == 422
    assert browser.get("/session").json == {"session": None}


@pytest.mark.parametrize(
    "body", [{"key": "wrong"}, {"key": 1}, {"key": "\ud800"}, {"link": "made-up"}, {"link": ""}, []]
)
def test_bad_credentials_give_no_cookie(browser, body):
    answer = browser.post("/session", json=body)
    assert (answer.status_code in (401, 422), "Set-Cookie" in answer.headers) == (True, False)


def test_a_link_works_once_and_is_no_session_itself(browser, backend):
    link = sessions.new_link(backend)
    browser.set_cookie("traindock_session", link)
    assert browser.get("/v1/jobs").status_code == 401
    sign_in(browser, link=link)
    assert browser.get("/v1/jobs").status_code == 200
    assert browser.post("/session", json={"link": link}).json["code"] == "link_spent"


def test_a_session_has_its_keys_project_and_rights_and_ends_with_it(browser, backend):
    records.queued_job(backend)
    key, token = keys.create(backend, "viewer", "lab", read_only=True)
    headers = sign_in(browser, key=token)
    assert browser.get("/v1/jobs").json["data"] == []
    assert browser.post("/v1/uploads", json={"size": 1}, headers=headers).json["code"] == "read_only_key"
    backend.records.delete(Key, key.id)
    assert browser.get("/v1/jobs").json["code"] == "session_ended"


def test_changing_the_first_key_ends_its_sessions(browser, backend):
    sign_in(browser, key=KEY)
    backend.settings = replace(backend.settings, api_key="another")
    assert browser.get("/v1/jobs").json["code"] == "session_ended"


def test_signing_out_voids_a_copy_of_the_cookie(browser):
    headers = sign_in(browser, key=KEY)
    copy = browser.get_cookie("traindock_session").value
    browser.delete("/session", headers=headers)
    browser.set_cookie("traindock_session", copy)
    assert browser.get("/v1/jobs").status_code == 401


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_pages_allow_no_inline_or_outside_code(browser, path):
    with browser.get(path) as page:
        policy = page.headers["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
