"""The short `repr` of the SDK's objects, and what a notebook shows of them."""

import asyncio
import base64
import json
import re
import socket
import subprocess
import sys
import time
from html.parser import HTMLParser
from io import BytesIO

import attrs
import pytest
from PIL import Image

import traindock
from harness.pictures import shape_files
from tests.client.scripted import Answer
from tests.library import Library
from traindock.generated import models
from traindock.listings import Records
from traindock.showing import fetching, layouts
from traindock.showing.cards import draw_card

HOSTILE = '<script>"x"</script>'
SCORE = models.Score("top1", 0.911, [0.793, 0.965], "test", 45)
IN_WORDS = "top-1 91.1% on 45 test images (95% interval 79.3 to 96.5%)"
RECORDS = [one for name in models.__all__ if isinstance(one := getattr(models, name), type) and attrs.has(one)]


def made(kind, fill=None, **fields):
    return kind(**{one.name: fill for one in attrs.fields(kind)} | fields)


class Shown(HTMLParser):
    """An object's HTML, which must have nothing that runs or is fetched."""

    def __init__(self, shown):
        super().__init__()
        self.html, self.text, self.photos = shown._repr_html_() or draw_card(shown), "", []  # the second one raises
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        assert tag in {"div", "span", "table", "tr", "th", "td", "img", "svg", "path", "polyline", "text"}
        assert not [name for name, _ in attributes if name.startswith("on") or name == "href"]
        if tag == "img":
            encoded = dict(attributes)["src"].removeprefix("data:image/jpeg;base64,")
            self.photos.append(Image.open(BytesIO(base64.b64decode(encoded, validate=True))))

    def handle_data(self, data):
        self.text += f"{data} "


def test_no_display_code_is_imported_until_something_is_shown():
    code = "import sys, traindock; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"traindock.showing", "traindock.cli", "PIL"} & set(loaded)


def test_every_record_has_a_short_repr_however_much_it_holds():
    huge = made(models.Advice, "x" * 5000)
    for kind in {*RECORDS} - {models.Score}:
        for fill in ("x" * 5000, [huge] * 1000, [*map(str, range(1000))], huge, dict.fromkeys(range(1000), huge)):
            assert len(repr(made(kind, fill))) < 1000, kind
    assert repr(models.Prediction("cat", 0.123456)) == "Prediction(label='cat', probability=0.1235)"
    assert repr(Records([SCORE] * 500)).endswith(f"<{IN_WORDS}>, … 500 in all]")


def test_every_layout_names_fields_that_exist():
    for kind, layout in (*layouts._ALONE.items(), *layouts._IN_A_LIST.items()):
        for field in layout.split():
            owner = kind
            for name in field.rpartition("=")[2].split("."):
                words = re.findall(r"\w+", attrs.fields_dict(owner)[name].type)
                owner = next((one for one in RECORDS if one.__name__ in words), None)


def test_a_score_has_its_split_count_and_interval_and_a_list_hides_the_test():
    validation = models.Score("top1", 0.5, [0.3, 0.7], "validation", 20)
    model = made(models.Model, id="model_1", name=HOSTILE, score=SCORE, top1=0.911, validation_score=validation)
    for text in (repr(model), Shown(model).text):
        assert IN_WORDS in text
        assert HOSTILE in text
        assert "0.911" not in text
    listed = Shown(Records([model] * 1000)).text
    assert (listed.count("top-1 50.0% of 20 (30 to 70)"), "91.1" in listed, "and 990 more" in listed) == (10, 0, 1)


def test_secrets_and_signatures_are_never_shown():
    job = made(models.Job, id="job_1", metadata={"photo": "https://me:hush@127.0.0.1/a.jpg?Signature=hush"})
    endpoint = made(models.Endpoint, name="live", webhook_url="https://127.0.0.1/hush")
    for record in (job, endpoint, made(models.NewKey, secret="hush")):
        assert "hush" not in repr(record) + Shown(record).html + Shown(Records([record])).html
    assert "https://127.0.0.1/a.jpg" in repr(job)


def test_metrics_stay_small_and_keep_a_spike_and_the_weakest_class():
    losses = {5000: 77.0, 6000: float("nan")}
    epoch = made(models.Epoch, validation_score=SCORE, validation_loss=1.0)
    epochs = [attrs.evolve(epoch, epoch=n, train_loss=losses.get(n, 1 / n)) for n in range(1, 10_001)]
    classes = [made(models.ClassMetrics, label=f"class {n}", images=4, recall=1 - n / 1000) for n in range(1000)]
    evaluation = made(models.Evaluation, score=SCORE, classes=classes)
    shown = Shown(metrics := made(models.Metrics, epochs=epochs, evaluation=evaluation))
    assert len(shown.html) < 15_000
    assert all(words in shown.text for words in ("77", "10,000", IN_WORDS, "class 999"))
    heights = [float(y) for y in re.findall(r",(\S+)", re.search(r'points="([^"]*)', shown.html)[1])]
    assert max(heights) - min(heights) > 100
    assert "epochs=<10,000 Epoch>" in repr(metrics)


def test_a_dataset_shows_photos_of_each_class_and_a_listing_is_not_used_up(backend, tmp_path):
    library = Library(backend, tmp_path)
    dataset = library.upload(shape_files(10), name=HOSTILE)
    shown = Shown(dataset)
    assert len(shown.photos) == 4 * len(dataset.classes) == 12
    assert HOSTILE in shown.text
    listing = library.client.datasets.list()
    assert dataset.id in Shown(listing).text
    assert [one.refresh().id for one in listing] == [dataset.id]

    client = traindock.AsyncClient("http://127.0.0.1", "")
    client._target = library.client
    awaited = asyncio.run(client.datasets.get(dataset.id))
    assert (repr(awaited), Shown(awaited).html) == (repr(dataset), shown.html)


@pytest.mark.parametrize("is_silent", [True, False])
def test_a_service_that_is_down_neither_fails_nor_holds_up_a_display(monkeypatch, is_silent):
    monkeypatch.setattr(fetching, "PATIENCE_SECONDS", 0.3 if is_silent else 5)
    with socket.create_server(("127.0.0.1", 0)) as server:
        client = traindock.Client(f"http://127.0.0.1:{server.getsockname()[1]}", "key", retries=0)
        if not is_silent:
            server.close()
        dataset = client.datasets._bound(made(models.Dataset, id="ds_1", status="ready", classes=["cat"]))
        started, cause = time.monotonic(), "did not answer in time" if is_silent else "request failed"
        assert all(words in Shown(dataset).text for words in ("cat", cause))
        assert cause in Shown(client.jobs.list()).text
        assert time.monotonic() - started < 20


def photo():
    """Return a JPEG that is stored on its side, and says where it was taken."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "at home"
    Image.new("RGB", (1000, 500), "green").save(file := BytesIO(), "JPEG", exif=exif)
    return file.getvalue()


def predictor(serve, times=1, **fields):
    answer = {one.name: None for one in attrs.fields(models.Classification)}
    answer |= {"model": "model_1", "predictions": [{"label": HOSTILE, "probability": 0.9}], **fields}
    client = traindock.Client(serve(*[Answer(200, json.dumps(answer).encode())] * times).url, "key")
    return lambda image: client.models.predict("model_1", image)


BOX = [0.1, 0.2, 0.5, 0.9]
FOUND = {"boxes": [{"label": HOSTILE, "probability": 0.8, "box": BOX}] * 300, "counts": {HOSTILE: 300}}


@pytest.mark.parametrize(
    ("task", "fields", "words", "boxes"),
    [
        ("classification", {"unknown": True}, "unlike the training images", 0),
        ("multi_label", {"labels": []}, "no label", 0),
        ("anomaly", {"anomaly_score": 2.5, "regions": [{"box": BOX, "score": 2.5}]}, "2.500", 1),
        ("detection", FOUND, f"300 {HOSTILE}", 100),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_a_prediction_shows_its_upright_photo_with_the_answer(serve, task, fields, words, boxes):
    shown = Shown(predictor(serve, task=task, **fields)(photo()))
    assert words in shown.text
    assert shown.html.count("left:10.0%;top:20.0%;width:40.0%;height:70.0%") == boxes
    assert [(one.size, dict(one.getexif())) for one in shown.photos] == [((200, 400), {})]


def test_a_prediction_shows_no_other_photo_than_its_own_and_few_are_held(serve, tmp_path):
    predict, file = predictor(serve, 19, task="classification"), tmp_path / "a.jpg"
    file.write_bytes(photo())
    of_file, *of_bytes = predict(file), *(predict(file.read_bytes()) for _ in range(17))
    assert [len(Shown(one).photos) for one in (of_file, of_bytes[0], of_bytes[1])] == [1, 0, 1]
    Image.new("RGB", (8, 8)).save(file)
    assert "has changed" in Shown(of_file).text
    Image.new("I;16", (8, 8), 2000).crop((0, 0, 16, 8)).point(lambda x: x + 2000).save(deep := tmp_path / "b.png")
    assert Shown(predict(deep)).photos[0].getpixel((390, 100))[0] == pytest.approx(128, abs=4)
    assert "_photo" not in vars(of_file)
