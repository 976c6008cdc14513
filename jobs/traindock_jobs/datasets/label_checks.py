"""Tell the texts that are no name for a class, wherever a table gives them."""

import re

LONGEST_NAME = 1000
# What programs and people write for a label that is missing.
MISSING = re.compile(r"(?i:nan|null|#?n/a|#nv|<na>|n\.a\.|k\.a\.|undefined|unlabell?ed|\(blank\)|tbd)|None|NaT|\\N")
PERHAPS_MISSING = re.compile(r"NA|none|[-?]")  # which are as often classes
# A row of numbers, a list, JSON, or a text too long for a name. `1,5` is one number.
NO_NAME = re.compile(
    rf"(?!-?\d+,\d+$)-?[\d.]+([\s,;|]+-?[\d.]+)+|[\[{{(]+\s*[\"'].*|\[[\[{{].*|.{{{LONGEST_NAME + 1},}}", re.DOTALL
)


def describe_no_name(label: str) -> str:
    """Return the end of a sentence that refuses a label which matches `NO_NAME`."""
    what = f"over {LONGEST_NAME:,} characters" if len(label) > LONGEST_NAME else "a row of numbers, a list or JSON"
    return f"the label {label[:100]!r}, which is {what}. That is no name for a class."
