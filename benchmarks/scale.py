import tempfile
from pathlib import Path
from typing import Annotated

import typer

from .pictures import write_variations
from .rig import print_table, timed_job


def main(
    folder: Annotated[Path, typer.Argument(help="JPEG photos in class folders.")],
    image_size: int = 64,
) -> None:
    """Time for each image, and the worker's peak memory, on a dataset and on one ten times as large."""
    photos, runs = len(list(folder.rglob("*.jpg"))), {}
    if not photos:
        raise typer.BadParameter(f"{folder} holds no .jpg file.")
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            write_variations(folder, Path(scratch), copies)
            timed = timed_job(Path(scratch), strategy="top", image_size=image_size, epochs=1)
        runs[copies * photos] = 1000 * timed.seconds / (copies * photos), timed.peak_bytes
    first_ms, first_peak = runs[photos]
    print_table(
        ("images", "ms an image", "ratio", "worker's peak memory", "ratio"),
        (
            (f"{count:,}", f"{ms:.1f}", f"{ms / first_ms:.2f}×", f"{peak / 1e9:.2f} GB", f"{peak / first_peak:.2f}×")
            for count, (ms, peak) in runs.items()
        ),
    )
