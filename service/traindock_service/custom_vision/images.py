"""Add, tag and delete a project's images. Each request takes time by its own size, and not by the project's."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgspec
from flask import Response, request

from traindock_core.entities import AdapterRecord, Dataset, StoredFile, now
from traindock_core.errors import NotFound
from traindock_core.images import TooManyPixels, Undecodable
from traindock_core.settings import Settings
from traindock_core.store.ids import new_id

from ..api.context import backend
from ..operations import datasets, images
from . import inputs, records
from .domains import NO_DETECTION
from .errors import Refusal
from .fetching import fetch, require_listed
from .image_lists import IMAGES, id_of_file, show_image
from .records import Changes, Image, Project
from .serving import as_json, operation

_SUFFIXES = {"JPEG": "jpg", "MPO": "jpg", "JPEG2000": "jp2"}
_MOST_TAGS = 100  # on one image
_MOST_METADATA = {"pairs": 50, "key": 128, "value": 256}


class _Entry(inputs.Body):
    name: str | None = None
    contents: bytes = b""
    url: str = ""
    tag_ids: list[str] = msgspec.field(default_factory=list)
    regions: list[Any] = msgspec.field(default_factory=list)
    # These two are Traindock's own additions, with which a move keeps each image's.
    id: str | None = None
    metadata: dict[str, str] | None = None


class _Batch(inputs.Body):
    images: list[_Entry] = msgspec.field(default_factory=list)
    tag_ids: list[str] = msgspec.field(default_factory=list)
    metadata: dict[str, str] | None = None


class _Tagging(inputs.Body):
    image_id: str
    tag_id: str


class _Taggings(inputs.Body):
    tags: list[_Tagging] = msgspec.field(default_factory=list)


@dataclass(frozen=True)
class _Arrival:
    """This is an image whose bytes have been read, before the project has taken it."""

    content: bytes
    file: StoredFile
    record_id: str
    format: str
    width: int
    height: int


@operation("POST", IMAGES)
def create_images_from_data(project: Project) -> Response:
    """Add the body's image, or each image of a multipart form."""
    entries = [_Entry(name=name, contents=content) for name, content in inputs.read_files()]
    return _add(project, _Batch(entries, inputs.guids("tagIds", _MOST_TAGS)))


@operation("POST", f"{IMAGES}/files")
def create_images_from_files(project: Project) -> Response:
    """Add a batch of images that are given in base64."""
    batch = inputs.read_json(_Batch, has_images=True)
    for entry in batch.images:
        entry.url = ""
    return _add(project, batch)


@operation("POST", f"{IMAGES}/urls")
def create_images_from_urls(project: Project) -> Response:
    """Add a batch of images by their URLs. One that is not on a listed host refuses the batch, to say why."""
    batch = inputs.read_json(_Batch)
    for entry in batch.images:
        require_listed(entry.url, backend().settings)
    return _add(project, batch)


@operation("POST", f"{IMAGES}/tags")
def create_image_tags(project: Project) -> dict[str, list[dict[str, str]]]:
    """Give images further tags. If an image or a tag is unknown, nothing is changed."""
    wanted, summary = inputs.limited("tags", inputs.read_json(_Taggings).tags, 256), dict[str, list[dict[str, str]]]()

    def tag(project: Project) -> Changes:
        summary.update(created=[], duplicated=[], exceeded=[])
        changed: dict[str, Image] = {}
        for one in wanted:
            tag_id, image_id = records.get_tag(project, one.tag_id).id, inputs.guid(one.image_id)
            image = changed.get(image_id) or _get_image(project, image_id)
            fault = _fault_of_tags(project, [*image.tags, tag_id])
            if fault == "ErrorNegativeAndRegularTagOnSameImage":
                message = f"The image {image_id} cannot have both a negative tag and another."
                raise Refusal("BadRequestNegativeAndRegularTagOnSameImage", message)
            outcome = "duplicated" if tag_id in image.tags else "exceeded" if fault else "created"
            summary[outcome].append({"imageId": image_id, "tagId": tag_id})
            if outcome == "created":
                changed[image_id] = replace(image, tags=image.tags | {tag_id: now()})
        yield from changed.values()

    records.change(project, tag)
    return summary


@operation("DELETE", f"{IMAGES}/tags")
def delete_image_tags(project: Project) -> None:
    """Take some tags off some images."""
    image_ids, tag_ids = inputs.guids("imageIds"), inputs.guids("tagIds")
    if not image_ids or not tag_ids:
        raise Refusal("BadRequestRequiredParamIsNull", "Give both imageIds and tagIds.")

    def untag(project: Project) -> Changes:
        going = {records.get_tag(project, id).id for id in tag_ids}
        for image in (_get_image(project, id) for id in image_ids):
            if going & image.tags.keys():
                yield replace(image, tags={id: at for id, at in image.tags.items() if id not in going})

    records.change(project, untag)


@operation("POST", f"{IMAGES}/metadata")
def update_image_metadata(project: Project) -> Response:
    """Replace the metadata of some images."""
    ids, metadata, statuses = inputs.guids("imageIds"), _checked(inputs.read_metadata()), dict[str, str]()

    def update(project: Project) -> Changes:
        for id in ids:
            image = records.find(Image, project.images(id))
            statuses[id] = "OK" if image else "ErrorImageNotFound"
            if image:
                yield replace(image, metadata=metadata)

    records.change(project, update)
    return _summary([{"imageId": id, "status": one, "metadata": metadata} for id, one in statuses.items()])


@operation("DELETE", IMAGES)
def delete_images(project: Project) -> Response | None:
    """Delete some images or all. With `allIterations`, the dataset versions that hold any of them are deleted too."""
    ids = inputs.guids("imageIds")
    is_all, everywhere = inputs.typed("allImages", bool, False), inputs.typed("allIterations", bool, False)
    if is_all == bool(ids):
        raise Refusal("BadRequestRequiredParamIsNull", "Give either imageIds or allImages=true.")
    for dataset in backend().records.find_all(Dataset, project.datasets[::-1]) if everywhere else ():
        held = (id_of_file(one.name) for one in images.scan(backend(), dataset))
        if is_all or dataset.status != "ready" or not set(ids).isdisjoint(held):
            datasets.delete(backend(), dataset.id)
    doomed = [image.record.id for id in ids if (image := records.find(Image, project.images(id)))]
    if is_all:
        workspace = records.new_record(project.record.id)

        def empty(current: Project) -> Changes:
            doomed[:] = [current.workspace]
            yield workspace
            yield replace(current, workspace=workspace.id)

        records.change(project, empty)
    for id in doomed:
        with suppress(NotFound):
            backend().records.delete(AdapterRecord, id)
    return Response(status=202) if is_all or everywhere else None


def _add(project: Project, batch: _Batch) -> Response:
    if not inputs.limited("images", batch.images, inputs.MOST_IMAGES):
        raise Refusal("BadRequestImageBatch", "The batch has no images.")
    if any(entry.regions for entry in batch.images):
        raise Refusal("BadRequestImageRegions", f"{NO_DETECTION} Leave the regions out.")
    for entry in batch.images:
        entry.tag_ids = list(dict.fromkeys(map(inputs.guid, [*batch.tag_ids, *entry.tag_ids])))
        entry.metadata = _checked(entry.metadata or batch.metadata)
        entry.id = inputs.guid(entry.id) if entry.id else records.new_guid()
    storage, results = backend().storage, list[tuple[str, Image | None]]()
    with ThreadPoolExecutor(4) as pool:
        ids = sorted(new_id(AdapterRecord.id_prefix) for _ in batch.images)  # so that they list in the order given
        arrivals = list(pool.map(partial(_receive, backend().settings), batch.images, ids))
        # A file is stored before its record. One whose bytes the project has already is not stored again.
        stored = [
            one for one in arrivals if not isinstance(one, str) and not records.count(project.images(one.file.sha256))
        ]
        list(pool.map(lambda one: storage.write(one.file.key, one.content), stored))

    def take(current: Project) -> Changes:
        changed: dict[str, Image] = {}  # by checksum
        results[:] = [_take(current, *pair, changed) for pair in zip(batch.images, arrivals, strict=True)]
        needed = {image.record.id for image in changed.values()} - {one.record_id for one in stored}
        for one in arrivals:
            if not isinstance(one, str) and one.record_id in needed:  # its twin has just been deleted
                storage.write(one.file.key, one.content)
                stored.append(one)
        yield from changed.values()

    project = records.change(project, take)
    kept = {image.record.id for _, image in results if image}
    for one in (one for one in stored if one.record_id not in kept):
        storage.delete(AdapterRecord.prefix(one.record_id))
    return _summary(
        [
            {"sourceUrl": entry.url or entry.name, "status": status, "image": image and show_image(project, image)}
            for entry, (status, image) in zip(batch.images, results, strict=True)
        ]
    )


def _receive(settings: Settings, entry: _Entry, record_id: str) -> _Arrival | str:
    """Return an entry's image, or the status that says why it has none."""
    try:
        content = fetch(entry.url, settings) if entry.url else entry.contents
        if len(content) > settings.max_image_mb * 1e6:
            return "ErrorImageSize"
        format, width, height = images.inspect(content)
    except Refusal as error:
        return "ErrorImageSize" if error.code == "BadRequestImageSizeBytes" else "ErrorSource"
    except Undecodable as error:
        return "ErrorImageDimensions" if isinstance(error, TooManyPixels) else "ErrorImageFormat"
    file = StoredFile(
        name=f"{entry.id}.{_SUFFIXES.get(format, format.lower())}",
        key=AdapterRecord.file_key(record_id),
        size=len(content),
        sha256=hashlib.sha256(content).hexdigest(),
    )
    return _Arrival(content, file, record_id, format, width, height)


def _take(
    project: Project, entry: _Entry, arrival: _Arrival | str, changed: dict[str, Image]
) -> tuple[str, Image | None]:
    """Return an entry's status and image. An image that is there already gains the entry's tags."""
    if isinstance(arrival, str):
        return arrival, None
    sha256, id = arrival.file.sha256, str(entry.id)
    twin = changed.get(sha256) or records.find(Image, project.images(sha256))
    if fault := _fault_of_tags(project, [*(twin.tags if twin else ()), *entry.tag_ids]):
        return fault, None
    if not twin and (records.count(project.images(id)) or any(one.id == id for one in changed.values())):
        return "ErrorUnknown", None  # another image has the id that was asked for
    old = twin or Image(
        record=records.new_record(project.workspace, id=arrival.record_id, file=arrival.file),
        id=id,
        format=arrival.format,
        width=arrival.width,
        height=arrival.height,
    )
    new = replace(old, tags=dict.fromkeys(entry.tag_ids, now()) | old.tags, metadata=entry.metadata or old.metadata)
    if new != twin:
        changed[sha256] = new
    return "OKDuplicate" if twin else "OK", new


def _fault_of_tags(project: Project, ids: Sequence[str]) -> str | None:
    """Return the status that says why an image cannot have these tags, or None."""
    if not all(id in project.tags for id in ids):
        return "ErrorInvalidTag"
    if len({project.tags[id].type for id in ids}) > 1:
        return "ErrorNegativeAndRegularTagOnSameImage"
    return "ErrorTagLimitExceed" if len(set(ids)) > _MOST_TAGS else None


def _get_image(project: Project, id: str) -> Image:
    if not (image := records.find(Image, project.images(id))):
        raise Refusal("NotFoundImage", f"The project {project.name!r} has no image {id}.")
    return image


def _checked(metadata: dict[str, str] | None) -> dict[str, str] | None:
    most = _MOST_METADATA
    if metadata and (len(metadata) > most["pairs"] or max(map(len, metadata)) > most["key"]):
        message = f"Metadata may have up to {most['pairs']} keys, of up to {most['key']} characters."
        raise Refusal("BadRequestImageMetadataKey", message)
    if metadata and max(map(len, metadata.values())) > most["value"]:
        raise Refusal("BadRequestImageMetadataValue", f"A value of metadata may have up to {most['value']} characters.")
    return metadata


def _summary(results: list[dict[str, Any]]) -> Response:
    """Return the outcome of a batch. As in Azure, a duplicate makes it less than successful."""
    is_successful = all(one["status"] == "OK" for one in results)
    # The last version's clients take 207. Every version's take 200, and read each image's status.
    has_errors = any(one["status"].startswith("Error") for one in results) and "/v3.4" in request.path.lower()
    return as_json({"isBatchSuccessful": is_successful, "images": results}, 207 if has_errors else 200)
