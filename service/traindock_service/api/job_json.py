"""A job's document, made quickly enough to be polled.

marshmallow takes longer over a job than all the rest of a request, and most of the document changes only with the
record's revision. That part is made once for each.
"""

from typing import Any

import msgspec

from ..operations.jobs import JobView
from .schemas.jobs import JobSchema

_LIVE_FIELDS = ("phase", "waiting_for", "progress")
_MOST_KEPT = 1000

_live = JobSchema(only=_LIVE_FIELDS)
_whole = JobSchema()
_kept: dict[str, tuple[JobView, dict[str, Any]]] = {}


def job_json(view: JobView) -> bytes:
    earlier, document = _kept.get(view.job.id, (None, {}))
    if earlier is None or earlier.job != view.job:
        document = _whole.dump(view)
    elif earlier != view:
        document = document | _live.dump(view)
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    _kept[view.job.id] = view, document
    return msgspec.json.encode(document)
