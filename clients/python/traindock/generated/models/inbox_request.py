from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.inbox_request_model import InboxRequestModel, check_inbox_request_model
from ..models.inbox_request_task import InboxRequestTask, check_inbox_request_task
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.inbox_request_descriptions import InboxRequestDescriptions


T = TypeVar("T", bound="InboxRequest")


@_attrs_define(repr=False)
class InboxRequest(Showable):
    """
    Attributes:
        name (str): The inbox's name, for people. A dataset that it starts gets it too.
        classes (list[str] | Unset): The classes' names. With them, there are suggestions before any label.
        descriptions (InboxRequestDescriptions | Unset): What some classes look like, by their names, such as `a dented
            can` for NG3.
        fixed_classes (bool | Unset): Whether a label must be one of `classes`. By default, if the inbox is made with
            any.
        task (InboxRequestTask | Unset): By default the dataset's, or else classification until an image gets two
            labels.
        detector (None | str | Unset): The model that suggests boxes. By default the newest that trained on its dataset.
        multi_label (bool | Unset): Another way to give `task`: whether an image may have several labels, or none.
        dataset (str | Unset): The id of a dataset that it belongs to. Its classes and its labels then teach the
            suggestions.
        model (InboxRequestModel | Unset): The network. dinov2_small is faster, cannot read words, and is detection's
            default.
    """

    name: str
    classes: list[str] | Unset = UNSET
    descriptions: InboxRequestDescriptions | Unset = UNSET
    fixed_classes: bool | Unset = UNSET
    task: InboxRequestTask | Unset = UNSET
    detector: None | str | Unset = UNSET
    multi_label: bool | Unset = UNSET
    dataset: str | Unset = UNSET
    model: InboxRequestModel | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        name = self.name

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

        dataset = self.dataset

        model: str | Unset = UNSET
        if not isinstance(self.model, Unset):
            model = self.model

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
            }
        )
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
        if dataset is not UNSET:
            field_dict["dataset"] = dataset
        if model is not UNSET:
            field_dict["model"] = model

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.inbox_request_descriptions import InboxRequestDescriptions  # noqa: PLC0415

        d = dict(src_dict)
        name = d.pop("name")

        classes = cast(list[str], d.pop("classes", UNSET))

        _descriptions = d.pop("descriptions", UNSET)
        descriptions: InboxRequestDescriptions | Unset
        if isinstance(_descriptions, Unset):
            descriptions = UNSET
        else:
            descriptions = InboxRequestDescriptions.from_dict(_descriptions)

        fixed_classes = d.pop("fixed_classes", UNSET)

        _task = d.pop("task", UNSET)
        task: InboxRequestTask | Unset
        if isinstance(_task, Unset):
            task = UNSET
        else:
            task = check_inbox_request_task(_task)

        def _parse_detector(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        detector = _parse_detector(d.pop("detector", UNSET))

        multi_label = d.pop("multi_label", UNSET)

        dataset = d.pop("dataset", UNSET)

        _model = d.pop("model", UNSET)
        model: InboxRequestModel | Unset
        if isinstance(_model, Unset):
            model = UNSET
        else:
            model = check_inbox_request_model(_model)

        inbox_request = cls(
            name=name,
            classes=classes,
            descriptions=descriptions,
            fixed_classes=fixed_classes,
            task=task,
            detector=detector,
            multi_label=multi_label,
            dataset=dataset,
            model=model,
        )

        return inbox_request
