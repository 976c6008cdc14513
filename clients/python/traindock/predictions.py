"""Classify one image, with a model or an endpoint."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypedDict

from .errors import file_errors
from .generated.models import Classification, Prediction
from .sent_photos import SentPhoto
from .showable import Showable
from .transport import Transport, parsing

Image = str | os.PathLike[str] | bytes


class PredictOptions(TypedDict, total=False):
    """What a prediction may ask for. By default it has the 5 likeliest classes, and no more than `unknown`."""

    top: int
    unknown_rate: float | None
    min_probability: float | None
    explain: bool
    check_seen: bool


class Predictions(Showable, list[Prediction]):
    """The likeliest classes first, with what else the service said of the image.

    `id` names an endpoint's prediction, for feedback. It is None for a model's.
    `unknown` says whether the image is unlike the training images. It is None if the model cannot tell.
    `labels` has the classes that reach their thresholds. It is None unless the model gives several labels an image.
    `seen` says whether the model trained on the image. It is None without `check_seen`, or if that is not known.
    `anomaly_score` and `regions` say how unlike the good parts it is, and where. Other tasks than anomaly give None.
    `boxes` and `counts` have what a detector found, and how many of each class. Other tasks give None.
    """

    __slots__ = ("__dict__", "__weakref__", "_photo")  # so that `vars` has only the answer

    def __init__(self, answer: Classification, photo: SentPhoto | None = None) -> None:
        super().__init__(answer.predictions)
        self._photo = photo
        self.id = answer.id
        self.model = answer.model
        self.task = answer.task
        self.unknown = answer.unknown
        self.similarity = answer.similarity
        self.explanation = answer.explanation
        self.labels = answer.labels
        self.seen = answer.seen
        self.anomaly_score = answer.anomaly_score
        self.regions = answer.regions
        self.boxes = answer.boxes
        self.counts = answer.counts


def predict(transport: Transport, url: str, image: Image, options: Mapping[str, Any]) -> Predictions:
    """Send an image, as a file's path or its bytes, to a prediction route."""
    with file_errors("read", image):
        content = image if isinstance(image, bytes) else Path(image).expanduser().read_bytes()
    params = {name: value for name, value in options.items() if value is not None}
    response = transport.post(url, params=params, content=content, headers={"Content-Type": "application/octet-stream"})
    photo = SentPhoto(content, None if isinstance(image, bytes) else Path(image).expanduser())
    with parsing():
        return Predictions(Classification.from_dict(response.json()), photo)
