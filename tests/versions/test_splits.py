"""The splits of a version: new images follow their relatives, and a class keeps images to validate on."""

from harness.shots import CHANGES, saved, scene, shots


def splits(dataset):
    return {image.name: image.split for image in dataset.images()}


def test_new_images_follow_their_relatives_by_name_and_by_looks(library):
    first = library.upload({f"{'ab'[n % 2]}/clip{n}_frame0.jpg": saved(scene(n)) for n in range(20)})
    by_name = {f"{'ab'[n % 2]}/clip{n}_frame1.jpg": saved(scene(100 + n)) for n in range(20)}
    by_looks = {f"{'ab'[n % 2]}/{n}.jpg": saved(CHANGES["mirrored"](scene(n))) for n in range(20)}
    before, after = splits(first), splits(library.update(first, add=by_name | by_looks))
    assert [after[name] for name in by_name] == [after[name] for name in by_looks]
    assert [after[name] for name in by_name] == [before[name.replace("frame1", "frame0")] for name in by_name]


def test_a_fixed_cameras_new_shots_are_split_as_any_others(library):
    second = library.update(library.upload(shots("", range(20))), add=shots("", range(20, 60)))
    assert 11 <= second.splits["validation"] <= 14
    assert second.warnings == []


def test_a_class_that_loses_its_validation_images_takes_others(library, first):
    before = splits(first)
    gone = [name for name, split in before.items() if split == "validation" and name.startswith("circle/")]
    second = library.update(first, remove=gone)
    moved = [name for name, split in splits(second).items() if split != before[name]]
    assert [name.partition("/")[0] for name in moved] == ["circle", "circle"]
    assert [(one.code, one.examples) for one in second.warnings] == [("moved_to_validation", ["circle"])]
