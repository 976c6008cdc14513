"""Receivers are on loopback. Other addresses come from a stand-in resolver, and nothing connects to them."""

import json
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network

import pytest
import standardwebhooks

from harness.servers import until
from tests import records
from traindock import webhooks
from traindock_core.entities import Delivery, Webhook, now
from traindock_service.keeper.deliveries import WebhookSender
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.webhooks import sending
from traindock_service.webhooks.targets import Refused, permitted_addresses

SECRET = webhooks.new_secret()
LOOPBACK = [ip_network("127.0.0.0/8")]
MESSAGE = Delivery(id="msg_1", job="job_1", type="job.succeeded", data={})


@pytest.fixture
def receiver():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.received.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
            if not server.answers:  # a byte at a time, for as long as anyone listens
                for _ in range(600):
                    self.wfile.write(b"H")
                    time.sleep(0.05)
                server.gave_up = True
            self.send_response(server.answers.pop(0))
            self.send_header("Location", server.url)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.answers, server.url = [], [], f"http://127.0.0.1:{server.server_port}/hook?a=1"
        server.gave_up = False
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def cancelled_job(api, backend, url):
    body = {"dataset": records.dataset(backend).id, "webhook": {"url": url, "secret": SECRET}}
    response = api.post("/v1/jobs", json=body)
    assert SECRET not in response.text
    return api.post(f"/v1/jobs/{response.json['id']}/cancel").json["id"]


def test_a_message_is_signed_retried_across_a_lost_redis_and_logged(api, backend, receiver):
    backend.settings = replace(backend.settings, webhook_networks="127.0.0.1", webhook_retry_seconds=0.01)
    receiver.answers += [500, 302, 204]
    job = cancelled_job(api, backend, receiver.url)
    WebhookSender(backend).deliver_due()
    backend.redis.flushall()
    restore_if_untrusted(backend)
    until(lambda: WebhookSender(backend).deliver_due() or not receiver.answers)

    (logged,) = api.get(f"/v1/jobs/{job}/deliveries").json["data"]
    assert (logged["status"], [one["status_code"] for one in logged["tries"]]) == ("delivered", [500, 302, 204])
    assert len(receiver.received) == 3  # so the redirect was not followed
    for body, headers in receiver.received:
        message = standardwebhooks.Webhook(SECRET).verify(body, headers)
        assert (message["type"], message["data"]["id"], headers["webhook-id"]) == ("job.cancelled", job, logged["id"])
        assert webhooks.verify(SECRET, body, headers) == message


def test_by_default_loopback_is_refused_and_the_next_try_waits(api, backend, receiver):
    job = cancelled_job(api, backend, receiver.url)
    WebhookSender(backend).deliver_due()
    (delivery,) = backend.records.scan(Delivery, f"job:{job}")
    assert (receiver.received, "TRAINDOCK_WEBHOOK_NETWORKS" in delivery.tries[0].error) == ([], True)
    assert (delivery.next_try_at - delivery.tries[0].time).total_seconds() > 4


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *(
            "::1",
            "::",
            "fe80::1%eth0",
            "fd00::1",
            "fec0::1",
            "::ffff:10.0.0.1",
            "64:ff9b::a00:1",
            "2002:a00:1::",
            "::a00:1",
        ),
    ],
)
def test_a_name_with_any_address_that_is_not_public_is_refused(address):
    assert permitted_addresses("app.test", 443, [], lambda *_: ["93.184.216.34"]) == ["93.184.216.34"]
    with pytest.raises(Refused):
        permitted_addresses("app.test", 443, [], lambda *_: ["93.184.216.34", address])


def test_the_address_that_was_checked_is_the_one_connected_to(receiver):
    receiver.answers.append(200)
    answers = [["127.0.0.1"]]  # a second look-up would fail
    url = receiver.url.replace("127.0.0.1", "app.test")
    assert sending.send(Webhook(url=url, secret=SECRET), MESSAGE, LOOPBACK, lambda *_: answers.pop()).status_code == 200
    assert receiver.received[0][1]["Host"] == f"app.test:{receiver.server_port}"


def test_a_receiver_that_never_finishes_is_cut_off(receiver, monkeypatch):
    monkeypatch.setattr(sending, "SECONDS", 0.5)
    assert "in time" in sending.send(Webhook(url=receiver.url, secret=SECRET), MESSAGE, LOOPBACK).error
    assert not receiver.gave_up


def test_the_sdk_accepts_the_librarys_signature_and_nothing_altered():
    body, time = json.dumps({"type": "job.failed"}), now()
    signature = standardwebhooks.Webhook(SECRET).sign("msg_1", time, body)
    headers = {
        "Webhook-Id": "msg_1",
        "Webhook-Timestamp": str(int(time.timestamp())),
        "Webhook-Signature": f"v1,old {signature}",
    }
    assert webhooks.verify(SECRET, body.encode(), headers) == {"type": "job.failed"}
    for secret, sent, given, tolerance in [
        (webhooks.new_secret(), body, headers, 300),
        (SECRET, body + " ", headers, 300),
        (SECRET, body, {}, 300),
        (SECRET, body, headers, 0),
    ]:
        with pytest.raises(webhooks.InvalidSignature):
            webhooks.verify(secret, sent.encode(), given, tolerance=tolerance)


@pytest.mark.parametrize(
    ("field", "value"),
    [("url", "file:///x"), ("url", "http://a:b@127.0.0.1/"), ("url", "http://127.0.0.1/\r\nX: y"), ("secret", "short")],
)
def test_a_bad_webhook_is_refused_at_once(api, backend, field, value):
    webhook = {"url": "http://127.0.0.1/", "secret": SECRET, field: value}
    response = api.post("/v1/jobs", json={"dataset": records.dataset(backend).id, "webhook": webhook})
    assert response.json["errors"][0]["field"] == f"webhook.{field}"
