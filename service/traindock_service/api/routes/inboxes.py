from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flask import Response, g

from traindock_core.entities import Dataset, Inbox
from traindock_core.errors import NotFound
from traindock_core.store.records import Page

from ...inboxes import asking, committing, filling, following, images, labelling, managing
from ...inboxes.views import GroupView, ImageView, InboxView, show_groups, show_inbox
from ...operations.jobs import JobView
from ...operations.searching import matcher
from ..context import BINARY, EXAMPLE_MODEL, Blueprint, backend
from ..idempotency import this_request
from ..job_options import take_job_fields
from ..schemas import inboxes as schemas
from ..schemas.datasets import DatasetSchema
from ..schemas.derived import schema_of
from ..schemas.images import ThumbnailQuery
from ..schemas.inboxes import InboxSchema
from ..schemas.jobs import JobSchema
from ..schemas.paging import PageQuery, SearchQuery, list_of
from .images import JPEG

routes = Blueprint("inboxes", __name__, url_prefix="/v1/inboxes", description="Images that await labels.")

_IMAGES = list_of(schema_of(ImageView))


@routes.operation("POST", "", "create_inbox", InboxSchema, 201)
@routes.body(schemas.InboxRequestSchema, example={"name": "pets", "classes": ["cat", "dog"]})
def create(name: str, **options: Any) -> InboxView:
    """Make an empty inbox."""
    return show_inbox(backend(), managing.create(backend(), this_request(), name, **options).id)


@routes.operation("GET", "", "list_inboxes", list_of(InboxSchema), query=SearchQuery)
def page(search: str | None = None, after: str | None = None, limit: int = SearchQuery.LIMIT) -> Page[InboxView]:
    """List inboxes, newest first."""
    records, views = backend().records, []
    found = records.page(Inbox, "all", after=after, limit=limit, matching=matcher(records, search))
    for inbox in found.data:
        with suppress(NotFound):
            views.append(show_inbox(backend(), inbox.id, with_progress=False))
    return Page(views, found.has_more)


@routes.operation("GET", "/<id>", "get_inbox", InboxSchema)
def get(id: str) -> InboxView:
    """Get an inbox, with how far its labelling has come and how accurate its suggestions are."""
    return show_inbox(backend(), following.follow_dataset(backend(), id).id)


@routes.operation("PATCH", "/<id>", "update_inbox", InboxSchema)
@routes.body(schemas.InboxUpdateRequestSchema, example={"descriptions": {"cat": "a house cat"}})
def update(id: str, **options: Any) -> InboxView:
    """Change an inbox's name, classes, task or detector."""
    if options.keys() - {"descriptions", "detector"}:
        managing.refuse_if_owned(backend(), id)
    managing.update(backend(), id, **options)
    return show_inbox(backend(), id)


@routes.operation("DELETE", "/<id>", "delete_inbox")
def delete(id: str) -> None:
    """Delete an inbox with its images and labels, and cancel its jobs. Its dataset stays whole."""
    managing.refuse_if_owned(backend(), id)
    managing.delete(backend(), id)


@routes.operation("POST", "/<id>/images", "add_inbox_images", JobSchema, 202)
@routes.body(schemas.InboxImagesRequestSchema, example={"source": "s3://photos/new"})
def add_images(id: str, source: str, **options: Any) -> JobView:
    """Add images. They appear in the inbox a part at a time, and the job ends when all have their suggestions."""
    managing.refuse_if_owned(backend(), id)
    fields = take_job_fields(options)
    return filling.add(backend(), this_request(), id, source, options, **fields)


@routes.operation("GET", "/<id>/images", "list_inbox_images", _IMAGES, query=schemas.InboxImageQuery)
def list_images(id: str, after: str | None = None, limit: int = PageQuery.LIMIT, **wanted: Any) -> Page[ImageView]:
    """List or search an inbox's images, by default in the order of their names."""
    return images.page(backend(), id, images.ImageFilter(**wanted), after, limit)


@routes.operation("DELETE", "/<id>/images", "delete_inbox_images", query=schemas.InboxDeletionQuery)
def delete_images(id: str, name: Sequence[str]) -> None:
    """Delete some images and their bytes. A dataset that they were committed to keeps them."""
    managing.refuse_if_owned(backend(), id)
    images.delete(backend(), id, name)


@routes.operation("GET", "/<id>/images/<image>/thumbnail", "get_inbox_thumbnail", query=ThumbnailQuery)
@routes.doc(responses=JPEG)
def thumbnail(id: str, image: str, size: int = ThumbnailQuery.SIZE) -> Response:
    """Get an image by its id, reduced."""
    jpeg = images.thumbnail(backend(), id, image, size)
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@routes.operation("GET", "/<id>/images/<image>/file", "get_inbox_image")
@routes.doc(responses={"200": {"description": "The image's bytes", "content": BINARY}})
def original(id: str, image: str) -> Response:
    """Get an image by its id, as it was added."""
    return Response(images.original(backend(), id, image), mimetype="application/octet-stream")


@routes.operation("GET", "/<id>/groups", "list_inbox_groups", list_of(schema_of(GroupView)))
def groups(id: str) -> Page[GroupView]:
    """List the groups of similar images, the largest first."""
    return Page(show_groups(backend(), id), has_more=False)


@routes.operation("GET", "/<id>/next", "get_next_inbox_images", _IMAGES, query=schemas.InboxNextQuery)
def next_images(id: str, count: int = schemas.InboxNextQuery.COUNT, **options: Any) -> Page[ImageView]:
    """Get the images that are most worth a person's label. No other caller gets them for a while."""
    if not g.caller.read_only:
        filling.complete_features(backend(), id)
    return Page(asking.next_images(backend(), id, count, reserves=not g.caller.read_only, **options), has_more=False)


@routes.operation("POST", "/<id>/labels", "label_inbox_images", InboxSchema)
@routes.body(schemas.InboxLabelsRequestSchema, example={"labels": {"IMG_0001.jpg": "cat"}})
def label(
    id: str, labels: dict[str, Any] | None = None, skip: Sequence[str] = (), boxes: dict[str, Any] | None = None
) -> InboxView:
    """Give images labels or boxes, all or none. The suggestions follow at once."""
    labelling.label(backend(), id, labels or {}, skip, g.caller.name, boxes or {})
    return show_inbox(backend(), id)


@routes.operation("POST", "/<id>/suggestions", "refresh_inbox_suggestions", JobSchema, 202)
@routes.body(schemas.InboxSuggestionsRequestSchema, example={"detector": EXAMPLE_MODEL}, required=False)
def refresh_suggestions(id: str, detector: str | None = None) -> JobView:
    """Have the inbox's detector suggest boxes for the unlabelled images that it has not seen."""
    if detector:
        managing.update(backend(), id, detector=detector)
    return filling.refresh_boxes(backend(), this_request(), id)


@routes.operation("POST", "/<id>/words", "read_inbox_words", JobSchema, 202)
@routes.body(schemas.InboxWordsRequestSchema, example={"words": "a cat on a sofa"})
def read_words(id: str, words: str) -> JobView:
    """Have a worker read some words. Once the job has succeeded, the images can be listed by those `words`."""
    return filling.read_words(backend(), this_request(), id, words)


@routes.operation("POST", "/<id>/commit", "commit_inbox", DatasetSchema, 202)
@routes.body(schemas.InboxCommitRequestSchema, example={"accept_suggestions": True}, required=False)
def commit(id: str, **options: Any) -> Dataset:
    """Make a dataset of the labelled images, or the next version of the inbox's dataset."""
    managing.refuse_if_owned(backend(), id)
    return committing.commit(backend(), this_request(), id, **options)
