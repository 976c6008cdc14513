from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.inbox_descriptions import InboxDescriptions
    from ..models.inbox_progress import InboxProgress


T = TypeVar("T", bound="Inbox")


@_attrs_define(repr=False)
class Inbox(Showable):
    """
    Attributes:
        id (str):
        created_at (datetime.datetime):
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
        name (str):
        classes (list[str]):
        descriptions (InboxDescriptions): What some classes look like, in words.
        fixed_classes (bool): Whether a label must be one of `classes`. If not, it makes a class.
        task (str):
        model (str): The frozen network that looks at the images.
        detector (None | str): The model that is named to suggest boxes.
        dataset (None | str): The version that it was made for, or that its last commit made.
        committing (None | str): The dataset that a commit is making.
        owned (bool): Whether it belongs to a Custom Vision project, and so takes only labels here.
        has_boxes (bool): Whether an answer is an image's `boxes`, and not its labels.
        images (int):
        labelled (int): By people.
        skipped (int):
        uncommitted (int): People's labels that the next commit will give to the dataset.
        jobs (list[str]): The unfinished jobs that add images or read words.
        progress (InboxProgress | None): Null in a list.
    """

    id: str
    created_at: datetime.datetime
    created_by: None | str
    name: str
    classes: list[str]
    descriptions: InboxDescriptions
    fixed_classes: bool
    task: str
    model: str
    detector: None | str
    dataset: None | str
    committing: None | str
    owned: bool
    has_boxes: bool
    images: int
    labelled: int
    skipped: int
    uncommitted: int
    jobs: list[str]
    progress: InboxProgress | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.inbox_progress import InboxProgress  # noqa: PLC0415

        id = self.id

        created_at = self.created_at.isoformat()

        created_by: None | str
        created_by = self.created_by

        name = self.name

        classes = self.classes

        descriptions = self.descriptions.to_dict()

        fixed_classes = self.fixed_classes

        task = self.task

        model = self.model

        detector: None | str
        detector = self.detector

        dataset: None | str
        dataset = self.dataset

        committing: None | str
        committing = self.committing

        owned = self.owned

        has_boxes = self.has_boxes

        images = self.images

        labelled = self.labelled

        skipped = self.skipped

        uncommitted = self.uncommitted

        jobs = self.jobs

        progress: dict[str, Any] | None
        if isinstance(self.progress, InboxProgress):
            progress = self.progress.to_dict()
        else:
            progress = self.progress

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "created_at": created_at,
                "created_by": created_by,
                "name": name,
                "classes": classes,
                "descriptions": descriptions,
                "fixed_classes": fixed_classes,
                "task": task,
                "model": model,
                "detector": detector,
                "dataset": dataset,
                "committing": committing,
                "owned": owned,
                "has_boxes": has_boxes,
                "images": images,
                "labelled": labelled,
                "skipped": skipped,
                "uncommitted": uncommitted,
                "jobs": jobs,
                "progress": progress,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.inbox_descriptions import InboxDescriptions  # noqa: PLC0415
        from ..models.inbox_progress import InboxProgress  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        name = d.pop("name")

        classes = cast(list[str], d.pop("classes"))

        descriptions = InboxDescriptions.from_dict(d.pop("descriptions"))

        fixed_classes = d.pop("fixed_classes")

        task = d.pop("task")

        model = d.pop("model")

        def _parse_detector(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        detector = _parse_detector(d.pop("detector"))

        def _parse_dataset(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        dataset = _parse_dataset(d.pop("dataset"))

        def _parse_committing(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        committing = _parse_committing(d.pop("committing"))

        owned = d.pop("owned")

        has_boxes = d.pop("has_boxes")

        images = d.pop("images")

        labelled = d.pop("labelled")

        skipped = d.pop("skipped")

        uncommitted = d.pop("uncommitted")

        jobs = cast(list[str], d.pop("jobs"))

        def _parse_progress(data: object) -> InboxProgress | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                progress_type_0 = InboxProgress.from_dict(data)

                return progress_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(InboxProgress | None, data)

        progress = _parse_progress(d.pop("progress"))

        inbox = cls(
            id=id,
            created_at=created_at,
            created_by=created_by,
            name=name,
            classes=classes,
            descriptions=descriptions,
            fixed_classes=fixed_classes,
            task=task,
            model=model,
            detector=detector,
            dataset=dataset,
            committing=committing,
            owned=owned,
            has_boxes=has_boxes,
            images=images,
            labelled=labelled,
            skipped=skipped,
            uncommitted=uncommitted,
            jobs=jobs,
            progress=progress,
        )

        return inbox
