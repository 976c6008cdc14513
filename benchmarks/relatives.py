"""How well copies, relatives and a fixed camera's shots are told apart, and what that costs."""

import time
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer
from PIL import Image

from harness.shots import CHANGES, saved, saved_again, shot
from traindock_jobs.datasets.findings import Findings
from traindock_jobs.datasets.fingerprints import fingerprint_of_file
from traindock_jobs.datasets.relatives import Relatives
from traindock_jobs.datasets.samples import Picture

from .rig import print_table

_PHOTOS = "suite/grocery/test", "cars49/test", "boxes/raccoons/train"
_COPIES: dict[str, Callable[[bytes], bytes]] = {
    "saved at quality 60": lambda data: saved_again(data, quality=60),
    "saved as PNG": lambda data: saved_again(data, format="PNG"),
    "half the size": lambda data: saved_again(data, 0.5, quality=80),
}


def main(
    folder: Annotated[Path, typer.Argument(help="It holds the public datasets.")],
    shots: Annotated[int, typer.Option(min=100, help="Of the fixed camera. A tenth as many are timed too.")] = 10_000,
) -> None:
    """Change 300 real photos in several ways, and count those that are found under names that say nothing."""
    photos = [(path.read_bytes(), part) for part in _PHOTOS for path in sorted((folder / part).rglob("*.jpg"))[:100]]
    changes = _COPIES | {name: _changed_by(change) for name, change in CHANGES.items()}
    originals, rows = _pictures(photos), []
    for name, change in changes.items():
        found = _relatives(originals + _pictures([(change(data), label) for data, label in photos]))
        pairs = [(at, at + len(photos)) for at in range(len(photos))]
        copies = sum(any(one in members and other in members for members in found.copies) for one, other in pairs)
        rows.append((name, copies, sum(found.groups.root(one) == found.groups.root(other) for one, other in pairs)))
    print_table((f"of {len(photos)} photos", "found as a copy", "kept with the original"), rows)
    print_table(("shots", "taken for relatives", "decoding s", "comparing s"), map(_time_shots, (shots // 10, shots)))


def _changed_by(change: Callable[[Image.Image], Image.Image]) -> Callable[[bytes], bytes]:
    return lambda data: saved(change(Image.open(BytesIO(data)).convert("RGB")))


def _time_shots(count: int) -> tuple[int, int, str, str]:
    files = [(shot(n, scratched=not n % 4), "good" if n % 4 else "scratched") for n in range(count)]
    started = time.process_time()
    pictures = _pictures(files)
    decoded = time.process_time()
    related = sum(len(members) for members in _relatives(pictures).groups.members() if len(members) > 1)
    return count, related, f"{decoded - started:.1f}", f"{time.process_time() - decoded:.1f}"


def _pictures(files: Sequence[tuple[bytes, str]]) -> list[Picture]:
    return [
        Picture(
            name=f"{n}.jpg", photo=None, labels=(label,), split="train", fingerprint=fingerprint_of_file(data, None)
        )
        for n, (data, label) in enumerate(files)
    ]


def _relatives(pictures: Sequence[Picture]) -> Relatives:
    return Relatives(pictures, set(range(len(pictures))), Findings(), lambda: None, searches=True)
