"""A prediction's image, in each form that apps send."""

import base64
import io
import json
import os
from dataclasses import replace
from urllib.parse import quote, urlencode

import pytest

from harness.pictures import shape

IMAGE = shape("cross", "new")
TEXT = base64.b64encode(IMAGE).decode()
DATA_URL = f"data:image/png;base64,{TEXT}"


def form(**fields):
    parts = {name: (io.BytesIO(one), "photo") if isinstance(one, bytes) else one for name, one in fields.items()}
    return {"data": parts, "content_type": "multipart/form-data"}


def send(shop, model, request):
    return shop.api.post(f"/v1/models/{model['id']}/predictions", **request)


BODIES = {
    "base64": {"data": TEXT},
    "base64 in lines": {"data": base64.encodebytes(IMAGE)},
    "base64 for URLs, unpadded": {"data": base64.urlsafe_b64encode(IMAGE).rstrip(b"=")},
    "a data URL, as curl names it": {"data": DATA_URL, "content_type": "application/x-www-form-urlencoded"},
    "a JSON string": {"json": DATA_URL},
    "JSON": {"json": {"image": TEXT, "url": None, "camera": {"id": 3}}},
    "JSON with escaped slashes": {"data": json.dumps({"url": DATA_URL}).replace("/", "\\/")},
    "a form's file": form(photo=IMAGE, note="line 3"),
    "a form's text": form(image=DATA_URL),
    "a part with no file name": {
        "data": b'--x\r\nContent-Disposition: form-data; name="imageData"\r\n\r\n' + IMAGE + b"\r\n--x--\r\n",
        "content_type": "multipart/form-data; boundary=x",
    },
    "a form with a file of notes": form(photo=IMAGE, notes=b'{"line": 3}', url="https://127.0.0.1/page"),
    "a URL-encoded form": {"data": urlencode({"line": 3, "photo": DATA_URL})},
    "a form as curl -d sends it": {"data": f"image={TEXT}"},
    "an escaped data URL": {"data": f"data:image/png;base64,{quote(TEXT, safe='')}"},
    "JSON with the file's name": {"json": {"file": "photo.png", "data": TEXT}},
    "a JSON string in lines": {"json": base64.encodebytes(IMAGE).decode()},
    "JSON with a BOM": {"data": json.dumps({"image": TEXT}).encode("utf-8-sig")},
    "base64 as PowerShell saves it": {"data": f"{TEXT}\r\n".encode("utf-16")},
    "a file that is only called a form": {"data": IMAGE, "content_type": "multipart/form-data"},
}


@pytest.mark.parametrize("name", BODIES)
def test_each_form_gets_the_answer_of_the_file_itself(shop, trained, name):
    answer = send(shop, trained, BODIES[name])
    assert (answer.status_code, answer.json) == (200, shop.predict(trained, IMAGE).json)


def test_an_image_that_is_itself_text_is_not_taken_for_base64(shop, trained):
    image = b"P3 1 1 255 255 0 0 "
    assert (
        send(shop, trained, form(image=image)).json["predictions"] == shop.predict(trained, image).json["predictions"]
    )


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"json": {"url": "http://127.0.0.1/photo.png"}}, "fetches none"),
        ({"data": "https://127.0.0.1/photo.png"}, "fetches none"),
        ({"json": {"picture": TEXT}}, "has no images"),
        ({"json": {"image": [TEXT]}}, "got `array`"),
        ({"data": '{"image": "' + TEXT}, "JSON cannot be used"),
        ({"data": '{"a":' + "[" * 100_000}, "JSON cannot be used"),
        ({"json": {"image": TEXT, "top": 1}}, "top: Give it in the query"),
        ({"data": DATA_URL + "%"}, "base64 is damaged"),
        ({"json": {"image": "aGVsbG8="}}, "image is not an image in a known format, nor one in base64"),
        ({"json": [TEXT]}, "JSON cannot be used"),
        (form(image=b"%PDF-1.7"), "not an image in a known format"),
        (form(first=IMAGE, second=IMAGE), "has 2 images"),
        (form(image=IMAGE, explain="true"), "explain: Give it in the query"),
        (form(**{f"field{number}": "" for number in range(101)}), "over 100 parts"),
        ({"data": b"--x", "content_type": "multipart/form-data"}, "form is malformed"),
    ],
)
def test_a_body_with_no_one_image_is_refused_with_the_cause(shop, trained, request_, words):
    answer = send(shop, trained, request_)
    assert (answer.status_code, words in answer.json["detail"]) == (422, True), answer.json


@pytest.mark.parametrize(("size", "status"), [(1_000_000, 200), (1_000_001, 413), (2_000_000, 413)])
def test_the_limit_is_on_the_image_in_any_form(shop, trained, monkeypatch, size, status):
    monkeypatch.setattr(shop.backend, "settings", replace(shop.backend.settings, max_image_mb=1))
    image = IMAGE + os.urandom(size - len(IMAGE))
    for request in ({"data": image}, {"data": base64.encodebytes(image)}, form(image=image)):
        assert send(shop, trained, request).status_code == status
