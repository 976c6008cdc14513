from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.score import Score


T = TypeVar("T", bound="Screened")


@_attrs_define(repr=False)
class Screened(Showable):
    """
    Attributes:
        name (str): The candidate's.
        model (str):
        method (str): probe, a ridge regression on a sample's frozen features, or folds, on which it trained.
        score (Score):
        error (float): The standard error of its difference from the leading probe, or from defaults on folds.
        rounds (int): How many samples or folds it was scored on.
        seconds (float):
        chosen (bool): Whether it is the first of its method.
    """

    name: str
    model: str
    method: str
    score: Score
    error: float
    rounds: int
    seconds: float
    chosen: bool

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        model = self.model

        method = self.method

        score = self.score.to_dict()

        error = self.error

        rounds = self.rounds

        seconds = self.seconds

        chosen = self.chosen

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "model": model,
                "method": method,
                "score": score,
                "error": error,
                "rounds": rounds,
                "seconds": seconds,
                "chosen": chosen,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        name = d.pop("name")

        model = d.pop("model")

        method = d.pop("method")

        score = Score.from_dict(d.pop("score"))

        error = d.pop("error")

        rounds = d.pop("rounds")

        seconds = d.pop("seconds")

        chosen = d.pop("chosen")

        screened = cls(
            name=name,
            model=model,
            method=method,
            score=score,
            error=error,
            rounds=rounds,
            seconds=seconds,
            chosen=chosen,
        )

        return screened
