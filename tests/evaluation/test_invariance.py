import numpy as np
import pytest

from traindock_jobs.evaluation import invariance
from traindock_jobs.evaluation.invariance import effect_of_cropping, effect_of_mirroring, summarise
from traindock_jobs.tasks import TASKS

SIDE, CHANNELS = 8, 96
MIDDLE = 3, 4
CORNERS_AND_EDGES = [(0, 0), (0, 7), (7, 0), (7, 7), (0, 4), (7, 4), (4, 0), (4, 7)]


def maps_of(labels):
    """Noise, in which each class lights a channel of its own in the middle."""
    maps = np.random.default_rng(0).random((len(labels), CHANNELS, SIDE, SIDE), np.float32)
    has = labels if labels.ndim == 2 else np.eye(labels.max() + 1)[labels]
    maps[:, : has.shape[1], 3:5, 3:5] += 4 * has[:, :, None, None]
    return maps


def task_for(labels):
    return TASKS["classification" if labels.ndim == 1 else "multi_label"]


def cropping(maps, labels):
    return effect_of_cropping(
        summarise(maps), [summarise(maps[..., :6, :6]), summarise(maps[..., 2:, 2:])], labels, task_for(labels)
    )


def mirroring(maps, labels):
    """The last two channels respond to left and to right, so a mirror swaps them."""
    mirrored = maps[:, [*range(CHANNELS - 2), -1, -2], :, ::-1]
    return effect_of_mirroring(summarise(maps), summarise(mirrored), labels, task_for(labels))


def twins(classes=20, each=12):
    """The last two classes look alike, until a test marks them."""
    labels = np.repeat(np.arange(classes), each)
    return maps_of(np.minimum(labels, classes - 2)), labels


@pytest.mark.parametrize("several", [False, True])
def test_evidence_in_the_middle_survives_both(several):
    labels = (np.random.default_rng(1).random((240, 5)) < 0.3).astype(np.int8) if several else np.arange(240) % 20
    for effect in (cropping(maps_of(labels), labels), mirroring(maps_of(labels), labels)):
        assert effect.harmed == ()
        assert min(effect.whole, effect.changed) > 0.95


@pytest.mark.parametrize(("row", "column"), CORNERS_AND_EDGES)
def test_one_class_of_many_that_shows_only_at_an_edge_is_found(row, column):
    maps, labels = twins()
    maps[labels == 19, 40:44, row, column] += 4
    effect = cropping(maps, labels)
    assert (effect.harmed, effect.whole) == ((19,), 1)
    assert effect.changed < 0.2


def test_a_rare_class_is_found_and_named_although_the_sample_lacks_other_classes():
    labels = np.array([3] * 64 + [9000] * 6)
    maps = maps_of(np.zeros(70, int))
    maps[64:, 40:44, 0, 0] += 4
    assert cropping(maps, labels).harmed == (9000,)


def test_classes_that_differ_in_position_are_neither_cropped_nor_mirrored():
    maps, labels = twins()
    for label, column in zip((18, 19), MIDDLE, strict=True):
        maps[labels == label, 40:44, 4, column] += 4
    assert cropping(maps, labels).harmed in [(18,), (19,)]
    assert mirroring(maps, labels).harmed == (18, 19)


def test_a_mirrored_pair_among_many_classes_may_be_cropped_but_not_mirrored():
    maps, labels = twins()
    maps[labels == 18, -1, 3:5, 3:5] += 4
    maps[labels == 19, -2, 3:5, 3:5] += 4
    assert cropping(maps, labels).harmed == ()
    effect = mirroring(maps, labels)
    assert (effect.harmed, effect.whole, effect.changed) == ((18, 19), 1, 0)


def test_a_class_that_always_faces_one_way_may_be_mirrored_if_more_than_that_tells_it():
    labels = np.arange(48) % 2
    maps = maps_of(labels)
    maps[labels == 0, -1, 3:5, 3:5] += 4
    assert mirroring(maps, labels).harmed == ()


def test_with_several_labels_each_label_is_judged():
    labels = (np.random.default_rng(1).random((240, 8)) < 0.15).astype(np.int8)
    maps = maps_of(labels[:, :5])
    maps[labels[:, 5] == 1, 40:44, 7, 0] += 4
    maps[labels[:, 6] == 1, -1, 3:5, 3:5] += 4
    maps[labels[:, 7] == 1, -2, 3:5, 3:5] += 4
    maps[labels[:, 6:].any(1), 50:54, 3:5, 3:5] += 4  # an arrow, whichever way it points
    assert cropping(maps, labels).harmed == (5,)
    assert mirroring(maps, labels).harmed in [(6,), (7,)]


@pytest.mark.parametrize("labels", [np.arange(4) % 2, np.zeros(9, int), np.zeros(1, int), np.eye(4, dtype=np.int8)])
@pytest.mark.parametrize("contrast", [0, 1])
def test_too_few_images_give_no_verdict(labels, contrast):
    maps = contrast * maps_of(np.zeros(len(labels), int))
    assert (cropping(maps, labels), mirroring(maps, labels)) == (None, None)


def test_classes_that_no_probe_tells_apart_are_cropped_but_not_mirrored():
    maps, labels = maps_of(np.zeros(60, int)), np.arange(60) % 2
    assert (cropping(maps, labels).harmed, mirroring(maps, labels)) == ((), None)


def test_crops_that_only_look_unfamiliar_keep_the_label():
    labels = np.arange(60) % 2
    maps = maps_of(labels)
    maps[labels == 0, 10:20] += 1
    enlarged = maps.copy()
    enlarged[:, 10:20] += 2
    effect = effect_of_cropping(summarise(maps), [summarise(enlarged)] * 2, labels, task_for(labels))
    assert (effect.harmed, effect.changed) == ((), 1)


def test_an_image_is_scored_without_its_own_label():
    whole, changed = np.random.default_rng(0).random((2, 20, 30), np.float32)
    targets = np.eye(2, dtype=np.float32)[np.arange(20) % 2]
    before = invariance._held_out_scores([whole, changed], targets)
    targets[0] = 0, 1
    moved = np.abs(invariance._held_out_scores([whole, changed], targets) - before).max((0, 2))
    assert moved[0] < 1e-5 < moved[1:].min()
