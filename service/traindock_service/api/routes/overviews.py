from traindock_core.store.records import Page

from ...overviews import views
from ...overviews.views import Overview
from ..context import Blueprint, backend
from ..schemas.overviews import OverviewSchema
from ..schemas.paging import SearchQuery, list_of

routes = Blueprint("overviews", __name__, url_prefix="/v1/overviews", description="Each thing that is being built.")


@routes.operation("GET", "", "list_overviews", list_of(OverviewSchema), query=SearchQuery)
def page(search: str | None = None, after: str | None = None, limit: int = SearchQuery.LIMIT) -> Page[Overview]:
    """List each dataset with all its versions and tries, and each inbox that has no dataset yet, newest first."""
    return views.page(backend(), search, after, limit)


@routes.operation("GET", "/<id>", "get_overview", OverviewSchema)
def get(id: str) -> Overview:
    """Get the latest data, best model, endpoints, inboxes and next step, by the id of any version or of an inbox."""
    return views.get(backend(), id)
