"""The retry policy, through each call that uses it. The clock is a fake that only pauses advance."""

import json
import time

import pytest

import traindock
from harness.pictures import write_files
from tests.client.scripted import EMPTY_LIST, Answer, fetch
from traindock import retrying
from traindock.event_stream import follow_events
from traindock.polling import poll
from traindock.sources import Source
from traindock.transport import Transport
from traindock.uploads import send_in_parts

DOWN = Answer(503)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "monotonic", lambda: 1000 + sum(pauses))
    monkeypatch.setattr(time, "sleep", pauses.append)
    monkeypatch.setattr(retrying, "sleep", pauses.append)
    return pauses


def transport(server, retries=0):
    return Transport(server.url, "key", 5, retries)


def problem(status, code):
    body = {"type": "about:blank", "title": "", "status": status, "code": code, "detail": code, "errors": []}
    return Answer(status, json.dumps(body | {"request_id": ""}).encode())


def event(id, **how):
    data = {"id": id, "type": "status", "time": "2026-01-01T00:00:00Z", "data": {}}
    return Answer(200, f"data: {json.dumps(data)}\n\n".encode(), **how)


def test_pauses_double_with_jitter_up_to_five_seconds(serve, pauses):
    with pytest.raises(traindock.Unavailable):
        transport(serve(*[DOWN] * 9), retries=8).get("/")
    longest = [0.25, 0.5, 1, 2, 4, 5, 5, 5]
    assert all(most / 2 <= pause <= most for pause, most in zip(pauses, longest, strict=True))
    assert len(set(pauses)) == len(pauses)


@pytest.mark.parametrize(("asked", "waited"), [("7", 7), ("3600", 30), ("soon", 0), ("²", 0), ("-1", 0)])
def test_retry_after_is_obeyed_within_reason(serve, pauses, asked, waited):
    transport(serve(Answer(429, headers={"Retry-After": asked}), EMPTY_LIST), retries=1).get("/")
    assert [int(pause) for pause in pauses] == [waited]


def test_a_refusal_is_not_repeated(serve):
    server = serve(problem(422, "invalid_request"))
    with pytest.raises(traindock.InvalidRequest):
        transport(server, retries=3).get("/")
    assert len(server.asked) == 1


def test_only_a_repeated_delete_may_find_nothing(serve):
    models = traindock.Client(serve(Answer(504), *[problem(404, "not_found")] * 2).url, "key").models
    models.delete("model_x")
    with pytest.raises(traindock.NotFound):
        models.delete("model_x")


def test_a_wait_outlasts_each_outage_of_under_three_minutes(serve, pauses):
    http = transport(serve(*([DOWN] * 35 + [EMPTY_LIST]) * 3, *[DOWN] * 99))
    answers = poll(lambda: http.get("/").status_code, "It", None)
    assert [next(answers) for _ in range(3)] == [200] * 3
    before = sum(pauses)
    with pytest.raises(traindock.Unavailable):
        next(answers)
    assert 180 < sum(pauses) - before < 186


def test_a_wait_ends_at_its_timeout_even_in_an_outage(serve, pauses):
    http = transport(serve(*[DOWN] * 20))
    with pytest.raises(traindock.WaitTimeout):
        next(poll(lambda: http.get("/"), "It", 10))
    assert sum(pauses) == pytest.approx(10)


def test_events_go_on_after_the_last_one_heard_through_outages_and_closed_streams(serve, pauses):
    outage = [DOWN] * 35
    server = serve(event("1", promised=999), *outage, event("2"), *outage, event("3"), Answer(200, b"event: end\n"))
    assert [one.id for one in follow_events(transport(server), "job", None)] == ["1", "2", "3"]
    assert server.header("Last-Event-ID") == [None, *["1"] * 36, *["2"] * 36, "3"]


@pytest.mark.parametrize("answer", [DOWN, Answer(200)])
def test_events_give_up_after_three_minutes_of_silence(serve, pauses, answer):
    with pytest.raises(retrying.TRANSIENT):
        list(follow_events(transport(serve(*[answer] * 99)), "job", None))
    assert 180 <= sum(pauses) < 185


@pytest.mark.parametrize("answer", [Answer(206, promised=10), Answer(200, b"0123", promised=10)])
def test_a_download_that_gets_no_further_gives_up(serve, tmp_path, answer):
    server = serve(*[answer] * 9)
    with pytest.raises(traindock.ConnectionFailed):
        fetch(server.url, tmp_path)
    assert len(server.asked) == 2


def test_a_download_that_gets_further_goes_on_however_often_it_breaks(serve, tmp_path):
    server = serve(*(Answer(206, b"%d" % digit, promised=10) for digit in range(10)))
    assert fetch(server.url, tmp_path).read_bytes() == b"0123456789"


@pytest.fixture
def upload(serve, tmp_path):
    """Uploads one part to a server that gives these answers to it."""
    source = Source(write_files(tmp_path, {"a.png": b"x"}))
    made = {
        "id": "upload_x",
        "size": source.size,
        "part_size": source.size,
        "parts": [],
        "expires_at": "2030-01-01T00:00:00Z",
    }
    made |= {"created_at": "2026-01-01T00:00:00Z", "created_by": None, "part_count": 1}

    def upload(*answers):
        server = serve(Answer(201, json.dumps(made).encode()), *answers)
        return send_in_parts(transport(server, retries=1), source, None, progress=False)

    return upload


def test_a_part_is_sent_again_through_an_outage_and_after_damage(upload):
    damaged = problem(422, "bad_checksum")
    assert upload(*[DOWN] * 30, damaged, Answer(200)) == "upload_x"
    with pytest.raises(traindock.InvalidRequest, match="bad_checksum"):
        upload(damaged, damaged)


def test_an_upload_is_interrupted_after_three_minutes(upload, pauses):
    with pytest.raises(traindock.UploadInterrupted, match="upload_x"):
        upload(*[DOWN] * 200)
    assert 180 <= sum(pauses) < 186


def test_a_slow_first_try_uses_none_of_the_patience(pauses):
    def send():
        if not pauses:
            pauses.append(600)
            raise traindock.ConnectionFailed
        return "sent"

    assert retrying.retrying(seconds=180)(send) == "sent"


def test_an_answer_that_lacks_a_field_names_the_mend(serve):
    client = traindock.Client(serve(*[Answer(200, b"{}")] * 3).url, "key")
    for call in (client.workers.list, lambda: client.jobs.create(dataset="x"), lambda: client.models.predict("x", b"")):
        with pytest.raises(traindock.UsageError, match="Upgrade the service"):
            call()
