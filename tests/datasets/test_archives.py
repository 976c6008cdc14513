import io
import stat
import struct
import tarfile
import unicodedata
import zipfile
import zlib

import inflate64
import pytest

from harness.pictures import SHAPES, shape, shape_files
from tests.ingesting import as_tar, as_zip, ingest
from traindock_core.errors import TooLarge, TraindockError

CLEAN = shape_files(4)


def raw_zip(entries, method=0, flags=0, extra=lambda name: b""):
    """Entries are (name as bytes, content). zipfile cannot write unflagged foreign names, or Deflate64."""
    body, index = b"", b""
    for name, content in entries:
        packed = content
        if method == 9:
            deflater = inflate64.Deflater()
            packed = deflater.deflate(content) + deflater.flush()
        sizes = (zlib.crc32(content), len(packed), len(content), len(name), len(extra(name)))
        common = struct.pack("<5H3I2H", 20, flags, method, 0, 33, *sizes)
        index += b"PK\1\2\x14\0" + common + struct.pack("<3H2I", 0, 0, 0, 0, len(body)) + name + extra(name)
        body += b"PK\3\4" + common + name + extra(name) + packed
    return body + index + b"PK\5\6" + struct.pack("<4H2IH", 0, 0, len(entries), len(entries), len(index), len(body), 0)


def named(classes, encoding, separator="/"):
    return [(f"{c}{separator}{n}.png".encode(encoding), shape("cross", (c, n))) for c in classes for n in range(3)]


def failure(tmp_path, archive, **options):
    with pytest.raises(TraindockError) as caught:
        ingest(tmp_path, archive, **options)
    return caught.value


def test_litter_is_never_a_class_or_an_image(tmp_path):
    picture = shape("cross", "litter")
    litter = {
        "__MACOSX/circle/._000.png": b"\0\5\x16\7",
        "circle/._001.png": b"\0\5\x16\7",
        ".ipynb_checkpoints/a-checkpoint.png": picture,
        "circle/.ipynb_checkpoints/a-checkpoint.png": picture,
        "circle/@eaDir/000.png/SYNOPHOTO_THUMB_S.jpg": picture,
        ".DS_Store": b"\0",
        "cross/Thumbs.db": b"\0",
    }
    documents = {"README": b"BMW photos", "docs/README.md": b"# Shapes", "cross/notes.txt": b"BMP files were converted"}
    found = ingest(tmp_path, CLEAN | litter | documents)
    assert found.contents.content_hash == ingest(tmp_path, CLEAN).contents.content_hash
    assert (found.warnings, found.report["ignored_files"]) == ({}, len(litter))


def test_whatever_else_is_left_out_is_counted(tmp_path):
    picture = shape("cross", "extra")
    found = ingest(tmp_path, CLEAN | {".22 rifle/a.png": picture, "preview.png": picture, "cross/clip.mp4": b"\0video"})
    assert found.warnings == {"hidden_file": 1, "not_an_image": 1, "unlabelled": 1}


@pytest.mark.parametrize(
    ("classes", "encoding"),
    [
        (("狗", "猫"), "gbk"),
        (("玫瑰花", "蒲公英"), "gbk"),
        (("Käse", "Vögel"), "cp437"),
        (("café", "piña"), "cp437"),
        (("maçã", "pão"), "cp850"),
        (("кошка", "собака"), "cp866"),
        (("いぬ", "ネコ"), "cp932"),
        (("개", "고양이"), "cp949"),
    ],
)
def test_unflagged_names_are_guessed_with_a_warning_or_taken_as_stated(tmp_path, classes, encoding):
    archive = raw_zip(named(classes, encoding))
    guessed, stated = ingest(tmp_path, archive), ingest(tmp_path, archive, encoding=encoding)
    assert guessed.contents.classes == stated.contents.classes == classes
    assert (guessed.warnings, stated.warnings) == ({"guessed_encoding": 6}, {})


def test_a_backslash_inside_a_character_is_not_a_separator(tmp_path):
    archive = raw_zip(named(("ソ", "表"), "cp932", "\\"))  # both end in the byte 0x5C
    assert ingest(tmp_path, archive, encoding="cp932").contents.classes == ("ソ", "表")


def test_names_that_need_no_guess_get_no_warning(tmp_path):
    def unicode_path(name):
        utf8 = name.decode("cp949").encode()
        return struct.pack("<HHBI", 0x7075, 5 + len(utf8), 1, zlib.crc32(name)) + utf8

    classes = ("개", "고양이")
    from_a_mac = raw_zip(named([unicodedata.normalize("NFD", name) for name in classes], "utf-8"))
    for archive in (from_a_mac, raw_zip(named(classes, "cp949"), extra=unicode_path)):
        found = ingest(tmp_path, archive)
        assert (found.contents.classes, found.warnings) == (classes, {})


def test_a_tars_names_are_guessed_too_and_a_wrong_statement_is_refused(tmp_path):
    files = {name.decode(): data for name, data in named(("狗", "猫"), "utf-8")}
    archive = as_tar(files, format=tarfile.GNU_FORMAT, encoding="gbk")
    assert ingest(tmp_path, archive).contents.classes == ("狗", "猫")
    assert failure(tmp_path, archive, encoding="ascii").code == "wrong_encoding"


def test_deflate64_is_read_and_checked(tmp_path):
    archive = raw_zip([(name.encode(), data) for name, data in CLEAN.items()], method=9)
    assert ingest(tmp_path, archive).contents.content_hash == ingest(tmp_path, CLEAN).contents.content_hash
    assert failure(tmp_path, archive[:80] + bytes(20) + archive[100:]).code == "damaged_archive"


TAR = as_tar(CLEAN)
GZIP = as_tar(CLEAN, "gz")


@pytest.mark.parametrize(
    ("archive", "code", "words"),
    [
        pytest.param(shape_files(4, kinds=["cross"]), "too_few_classes", "'cross'", id="one class"),
        pytest.param({"notes.txt": b"words"}, "no_images", "no image", id="no images"),
        pytest.param({"train.zip": as_zip(CLEAN)}, "no_images", "train.zip", id="nested"),
        pytest.param({"a.png": shape("cross", 1)}, "no_labels", "a.png", id="no folders"),
        pytest.param(raw_zip(named("ab", "ascii"), flags=1), "encrypted_archive", "a/0.png", id="encrypted"),
        pytest.param(raw_zip(named("ab", "ascii"), method=93), "unsupported_archive", "method 93", id="zstd"),
        pytest.param(b"Rar!\x1a\7" + bytes(99), "not_an_archive", "RAR", id="rar"),
        pytest.param(as_zip(CLEAN)[:2000], "damaged_archive", "cut off", id="half a zip"),
        pytest.param(TAR[:700], "damaged_archive", "cut off", id="tar cut in a file"),
        pytest.param(TAR[: TAR.index(b"stripes/001")], "damaged_archive", "end mark", id="tar cut between files"),
        pytest.param(GZIP[: len(GZIP) // 2], "damaged_archive", "cut off", id="half a tar.gz"),
        pytest.param(GZIP[:-8] + bytes(4) + GZIP[-4:], "damaged_archive", "CRC", id="gzip's checksum"),
    ],
)
def test_an_unusable_dataset_fails_with_its_cause(tmp_path, archive, code, words):
    error = failure(tmp_path, archive)
    assert (error.code, words in error.message) == (code, True), error.message


def test_links_devices_and_escaping_paths_are_never_followed_or_written(tmp_path):
    (tmp_path / "outside.png").write_bytes(shape("cross", "outside"))
    special = {}
    for name, kind in [("soft", tarfile.SYMTYPE), ("hard", tarfile.LNKTYPE), ("device", tarfile.CHRTYPE)]:
        special[name] = entry = tarfile.TarInfo(f"cross/{name}.png")
        entry.type, entry.linkname = kind, str(tmp_path / "outside.png")
    names = ["../../../escaped.png", f"{tmp_path}/escaped.png", "cross\\..\\..\\escaped.png", "C:\\escaped.png"]
    escaping = dict.fromkeys(names, shape("cross", "escaping"))
    link = zipfile.ZipInfo("cross/soft.png")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    for archive, links in [(as_tar(CLEAN | special | escaping), 3), (as_zip(CLEAN | escaping | {link: b"../x"}), 1)]:
        found = ingest(tmp_path, archive, max_loss=0.5)
        assert (found.warnings, found.rows().keys()) == ({"unsafe_path": 4, "not_a_file": links}, CLEAN.keys())
    assert list(tmp_path.rglob("*escaped*")) == []


@pytest.mark.parametrize("pack", [as_zip, lambda files: as_tar(files, "gz")], ids=["zip", "tar"])
@pytest.mark.parametrize(
    ("setting", "value"),
    [("MAX_FILES", 12), ("MAX_EXPANDED_GB", 0.002), ("MAX_ARCHIVE_GB", 1e-6), ("MAX_PIXELS", 2000), ("MAX_CLASSES", 2)],
)
def test_each_limit_refuses_by_name(tmp_path, pack, setting, value):
    archive = pack(CLEAN | {"zeros.txt": bytes(3_000_000)})
    with pytest.raises(TooLarge, match=f"TRAINDOCK_{setting}"):
        ingest(tmp_path, archive, env={f"TRAINDOCK_{setting}": str(value)})


def test_a_pixel_bomb_is_refused_from_its_header(tmp_path):
    header = b"IHDR" + struct.pack(">IIBBBBB", 100_000, 100_000, 8, 2, 0, 0, 0)
    bomb = io.BytesIO(shape("cross", 0))
    bomb.seek(12)
    bomb.write(header + struct.pack(">I", zlib.crc32(header)))
    assert "cross/bomb.png is too large" in failure(tmp_path, CLEAN | {"cross/bomb.png": bomb.getvalue()}).message


def test_damaged_images_are_skipped_and_named_unless_strict(tmp_path):
    jpeg = shape("stripes", 0, (400, 300), "JPEG")
    files = CLEAN | {"cross/half.jpg": jpeg[: len(jpeg) // 2], "cross/empty.jpg": b"", "cross/page.jpg": b"<html>"}
    found = ingest(tmp_path, files)
    assert (found.contents.classes, found.rows().keys()) == (SHAPES, CLEAN.keys())
    assert [example.split(" (")[0] for example in found.examples("unreadable_image")] == [
        "cross/empty.jpg: the file is empty",
        "cross/half.jpg: it is damaged",
        "cross/page.jpg: it is not an image in a known format",
    ]
    error = failure(tmp_path, files, strict=True)
    assert (error.code, "cross/empty.jpg" in error.message) == ("strict_refusal", True)
