from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.version_request_known_images import (
    VersionRequestKnownImages,
    check_version_request_known_images,
)
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.reading_request import ReadingRequest
    from ..models.version_request_boxes import VersionRequestBoxes
    from ..models.version_request_labels import VersionRequestLabels
    from ..models.version_request_rename_classes import VersionRequestRenameClasses


T = TypeVar("T", bound="VersionRequest")


@_attrs_define(repr=False)
class VersionRequest(Showable):
    """
    Attributes:
        add (str | Unset): The id of an upload with images to add, in any layout that a dataset may have.
        add_to (Any | Unset): The class of every image in `add`, whatever its folder, or a list of labels.
        labels (VersionRequestLabels | Unset): Images' new labels, by their names: one, or a list.
        labels_table (str | Unset): More of them, as a CSV or .xlsx table of file,label in base64.
        boxes (VersionRequestBoxes | Unset): With the task detection: all of each image's boxes, by its name. [] is no
            object.
        remove (list[str] | Unset): The names of images to leave out.
        rename_classes (VersionRequestRenameClasses | Unset): New names by old ones. Equal names merge classes.
        name (str | Unset): The new version's name. By default, its parent's.
        options (ReadingRequest | Unset):
        known_images (VersionRequestKnownImages | Unset): What `add` does to images that the dataset has, or has
            removed. follow, the default, takes only what has changed in the folder since it was last given. keep takes
            nothing, and overwrite everything.
        latest (bool | Unset): If this version has a later one, apply the change to the latest version.
        branch (bool | Unset): If this version has a later one, start from this one all the same, without the later
            changes.
    """

    add: str | Unset = UNSET
    add_to: Any | Unset = UNSET
    labels: VersionRequestLabels | Unset = UNSET
    labels_table: str | Unset = UNSET
    boxes: VersionRequestBoxes | Unset = UNSET
    remove: list[str] | Unset = UNSET
    rename_classes: VersionRequestRenameClasses | Unset = UNSET
    name: str | Unset = UNSET
    options: ReadingRequest | Unset = UNSET
    known_images: VersionRequestKnownImages | Unset = UNSET
    latest: bool | Unset = UNSET
    branch: bool | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        add = self.add

        add_to = self.add_to

        labels: dict[str, Any] | Unset = UNSET
        if not isinstance(self.labels, Unset):
            labels = self.labels.to_dict()

        labels_table = self.labels_table

        boxes: dict[str, Any] | Unset = UNSET
        if not isinstance(self.boxes, Unset):
            boxes = self.boxes.to_dict()

        remove: list[str] | Unset = UNSET
        if not isinstance(self.remove, Unset):
            remove = self.remove

        rename_classes: dict[str, Any] | Unset = UNSET
        if not isinstance(self.rename_classes, Unset):
            rename_classes = self.rename_classes.to_dict()

        name = self.name

        options: dict[str, Any] | Unset = UNSET
        if not isinstance(self.options, Unset):
            options = self.options.to_dict()

        known_images: str | Unset = UNSET
        if not isinstance(self.known_images, Unset):
            known_images = self.known_images

        latest = self.latest

        branch = self.branch

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if add is not UNSET:
            field_dict["add"] = add
        if add_to is not UNSET:
            field_dict["add_to"] = add_to
        if labels is not UNSET:
            field_dict["labels"] = labels
        if labels_table is not UNSET:
            field_dict["labels_table"] = labels_table
        if boxes is not UNSET:
            field_dict["boxes"] = boxes
        if remove is not UNSET:
            field_dict["remove"] = remove
        if rename_classes is not UNSET:
            field_dict["rename_classes"] = rename_classes
        if name is not UNSET:
            field_dict["name"] = name
        if options is not UNSET:
            field_dict["options"] = options
        if known_images is not UNSET:
            field_dict["known_images"] = known_images
        if latest is not UNSET:
            field_dict["latest"] = latest
        if branch is not UNSET:
            field_dict["branch"] = branch

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.reading_request import ReadingRequest  # noqa: PLC0415
        from ..models.version_request_boxes import VersionRequestBoxes  # noqa: PLC0415
        from ..models.version_request_labels import VersionRequestLabels  # noqa: PLC0415
        from ..models.version_request_rename_classes import VersionRequestRenameClasses  # noqa: PLC0415

        d = dict(src_dict)
        add = d.pop("add", UNSET)

        add_to = d.pop("add_to", UNSET)

        _labels = d.pop("labels", UNSET)
        labels: VersionRequestLabels | Unset
        if isinstance(_labels, Unset):
            labels = UNSET
        else:
            labels = VersionRequestLabels.from_dict(_labels)

        labels_table = d.pop("labels_table", UNSET)

        _boxes = d.pop("boxes", UNSET)
        boxes: VersionRequestBoxes | Unset
        if isinstance(_boxes, Unset):
            boxes = UNSET
        else:
            boxes = VersionRequestBoxes.from_dict(_boxes)

        remove = cast(list[str], d.pop("remove", UNSET))

        _rename_classes = d.pop("rename_classes", UNSET)
        rename_classes: VersionRequestRenameClasses | Unset
        if isinstance(_rename_classes, Unset):
            rename_classes = UNSET
        else:
            rename_classes = VersionRequestRenameClasses.from_dict(_rename_classes)

        name = d.pop("name", UNSET)

        _options = d.pop("options", UNSET)
        options: ReadingRequest | Unset
        if isinstance(_options, Unset):
            options = UNSET
        else:
            options = ReadingRequest.from_dict(_options)

        _known_images = d.pop("known_images", UNSET)
        known_images: VersionRequestKnownImages | Unset
        if isinstance(_known_images, Unset):
            known_images = UNSET
        else:
            known_images = check_version_request_known_images(_known_images)

        latest = d.pop("latest", UNSET)

        branch = d.pop("branch", UNSET)

        version_request = cls(
            add=add,
            add_to=add_to,
            labels=labels,
            labels_table=labels_table,
            boxes=boxes,
            remove=remove,
            rename_classes=rename_classes,
            name=name,
            options=options,
            known_images=known_images,
            latest=latest,
            branch=branch,
        )

        return version_request
