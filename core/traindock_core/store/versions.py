"""Find the versions of a dataset. They form a line, which is known by the id of its first version."""

from ..entities import Dataset
from .records import Records


def versions_of(records: Records, line: str) -> list[Dataset]:
    """Return the versions that exist, oldest first, as they all were at one moment."""

    def read() -> list[Dataset]:
        first = records.find(Dataset, line)
        return [*([first] if first else []), *records.scan(Dataset, Dataset.line_index(line))]

    found = read()
    while (again := read()) != found:
        found = again
    return found
