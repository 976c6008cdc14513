import csv
import io
import random
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.pictures import shape
from tests.ingesting import ingest
from traindock_core.errors import Invalid

LABELS = {"007": "NA", "7": "NA", "café 1": "crème, brûlée", "b": "crème, brûlée", "0": "01", "1": "01"}
# As macOS writes the names.
IMAGES = {unicodedata.normalize("NFD", f"data/images/{name}.png"): shape("cross", name) for name in LABELS}
SIX = {f"images/{name}.png": shape("cross", name) for name in "abcdef"}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("labels")


def labels_of(found):
    return {name.rpartition("/")[2].removesuffix(".png"): row[1] for name, row in found.rows().items()}


def lines(text):
    return text.replace(" / ", "\n").encode()


@given(
    delimiter=st.sampled_from(",;\t|"),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    header=st.sampled_from([None, ["id", "label"], ["File Name", "Class"], ["bild", "sorte"]]),
    titled=st.booleans(),
    blanks=st.sets(st.integers(0, 7)),
    form=st.sampled_from(["{}", "{}.png", "images/{}.png", ".\\images\\{}.PNG", "/home/me/set/{}.png"]),
    swapped=st.booleans(),
)
def test_a_table_reads_the_same_however_it_was_saved(
    root, delimiter, newline, encoding, quoting, header, titled, blanks, form, swapped
):
    rows = [header] * bool(header) + [[form.format(name), label] for name, label in LABELS.items()]
    rows = [row[::-1] if swapped else row for row in rows]
    for at in blanks:
        rows.insert(at, [""] * (at % 2 * 2))
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline, quoting=quoting).writerows(
        [["My labels"]] * titled + rows
    )
    found = ingest(root, IMAGES | {"data/labels.csv": text.getvalue().encode(encoding)})
    assert labels_of(found) == LABELS
    assert found.warnings == {"placeholder_label": 1} | ({"guessed_encoding": 1} if encoding == "cp1252" else {})


@given(
    st.sampled_from(["labels.csv", "train.txt", "a.xml", "coco.json", "cars_train_annos.mat", "images-idx3-ubyte"]),
    st.lists(
        st.sampled_from(
            [*',;"\n\n\t 01\0[]#', "a.png", "b", "c.png", "label", "split", "test", "<annotation>", '"images"', "²"]
        ),
        max_size=30,
    ).map(lambda parts: "".join(parts).encode())
    | st.binary(max_size=40),
)
def test_no_label_file_crashes_ingest(root, name, content):
    with suppress(Invalid):
        assert len(ingest(root, SIX | {name: content}).contents.classes) >= 2


CAT_DOG = dict(zip("abcdef", ["cat"] * 3 + ["dog"] * 3, strict=True))


@pytest.mark.parametrize(
    "files",
    [
        {"l.csv": ",file,label / 0,a,cat / 1,b,cat / 2,c,cat / 3,d,dog / 4,e,dog / 5,f,dog"},
        {"l.csv": "id,class_id,class,age / a,0,cat,1 / b,0,cat,2 / c,0,cat,1 / d,1,dog,1 / e,1,dog,1 / f,1,dog,3"},
        {"_classes.csv": "filename, cat, dog / a.png, 1, 0 / b.png, 1, 0 / c.png, 1, 0 / d, 0, 1 / e, 0, 1 / f, 0, 1"},
        {"l.tsv": "a\tcat / b\tcat / c\tcat", "more.csv": "d,dog / e,dog / f,dog", "sample_submission.csv": "a,dog"},
        {"l.csv": "```csv / id,y / a,cat\xa0 / b,\u200bcat / c,ｃａｔ / d,dog\0 / e,\x1b[1mdog / f,dog / ```"},
        {"l.txt": "a.png cat / b.png cat / c.png  cat / d.png dog / e.png dog / f dog"},
        {"l.txt": "a 0 / b 0 / c 0 / d 1 / e 1 / f 1", "classes.txt": "cat / dog"},
        {"l.txt": "a 1 / b 1 / c 1 / d 2 / e 2 / f 2", "labels.txt": "cat / dog"},
        {"l.txt": "a 5 / b 5 / c 5 / d 2 / e 2 / f 2", "obj.names": "2: dog / 5: cat"},
        {"l.txt": "a n01 / b n01 / c n01 / d n02 / e n02 / f n02", "synset_words.txt": "n01 cat / n02 dog"},
    ],
    ids=range(10),
)
def test_forms_of_label_file(root, files):
    found = ingest(root, SIX | {name: lines(text) for name, text in files.items()})
    assert (labels_of(found), found.warnings) == (CAT_DOG, {})


@pytest.mark.parametrize(
    "files",
    [
        {"l.csv": "id,label,split / a,cat,train / b,cat,Valid / c,cat,test / d,dog,train / e,dog,val / f,dog,TEST"},
        {"train.csv": "a,cat / d,dog", "val.csv": "b,cat / e,dog", "test_labels.csv": "c,cat / f,dog"},
        {"train.txt": "a cat / d dog", "val.txt": "b cat / e dog", "test.txt": "c cat / f dog"},
    ],
    ids=range(3),
)
def test_splits_come_from_a_column_or_the_files_names(root, files):
    found = ingest(root, SIX | {name: lines(text) for name, text in files.items()})
    assert ["".join(name[-5] for name in found.names(split)) for split in found.contents.splits] == ["ad", "be", "cf"]


def test_kaggles_unlabelled_test_images_are_set_aside_and_never_stand_in_for_missing_ones(root):
    images = {f"{split}/{n}.png": shape("cross", (split, n)) for split in ("train", "test") for n in range(5)}
    del images["train/4.png"]
    tables = {"train.csv": lines("id,y / 0,1 / 1,1 / 2,0 / 3,0 / 4,0"), "test.csv": lines("id,y / 0, / 1, / 2,")}
    found = ingest(root, images | tables)
    assert {name: row[1] for name, row in found.rows().items()} == {f"train/{n}.png": "1100"[n] for n in range(4)}
    assert (found.warnings, found.examples("missing_file")) == (
        {"missing_file": 1, "unlabelled": 5},
        ("4 (train.csv line 6)",),
    )
    with pytest.raises(Invalid, match=r"train\.csv line 6"):
        ingest(root, images | tables, strict=True)


def test_a_list_of_paths_takes_its_labels_from_their_folders(root):
    images = {f"images/{label}/{n}.png": shape("cross", (label, n)) for label in ("pie", "soup") for n in range(3)}
    lists = {"meta/train.txt": lines("pie/0 / pie/1 / soup/0 / soup/1"), "meta/test.txt": lines("pie/2 / soup/2")}
    found = ingest(root, images | lists)
    assert (found.contents.classes, found.names("test")) == (("pie", "soup"), ["images/pie/2.png", "images/soup/2.png"])


@pytest.mark.parametrize(
    ("files", "code", "words"),
    [
        ({"l.csv": "id,tags / a,cat / b,dog / c,cat dog"}, "multi_label", "line 4 gives c"),
        ({"l.csv": "id,label / a,cat / a,dog"}, "multi_label", "'cat' (l.csv line 2) and 'dog' (l.csv line 3)"),
        ({"l.txt": "a.png 0 / b.png 0 1"}, "multi_label", "line 2 gives b.png"),
        ({"l.csv": "id,label / a,cat / b,cat,dog"}, "bad_label_file", "line 3 has 3 cells"),
        ({"l.csv": 'id,label / a,"cat / b,cat / c,dog'}, "bad_label_file", "line 2: a quotation mark"),
        ({"l.csv": "id,colour,make / a,red,vw / b,red,kia / c,blue,vw"}, "ambiguous_label_column", "id, colour, make"),
        ({"l.csv": "id,label,split / a,cat,train / b,dog,spare"}, "bad_label_file", "line 3: split is 'spare'"),
        ({"l.csv": "id,label / a,cat", "images/a.jpg": "x"}, "ambiguous_file", "images/a.jpg or images/a.png"),
        ({"l.txt": "a 1 / b 2", "classes.txt": "x / y / z"}, "ambiguous_class_numbers", "from 0 or from 1"),
        ({"l.txt": "a 0 / b 2", "classes.txt": "x / y"}, "bad_label_file", "l.txt line 2 has the label 2"),
        ({"l.csv": "id,label / a, / b,"}, "too_few_classes", "have no labels were not used (1, such as l.csv)"),
        ({"l.json": ""}, "too_few_classes", "l.json is empty"),
        ({"l.csv": "id,label / x.png,cat / y.png,dog"}, "too_few_classes", "l.csv"),
    ],
    ids=range(13),
)
def test_what_is_ambiguous_is_refused_by_name(root, files, code, words):
    with pytest.raises(Invalid) as caught:
        ingest(root, SIX | {name: lines(text) for name, text in files.items()})
    assert (caught.value.code, words in caught.value.message) == (code, True), caught.value.message


def test_one_hot_columns_among_others_can_be_named(root):
    table = lines("id,cat,dog,note / a,1,0,dark / b,1,0, / c,1,0, / d,0,1, / e,0,1,wet / f,0,1,")
    assert labels_of(ingest(root, SIX | {"l.csv": table}, label_column="cat, dog")) == CAT_DOG


def test_options_settle_what_was_ambiguous(root):
    images = {f"{folder}/{folder}{n}.png": shape("cross", (folder, n)) for folder in ("p", "q") for n in range(2)}
    files = images | {"l.csv": lines("id,label,make / p0,red,vw / p1,blue,vw / q0,red,kia / q1,blue,kia")}
    with pytest.raises(Invalid) as caught:
        ingest(root, files)
    assert [one.options for one in caught.value.suggestions] == [{"layout": "csv"}, {"layout": "folders"}]
    choices = [{"layout": "folders"}, {"layout": "csv"}, {"label_column": "Make"}]
    assert [ingest(root, files, **one).contents.classes for one in choices] == [
        ("p", "q"),
        ("blue", "red"),
        ("kia", "vw"),
    ]
    with pytest.raises(Invalid, match="layout coco"):
        ingest(root, files, layout="coco")


@pytest.mark.parametrize(
    ("classes", "encoding"),
    [
        (("狗", "猫"), "gb18030"),
        (("不良品", "良品"), "cp932"),
        (("불량", "정상"), "cp949"),
        (("брак", "норма"), "cp1251"),
        (("défaut", "rayé"), "cp1252"),
    ],
)
def test_a_few_foreign_words_among_ascii_names_decide_the_encoding_that_the_warning_names(root, classes, encoding):
    rows = [f"D:\\photos\\images\\{name}.png,{classes[at // 3]}" for at, name in enumerate("abcdef")]
    found = ingest(root, SIX | {"l.csv": "\n".join(rows).encode(encoding)})
    assert (found.contents.classes, found.examples("guessed_encoding")) == (classes, (f"l.csv, as {encoding}",))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_unicode_file_needs_no_warning_whatever_encoding_is_stated(root, encoding):
    table = "\n".join(f"{name},{label}" for name, label in CAT_DOG.items()).encode(encoding)
    found = ingest(root, SIX | {"l.csv": table}, encoding="gbk")
    assert (labels_of(found), found.warnings) == (CAT_DOG, {})


def test_a_file_that_is_marked_as_utf8_and_is_not_is_refused(root):
    with pytest.raises(Invalid, match=r"l\.csv is not in utf-8"):
        ingest(root, SIX | {"l.csv": b"\xef\xbb\xbfa,caf\xe9\nb,tea"})


def test_a_stray_binary_file_named_as_text_does_not_stop_an_import(root):
    table = "\n".join(f"{name},{label}" for name, label in CAT_DOG.items()).encode()
    found = ingest(root, SIX | {"l.csv": table, "notes.txt": random.Random(0).randbytes(5000)})
    assert labels_of(found) == CAT_DOG
