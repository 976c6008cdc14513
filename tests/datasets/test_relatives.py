"""A made split keeps relatives together, whether a table, the names or the pictures show them."""

import re
from random import Random

import pytest

from harness.shots import CHANGES, frames, saved, scene
from tests.datasets.made import files, photo, refusal
from tests.datasets.test_fixed_camera import left_out
from tests.ingesting import ingest
from traindock_jobs.datasets.relatives.names import groups_in_names
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.evaluation.seen import Seen, without_seen_held_out


def evidence(found):
    assert [one["by"] for one in found.report["relatives"]] == [one.by for one in found.contents.relatives]
    return {one.by: (one.groups, one.images) for one in found.contents.relatives}


def held_out_sources(found, source_of):
    train, validation = ({source_of(name) for name in found.names(split)} for split in ("train", "validation"))
    assert train.isdisjoint(validation)
    return len(validation)


def with_counters(images):
    """Return the images under names that say nothing, and each name's source."""
    Random(0).shuffle(images)
    named = {f"{'ab'[source % 2]}/IMG_{n:04}.jpg": (source, data) for n, (source, data) in enumerate(images)}
    return {name: data for name, (_, data) in named.items()}, lambda name: named[name][0]


@pytest.mark.parametrize(
    ("first", "second", "other"),
    [
        ("a/clip01_frame0000.jpg", "b/clip01_frame0031.jpg", "a/clip02_frame0000.jpg"),
        ("a/Kitchen Frame 1.png", "a/Kitchen Frame 2.png", "a/Hall Frame 1.png"),
        ("take7/frame_1.jpg", "take7/frame_2.jpg", "take8/frame_1.jpg"),
        ("a/video3/0001.jpg", "a/video3/0002.jpg", "a/video30/0001.jpg"),
        ("VID_20240105_1200_frame1.jpg", "VID_20240105_1200_frame2.jpg", "VID_20240105_1300_frame1.jpg"),
        ("VID_20240301_100015_000.jpg", "VID_20240301_100015_001.jpg", "VID_20240301_100215_000.jpg"),
        ("photo7_jpg.rf.0a8e65da4f29.jpg", "photo7_jpg.rf.ffc2afbbe572.jpg", "photo8_jpg.rf.0b8c6b6b4c05.jpg"),
        (
            "belt_mp4-1_jpg.rf.0a8e65da4f29.jpg",
            "belt_mp4-9_jpg.rf.ffc2afbbe572.jpg",
            "b_mp4-1_jpg.rf.0b8c6b6b4c05.jpg",
        ),
        ("patient00007/study1/front.jpg", "patient00007/study2/side.jpg", "patient00008/study1/front.jpg"),
        ("a/Patient 7 left.png", "b/Patient 7 right.png", "a/Patient 71 left.png"),
        ("a/person1_bacteria_1.jpeg", "a/person1_virus_6.jpeg", "a/person12_virus_6.jpeg"),
        ("a/12.jpg", "a/12_flipped.jpg", "b/12_flipped.jpg"),
        ("a/rose.jpg", "a/rose - Copy (2).jpg", "a/tulip - Copy.jpg"),
        ("a/img3_rot90_aug1.jpg", "a/aug_img3.jpg", "a/img4_rot90.jpg"),
        ("a/scan5_tile_0_1.png", "a/scan5_tile_3_2.png", "a/scan6_tile_0_1.png"),
    ],
)
def test_names_that_give_a_group(first, second, other):
    groups = groups_in_names([first, second, other], [("a",), ("a",), ("b",)])
    assert groups[0] == groups[1] != ""
    assert groups[0] != groups[2]


@pytest.mark.parametrize(
    "form",
    [
        *("cat/IMG_000{}.jpg", "cat.1{}.jpg", "cat/cat ({}).jpg", "cat/20220623_22592{}.jpg", "n0144/n0144_1{}.JPEG"),
        *("cat/frame_{}.jpg", "train/frame{}.jpg", "cat/cat_frame{}.jpg", "cat/cat_aug_{}.jpg", "cat/aug_{}.jpg"),
        *("cat/floor_tile_{}.jpg", "cat/person_{}.jpg", "cat/person_2024-01-05_{}.jpg", "case1/img_{}.jpg"),
        *("cat/bookcase3_{}.jpg", "cat/exp1_num_2{}.jpg", "cat/" + "aug_" * 60 + "{}!.jpg"),
    ],
)
def test_a_counter_is_no_group(form):
    groups = [
        group
        for group in groups_in_names([form.format(n) for n in (1, 2, 3)], [("cat",), ("cat",), ("case1",)])
        if group
    ]
    assert len(set(groups)) == len(groups)


@pytest.mark.parametrize("form", ["P00{}_{}", "0000000{}_00{}", "CNV-101604{}-{}", "v_Run_g0{}_c01_000{}"])
def test_a_counter_that_starts_again_for_each_id_gives_groups(form):
    names = [form.format(id, n) + ".png" for id in range(8) for n in range(3)]
    groups = groups_in_names(names, [("ab"[at // 12],) for at in range(24)])
    assert [groups.index(group) for group in groups] == [at // 3 * 3 for at in range(24)]
    assert set(groups_in_names(names, [(str(at // 3),) for at in range(24)])) == {""}  # each id is a class


def clips(count=10, folder=""):
    names = (f"{folder}{'ab'[clip % 2]}/clip{clip}_frame{n}.jpg" for clip in range(count) for n in range(4))
    return {name: photo(name) for name in names}


def test_names_keep_a_clip_together_unless_that_is_turned_off(tmp_path):
    found = ingest(tmp_path, clips())
    assert held_out_sources(found, lambda name: name.partition("_")[0]) == 2
    assert (evidence(found), found.warnings) == ({"file names": (10, 40)}, {})
    assert evidence(ingest(tmp_path, clips(), find_relatives=False)) == {}


def test_a_score_on_a_few_clips_says_so(tmp_path):
    for options, counts in (({}, ["only 2 groups"]), ({"find_relatives": False}, [])):
        with StoredDataset(ingest(tmp_path, clips(), **options).folder) as stored:
            warnings = without_seen_held_out(stored, Seen().plus_training_split(stored))[2]
        assert [re.search(r"only \d+ groups", one.message)[0] for one in warnings] == counts


def test_one_clip_a_class_cannot_be_validated_honestly(tmp_path):
    error = refusal(tmp_path, clips(2))
    assert (error.code, "`find_relatives`" in error.message) == ("too_few_images", True)
    assert ingest(tmp_path, clips(2), find_relatives=False).contents.splits == {"train": 6, "validation": 2}


@pytest.mark.parametrize(("count", "held_out"), [(4, 2), (10, 2), (20, 4)])
def test_pictures_keep_a_clip_together(tmp_path, count, held_out):
    archive, clip_of = with_counters([(clip, data) for clip in range(count) for data in frames(clip, 12)])
    found = ingest(tmp_path, archive)
    assert held_out_sources(found, clip_of) == held_out
    assert (evidence(found), found.warnings) == ({"pictures": (count, 12 * count)}, {})


def test_a_class_of_one_scene_is_split_where_it_is_least_alike_with_a_warning(tmp_path):
    found = ingest(tmp_path, with_counters([(clip, data) for clip in range(2) for data in frames(clip, 20)])[0])
    assert found.examples("one_scene") == ("a", "b")


def test_pictures_keep_changed_copies_together(tmp_path):
    changes = [lambda image: image, *CHANGES.values()]
    archive, photo_of = with_counters([(n, saved(change(scene(n)))) for n in range(20) for change in changes])
    found = ingest(tmp_path, archive)
    assert (held_out_sources(found, photo_of), evidence(found)) == (4, {"pictures": (20, 140)})


def table(header, cell):
    rows = [f"{n}.jpg,{'xy'[n // 20]},{cell(n)}" for n in range(40)]
    return files(" ".join(f"{n}.jpg" for n in range(40)), {"labels.csv": " / ".join([f"file,label,{header}", *rows])})


@pytest.mark.parametrize(
    "archive",
    [
        table("patient_id", lambda n: f"P{n // 4}"),
        table("Subject", lambda n: n // 4),
        table("plant_id", lambda n: n // 4),
        table("Serial Number", lambda n: f"S{n // 4}"),
        table("source_video", lambda n: n // 4),
        table("video_name", lambda n: f"{n // 4}.mp4"),
        table("lesion_id,Patient ID", lambda n: f"L{n // 2},{n // 4}{'.0' * (n % 2)}"),
    ],
)
def test_a_column_that_names_patients_or_clips_is_used(tmp_path, archive):
    found = ingest(tmp_path, archive)
    assert held_out_sources(found, lambda name: int(name[:-4]) // 4) == 2
    assert (evidence(found), found.warnings) == ({"given groups": (10, 40)}, {})
    assert any("the group in column" in role.detail for role in found.contents.roles)


@pytest.mark.parametrize(
    ("archive", "options"),
    [
        (table("group", lambda n: ("control", "treated")[n % 2]), {}),
        (table("patient_id", lambda n: "unknown"), {}),
        (table("camera_id", lambda n: n % 10), {}),
        (table("species_id", lambda n: n // 4), {"label_column": "label"}),
        (table("individual", lambda n: f"whale {n // 10}"), {"label_column": "individual"}),
        (table("patient_id", lambda n: n // 4), {"find_relatives": False}),
    ],
)
def test_a_column_that_is_no_group_is_not_used(tmp_path, archive, options):
    found = ingest(tmp_path, archive, **options)
    assert (evidence(found), found.contents.splits) == ({}, {"train": 32, "validation": 8})


def test_scores_leave_out_a_trained_patient_in_a_given_split(tmp_path):
    found = ingest(tmp_path, table("patient_id,split", lambda n: f"P{n // 4},{'val' if n % 20 < 5 else 'train'}"))
    assert (found.warnings, left_out(found)) == ({"group_in_two_splits": 2}, ["24.jpg", "4.jpg"])


def test_a_name_in_two_given_splits_counts_only_if_the_pictures_agree(tmp_path):
    archive = {f"train/{'ab'[n % 2]}/p{n}_jpg.rf.{n:032}.jpg": saved(scene(n)) for n in range(6)}
    mirrored, unrelated = (f"valid/a/p{n}_jpg.rf.{'f' * 32}.jpg" for n in (0, 2))
    found = ingest(tmp_path, archive | {mirrored: saved(CHANGES["mirrored"](scene(0))), unrelated: saved(scene(9))})
    assert (found.warnings, left_out(found)) == ({"group_in_two_splits": 1, "possible_groups": 1}, [mirrored])


def test_given_splits_that_divide_unnamed_clips_are_pointed_out(tmp_path):
    clips = ((clip, n, data) for clip in range(12) for n, data in enumerate(frames(clip, 4)))
    archive = {f"{'test' if n == 1 else 'train'}/{'ab'[clip % 2]}/{4 * clip + n}.jpg": data for clip, n, data in clips}
    assert ingest(tmp_path, archive).warnings == {"scenes_in_two_splits": 12}
