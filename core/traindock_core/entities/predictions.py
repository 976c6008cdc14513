"""Define the answer to a prediction."""

from dataclasses import dataclass
from typing import Annotated


@dataclass(frozen=True)
class Prediction:
    """A prediction is one class, with its probability."""

    label: str
    probability: float


@dataclass(frozen=True, kw_only=True)
class NearImage:
    """This is a training image that the model sees as much like the one that it was given."""

    dataset: str
    number: Annotated[int, "In that dataset, for its thumbnail."]
    name: str
    label: str
    similarity: Annotated[float, "The cosine of their features."]


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """An explanation shows what decided the likeliest class."""

    heat_map: Annotated[
        list[list[float]] | None, "Rows from the top of the whole upright image, from 0 to 1. Null if it has none."
    ]
    nearest: Annotated[list[NearImage] | None, "Null unless the key may see the dataset, and that still exists."]
    label_heat_maps: Annotated[
        list[list[list[float]]] | None, "With several labels: one for each of the first 10 `labels`, in order."
    ] = None


@dataclass(frozen=True, kw_only=True)
class Classification:
    """A classification is all that a model says of one image."""

    predictions: Annotated[list[Prediction], "The likeliest first. Each of `labels` is among them, even beyond `top`."]
    model: Annotated[str, "The id of the model that answered."]
    task: Annotated[str, "The model's."]
    unknown: Annotated[bool | None, "Whether it is unlike the training images. Null if the model cannot tell."]
    similarity: Annotated[float | None, "To the training images. Below the model's threshold, it is unknown."]
    explanation: Annotated[Explanation | None, "With explain=true."]
    labels: Annotated[
        list[str] | None, "With several labels: those that reach their thresholds, likeliest first. Otherwise null."
    ] = None
    seen: Annotated[
        bool | None, "With check_seen=true: whether the model trained on it, or on a copy. Null if that is not known."
    ] = None
