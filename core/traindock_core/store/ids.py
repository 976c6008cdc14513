"""Create record ids, which have a prefix and sort by creation time."""

from ulid import ULID

ID_SUFFIX = "[0-7][0-9a-hjkmnp-tv-z]{25}"  # a regular expression for what follows the prefix and its underscore


def new_id(prefix: str) -> str:
    """Return a new id: the prefix, an underscore and a lower-case ULID."""
    return f"{prefix}_{str(ULID()).lower()}"
