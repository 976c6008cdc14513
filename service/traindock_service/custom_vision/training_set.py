"""Turn a project's tagged images into a dataset: its first version, or the next of its line."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec

from traindock_core.class_names import ClassNames, normalize_name
from traindock_core.entities import Change, Dataset, StoredFile

from ..api.context import backend
from ..operations import datasets, images, versions
from . import records
from .errors import Refusal
from .records import Image, Project, Tag

_FEWEST_IMAGES = 5  # of each tag, as in Azure


@dataclass(frozen=True)
class TrainingSet:
    """The images to train on, each with the names of its classes."""

    images: list[tuple[StoredFile, list[str]]]
    tags: dict[str, Tag]  # by its class's normalized name
    image_counts: dict[str, int]  # by the tag's id
    multi_label: bool

    def fingerprint(self, *options: object) -> str:
        """Return a checksum of the images, their tags and some training options."""
        return hashlib.sha256(msgspec.json.encode([self, options], order="sorted")).hexdigest()


def tags_by_class(classes: Iterable[str], tags: Iterable[Tag]) -> dict[str, Tag]:
    """Return the tag of each class that has one."""
    by_name = {name: tag for tag in tags for name in _possible_names(tag)}
    names = ClassNames(by_name)
    return {name: by_name[found] for name in classes if (found := names.find(name))}


def collect(project: Project, selected: Sequence[str]) -> TrainingSet:
    """Return the project's images with the selected tags, or with any. Refuse a set that cannot be trained on."""
    every_tag = set(project.tags)  # which reads them all at once, so that a deletion cannot take one away below
    chosen = {records.get_tag(project, id).id for id in selected} or every_tag
    tagged = [(one, sorted(chosen & one.tags.keys())) for one in records.scan(Image, project.images("tagged"))]
    tagged = [(image, ids) for image, ids in tagged if ids]
    counts, multi_label = Counter(id for _, ids in tagged for id in ids), project.classification_type == "Multilabel"
    code = f"BadRequestMulti{'Label' if multi_label else 'Class'}ClassificationTrainingValidationFailed"
    if len(counts) < 2:
        raise Refusal(code, f"Training needs images of at least 2 tags, and the project has images of {len(counts)}.")
    if few := [f"{project.tags[id].name!r} has {count}" for id, count in counts.items() if count < _FEWEST_IMAGES]:
        raise Refusal(code, f"Each tag needs at least {_FEWEST_IMAGES} images, or none: {', '.join(few[:10])}.")
    if not multi_label and (several := [image.id for image, ids in tagged if len(ids) > 1]):
        message = f"In a multiclass project an image has one tag. These have more: {', '.join(several[:10])}."
        raise Refusal(code, f"{message} Untag them, or make the project multilabel.")
    names = _class_names([tag for tag in project.tags.values() if tag.id in counts])
    return TrainingSet(
        [(image.file, sorted(names[id] for id in ids)) for image, ids in tagged],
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
        (own, before[file.name].split if file.name in before else "train") for file, own in wanted.images
    )
    if not parent or starved - starved_before:
        return datasets.assemble(backend(), project.name, wanted.images, multi_label=wanted.multi_label)
    held = {name: sorted(map(normalize_name, one.labels)) for name, one in before.items()}
    change = Change(
        files=tuple(file for file, _ in wanted.images if file.name not in held),
        labels={
            file.name: own for file, own in wanted.images if held.get(file.name) != sorted(map(normalize_name, own))
        },
        remove=tuple(sorted(held.keys() - {file.name for file, _ in wanted.images})),
        options={"multi_label": wanted.multi_label},
    )
    if not (change.labels or change.remove) and wanted.multi_label == parent.contents.multi_label:
        return parent
    # The project's images are what counts, whatever version someone has made through Traindock's own API.
    return versions.create(backend(), parent.id, project.name, None, change, None, branch=True)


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
