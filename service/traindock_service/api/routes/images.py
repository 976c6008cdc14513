from typing import Any

from flask import Response, send_file

from traindock_core.store.records import Page

from ...operations import dataset_archive, dataset_coco, dataset_table, images
from ...operations.images import DatasetImage
from ..context import BINARY, Blueprint, backend
from ..schemas.derived import schema_of
from ..schemas.images import ImageQuery, ThumbnailQuery
from ..schemas.paging import list_of

routes = Blueprint("images", __name__, url_prefix="/v1/datasets", description="The pictures in a dataset.")

# The generated client takes bytes only under the general type.
JPEG = {"200": {"description": "A JPEG", "content": BINARY | {"image/jpeg": {}}}}


@routes.operation("GET", "/<id>/images", "list_dataset_images", list_of(schema_of(DatasetImage)), query=ImageQuery)
def page(id: str, after: int = 0, limit: int = ImageQuery.LIMIT, **wanted: Any) -> Page[DatasetImage]:
    """List a ready dataset's images, by number."""
    return images.page(backend(), id, images.Filter(**wanted), after, limit)


@routes.operation("GET", "/<id>/images/<int:number>/thumbnail", "get_dataset_thumbnail", query=ThumbnailQuery)
@routes.doc(responses=JPEG)
def thumbnail(id: str, number: int, size: int = ThumbnailQuery.SIZE) -> Response:
    """Get an image, reduced, as training sees it."""
    jpeg = images.thumbnail(backend(), id, number, size)
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@routes.operation("GET", "/<id>/images/<int:number>/file", "get_dataset_image")
@routes.doc(responses={"200": {"description": "The image's bytes", "content": BINARY}})
def original(id: str, number: int) -> Response:
    """Get an image as it was uploaded."""
    return Response(images.original(backend(), id, number), mimetype="application/octet-stream")


@routes.operation("GET", "/<id>/labels.csv", "get_dataset_table")
@routes.doc(responses={"200": {"description": "A CSV file", "content": {"text/csv": {"schema": {"type": "string"}}}}})
def table(id: str) -> Response:
    """Get a row for each image, by number: a path to save it under, its label, its split and its checksum."""
    return Response(dataset_table.as_csv(backend(), id), mimetype="text/csv")


@routes.operation("GET", "/<id>/annotations.json", "get_dataset_annotations")
@routes.doc(
    responses={"200": {"description": "A COCO file", "content": {"application/json": {"schema": {"type": "object"}}}}}
)
def annotations(id: str) -> Response:
    """Get the boxes of a detection dataset as COCO, in pixels of the upright images. An image's id is its number."""
    return Response(dataset_coco.as_coco(backend(), id), mimetype="application/json")


@routes.operation("GET", "/<id>/dataset.zip", "get_dataset_archive")
@routes.doc(responses={"200": {"description": "A zip", "content": BINARY}})
def archive(id: str) -> Response:
    """Get up to 250,000 images with labels.csv, or with annotations.json, as a zip that uploads as the same dataset."""
    return Response(dataset_archive.as_zip(backend(), id), mimetype="application/octet-stream")


@routes.operation("GET", "/<id>/labels.xlsx", "get_dataset_workbook")
@routes.doc(responses={"200": {"description": "An Excel workbook", "content": BINARY}})
def workbook(id: str) -> Response:
    """Get the table of labels.csv as a workbook, in which a spreadsheet keeps every cell as text."""
    file = dataset_table.as_workbook(backend(), id)
    return send_file(file, "application/octet-stream", as_attachment=True, download_name="labels.xlsx")
