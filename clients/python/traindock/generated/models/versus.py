from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.disagreement import Disagreement
    from ..models.evaluation import Evaluation


T = TypeVar("T", bound="Versus")


@_attrs_define
class Versus:
    """
    Attributes:
        model (str):
        evaluation (Evaluation):
        disagreements (int):
        only_first_right (int):
        only_other_right (int):
        images (list[Disagreement]): Up to 200 on which they disagree, the most confident first.
    """

    model: str
    evaluation: Evaluation
    disagreements: int
    only_first_right: int
    only_other_right: int
    images: list[Disagreement]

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

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "model": model,
                "evaluation": evaluation,
                "disagreements": disagreements,
                "only_first_right": only_first_right,
                "only_other_right": only_other_right,
                "images": images,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.disagreement import Disagreement  # noqa: PLC0415
        from ..models.evaluation import Evaluation  # noqa: PLC0415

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

        versus = cls(
            model=model,
            evaluation=evaluation,
            disagreements=disagreements,
            only_first_right=only_first_right,
            only_other_right=only_other_right,
            images=images,
        )

        return versus
