"""Define the version of the format of everything that Traindock stores."""

from .errors import Invalid

# Format 2 lets versions of a dataset share files, which a reader of format 1 would delete with the first of them.
# Format 3 keeps the images of a dataset's versions in one pool, and has longer fingerprints.
# Format 4 states each task, and gives classes ids. `migrations` reads the formats before it.
FORMAT = 4


def require_readable(found: object, what: str) -> None:
    """Raise `Invalid` unless this release can read format `found`. `what` names the data in the message."""
    if not isinstance(found, int) or found > FORMAT:
        raise Invalid(
            "newer_format",
            f"{what} has format {found}, and this version of Traindock reads up to format {FORMAT}. Upgrade Traindock.",
        )
