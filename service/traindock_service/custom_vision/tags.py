"""Create, read, change and delete a project's tags."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from traindock_core.entities import AdapterRecord
from traindock_core.errors import NotFound

from ..api.context import backend
from . import inputs, records
from .errors import Refusal
from .records import Changes, Image, Project, StoredTag, Tag
from .serving import operation

_TAGS = "/training/projects/<project>/tags"
_MOST_TAGS = 1000  # Azure's limit is 500
_UNTAGGED_AT_ONCE = 200


class _Update(inputs.Body):
    name: str | None = None
    description: str | None = None
    type: str | None = None


@operation("GET", _TAGS)
def get_tags(project: Project) -> list[dict[str, Any]]:
    """List the tags of a project, or those that an iteration was trained with."""
    if id := inputs.text("iterationId"):
        iteration = records.get_iteration(project, id)
        return [_show(tag, iteration.image_counts[tag.id]) for tag in iteration.tags.values()]
    return [_show(tag, _count(project, tag)) for tag in project.tags.values()]


@operation("GET", f"{_TAGS}/<tag_id>")
def get_tag(project: Project, tag_id: str) -> dict[str, Any]:
    """Get a tag."""
    if not inputs.text("iterationId"):
        return _show(tag := records.get_tag(project, tag_id), _count(project, tag))
    if not (found := next((one for one in get_tags(project) if one["id"] == inputs.guid(tag_id)), None)):
        raise Refusal("NotFoundTag", f"There is no tag {tag_id}.")
    return found


@operation("POST", _TAGS)
def create_tag(project: Project) -> dict[str, Any]:
    """Create a tag. `tagId` is Traindock's own addition, with which a move keeps the id."""
    blank = Tag(id=inputs.optional_guid("tagId") or records.new_guid(), name="")
    update = _Update(inputs.text("name") or "", inputs.text("description"), inputs.text("type"))

    def add(project: Project) -> Changes:
        if blank.id in project.tags:
            raise Refusal("BadRequestTagNameNotUnique", f"There is a tag {blank.id} already.")
        if len(project.tags) >= _MOST_TAGS:
            raise Refusal("BadRequestExceedTagPerProjectLimit", f"A project may have up to {_MOST_TAGS:,} tags.")
        tag = _updated(project, blank, update)
        yield StoredTag(record=records.new_record(project.record.id), id=tag.id, tag=tag)

    return _show(records.get_tag(records.change(project, add), blank.id), 0)


@operation("PATCH", f"{_TAGS}/<tag_id>")
def update_tag(project: Project, tag_id: str) -> dict[str, Any]:
    """Change a tag. Iterations that have been trained keep its old name."""
    update = inputs.read_json(_Update)

    def change(project: Project) -> Changes:
        tag = _updated(project, records.get_tag(project, tag_id), update)
        if (stored := project.tags.stored(f"tag:{tag.id}")) and stored.tag != tag:
            yield replace(stored, tag=tag)

    project = records.change(project, change)
    return _show(tag := records.get_tag(project, tag_id), _count(project, tag))


@operation("DELETE", f"{_TAGS}/<tag_id>")
def delete_tag(project: Project, tag_id: str) -> None:
    """Take a tag off its images, some at a time, and then delete it. The images stay."""
    id, emptied = records.get_tag(project, tag_id).id, list[StoredTag]()

    def untag_some(project: Project) -> Changes:
        found = backend().records.slice(
            AdapterRecord, project.images(f"tag:{id}"), 0, _UNTAGGED_AT_ONCE, newest_first=False
        )
        yield from (replace(image, tags=_without(image.tags, id)) for image in map(Image.of, found))
        stored = None if found else project.tags.stored(f"tag:{id}")
        emptied[:] = [replace(stored, deleted=True)] if stored else []
        yield from emptied

    while id in project.tags and not emptied:
        project = records.change(project, untag_some)
    for stored in emptied:
        with suppress(NotFound):
            backend().records.delete(AdapterRecord, stored.record.id)


def _updated(project: Project, old: Tag, update: _Update) -> Tag:
    kind = inputs.choice("type", update.type, ("Regular", "Negative"), "BadRequestTagType") or old.type
    description = old.description if update.description is None else update.description
    tag = Tag(
        id=old.id, name=(old.name if update.name is None else update.name).strip(), description=description, type=kind
    )
    if not 0 < len(tag.name) <= 128 or len(tag.name.splitlines()) > 1:
        raise Refusal("BadRequestTagName", "A tag needs a name of up to 128 characters, on one line.")
    if len(description) > 1000:
        raise Refusal("BadRequestTagDescription", "A description may have up to 1,000 characters.")
    if (namesake := project.tags.stored(f"tag_name:{tag.name.lower()}")) and namesake.id != tag.id:
        raise Refusal("BadRequestTagNameNotUnique", f"The project has a tag named {tag.name!r} already.")
    if kind == "Negative" and old.type != kind:
        if project.tags.stored(f"tag_type:{kind}"):
            raise Refusal("BadRequestMultipleNegativeTag", "A project may have only one negative tag.")
        if shared := next(
            (one for one in records.scan(Image, project.images(f"tag:{tag.id}")) if len(one.tags) > 1), None
        ):
            message = f"The image {shared.id} has other tags beside {tag.name!r}, so that cannot be negative."
            raise Refusal("BadRequestNegativeAndRegularTagOnSameImage", message)
    return tag


def _without(by_id: dict[str, Any], id: str) -> dict[str, Any]:
    return {key: value for key, value in by_id.items() if key != id}


def _count(project: Project, tag: Tag) -> int:
    return records.count(project.images(f"tag:{tag.id}"))


def _show(tag: Tag, image_count: int) -> dict[str, Any]:
    return {**vars(tag), "imageCount": image_count}
