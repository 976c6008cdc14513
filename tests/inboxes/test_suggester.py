"""The arithmetic of suggestions, on drawn features."""

import hashlib

import numpy as np
import pytest

from traindock_core.entities import Inbox
from traindock_core.entities.inboxes import Label
from traindock_core.store.inbox_contents import InboxContents, InboxImage
from traindock_service.inboxes.accuracy import estimate_share
from traindock_service.inboxes.choosing import choose
from traindock_service.inboxes.heap import Heap, unit
from traindock_service.inboxes.suggestions import Suggestions

WIDTH = 64


class World:
    """Clusters around a shared direction, as a network's features are. The inbox knows the first four classes."""

    def __init__(self, sizes=(60, 60, 60, 60), noise=1.5, names=None):
        random = np.random.default_rng(0)
        shared, *self.centres = random.standard_normal((1 + len(sizes), WIDTH))
        self.truth = np.repeat(range(len(sizes)), sizes)
        rows = 2 * shared + np.array(self.centres)[self.truth] + noise * random.standard_normal((sum(sizes), WIDTH))
        ids = [hashlib.sha256(bytes(n)).hexdigest() for n in range(len(rows))]
        self.inbox = Inbox(id="inbox", name="drawn", classes=tuple("abcd"))
        self.contents = InboxContents(images={id: InboxImage(id, f"{n:04}", 0, None) for n, id in enumerate(ids)})
        own, other = unit(np.array(self.centres[:4])), unit(random.standard_normal((4, WIDTH)))
        words = {"true": 0.3 * own, "misleading": 0.3 * np.roll(own, 1, 0), "meaningless": 0.1 * other, None: []}[names]
        self.contents.words = {
            phrase: one.astype("f2").tobytes() for phrase, one in zip(self.inbox.phrases, words, strict=False)
        }
        self.heap = Heap(self.contents, dict(zip(ids, unit(rows).astype("f2"), strict=True)))

    def label(self, positions):
        for at in positions:
            self.heap.images[at].label = Label(classes=("abcd"[self.truth[at]],))
        return self

    def suggest(self, ignored=()):
        return Suggestions(self.inbox, self.contents, self.heap, ignored)

    def top1(self):
        return (self.suggest().likeliest[:, 0] == self.truth).mean()


def test_true_names_help_and_others_do_no_harm():
    top1 = {
        names: World(noise=3, names=names).label(range(0, 240, 10)).top1()
        for names in (None, "true", "misleading", "meaningless")
    }
    assert top1["true"] > top1[None] + 0.1
    assert min(top1["misleading"], top1["meaningless"]) >= top1[None] - 0.01


def test_meaningless_names_claim_no_certainty():
    sure, unsure = (World(names=names).suggest().probability.mean() for names in ("true", "meaningless"))
    assert unsure < 0.6 < 0.9 < sure


def test_names_do_not_spread_a_heap_of_mostly_one_class_over_all():
    assert World((200, 10, 10, 10), names="true").top1() > 0.95


@pytest.mark.parametrize("step", [10, 2])  # fewer labels than features, and more
def test_a_labelled_image_is_predicted_as_if_it_had_no_label(step):
    world = World(noise=5).label(range(0, 240, step))
    whole = world.suggest()
    without = [world.suggest({world.heap.images[at].sha256}).suggested(at) for at in range(0, 240, 10)]
    assert [whole.suggested(at) for at in range(0, 240, 10)] == without
    assert without != [("abcd"[one],) for one in world.truth[::10]]


def test_photos_of_an_unknown_class_are_flagged_and_asked_about():
    world = World((60, 60, 60, 60, 12), noise=0.7).label(range(0, 240, 10))
    suggestions = world.suggest()
    assert suggestions.fits_no_class[240:].mean() > 0.7
    assert suggestions.fits_no_class[:240].mean() < 0.02
    asked = choose(suggestions, {}, 16)
    assert {world.truth[at] for at, reason in asked.items() if reason == "fits_no_class"} == {4}
    assert sorted(asked.values()) == 2 * ["fits_no_class"] + 3 * ["random"] + 11 * ["unsure"]
    unsure = [at for at, reason in asked.items() if reason == "unsure"]
    assert suggestions.margin[unsure].max() < np.median(suggestions.margin)


def test_one_question_at_a_time_still_has_its_share_of_random_ones():
    world, reasons = World(), []
    for _ in range(32):
        ((at, reason),) = choose(world.suggest(), {}, 1).items()
        world.heap.images[at].label = Label(classes=("abcd"[world.truth[at]],), asked_as=reason)
        reasons.append(reason)
    assert reasons[:12] == 12 * ["variety"]
    assert reasons.count("random") == 4


def test_the_accuracy_is_of_the_images_that_are_left():
    is_right, margins = np.arange(40) >= 10, np.linspace(0, 1, 40)  # the least sure quarter is wrong
    share, (low, high) = estimate_share(is_right, margins, np.linspace(0, 1, 1000))
    assert share == pytest.approx(0.75, abs=0.02)
    assert (low, high) == pytest.approx((0.6, 0.86), abs=0.02)
    share, (low, high) = estimate_share(is_right, margins, np.linspace(0.3, 1, 1000))  # once people have labelled those
    assert (share, high) == (1, 1)
    assert estimate_share(is_right, margins, np.linspace(0.3, 1, 5))[1][0] < 0.7 < low
