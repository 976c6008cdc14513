from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from marshmallow import Schema, fields

from traindock_core.store.records import Page

from .inputs import Query, text, whole
from .outputs import many, out

T = TypeVar("T")


class PageQuery(Query):
    LIMIT = 50

    after = text("The last item of the page before: its id, or its name where it has no id.")
    limit = whole(1, 1000, f"The most items to return. Default {LIMIT}.")


class SearchQuery(PageQuery):
    search = text("Only those that have all of these words in their names, or in those of their datasets and models.")


@cache
def list_of(item: type[Schema]) -> type[Schema]:
    """Return the schema of a page of items."""
    name = item.__name__.replace("Schema", "ListSchema")
    return Schema.from_dict({"data": many(item), "has_more": out(fields.Boolean)}, name=name)


def page_by_name(items: Mapping[str, T], after: str | None, limit: int) -> Page[T]:
    names = sorted(name for name in items if name > (after or ""))
    return Page([items[name] for name in names[:limit]], has_more=len(names) > limit)
