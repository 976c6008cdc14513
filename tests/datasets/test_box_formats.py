"""Every format gives a detector the same boxes, and what people get wrong is mended or refused."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from tests.datasets.drawn import (
    CLASSES,
    HEIGHT,
    ROWS,
    TRUTH,
    WIDTH,
    boxes_of,
    centred,
    coco,
    cvat,
    in_pixels,
    joined,
    label_studio,
    outline,
    photo,
    photos,
    region,
    shares,
    sized,
    table,
    voc,
    yolo,
)
from tests.datasets.made import refusal, saved
from tests.ingesting import ingest
from traindock_core.entities.boxes import MOST_BOXES
from traindock_core.images import decode
from traindock_core.spreadsheets import write_workbook

YAML = {"data.yaml": "names: [no, red fox]"}
TENSORFLOW = table(
    "filename,width,height,class,xmin,ymin,xmax,ymax", lambda n, k, e: [f"{n}.png", WIDTH, HEIGHT, k, *e]
)
NEGATIVE, OUTLINED = {"negative_images": 1}, {"negative_images": 1, "outlined_boxes": 10}


def workbook(text):
    write_workbook(file := io.BytesIO(), csv.reader(text.splitlines()))
    return {"boxes.xlsx": file.getvalue()}


def turned_region(label, edges):
    """Label Studio turns a rectangle about its first corner, in pixels."""
    left, top, right, bottom = edges
    return region(label, (right, top, right + bottom - top, top + right - left)) | {"rotation": 90}


def turned_box(edges):
    x, y, width, height = centred(edges)
    return (
        f'box xtl="{x - height / 2}" ytl="{y - width / 2}" xbr="{x + height / 2}" ybr="{y + width / 2}" rotation="90"'
    )


def as_polygons(document):
    for one in document["annotations"]:
        one["segmentation"] = [one.pop("bbox")]


def short_form(name):
    return {"image": f"{name}.png", "annotation_id": name, "label": [region(*one) for one in TRUTH[name]]}


def quoted(value):
    return '"' + json.dumps(value).replace('"', '""') + '"'


def scaled(edges, scale):
    return [scale * share for share in shares(edges)]


def four_corners(edges):
    left, top, right, bottom = edges
    return [left, top, right, top, right, bottom, left, bottom]


FORMATS = {
    "coco": (coco(), NEGATIVE),
    "coco in shares": (coco(form=lambda edges: shares(sized(edges))), NEGATIVE),
    "coco polygons": (coco(form=outline, change=as_polygons), OUTLINED),
    "voc": (voc(), NEGATIVE),
    "yolo": (yolo() | YAML, NEGATIVE),
    "yolo with a map": (yolo() | {"x.yml": "names:\n  1: red fox\n  0: no"}, NEGATIVE),
    "darknet": (yolo("images/") | {"obj.names": "no\r\nred fox\r\n", "obj.data": "classes = 2"}, NEGATIVE),
    "yolo elsewhere": (yolo("txt/", between=",") | {"txt/classes.txt": "no\nred fox"}, NEGATIVE),
    "yolo polygons": (yolo(form=outline) | YAML, OUTLINED),
    "yolo key points": (
        yolo(form=lambda edges: [*centred(edges), 1, 1]) | {"data.yaml": "kpt_shape: [1, 2]\nnames: [no, red fox]"},
        NEGATIVE,
    ),
    "yolo oriented boxes": (yolo(form=four_corners) | YAML, OUTLINED),
    "yolo, a file missing": ({k: v for k, v in yolo().items() if v} | YAML, NEGATIVE | {"no_label_file": 1}),
    "cvat": (cvat(), NEGATIVE),
    "cvat turned": (cvat(turned_box), OUTLINED),
    "cvat polygons": (cvat(lambda edges: 'polygon points="{},{};{},{};{},{}"'.format(*outline(edges))), OUTLINED),
    "label studio": (label_studio(more=[{"result": [], "was_cancelled": True}]), NEGATIVE),
    "label studio turned": (label_studio(turned_region), OUTLINED),
    "label studio's short form": ({"min.json": json.dumps(list(map(short_form, TRUTH)))}, NEGATIVE),
    "label studio's csv": (
        {
            "x.csv": "image,annotation_id,label\n"
            + "".join(f"{n}.png,{n[1]}0,{quoted(short_form(n)['label'])}\n" for n in TRUTH)
        },
        NEGATIVE,
    ),
    "tensorflow": (TENSORFLOW, NEGATIVE),
    "workbook": (workbook(TENSORFLOW["boxes.csv"]), NEGATIVE),
    "two widths": (
        table(
            "image,width,height,label_name,class_id,bbox_x,bbox_y,bbox_width,bbox_height",
            lambda n, k, e: [n, WIDTH, HEIGHT, k, len(k), *sized(e)],
        ),
        NEGATIVE,
    ),
    "centres in shares": (
        table("file,name,x_center,y_center,w,h", lambda n, k, e: [n, k, *shares(centred(e))]),
        NEGATIVE,
    ),
    "percent": (
        table(
            "file,label,left (%),top (%),width (%),height (%),width,height",
            lambda n, k, e: [n, k, *scaled(sized(e), 100), WIDTH, HEIGHT],
        ),
        NEGATIVE,
    ),
    "percent signs": (
        table("file,label,x1,y1,x2,y2", lambda n, k, e: [n, k, *(f"{one:.2%}" for one in shares(e))]),
        NEGATIVE,
    ),
    "shares called percent": (table("file,label,bbox_pct", lambda n, k, e: [n, k, quoted(shares(e))]), NEGATIVE),
    "thousandths": (table("file,label,bbox_thousandths", lambda n, k, e: [n, k, quoted(scaled(e, 1000))]), NEGATIVE),
    "four corners": (table("file,label,x1,y1,x2,y2,x3,y3,x4,y4", lambda n, k, e: [n, k, *four_corners(e)]), OUTLINED),
    "one cell": (table("image_id,bbox,label", lambda n, k, e: [n, quoted(e), k]), NEGATIVE),
    "no header": (table("", lambda n, k, e: [f"{n}.png", *e, k], "p5.png,,,,,"), NEGATIVE),
    "vertex": (
        table(
            "", lambda n, k, e: [f"gs://b/{n}.png", k, *shares(e)[:2], "", "", *shares(e)[2:], "", ""], "gs://b/p5.png"
        ),
        NEGATIVE,
    ),
    "open images": (
        table(
            "ImageID,Source,LabelName,Confidence,XMin,XMax,YMin,YMax,IsGroupOf",
            lambda n, k, e: [n, "xclick", f"/m/0{len(k)}", 1, *shares(e)[::2], *shares(e)[1::2], 0],
            "p5",
        )
        | {"class-descriptions.csv": "/m/02,no\n/m/07,red fox"},
        NEGATIVE,
    ),
}


def detect(root, files, **options):
    return ingest(root, files, task="detection", **options)


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return detect(tmp_path_factory.mktemp("usual"), photos() | coco())


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_dataset(tmp_path, usual, name):
    files, warnings = FORMATS[name]
    found = detect(tmp_path, photos() | files)
    assert (in_pixels(boxes_of(found)), found.warnings) == (TRUTH, warnings)
    assert found.contents.content_hash == usual.contents.content_hash
    assert (
        ingest(tmp_path, photos() | files, **found.contents.read_with).contents.content_hash
        == usual.contents.content_hash
    )


def test_the_report_and_the_hash_cover_the_boxes(tmp_path, usual):
    assert [(one["label"], one["boxes"], one["validation"]) for one in usual.report["classes"]] == [
        (k, 5, 1) for k in CLASSES
    ]
    assert (usual.contents.box_sizes.boxes, usual.contents.box_sizes.width) == (8, WIDTH)
    flagged = detect(tmp_path, photos() | coco(change=lambda one: one["annotations"][0].update(iscrowd=1)))
    assert flagged.contents.content_hash != usual.contents.content_hash
    assert [one.crowd for one in boxes_of(flagged)["p0"]] == [True, False]
    assert [
        one.difficult for one in boxes_of(detect(tmp_path, photos() | voc(more="<difficult>1</difficult>")))["p0"]
    ] == [True, False]


@pytest.mark.parametrize(
    ("name", "task", "offers"),
    [
        ("coco", "classification", True),
        ("tensorflow", "multi_label", True),
        *(
            (name, "detection", False)
            for name in ("yolo", "darknet", "cvat", "label studio", "label studio's short form", "vertex")
        ),
    ],
)
def test_with_no_task_boxes_are_offered_or_are_all_that_there_is(tmp_path, name, task, offers):
    contents = ingest(tmp_path, photos() | FORMATS[name][0]).contents
    assert (contents.task, contents.offers_detection, contents.classes) == (task, offers, CLASSES)


def test_a_stated_task_is_not_asked_about_and_one_class_suggests_detection(tmp_path):
    assert not ingest(tmp_path, photos() | coco(), task="classification").contents.offers_detection
    foxes = photos() | coco({name: own[1:] for name, own in TRUTH.items()})
    assert [one.options for one in refusal(tmp_path, foxes).suggestions] == [{"task": "detection"}]


def test_class_folders_win_over_yolo_only_if_they_agree(tmp_path):
    def in_folders(pick):
        parts = {"a/": {n: pick(TRUTH[n], 0) for n in ("p0", "p1")}, "b/": {n: pick(TRUTH[n], 1) for n in ("p2", "p3")}}
        return {k: v for folder, own in parts.items() for k, v in (photos(folder, own) | yolo(folder, own)).items()}

    contents = ingest(tmp_path, in_folders(lambda own, at: [own[at]])).contents
    assert (contents.classes, contents.offers_detection) == (("a", "b"), True)
    assert refusal(tmp_path, in_folders(lambda own, _: own)).suggestions[0].options == {"task": "detection"}


PARTS = {"train": ("p0", "p1", "p2", "p5"), "valid": ("p3",), "test": ("p4",)}


def in_splits(images, labels):
    parts = {split: {name: TRUTH[name] for name in names} for split, names in PARTS.items()}
    return {
        k: v
        for split, own in parts.items()
        for k, v in (photos(images.format(split), own) | labels(split, own)).items()
    }


def yolo_splits(images, labels, config):
    return in_splits(images, lambda split, own: yolo(labels.format(split), own)) | {
        "data.yaml": f"{config}\n{YAML['data.yaml']}"
    }


SPLITS = {
    "roboflow's coco": in_splits("{}/", lambda split, own: coco(own, path=f"{split}/_annotations.coco.json")),
    "official coco": in_splits(
        "{}2017/",
        lambda split, own: (
            coco(own, path=f"annotations/instances_{split}2017.json")
            | coco({n: [("no", (0, 0, 9, 9))] for n in own}, path=f"annotations/person_keypoints_{split}2017.json")
        ),
    ),
    "voc": photos() | voc() | {f"ImageSets/Main/{split}.txt": joined(names, "\n") for split, names in PARTS.items()},
    "roboflow's yolo": yolo_splits(
        "{}/images/", "{}/labels/", "train: ../train/images\nval: ../valid/images\ntest: ../test/images"
    ),
    "yolo's folders": yolo_splits("images/{}/", "labels/{}/", "train: images/train\nval: images/train"),
    "the author's paths": yolo_splits(
        "images/{0[1]}{0[2]}/",
        "labels/{0[1]}{0[2]}/",
        "path: /x\ntrain: [images/ra]\nval: C:\\x\\images\\al\ntest: /y/es",
    ),
    "yolo's lists": yolo_splits("images/", "labels/", "train: t.txt\nval: v.txt\ntest: e.txt")
    | {
        f"{file}.txt": "".join(f"./images/{n}.png\n" for n in names)
        for file, names in zip("tve", PARTS.values(), strict=True)
    },
    "darknet's lists": photos("obj/")
    | yolo("obj/")
    | {"obj.names": "no\nred fox"}
    | {f"{split}.txt": "".join(f"data/obj/{n}.png\n" for n in names) for split, names in PARTS.items()},
}


@pytest.mark.parametrize("name", SPLITS)
def test_given_splits_are_kept(tmp_path, name):
    found = detect(tmp_path, SPLITS[name])
    assert in_pixels(boxes_of(found)) == TRUTH
    assert [[one[-6:-4] for one in found.names(split)] for split in ("validation", "test")] == [["p3"], ["p4"]]


@pytest.mark.parametrize("orientation", range(2, 9))
def test_boxes_on_the_stored_picture_turn_with_it(tmp_path, orientation):
    files = photos() | coco() | {"images/p0.png": photo("p0", orientation)}
    (found, _), mask = (
        boxes_of(detect(tmp_path, files, box_frame="stored" if orientation < 5 else None))["p0"],
        Image.new("L", (WIDTH, HEIGHT)),
    )
    mask.paste(255, TRUTH["p0"][0][1])
    upright = replace(decode(files["images/p0.png"]), stored=mask).upright()
    assert np.multiply(found.box, 2 * upright.size) == pytest.approx(upright.getbbox(), abs=1e-3)


def with_first(**changes):
    return coco(change=lambda document: document["annotations"][0].update(changes))


def with_size(width, height):
    return coco(change=lambda document: document["images"][0].update(width=width, height=height))


FOX = TRUTH["p0"][1]
SLIPS = {
    "past the edge": (with_first(bbox=[-5, 2, 25, 10]), {}, TRUTH["p0"], "clipped_box"),
    "reversed": (with_first(bbox=[20, 12, -20, -10]), {}, TRUTH["p0"], "reversed_box"),
    "empty": (with_first(bbox=[3, 3, 0, 5]), {}, [FOX], "empty_box"),
    "outside": (with_first(bbox=[60, 3, 5, 5]), {}, [FOX], "empty_box"),
    "repeated": (coco(TRUTH | {"p0": [*TRUTH["p0"], FOX]}), {}, TRUTH["p0"], "repeated_box"),
    "unused category": (
        coco(change=lambda one: one["categories"].append({"id": 0, "name": "x"})),
        {},
        TRUTH["p0"],
        "empty_class",
    ),
    "larger": (with_size(100, 80), {}, [("no", (0, 1, 10, 6)), ("red fox", (12.5, 10, 22.5, 18))], "scaled_boxes"),
    "stretched": (
        with_size(100, 40),
        {"stated_size": "stretch"},
        [("no", (0, 2, 10, 12)), ("red fox", (12.5, 20, 22.5, 36))],
        "scaled_boxes",
    ),
    "wrong size": (with_size(100, 40), {"stated_size": "ignore"}, TRUTH["p0"], "negative_images"),
    # An image that would lose an object, or all its boxes, is left out.
    "another shape": (with_size(100, 40), {}, None, "unusable_box"),
    "only an empty box": (coco(TRUTH | {"p0": [("no", (3, 3, 3, 3))]}), {}, None, "unusable_box"),
    "unknown category": (with_first(category_id=99), {}, None, "unreadable_annotation"),
    "no box": (with_first(bbox=None), {}, None, "unreadable_annotation"),
    "pixels among shares": (
        table("file,label,x1,y1,x2,y2", lambda n, k, e: [n, k, *(e if n == "p0" else shares(e))]),
        {},
        None,
        "unreadable_annotation",
    ),
    "no column of classes": (
        table("file,x1,y1,x2,y2", lambda n, k, e: [n, *e]),
        {},
        [("object", edges) for _, edges in TRUTH["p0"]],
        "unnamed_classes",
    ),
    "a bad row": (yolo() | YAML | {"labels/p0.txt": "0 .5 .5 .1 .1\n1 20 20 5 5"}, {}, None, "unreadable_annotation"),
    "a stray pose": (
        yolo() | YAML | {"labels/p0.txt": "0 .5 .5 .2 .2 .5 .5 2 .4 .4 2"},
        {},
        None,
        "unreadable_annotation",
    ),
    "an outline among poses": (
        FORMATS["yolo key points"][0] | {"labels/p0.txt": "0 .1 .1 .5 .1 .5 .5 .1 .5"},
        {},
        None,
        "unreadable_annotation",
    ),
    "not mentioned": (coco({n: TRUTH[n] for n in TRUTH if n != "p0"}), {}, None, "unlabelled"),
    "not mentioned, on purpose": (
        voc({n: TRUTH[n] for n in TRUTH if n != "p0"}),
        {"blank_rows": "negative"},
        [],
        "negative_images",
    ),
    "a missing image": (yolo() | YAML | {"labels/gone.txt": "0 .5 .5 .1 .1"}, {}, TRUTH["p0"], "missing_file"),
    "a copy": (coco(TRUTH | {"q": [FOX]}) | {"images/q.png": photo("p0")}, {}, TRUTH["p0"], "copies_with_other_boxes"),
}


@pytest.mark.parametrize("name", SLIPS)
def test_slips_are_mended_or_left_out_with_a_warning(tmp_path, name):
    files, options, wanted, warning = SLIPS[name]
    found = detect(tmp_path, photos() | files, **options)
    assert in_pixels(boxes_of(found)).get("p0") == wanted
    assert found.warnings.keys() - {"exact_duplicates"} == {warning, "negative_images"}


MANY = [("no", (at % 40, at // 40 % 30, 45 + at // 1200, 35)) for at in range(MOST_BOXES + 1)]
REFUSALS = {
    "corner or centre": (table("file,label,x,y,w,h", lambda n, k, e: [n, k, 20, 20, 5, len(k)]), "ambiguous_boxes", 2),
    "corners in coco": (coco(form=list), "ambiguous_boxes", 2),
    "percent in coco": (coco(form=lambda edges: scaled(sized(edges), 100)), "ambiguous_boxes", 0),
    "thousandths": (table("file,label,x1,y1,x2,y2", lambda n, k, e: [n, k, *scaled(e, 1000)]), "ambiguous_boxes", 0),
    "too large for shares": (table("file,label,cx_rel,cy_rel,w,h", lambda n, k, e: [n, k, *e]), "ambiguous_boxes", 0),
    "an angle": (table("file,label,cx,cy,w,h,angle", lambda n, k, e: [n, k, *centred(e), 0.5]), "ambiguous_boxes", 0),
    "two annotators": (label_studio(more=[{"result": [{"value": region(*FOX)}]}]), "annotators_disagree", 1),
    "whose class": (table("file,site,x1,y1,x2,y2", lambda n, k, e: [n, k, *e]), "ambiguous_label_column", 2),
    "an unnamed number": (yolo() | {"data.yaml": "names: [no]"}, "bad_label_file", 0),
    "pixels in yolo": ({f"labels/{n}.txt": "0 10 10 5 5" for n in TRUTH}, "no_boxes", 0),
    "whole images": ({"l.csv": "file,label\n" + "".join(f"{n},{k}\n" for n, k, _ in ROWS)}, "no_boxes", 0),
    "a video": ({"annotations.xml": "<annotations><track/></annotations>"}, "bad_label_file", 0),
    "many empty boxes": (coco({n: [FOX, ("no", (1, 1, 1, 9))] for n in TRUTH}), "too_much_lost", 0),
    "too many": (coco(TRUTH | {"p0": MANY}), "limit_exceeded", 0),
    "only crowds": (
        coco(change=lambda one: [box.update(iscrowd=1) for box in one["annotations"]]),
        "too_few_images",
        0,
    ),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_doubt_stops_the_import(tmp_path, name):
    files, code, suggestions = REFUSALS[name]
    error = refusal(tmp_path, photos() | files, task="detection")
    assert (error.code, len(getattr(error, "suggestions", ()))) == (code, suggestions), error.message


@pytest.mark.parametrize(
    ("edges", "is_doubtful"),
    [
        ((10.3, 20.7, 60.2, 70.9), True),
        ((10, 20, 95, 100), True),
        ((10, 20, 60, 70), False),
        ((9.3, 2, 160, 70), False),
    ],
)
def test_percent_on_large_photos_is_not_taken_for_pixels(tmp_path, edges, is_doubtful):
    files = {
        f"p{n}.png": saved(np.asarray(Image.open(io.BytesIO(photo(f"p{n}"))).resize((250, 200))), "PNG")
        for n in range(4)
    }

    def in_unit(unit):
        header = joined(name + unit for name in ("xmin", "ymin", "xmax", "ymax"))
        rows = (joined([f"p{n}.png", "fox", edges[0] + n, *edges[1:]]) for n in range(4))
        return files | {"boxes.csv": joined([f"file,label,{header}", *rows], "\n")}

    if is_doubtful:
        assert "xmin_percent or xmin_px" in refusal(tmp_path, in_unit(""), task="detection").message
    for unit, sides in {"_percent": (100, 100), "_px": (250, 200)}.items() if is_doubtful else [("", (250, 200))]:
        (found,) = boxes_of(detect(tmp_path, in_unit(unit)))["p0"]
        assert found.box == pytest.approx(np.divide(edges, 2 * sides), abs=1e-4)


@pytest.mark.parametrize("more", ["{x} {y} {x} {y}", "{x} {y} 2 0 0 0", "{x} {y} .9 {x} {y} .8", ".87", ".87 1"])
def test_what_follows_a_yolo_box_is_not_taken_for_an_outline(tmp_path, more):
    def extended(text):
        return "".join(f"{row} {more.format(x=row.split()[1], y=row.split()[2])}\n" for row in text.splitlines())

    files = photos() | YAML | {path: extended(text) for path, text in yolo().items()}
    (suggestion,) = refusal(tmp_path, files, task="detection").suggestions
    assert in_pixels(boxes_of(ingest(tmp_path, files, **suggestion.options))) == TRUTH


@pytest.mark.parametrize(("last", "more"), [((24, 26), "task: segment"), ((20, 24), "")], ids=["stated", "rotated"])
def test_outlines_near_the_centre_stay_outlines(tmp_path, last, more):
    files = yolo(form=lambda _: [24, 18, 30, 20, 26, 26, *last]) | {"data.yaml": f"{more}\n{YAML['data.yaml']}"}
    found = in_pixels(boxes_of(detect(tmp_path, photos() | files)))
    assert found["p0"][0] == ("no", (last[0], 18, 30, 26))


@pytest.mark.parametrize("seed", range(3))
def test_a_made_split_has_boxes_of_a_rare_class_that_count(tmp_path, seed):
    def crowds(document):
        for one in document["annotations"][:6:2]:
            one["iscrowd"] = 1

    found = detect(tmp_path, photos() | coco(change=crowds), split_seed=seed)
    assert len({"images/p3.png", "images/p4.png"}.intersection(found.names("validation"))) == 1


def test_a_photo_named_like_a_licence_keeps_its_boxes(tmp_path):
    truth = {f"license_{name}": own for name, own in TRUTH.items()}
    assert in_pixels(boxes_of(detect(tmp_path, photos(truth=truth) | voc(truth)))) == truth
