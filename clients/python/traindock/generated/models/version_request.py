from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.reading_request import ReadingRequest
    from ..models.version_request_labels import VersionRequestLabels
    from ..models.version_request_rename_classes import VersionRequestRenameClasses


T = TypeVar("T", bound="VersionRequest")


@_attrs_define
class VersionRequest:
    """
    Attributes:
        add (str | Unset): The id of an upload with images to add, in any layout that a dataset may have.
        labels (VersionRequestLabels | Unset): Images' new labels, by their names: one, or a list.
        labels_table (str | Unset): More of them, as a CSV file of file,label in base64.
        remove (list[str] | Unset): The names of images to leave out.
        rename_classes (VersionRequestRenameClasses | Unset): New names by old ones. Equal names merge classes.
        name (str | Unset): The new version's name. By default, its parent's.
        options (ReadingRequest | Unset):
    """

    add: str | Unset = UNSET
    labels: VersionRequestLabels | Unset = UNSET
    labels_table: str | Unset = UNSET
    remove: list[str] | Unset = UNSET
    rename_classes: VersionRequestRenameClasses | Unset = UNSET
    name: str | Unset = UNSET
    options: ReadingRequest | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        add = self.add

        labels: dict[str, Any] | Unset = UNSET
        if not isinstance(self.labels, Unset):
            labels = self.labels.to_dict()

        labels_table = self.labels_table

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

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if add is not UNSET:
            field_dict["add"] = add
        if labels is not UNSET:
            field_dict["labels"] = labels
        if labels_table is not UNSET:
            field_dict["labels_table"] = labels_table
        if remove is not UNSET:
            field_dict["remove"] = remove
        if rename_classes is not UNSET:
            field_dict["rename_classes"] = rename_classes
        if name is not UNSET:
            field_dict["name"] = name
        if options is not UNSET:
            field_dict["options"] = options

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.reading_request import ReadingRequest  # noqa: PLC0415
        from ..models.version_request_labels import VersionRequestLabels  # noqa: PLC0415
        from ..models.version_request_rename_classes import VersionRequestRenameClasses  # noqa: PLC0415

        d = dict(src_dict)
        add = d.pop("add", UNSET)

        _labels = d.pop("labels", UNSET)
        labels: VersionRequestLabels | Unset
        if isinstance(_labels, Unset):
            labels = UNSET
        else:
            labels = VersionRequestLabels.from_dict(_labels)

        labels_table = d.pop("labels_table", UNSET)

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

        version_request = cls(
            add=add,
            labels=labels,
            labels_table=labels_table,
            remove=remove,
            rename_classes=rename_classes,
            name=name,
            options=options,
        )

        return version_request
