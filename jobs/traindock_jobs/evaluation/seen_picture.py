"""Tell whether a model trained on one picture, quickly enough for a prediction."""

import numpy as np

from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import FINGERPRINT

from ..datasets.duplicates import same_pictures
from ..datasets.fingerprints import fingerprint_of_file
from .seen import Seen

_NEAREST = 64  # by their thumbnails. Only these can be copies, so only these get the full comparison
_ROWS_AT_ONCE = 4096


def has_seen(seen: Seen, image: bytes, pixel_range: PixelRange | None) -> bool:
    """Return whether an image's file shows one of the seen pictures."""
    own, known = np.array([fingerprint_of_file(image, pixel_range)], FINGERPRINT), seen.fingerprints
    if (known["sha256"] == own["sha256"]).any():
        return True
    thumbnail, distances = np.frombuffer(own["thumbnail"].tobytes(), np.uint8).astype(np.int16), np.empty(len(known))
    for start in range(0, len(known), _ROWS_AT_ONCE):
        others = np.frombuffer(known["thumbnail"][start : start + _ROWS_AT_ONCE].tobytes(), np.uint8)
        distances[start : start + _ROWS_AT_ONCE] = np.abs(others.reshape(-1, len(thumbnail)) - thumbnail).sum(1)
    nearest = known[np.argsort(distances)[:_NEAREST]]
    return same_pictures(np.concatenate([own, nearest])).size(0) > 1
