from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.score import Score


T = TypeVar("T", bound="Distillation")


@_attrs_define(repr=False)
class Distillation(Showable):
    """
    Attributes:
        teacher (str):
        teacher_score (Score):
        teacher_size (int): In bytes.
        unlabelled_images (int): Of an inbox, on which it learned the teacher's answers.
    """

    teacher: str
    teacher_score: Score
    teacher_size: int
    unlabelled_images: int

    def to_dict(self) -> dict[str, Any]:
        teacher = self.teacher

        teacher_score = self.teacher_score.to_dict()

        teacher_size = self.teacher_size

        unlabelled_images = self.unlabelled_images

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "teacher": teacher,
                "teacher_score": teacher_score,
                "teacher_size": teacher_size,
                "unlabelled_images": unlabelled_images,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        teacher = d.pop("teacher")

        teacher_score = Score.from_dict(d.pop("teacher_score"))

        teacher_size = d.pop("teacher_size")

        unlabelled_images = d.pop("unlabelled_images")

        distillation = cls(
            teacher=teacher,
            teacher_score=teacher_score,
            teacher_size=teacher_size,
            unlabelled_images=unlabelled_images,
        )

        return distillation
