"""Turn a project's tagged images into a dataset: its first version, or the next of its line."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import msgspec

from traindock_core.class_names import ClassNames, normalize_name
from traindock_core.entities import Change, Dataset, StoredFile, now
from traindock_core.entities.inboxes import Committed, Edit
from traindock_core.errors import Conflict
from traindock_core.store.inbox_contents import InboxImage

from ..api.context import backend
from ..inboxes.lending import copy_back
from ..inboxes.opening import OpenInbox
from ..operations import datasets, images, versions
from . import project_inbox, records
from .errors import Refusal
from .project_inbox import classes_of
from .records import Changes, Project, Tag, id_of_file

_FEWEST_IMAGES = 5  # of each tag, as in Azure


@dataclass(frozen=True)
class TrainingSet:
    """The images to train on, each with the names of its classes."""

    images: list[tuple[InboxImage, list[str]]]
    tags: dict[str, Tag]  # by its class's normalized name
    image_counts: dict[str, int]  # by the tag's id
    multi_label: bool

    def fingerprint(self, *options: object) -> str:
        """Return a checksum of the images, their tags and some training options."""
        listed = [(one.name, one.sha256, own) for one, own in self.images]  # wherever their bytes are
        encoded = msgspec.json.encode([listed, self.tags, self.multi_label, options], order="sorted")
        return hashlib.sha256(encoded).hexdigest()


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
        labelled = [replace(one) for one in current.contents.images.values() if classes_of(one)]
    found = ((one, sorted(chosen.intersection(project.tag_ids(classes_of(one))))) for one in labelled)
    tagged = [(image, ids) for image, ids in found if ids]
    counts, multi_label = Counter(id for _, ids in tagged for id in ids), project.classification_type == "Multilabel"
    code = f"BadRequestMulti{'Label' if multi_label else 'Class'}ClassificationTrainingValidationFailed"
    if len(counts) < 2:
        raise Refusal(code, f"Training needs images of at least 2 tags, and the project has images of {len(counts)}.")
    if few := [f"{project.tags[id].name!r} has {count}" for id, count in counts.items() if count < _FEWEST_IMAGES]:
        raise Refusal(code, f"Each tag needs at least {_FEWEST_IMAGES} images, or none: {', '.join(few[:10])}.")
    if not multi_label and (several := [id_of_file(image.name) for image, ids in tagged if len(ids) > 1]):
        message = f"In a multiclass project an image has one tag. These have more: {', '.join(several[:10])}."
        raise Refusal(code, f"{message} Untag them, or make the project multilabel.")
    if mixed := [id_of_file(image.name) for image, ids in tagged if len({project.tags[id].type for id in ids}) > 1]:
        message = f"These images have both the negative tag and another: {', '.join(mixed[:10])}. Untag them."
        raise Refusal("BadRequestNegativeAndRegularTagOnSameImage", message)
    names = _class_names([tag for tag in project.tags.values() if tag.id in counts])
    return TrainingSet(
        [(image, sorted(names[id] for id in ids)) for image, ids in tagged],
        {normalize_name(name): project.tags[id] for id, name in names.items()},
        dict(counts),
        multi_label,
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
        return datasets.assemble(backend(), project.name, labelled, multi_label=wanted.multi_label)
    held = {name: sorted(map(normalize_name, one.labels)) for name, one in before.items()}
    change = Change(
        files=_own_files(project, [one for one, _ in wanted.images if one.name not in held]),
        labels={one.name: own for one, own in wanted.images if held.get(one.name) != sorted(map(normalize_name, own))},
        remove=tuple(sorted(held.keys() - {one.name for one, _ in wanted.images})),
        options={"multi_label": wanted.multi_label},
    )
    if not (change.labels or change.remove) and wanted.multi_label == parent.contents.multi_label:
        return parent
    # The project's images are what counts, whatever version someone has made through Traindock's own API.
    return versions.create(backend(), parent.id, project.name, None, change, None, branch=True)


def lend(current: OpenInbox, wanted: TrainingSet, dataset: Dataset) -> Changes:
    """Yield the change after which the keeper deletes the inbox's files of these images, once the dataset has them."""
    given = ((one, Committed(classes_of(one), "person")) for one, _ in wanted.images)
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


def _starved_classes(labelled: Iterable[tuple[Sequence[str], str]]) -> set[str]:
    """Return the classes with fewer images to train on than to validate on, given each image's labels and split."""
    counts = Counter((normalize_name(label), split) for labels, split in labelled for label in labels)
    return {name for name, _ in counts if counts[name, "train"] < counts[name, "validation"]}


def _class_names(tags: Sequence[Tag]) -> dict[str, str]:
    """Return each tag's class: its name, with a part of its id if ingest could take it for another's."""
    alike = Counter(["", *(normalize_name(tag.name) for tag in tags)])
    return {tag.id: _possible_names(tag)[alike[normalize_name(tag.name)] > 1] for tag in tags}


def _possible_names(tag: Tag) -> tuple[str, str]:
    name = "".join(filter(str.isprintable, " ".join(tag.name.split()))).strip()
    return name, f"{name} ({tag.id[:8]})".strip()
