from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.inbox_class import InboxClass
    from ..models.score import Score


T = TypeVar("T", bound="InboxProgress")


@_attrs_define(repr=False)
class InboxProgress(Showable):
    """
    Attributes:
        classes (list[InboxClass]):
        fit_no_class (int): Unlabelled images that are unlike those of every class.
        without_features (int): Images that have no suggestion yet, as no worker has looked at them.
        accuracy (None | Score): Of the unlabelled images' suggestions, by those that `next` asked at random.
        detector (None | str): Of detection: the model that suggests boxes now.
        outdated (int): Unlabelled images that this detector has not seen.
        advice (str): What to do next, for people.
    """

    classes: list[InboxClass]
    fit_no_class: int
    without_features: int
    accuracy: None | Score
    detector: None | str
    outdated: int
    advice: str

    def to_dict(self) -> dict[str, Any]:
        from ..models.score import Score  # noqa: PLC0415

        classes = []
        for classes_item_data in self.classes:
            classes_item = classes_item_data.to_dict()
            classes.append(classes_item)

        fit_no_class = self.fit_no_class

        without_features = self.without_features

        accuracy: dict[str, Any] | None
        if isinstance(self.accuracy, Score):
            accuracy = self.accuracy.to_dict()
        else:
            accuracy = self.accuracy

        detector: None | str
        detector = self.detector

        outdated = self.outdated

        advice = self.advice

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "classes": classes,
                "fit_no_class": fit_no_class,
                "without_features": without_features,
                "accuracy": accuracy,
                "detector": detector,
                "outdated": outdated,
                "advice": advice,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.inbox_class import InboxClass  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        classes = []
        _classes = d.pop("classes")
        for classes_item_data in _classes:
            classes_item = InboxClass.from_dict(classes_item_data)

            classes.append(classes_item)

        fit_no_class = d.pop("fit_no_class")

        without_features = d.pop("without_features")

        def _parse_accuracy(data: object) -> None | Score:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                accuracy_type_0 = Score.from_dict(data)

                return accuracy_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Score, data)

        accuracy = _parse_accuracy(d.pop("accuracy"))

        def _parse_detector(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        detector = _parse_detector(d.pop("detector"))

        outdated = d.pop("outdated")

        advice = d.pop("advice")

        inbox_progress = cls(
            classes=classes,
            fit_no_class=fit_no_class,
            without_features=without_features,
            accuracy=accuracy,
            detector=detector,
            outdated=outdated,
            advice=advice,
        )

        return inbox_progress
