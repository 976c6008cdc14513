from traindock_core.store.uploads import Part

from ...operations import uploads
from ...operations.uploads import UploadView
from ..bodies import RawBody
from ..context import BINARY, Blueprint, backend
from ..idempotency import idempotent, this_request
from ..schemas.uploads import PartQuery, PartSchema, UploadRequestSchema, UploadSchema

routes = Blueprint("uploads", __name__, url_prefix="/v1/uploads", description="Large archives, sent in parts.")


@routes.operation("POST", "", "create_upload")
@idempotent
@routes.arguments(UploadRequestSchema, as_kwargs=True, example={"size": 1_000_000})
@routes.response(201, UploadSchema)
def create(size: int) -> UploadView:
    """Begin an upload. Once all its parts are sent, import it as a dataset."""
    return uploads.create(backend(), size, this_request())


@routes.operation("PUT", "/<id>/parts/<int:number>", "put_upload_part")
@routes.doc(requestBody={"required": True, "content": BINARY})
@routes.arguments(PartQuery, location="query", as_kwargs=True)
@routes.response(200, PartSchema)
def put_part(id: str, number: int, sha256: str | None = None) -> Part:
    """Send a part, counted from 1. Parts may come in any order, and again."""
    return uploads.put_part(backend(), id, number, RawBody(), sha256)


@routes.operation("GET", "/<id>", "get_upload")
@routes.response(200, UploadSchema)
def get(id: str) -> UploadView:
    """Get an upload, with the parts that have arrived."""
    return uploads.get(backend(), id)


@routes.operation("DELETE", "/<id>", "delete_upload")
@routes.response(204)
def delete(id: str) -> None:
    """Give an upload up."""
    uploads.delete(backend(), id)
