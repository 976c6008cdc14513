"""Images of more than 8 bits get one scale for the dataset."""

import numpy as np
import pytest

from tests.datasets.made import colour_png, saved
from tests.ingesting import ingest
from traindock_core.images import decode

RAMP = np.linspace(0, 1, 1024).reshape(32, 32)


def dataset(first, second, dtype):
    return {
        f"{label}/{n}.tif": saved(np.roll(values, n, axis=1).astype(dtype), "TIFF")
        for label, values in (("a", first), ("b", second))
        for n in range(3)
    }


def with_pixel(values, value):
    values = values.copy()
    values[0, 0] = value
    return values


@pytest.mark.parametrize(
    ("first", "second", "dtype", "expected"),
    [
        (RAMP * 4000, RAMP * 3000, "<u2", (0, 4095)),
        (RAMP * 60000, RAMP * 4000, "<u2", (0, 65535)),
        (RAMP * 4000, with_pixel(RAMP * 3000, 65535), "<u2", (0, 4095)),
        (RAMP, with_pixel(RAMP, 1.02), "<f4", (0, 1)),
        (RAMP, with_pixel(RAMP * 0.9, -9999), "<f4", (0, 1)),
        (RAMP, with_pixel(RAMP * 0.9, np.nan), "<f4", (0, 1)),
        (RAMP, np.where(RAMP < 0.2, -999, RAMP), "<f4", (0, 1)),
        (290 + RAMP * 4, 306 + RAMP * 4, "<f4", (290, 310)),
        (RAMP * 2000 - 1000, RAMP * 900, "<i4", (-1000, 1000)),
        (with_pixel(RAMP * 0, 900), with_pixel(RAMP * 0, 1000), "<u2", (0, 1023)),
    ],
    ids=[
        "12 bits",
        "16 bits",
        "hot pixel",
        "overshoot",
        "no data",
        "nan",
        "no data in a region",
        "kelvin",
        "signed",
        "one spot",
    ],
)
def test_the_range_fits_the_whole_dataset(tmp_path, first, second, dtype, expected):
    found = ingest(tmp_path, dataset(first, second, dtype))
    assert (found.contents.pixel_range, found.report["pixel_range"]) == (expected, list(expected))
    assert "flat_images" not in found.warnings


@pytest.mark.parametrize("odd", [np.full((32, 32), 65535), np.where(RAMP < 0.2, 65535, RAMP * 4000), RAMP * 60000])
def test_one_odd_image_does_not_decide_the_range(tmp_path, odd):
    scans = {f"{'ab'[n % 2]}/{n}.png": saved(np.roll(RAMP * 4000, n).astype("<u2"), "PNG") for n in range(24)}
    assert ingest(tmp_path, scans | {"a/odd.png": saved(odd.astype("<u2"), "PNG")}).contents.pixel_range == (0, 4095)


def test_twelve_bits_of_colour_are_not_lost(tmp_path):
    values = np.stack([RAMP * 4095, RAMP.T * 4095, RAMP * 1000], axis=-1).round()
    found = ingest(
        tmp_path,
        {f"{label}/{n}.png": colour_png(np.roll(values, n + ord(label), 0)) for label in "ab" for n in range(2)},
    )
    assert found.contents.pixel_range == (0, 4095)
    assert (
        np.abs(np.asarray(decode(colour_png(values), pixel_range=(0, 4095)).stored) - values * 255 / 4095).max() < 0.51
    )
    assert np.array_equal(np.asarray(decode(colour_png(values)).stored), values // 256)  # as for a model with no range


def test_a_stated_range_wins_changes_the_hash_and_warns_of_what_it_flattens(tmp_path):
    archive = dataset(RAMP * 4000, RAMP * 100, "<u2")
    found, stated = ingest(tmp_path, archive), ingest(tmp_path, archive, pixel_range="0, 65535")
    assert (stated.contents.pixel_range, stated.warnings["flat_images"]) == ((0, 65535), 3)
    assert stated.contents.content_hash != found.contents.content_hash


def test_floats_and_counts_together_keep_their_own_scales(tmp_path):
    found = ingest(tmp_path, dataset(RAMP, RAMP.T, "<f4") | {"a/x.png": saved((RAMP * 65535).astype("<u2"), "PNG")})
    assert (found.contents.pixel_range, found.warnings["mixed_pixel_types"]) == (None, 1)
