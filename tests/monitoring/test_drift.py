"""Drift, on drawn features and through the API. `./run bench monitoring` has real photos."""

from dataclasses import replace
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageFilter

from tests.monitoring.conftest import BINS, photo
from traindock import webhooks
from traindock_core.entities import Delivery
from traindock_core.images import preprocess_image
from traindock_core.preprocessing import Preprocessing
from traindock_core.signatures import MEASURES, Baseline, measure_photo, signatures_of, sketches_of
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.monitoring.drift import cannot_tell, judge
from traindock_service.monitoring.normal import Normal
from traindock_service.monitoring.traffic import Observed

MODEL = SimpleNamespace(classes=("a", "b", "c", "d"))


class World:
    """Four known classes and a fifth, whose photos vary in 30 directions. Class `a` is the darkest by far."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.centres = self.random.normal(size=(5, 64)) / 16
        self.ways = self.random.normal(size=(30, 64)) / 110

    def signatures(self, classes, spread=1.0, shift=0.0, light=0.0):
        features = self.centres[classes] + shift + spread * self.random.normal(size=(len(classes), 30)) @ self.ways
        measures = self.random.normal(0, 0.1, (len(classes), len(MEASURES)))
        measures[:, 0] += light - (np.asarray(classes) == 0)
        return signatures_of(measures.astype("f"), features.astype("f"))

    def normal(self, trained_spread=1.0):
        classes = np.arange(400) % 4
        rows = np.r_[self.signatures(classes[:320], trained_spread), self.signatures(classes[320:])]
        return Normal(Baseline.of(rows, classes, np.full(4, 0.25), np.arange(400) < 320), has_own_images=True)

    def traffic(self, shares=(1, 1, 1, 1, 0), count=200, **changes):
        classes = self.random.choice(5, count, p=np.divide(shares, sum(shares)))
        rows = self.signatures(classes, **changes)
        return [
            Observed(f"{at}/{n}", ("abcdb"[at],), row.tobytes())
            for n, (at, row) in enumerate(zip(classes, rows, strict=True))
        ]


@pytest.fixture(params=range(3))
def world(request):
    return World(request.param)


def test_a_sets_own_photos_stay_steady_however_often_they_are_looked_at(world):
    normal, stream = world.normal(), world.traffic(count=800)
    findings = [judge(normal, MODEL, stream[max(0, end - 200) : end]) for end in range(50, 801, 50)]
    assert {one.status for one in findings} == {"steady"}
    assert judge(normal, MODEL, stream[:49]).status == "too_few"


def test_a_change_of_mix_is_reported_and_is_no_drift(world):
    finding = judge(world.normal(), MODEL, world.traffic((1, 0, 0, 0, 0)))
    assert (finding.status, finding.reasons) == ("steady", ())
    assert "'a' is 100% of the answers, against 25%" in finding.notes[0]


def test_an_unseen_class_is_a_group_that_fits_none_and_its_photos_are_picked(world):
    finding = judge(world.normal(), MODEL, traffic := world.traffic((7, 7, 7, 7, 12)))
    assert "a group of similar photos that fits no class. The model most often calls them 'b'." in finding.reasons[0]
    strangers = {one.id for one in traffic if one.id.startswith("4/")}
    assert len(strangers.intersection(finding.drifted)) > 0.6 * max(len(strangers), len(finding.drifted))


def test_a_darker_scene_is_named(world):
    finding = judge(world.normal(), MODEL, world.traffic(shift=0.04, light=-0.4))
    assert finding.reasons == ("Most of the recent photos are darker than usual.",)


def test_usual_photos_are_no_evidence_of_a_darker_scene(world):
    usual = [replace(one, id="usual") for one in world.traffic(count=140)]
    drifted = judge(world.normal(), MODEL, usual + world.traffic(count=60, shift=0.04, light=-1.5)).drifted
    assert drifted.count("usual") <= 1 < 45 < len(drifted)


@pytest.mark.parametrize(
    ("task", "threshold", "count"), [("classification", None, 1), ("classification", 0.5, 0), ("anomaly", None, 0)]
)
def test_a_model_with_weak_features_says_what_it_may_miss(task, threshold, count):
    assert len(cannot_tell(World(0).normal(), SimpleNamespace(task=task, unknown_threshold=threshold))) == count


def test_training_images_that_lie_closer_together_than_new_ones_raise_no_alarm(world):
    assert judge(world.normal(trained_spread=0.55), MODEL, world.traffic()).status == "steady"


def test_repeats_and_bursts_of_shots_are_not_taken_for_a_new_group(world):
    normal, some = world.normal(), world.traffic(count=40)
    assert judge(normal, MODEL, 5 * some).status == "steady"
    stuck = judge(normal, MODEL, 200 * some[:1])
    assert (stuck.status, "only one photo" in stuck.notes[0]) == ("too_few", True)
    rows = np.repeat(world.signatures(np.arange(40) % 4, spread=0.85), 5)
    rows["sketch"][:, :64] += 0.5 * world.random.normal(size=(200, 30)) @ world.ways
    assert judge(normal, MODEL, [Observed("", ("a",), row.tobytes()) for row in rows]).status == "steady"


def test_a_covered_lens_drifts_though_its_photos_are_all_one(world):
    assert "darker" in judge(world.normal(), MODEL, 200 * world.traffic(count=1, light=-3)).reasons[0]


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("alter", "words"),
    [
        (lambda one: saved(ImageEnhance.Brightness(one).enhance(0.5)), "darker"),
        (lambda one: saved(one.filter(ImageFilter.GaussianBlur(1.5))), "more blurred"),
        (lambda one: saved(ImageEnhance.Contrast(one).enhance(0.4)), "lower in contrast"),
        (lambda one: saved(one.convert("L")), "less colourful"),
        (lambda one: saved(Image.merge("RGB", one.split()[::-1])), "bluer"),
        (lambda one: saved(one, "JPEG", quality=10), "more heavily compressed"),
        (lambda one: saved(one, "JPEG", quality=90), None),
    ],
)
@pytest.mark.parametrize("channels", ["rgb", "bgr"])
def test_each_measure_moves_the_way_that_its_words_say(alter, words, channels):
    preprocessing, original = Preprocessing(image_size=64, channels=channels), photo("cat", 0)
    before, after = (
        measure_photo(data, preprocess_image(data, preprocessing), preprocessing)
        for data in (original, alter(Image.open(BytesIO(original))))
    )
    changes = zip(MEASURES, after - before, strict=True)
    said = [one.higher if change > 0 else one.lower for one, change in changes if abs(change) > one.least_change]
    assert words in said if words else not said


def test_a_sketch_is_the_same_in_every_release():
    """Stored baselines would otherwise all drift."""
    assert sketches_of(np.arange(600, dtype="f")[None])[0, :4].tolist() == [768.0, 771.0, 774.0, 259.0]


def test_a_model_with_no_references_says_so_drifts_from_its_first_traffic_and_can_be_accepted(app, backend):
    hook = {"url": "https://app.example.com/hook", "secret": webhooks.new_secret()}
    assert app.capture().put(webhook=hook)["webhook_url"] == hook["url"]
    assert hook["secret"] not in app.api.get(BINS).text
    app.send(40)
    assert app.api.post(f"{BINS}/normal").json["code"] == "too_few_predictions"
    app.send(60, "more")
    app.settle()
    health = app.health()
    assert (health["status"], health["accepted_at"], len(health["cannot_tell"])) == ("steady", None, 2)
    assert not app.images()

    dirty = app.send(110, dirty=True)
    assert "darker" in (reasons := app.health()["reasons"])[0]
    assert "more blurred" in reasons[0]
    assert len(dirty) <= len(captured := app.images(captured="drifted")) < len(dirty) + 10
    assert captured.keys() >= set(dirty)
    assert app.health()["capture"]["drifted"][0] == app.images()[dirty[-1]]["id"]
    assert app.api.get(BINS).json["status"] == "drifting"

    assert app.api.post(f"{BINS}/normal").json["status"] == "steady"
    app.settle()
    backend.redis.flushall()
    restore_if_untrusted(backend)
    app.send(60, "later", dirty=True)
    app.settle()
    assert (app.health()["status"], bool(app.health()["accepted_at"])) == ("steady", True)
    told = [
        (one.type, one.data["previous_status"], one.data["reasons"]) for one in backend.records.scan(Delivery, "all")
    ]
    assert told == [
        ("endpoint.steady", "too_few", []),
        ("endpoint.drifting", "steady", reasons),
        ("endpoint.steady", "drifting", []),
    ]
    assert app.api.delete(f"{BINS}/normal").status_code == 204
    app.settle()
    assert (app.health()["status"], app.health()["accepted_at"]) == ("drifting", None)


def test_a_dataset_of_day_and_night_is_steady_at_night(world):
    classes, night = np.arange(400) % 4, {"shift": 0.04, "light": -0.4}
    rows = np.r_[world.signatures(classes[:280]), world.signatures(classes[280:], **night)]
    normal = Normal(Baseline.of(rows, classes, np.full(4, 0.25)), has_own_images=True)
    assert [judge(normal, MODEL, world.traffic(**one)).status for one in (night, {}, {"shift": -0.04})] == [
        "steady",
        "steady",
        "drifting",
    ]
