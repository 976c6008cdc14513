from typing import Any

from traindock_core.entities import Change, Dataset
from traindock_core.store.records import Page
from traindock_core.store.versions import page_of_versions

from ...operations import versions
from ...operations.later_versions import latest_after
from ..context import Blueprint, backend
from ..idempotency import this_request
from ..schemas.datasets import DatasetSchema
from ..schemas.paging import PageQuery, list_of
from ..schemas.versions import VersionRequestSchema

routes = Blueprint("versions", __name__, url_prefix="/v1/datasets", description="Datasets that change.")


@routes.operation("POST", "/<id>/versions", "create_dataset_version", DatasetSchema, 202)
@routes.body(VersionRequestSchema, example={"rename_classes": {"cat": "house cat"}})
def create(
    id: str, name: str | None = None, add: str | None = None, branch: bool = False, latest: bool = False, **change: Any
) -> Dataset:
    """Make a new dataset from this one: remove images, add images, rename classes and then relabel.

    If this version has a later one, the answer is 409 `newer_version`, unless `latest` or `branch` is set.
    """
    return versions.create(backend(), id, name, add, Change(**change), this_request(), branch=branch, latest=latest)


@routes.operation("GET", "/<id>/latest", "get_latest_dataset_version", DatasetSchema)
def get_latest(id: str) -> Dataset:
    """Get the newest version that stems from this one, or else this one.

    One that is still being made counts. One that has failed, or is on another branch, does not.
    """
    dataset = backend().records.get(Dataset, id)
    return latest_after(backend().records, dataset) or dataset


@routes.operation("GET", "/<id>/versions", "list_dataset_versions", list_of(DatasetSchema), query=PageQuery)
def page(id: str, after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[Dataset]:
    """List every version of the dataset that this is a version of, newest first."""
    return page_of_versions(backend().records, backend().records.get(Dataset, id).files_owner, after, limit)
