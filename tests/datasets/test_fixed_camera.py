"""Other shots from a fixed camera are neither copies nor relatives, and copies among them are still found."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from harness.shots import frames, saved, saved_again, shots
from tests.ingesting import ingest
from traindock_core.store.dataset_files import FINGERPRINT
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.evaluation.seen import Seen

TRAIN = shots("train/", range(48))


def left_out(found, seen=None):
    """The held-out images that a model's scores would leave out."""
    with StoredDataset(found.folder) as stored:
        is_seen = (seen or Seen().plus_training_split(stored)).among(stored)
        is_seen[stored.split("train").rows] &= seen is not None
        return sorted(stored.names(np.flatnonzero(is_seen).tolist()))


@pytest.mark.parametrize("camera", [{}, {"jitter": 0}, {"jitter": 8}, {"format": "PNG"}], ids=str)
def test_every_shot_is_scored(tmp_path, camera):
    found = ingest(tmp_path, shots("train/", range(40), **camera) | shots("test/", range(40, 60), **camera))
    assert (found.contents.splits, found.warnings) == ({"train": 36, "validation": 4, "test": 20}, {})
    assert left_out(found) == []


def test_several_parts_and_a_given_validation_split(tmp_path):
    files = {}
    for part in range(4):
        for folder, numbers in (("train/", range(8)), ("val/", range(8, 12))):
            files |= {f"{name[:-4]}-{part}.jpg": data for name, data in shots(folder, numbers, part=part).items()}
    found = ingest(tmp_path, files)
    assert (found.contents.splits, found.warnings, left_out(found)) == ({"train": 32, "validation": 16}, {}, [])


@pytest.mark.parametrize(("jitter", "numbers"), [(0, range(48, 68)), (2, range(48, 68)), (0, range(49, 130, 4))])
def test_shots_that_were_saved_at_another_quality_are_still_other_shots(tmp_path, jitter, numbers):
    files = shots("train/", range(48), jitter=jitter) | shots("val/", numbers, jitter=jitter, quality=92)
    assert left_out(ingest(tmp_path, files)) == []


def test_shots_that_were_trimmed_to_different_sizes_are_no_copies(tmp_path):
    def trimmed(n, data):
        return saved(Image.open(BytesIO(data)).crop((0, 0, 240 - n % 5, 180 - n % 3)), quality=92)

    files = {name: trimmed(n, data) for n, (name, data) in enumerate(shots("", range(40), jitter=0).items())}
    found = ingest(tmp_path, files)
    assert (found.contents.splits, found.warnings) == ({"train": 32, "validation": 8}, {})


def with_a_comment(data):
    return data[:2] + b"\xff\xfe\x00\x04hi" + data[2:]


@pytest.mark.parametrize(
    "copy",
    [
        with_a_comment,
        lambda data: saved_again(data, quality=60),
        lambda data: saved_again(data, 0.6, quality=85),
        lambda data: saved_again(data, format="PNG"),
    ],
    ids=["metadata", "quality", "resized", "png"],
)
def test_copies_of_training_shots_are_left_out_and_other_shots_are_not(tmp_path, copy):
    copies = {f"val/{name[6:]}": copy(data) for name, data in list(TRAIN.items())[:8]}
    found = ingest(tmp_path, TRAIN | copies | shots("val/", range(48, 60)))
    # A copy is as near to any shot that lay the same way, and one of those may be held out.
    assert set(left_out(found)) <= set(copies)
    assert found.warnings["near_duplicates"] == 8
    assert [name for name in left_out(found) if "scratched" in name] == ["val/scratched/0.jpg", "val/scratched/4.jpg"]
    assert len(left_out(found)) >= 6


def test_a_model_of_format_2_is_scored_on_next_weeks_shots(tmp_path):
    with StoredDataset(ingest(tmp_path, TRAIN).folder) as stored:
        rows = stored.fingerprints()
    np.save(tmp_path / "seen.npy", rows[list(FINGERPRINT.names[:4])].astype(FINGERPRINT.descr[:4]))
    known = dict(list(TRAIN.items())[:2])
    next_week = ingest(tmp_path, shots("train/", range(48, 68)) | known)
    assert left_out(next_week, Seen.load(tmp_path / "seen.npy")) == sorted(known)


def test_the_frames_of_a_still_clip_are_no_fixed_camera(tmp_path):
    def still(clip, n):
        image = np.asarray(Image.open(BytesIO(frames(clip, 1)[0]))) + np.uint8(n)
        Image.fromarray(image).save(file := BytesIO(), "JPEG")
        return file.getvalue()

    split = ["train"] * 5 + ["val"]
    files = {f"{split[n]}/{clip % 2}/{6 * clip + n}.jpg": still(clip, n) for clip in range(8) for n in range(6)}
    assert len(left_out(ingest(tmp_path, files))) == 8
