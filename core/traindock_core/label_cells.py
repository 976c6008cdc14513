"""Write an image's several labels as one text, for a table's cell or a field that has room for one label."""

import json
import re
from collections.abc import Sequence


def join_labels(labels: Sequence[str]) -> str:
    """Return `red;shoe`, or a JSON list if a name could be taken for several. No label gives an empty text."""
    if any(re.search(r"[;|]|^[\[({]", label) for label in labels):
        return json.dumps(list(labels), ensure_ascii=False)
    return ";".join(labels)
