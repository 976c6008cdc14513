"""Create, read, change and delete a project's tags."""

from dataclasses import replace
from typing import Any

from traindock_core.entities import AdapterRecord

from ..api.context import backend
from . import inputs, records
from .errors import Refusal
from .records import Image, Project, Tag
from .serving import operation

_TAGS = "/training/projects/<project_id>/tags"
_MOST_TAGS = 1000  # Azure's limit is 500
_UNTAGGED_AT_ONCE = 200


class _Update(inputs.Body):
    name: str | None = None
    description: str | None = None
    type: str | None = None


@operation("GET", _TAGS)
def get_tags(project_id: str) -> list[dict[str, Any]]:
    """List the tags of a project, or those that an iteration was trained with."""
    project = records.get_project(project_id)
    if id := inputs.text("iterationId"):
        iteration = records.get_iteration(project, id)
        return [_show(tag, iteration.image_counts[tag.id]) for tag in iteration.tags.values()]
    return [_show(tag, _count(project, tag)) for tag in project.tags.values()]


@operation("GET", f"{_TAGS}/<tag_id>")
def get_tag(project_id: str, tag_id: str) -> dict[str, Any]:
    """Get a tag."""
    if not (found := next((tag for tag in get_tags(project_id) if tag["id"] == inputs.guid(tag_id)), None)):
        raise Refusal("NotFoundTag", f"There is no tag {tag_id}.")
    return found


@operation("POST", _TAGS)
def create_tag(project_id: str) -> dict[str, Any]:
    """Create a tag. `tagId` is Traindock's own addition, with which a move keeps the id."""
    blank = Tag(id=inputs.optional_guid("tagId") or records.new_guid(), name="")
    update = _Update(inputs.text("name") or "", inputs.text("description"), inputs.text("type"))

    def add(project: Project, _: object) -> Project:
        if blank.id in project.tags:
            raise Refusal("BadRequestTagNameNotUnique", f"There is a tag {blank.id} already.")
        if len(project.tags) >= _MOST_TAGS:
            raise Refusal("BadRequestExceedTagPerProjectLimit", f"A project may have up to {_MOST_TAGS:,} tags.")
        return _with_tag(project, blank, update)

    return _show(records.change(records.get_project(project_id), add).tags[blank.id], 0)


@operation("PATCH", f"{_TAGS}/<tag_id>")
def update_tag(project_id: str, tag_id: str) -> dict[str, Any]:
    """Change a tag. Iterations that have been trained keep its old name."""
    update = inputs.read_json(_Update)
    project = records.change(
        records.get_project(project_id), lambda one, _: _with_tag(one, records.get_tag(one, tag_id), update)
    )
    return _show(tag := records.get_tag(project, tag_id), _count(project, tag))


@operation("DELETE", f"{_TAGS}/<tag_id>")
def delete_tag(project_id: str, tag_id: str) -> None:
    """Take a tag off its images, some at a time, and then delete it. The images stay."""
    project = records.get_project(project_id)
    id = records.get_tag(project, tag_id).id

    def untag_some(project: Project, written: list[Any]) -> Project:
        found = backend().records.slice(
            AdapterRecord, project.images(f"tag:{id}"), 0, _UNTAGGED_AT_ONCE, newest_first=False
        )
        written += (replace(image, tags=_without(image.tags, id)) for image in map(Image.of, found))
        return project if found else replace(project, tags=_without(project.tags, id))

    while id in project.tags:
        project = records.change(project, untag_some)


def _with_tag(project: Project, old: Tag, update: _Update) -> Project:
    kind = inputs.choice("type", update.type, ("Regular", "Negative"), "BadRequestTagType") or old.type
    description = old.description if update.description is None else update.description
    tag = Tag(
        id=old.id, name=(old.name if update.name is None else update.name).strip(), description=description, type=kind
    )
    others = _without(project.tags, tag.id).values()
    if not 0 < len(tag.name) <= 128 or len(tag.name.splitlines()) > 1:
        raise Refusal("BadRequestTagName", "A tag needs a name of up to 128 characters, on one line.")
    if len(description) > 1000:
        raise Refusal("BadRequestTagDescription", "A description may have up to 1,000 characters.")
    if any(one.name.lower() == tag.name.lower() for one in others):
        raise Refusal("BadRequestTagNameNotUnique", f"The project has a tag named {tag.name!r} already.")
    if kind == "Negative" and old.type != kind:
        if any(one.type == kind for one in others):
            raise Refusal("BadRequestMultipleNegativeTag", "A project may have only one negative tag.")
        if shared := next(
            (one for one in records.scan(Image, project.images(f"tag:{tag.id}")) if len(one.tags) > 1), None
        ):
            message = f"The image {shared.id} has other tags beside {tag.name!r}, so that cannot be negative."
            raise Refusal("BadRequestNegativeAndRegularTagOnSameImage", message)
    return replace(project, tags=project.tags | {tag.id: tag})


def _without(by_id: dict[str, Any], id: str) -> dict[str, Any]:
    return {key: value for key, value in by_id.items() if key != id}


def _count(project: Project, tag: Tag) -> int:
    return records.count(project.images(f"tag:{tag.id}"))


def _show(tag: Tag, image_count: int) -> dict[str, Any]:
    return {**vars(tag), "imageCount": image_count}
