"""What a notebook shows for each of the SDK's objects."""

import re
from itertools import islice
from typing import Any

from ..cli.tasks import view_of
from ..datasets import Dataset
from ..generated.models import Metrics, Score
from ..listings import Listing
from ..predictions import Predictions
from ..scores import describe_score
from .curves import draw_curves
from .fetching import fetch_briefly
from .layouts import fields_of
from .markup import card, heading, note, side_by_side
from .photos import draw_photo, draw_thumbnails
from .tables import MOST_ROWS, draw_fields, draw_list


def draw_card(shown: Any) -> str:
    """Return the HTML. Only a listing and a dataset's thumbnails ask the service for anything."""
    match shown:
        case Predictions():
            return _draw_prediction(shown)
        case Listing():
            found, failure = fetch_briefly(islice(shown.start(), MOST_ROWS + 1))
            more = failure or "There are more. Iterate to read them all." * (len(found) > MOST_ROWS)
            return card("", draw_list(found[:MOST_ROWS]) if found or not failure else "", note(more))
        case list():
            return card("", draw_list(shown))
        case Score():
            return card(describe_score(shown))
        case Metrics():
            parts = draw_curves(shown) + draw_fields(fields_of(shown))
            return card(_title(shown), parts or note("There are none yet."))
        case Dataset(status="ready"):
            return card(_title(shown), draw_fields(fields_of(shown)), heading("Photos"), draw_thumbnails(shown))
    return card(_title(shown), draw_fields(fields_of(shown)))


def _title(record: Any) -> str:
    kind = re.sub(r"(?<=.)([A-Z])", r" \1", type(record).__name__).capitalize()
    return " · ".join(filter(None, (kind, getattr(record, "name", None), getattr(record, "id", None))))


def _draw_prediction(predictions: Predictions) -> str:
    view = view_of(predictions.task)
    fields = {
        **view.prediction_cells(predictions),
        "unknown": "It is unlike the training images." if predictions.unknown else None,
        "seen": "The model trained on it." if predictions.seen else None,
        "model": predictions.model,
        "id": predictions.id,
    }
    answer = draw_fields({name: value for name, value in fields.items() if value})
    return card(view.caption(predictions), side_by_side((draw_photo(predictions), answer)))
