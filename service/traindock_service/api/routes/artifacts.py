from collections.abc import Callable

from werkzeug.wrappers import Response

from traindock_core.entities import StoredFile
from traindock_core.store.backend import Backend
from traindock_core.store.records import Page

from ...model_cards.card import CARD
from ...operations import artifacts
from ..bodies import send_content, send_file
from ..context import BINARY, Blueprint, backend
from ..schemas.derived import schema_of
from ..schemas.paging import list_of

routes = Blueprint("artifacts", __name__, url_prefix="/v1", description="The files of jobs and models.")

_DOWNLOAD = {
    "200": {"description": "The whole file", "content": BINARY},
    "206": {"description": "The part that Range asked for", "content": BINARY},
    "307": {"description": "A link into the bucket, where TRAINDOCK_S3_PUBLIC_ENDPOINT is set"},
}


def _add_routes(noun: str, files_of: Callable[[Backend, str], artifacts.Download]) -> None:
    @routes.operation("GET", f"/{noun}s/<id>/artifacts", f"list_{noun}_artifacts", list_of(schema_of(StoredFile)))
    @routes.doc(summary=f"List a {noun}'s files, with their sizes and checksums.")
    def page(id: str) -> Page[StoredFile]:
        return Page(artifacts.listed(backend(), files_of(backend(), id)), has_more=False)

    @routes.operation("GET", f"/{noun}s/<id>/artifacts/<name>", f"download_{noun}_artifact")
    @routes.doc(summary=f"Download one of a {noun}'s files.", responses=_DOWNLOAD)
    def download(id: str, name: str) -> Response:
        found = files_of(backend(), id)
        if name == CARD and found.model:
            return send_content(CARD, artifacts.card_of(backend(), found.model))
        return send_file(artifacts.named(found.files, name))


_add_routes("job", artifacts.of_job)
_add_routes("model", artifacts.of_model)
