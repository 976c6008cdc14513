import io
import json

import numpy as np
import pytest
from PIL import Image

from tests.ingesting import ingest
from traindock_core.errors import Invalid
from traindock_core.images import decode

UPRIGHT = {"red": (10, 10, 30, 40), "blue": (60, 20, 110, 50)}  # on 120×80
TURNED = {"red": (10, 90, 40, 110), "blue": (20, 10, 50, 60)}  # the same, as orientation 6 stores them


def photo(number, orientation=1):
    image = Image.new("RGB", (120, 80))
    for name, box in UPRIGHT.items():
        image.paste({"red": (250 - 20 * number, 0, 0), "blue": (0, 0, 250 - 20 * number)}[name], box)
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = orientation
    image.rotate({1: 0, 3: 180, 6: 90}[orientation], expand=True).save(file, "PNG", exif=exif)
    return file.getvalue()


def coco(boxes, size, change=lambda document: None):
    document = {
        "images": [{"id": n, "file_name": f"{n}.png", "width": size[0], "height": size[1]} for n in range(5)],
        "categories": [{"id": 7, "name": "red"}, {"id": 3, "name": "blue"}],
        "annotations": [
            {"image_id": n, "category_id": {"red": 7, "blue": 3}[name], "bbox": [x, y, right - x, bottom - y]}
            for n in range(5)
            for name, (x, y, right, bottom) in boxes.items()
        ],
    }
    change(document)
    return {"annotations/instances.json": json.dumps(document).encode()}


def voc(boxes, size):
    objects = "".join(
        f"<object><name>{name}</name><part><name>wheel</name></part><bndbox><xmin>{x + 1}</xmin><ymin>{y + 1}</ymin>"
        f"<xmax>{right}</xmax><ymax>{bottom}.0</ymax></bndbox></object>"
        for name, (x, y, right, bottom) in boxes.items()
    )
    sizes = f"<size><width>{size[0]}</width><height>{size[1]}</height></size>"
    text = f'<?xml version="1.0" encoding="GBK"?><annotation><filename>old.png</filename>{sizes}{objects}</annotation>'
    return {f"Annotations/{n}.xml": text.encode() for n in range(5)}


def photos(orientation=1):
    return {f"images/{n}.png": photo(n, orientation) for n in range(5)}


def assert_crops_are_their_boxes(found):
    rows = found.rows()
    assert len(rows) == 10
    for _, label, data in rows.values():
        crop = np.asarray(decode(data).upright())
        assert crop.shape[:2] == {"red": (30, 20), "blue": (30, 50)}[label]
        assert crop[..., {"red": 0, "blue": 2}[label]].min() > 100


@pytest.mark.parametrize("layout", [coco, voc])
@pytest.mark.parametrize(
    ("orientation", "boxes", "size", "warnings"),
    [
        (1, UPRIGHT, (120, 80), {}),
        (6, UPRIGHT, (120, 80), {}),
        (6, TURNED, (80, 120), {}),
        (6, UPRIGHT, (0, 0), {"guessed_box_frame": 10}),
        (3, UPRIGHT, (120, 80), {"guessed_box_frame": 10}),
        (1, {name: tuple(2 * edge for edge in box) for name, box in UPRIGHT.items()}, (240, 160), {"scaled_boxes": 10}),
    ],
    ids=range(6),
)
def test_each_box_becomes_an_upright_crop(tmp_path, layout, orientation, boxes, size, warnings):
    found = ingest(tmp_path, photos(orientation) | layout(boxes, size))
    assert_crops_are_their_boxes(found)
    assert (found.contents.layout, found.warnings) == (layout.__name__, warnings)


def test_the_frame_can_be_stated(tmp_path):
    found = ingest(tmp_path, photos(6) | coco(TURNED, (0, 0)), box_frame="stored")
    assert_crops_are_their_boxes(found)
    assert found.warnings == {}


@pytest.mark.parametrize("seed", range(3))
def test_crops_of_one_photo_stay_on_one_side(tmp_path, seed):
    names = ingest(tmp_path, photos() | coco(UPRIGHT, (120, 80)), split_seed=seed).names("validation")
    assert (len(names), len({name.partition("#")[0] for name in names})) == (2, 1)


def test_whatever_is_left_out_of_coco_is_counted(tmp_path):
    def spoil(document):
        first = document["annotations"][0]
        document["categories"].append({"id": 0, "name": "things"})
        document["images"].append({"id": 9, "file_name": "gone.png"})
        changes = [{"bbox": [500, 0, 9, 9]}, {"bbox": [1, 2]}, {"category_id": 99}, {"iscrowd": 1}, {"image_id": 9}, {}]
        document["annotations"] += [first | change for change in changes]

    found = ingest(tmp_path, photos() | coco(UPRIGHT, (120, 80), spoil))
    assert_crops_are_their_boxes(found)
    once = ("unusable_box", "crowd_box", "missing_file", "listed_twice", "empty_class")
    assert found.warnings == dict.fromkeys(once, 1) | {"unreadable_annotation": 2}


def test_cut_off_coco_is_named(tmp_path):
    with pytest.raises(Invalid, match=r"instances\.json is not valid COCO JSON"):
        ingest(tmp_path, photos() | {name: text[:-30] for name, text in coco(UPRIGHT, (120, 80)).items()})


def test_vocs_lists_give_the_splits(tmp_path):
    lists = {"train": b"0\r\n1\r\n", "val": b"2\n", "trainval": b"0\n1\n2\n", "test": b"3", "red_train": b"4 -1"}
    files = photos() | voc(UPRIGHT, (120, 80)) | {f"ImageSets/Main/{name}.txt": text for name, text in lists.items()}
    found = ingest(tmp_path, files | {"Annotations/5.xml": b"<annotation><obj"})
    assert found.contents.splits == {"train": 4, "validation": 2, "test": 2}
    assert found.warnings == {"outside_splits": 1, "unreadable_annotation": 1}
