from typing import Any

from flask import request

from traindock_core.entities import Dataset, IngestOptions
from traindock_core.entities.dataset_report import DatasetReport
from traindock_core.store.records import Page
from traindock_core.tasks import with_task_applied

from ...inboxes.lending import delete_dataset
from ...operations import datasets, reviews
from ...operations.jobs import JobView
from ...operations.searching import matcher
from ..bodies import RawBody
from ..context import BINARY, Blueprint, backend
from ..idempotency import this_request
from ..job_options import take_job_fields
from ..schemas.datasets import DatasetImportSchema, DatasetOptionsSchema, DatasetSchema
from ..schemas.derived import schema_of
from ..schemas.job_request import ReviewRequestSchema
from ..schemas.jobs import JobSchema
from ..schemas.paging import SearchQuery, list_of

routes = Blueprint("datasets", __name__, url_prefix="/v1/datasets", description="Labelled images.")


@routes.operation("POST", "", "upload_dataset", DatasetSchema, 202, query=DatasetOptionsSchema)
@routes.doc(requestBody={"required": True, "content": BINARY})
def upload(name: str | None = None, **options: Any) -> Dataset:
    """Upload a zip or tar archive as a dataset."""
    return datasets.upload(
        backend(),
        RawBody(),
        request.content_length,
        name,
        IngestOptions(**with_task_applied(options)),
        this_request(body_is_json=False),
    )


@routes.operation("POST", "/import", "import_dataset", DatasetSchema, 202)
@routes.body(DatasetImportSchema, example={"source": "sample-photos"})
def import_from(source: str, name: str | None = None, **options: Any) -> Dataset:
    """Make a dataset from an upload, an S3 address or a built-in's name.

    Given a dataset's id, it reads that dataset's source again, with only these options, and makes a new dataset.
    """
    return datasets.import_from(backend(), source, name, IngestOptions(**with_task_applied(options)), this_request())


@routes.operation("GET", "", "list_datasets", list_of(DatasetSchema), query=SearchQuery)
def page(search: str | None = None, after: str | None = None, limit: int = SearchQuery.LIMIT) -> Page[Dataset]:
    """List datasets, newest first."""
    return backend().records.page(Dataset, "all", after=after, limit=limit, matching=matcher(backend().records, search))


@routes.operation("GET", "/<id>", "get_dataset", DatasetSchema)
def get(id: str) -> Dataset:
    """Get a dataset."""
    return backend().records.get(Dataset, id)


@routes.operation("GET", "/<id>/report", "get_dataset_report", schema_of(DatasetReport))
def report(id: str) -> DatasetReport:
    """Get what a ready dataset holds, and what is wrong with it."""
    return datasets.report(backend(), id)


@routes.operation("POST", "/<id>/review", "review_dataset", JobSchema, 202)
@routes.body(ReviewRequestSchema, example={"model": "resnet50"}, required=False)
def review(id: str, **options: Any) -> JobView:
    """Find the labels that are likely wrong. The job's metrics list them, as do its review.csv and review.xlsx."""
    return reviews.submit(backend(), this_request(), id, options, **take_job_fields(options))


@routes.operation("DELETE", "/<id>", "delete_dataset")
def delete(id: str) -> None:
    """Delete a dataset that no unfinished job uses, with its upload. Its other versions stay whole."""
    delete_dataset(backend(), id)
