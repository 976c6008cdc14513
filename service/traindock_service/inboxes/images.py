"""Find, read and delete an inbox's images."""

import posixpath
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Dataset, Inbox
from traindock_core.entities.inboxes import Edit, phrase_for
from traindock_core.errors import Conflict, Invalid, NotFound
from traindock_core.images import Undecodable
from traindock_core.store.backend import Backend
from traindock_core.store.image_pools import read_image
from traindock_core.store.inbox_contents import InboxContents, InboxImage
from traindock_core.store.records import Page

from ..operations.images import shrink
from .classes import require_class
from .heap import Matrix
from .opening import OpenInbox, change, opened
from .views import ImageView, show_image


@dataclass(frozen=True, kw_only=True)
class ImageFilter:
    """Which images to list. The last four also order them, with the best first."""

    status: str | None = None
    label: str | None = None
    name_contains: str | None = None
    fits_no_class: bool | None = None
    captured: str | None = None
    suggested: str | None = None
    group: int | None = None
    like: str | None = None
    words: str | None = None


def find_image(contents: InboxContents, reference: str, field: str | None = None) -> InboxImage:
    """Return the image that has this name or id. A name in a request's `field` that is unknown is `Invalid`."""
    path = unicodedata.normalize("NFC", reference).replace("\\", "/").removeprefix("./")
    if image := contents.images.get(contents.names.get(reference) or contents.names.get(path) or reference):
        return image
    namesakes = (name for name in contents.names if posixpath.basename(name) == posixpath.basename(path))
    example = next(namesakes, None) or next(iter(contents.names), None)
    message = f"The inbox has no image {reference!r}." + f" One is named {example!r}." * bool(example)
    raise Invalid("unknown_image", f"{field}: {message}", field=field) if field else NotFound(message)


def page(backend: Backend, id: str, wanted: ImageFilter, after: str | None, limit: int) -> Page[ImageView]:
    """Return a page of images, in the order of their names unless the filter orders them."""
    with opened(backend, id) as current:
        heap = current.suggestions.heap
        order = np.flatnonzero(_matches(current, wanted))
        if (rank := _rank(current, wanted)) is None:
            later = (at for at in order.tolist() if heap.images[at].name > (after or ""))
        else:
            order = order[np.argsort(-rank[order], kind="stable")]
            last = heap.positions[find_image(current.contents, after, "after").sha256] if after else None
            later = (at for at in order.tolist() if last is None or (-rank[at], at) > (-rank[last], last))
        found, is_search = list(islice(later, limit + 1)), bool(wanted.like or wanted.words)
        shown = [
            show_image(current, at, similarity=round(float(rank[at]), 4) if is_search and rank is not None else None)
            for at in found[:limit]
        ]
        return Page(shown, has_more=len(found) > limit)


def original(backend: Backend, id: str, reference: str) -> bytes:
    """Return an image's file as it was added."""
    tried = None
    while True:
        with opened(backend, id) as current:
            image = replace(find_image(current.contents, reference))
        try:
            return read(backend, image)
        except NotFound:  # it may have just moved to a dataset, or back
            if tried == (tried := image):
                raise


def read(backend: Backend, image: InboxImage) -> bytes:
    """Return an image's bytes, from the inbox's own file or from the dataset that holds them."""
    if not image.place:
        return b"".join(backend.storage.read(image.file.key))
    dataset = backend.records.get(Dataset, image.place[0])
    return b"".join(read_image(backend.records, backend.storage, dataset, image.place[1]))


def thumbnail(backend: Backend, id: str, reference: str, size: int) -> bytes:
    """Return an image as an upright JPEG with at most `size` pixels on a side."""
    with opened(backend, id) as current:
        pixel_range = current.contents.pixel_range
    try:
        return shrink([original(backend, id, reference)], size, pixel_range)
    except Undecodable as error:
        raise Invalid("no_thumbnail", f"The image cannot be shown: {error}.") from None


def delete(backend: Backend, id: str, references: Sequence[str]) -> None:
    """Take some images out of an inbox. The keeper then deletes their bytes."""
    change(backend, id, lambda current: without_images(current, references))


def without_images(current: OpenInbox, references: Sequence[str]) -> tuple[Inbox, Edit]:
    """Return the change that takes some images out."""
    removed = {find_image(current.contents, one).sha256 for one in references}
    holders = {one.place[0] for one in current.contents.images.values() if one.place and one.sha256 not in removed}
    return replace(current.inbox, holders=tuple(sorted(holders))), Edit(removed=tuple(sorted(removed)))


def _matches(current: OpenInbox, wanted: ImageFilter) -> NDArray[np.bool_]:
    suggestions, heap = current.suggestions, current.suggestions.heap
    fits = heap.has_features.copy() if wanted.like or wanted.words else np.ones(len(heap.images), np.bool_)
    if wanted.status:
        is_skipped = np.array([bool(one.label and one.label.is_skipped) for one in heap.images], np.bool_)
        answered = suggestions.is_answered
        fits &= {"unlabelled": ~answered, "labelled": answered & ~is_skipped, "skipped": is_skipped}[wanted.status]
    if wanted.label:
        name = require_class(current.inbox, wanted.label, "label")
        fits &= np.array([bool(one.label and name in one.label.classes) for one in heap.images], np.bool_)
    if part := (wanted.name_contains or "").casefold():
        fits &= np.array([part in one.name.casefold() for one in heap.images], np.bool_)
    if wanted.fits_no_class is not None:
        fits &= suggestions.fits_no_class == wanted.fits_no_class
    if reason := wanted.captured:
        fits &= np.array([bool(one.captured and one.captured.is_for(reason)) for one in heap.images], np.bool_)
    if wanted.suggested:
        fits &= suggestions.suggests(require_class(current.inbox, wanted.suggested, "suggested"))
    if wanted.group:
        fits &= heap.groups == wanted.group
    return fits


def _rank(current: OpenInbox, wanted: ImageFilter) -> Matrix | None:
    heap, words = current.suggestions.heap, current.contents.words
    if wanted.like and wanted.words:
        raise Invalid("invalid_request", "words: Give either words or like, and not both.", field="words")
    if wanted.like:
        at = heap.positions[find_image(current.contents, wanted.like, "like").sha256]
        return np.asarray(heap.features @ heap.features[at])
    if wanted.words:
        require_words(current.inbox)
        if (phrase := phrase_for(wanted.words)) not in words:
            mend = f"POST them to /v1/inboxes/{current.inbox.id}/words, and wait for that job."
            raise Conflict("words_not_read", f"No worker has read the words {wanted.words!r} yet. {mend}")
        if not heap.has_features.any():
            return None
        direction = np.frombuffer(words[phrase], np.float16).astype(np.float32)
        return np.asarray(heap.lengths * (heap.features @ direction) + heap.mean @ direction)
    if wanted.group and (members := heap.groups == wanted.group).any():
        return np.asarray(heap.features @ heap.features[members].mean(0))
    return current.suggestions.probability if wanted.suggested else None


def require_words(inbox: Inbox) -> None:
    """Raise `Invalid` unless the inbox's network reads words."""
    if not inbox.reads_words:
        message = f"words: This inbox's network, {inbox.model}, cannot read words. Search with `like` instead."
        raise Invalid("invalid_request", message, field="words")
