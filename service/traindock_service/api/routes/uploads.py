from traindock_core.store.uploads import Part

from ...operations import uploads
from ...operations.uploads import UploadView
from ..bodies import RawBody
from ..context import BINARY, Blueprint, backend
from ..idempotency import this_request
from ..schemas.uploads import PartQuery, PartSchema, UploadRequestSchema, UploadSchema

routes = Blueprint("uploads", __name__, url_prefix="/v1/uploads", description="Large archives, sent in parts.")


@routes.operation("POST", "", "create_upload", UploadSchema, 201)
@routes.body(UploadRequestSchema, example={"size": 1_000_000})
def create(size: int) -> UploadView:
    """Begin an upload. Once all its parts are sent, import it as a dataset."""
    return uploads.create(backend(), size, this_request())


@routes.operation("PUT", "/<id>/parts/<int:number>", "put_upload_part", PartSchema, query=PartQuery)
@routes.doc(requestBody={"required": True, "content": BINARY})
def put_part(id: str, number: int, sha256: str | None = None) -> Part:
    """Send a part, counted from 1. Parts may come in any order, and again."""
    return uploads.put_part(backend(), id, number, RawBody(), sha256)


@routes.operation("GET", "/<id>", "get_upload", UploadSchema)
def get(id: str) -> UploadView:
    """Get an upload, with the parts that have arrived."""
    return uploads.get(backend(), id)


@routes.operation("DELETE", "/<id>", "delete_upload")
def delete(id: str) -> None:
    """Delete an upload that nothing is reading. The datasets that were read from it stay whole."""
    uploads.delete(backend(), id)
