from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.score import Score


T = TypeVar("T", bound="PartOfEvidence")


@_attrs_define(repr=False)
class PartOfEvidence(Showable):
    """
    Attributes:
        score (Score):
        live_score (Score):
        verdict (str): better, worse or undecided.
        p_value (float):
    """

    score: Score
    live_score: Score
    verdict: str
    p_value: float

    def to_dict(self) -> dict[str, Any]:
        score = self.score.to_dict()

        live_score = self.live_score.to_dict()

        verdict = self.verdict

        p_value = self.p_value

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "score": score,
                "live_score": live_score,
                "verdict": verdict,
                "p_value": p_value,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        score = Score.from_dict(d.pop("score"))

        live_score = Score.from_dict(d.pop("live_score"))

        verdict = d.pop("verdict")

        p_value = d.pop("p_value")

        part_of_evidence = cls(
            score=score,
            live_score=live_score,
            verdict=verdict,
            p_value=p_value,
        )

        return part_of_evidence
