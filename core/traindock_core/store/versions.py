"""Find the versions of a dataset. They form a line, which is known by the id of its first version."""

from ..entities import Dataset
from .records import Page, Records


def versions_of(records: Records, line: str) -> list[Dataset]:
    """Return the versions that exist, oldest first, as they all were at one moment. There may be thousands."""

    def read() -> list[Dataset]:
        first = records.find(Dataset, line)
        return [*([first] if first else []), *records.scan(Dataset, Dataset.line_index(line))]

    found = read()
    while (again := read()) != found:
        found = again
    return found


def latest_version(records: Records, line: str) -> Dataset | None:
    """Return the newest version that exists. None is final, as only a version that exists can have a new one."""
    first = records.find(Dataset, line)
    index = Dataset.line_index(line)
    while records.count(Dataset, index):
        if found := records.slice(Dataset, index, 0, 1, newest_first=True):
            return found[0]
    return first


def page_of_versions(records: Records, line: str, after: str | None, limit: int) -> Page[Dataset]:
    """Return a page of a line's versions, newest first."""
    later = records.page(Dataset, Dataset.line_index(line), after=after, limit=limit)
    first = None if later.has_more or (after and after <= line) else records.find(Dataset, line)
    found = [*later.data, *([first] if first else [])]
    return Page(found[:limit], has_more=later.has_more or len(found) > limit)
