"""List and count the images of a project as it is now, or as an iteration was trained on them."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from traindock_core.entities import AdapterRecord, Dataset

from ..api.context import backend
from ..operations import images
from ..operations.images import DatasetImage
from . import inputs, records
from .errors import Refusal, not_supported
from .links import image_link
from .records import Image, Iteration, Project, Tag
from .serving import operation
from .training_set import tags_by_class

IMAGES = "/training/projects/<project>/images"
_FORMS = {"originalImageUri": "original", "resizedImageUri": "resized", "thumbnailUri": "thumbnail"}

Trained = tuple[DatasetImage, list[Tag]]


@operation("GET", IMAGES, f"{IMAGES}/<any(tagged, untagged):status>")
def get_images(project: Project, status: str | None = None) -> list[dict[str, Any]]:
    """List a page of images, by default the newest first. With `tagIds`, those that have any of these tags."""
    skip, take, newest_first = read_page()
    if id := inputs.text("iterationId"):
        iteration = records.get_iteration(project, id)
        found = [] if _status(status) == "untagged" else trained_images(iteration)
        return [
            show_trained(project, iteration, *one) for one in found[:: -1 if newest_first else 1][skip : skip + take]
        ]
    if len(indexes := _indexes(project, status)) == 1:
        page = backend().records.slice(AdapterRecord, indexes[0], skip, take, newest_first=newest_first)
    else:
        page = backend().records.find_all(
            AdapterRecord, sorted(_union(indexes), reverse=newest_first)[skip : skip + take]
        )
    return [show_image(project, Image.of(record)) for record in page]


@operation("GET", f"{IMAGES}/count", f"{IMAGES}/<any(tagged, untagged):status>/count")
def get_image_count(project: Project, status: str | None = None) -> int:
    """Count the images that `get_images` would list."""
    if id := inputs.text("iterationId"):
        iteration = records.get_iteration(project, id)
        return 0 if _status(status) == "untagged" else len(trained_images(iteration))
    return records.count(indexes[0]) if len(indexes := _indexes(project, status)) == 1 else len(_union(indexes))


@operation("GET", f"{IMAGES}/id")
def get_images_by_ids(project: Project) -> list[dict[str, Any]]:
    """List those of some images that exist."""
    ids = inputs.guids("imageIds")
    if id := inputs.text("iterationId"):
        iteration = records.get_iteration(project, id)
        return [
            show_trained(project, iteration, *one)
            for one in trained_images(iteration)
            if id_of_file(one[0].name) in ids
        ]
    return [show_image(project, image) for id in ids if (image := records.find(Image, project.images(id)))]


def read_page() -> tuple[int, int, bool]:
    """Return the query's `skip` and `take`, and whether the newest come first."""
    skip = inputs.typed("skip", Annotated[int, msgspec.Meta(ge=0, le=2**31)], 0)
    take = inputs.typed("take", Annotated[int, msgspec.Meta(ge=0, le=256)], 50)
    return skip, take, inputs.choice("orderBy", inputs.text("orderBy"), ("Newest", "Oldest")) != "Oldest"


def trained_images(iteration: Iteration) -> list[Trained]:
    """Return the images of an iteration's dataset that have any of the query's `tagIds`, each with its tags."""
    dataset, wanted = backend().records.find(Dataset, iteration.dataset), set(inputs.guids("tagIds"))
    if not dataset or dataset.status != "ready":
        state = "is not ready" if dataset else "has been deleted"
        raise Refusal("NotFoundImage", f"The dataset of {iteration.name}, {iteration.dataset}, {state}.")
    tags = tags_by_class(dataset.contents.classes, iteration.tags.values())
    found = ((one, [tags[label] for label in one.labels]) for one in images.scan(backend(), dataset))
    return [(image, own) for image, own in found if not wanted or wanted & {tag.id for tag in own}]


def id_of_file(name: str) -> str:
    """Return the id of the image that has this name in a dataset."""
    return name.partition(".")[0]


def show_image(project: Project, image: Image) -> dict[str, Any]:
    """Return an image as the API shows it."""
    tags = [
        {"tagId": id, "tagName": project.tags[id].name, "created": at}
        for id, at in image.tags.items()
        if id in project.tags
    ]
    return {
        "id": image.id,
        "created": image.record.created_at,
        "width": image.width,
        "height": image.height,
        **{name: image_link(project, image.record.id, form) for name, form in _FORMS.items()},
        "tags": tags or None,
        "metadata": image.metadata,
    }


def show_trained(project: Project, iteration: Iteration, image: DatasetImage, tags: Sequence[Tag]) -> dict[str, Any]:
    """Return an image of an iteration. If the project no longer has it, its size and its date are left out."""
    id, place = id_of_file(image.name), f"{iteration.dataset}.{image.number}"
    kept = records.find(Image, project.images(id))
    return (show_image(project, kept) if kept else {"id": id}) | {
        **{name: image_link(project, place, form) for name, form in _FORMS.items()},
        "tags": [{"tagId": tag.id, "tagName": tag.name, "created": iteration.record.created_at} for tag in tags],
    }


def _status(in_path: str | None) -> str:
    if inputs.text("$filter"):
        raise not_supported("filters on metadata", "List the images, and filter them by their `metadata`.")
    asked = inputs.choice("taggingStatus", inputs.text("taggingStatus"), ("All", "Tagged", "Untagged"))
    return in_path or (asked or "All").lower()


def _indexes(project: Project, in_path: str | None) -> list[str]:
    """Return the indexes whose images together are those that the query asks for."""
    status, tag_ids = _status(in_path), [records.get_tag(project, id).id for id in inputs.guids("tagIds")]
    if not tag_ids:
        return [project.images(status)]
    return [] if status == "untagged" else [project.images(f"tag:{id}") for id in tag_ids]


def _union(indexes: Sequence[str]) -> set[str]:
    return {id for index in indexes for id in backend().records.ids(AdapterRecord, index)}
