from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.disagreement import Disagreement
    from ..models.evaluation import Evaluation
    from ..models.worse_class import WorseClass


T = TypeVar("T", bound="Versus")


@_attrs_define(repr=False)
class Versus(Showable):
    """
    Attributes:
        model (str):
        evaluation (Evaluation):
        disagreements (int):
        only_first_right (int): With several labels, the images on which the first makes fewer errors.
        only_other_right (int):
        images (list[Disagreement]): Up to 200 on which they disagree, the most confident first.
        verdict (None | str): On the first model: better, worse or undecided.
        p_value (float | None): Of McNemar's exact test, two-sided. The verdict needs under 0.05.
        worse_classes (list[WorseClass] | None): Those that lost the most images first.
    """

    model: str
    evaluation: Evaluation
    disagreements: int
    only_first_right: int
    only_other_right: int
    images: list[Disagreement]
    verdict: None | str
    p_value: float | None
    worse_classes: list[WorseClass] | None

    def to_dict(self) -> dict[str, Any]:
        model = self.model

        evaluation = self.evaluation.to_dict()

        disagreements = self.disagreements

        only_first_right = self.only_first_right

        only_other_right = self.only_other_right

        images = []
        for images_item_data in self.images:
            images_item = images_item_data.to_dict()
            images.append(images_item)

        verdict: None | str
        verdict = self.verdict

        p_value: float | None
        p_value = self.p_value

        worse_classes: list[dict[str, Any]] | None
        if isinstance(self.worse_classes, list):
            worse_classes = []
            for worse_classes_type_0_item_data in self.worse_classes:
                worse_classes_type_0_item = worse_classes_type_0_item_data.to_dict()
                worse_classes.append(worse_classes_type_0_item)

        else:
            worse_classes = self.worse_classes

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "model": model,
                "evaluation": evaluation,
                "disagreements": disagreements,
                "only_first_right": only_first_right,
                "only_other_right": only_other_right,
                "images": images,
                "verdict": verdict,
                "p_value": p_value,
                "worse_classes": worse_classes,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.disagreement import Disagreement  # noqa: PLC0415
        from ..models.evaluation import Evaluation  # noqa: PLC0415
        from ..models.worse_class import WorseClass  # noqa: PLC0415

        d = dict(src_dict)
        model = d.pop("model")

        evaluation = Evaluation.from_dict(d.pop("evaluation"))

        disagreements = d.pop("disagreements")

        only_first_right = d.pop("only_first_right")

        only_other_right = d.pop("only_other_right")

        images = []
        _images = d.pop("images")
        for images_item_data in _images:
            images_item = Disagreement.from_dict(images_item_data)

            images.append(images_item)

        def _parse_verdict(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        verdict = _parse_verdict(d.pop("verdict"))

        def _parse_p_value(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        p_value = _parse_p_value(d.pop("p_value"))

        def _parse_worse_classes(data: object) -> list[WorseClass] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                worse_classes_type_0 = []
                _worse_classes_type_0 = data
                for worse_classes_type_0_item_data in _worse_classes_type_0:
                    worse_classes_type_0_item = WorseClass.from_dict(worse_classes_type_0_item_data)

                    worse_classes_type_0.append(worse_classes_type_0_item)

                return worse_classes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[WorseClass] | None, data)

        worse_classes = _parse_worse_classes(d.pop("worse_classes"))

        versus = cls(
            model=model,
            evaluation=evaluation,
            disagreements=disagreements,
            only_first_right=only_first_right,
            only_other_right=only_other_right,
            images=images,
            verdict=verdict,
            p_value=p_value,
            worse_classes=worse_classes,
        )

        return versus
