"""Classify one image, with a model or an endpoint."""

import os
from pathlib import Path

from .errors import UsageError
from .generated.models import Classification, Explanation, Prediction
from .generated.types import Unset
from .transport import Transport

Image = str | os.PathLike[str] | bytes


class Predictions(list[Prediction]):
    """The likeliest classes first, with what else the service said of the image.

    `unknown` says whether the image is unlike the training images. It is None if the model cannot tell.
    `labels` has the classes that reach their thresholds. It is None unless the model gives several labels an image.
    `seen` says whether the model trained on the image. It is None without `check_seen`, or if that is not known.
    """

    def __init__(self, answer: Classification) -> None:
        super().__init__(answer.predictions)
        self.model: str | None = answer.model or None
        self.unknown = None if isinstance(answer.unknown, Unset) else answer.unknown
        self.similarity = None if isinstance(answer.similarity, Unset) else answer.similarity
        self.explanation: Explanation | None = answer.explanation or None
        self.labels = None if isinstance(answer.labels, Unset) else answer.labels
        self.seen = None if isinstance(answer.seen, Unset) else answer.seen


def predict(
    transport: Transport,
    url: str,
    image: Image,
    top: int,
    unknown_rate: float | None,
    explain: bool,
    check_seen: bool = False,
) -> Predictions:
    """Send an image, as a file's path or its bytes, to a prediction route."""
    try:
        content = image if isinstance(image, bytes) else Path(image).expanduser().read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read {error.filename}: {error.strerror}.") from None
    options = {"top": top, "unknown_rate": unknown_rate, "explain": explain or None, "check_seen": check_seen or None}
    params = {name: value for name, value in options.items() if value is not None}
    response = transport.post(url, params=params, content=content, headers={"Content-Type": "application/octet-stream"})
    return Predictions(Classification.from_dict(response.json()))
