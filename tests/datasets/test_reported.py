"""The archives that imitate public bug reports and well-known downloads, against their right answers."""

import json

import numpy as np

from tests.datasets.made import assert_reads_again
from tests.ingesting import ingest
from traindock_core.errors import Invalid
from traindock_core.images import decode

MOST_THAT_NEED_AN_OPTION = 6
SEVERAL_LABELS = "an image has more than one label"  # such a case has no right answer for each image
GOOD_PARTS = "training has only one class"  # nor has this one, as a classifier's dataset


def faults(found, case):
    rows = found.rows()
    is_made = "validation" not in case["splits"]
    read = {
        name: [label, "train" if is_made and split == "validation" else split]
        for name, (split, label, _) in rows.items()
    }
    if read != case["images"]:
        yield f"{found.contents.classes}, {found.contents.splits}, {found.warnings}"
    means = {}
    for name, wanted in case["pixels"].items():
        pixels = np.asarray(decode(rows[name][2], pixel_range=found.contents.pixel_range).upright())
        means.setdefault(rows[name][1], []).append(pixels.mean())
        if np.ptp(pixels) < wanted.get("min_contrast", 0):
            yield f"{name} has a contrast of {np.ptp(pixels)}"
    for note in {wanted["note"] for wanted in case["pixels"].values() if "note" in wanted}:
        brighter, darker = note.split(" is brighter than ")
        if min(means[brighter]) < max(means[darker]) + 20:
            yield f"not so: {note}"


def test_each_is_read_rightly_or_refused_with_the_option_that_reads_it(tmp_path, real_data):
    wrong, needing = {}, []
    for name, case in json.loads((real_data / "reported/expected.json").read_bytes()).items():
        archive = (real_data / f"reported/{name}.zip").read_bytes()
        try:
            found = ingest(tmp_path, archive)
            assert found.contents.multi_label == (case["refusal"] == SEVERAL_LABELS), name
            assert (found.contents.task == "anomaly") == (case["refusal"] == GOOD_PARTS), name
            wrong[name] = [] if found.contents.task != "classification" else list(faults(found, case))
            assert_reads_again(tmp_path, archive, found)
        except Invalid as refusal:
            suggestions = getattr(refusal, "suggestions", ())
            if case["images"] and suggestions:
                needing.append(name)
                wrong[name] = list(faults(ingest(tmp_path, archive, **suggestions[0].options), case))
            elif case["images"]:
                wrong[name] = [refusal.message]
        if case["options"]:
            wrong[f"{name} with options"] = list(faults(ingest(tmp_path, archive, **case["options"]), case))
    assert len(wrong) >= 50
    assert {name: found for name, found in wrong.items() if found} == {}
    assert len(needing) <= MOST_THAT_NEED_AN_OPTION, needing
