"""Numbers and lists, as a message for people gives them."""

from collections.abc import Iterable
from decimal import Decimal

_PLAIN_FROM, _PLAIN_UP_TO = 1e-9, 1e18  # beyond these, the zeros are too many to count


def plain_number(value: float) -> str:
    """Return a number in full, such as 31,536,000 or 0.00001."""
    if value and not _PLAIN_FROM <= abs(value) <= _PLAIN_UP_TO:
        return str(value)
    return f"{Decimal(str(value)).normalize():,f}"


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as 1 image or 1,200 images."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some_of(names: Iterable[str], most: int) -> str:
    """Return at most so many names, and say how many more there are."""
    listed = list(names)
    more = len(listed) - most
    return ", ".join(listed[:most]) + (f" and {more:,} more" if more > 0 else "")
