"""Bring stored data of an older format up to the current one, so that each reader knows only one format.

A step changes the decoded JSON of one kind of document in place. The stored copy changes when it is next written.

The keeper does the two migrations that move files: `adoption` and `joining`. A reader has a branch of its own only
where a document is not enough: for fingerprints that need the pixels, a model's lineage, a checkpoint inside another,
and a Custom Vision project's tags.
"""

from typing import Any

from ..formats import FORMAT, require_readable
from . import class_ids, files, later_fields, stated_tasks, trials

_STEPS = (later_fields.STEPS, stated_tasks.STEPS, class_ids.STEPS, trials.STEPS, files.STEPS)


def migrated(kind: str, document: dict[str, Any], what: str) -> dict[str, Any]:
    """Return a document in the current format. `kind` is a record's noun or a file's, and `what` names it in errors."""
    require_readable(document.get("format"), what)
    if document["format"] < FORMAT:
        for steps in _STEPS:
            if step := steps.get(kind):
                step(document)
        document["format"] = FORMAT
    return document
