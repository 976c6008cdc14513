"""Images that await labels, with a suggestion for each."""

import builtins
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .datasets import Dataset, Datasets
from .drawn_boxes import Box, plain_boxes
from .errors import Conflict, UploadInterrupted
from .generated import models
from .generated.api.inboxes import (
    delete_inbox,
    delete_inbox_images,
    get_inbox,
    get_next_inbox_images,
    list_inbox_groups,
    list_inbox_images,
    list_inboxes,
)
from .generated.models import Inbox, InboxGroup, InboxImage
from .generated.types import UNSET
from .jobs import Job, Jobs
from .listings import Listing, Records
from .prechecks import precheck
from .retrying import TRANSIENT
from .sources import Source
from .transport import Transport, parsing, record_url
from .uploads import send_in_parts

_LONGEST_QUERY = 4000  # bytes, half of what the service and most proxies take

_url = partial(record_url, "inboxes")


class Inboxes:
    """The calls on inboxes. An image is given by its name or its id, unless a call says otherwise."""

    def __init__(self, transport: Transport, jobs: Jobs, datasets: Datasets) -> None:
        self._transport = transport
        self._jobs = jobs
        self._datasets = datasets

    def create(self, name: str, *, classes: Sequence[str] | None = None, **options: Any) -> Inbox:
        """Make an empty inbox. `options` are the other fields of `POST /v1/inboxes`, such as `dataset`."""
        return self._transport.create(Inbox.from_dict, "/v1/inboxes", name=name, classes=classes, **options)

    def get(self, id: str) -> Inbox:
        """Return an inbox. Its `progress` has the counts by class, the suggestions' accuracy and advice."""
        return self._transport.call(get_inbox.sync, id)

    def list(self, *, search: str | None = None) -> Iterator[Inbox]:
        """Return the inboxes, newest first, without their `progress`."""
        return self._transport.paged(list_inboxes.sync, search=search)

    def update(self, id: str, **changes: Any) -> Inbox:
        """Change an inbox's `name`, `classes`, `descriptions`, `fixed_classes` or `task`, or `rename_classes`.

        `detector` names the model that suggests boxes, and None goes back to the default one.
        """
        body = {name: value for name, value in changes.items() if value is not None or name == "detector"}
        with parsing():
            return Inbox.from_dict(self._transport.patch(_url(id, "").removesuffix("/"), json=body).json())

    def delete(self, id: str) -> None:
        """Delete an inbox with its images and labels. Its dataset stays whole."""
        self._transport.call(delete_inbox.sync, id)

    def add(
        self,
        id: str,
        source: str | os.PathLike[str],
        *,
        progress: bool = False,
        resume: str | None = None,
        **options: Any,
    ) -> Job:
        """Add a folder, an archive, an s3:// address or an upload. The job ends when all have their suggestions.

        Given a dataset's id, add the images that it left unused, which are all of them if it failed.
        """
        if isinstance(options.get("exclude"), builtins.list | tuple):
            options["exclude"] = ",".join(options["exclude"])
        post, path = partial(self._jobs._post, _url(id, "images"), **options), Path(source).expanduser()
        if isinstance(source, str) and source.startswith(("s3://", "upload_", "ds_")) and not path.exists():
            return post(source=source)
        files = Source(path)
        post = partial(post, source_name=options.get("source_name", files.name))
        precheck(lambda source: post(source=source, idempotency_key=None))
        upload = send_in_parts(self._transport, files, resume, progress)
        try:
            return post(source=upload)
        except TRANSIENT as error:
            raise UploadInterrupted(upload, error) from error

    def images(
        self,
        id: str,
        *,
        status: str | None = None,
        label: str | None = None,
        name_contains: str | None = None,
        fits_no_class: bool | None = None,
        suggested: str | None = None,
        group: int | None = None,
        like: str | None = None,
        words: str | None = None,
        captured: str | None = None,
        timeout: float | None = None,
        progress: bool = False,
    ) -> Iterator[InboxImage]:
        """Return images by name. `suggested`, `group`, `like` and `words` put the best match first instead.

        `captured` is a reason for which an endpoint kept a photo, or `any`.
        A worker must read new `words` first. This waits for that, for up to `timeout` seconds.
        """
        pages = partial(
            self._transport.paged,
            list_inbox_images.sync,
            id,
            cursor="name",
            status=status,
            label=label,
            name_contains=name_contains,
            fits_no_class=fits_no_class,
            suggested=suggested,
            group=group,
            like=like,
            words=words,
            captured=captured,
        )

        def fetch() -> Iterator[InboxImage]:
            try:
                yield from pages()
            except Conflict as error:
                if error.code != "words_not_read":
                    raise
                self._jobs._post(_url(id, "words"), words=words).wait(timeout, progress)
                yield from pages()

        return Listing(fetch)

    def groups(self, id: str) -> builtins.list[InboxGroup]:
        """Return the groups of similar images, the largest first, each with some examples."""
        listing: models.InboxGroupList = self._transport.call(list_inbox_groups.sync, id)
        return Records(listing.data)

    def next(
        self,
        id: str,
        count: int | None = None,
        *,
        labeller: str | None = None,
        suggested: str | None = None,
        random: bool = False,
    ) -> builtins.list[InboxImage]:
        """Return the images that are most worth a person's label. No other caller gets them for a while.

        `labeller` is any text that is the caller's own. The images that it got before and left are given back.
        """
        wanted = {"count": count, "labeller": labeller, "suggested": suggested, "random": random or UNSET}
        listing: models.InboxImageList = self._transport.call(get_next_inbox_images.sync, id, **wanted)
        return Records(listing.data)

    def label(
        self,
        id: str,
        labels: Mapping[str, str | Sequence[str] | None] | None = None,
        *,
        boxes: Mapping[str, Iterable[Box] | None] | None = None,
        skip: Iterable[str] = (),
    ) -> Inbox:
        """Record a person's labels, all or none. None takes an answer back, and `skip` has images of no class.

        For detection, `boxes` has all of each image's boxes, in place of `labels`.
        """
        drawn = {name: None if own is None else plain_boxes(own) for name, own in (boxes or {}).items()}
        answers = {"labels": {**(labels or {})}, "boxes": drawn or None, "skip": _each(skip)}
        return self._transport.create(Inbox.from_dict, _url(id, "labels"), None, **answers)

    def suggest(self, id: str, *, detector: str | None = None) -> Job:
        """Have the inbox's detector suggest boxes for the unlabelled images that it has not seen."""
        return self._jobs._post(_url(id, "suggestions"), detector=detector)

    def thumbnail(self, id: str, image_id: str, *, size: int = 256) -> bytes:
        """Return an upright JPEG of the image with this id, with at most `size` pixels on its longer side."""
        url = _url(id, f"images/{quote(image_id, safe='')}/thumbnail")
        return self._transport.get(url, params={"size": size}).content

    def original(self, id: str, image_id: str) -> bytes:
        """Return the file of the image with this id, as it was added."""
        return self._transport.get(_url(id, f"images/{quote(image_id, safe='')}/file")).content

    def delete_images(self, id: str, images: Iterable[str]) -> None:
        """Delete some images and their bytes. Many take several requests, so an error may leave some deleted."""
        for some in _in_queries(_each(images)):
            self._transport.call(delete_inbox_images.sync, id, name=some)

    def commit(self, id: str, *, accept_suggestions: bool = False, **options: Any) -> Dataset:
        """Make a dataset of the labels, or a version of the inbox's dataset. Return it while it is still ingesting.

        `accept_suggestions` adds the unlabelled images for training, down to any `min_probability`.
        """
        options["accept_suggestions"] = accept_suggestions
        return self._datasets._bound(self._transport.create(models.Dataset.from_dict, _url(id, "commit"), **options))


def _each(images: Iterable[str]) -> list[str]:
    return [images] if isinstance(images, str) else list(dict.fromkeys(images))


def _in_queries(names: list[str]) -> Iterator[list[str]]:
    """Yield the names in runs that each fit a URL."""
    run, length = list[str](), 0
    for name in names:
        own = len("&name=" + quote(name, safe=""))
        if run and length + own > _LONGEST_QUERY:
            yield run
            run, length = [], 0
        run.append(name)
        length += own
    if run:
        yield run
