"""The label files of labelling tools, cloud services and Hugging Face."""

import io
import json

import pyarrow as pa
import pytest
from pyarrow import parquet

from tests.datasets.made import (
    FLAT,
    PETS,
    SPLIT,
    SPLIT_OF,
    UNSPLIT,
    assert_reads_again,
    files,
    json_lines,
    photo,
    read,
    refusal,
)
from tests.ingesting import ingest

USES = {"train": "training", "validation": "validation", "test": "test"}


def task(reference, *choices, **more):
    result = [{"type": "choices", "from_name": "kind", "value": {"choices": list(choices)}}]
    return {"id": 1, "data": {"image": reference}, "annotations": [{"result": result, **more}]}


def manifest(name, **attributes):
    item = {"source-ref": f"s3://bucket/set/{name}.jpg"}
    for attribute, label in attributes.items():
        item |= {
            attribute: 1,
            f"{attribute}-metadata": {"class-name": label, "type": "groundtruth/image-classification"},
        }
    return item


def vertex(name, label):
    use = {"aiplatform.googleapis.com/ml_use": USES[SPLIT_OF[name]]}
    annotation = {"displayName": label}
    return {"imageGcsUri": f"gs://b/{name}.jpg", "classificationAnnotation": annotation, "dataItemResourceLabels": use}


def cvat(images):
    return f'<?xml version="1.0"?><annotations><version>1.1</version>{"".join(images)}</annotations>'


ITEMS = PETS.items()
RECORDS = [{"file_name": f"{name}.jpg", "label": label} for name, label in ITEMS]
FORMATS = {
    "hugging face": ({"img/metadata.jsonl": json_lines(RECORDS)}, UNSPLIT),
    "records": ({"l.json": RECORDS}, UNSPLIT),
    "nested records": ({"l.json": {"items": [{"y": y, "image": {"path": f"{n}.jpg"}} for n, y in ITEMS]}}, UNSPLIT),
    "file to label": ({"l.json": {f"{name}.jpg": label for name, label in ITEMS}}, UNSPLIT),
    "label to files": ({"l.json": {"cat": ["a", "b", "c"], "dog": ["d", "e", "f"]}}, UNSPLIT),
    "columns": ({"l.json": {"file": dict(enumerate(PETS)), "label": dict(enumerate(PETS.values()))}}, UNSPLIT),
    "rows by split": (
        {
            "l.json": {
                split: [[f"{n}.jpg", len(y) + (y == "dog"), y] for n, y in ITEMS if SPLIT_OF[n] == split]
                for split in USES
            }
        },
        SPLIT,
    ),
    "label studio": (
        {"p.json": [task(f"/data/upload/3/0a1b2c3d-{name}.jpg", label) for name, label in ITEMS]},
        UNSPLIT,
    ),
    "label studio, local files": (
        {"p.json": [task(f"/data/local-files/?d=my%20set%2Fimg%2F{name}.jpg", label) for name, label in ITEMS]},
        UNSPLIT,
    ),
    "label studio, signed": (
        {"p.json": [task(f"https://h/{name}.jpg?sig=a/b", label) for name, label in ITEMS]},
        UNSPLIT,
    ),
    "label studio, short": (
        {
            "p.json": [
                {"image": f"/data/upload/1/0a1b2c3d-{n}.jpg", "id": n, "pet": y, "annotator": n, "annotation_id": n}
                for n, y in ITEMS
            ]
        },
        UNSPLIT,
    ),
    "ground truth": ({"output.manifest": json_lines(manifest(name, pet=label) for name, label in ITEMS)}, UNSPLIT),
    "ground truth, listed": (
        {
            "m.json": json_lines(
                {"source-ref": f"s3://b/{name}.jpg", "x": [4], "x-metadata": {"class-map": {"4": label}}}
                for name, label in ITEMS
            )
        },
        UNSPLIT,
    ),
    "rekognition": (
        {
            f"{split}.manifest": json_lines(manifest(n, **{f"set_{y}": y}) for n, y in ITEMS if SPLIT_OF[n] == split)
            for split in USES
        },
        SPLIT,
    ),
    "vertex": ({"l.jsonl": json_lines(vertex(*item) for item in ITEMS)}, SPLIT),
    "vertex, ragged": (
        {
            "l.csv": "gs://b/a.jpg,cat / VALIDATION,gs://b/b.jpg,cat / test,gs://b/c.jpg,cat, / training,gs://b/d.jpg,dog"
            " / validation,gs://b/e.jpg,dog / TEST,gs://b/f.jpg,dog"
        },
        SPLIT,
    ),
    "cvat": (
        {
            "annotations.xml": cvat(
                f'<image name="{n}.jpg" subset="{SPLIT_OF[n]}"><tag label="{y}"/></image>' for n, y in ITEMS
            )
        },
        SPLIT,
    ),
    "mxnet": (
        {
            "l.lst": " / ".join(f"{at}\t{at // 3}.000000\t{n}.jpg" for at, n in enumerate(PETS)),
            "classes.txt": "cat / dog",
        },
        UNSPLIT,
    ),
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_is_read_with_no_option(tmp_path, name):
    texts, expected = FORMATS[name]
    found = ingest(tmp_path, files(FLAT, texts))
    assert (read(found), found.warnings) == (expected, {"guessed_split": 1} if "ragged" in name else {})
    assert_reads_again(tmp_path, files(FLAT, texts), found)


def test_label_studios_names_find_the_originals_and_skipped_tasks_have_no_label(tmp_path):
    names = {"a b (1).jpg": "0a1b2c3d-a_b_1.jpg", "é.jpg": "0a1b2c3d-%C3%A9.jpg", "c.jpg": "c.jpg", "d.jpg": "d.jpg"}
    tasks = [task(f"/data/upload/1/{stored}", "xy"[at // 2]) for at, stored in enumerate(names.values())]
    tasks.append(task("/data/upload/1/z.jpg", "x", was_cancelled=True))
    found = ingest(tmp_path, {name: photo(name) for name in [*names, "z.jpg"]} | files(texts={"p.json": tasks}))
    assert ({name: row[1] for name, row in found.rows().items()}, found.warnings) == (
        dict(zip(names, "xxyy", strict=True)),
        {"unlabelled": 1},
    )


def test_a_null_label_is_no_class(tmp_path):
    lines = json_lines(manifest(name, pet=None if name == "a" else label) for name, label in ITEMS)
    found = ingest(tmp_path, files(FLAT, {"m.manifest": lines}))
    assert (found.contents.classes, found.warnings) == (("cat", "dog"), {"unlabelled": 1})


def test_each_of_two_labelling_jobs_is_offered(tmp_path):
    lines = json_lines(manifest(name, pet=label, light="xy"[ord(name) % 2]) for name, label in ITEMS)
    error = refusal(tmp_path, files(FLAT, {"m.manifest": lines}))
    assert {one.options.get("label_column"): one.classes for one in error.suggestions} == {
        None: ("cat", "dog", "x", "y"),
        "pet": ("cat", "dog"),
        "light": ("x", "y"),
    }


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ({"metadata.jsonl": json_lines(RECORDS)[:-5]}, "metadata.jsonl is not valid JSON"),
        ({"l.jsonl": json_lines([vertex("a", "cat"), {"x": 1}])}, "entry 2 is not in the format of Vertex AI"),
        ({"annotations.xml": cvat(['<image name="a.jpg">'])}, "annotations.xml is not valid XML"),
        ({"train.parquet": b"version https://git-lfs.example/spec/v1"}, "Git LFS pointer"),
    ],
    ids=range(4),
)
def test_a_damaged_export_is_named(tmp_path, texts, words):
    assert words in refusal(tmp_path, files(FLAT, texts)).message


def as_parquet(columns, names=None):
    table, file = pa.table(columns), io.BytesIO()
    features = {"label": {"names": names, "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})} if names else {}
    parquet.write_table(table.replace_schema_metadata(metadata), file, row_group_size=2)
    return file.getvalue()


@pytest.mark.parametrize("path", ["{}.jpg", "0.jpg", None, "../{}"])
def test_hugging_faces_parquet_gives_its_images_names_and_splits(tmp_path, path):
    def shard(names, labels):
        images = [{"bytes": photo(name), "path": path and path.format(name)} for name in names]
        return as_parquet({"image": images, "label": labels}, ["dog", "cat, tabby"])

    archive = {
        "data/train-00000-of-00002.parquet": shard("abd", [1, 1, 0]),
        "data/train-00001-of-00002.parquet": shard("g", [0]),
        "data/validation-00000-of-00001.parquet": shard("ce", [1, 0]),
        "data/test-00000-of-00001.parquet": shard("f", [-1]),
    }
    found = ingest(tmp_path, archive)
    wanted = {"a": "train", "b": "train", "c": "validation", "d": "train", "e": "validation", "g": "train"}
    assert {data: (split, label) for split, label, data in found.rows().values()} == {
        photo(name): (split, "cat, tabby" if name in "abc" else "dog") for name, split in wanted.items()
    }
    assert (found.contents.layout, found.warnings) == ("parquet", {"unlabelled": 1})


def test_parquet_may_hold_plain_bytes_or_only_name_the_images(tmp_path):
    labels = list(PETS.values())
    held = {"all.parquet": as_parquet({"jpg": [photo(name) for name in FLAT.split()], "kind": labels})}
    named = files(FLAT, {"metadata.parquet": as_parquet({"file_name": FLAT.split(), "label": labels})})
    assert ingest(tmp_path, held).contents.content_hash == ingest(tmp_path, named).contents.content_hash


def test_parquet_with_two_columns_of_images_or_two_configurations_is_asked_about(tmp_path):
    photos, labels = [photo(name) for name in PETS], list(PETS.values())
    two = {"train.parquet": as_parquet({"left": photos[::-1], "right": photos, "label": labels})}
    assert "columns left, right" in refusal(tmp_path, two).message
    rows = ingest(tmp_path, two, file_column="right").rows()
    assert rows["train.parquet#1"][1:] == ("cat", photo("a"))
    configurations = {
        "pets/train-00000-of-00001.parquet": as_parquet({"image": photos, "label": labels}),
        "signs/train-00000-of-00001.parquet": as_parquet({"image": photos, "label": list("xxxyyy")}),
    }
    assert [one.class_count for one in refusal(tmp_path, configurations).suggestions] == [2, 2, 4]
    half = {"train-00000-of-00002.parquet": as_parquet({"image": photos, "label": labels})}
    assert "6 of 12 images" in refusal(tmp_path, half).message
    assert ingest(tmp_path, half, max_loss=0.5).warnings == {"missing_file": 6}
