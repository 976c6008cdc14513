from io import BytesIO

import numpy as np
from PIL import Image

from harness.pictures import shape, shape_files
from harness.shots import scene as blobs
from tests.ingesting import ingest


def test_a_few_more_photos_and_a_few_fixed_labels_change_it_little(tmp_path):
    files = shape_files(75)
    before = ingest(tmp_path, files).rows()
    for n in range(5):
        files[f"circle/moved{n}.png"] = files.pop(f"cross/{n:03}.png")
    after = ingest(tmp_path, files | {f"stripes/new{n}.png": shape("stripes", f"new{n}") for n in range(20)}).rows()
    trained = {data for split, _, data in before.values() if split == "train"}
    validation = [data for split, _, data in after.values() if split == "validation"]
    assert len(validation) == 49
    assert sum(data in trained for data in validation) <= 4


def test_two_shots_of_one_scene_stay_together(tmp_path):
    def shot(kind, scene, shift):
        picture = blobs(scene + 15 * (kind == "cross"), (100, 80)).crop((shift, shift, 92 + shift, 72 + shift))
        picture.save(file := BytesIO(), "PNG")
        return file.getvalue()

    shots = [(kind, scene, shift) for kind in ("circle", "cross") for scene in range(15) for shift in (0, 2)]
    found = ingest(tmp_path, {f"{kind}/{scene}-{shift}.png": shot(kind, scene, shift) for kind, scene, shift in shots})
    assert "near_duplicates" not in found.warnings
    scenes = [name.partition("-")[0] for name in found.names("validation")]
    assert len(scenes) == 12 == 2 * len(set(scenes))


def test_copies_of_jpegs_are_known_at_any_size(tmp_path):
    def jpeg(picture, size):
        picture.resize(size).save(file := BytesIO(), "JPEG", quality=75)
        return file.getvalue()

    random = np.random.default_rng(0)
    pictures = {f"{n % 2}/{n}": Image.fromarray(random.integers(0, 256, (20, 20, 3), np.uint8)) for n in range(20)}
    pictures |= {f"{n % 2}/symmetric{n}": Image.open(BytesIO(shape("circle", n, (400, 300)))) for n in range(6)}
    sizes = ((417, 313), (250, 187))
    files = {f"{name}-{size[0]}.jpg": jpeg(picture, size) for name, picture in pictures.items() for size in sizes}
    assert ingest(tmp_path, files).warnings["near_duplicates"] == 26
