"""Turn a project's tagged images into a dataset: its first version, or the next of its line."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from traindock_core.class_names import ClassNames, normalize_name
from traindock_core.entities import Change, Dataset, StoredFile, now
from traindock_core.entities.boxes import LabelledBox
from traindock_core.entities.inboxes import Committed, Edit
from traindock_core.errors import Conflict
from traindock_core.store.box_table import rounded
from traindock_core.store.inbox_contents import InboxImage, rename_boxes
from traindock_core.wording import some_of

from ..api.context import backend
from ..inboxes.lending import copy_back
from ..inboxes.opening import OpenInbox
from ..operations import datasets, images, versions
from . import project_inbox, records
from .errors import Refusal
from .project_inbox import boxes_of, is_empty
from .records import Changes, Project, Tag, id_of_file

_FEWEST_IMAGES, _FEWEST_WITH_REGIONS = 5, 15  # of each tag, as in Azure

_Tagged = list[tuple[InboxImage, list[str]]]


@dataclass(frozen=True)
class TrainingSet:
    """The images to train on, each with the names of its classes."""

    images: _Tagged
    tags: dict[str, Tag]  # by its class's normalized name
    image_counts: dict[str, int]  # by the tag's id
    multi_label: bool
    boxes: dict[str, tuple[LabelledBox, ...]] = field(default_factory=dict)  # of a detection project, by image name

    def fingerprint(self, *options: object) -> str:
        """Return a checksum of the images, their tags and boxes, and some training options."""
        listed = [(one.name, one.sha256, own) for one, own in self.images]  # wherever their bytes are
        parts = [listed, self.tags, self.multi_label, options, *filter(None, [self.boxes])]
        return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()


def tags_by_class(classes: Iterable[str], tags: Iterable[Tag]) -> dict[str, Tag]:
    """Return the tag of each class that has one."""
    by_name = {name: tag for tag in tags for name in _possible_names(tag)}
    names = ClassNames(by_name)
    return {name: by_name[found] for name in classes if (found := names.find(name))}


def collect(project: Project, selected: Sequence[str]) -> TrainingSet:
    """Return the project's images with the selected tags, or with any. Refuse a set that cannot be trained on."""
    every_tag = set(project.tags)  # which reads them all at once, so that a deletion cannot take one away below
    chosen = {records.get_tag(project, id).id for id in selected} or every_tag
    with project_inbox.opened(project) as current:
        if set(current.inbox.classes) != set(map(project.class_of, project.tags.values())):
            raise Conflict("tags_changed", "The project's tags have just changed. Try again.")
        labelled = [replace(one) for one in current.contents.images.values() if one.label]
    found = ((one, sorted(chosen.intersection(project.tag_ids(one.label.classes)))) for one in labelled if one.label)
    if project.has_boxes:
        return _to_detect(project, [(image, ids) for image, ids in found if ids or is_empty(image.label)])
    return _to_classify(project, [(image, ids) for image, ids in found if ids])


def _to_classify(project: Project, tagged: _Tagged) -> TrainingSet:
    counts, multi_label = Counter(id for _, ids in tagged for id in ids), project.classification_type == "Multilabel"
    code = f"BadRequestMulti{'Label' if multi_label else 'Class'}ClassificationTrainingValidationFailed"
    if len(counts) < 2:
        raise Refusal(code, f"Training needs images of at least 2 tags, and the project has images of {len(counts)}.")
    _require_enough(project, counts, _FEWEST_IMAGES, code)
    if not multi_label and (several := [id_of_file(image.name) for image, ids in tagged if len(ids) > 1]):
        message = f"In a multiclass project an image has one tag. These have more: {some_of(several, 10)}."
        raise Refusal(code, f"{message} Untag them, or make the project multilabel.")
    if mixed := [id_of_file(image.name) for image, ids in tagged if len({project.tags[id].type for id in ids}) > 1]:
        message = f"These images have both the negative tag and another: {some_of(mixed, 10)}. Untag them."
        raise Refusal("BadRequestNegativeAndRegularTagOnSameImage", message)
    return _under_names(project, tagged, counts, _class_names(project, counts))


def _to_detect(project: Project, tagged: _Tagged) -> TrainingSet:
    """An image with no tag is a negative. The negative tag is one of the iteration's tags, but no class."""
    counts, code = Counter(id for _, ids in tagged for id in ids), "BadRequestDetectionTrainingValidationFailed"
    if (negative := project.negative_tag) and negative.id in counts:
        wrong = [id_of_file(image.name) for image, ids in tagged if negative.id in ids]
        message = f"These images have a region with the negative tag: {some_of(wrong, 10)}. Delete those regions."
        raise Refusal("BadRequestDetectionTrainingNotAllowNegativeTag", message)
    if not counts:
        raise Refusal(code, f"Training needs at least {_FEWEST_WITH_REGIONS} images with regions, and there are none.")
    _require_enough(project, counts, _FEWEST_WITH_REGIONS, code)
    if negative and (negatives := sum(not ids for _, ids in tagged)):
        counts[negative.id] = negatives
    names = _class_names(project, counts)
    renamed = {project.class_of(project.tags[id]): name for id, name in names.items()}
    boxes = {
        image.name: rename_boxes((box for box in boxes_of(image.label) if box.label in renamed), renamed)
        for image, _ in tagged
    }
    return replace(_under_names(project, tagged, counts, names), boxes=boxes)


def _require_enough(project: Project, counts: Mapping[str, int], fewest: int, code: str) -> None:
    if few := [f"{project.tags[id].name!r} has {count}" for id, count in counts.items() if count < fewest]:
        raise Refusal(code, f"Each tag needs at least {fewest} images, or none: {some_of(few, 10)}.")


def _under_names(project: Project, tagged: _Tagged, counts: Mapping[str, int], names: dict[str, str]) -> TrainingSet:
    return TrainingSet(
        [(image, sorted(names[id] for id in ids)) for image, ids in tagged],
        {normalize_name(name): project.tags[id] for id, name in names.items()},
        dict(counts),
        project.classification_type == "Multilabel",
    )


def as_dataset(project: Project, wanted: TrainingSet) -> Dataset:
    """Return a dataset with exactly these images. It may still be ingesting.

    Images keep their splits from before, unless that leaves a tag too little to train on. A new line then begins.
    """
    earlier = backend().records.find_all(Dataset, project.datasets[::-1])
    parent = next((one for one in earlier if one.status == "ready"), None)
    before = {one.name: one for one in images.scan(backend(), parent)} if parent else {}
    starved_before = _starved_classes((one.labels, one.split) for one in before.values())
    starved = _starved_classes(
        (own, before[one.name].split if one.name in before else "train") for one, own in wanted.images
    )
    if not parent or starved - starved_before:
        files = _own_files(project, [one for one, _ in wanted.images])
        labelled = list(zip(files, (own for _, own in wanted.images), strict=True))
        return datasets.assemble(backend(), project.name, labelled, multi_label=wanted.multi_label, boxes=wanted.boxes)
    held = {name: _meaning(one.labels, one.boxes) for name, one in before.items()}
    changed = {
        one.name: own for one, own in wanted.images if held.get(one.name) != _meaning(own, wanted.boxes.get(one.name))
    }
    change = Change(
        files=_own_files(project, [one for one, _ in wanted.images if one.name not in held]),
        labels={} if project.has_boxes else {**changed},
        boxes={name: boxes for name, boxes in wanted.boxes.items() if name in changed},
        remove=tuple(sorted(held.keys() - {one.name for one, _ in wanted.images})),
        options={"multi_label": wanted.multi_label},
    )
    if not (changed or change.remove) and wanted.multi_label == parent.contents.multi_label:
        return parent
    # The project's images are what counts, whatever version someone has made through Traindock's own API.
    return versions.create(backend(), parent.id, project.name, None, change, None, branch=True)


def lend(current: OpenInbox, wanted: TrainingSet, dataset: Dataset) -> Changes:
    """Yield the change after which the keeper deletes the inbox's files of these images, once the dataset has them."""
    given = ((one, Committed(one.label.classes, "person", one.label.boxes)) for one, _ in wanted.images if one.label)
    offered = {one.sha256: label for one, label in given if label != one.committed}
    inbox = replace(current.inbox, committing=dataset.id, committing_since=now())
    return project_inbox.edited(inbox, Edit(offered=offered))


def _own_files(project: Project, wanted: Sequence[InboxImage]) -> tuple[StoredFile, ...]:
    """Return some images' files. An ingest reads no other dataset, so those that are lent to one are copied back."""
    if lent := [one for one in wanted if one.place]:
        copy_back(backend().unscoped, project.inbox, lent)
    with project_inbox.opened(project) as current:
        latest = (current.contents.images.get(one.sha256) for one in wanted)
        files = tuple(one.file for one in latest if one and one.key)
    if [file.name for file in files] != [one.name for one in wanted]:
        raise Conflict("images_changed", "The project's images have just changed. Try again.")
    return files


def _meaning(labels: Iterable[str], boxes: Iterable[LabelledBox] | None) -> object:
    """Return what an image's labels and boxes say, whatever their order and their spelling."""
    places = ((normalize_name(one.label), rounded(one.box), one.crowd, one.difficult) for one in boxes or ())
    return sorted(map(normalize_name, labels)), sorted(places)


def _starved_classes(labelled: Iterable[tuple[Sequence[str], str]]) -> set[str]:
    """Return the classes with fewer images to train on than to validate on, given each image's labels and split."""
    counts = Counter((normalize_name(label), split) for labels, split in labelled for label in labels)
    return {name for name, _ in counts if counts[name, "train"] < counts[name, "validation"]}


def _class_names(project: Project, ids: Container[str]) -> dict[str, str]:
    """Return the class of each of some tags: its name, with a part of its id if ingest could take it for another's."""
    tags = [tag for tag in project.tags.values() if tag.id in ids]
    alike = Counter(["", *(normalize_name(tag.name) for tag in tags)])
    return {tag.id: _possible_names(tag)[alike[normalize_name(tag.name)] > 1] for tag in tags}


def _possible_names(tag: Tag) -> tuple[str, str]:
    name = "".join(filter(str.isprintable, " ".join(tag.name.split()))).strip()
    return name, f"{name} ({tag.id[:8]})".strip()
