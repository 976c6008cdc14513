from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.captured import Captured
    from ..models.labelled_box import LabelledBox
    from ..models.predicted_box import PredictedBox


T = TypeVar("T", bound="InboxImage")


@_attrs_define(repr=False)
class InboxImage(Showable):
    """
    Attributes:
        id (str): Its file's SHA-256.
        name (str): Its path in the source that it came from.
        label (None | str): A person's. Several have semicolons between them. Null until one is given.
        labels (list[str] | None):
        boxes (list[LabelledBox] | None): Of detection: a person's. Empty if it shows no object.
        skipped (bool): Whether a person said that it is of no class. No commit takes it.
        labelled_by (None | str): The key's name.
        suggested (None | str): As `label`. That of a labelled image comes from the other images' labels.
        suggested_labels (list[str] | None):
        suggested_boxes (list[PredictedBox] | None): Of detection, in place of `suggested`.
        suggested_by (None | str): Of those boxes: a model's id, or feedback, whose probabilities are 1.
        probability (float | None): An estimate, that the suggestion is right. Null if an endpoint or an app gave it. Of
            boxes, it is the detector's confidence.
        likeliest (list[str]): Up to three classes, the likeliest first.
        fits_no_class (bool): Whether it is unlike the images of every class.
        copy_of (None | str): The name of an image that shows the same picture.
        committed (bool): Whether a commit has given it to the dataset, with this label or another.
        captured (Captured | None): If an endpoint kept it: why, and what was said of it.
        reason (None | str): Of `next`: variety, unsure, fits_no_class, random or likeliest.
        similarity (float | None): Of a search. It only orders the images.
    """

    id: str
    name: str
    label: None | str
    labels: list[str] | None
    boxes: list[LabelledBox] | None
    skipped: bool
    labelled_by: None | str
    suggested: None | str
    suggested_labels: list[str] | None
    suggested_boxes: list[PredictedBox] | None
    suggested_by: None | str
    probability: float | None
    likeliest: list[str]
    fits_no_class: bool
    copy_of: None | str
    committed: bool
    captured: Captured | None
    reason: None | str
    similarity: float | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.captured import Captured  # noqa: PLC0415

        id = self.id

        name = self.name

        label: None | str
        label = self.label

        labels: list[str] | None
        if isinstance(self.labels, list):
            labels = self.labels

        else:
            labels = self.labels

        boxes: list[dict[str, Any]] | None
        if isinstance(self.boxes, list):
            boxes = []
            for boxes_type_0_item_data in self.boxes:
                boxes_type_0_item = boxes_type_0_item_data.to_dict()
                boxes.append(boxes_type_0_item)

        else:
            boxes = self.boxes

        skipped = self.skipped

        labelled_by: None | str
        labelled_by = self.labelled_by

        suggested: None | str
        suggested = self.suggested

        suggested_labels: list[str] | None
        if isinstance(self.suggested_labels, list):
            suggested_labels = self.suggested_labels

        else:
            suggested_labels = self.suggested_labels

        suggested_boxes: list[dict[str, Any]] | None
        if isinstance(self.suggested_boxes, list):
            suggested_boxes = []
            for suggested_boxes_type_0_item_data in self.suggested_boxes:
                suggested_boxes_type_0_item = suggested_boxes_type_0_item_data.to_dict()
                suggested_boxes.append(suggested_boxes_type_0_item)

        else:
            suggested_boxes = self.suggested_boxes

        suggested_by: None | str
        suggested_by = self.suggested_by

        probability: float | None
        probability = self.probability

        likeliest = self.likeliest

        fits_no_class = self.fits_no_class

        copy_of: None | str
        copy_of = self.copy_of

        committed = self.committed

        captured: dict[str, Any] | None
        if isinstance(self.captured, Captured):
            captured = self.captured.to_dict()
        else:
            captured = self.captured

        reason: None | str
        reason = self.reason

        similarity: float | None
        similarity = self.similarity

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "name": name,
                "label": label,
                "labels": labels,
                "boxes": boxes,
                "skipped": skipped,
                "labelled_by": labelled_by,
                "suggested": suggested,
                "suggested_labels": suggested_labels,
                "suggested_boxes": suggested_boxes,
                "suggested_by": suggested_by,
                "probability": probability,
                "likeliest": likeliest,
                "fits_no_class": fits_no_class,
                "copy_of": copy_of,
                "committed": committed,
                "captured": captured,
                "reason": reason,
                "similarity": similarity,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.captured import Captured  # noqa: PLC0415
        from ..models.labelled_box import LabelledBox  # noqa: PLC0415
        from ..models.predicted_box import PredictedBox  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        def _parse_label(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        label = _parse_label(d.pop("label"))

        def _parse_labels(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                labels_type_0 = cast(list[str], data)

                return labels_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None, data)

        labels = _parse_labels(d.pop("labels"))

        def _parse_boxes(data: object) -> list[LabelledBox] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                boxes_type_0 = []
                _boxes_type_0 = data
                for boxes_type_0_item_data in _boxes_type_0:
                    boxes_type_0_item = LabelledBox.from_dict(boxes_type_0_item_data)

                    boxes_type_0.append(boxes_type_0_item)

                return boxes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[LabelledBox] | None, data)

        boxes = _parse_boxes(d.pop("boxes"))

        skipped = d.pop("skipped")

        def _parse_labelled_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        labelled_by = _parse_labelled_by(d.pop("labelled_by"))

        def _parse_suggested(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        suggested = _parse_suggested(d.pop("suggested"))

        def _parse_suggested_labels(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                suggested_labels_type_0 = cast(list[str], data)

                return suggested_labels_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None, data)

        suggested_labels = _parse_suggested_labels(d.pop("suggested_labels"))

        def _parse_suggested_boxes(data: object) -> list[PredictedBox] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                suggested_boxes_type_0 = []
                _suggested_boxes_type_0 = data
                for suggested_boxes_type_0_item_data in _suggested_boxes_type_0:
                    suggested_boxes_type_0_item = PredictedBox.from_dict(suggested_boxes_type_0_item_data)

                    suggested_boxes_type_0.append(suggested_boxes_type_0_item)

                return suggested_boxes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[PredictedBox] | None, data)

        suggested_boxes = _parse_suggested_boxes(d.pop("suggested_boxes"))

        def _parse_suggested_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        suggested_by = _parse_suggested_by(d.pop("suggested_by"))

        def _parse_probability(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        probability = _parse_probability(d.pop("probability"))

        likeliest = cast(list[str], d.pop("likeliest"))

        fits_no_class = d.pop("fits_no_class")

        def _parse_copy_of(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        copy_of = _parse_copy_of(d.pop("copy_of"))

        committed = d.pop("committed")

        def _parse_captured(data: object) -> Captured | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                captured_type_0 = Captured.from_dict(data)

                return captured_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Captured | None, data)

        captured = _parse_captured(d.pop("captured"))

        def _parse_reason(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        reason = _parse_reason(d.pop("reason"))

        def _parse_similarity(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        similarity = _parse_similarity(d.pop("similarity"))

        inbox_image = cls(
            id=id,
            name=name,
            label=label,
            labels=labels,
            boxes=boxes,
            skipped=skipped,
            labelled_by=labelled_by,
            suggested=suggested,
            suggested_labels=suggested_labels,
            suggested_boxes=suggested_boxes,
            suggested_by=suggested_by,
            probability=probability,
            likeliest=likeliest,
            fits_no_class=fits_no_class,
            copy_of=copy_of,
            committed=committed,
            captured=captured,
            reason=reason,
            similarity=similarity,
        )

        return inbox_image
