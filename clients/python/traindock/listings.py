"""Lists and iterators of records, which show as a table in a notebook."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from .showable import Showable

T = TypeVar("T")
U = TypeVar("U")


class Records(Showable, list[T]):
    """A list of records."""


class Listing(Showable, Iterator[T]):
    """An iterator that fetches pages as they are needed. `start` gives another, so showing it uses nothing up."""

    def __init__(self, start: Callable[[], Iterator[T]]) -> None:
        self.start, self._items = start, start()

    def __next__(self) -> T:
        return next(self._items)

    def __repr__(self) -> str:
        return "<Listing: iterate over it, or pass it to list()>"

    def map(self, function: Callable[[T], U]) -> "Listing[U]":
        """Return a listing of what the function makes of each record."""
        return Listing(lambda: map(function, self.start()))
