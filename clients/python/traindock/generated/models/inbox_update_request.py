from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.inbox_update_request_task import (
    InboxUpdateRequestTask,
    check_inbox_update_request_task,
)
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.inbox_update_request_descriptions import InboxUpdateRequestDescriptions
    from ..models.inbox_update_request_rename_classes import (
        InboxUpdateRequestRenameClasses,
    )


T = TypeVar("T", bound="InboxUpdateRequest")


@_attrs_define(repr=False)
class InboxUpdateRequest(Showable):
    """
    Attributes:
        classes (list[str] | Unset): The classes' names. With them, there are suggestions before any label.
        descriptions (InboxUpdateRequestDescriptions | Unset): What some classes look like, by their names, such as `a
            dented can` for NG3.
        fixed_classes (bool | Unset): Whether a label must be one of `classes`. By default, if the inbox is made with
            any.
        task (InboxUpdateRequestTask | Unset): By default the dataset's, or else classification until an image gets two
            labels.
        detector (None | str | Unset): The model that suggests boxes. By default the newest that trained on its dataset.
        multi_label (bool | Unset): Another way to give `task`: whether an image may have several labels, or none.
        name (str | Unset): The inbox's name, for people. A dataset that it starts gets it too.
        rename_classes (InboxUpdateRequestRenameClasses | Unset): New names by old ones, applied first. Equal names
            merge classes.
    """

    classes: list[str] | Unset = UNSET
    descriptions: InboxUpdateRequestDescriptions | Unset = UNSET
    fixed_classes: bool | Unset = UNSET
    task: InboxUpdateRequestTask | Unset = UNSET
    detector: None | str | Unset = UNSET
    multi_label: bool | Unset = UNSET
    name: str | Unset = UNSET
    rename_classes: InboxUpdateRequestRenameClasses | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        classes: list[str] | Unset = UNSET
        if not isinstance(self.classes, Unset):
            classes = self.classes

        descriptions: dict[str, Any] | Unset = UNSET
        if not isinstance(self.descriptions, Unset):
            descriptions = self.descriptions.to_dict()

        fixed_classes = self.fixed_classes

        task: str | Unset = UNSET
        if not isinstance(self.task, Unset):
            task = self.task

        detector: None | str | Unset
        if isinstance(self.detector, Unset):
            detector = UNSET
        else:
            detector = self.detector

        multi_label = self.multi_label

        name = self.name

        rename_classes: dict[str, Any] | Unset = UNSET
        if not isinstance(self.rename_classes, Unset):
            rename_classes = self.rename_classes.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if classes is not UNSET:
            field_dict["classes"] = classes
        if descriptions is not UNSET:
            field_dict["descriptions"] = descriptions
        if fixed_classes is not UNSET:
            field_dict["fixed_classes"] = fixed_classes
        if task is not UNSET:
            field_dict["task"] = task
        if detector is not UNSET:
            field_dict["detector"] = detector
        if multi_label is not UNSET:
            field_dict["multi_label"] = multi_label
        if name is not UNSET:
            field_dict["name"] = name
        if rename_classes is not UNSET:
            field_dict["rename_classes"] = rename_classes

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.inbox_update_request_descriptions import (
            InboxUpdateRequestDescriptions,  # noqa: PLC0415
        )
        from ..models.inbox_update_request_rename_classes import (
            InboxUpdateRequestRenameClasses,  # noqa: PLC0415
        )

        d = dict(src_dict)
        classes = cast(list[str], d.pop("classes", UNSET))

        _descriptions = d.pop("descriptions", UNSET)
        descriptions: InboxUpdateRequestDescriptions | Unset
        if isinstance(_descriptions, Unset):
            descriptions = UNSET
        else:
            descriptions = InboxUpdateRequestDescriptions.from_dict(_descriptions)

        fixed_classes = d.pop("fixed_classes", UNSET)

        _task = d.pop("task", UNSET)
        task: InboxUpdateRequestTask | Unset
        if isinstance(_task, Unset):
            task = UNSET
        else:
            task = check_inbox_update_request_task(_task)

        def _parse_detector(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        detector = _parse_detector(d.pop("detector", UNSET))

        multi_label = d.pop("multi_label", UNSET)

        name = d.pop("name", UNSET)

        _rename_classes = d.pop("rename_classes", UNSET)
        rename_classes: InboxUpdateRequestRenameClasses | Unset
        if isinstance(_rename_classes, Unset):
            rename_classes = UNSET
        else:
            rename_classes = InboxUpdateRequestRenameClasses.from_dict(_rename_classes)

        inbox_update_request = cls(
            classes=classes,
            descriptions=descriptions,
            fixed_classes=fixed_classes,
            task=task,
            detector=detector,
            multi_label=multi_label,
            name=name,
            rename_classes=rename_classes,
        )

        return inbox_update_request
