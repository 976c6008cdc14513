import tempfile
from pathlib import Path

from .pictures import write_noise
from .rig import print_table, timed_job


def main(images: int = 500) -> None:
    """The worker's peak memory on a dataset, and on one ten times as large."""
    peaks = {}
    for count in (images, 10 * images):
        with tempfile.TemporaryDirectory() as folder:
            dataset = write_noise(Path(folder), count, side=256)
            _, _, peaks[count] = timed_job(dataset, model="resnet18", strategy="top", image_size=128, epochs=1)
    print_table(
        ("images", "worker's peak memory", "ratio"),
        ((count, f"{peak / 1e9:.2f} GB", f"{peak / peaks[images]:.2f}×") for count, peak in peaks.items()),
    )
