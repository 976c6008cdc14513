import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from harness.pictures import shape_files
from tests.ingesting import ingest
from traindock_core.images import Undecodable, decode

SCENE = Image.new("RGB", (96, 64), (200, 40, 40))
SCENE.paste((30, 90, 220), (0, 0, 32, 32))


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def heic(image):
    """In a process of its own: the encoder's library would also register itself as a decoder."""
    code = "import sys, pillow_heif as h; h.encode('RGB', (96, 64), sys.stdin.buffer.read(), sys.stdout.buffer)"
    return subprocess.run([sys.executable, "-c", code], input=image.tobytes(), capture_output=True, check=True).stdout


def pixels(data):
    return np.asarray(decode(data).upright()).astype(int)


def distance(data, image):
    return np.abs(pixels(data) - np.asarray(image.convert("RGB"))).mean()


FORMS = {
    "cmyk": lambda: saved(SCENE.convert("CMYK"), "JPEG"),
    "palette": lambda: saved(SCENE.quantize(), "PNG"),
    "mpo": lambda: saved(SCENE, "MPO", save_all=True, append_images=[SCENE.rotate(180)]),
    "heic": lambda: heic(SCENE),
    **{
        name: lambda name=name: saved(SCENE, name) for name in ("webp", "bmp", "tiff", "gif", "avif", "jpeg2000", "ppm")
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_decodes_to_the_same_picture_whatever_its_name(tmp_path, form):
    data = FORMS[form]()
    assert distance(data, SCENE) < 4
    names = ["cross/wrong.png", "cross/no_extension", "cross/odd.dat"]
    assert set(names) <= ingest(tmp_path, shape_files(3) | dict.fromkeys(names, data)).rows().keys()


@pytest.mark.parametrize(
    ("format", "dtype", "top"),
    [("PNG", "u1", 255), ("PNG", "<u2", 65535), ("TIFF", ">u2", 65535), ("TIFF", "<i4", 65535), ("TIFF", "<f4", 1)],
)
def test_deep_greys_are_scaled_and_not_clipped(format, dtype, top):
    ramp = np.arange(256)[None]
    data = saved(Image.fromarray((ramp * top / 255).astype(dtype)), format)
    assert np.array_equal(pixels(data), np.stack([ramp] * 3, axis=-1))


@pytest.mark.parametrize(("mode", "format"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "GIF"), ("RGBA", "WEBP")])
@pytest.mark.parametrize(("ink", "ground"), [(0, 255), (255, 0)])
def test_a_drawing_on_a_transparent_ground_is_visible(mode, format, ink, ground):
    drawing = Image.new("RGBA", (32, 32), (ink, ink, ink, 0))
    ImageDraw.Draw(drawing).rectangle((8, 8, 23, 23), (ink, ink, ink, 255))
    found = pixels(saved(drawing.convert(mode), format))
    assert (found[16, 16, 0], found[0, 0, 0]) == pytest.approx((ink, ground), abs=3)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_turns_agree_with_pillows(format, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(SCENE, format, exif=exif)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(SCENE, "PNG", exif=exif.tobytes() or None))))
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(data))) if format == "AVIF" else expected
    assert distance(data, expected) < 4
    assert decode(data, at_least=8).size == expected.size


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_damaged_exif_data_does_not_lose_the_picture():
    assert distance(saved(SCENE, "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7f"), SCENE) < 4


def test_formats_that_run_other_programs_are_not_read():
    with pytest.raises(Undecodable, match="known format"):
        decode(saved(SCENE, "EPS"))


def test_real_exif_photos_all_come_upright(real_data):
    photos = [decode(path.read_bytes()).upright() for path in sorted(real_data.glob("images/exif/Landscape_*.jpg"))]
    assert len(photos) == 9
    small = [np.asarray(photo.resize((24, 16))).astype(int) for photo in photos]
    assert max(np.abs(one - small[1]).mean() for one in small) < 3


def test_every_valid_png_form_decodes(real_data):
    suite = {path.stem: path.read_bytes() for path in real_data.glob("images/pngsuite/png/[!x]*.png")}
    assert len(suite) > 50
    assert all(pixels(data).shape[2] == 3 for data in suite.values())
    assert 40 < pixels(suite["basn0g16"]).mean() < 215  # clipping would leave it nearly white
