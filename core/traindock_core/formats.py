"""The version of everything that is stored."""

from .errors import Invalid

FORMAT = 1


def require_readable(found: object, what: str) -> None:
    if not isinstance(found, int) or found > FORMAT:
        raise Invalid(
            "newer_format",
            f"{what} has format {found}, and this version of Traindock reads up to format {FORMAT}. Upgrade Traindock.",
        )
