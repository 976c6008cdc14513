"""Join positions into groups, with union-find."""

from collections import defaultdict
from collections.abc import Hashable, Iterable


class Groups:
    """Positions joined into groups."""

    def __init__(self, count: int) -> None:
        self._parent = list(range(count))
        self._sizes = [1] * count

    def join(self, first: int, second: int) -> None:
        low, high = sorted((self.root(first), self.root(second)))
        if low != high:
            self._parent[high] = low
            self._sizes[low] += self._sizes[high]

    def size(self, position: int) -> int:
        return self._sizes[self.root(position)]

    def join_equal(self, keys: Iterable[Hashable | None]) -> None:
        seen: dict[Hashable, int] = {}
        for position, key in enumerate(keys):
            if key is not None:
                self.join(position, seen.setdefault(key, position))

    def members(self) -> list[list[int]]:
        by_root: defaultdict[int, list[int]] = defaultdict(list)
        for position in range(len(self._parent)):
            by_root[self.root(position)].append(position)
        return list(by_root.values())

    def root(self, position: int) -> int:
        """Return the lowest position of its group."""
        while (parent := self._parent[position]) != position:
            self._parent[position] = self._parent[parent]
            position = parent
        return position
